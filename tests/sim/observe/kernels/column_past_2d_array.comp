// Column 8 lands in the next row: inside the array, and wrong all the same.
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
    if (row < 7)
#ifdef MENDED
        result[t] = tile[row][(column + 1) % 8];
#else
        result[t] = tile[row][column + 1]; // <- out_of_bounds on tile
#endif
}
