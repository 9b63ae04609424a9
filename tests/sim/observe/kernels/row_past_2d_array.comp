// The last row has none below it.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[8][8];

void main() {
    uint t = gl_LocalInvocationID.x;
    uint row = t / 8, column = t % 8;
    tile[row][column] = data[t];
    barrier();
#ifdef MENDED
    result[t] = tile[(row + 1) % 8][column];
#else
    result[t] = tile[row + 1][column]; // <- out_of_bounds on tile
#endif
}
