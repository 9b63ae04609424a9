// An unsigned counter is never below zero.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint sum = 0;
#ifdef MENDED
    for (int k = int(data[3]); k >= 0; k--) { sum += k; }
#else
    for (uint k = data[3]; k >= 0; k--) { sum += k; } // <- runaway
#endif
    result[t] = sum;
}
