// Shared memory does not start at zero, so the first ticket could be anything.
#version 450
layout(local_size_x = 64) in;
layout(binding = 1) buffer Result { uint result[]; };
shared uint tickets;

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    if (t == 0)
        tickets = 0;
    barrier();
#endif
    if (t == 5)
        result[t] = atomicAdd(tickets, 1); // <- uninitialized on tickets
}
