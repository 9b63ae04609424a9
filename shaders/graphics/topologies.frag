#version 450
// One colour for each primitive, so that neighbours can be told apart.
layout(location = 0) flat in vec3 paint;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(paint, 1);
}
