#version 450
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 tint;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D picture;
layout(push_constant) uniform Params { vec2 size; uint look; };

const uint GLYPHS = 0, OPAQUE = 1, OVERDRAW = 2; // as ui_look

// By the number of fragments at a pixel, as on the stage sheet.
const uint overdraw[7] = {0x000000, 0x2A3A8C, 0x1F7FA8, 0x2FB58A, 0xA8D44A, 0xFFE45C, 0xFFFFFF};

vec4 color_at(vec2 place) {
    vec4 texel = textureLod(picture, place, 0);
    if (look == OVERDRAW)
        texel = unpackUnorm4x8(overdraw[int(clamp(texel.r, 0, 6))]).bgra;
    return look == GLYPHS ? texel : vec4(texel.rgb, 1);
}

void main() {
    // A thumbnail has many texels to a pixel. Four of them are enough to keep thin lines whole.
    vec2 reach = fwidth(uv) / 4, across = vec2(reach.x, -reach.y);
    if (reach.x * textureSize(picture, 0).x < 0.3)
        color = tint * color_at(uv);
    else
        color = tint * (color_at(uv - reach) + color_at(uv + reach) + color_at(uv - across) + color_at(uv + across)) / 4;
}
