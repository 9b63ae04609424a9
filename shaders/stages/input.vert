#version 450
// For the view of input assembly: the mesh's own positions, with nothing of the lab's shaders.
layout(location = 0) in POSITION_TYPE position;
layout(set = 3, binding = 0) uniform Transforms { mat4 model, view, projection; };

vec3 padded(float x) { return vec3(x, 0, 0); }
vec3 padded(vec2 xy) { return vec3(xy, 0); }
vec3 padded(vec3 xyz) { return xyz; }
vec3 padded(vec4 xyzw) { return xyzw.xyz; }

void main() {
    gl_Position = projection * view * model * vec4(padded(position), 1);
    gl_PointSize = 3;
}
