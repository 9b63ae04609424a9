#version 450
// Inflates a mesh, by moving each vertex out along its normal.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

layout(location = 0) out vec3 blended;

layout(binding = 0) uniform Outline { mat4 model, view, projection; vec3 ink; float thickness; };

void main() {
    vec3 world = (model * vec4(position, 1)).xyz + thickness * normalize(mat3(model) * normal);
    gl_Position = projection * view * vec4(world, 1);
    blended = ink;
}
