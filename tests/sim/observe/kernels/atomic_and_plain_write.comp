// One workgroup sets the total while others add to it.
// lab: {groups: 4}
#version 450
layout(local_size_x = 64) in;
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    if (gl_GlobalInvocationID.x == 0)
#ifdef MENDED
        atomicAdd(result[0], 1000);
#else
        result[0] = 1000; // <- race A on result
#endif
    atomicAdd(result[0], 1); // <- race A on result
}
