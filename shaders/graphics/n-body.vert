#version 450
// One instance a body: a small square that faces the camera.
layout(location = 0) in vec4 centre; // straight from the buffer that the compute passes wrote

layout(location = 0) out Sprite { vec2 offset; vec3 tint; } sprite;

layout(binding = 0) uniform Camera { mat4 view, projection; };

void main() {
    sprite.offset = 2 * vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) - 1;
    sprite.tint = mix(vec3(1, 0.55, 0.2), vec3(0.25, 0.5, 1), smoothstep(0.05, 0.6, length(centre.xyz)));
    gl_Position = projection * (view * vec4(centre.xyz, 1) + vec4(0.05 * sprite.offset, 0, 0));
}
