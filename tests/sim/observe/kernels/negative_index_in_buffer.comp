// The first element has no left neighbour.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    int left = int(t) - 1;
#ifdef MENDED
    left = max(left, 0);
#endif
    result[t] = data[left]; // <- out_of_bounds on data
}
