// The last element has no right neighbour.
// lab: {groups: 4}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
#ifdef MENDED
    if (i + 1 < data.length())
        result[i] = data[i + 1];
#else
    result[i] = data[i + 1]; // <- out_of_bounds on data
#endif
}
