#version 450
// Stage 2, the vertex shader: runs once for each vertex, and sees only that one.
// It moves the vertex from the model's own space into the world, and onto the screen.

// Stage 1, input assembly, fetches these from the mesh. Their names say which attribute is meant.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 0) out Vertex { vec3 world; vec3 normal; vec2 uv; } vertex;

layout(binding = 0) uniform Object { mat4 model, view, projection; };

void main() {
    vertex.world = (model * vec4(position, 1)).xyz;
    vertex.normal = mat3(model) * normal; // a direction turns with the model, but does not move
    vertex.uv = uv;
    gl_Position = projection * view * vec4(vertex.world, 1); // the next stage may move it again
}
