// Only half of the tile is loaded.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[64];

void main() {
    uint t = gl_LocalInvocationID.x;
    if (t < 32)
        tile[t] = data[t];
#ifdef MENDED
    else
        tile[t] = 0;
#endif
    barrier();
    result[t] = tile[63 - t]; // <- uninitialized on tile
}
