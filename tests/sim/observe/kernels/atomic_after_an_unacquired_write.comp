// Workgroup 1 acquires the first value before it adds to it. That does nothing for workgroup 2.
// lab: {groups: 3}
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) coherent buffer Scratch { uint scratch[]; };
layout(binding = 1) coherent buffer Finished { uint finished; };

void main() {
    uint group = gl_WorkGroupID.x;
    if (group == 0) {
        scratch[0] = 5; // <- race A on scratch
        memoryBarrierBuffer();
        atomicExchange(finished, 1);
        return;
    }
#ifndef MENDED
    if (group == 1)
#endif
    {
        if (atomicOr(finished, 0) == 0)
            return;
        memoryBarrierBuffer();
    }
    atomicAdd(scratch[0], 1); // <- race A on scratch
}
