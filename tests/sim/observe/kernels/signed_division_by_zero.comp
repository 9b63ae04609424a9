// The first divisor is zero.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    int n = int(data[t]);
#ifdef MENDED
    result[t] = -100 / max(n, 1);
#else
    result[t] = -100 / n; // <- undefined
#endif
}
