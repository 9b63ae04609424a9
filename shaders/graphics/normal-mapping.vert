#version 450
// Hands on the surface's own axes: the normal, and the tangent along which u grows.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 tangent; // w is -1 where the texture is mirrored

layout(location = 0) out Surface { vec3 world; vec3 normal; vec4 tangent; vec2 uv; } surface;

layout(binding = 0) uniform Object { mat4 model, view, projection; vec2 repeats; };

void main() {
    surface.world = (model * vec4(position, 1)).xyz;
    surface.normal = mat3(model) * normal;
    surface.tangent = vec4(mat3(model) * tangent.xyz, tangent.w);
    surface.uv = uv * repeats;
    gl_Position = projection * view * vec4(surface.world, 1);
}
