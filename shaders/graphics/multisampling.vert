#version 450
// A pinwheel of thin triangles: edges at many slopes, and tips much narrower than a pixel.
layout(location = 0) out vec3 blended;

layout(push_constant) uniform Pinwheel { vec2 resolution; float spin; int blades; };

void main() {
    int blade = gl_VertexIndex / 3, corner = gl_VertexIndex % 3;
    float angle = radians(spin + 360.0 / blades * (blade + (corner == 2 ? 0.4 : 0)));
    float radius = corner == 0 ? 0 : 0.45 * resolution.x;
    vec2 hub = vec2(0.25, -2.75); // in pixels from the middle, and off the pixel grid on purpose
    gl_Position = vec4(2 * (hub + radius * vec2(cos(angle), sin(angle))) / resolution, 0, 1);
    blended = blade % 2 == 0 ? vec3(1, 0.7, 0.2) : vec3(0.3, 0.8, 1);
}
