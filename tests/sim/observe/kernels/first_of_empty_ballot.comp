// Finding it does no harm, so long as it is not used.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    uint first = subgroupBallotFindLSB(subgroupBallot(data[t] > 99));
    result[t] = subgroupAny(data[t] > 99) ? first : 0;
#else
    result[t] = subgroupBallotFindLSB(subgroupBallot(data[t] > 99)); // <- undefined on empty
#endif
}
