// One pass of a reduction: each workgroup combines one tile of x into one value. The host runs it
// again on those values until one is left.
//
// A tile is combined in three steps, each through faster means than memory: a thread's registers,
// a subgroup's shuffles, and the workgroup's shared memory. Which numbers meet, and in what order,
// depends on their indices alone. So a float sum has the same bits every time, and since the order
// is a tree, its error grows as log n.
#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_shuffle : require

#include "reduce_types.glsl"

layout(local_size_x_id = 0) in; // a power of two, and no less than a subgroup
layout(constant_id = 1) const uint LOADS = 8; // packs for each thread
layout(constant_id = 2) const uint OP = 0;

const uint SUM = 0, MIN = 1, MAX = 2;
const uint THREADS = gl_WorkGroupSize.x;

layout(push_constant) uniform Parameters {
    uint n;
    uint first_result; // where workgroup 0 writes
};

layout(binding = 0) readonly buffer XPacks { Pack x_packs[]; };
layout(binding = 1) readonly buffer X { Element x[]; }; // the same buffer, for its ragged end
layout(binding = 2) writeonly buffer Results { Value results[]; };

shared Value of_subgroup[THREADS]; // enough even for subgroups of one

// Not written with `?:`, which Mesa 22 folds wrongly between constant vectors.
Value identity() {
    if (OP == MIN)
        return HIGHEST;
    if (OP == MAX)
        return LOWEST;
    return ZERO;
}

Value combine(Value a, Value b) {
    if (OP == SUM)
        return add(a, b);
    if (is_nan(a) || is_nan(b))
        return is_nan(a) ? a : b;
    return less(a, b) == (OP == MIN) ? a : b;
}

Value combine_pack(Pack pack) {
    Value value = combine(widen(element_of(pack, 0)), widen(element_of(pack, 1)));
#if PACK_SIZE == 4
    value = combine(value, combine(widen(element_of(pack, 2)), widen(element_of(pack, 3))));
#endif
    return value;
}

// Neighbouring threads read neighbouring packs, so that a subgroup reads whole lines of memory.
Value reduce_thread() {
    uint thread = gl_LocalInvocationID.x, first = gl_WorkGroupID.x * THREADS * LOADS + thread;
    uint pack_count = n / PACK_SIZE;

    // Every load starts before the first is waited for.
    Pack packs[LOADS];
    [[unroll]] for (uint k = 0; k < LOADS; k++)
        if (first + k * THREADS < pack_count)
            packs[k] = x_packs[first + k * THREADS];

    Value value = identity();
    [[unroll]] for (uint k = 0; k < LOADS; k++)
        if (first + k * THREADS < pack_count)
            value = combine(value, combine_pack(packs[k]));

    uint left_over = pack_count * PACK_SIZE + thread;
    if (gl_WorkGroupID.x == gl_NumWorkGroups.x - 1 && left_over < n)
        value = combine(value, widen(x[left_over]));
    return value;
}

// subgroupAdd() is shorter, but its order is the driver's secret, and subgroupMin() drops NaN.
Value reduce_subgroup(Value value) {
    for (uint distance = gl_SubgroupSize / 2; distance > 0; distance /= 2)
        value = combine(value, subgroupShuffleXor(value, distance));
    return value;
}

void main() {
    Value value = reduce_subgroup(reduce_thread());
    if (gl_SubgroupInvocationID == 0)
        of_subgroup[gl_SubgroupID] = value;

    uint thread = gl_LocalInvocationID.x;
    barrier();
    for (uint half_count = gl_NumSubgroups / 2; half_count > 0; half_count /= 2) {
        if (thread < half_count)
            of_subgroup[thread] = combine(of_subgroup[thread], of_subgroup[thread + half_count]);
        barrier();
    }
    if (thread == 0)
        results[first_result + gl_WorkGroupID.x] = of_subgroup[0];
}
