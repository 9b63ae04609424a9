#version 450
// The fixed-function side's colour.
#include "compute-raster.glsl"

layout(location = 0) in vec3 blended_normal;
layout(location = 0) out vec4 color;

void main() {
    color = shade(blended_normal);
}
