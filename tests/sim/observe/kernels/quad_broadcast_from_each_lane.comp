// The source may differ between quads, but not within one.
#version 450
#extension GL_KHR_shader_subgroup_quad : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    if (gl_SubgroupSize >= 4)
        result[t] = subgroupQuadBroadcast(data[t], t / 4 % 4);
#else
    result[t] = subgroupQuadBroadcast(data[t], t % 2); // <- undefined on uniform
#endif
}
