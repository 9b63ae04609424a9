// The greatest float is just under 2 to the 128th.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = floatBitsToUint(ldexp(1.5, 64 + int(data[t])));
#else
    result[t] = floatBitsToUint(ldexp(1.5, 65 + int(data[t]))); // <- undefined on ldexp
#endif
}
