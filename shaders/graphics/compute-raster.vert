#version 450
// The fixed-function side: the hardware does everything between this and the fragment shader.
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 normal;

layout(location = 0) out vec3 blended_normal;

layout(push_constant) uniform Camera { mat4 view, projection; };

void main() {
    gl_Position = projection * view * position;
    blended_normal = normal.xyz;
}
