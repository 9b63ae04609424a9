// sqrt() takes zero, and inversesqrt() does not.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    float v = float(data[t]);
#ifdef MENDED
    result[t] = floatBitsToUint(sqrt(v));
    result[t + 64] = floatBitsToUint(inversesqrt(v + 1.0));
#else
    result[t] = floatBitsToUint(sqrt(v - 1.0)); // <- undefined
    result[t + 64] = floatBitsToUint(inversesqrt(v)); // <- undefined
#endif
}
