// An element is replaced while its neighbour needs the old value.
// lab: {groups: 4}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    uint right = data[(i + 1) % 256]; // <- race A on data
#ifdef MENDED
    result[i] = right;
#else
    data[i] = right; // <- race A on data
#endif
}
