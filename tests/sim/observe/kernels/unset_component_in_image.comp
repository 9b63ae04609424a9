// Only three components are set, and the fourth is painted.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 2, r32ui) uniform uimage2D canvas;

void main() {
    uint t = gl_LocalInvocationID.x;
    uvec4 color;
    color.rgb = uvec3(data[t]);
#ifdef MENDED
    color.a = 255;
#endif
    imageStore(canvas, ivec2(t, 0), uvec4(color.a)); // <- uninitialized on color
}
