#version 450
// Places the triangles that make up the panels.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 0) out vec2 out_uv;
layout(location = 1) out vec4 out_color;
layout(push_constant) uniform Params { vec2 size; uint look; };

void main() {
    gl_Position = vec4(2 * position / size - 1, 0, 1);
    out_uv = uv;
    out_color = color;
}
