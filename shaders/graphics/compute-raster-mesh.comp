#version 450
// Writes a tube round a trefoil knot into a buffer, three vertices a triangle.
#include "compute-raster.glsl"

layout(local_size_x = 64) in;

layout(binding = 0) writeonly buffer Vertices { Vertex vertices[]; };
layout(push_constant) uniform Tube { int along, around; };

const float TURN = radians(360.0);
const ivec2 QUAD[6] = ivec2[](ivec2(0, 0), ivec2(0, 1), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1), ivec2(1, 0));

vec3 trefoil(float angle) {
    return vec3((0.62 + 0.27 * cos(3 * angle)) * vec2(sin(2 * angle), cos(2 * angle)), 0.3 * sin(3 * angle));
}

void main() {
    int i = int(gl_GlobalInvocationID.x), quad = i / 6;
    if (i >= vertices.length())
        return;
    ivec2 steps = ivec2(along, around);
    vec2 angle = TURN * ((ivec2(quad / around, quad % around) + QUAD[i % 6]) % steps) / steps;

    vec3 forward = normalize(trefoil(angle.x + 0.05) - trefoil(angle.x - 0.05));
    vec3 side = normalize(cross(forward, vec3(0, 0, 1)));
    vec3 normal = cos(angle.y) * side + sin(angle.y) * cross(forward, side);
    vertices[i] = Vertex(vec4(trefoil(angle.x) + 0.19 * normal, 1), vec4(normal, 0));
}
