// Threads are rounded up to whole workgroups, so some have no element.
// lab: {groups: 5}
#version 450
layout(local_size_x = 64) in;
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
#ifdef MENDED
    if (i >= result.length())
        return;
#endif
    result[i] = i; // <- out_of_bounds on result
}
