// Invocation 0 ends by writing what invocation 40 writes, but it may be caught at its first value.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    uint at = t;
#else
    uint at = 0;
#endif
    for (uint value = t == 0 ? 1 : 2; value <= 2 && (t == 0 || t == 40); value++)
        result[at] = value; // <- race on result
}
