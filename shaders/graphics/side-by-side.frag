#version 450
// Shows two images, each stretched over half of the screen.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform sampler2D left;
layout(binding = 1) uniform sampler2D right;

void main() {
    vec2 within = vec2(fract(2 * uv.x), uv.y);
    color = uv.x < 0.5 ? textureLod(left, within, 0) : textureLod(right, within, 0);
}
