// Counting in a texel needs an atomic, as anywhere else.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 2, r32ui) uniform uimage2D canvas;

void main() {
    uint t = gl_LocalInvocationID.x;
    ivec2 bin = ivec2(data[t] % 8, 0);
#ifdef MENDED
    imageAtomicAdd(canvas, bin, 1);
#else
    imageStore(canvas, bin, imageLoad(canvas, bin) + 1); // <- race on canvas
#endif
}
