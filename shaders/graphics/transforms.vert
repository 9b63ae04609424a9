#version 450
// A chain of cubes. One matrix leads from each to the next, so cube k has it applied k times.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

layout(location = 0) out Surface { vec3 world; vec3 normal; vec2 uv; vec4 tint; } surface;

layout(binding = 0) uniform Chain { mat4 model, view, projection; float stride, turn, shrink; };

// GLSL lists a matrix by columns: where the x, y and z axes go, and then where the origin goes.
mat4 translation(vec3 by) {
    return mat4(vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0), vec4(by, 1));
}

mat4 rotation_about_y(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat4(vec4(c, 0, -s, 0), vec4(0, 1, 0, 0), vec4(s, 0, c, 0), vec4(0, 0, 0, 1));
}

mat4 scaling(float by) {
    return mat4(vec4(by, 0, 0, 0), vec4(0, by, 0, 0), vec4(0, 0, by, 0), vec4(0, 0, 0, 1));
}

void main() {
    // Read a product from the right: first scale, then rotate, then translate.
    mat4 link = translation(vec3(stride, 0, 0)) * rotation_about_y(radians(turn)) * scaling(shrink);

    mat4 to_world = model;
    for (int k = 0; k < gl_InstanceIndex; k++)
        to_world = to_world * link;
    to_world = to_world * scaling(0.5) * translation(vec3(0, 1, 0)); // a unit cube on the floor

    surface.world = (to_world * vec4(position, 1)).xyz;
    surface.normal = mat3(to_world) * normal;
    surface.uv = vec2(0);
    surface.tint = vec4(0.6 + 0.4 * cos(0.3 * gl_InstanceIndex + vec3(0, 4.5, 3)), 1); // a rainbow
    gl_Position = projection * view * vec4(surface.world, 1);
}
