#version 450
// Cook-Torrance shading. The surface is a crowd of tiny mirrors, and roughness is their disorder.
#include "display.glsl"

layout(location = 0) in Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;
layout(location = 0) out vec4 color;

layout(binding = 1) uniform Material {
    vec3 camera_position, light;
    float sun, sky, roughness, metallic;
};

const float PI = 3.14159265;

// D (GGX): how densely the mirrors face the halfway vector.
float distribution(float n_dot_h, float alpha) {
    float spread = n_dot_h * n_dot_h * (alpha * alpha - 1) + 1;
    return alpha * alpha / (PI * spread * spread);
}

// G (Smith, Schlick): the share of them that their neighbours do not hide from one direction.
float unhidden(float cosine, float alpha) {
    return cosine / mix(cosine, 1, alpha / 2);
}

// F (Schlick): everything is a perfect mirror at a grazing angle.
vec3 fresnel(float cosine, vec3 head_on) {
    return mix(head_on, vec3(1), pow(clamp(1 - cosine, 0, 1), 5));
}

// Stands in for an environment map: bright above, dim below, and the horizon blurred by roughness.
float surroundings(vec3 direction, float blur) {
    float above = 1 + 2 * direction.y * direction.y;
    return sky * mix(0.1, above, smoothstep(-blur, blur, direction.y));
}

void main() {
    vec3 n = normalize(surface.normal), l = normalize(light);
    vec3 v = normalize(camera_position - surface.world);
    float n_dot_l = dot(n, l), n_dot_v = max(dot(n, v), 1e-3);
    float alpha = max(roughness * roughness, 0.02);

    // A metal colours its reflection and scatters nothing. Anything else reflects 4%, uncoloured.
    vec3 head_on = mix(vec3(0.04), surface.tint.rgb, metallic);
    vec3 albedo = surface.tint.rgb * (1 - metallic);

    vec3 reflectance = mix(fresnel(n_dot_v, head_on), head_on, roughness);
    vec3 radiance = albedo * surroundings(n, 1) + reflectance * surroundings(reflect(-v, n), 2 * alpha);
    if (n_dot_l > 0) {
        vec3 h = normalize(l + v);
        float d = distribution(dot(n, h), alpha);
        float g = unhidden(n_dot_l, alpha) * unhidden(n_dot_v, alpha);
        vec3 f = fresnel(dot(v, h), head_on);
        vec3 brdf = d * g * f / (4 * n_dot_l * n_dot_v) + (1 - f) * albedo / PI;
        radiance += brdf * PI * sun * n_dot_l;
    }
    color = for_display(radiance);
}
