// Lanes of one subgroup trade values; a subgroup barrier is all that they need.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[64];

void main() {
    uint t = gl_LocalInvocationID.x;
    uint first = gl_SubgroupID * gl_SubgroupSize;
    uint next = (gl_SubgroupInvocationID + 1) % gl_SubgroupSize;
    tile[first + gl_SubgroupInvocationID] = data[t]; // <- race A on tile
#ifdef MENDED
    subgroupBarrier();
#endif
    result[t] = tile[first + next]; // <- race A on tile
}
