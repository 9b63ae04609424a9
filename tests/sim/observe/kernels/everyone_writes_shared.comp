// Whose value stays is a matter of luck.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint winner;

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    if (t == 0)
        winner = data[t];
#else
    winner = data[t]; // <- race on winner
#endif
    barrier();
    result[t] = winner;
}
