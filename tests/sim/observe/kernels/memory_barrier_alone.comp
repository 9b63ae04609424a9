// A memory barrier makes nobody wait.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[64];

void main() {
    uint t = gl_LocalInvocationID.x;
    tile[t] = data[t]; // <- race A on tile
    memoryBarrierShared();
    groupMemoryBarrier();
#ifdef MENDED
    barrier();
#endif
    result[t] = tile[63 - t]; // <- race A on tile
}
