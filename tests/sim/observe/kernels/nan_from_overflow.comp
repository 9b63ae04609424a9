// The overflow is to blame, not the division that makes a NaN of it.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { float result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    float e = exp(-50.0 - data[t]);
    result[t] = 1 / (1 + e);
#else
    float e = exp(50.0 + data[t]); // <- not_finite on exp
    result[t] = e / (e + 1);
#endif
}
