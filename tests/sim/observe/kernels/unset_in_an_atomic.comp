// Small values never get a weight.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    uint weight = 0;
#else
    uint weight;
#endif
    if (data[t] > 7)
        weight = 1;
    atomicAdd(result[0], weight); // <- uninitialized on weight
}
