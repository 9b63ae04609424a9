// barrier() alone orders shared memory, not buffers.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
layout(binding = 2) coherent buffer Scratch { uint scratch[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    scratch[t] = data[t]; // <- race A on scratch
#ifdef MENDED
    memoryBarrierBuffer();
#endif
    barrier();
    result[t] = scratch[63 - t]; // <- race A on scratch
}
