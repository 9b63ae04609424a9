// An infinity has no exponent to give.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    int exponent;
    frexp(1.0 / (data[t] + 1), exponent);
    result[t] = exponent;
#else
    int exponent;
    frexp(1.0 / data[t], exponent); // <- undefined on frexp
    result[t] = exponent;
#endif
}
