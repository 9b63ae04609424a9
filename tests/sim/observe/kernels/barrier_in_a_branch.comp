// Part of a warp reaches the barrier.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    if (t < 16) {
        result[t] = data[t];
#ifndef MENDED
        barrier(); // <- divergent_barrier
#endif
    }
#ifdef MENDED
    barrier();
#endif
}
