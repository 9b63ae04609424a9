// Each workgroup has shared memory of its own, and inherits nothing from the first.
// lab: {groups: 4}
#version 450
layout(local_size_x = 64) in;
layout(binding = 1) buffer Result { uint result[]; };
shared uint scale;

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    if (t == 0)
#else
    if (gl_GlobalInvocationID.x == 0)
#endif
        scale = 3;
    barrier();
    result[gl_GlobalInvocationID.x] = scale * t; // <- uninitialized on scale
}
