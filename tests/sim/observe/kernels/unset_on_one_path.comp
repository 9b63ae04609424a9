// Odd values leave `chosen` unset. The fault is where it is read, not where it ends up.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint chosen;
    if (data[t] % 2 == 0)
        chosen = data[t] / 2;
#ifdef MENDED
    else
        chosen = 0;
#endif
    uint doubled = chosen * 2; // <- uninitialized on chosen
    result[t] = doubled;
}
