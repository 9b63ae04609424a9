#version 450
// Tells each corner how far it is from the opposite side, in pixels. No vertex could know that.
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

layout(location = 0) in Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } corner[];

layout(location = 0) out vec3 normal;
layout(location = 1) out vec3 tint;
layout(location = 2) noperspective out vec3 to_sides; // blended on the screen, not in the world

layout(binding = 1) uniform Screen { vec2 resolution; };

void main() {
    vec2 pixel[3];
    for (int i = 0; i < 3; i++)
        pixel[i] = 0.5 * resolution * gl_in[i].gl_Position.xy / gl_in[i].gl_Position.w;
    float twice_area = abs(determinant(mat2(pixel[1] - pixel[0], pixel[2] - pixel[0])));

    for (int i = 0; i < 3; i++) {
        float base = max(distance(pixel[(i + 1) % 3], pixel[(i + 2) % 3]), 1e-6);
        to_sides = vec3(i == 0, i == 1, i == 2) * twice_area / base; // it lies on the other two
        normal = corner[i].normal;
        tint = corner[i].tint.rgb;
        gl_Position = gl_in[i].gl_Position;
        EmitVertex();
    }
}
