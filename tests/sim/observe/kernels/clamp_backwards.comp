// The bounds may meet but not cross.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint n = data[t];
#ifdef MENDED
    result[t] = clamp(5u, n, 63u);
    result[t + 64] = clamp(5, int(n), 63);
    result[t + 128] = uint(clamp(5.0, float(n), 63.0));
#else
    result[t] = clamp(5u, n, 10u); // <- undefined
    result[t + 64] = clamp(5, int(n), 10); // <- undefined
    result[t + 128] = uint(clamp(5.0, float(n), 10.0)); // <- undefined
#endif
}
