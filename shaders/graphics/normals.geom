#version 450
// Turns each triangle into three lines, one along the normal at each corner.
layout(triangles) in;
layout(line_strip, max_vertices = 6) out;

layout(location = 0) in Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } corner[];
layout(location = 0) out vec3 blended;

layout(binding = 1) uniform Hairs { mat4 view, projection; float reach; };

const vec3 ROOT = vec3(1, 0.4, 0.1), TIP = vec3(1, 1, 0.7);

void emit(vec3 world, vec3 color) {
    gl_Position = projection * view * vec4(world, 1);
    blended = color;
    EmitVertex();
}

void main() {
    for (int i = 0; i < 3; i++) {
        emit(corner[i].world, ROOT);
        emit(corner[i].world + reach * normalize(corner[i].normal), TIP);
        EndPrimitive(); // or the strip would run on to the next corner
    }
}
