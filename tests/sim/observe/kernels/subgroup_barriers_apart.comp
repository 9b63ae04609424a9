// Even and odd lanes each pass a subgroupBarrier(), but not the same one.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 64) in;
layout(binding = 1) buffer Result { uint result[]; };
shared uint slots[64];

void main() {
    uint t = gl_LocalInvocationID.x;
    slots[t] = t; // <- race A on slots
#ifdef MENDED
    barrier();
#else
    if (t % 2 == 0)
        subgroupBarrier();
    else
        subgroupBarrier();
#endif
    result[t] = slots[t ^ 1]; // <- race A on slots
}
