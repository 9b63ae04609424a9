#version 450
// In place of the vertex shader, the perspective divide and the viewport transform.
#include "compute-raster.glsl"

layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Vertices { Vertex vertices[]; };
layout(binding = 1) writeonly buffer Screen { Projected projected[]; };
layout(binding = 2) uniform Camera { mat4 lens_view, lens_projection; vec2 image_size; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= vertices.length())
        return;
    vec4 clip = lens_projection * lens_view * vertices[i].position;

    // Hardware would clip a triangle at the near plane. We drop it, and likewise one that reaches
    // so far off the screen that its edge functions could overflow.
    if (clip.z <= 0 || clip.z >= clip.w || max(abs(clip.x), abs(clip.y)) > 2 * clip.w) {
        projected[i] = Projected(ivec2(0), 0, 0);
        return;
    }
    vec3 device = clip.xyz / clip.w;
    vec2 pixel = (0.5 * device.xy + 0.5) * image_size;
    projected[i] = Projected(ivec2(round(pixel * SUBPIXELS)), device.z, 1 / clip.w);
}
