// Neighbours may each write their own component, but not the whole vector.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uvec2 pairs[32];

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    pairs[t / 2][t % 2] = data[t];
#else
    pairs[t / 2] = uvec2(data[t]); // <- race on pairs
#endif
    barrier();
    result[t] = pairs[t / 2].x + pairs[t / 2].y;
}
