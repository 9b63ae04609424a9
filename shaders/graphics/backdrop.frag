#version 450
// A dark wall with a pool of light on it.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float glow = smoothstep(0.75, 0.0, distance(uv, vec2(0.42, 0.45)));
    color = vec4(mix(vec3(0.03, 0.04, 0.08), vec3(0.11, 0.15, 0.25), glow), 1);
}
