// Writing some components may read the whole vector.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uvec4 color;
    color.xy = uvec2(data[t], 1);
    color.zw = color.yx;
    result[t] = color.x + color.y + color.z + color.w;
}
