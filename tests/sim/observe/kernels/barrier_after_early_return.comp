// The usual guard sends some invocations home before the barrier.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[64];

void main() {
    uint t = gl_LocalInvocationID.x;
#ifndef MENDED
    if (t >= 50)
        return;
#endif
    tile[t] = data[t];
    barrier(); // <- divergent_barrier
    if (t < 50)
        result[t] = tile[t];
}
