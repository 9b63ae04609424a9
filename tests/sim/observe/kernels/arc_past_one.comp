// A sine or a cosine lies between -1 and 1.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    float v = float(data[t]);
#ifdef MENDED
    result[t] = floatBitsToUint(asin(min(v / 32.0, 1.0)));
    result[t + 64] = floatBitsToUint(acos(max(-v / 32.0, -1.0)));
#else
    result[t] = floatBitsToUint(asin(v / 32.0)); // <- undefined
    result[t + 64] = floatBitsToUint(acos(-v / 32.0)); // <- undefined
#endif
}
