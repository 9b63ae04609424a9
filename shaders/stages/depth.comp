#version 450
// Copies a depth image to where the host can read it. Of several samples it takes the first.
layout(local_size_x = 8, local_size_y = 8) in;
#if MULTISAMPLED
layout(binding = 0) uniform sampler2DMS depth;
#else
layout(binding = 0) uniform sampler2D depth;
#endif
layout(binding = 1, r32f) writeonly uniform image2D copy;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(copy))))
        imageStore(copy, pixel, texelFetch(depth, pixel, 0));
}
