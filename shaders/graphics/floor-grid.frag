#version 450
// A line at every whole x and z of the world, fading away from the origin.
layout(location = 0) in Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;
layout(location = 0) out vec4 color;

void main() {
    vec2 place = surface.world.xz;
    vec2 pixels_to_line = abs(place - round(place)) / max(fwidth(place), 1e-6);
    float line = 1 - smoothstep(0.3, 1.3, min(pixels_to_line.x, pixels_to_line.y));
    color = vec4(surface.tint.rgb, line * (1 - smoothstep(2.0, 6.0, length(place))));
}
