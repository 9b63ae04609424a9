#version 450
// A dark wall with a pool of light on it. No channel is brighter than 0.25.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    float glow = 1 - smoothstep(0.0, 0.75, distance(uv, vec2(0.42, 0.45)));
    color = vec4(mix(vec3(0.03, 0.04, 0.08), vec3(0.11, 0.15, 0.25), glow), 1);
}
