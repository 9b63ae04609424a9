// Unlike C, GLSL leaves % open when either operand is negative.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    int n = int(data[t]);
#ifdef MENDED
    result[t] = (n + 63) % 64;
    result[t + 64] = 100 % (1 + n);
#else
    result[t] = (n - 1) % 64; // <- undefined
    result[t + 64] = 100 % (-1 - n); // <- undefined
#endif
}
