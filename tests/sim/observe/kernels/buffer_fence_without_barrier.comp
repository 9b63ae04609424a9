// memoryBarrierBuffer() alone makes nobody wait.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
layout(binding = 2) coherent buffer Scratch { uint scratch[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    scratch[t] = data[t]; // <- race A on scratch
    memoryBarrierBuffer();
#ifdef MENDED
    barrier();
#endif
    result[t] = scratch[63 - t]; // <- race A on scratch
}
