// The odd lanes are not in the branch, so they have nothing to give.
#version 450
#extension GL_KHR_shader_subgroup_shuffle_relative : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint lane = gl_SubgroupInvocationID, value = data[t];
#ifdef MENDED
    uint next = subgroupShuffleDown(value, 1);
    if (lane % 2 == 0 && lane + 1 < gl_SubgroupSize)
        result[t] = next;
#else
    if (lane % 2 == 0)
        result[t] = subgroupShuffleDown(value, 1); // <- undefined
#endif
}
