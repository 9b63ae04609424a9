// barrier() waits for this workgroup only, so only its own part is safe to read.
// lab: {groups: 4}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
layout(binding = 2) coherent buffer Scratch { uint scratch[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint i = gl_GlobalInvocationID.x;
    scratch[i] = data[i]; // <- race A on scratch
    memoryBarrierBuffer();
    barrier();
#ifdef MENDED
    result[i] = scratch[gl_WorkGroupID.x * 64 + 63 - t];
#else
    result[i] = scratch[255 - i]; // <- race A on scratch
#endif
}
