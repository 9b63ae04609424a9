#version 450
// Takes a vertex from the model's own space to the world, and from there to clip space.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 0) out Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;

layout(binding = 0) uniform Object { mat4 model, view, projection; vec4 tint; };

void main() {
    surface.world = (model * vec4(position, 1)).xyz;
    // The inverse transpose keeps a normal square to its surface, even if the scale is uneven.
    surface.normal = transpose(inverse(mat3(model))) * normal;
    surface.uv = uv;
    surface.tint = tint;
    gl_Position = projection * view * vec4(surface.world, 1);
}
