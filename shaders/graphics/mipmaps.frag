#version 450
// One texture through three samplers, each in its own third of the screen.
layout(location = 0) in Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;
layout(location = 0) out vec4 color;

layout(binding = 1) uniform Settings { vec2 resolution; float repeats, level_bias; };
layout(binding = 2) uniform sampler2D nearest;
layout(binding = 3) uniform sampler2D bilinear;
layout(binding = 4) uniform sampler2D trilinear;

void main() {
    vec2 uv = repeats * surface.world.xz;

    // texture() picks a level from how far uv moves between neighbouring pixels. The neighbours
    // must therefore all make the same call, so sample first and choose afterwards.
    float white[3] = float[](texture(nearest, uv).r, texture(bilinear, uv).r,
                             texture(trilinear, uv, level_bias).r);

    float across = 3 * gl_FragCoord.x / resolution.x;
    color = vec4(surface.tint.rgb * white[min(int(across), 2)], 1);
}
