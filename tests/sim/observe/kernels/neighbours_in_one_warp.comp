// Being in one warp orders nothing.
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
    result[t] = tile[t ^ 1]; // <- race A on tile
}
