#version 450
// Lights a flat surface with normals that come from a texture.
#include "display.glsl"

layout(location = 0) in Surface { vec3 world; vec3 normal; vec4 tangent; vec2 uv; } surface;
layout(location = 0) out vec4 color;

layout(binding = 1) uniform Lighting { vec3 camera_position, light; float strength; };
layout(binding = 2) uniform sampler2D studs;

const vec3 COPPER = vec3(0.8, 0.3, 0.1);

void main() {
    // Tangent space: x is right in the texture, y is up in it, and z is out of the surface.
    vec3 outward = normalize(surface.normal), right = normalize(surface.tangent.xyz);
    mat3 to_world = mat3(right, cross(outward, right) * surface.tangent.w, outward);

    vec3 bump = 2 * texture(studs, surface.uv).xyz - 1; // colours run from 0 to 1, normals from -1
    vec3 normal = normalize(to_world * vec3(strength * bump.xy, bump.z));

    vec3 to_light = normalize(light), to_eye = normalize(camera_position - surface.world);
    float diffuse = max(dot(normal, to_light), 0);
    float specular = diffuse > 0 ? pow(max(dot(normal, normalize(to_light + to_eye)), 0), 100) : 0;
    color = for_display(COPPER * (0.04 + diffuse) + 0.7 * specular);
}
