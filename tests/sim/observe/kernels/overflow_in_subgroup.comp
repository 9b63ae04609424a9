// No term is too large, but their sum is.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { float result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = subgroupAdd(exp2(100.0) - data[t]) / gl_SubgroupSize;
#else
    result[t] = subgroupAdd(3e38 - data[t]); // <- not_finite on subgroup
#endif
}
