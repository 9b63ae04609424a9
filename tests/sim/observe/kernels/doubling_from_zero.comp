// Invocation 0 doubles zero for ever. The fault is the loop, not a line of its body.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint size = data[t];
#ifdef MENDED
    size = max(size, 1);
#endif
    while (size < 1000) { // <- runaway
        size *= 2;
    }
    result[t] = size;
}
