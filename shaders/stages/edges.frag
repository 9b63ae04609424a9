#version 450
// Translucent, so that the faces still show through a dense mesh.
layout(location = 0) out vec4 color;

void main() {
    color = vec4(0.85, 0.93, 1, 0.45);
}
