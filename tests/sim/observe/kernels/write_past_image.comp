// The image is 64 texels wide.
#version 450
layout(local_size_x = 64) in;
layout(binding = 2, r32ui) uniform uimage2D canvas;

void main() {
    uint t = gl_LocalInvocationID.x;
    ivec2 at = ivec2(t + 1, 0);
#ifdef MENDED
    if (at.x >= imageSize(canvas).x)
        return;
#endif
    imageStore(canvas, at, uvec4(t)); // <- out_of_bounds on canvas
}
