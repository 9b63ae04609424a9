#version 450
// Lays a picture of captions over the screen. The pass blends it in by its alpha.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform sampler2D labels;

void main() {
    color = texture(labels, uv);
}
