// The first row has none above it.
#version 450
layout(local_size_x = 64) in;
layout(binding = 1) buffer Result { uint result[]; };
layout(binding = 2, r32ui) uniform uimage2D canvas;

void main() {
    uint t = gl_LocalInvocationID.x;
    ivec2 above = ivec2(t % 8, t / 8) - ivec2(0, 1);
#ifdef MENDED
    above.y = max(above.y, 0);
#endif
    result[t] = imageLoad(canvas, above).x; // <- out_of_bounds on canvas
}
