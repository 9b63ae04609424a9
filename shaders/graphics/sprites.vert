#version 450
// Sets out points like a sunflower's seeds, on a rippling disc. Each is only a place and a colour.
layout(location = 0) out Point { vec3 world; vec3 tint; } point;

layout(binding = 0) uniform Disc { int count; float time; };

const float GOLDEN_ANGLE = 2.39996323;

void main() {
    float outward = sqrt(float(gl_VertexIndex) / count);
    float angle = mod(GOLDEN_ANGLE * gl_VertexIndex, radians(360.0));
    point.world = vec3(3.6 * outward * cos(angle), 0.2 * sin(7 * outward - time), 3.1 * outward * sin(angle));
    point.tint = mix(vec3(1, 0.5, 0.15), vec3(0.15, 0.5, 1), outward * outward);
}
