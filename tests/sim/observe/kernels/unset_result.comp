// One path through the function returns nothing.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

uint small(uint t) {
#ifdef MENDED
    return t < 5 ? 1 : 0;
#endif
    if (t < 5) return 1; } // <- uninitialized
// Newer compilers blame the line of the brace, and older ones that of the last statement.

void main() {
    result[gl_LocalInvocationID.x] = small(gl_LocalInvocationID.x);
}
