// Transposes a matrix, one tile for each workgroup.
//
// Memory is fast only along rows, and a row of the input is a column of the output. So the tile is
// turned in shared memory: read along the input's rows, and written along the output's.
//
// Compiled with ELEMENT_BYTES (4 or 8) and PACK_SIZE, the elements in one load or store. A pack of
// more than one is 16 bytes, and needs every row of both matrices to start on a whole pack.
#version 450
#extension GL_EXT_control_flow_attributes : require

// Elements are only moved, so they are integers: no NaN is altered, and no device needs doubles.
#if ELEMENT_BYTES == 4
#define Element uint
#else
#define Element uvec2
#endif

#if PACK_SIZE == 1
#define Pack Element
#define ELEMENT_OF(pack, i) pack
#define PACK_OF(get) get(0)
#elif PACK_SIZE == 2
#define Pack uvec4
#define ELEMENT_OF(pack, i) (i == 0 ? pack.xy : pack.zw)
#define PACK_OF(get) uvec4(get(0), get(1))
#else
#define Pack uvec4
#define ELEMENT_OF(pack, i) pack[i]
#define PACK_OF(get) uvec4(get(0), get(1), get(2), get(3))
#endif

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint TILE_ROWS = 32;
layout(constant_id = 2) const uint TILE_COLUMNS = 32;

const uint THREADS = gl_WorkGroupSize.x;
const uint TILE_PACKS = TILE_ROWS * TILE_COLUMNS / PACK_SIZE;
const uint TURNS = (TILE_PACKS + THREADS - 1) / THREADS;

// One dispatch covers a block of the matrix, which is all of it unless a binding is too small.
layout(push_constant) uniform Parameters {
    uint rows, columns;         // of the block, in the input
    uint from_first, from_pitch; // in packs: where the block starts, and from one row to the next
    uint to_first, to_pitch;
};

layout(binding = 0) readonly buffer From { Pack from[]; };
layout(binding = 1) writeonly buffer To { Pack to[]; };

// An odd pitch spreads each column of the tile over all the banks of shared memory.
const uint PITCH = TILE_COLUMNS | 1;
shared Element tile[TILE_ROWS * PITCH];

// This thread's pack on a given turn, as (line, place in it), when lines of `length` elements are
// dealt out in order.
uvec2 my_pack(uint turn, uint length) {
    uint element = (turn * THREADS + gl_LocalInvocationID.x) * PACK_SIZE;
    return uvec2(element / length, element % length);
}

void main() {
    // Workgroups that run together go down the input, and so along the output's rows.
    uint top = gl_WorkGroupID.x * TILE_ROWS, left = gl_WorkGroupID.y * TILE_COLUMNS;
    uint height = min(rows - top, TILE_ROWS), width = min(columns - left, TILE_COLUMNS);

    // Every load starts before the first is waited for.
    Pack packs[TURNS];
    [[unroll]] for (uint turn = 0; turn < TURNS; turn++) {
        uvec2 at = my_pack(turn, TILE_COLUMNS);
        uint row = at.x, column = at.y;
        if (row < height && column < width)
            packs[turn] = from[from_first + (top + row) * from_pitch + (left + column) / PACK_SIZE];
    }
    [[unroll]] for (uint turn = 0; turn < TURNS; turn++) {
        uvec2 at = my_pack(turn, TILE_COLUMNS);
        uint row = at.x, column = at.y;
        if (row < height && column < width)
            [[unroll]] for (uint i = 0; i < PACK_SIZE; i++)
                tile[row * PITCH + column + i] = ELEMENT_OF(packs[turn], i);
    }

    barrier();

    [[unroll]] for (uint turn = 0; turn < TURNS; turn++) {
        uvec2 at = my_pack(turn, TILE_ROWS);
        uint column = at.x, row = at.y;
#define BELOW(i) tile[(row + i) * PITCH + column]
        if (row < height && column < width)
            to[to_first + (left + column) * to_pitch + (top + row) / PACK_SIZE] = PACK_OF(BELOW);
    }
}
