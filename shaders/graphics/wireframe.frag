#version 450
// Paints the pixels near a triangle's sides in the wire's colour, and lights the rest.
layout(location = 0) in vec3 normal;
layout(location = 1) in vec3 tint;
layout(location = 2) noperspective in vec3 to_sides;

layout(location = 0) out vec4 color;

layout(binding = 2) uniform Wire { vec3 light; float width; };

void main() {
    float nearest = min(to_sides.x, min(to_sides.y, to_sides.z));
    float wire = 1 - smoothstep(-0.5, 0.5, nearest - width / 2); // each triangle draws half of it
    vec3 face = tint * (0.06 + 0.34 * max(dot(normalize(normal), normalize(light)), 0));
    color = vec4(mix(face, tint, wire), 1);
}
