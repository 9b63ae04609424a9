// The tile has no room for its halo.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
#ifdef MENDED
shared uint tile[65];
#else
shared uint tile[64];
#endif

void main() {
    uint t = gl_LocalInvocationID.x;
    tile[t + 1] = data[t]; // <- out_of_bounds on tile
    barrier();
    if (t > 0)
        result[t] = tile[t];
}
