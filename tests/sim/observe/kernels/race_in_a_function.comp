// The lines at fault are in the functions, not at their calls.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[64];

void put(uint i, uint value) {
    tile[i] = value; // <- race A on tile
}

uint get(uint i) {
    return tile[i]; // <- race A on tile
}

void main() {
    uint t = gl_LocalInvocationID.x;
    put(t, data[t]);
#ifdef MENDED
    barrier();
#endif
    result[t] = get(63 - t);
}
