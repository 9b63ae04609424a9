// mod() of floats has no value for a divisor of 0 either.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = floatBitsToUint(mod(5.0, data[t] + 1));
#else
    result[t] = floatBitsToUint(mod(5.0, data[t])); // <- undefined on mod
#endif
}
