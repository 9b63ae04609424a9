#version 450
// Just enough lighting to show a shape: 30% everywhere, and 70% by the cosine to the light.
layout(location = 0) in Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;
layout(location = 0) out vec4 color;

layout(binding = 1) uniform Lighting { vec3 light; }; // the direction toward it

void main() {
    float diffuse = max(dot(normalize(surface.normal), normalize(light)), 0);
    color = vec4(surface.tint.rgb * (0.3 + 0.7 * diffuse), surface.tint.a);
}
