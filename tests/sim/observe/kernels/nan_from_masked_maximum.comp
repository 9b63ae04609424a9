// Minus infinity is meant, but not its difference from itself.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { float result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    float score = t < 32 ? data[t] : -1.0 / 0.0, most = max(score, -1e30);
    result[t] = exp(score - most);
    result[t + 64] = 2 * score;
#else
    float score = t < 32 ? data[t] : -1.0 / 0.0, most = max(score, -1.0 / 0.0);
    result[t] = exp(score - most); // <- not_finite on cancel
#endif
}
