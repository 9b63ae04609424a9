#version 450
// One triangle so large that it covers the screen. It needs no mesh, just `vertices: 3`.
layout(location = 0) out vec2 uv; // (0, 0) at the top left of the screen, (1, 1) at the bottom right

void main() {
    uv = vec2(gl_VertexIndex == 2 ? 2 : 0, gl_VertexIndex == 1 ? 2 : 0);
    gl_Position = vec4(2 * uv - 1, 0, 1);
}
