#version 450
// Six vertices round a hexagon. This shader cannot tell what they will be assembled into.
layout(location = 0) in vec3 color;

layout(location = 0) flat out vec3 paint; // flat: one vertex colours the whole primitive

layout(push_constant) uniform Settings { vec2 cell; float radius, point_size; };

const vec2 PAGE = vec2(800, 450); // `cell` and `radius` are measured on this

void main() {
    float angle = radians(60.0 * gl_VertexIndex); // clockwise from the left
    vec2 place = cell - radius * vec2(cos(angle), sin(angle));
    gl_Position = vec4(2 * place / PAGE - 1, 0, 1);
    gl_PointSize = point_size;
    paint = color;
}
