#version 450
// Runs once for each corner, and says where on the screen it lies.
layout(location = 0) in vec2 position;
layout(location = 1) in vec3 color;

layout(location = 0) out vec3 blended; // the rasterizer blends this across the triangle

layout(push_constant) uniform Settings { float zoom; };

void main() {
    // Clip space: (-1, -1) is the top left of the screen, and (1, 1) the bottom right.
    gl_Position = vec4(zoom * position, 0, 1);
    blended = color;
}
