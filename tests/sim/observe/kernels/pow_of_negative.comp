// pow() takes no negative base, even to square it, and no 0 to the power 0.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    float v = float(data[t]);
#ifdef MENDED
    result[t] = floatBitsToUint(pow(abs(v - 8.0), 2.0));
    result[t + 64] = floatBitsToUint(pow(v + 1.0, v / 64.0));
#else
    result[t] = floatBitsToUint(pow(v - 8.0, 2.0)); // <- undefined
    result[t + 64] = floatBitsToUint(pow(v, v / 64.0)); // <- undefined
#endif
}
