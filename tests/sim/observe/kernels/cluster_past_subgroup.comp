// No subgroup here has 128 lanes.
#version 450
#extension GL_KHR_shader_subgroup_clustered : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    if (gl_SubgroupSize >= 4)
        result[t] = subgroupClusteredAdd(data[t], 4);
#else
    result[t] = subgroupClusteredAdd(data[t], 128); // <- undefined on cluster
#endif
}
