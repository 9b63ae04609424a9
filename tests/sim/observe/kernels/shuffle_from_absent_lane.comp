// Lane 0 has none before it. Asking is fine; using the answer is not.
#version 450
#extension GL_KHR_shader_subgroup_shuffle_relative : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint value = data[t];
    uint before = subgroupShuffleUp(value, 1); // <- undefined
#ifdef MENDED
    if (gl_SubgroupInvocationID == 0)
        before = 0;
#endif
    result[t] = value + before;
}
