// A barrier puts everyone's writes behind invocation 0, whose fence then carries them all.
// lab: {groups: 4}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) coherent buffer Scratch { uint scratch[]; };
layout(binding = 1) buffer Result { uint result[]; };
layout(binding = 2) coherent buffer Finished { uint finished; };
shared bool is_last;

void main() {
    uint t = gl_LocalInvocationID.x;
    scratch[gl_GlobalInvocationID.x] = t;
    groupMemoryBarrier();
    barrier();
    if (t == 0) {
        memoryBarrierBuffer();
        is_last = atomicAdd(finished, 1) == gl_NumWorkGroups.x - 1;
        memoryBarrierBuffer();
    }
    barrier();
    if (is_last)
        result[t] = scratch[t] + scratch[t + 64] + scratch[t + 128] + scratch[t + 192];
}
