// The total is read while others are still adding to it.
// mended: {expect: [{buffer: result, at: 0, equals: 2016}]}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint total;

void main() {
    uint t = gl_LocalInvocationID.x;
    if (t == 0)
        total = 0;
    barrier();
    atomicAdd(total, data[t]); // <- race A on total
#ifdef MENDED
    barrier();
#endif
    if (t == 0)
        result[0] = total; // <- race A on total
}
