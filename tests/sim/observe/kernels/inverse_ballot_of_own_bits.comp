// Every lane gives another ballot.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = uint(subgroupInverseBallot(uvec4(data[1])));
#else
    result[t] = uint(subgroupInverseBallot(uvec4(data[t]))); // <- undefined on uniform
#endif
}
