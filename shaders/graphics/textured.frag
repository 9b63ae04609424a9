#version 450
// A texture under the same simple light as matte.frag.
layout(location = 0) in Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;
layout(location = 0) out vec4 color;

layout(binding = 1) uniform Lighting { vec3 light; };
layout(binding = 2) uniform sampler2D pattern;

void main() {
    float diffuse = max(dot(normalize(surface.normal), normalize(light)), 0);
    color = vec4(surface.tint.rgb * texture(pattern, surface.uv).rgb * (0.3 + 0.7 * diffuse), 1);
}
