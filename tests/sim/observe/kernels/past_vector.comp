// A uvec3 has no fourth component.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uvec3 corner = uvec3(data[t], 1, 2);
#ifdef MENDED
    result[t] = corner[t % 3];
#else
    result[t] = corner[t % 4]; // <- out_of_bounds on corner
#endif
}
