// acosh() starts at 1, and atanh() stops short of it.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    float v = float(data[t]);
#ifdef MENDED
    result[t] = floatBitsToUint(acosh(v + 1.0));
    result[t + 64] = floatBitsToUint(atanh(min(v, 0.5)));
#else
    result[t] = floatBitsToUint(acosh(v)); // <- undefined
    result[t + 64] = floatBitsToUint(atanh(min(v, 1.0))); // <- undefined
#endif
}
