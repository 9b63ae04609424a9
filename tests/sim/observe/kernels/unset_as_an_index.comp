// Small values never choose a slot.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    uint slot = 0;
#else
    uint slot;
#endif
    if (data[t] > 7)
        slot = 1;
    result[t] = data[slot % 2]; // <- uninitialized on slot
}
