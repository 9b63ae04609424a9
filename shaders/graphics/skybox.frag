#version 450
// Looks up the sky in the direction of each pixel. A cube map is indexed by direction, not by uv.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform Camera { mat4 view, projection; };
layout(binding = 1) uniform samplerCube sky;

void main() {
    vec4 in_view = inverse(projection) * vec4(2 * uv - 1, 0, 1);
    // Undo the camera's rotation but not its translation: the sky is infinitely far away.
    color = texture(sky, transpose(mat3(view)) * in_view.xyz);
}
