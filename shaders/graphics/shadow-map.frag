#version 450
// A point is in shadow if the light, looking toward it, saw something nearer.
layout(location = 0) in Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;
layout(location = 0) out vec4 color;

layout(binding = 1) uniform Sun { mat4 sun_view, sun_projection; vec3 sun_position; float softness; };
layout(binding = 2) uniform sampler2DShadow shadow_map;

// The share of nine comparisons, around the point, that find nothing in the way.
float sunlit(vec3 world) {
    vec4 clip = sun_projection * sun_view * vec4(world, 1);
    vec3 seen = clip.xyz / clip.w; // z is the depth that the sun would have recorded for this point
    vec2 uv = 0.5 * seen.xy + 0.5, spacing = softness / vec2(textureSize(shadow_map, 0));
    float sum = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += texture(shadow_map, vec3(uv + spacing * vec2(x, y), seen.z));
    return sum / 9;
}

void main() {
    float diffuse = max(dot(normalize(surface.normal), normalize(sun_position)), 0);
    color = vec4(surface.tint.rgb * (0.35 + 0.65 * diffuse * sunlit(surface.world)), 1);
}
