// A row is read while the next workgroup replaces it.
// lab: {groups: 4}
#version 450
layout(local_size_x = 64) in;
layout(binding = 2, r32ui) uniform uimage2D canvas;

void main() {
    uint t = gl_LocalInvocationID.x;
    uint row = gl_WorkGroupID.x;
    uvec4 below = imageLoad(canvas, ivec2(t, (row + 1) % 4)); // <- race A on canvas
#ifdef MENDED
    imageStore(canvas, ivec2(t, row + 4), below + 1);
#else
    imageStore(canvas, ivec2(t, row), below + 1); // <- race A on canvas
#endif
}
