// The next round fills the tile while others are still reading this round's.
// mended: {expect: [{buffer: result, at: 0, equals: 636}]}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[64];

void main() {
    uint t = gl_LocalInvocationID.x;
    uint sum = 0;
    for (uint round = 0; round < 4; round++) {
        tile[t] = data[round * 64 + t]; // <- race A on tile
        barrier();
        sum += tile[63 - t]; // <- race A on tile
#ifdef MENDED
        barrier();
#endif
    }
    result[t] = sum;
}
