// A tree reduction that trusts one warp to stay in step for the last rounds.
// mended: {expect: [{buffer: result, at: 0, equals: 2016}]}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[64];

void main() {
    uint t = gl_LocalInvocationID.x;
    tile[t] = data[t];
    barrier();
    for (uint stride = 32; stride > 0; stride /= 2) {
        if (t < stride)
            tile[t] += tile[t + stride]; // <- race on tile
#ifdef MENDED
        barrier();
#else
        if (stride > 16)
            barrier();
#endif
    }
    if (t == 0)
        result[0] = tile[0];
}
