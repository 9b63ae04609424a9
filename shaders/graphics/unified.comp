#version 450
// The compute stage's job: paint the torus's texture.
#include "unified.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 1, rgba8) uniform writeonly image2D stripes;

void main() {
    count_invocation(COMPUTE);
    vec2 uv = (gl_GlobalInvocationID.xy + 0.5) / imageSize(stripes);
    float band = smoothstep(-0.15, 0.15, sin(radians(360.0) * (9 * uv.x + 2 * uv.y)));
    vec4 color = mix(vec4(0.2, 0.6, 1, 1), vec4(1, 0.95, 0.85, 1), band);
    imageStore(stripes, ivec2(gl_GlobalInvocationID.xy), color);
}
