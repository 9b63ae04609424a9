#version 450
// A mirror shows the sky that lies along the reflected line of sight.
layout(location = 0) in Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;
layout(location = 0) out vec4 color;

layout(binding = 1) uniform Camera { vec3 camera_position; };
layout(binding = 2) uniform samplerCube sky;

void main() {
    vec3 sight = normalize(surface.world - camera_position);
    color = surface.tint * texture(sky, reflect(sight, normalize(surface.normal)));
}
