#version 450
// The geometry stage's job: give each triangle its normal.
#include "unified.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

layout(location = 0) in Vertex { vec3 world; vec2 uv; } corner[];
layout(location = 0) out Fragment { vec3 normal; vec2 uv; } fragment;

void main() {
    count_invocation(GEOMETRY);
    vec3 normal = normalize(cross(corner[1].world - corner[0].world, corner[2].world - corner[0].world));
    for (int i = 0; i < 3; i++) {
        fragment.normal = normal;
        fragment.uv = corner[i].uv;
        gl_Position = gl_in[i].gl_Position;
        EmitVertex();
    }
}
