// The first edge must be below the second.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    float v = float(data[t]);
#ifdef MENDED
    result[t] = floatBitsToUint(smoothstep(v, 64.0, 9.0));
    result[t + 64] = floatBitsToUint(smoothstep(-1.0, v, 9.0));
#else
    result[t] = floatBitsToUint(smoothstep(v, 63.0, 9.0)); // <- undefined
    result[t + 64] = floatBitsToUint(smoothstep(64.0, v, 9.0)); // <- undefined
#endif
}
