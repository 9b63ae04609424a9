#version 450
// Grows each point into a square that faces the camera.
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

layout(location = 0) in Point { vec3 world; vec3 tint; } point[];
layout(location = 0) out Sprite { vec2 offset; vec3 tint; } sprite;

layout(binding = 1) uniform Camera { mat4 view, projection; float radius; };

void main() {
    for (int i = 0; i < 4; i++) {
        vec2 offset = 2 * vec2(i % 2, i / 2) - 1;
        // In view space x and y lie along the screen, wherever the camera stands.
        gl_Position = projection * (view * vec4(point[0].world, 1) + vec4(radius * offset, 0, 0));
        sprite.offset = offset;
        sprite.tint = point[0].tint;
        EmitVertex();
    }
}
