// A scan that reads a neighbour's sum while the neighbour is changing it.
// mended: {expect: [{buffer: result, at: 63, equals: 2016}]}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[64];

void main() {
    uint t = gl_LocalInvocationID.x;
    tile[t] = data[t];
    barrier();
    for (uint step = 1; step < 64; step *= 2) {
        uint left = t >= step ? tile[t - step] : 0; // <- race A on tile
#ifdef MENDED
        barrier();
#endif
        tile[t] += left; // <- race A on tile
        barrier();
    }
    result[t] = tile[t];
}
