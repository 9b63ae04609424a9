// Two faults meet in one value, and each is told.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { float result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    vec2 way = normalize(vec2(data[t] + 1));
    float share = data[t] / float(data[t]);
    result[t] = way.x * (data[t] > 0 ? share : 0);
#else
    vec2 way = normalize(vec2(data[t])); // <- not_finite on normalize
    float share = data[t] / float(data[t]); // <- not_finite on divisor
    result[t] = way.x * share;
#endif
}
