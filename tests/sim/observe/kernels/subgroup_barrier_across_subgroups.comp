// A subgroup barrier does not wait for the other subgroups.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[64];

void main() {
    uint t = gl_LocalInvocationID.x;
    tile[t] = data[t]; // <- race A on tile
#ifdef MENDED
    barrier();
#else
    subgroupBarrier();
#endif
    result[t] = tile[63 - t]; // <- race A on tile
}
