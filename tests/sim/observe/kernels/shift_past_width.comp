// A 32-bit value shifts by 31 at most.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint n = data[t];
#ifdef MENDED
    result[t] = 1u << min(n, 31);
    result[t + 64] = ~0u >> n % 32;
    result[t + 128] = -8 >> n % 32;
#else
    result[t] = 1u << min(n, 32); // <- undefined
    result[t + 64] = ~0u >> n; // <- undefined
    result[t + 128] = -8 >> n; // <- undefined
#endif
}
