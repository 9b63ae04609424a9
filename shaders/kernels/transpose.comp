// Transposes a matrix, tile by tile.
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
layout(constant_id = 3) const uint TILES = 1; // for each workgroup, one below the other

const uint THREADS = gl_WorkGroupSize.x;
const uint TILE_PACKS = TILE_ROWS * TILE_COLUMNS / PACK_SIZE;
const uint STEPS = (TILE_PACKS + THREADS - 1) / THREADS;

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

// This thread's pack at a given step, as (line, place in it), when lines of `length` elements are
// dealt out in order.
uvec2 my_pack(uint step, uint length) {
    uint element = (step * THREADS + gl_LocalInvocationID.x) * PACK_SIZE;
    return uvec2(element / length, element % length);
}

void put_across(uint row, uint column, Pack pack) {
    [[unroll]] for (uint i = 0; i < PACK_SIZE; i++)
        tile[row * PITCH + column + i] = ELEMENT_OF(pack, i);
}

Pack get_down(uint row, uint column) {
#define BELOW(i) tile[(row + i) * PITCH + column]
    return PACK_OF(BELOW);
}

void main() {
    // Workgroups that run together go down the input, and so along the output's rows.
    uint first_top = gl_WorkGroupID.x * TILES * TILE_ROWS, left = gl_WorkGroupID.y * TILE_COLUMNS;

    // Memory is kept busy only by many loads in flight. A GPU has more registers than shared
    // memory, so all the tiles are loaded into registers at once, and then take turns at `tile`.
    Pack packs[TILES][STEPS];
    [[unroll]] for (uint t = 0; t < TILES; t++)
        [[unroll]] for (uint step = 0; step < STEPS; step++) {
            uvec2 at = my_pack(step, TILE_COLUMNS);
            uint row = first_top + t * TILE_ROWS + at.x, column = left + at.y;
            if (at.x < TILE_ROWS && row < rows && column < columns)
                packs[t][step] = from[from_first + row * from_pitch + column / PACK_SIZE];
        }

    [[unroll]] for (uint t = 0; t < TILES; t++) {
        uint top = first_top + t * TILE_ROWS;
        if (t > 0)
            barrier(); // the tile before has been read
        [[unroll]] for (uint step = 0; step < STEPS; step++) {
            uvec2 at = my_pack(step, TILE_COLUMNS);
            if (at.x < TILE_ROWS && top + at.x < rows && left + at.y < columns)
                put_across(at.x, at.y, packs[t][step]);
        }
        barrier();
        [[unroll]] for (uint step = 0; step < STEPS; step++) {
            uvec2 at = my_pack(step, TILE_ROWS);
            uint row = top + at.y, column = left + at.x;
            if (at.x < TILE_COLUMNS && row < rows && column < columns)
                to[to_first + column * to_pitch + row / PACK_SIZE] = get_down(at.y, at.x);
        }
    }
}
