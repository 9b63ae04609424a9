#version 450
// Blinn-Phong lighting: ambient + diffuse + specular.
#include "display.glsl"

layout(location = 0) in Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;
layout(location = 0) out vec4 color;

layout(binding = 1) uniform Lighting {
    vec3 camera_position, light;
    vec3 shown; // how much of each term to show
    float ambient, shininess;
};

void main() {
    vec3 normal = normalize(surface.normal); // blending between vertices has shortened it
    vec3 to_light = normalize(light), to_eye = normalize(camera_position - surface.world);

    // Light that arrives at a slant is spread over more surface.
    float diffuse = max(dot(normal, to_light), 0);

    // A mirror would show the light where its normal is halfway between the light and the eye.
    float specular = 0;
    if (diffuse > 0)
        specular = pow(max(dot(normal, normalize(to_light + to_eye)), 0), shininess);

    // The highlight has the light's colour, white, and not the surface's.
    color = for_display(surface.tint.rgb * (shown.x * ambient + shown.y * diffuse) + shown.z * specular);
}
