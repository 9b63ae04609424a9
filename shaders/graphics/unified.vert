#version 450
// The vertex stage's job: place the torus in the world.
#include "unified.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;

layout(location = 0) out Vertex { vec3 world; vec2 uv; } vertex;

layout(binding = 1) uniform Object { mat4 model, view, projection; };

void main() {
    count_invocation(VERTEX);
    vertex.world = (model * vec4(position, 1)).xyz;
    vertex.uv = uv;
    gl_Position = projection * view * vec4(vertex.world, 1);
}
