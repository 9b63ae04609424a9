#version 450
// Gives a size to points whose vertex shader leaves that to the geometry shader.
layout(points) in;
layout(points, max_vertices = 1) out;

void main() {
    gl_Position = gl_in[0].gl_Position;
    gl_PointSize = 3;
    EmitVertex();
}
