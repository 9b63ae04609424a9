// The point (0, 0) has no direction.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    float v = float(data[t]);
#ifdef MENDED
    result[t] = floatBitsToUint(atan(v, v - 1.0));
#else
    result[t] = floatBitsToUint(atan(v, v)); // <- undefined
#endif
}
