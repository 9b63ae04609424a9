// The loop skips element 0.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint window[4];
#ifdef MENDED
    for (uint k = 0; k < 4; k++)
#else
    for (uint k = 1; k < 4; k++)
#endif
        window[k] = data[t + k];
    result[t] = window[t % 4]; // <- uninitialized on window
}
