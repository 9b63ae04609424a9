// Every workgroup paints the first row.
// lab: {groups: 4}
#version 450
layout(local_size_x = 64) in;
layout(binding = 2, r32ui) uniform uimage2D canvas;

void main() {
    uint t = gl_LocalInvocationID.x;
    uint row = gl_WorkGroupID.x;
#ifdef MENDED
    imageStore(canvas, ivec2(t, row), uvec4(row + 1));
#else
    imageStore(canvas, ivec2(t, 0), uvec4(row + 1)); // <- race on canvas
#endif
}
