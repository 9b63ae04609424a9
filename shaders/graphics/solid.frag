#version 450
// The object's own colour, unlit.
layout(location = 0) in Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;
layout(location = 0) out vec4 color;

void main() {
    color = surface.tint;
}
