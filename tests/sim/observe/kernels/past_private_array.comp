// The table has three entries.
#version 450
layout(local_size_x = 64) in;
layout(binding = 1) buffer Result { uint result[]; };
uint table[3] = uint[](2, 3, 5);

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = table[t % 3];
#else
    result[t] = table[t % 4]; // <- out_of_bounds on table
#endif
}
