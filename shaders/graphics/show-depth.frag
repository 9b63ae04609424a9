#version 450
// Shows a depth image: the nearer, the brighter.
#extension GL_EXT_samplerless_texture_functions : require

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform texture2D depths; // no sampler: not every device can filter depths

void main() {
    ivec2 size = textureSize(depths, 0);
    color = vec4(vec3(1 - texelFetch(depths, min(ivec2(uv * size), size - 1), 0).r), 1);
}
