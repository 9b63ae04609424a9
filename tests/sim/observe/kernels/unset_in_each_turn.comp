// A variable in a loop's body is a new one in each turn.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    for (uint k = 0; k < 4; k++) {
#ifdef MENDED
        uint bonus = 0;
#endif
#ifndef MENDED
        uint bonus;
#endif
        if (k == 0)
            bonus = 1;
        result[t] += bonus; // <- uninitialized on bonus
    }
}
