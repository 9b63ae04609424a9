#version 450
// The fragment stage's job: texture and light each pixel.
#include "unified.glsl"

layout(location = 0) in Fragment { vec3 normal; vec2 uv; } fragment;
layout(location = 0) out vec4 color;

layout(binding = 2) uniform sampler2D stripes;

void main() {
    count_invocation(FRAGMENT);
    float diffuse = max(dot(fragment.normal, vec3(-0.48, 0.64, 0.6)), 0);
    color = vec4(texture(stripes, fragment.uv).rgb * (0.25 + 0.75 * diffuse), 1);
}
