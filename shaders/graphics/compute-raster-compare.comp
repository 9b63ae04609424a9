#version 450
// Counts the pixels that either picture covers, and those of them on which the two agree.
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, rgba8) uniform readonly image2D drawn;
layout(binding = 1, rgba8) uniform readonly image2D computed;
layout(binding = 2) buffer Covered { uint covered; };
layout(binding = 3) buffer Agreeing { uint agreeing; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(drawn))))
        return;
    vec4 one = imageLoad(drawn, pixel), other = imageLoad(computed, pixel);
    if (one.a == 0 && other.a == 0)
        return;
    atomicAdd(covered, 1);
    if (all(lessThan(abs(one - other), vec4(2.5 / 255)))) // within 2 steps of 255
        atomicAdd(agreeing, 1);
}
