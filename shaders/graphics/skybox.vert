#version 450
// One triangle that covers the screen at depth 1, behind everything else.
layout(location = 0) out vec2 uv;

void main() {
    uv = vec2(gl_VertexIndex == 1 ? 2 : 0, gl_VertexIndex == 2 ? 2 : 0);
    gl_Position = vec4(2 * uv - 1, 1, 1);
}
