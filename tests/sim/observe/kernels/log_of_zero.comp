// A logarithm needs a positive number.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    float v = float(data[t]);
#ifdef MENDED
    result[t] = floatBitsToUint(log(v + 1.0));
    result[t + 64] = floatBitsToUint(log2(v + 1.5));
#else
    result[t] = floatBitsToUint(log(v)); // <- undefined
    result[t + 64] = floatBitsToUint(log2(v - 1.5)); // <- undefined
#endif
}
