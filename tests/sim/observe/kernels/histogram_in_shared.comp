// `+=` is a read and a write, and others come between the two.
// mended: {expect: [{buffer: result, at: 3, equals: 8}]}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint bins[8];

void main() {
    uint t = gl_LocalInvocationID.x;
    if (t < 8)
        bins[t] = 0;
    barrier();
#ifdef MENDED
    atomicAdd(bins[data[t] % 8], 1);
#else
    bins[data[t] % 8] += 1; // <- race on bins
#endif
    barrier();
    if (t < 8)
        result[t] = bins[t];
}
