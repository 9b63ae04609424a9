// A ballot has a bit for each lane, and no more.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = uint(subgroupBallotBitExtract(subgroupBallot(true), t % gl_SubgroupSize));
#else
    result[t] = uint(subgroupBallotBitExtract(subgroupBallot(true), 64 + t)); // <- undefined on bit
#endif
}
