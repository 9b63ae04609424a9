#version 450
// Runs for every vertex of every copy of the cube. Two things tell the copies apart:
// gl_InstanceIndex, and attributes that step once an instance rather than once a vertex.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float hue; // per instance

layout(location = 0) out Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;

layout(binding = 0) uniform Field { mat4 view, projection; int columns, rows; float swell, time; };

const float SPACING = 0.14;

void main() {
    ivec2 cell = ivec2(gl_InstanceIndex % columns, gl_InstanceIndex / columns);
    vec2 place = SPACING * (cell - 0.5 * vec2(columns - 1, rows - 1));
    float r = length(place);
    float height = 0.1 + swell * (1 + cos(3 * r - 2 * time)) / (2 + 0.4 * r * r);

    vec3 half_size = vec3(0.42 * SPACING, height / 2, 0.42 * SPACING);
    surface.world = vec3(place.x, height / 2, place.y) + half_size * position;
    surface.normal = normal;
    surface.uv = vec2(0);
    vec3 paint = mix(vec3(1.2, 0.3, 0.5), vec3(0.1, 0.9, 1.1), hue);
    surface.tint = vec4(paint * (0.7 + 0.3 * position.y), 1); // darker toward the foot
    gl_Position = projection * view * vec4(surface.world, 1);
}
