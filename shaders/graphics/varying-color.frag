#version 450
// Runs once for each covered pixel. The rasterizer has already blended the vertices' colours.
layout(location = 0) in vec3 blended;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(blended, 1);
}
