// Index 3 lands on the next member: inside the buffer, and wrong all the same.
// lab: {bind: {faces: scratch}}
#version 450
layout(local_size_x = 64) in;
layout(binding = 1) buffer Result { uint result[]; };
struct Face { uint corners[3]; uint material; };
layout(binding = 2) buffer Faces { Face faces[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = faces[t].corners[t % 3];
#else
    result[t] = faces[t].corners[t % 4]; // <- out_of_bounds on faces|corners
#endif
}
