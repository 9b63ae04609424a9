#version 450
// Under the wireframe: blue for front faces and orange for back faces.
layout(location = 0) out vec4 color;

void main() {
    color = gl_FrontFacing ? vec4(0.10, 0.22, 0.42, 1) : vec4(0.55, 0.28, 0.06, 1);
}
