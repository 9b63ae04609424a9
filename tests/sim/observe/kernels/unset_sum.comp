// A local variable does not start at zero.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    uint sum = 0;
#else
    uint sum;
#endif
    for (uint k = 0; k < 4; k++)
        sum += data[t + k]; // <- uninitialized on sum
    result[t] = sum;
}
