// One lane spoils the sum of all, and the lane that stores it is another.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { float result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    float share = 1.0 / (data[t] - 63.0);
    result[t] = 1 + 0 * subgroupExclusiveAdd(share);
#else
    float sum = subgroupAdd(1.0 / data[t]); // <- not_finite on result
    float next = subgroupShuffleXor(sum, 1);
    if (t == 1)
        result[0] = next;
#endif
}
