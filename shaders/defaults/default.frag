#version 450
// The fragment shader for loose files that bring none: the model's own colours, lit from over the
// viewer's shoulder. It uses whichever attributes the stage before writes; see default.vert.
#ifdef NORMAL_AT
layout(location = NORMAL_AT) in NORMAL_TYPE normal;
layout(set = 3, binding = 1) uniform Camera { mat4 view; };
#endif
#ifdef UV_AT
layout(location = UV_AT) in UV_TYPE uv;
layout(set = 3, binding = 2) uniform sampler2D base_color;
#endif
#ifdef COLOR_AT
layout(location = COLOR_AT) in COLOR_TYPE color;
#endif
#ifdef EMISSIVE_UV_AT
layout(location = EMISSIVE_UV_AT) in EMISSIVE_UV_TYPE emissive_uv;
layout(set = 3, binding = 4) uniform sampler2D emissive_color;
#endif
layout(set = 3, binding = 3) uniform Material {
    vec3 material_emission;
    int material_alpha_mode;
    float material_alpha_cutoff;
    bool material_is_unlit;
};
layout(location = 0) out vec4 result;

const int ALPHA_UNSTATED = 0, ALPHA_MASK = 2, ALPHA_BLEND = 3;

vec4 padded(vec3 rgb) { return vec4(rgb, 1); }
vec4 padded(vec4 rgba) { return rgba; }

#ifdef BESIDE_OPENGL // where v counts from the bottom
vec2 downward(vec2 at) { return vec2(at.x, 1 - at.y); }
#else
vec2 downward(vec2 at) { return at; }
#endif

const vec3 GAMMA = vec3(2.2);

void main() {
    vec3 emission = vec3(0); // sampled before a discard can leave it without derivatives
#ifdef EMISSIVE_UV_AT
    if (material_emission != vec3(0))
        emission = material_emission *
                   pow(texture(emissive_color, downward(emissive_uv.xy)).rgb, GAMMA);
#endif

    vec4 surface = vec4(1);
#ifdef COLOR_AT
    surface = padded(color);
#endif
#ifdef UV_AT
    vec4 texel = texture(base_color, downward(uv.xy));
    if (material_alpha_mode == ALPHA_UNSTATED && texel.a < 0.1) // as leaves are cut out of quads
        discard;
    surface *= texel;
#endif
    if (material_alpha_mode == ALPHA_MASK && surface.a < material_alpha_cutoff)
        discard;

    float light = 0.95;
#ifdef NORMAL_AT
    vec3 facing = mat3(view) * normal.xyz;
    facing *= sign(facing.z + 1e-6) / max(length(facing), 1e-20); // either side may be the outside
    float key = max(dot(facing, normalize(vec3(-0.4, 0.6, 0.7))), 0);
    light *= 0.25 + 0.2 * facing.z + 0.6 * key;
#endif
    result.rgb = material_is_unlit ? surface.rgb : surface.rgb * light;
    if (emission != vec3(0)) // light adds as linear values
        result.rgb = pow(pow(max(result.rgb, 0), GAMMA) + emission, 1 / GAMMA);
    result.a = material_alpha_mode == ALPHA_BLEND ? surface.a : 1;
}
