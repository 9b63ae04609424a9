// The neighbour may not have written yet. That is one fault, a race, and not an unset value too.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[64];

void main() {
    uint t = gl_LocalInvocationID.x;
    tile[t] = data[t]; // <- race A on tile
#ifdef MENDED
    barrier();
#endif
    result[t] = tile[63 - t]; // <- race A on tile
}
