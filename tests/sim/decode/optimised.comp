#version 450
// Control flow that an optimiser rebuilds: returns within loops, fall-through, swaps and barriers.
layout(local_size_x = 40) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) writeonly buffer Result { uint result[]; };
shared uint ring[40];

uint search(uint x, inout uvec2 pair) {
    for (uint i = 0; i < 6; i++) {
        for (uint k = 0; k < (x & 3); k++) {
            if ((x >> (i + k) & 7) == 5) return i * 10 + k;
            if ((x >> i & 3) == 1) continue;
            pair = uvec2(pair.y, pair.x + k);
        }
        switch (x >> 2 * i & 7) {
        case 0: pair.x++;
        default: pair.y ^= x;
        case 3: pair = pair.yx; break;
        case 4: return pair.x;
        case 6: continue;
        }
        if (pair.x % 5 == 0) break;
    }
    return 99;
}

void main() {
    uint t = gl_LocalInvocationID.x, at = 4 * gl_GlobalInvocationID.x;
    uint x = data[gl_GlobalInvocationID.x], table[4] = uint[](1, 2, 3, 4);
    uvec2 pair = uvec2(1, 2);
    for (uint turn = 0; turn < 3; turn++) {
        ring[t] = search(x, pair);
        barrier();
        table[x & 3] += ring[(t + 1) % 40];
        x = x * 2654435761u + table[turn];
        barrier();
    }
    result[at] = x;
    if (x % 3 == 0) return;
    do x >>= 3; while (search(x, pair) < 50 && x != 0);
    result[at + 1] = x;
    result[at + 2] = pair.x;
    result[at + 3] = pair.y;
}
