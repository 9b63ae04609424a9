// A half holds no more than 65504.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = packHalf2x16(vec2(1, 1000.0 * data[t]));
#else
    result[t] = packHalf2x16(vec2(1, 2000.0 * data[t])); // <- not_finite on 65504
#endif
}
