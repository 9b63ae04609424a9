// The fourth component is only padding. A variable from outside a loop keeps its value.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uvec4 points[64];

void main() {
    uint t = gl_LocalInvocationID.x, last;
    uvec4 point;
    point.xyz = uvec3(t);
    points[t] = point;
    barrier();
    for (uint k = 0; k < 3; k++) {
        if (k > 0)
            result[t] += last;
        last = points[63 - t].x;
    }
}
