// Every workgroup writes the first 64 elements.
// lab: {groups: 4}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint i = gl_GlobalInvocationID.x;
#ifdef MENDED
    result[i] = data[i];
#else
    result[t] = data[i]; // <- race on result
#endif
}
