#version 450
// A bright point in a faint haze. Many hazes add up to the glow of the arms.
layout(location = 0) in Sprite { vec2 offset; vec3 tint; } sprite;
layout(location = 0) out vec4 color;

void main() {
    float squared = dot(sprite.offset, sprite.offset);
    float haze = 0.035 * pow(max(1 - squared, 0), 2), point = 0.6 * exp(-220 * squared);
    color = vec4(sprite.tint * haze + (sprite.tint + 0.4) * point, 1);
}
