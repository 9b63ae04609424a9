// Light adds up in linear units, but a display expects them raised to the power 1 / 2.2.
vec4 for_display(vec3 linear) {
    return vec4(pow(clamp(linear, 0, 1), vec3(1 / 2.2)), 1);
}
