// The value must fit the integer.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    float v = float(data[t]);
#ifdef MENDED
    result[t] = int(min(v * 1e8, 2e9));
    result[t + 64] = uint(max(v - 8.0, 0.0));
#else
    result[t] = int(v * 1e8); // <- undefined
    result[t + 64] = uint(v - 8.0); // <- undefined
#endif
}
