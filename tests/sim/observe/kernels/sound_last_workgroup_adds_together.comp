// One invocation takes the ticket, and a barrier passes on what it saw to its whole workgroup.
// lab: {groups: 4}
// mended: {expect: [{buffer: result, at: 0, equals: 384}]}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
layout(binding = 2) coherent buffer Scratch { uint scratch[]; };
layout(binding = 3) coherent buffer Finished { uint finished; };
shared bool last;

void main() {
    uint t = gl_LocalInvocationID.x;
    if (t == 0) {
        scratch[gl_WorkGroupID.x] = data[gl_GlobalInvocationID.x];
        memoryBarrierBuffer();
        last = atomicAdd(finished, 1) == gl_NumWorkGroups.x - 1;
    }
    memoryBarrierBuffer();
    barrier();
    if (last && t < gl_NumWorkGroups.x)
        atomicAdd(result[0], scratch[t]);
}
