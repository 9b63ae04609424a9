// Some invocations go round once more than others.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    for (uint i = t; i < 128; i += 64) {
#else
    for (uint i = t; i < 100; i += 64) {
#endif
        if (i < 100)
            result[i] = data[i];
        barrier(); // <- divergent_barrier
    }
}
