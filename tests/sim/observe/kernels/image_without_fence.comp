// barrier() alone does not order images.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
layout(binding = 2, r32ui) coherent uniform uimage2D canvas;

void main() {
    uint t = gl_LocalInvocationID.x;
    imageStore(canvas, ivec2(t, 0), uvec4(data[t])); // <- race A on canvas
#ifdef MENDED
    memoryBarrierImage();
#endif
    barrier();
    result[t] = imageLoad(canvas, ivec2(63 - t, 0)).x; // <- race A on canvas
}
