// Every lane names another source.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = subgroupShuffle(data[t], gl_SubgroupInvocationID / 2);
    result[t] += subgroupBroadcast(data[t], gl_SubgroupID % gl_SubgroupSize);
#else
    result[t] = subgroupBroadcast(data[t], gl_SubgroupInvocationID / 2); // <- undefined on uniform
#endif
}
