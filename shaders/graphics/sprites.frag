#version 450
// Paints a star on the square. It fades to black, which adds nothing, before it reaches the sides.
layout(location = 0) in Sprite { vec2 offset; vec3 tint; } sprite;
layout(location = 0) out vec4 color;

void main() {
    float glow = max(1 - length(sprite.offset), 0);
    float rays = exp(-60 * abs(sprite.offset.x * sprite.offset.y));
    color = vec4(sprite.tint * glow * (0.5 * glow + 0.9 * rays) + pow(glow, 6), 1);
}
