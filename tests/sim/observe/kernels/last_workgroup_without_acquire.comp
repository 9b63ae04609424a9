// The last workgroup to finish adds up. It must fence after it sees that it is last.
// lab: {groups: 4}
// mended: {expect: [{buffer: result, at: 0, equals: 32640}]}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
layout(binding = 2) coherent buffer Scratch { uint scratch[]; };
layout(binding = 3) coherent buffer Finished { uint finished; };
shared uint tile[64];

void main() {
    uint t = gl_LocalInvocationID.x;
    tile[t] = data[gl_GlobalInvocationID.x];
    barrier();
    for (uint stride = 32; stride > 0; stride /= 2) {
        if (t < stride)
            tile[t] += tile[t + stride];
        barrier();
    }
    if (t != 0)
        return;
    scratch[gl_WorkGroupID.x] = tile[0]; // <- race A on scratch
    memoryBarrierBuffer();
    if (atomicAdd(finished, 1) == gl_NumWorkGroups.x - 1) {
#ifdef MENDED
        memoryBarrierBuffer();
#endif
        uint total = 0;
        for (uint group = 0; group < gl_NumWorkGroups.x; group++)
            total += scratch[group]; // <- race A on scratch
        result[0] = total;
    }
}
