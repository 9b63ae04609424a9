// Offset and length together must fit in 32 bits.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    int n = int(data[t]);
#ifdef MENDED
    result[t] = bitfieldExtract(~0u, n % 25, 8);
    result[t + 64] = bitfieldInsert(0u, ~0u, 8, n % 25);
#else
    result[t] = bitfieldExtract(~0u, n % 32, 8); // <- undefined
    result[t + 64] = bitfieldInsert(0u, ~0u, 8, n % 32); // <- undefined
#endif
}
