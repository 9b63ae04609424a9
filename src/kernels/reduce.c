// The host side of shaders/kernels/reduce.comp. Each pass leaves one value for each tile, in the
// stream's scratch buffer, and the pass that has only one tile writes the result.
#include "kernels/launch.h"
#include "kernels/shaders.h"
#include "kernels/tuning.h"

typedef struct parameters {
    uint32_t n, first_result;
} parameters;

typedef struct reduction {
    ls_stream *stream;
    const ls_device_limits *limits;
    ls_reduce_op op;
    uint32_t threads, loads;
} reduction;

// What one pass reads.
typedef struct level {
    ls_type type;
    size_t count;
    ls_buffer_at at;
} level;

static ls_type result_type(ls_type type) {
    return ls_types[type].is_integer ? LS_I64 : type;
}

static size_t tile_bytes(const reduction *job) {
    return (size_t)job->threads * job->loads * LS_PACK_BYTES;
}

static size_t level_bytes(level values) {
    return values.count * ls_types[values.type].size;
}

// What a pass makes of `from`, not yet given a place.
static level level_after(const reduction *job, level from) {
    return (level){result_type(from.type), ls_ceil_div(level_bytes(from), tile_bytes(job))};
}

static size_t scratch_bytes(const reduction *job, level values) {
    return ls_round_up(level_bytes(values), LS_MAX(job->limits->binding_alignment, LS_PACK_BYTES));
}

static void record_pass(const reduction *job, level from, level to) {
    uint32_t constants[] = {job->threads, job->loads, job->op};
    ls_pipeline *pipeline = ls_cached_pipeline(job->stream, &ls_reduce_shaders[from.type],
                                               constants, LS_COUNT(constants));
    size_t most = ls_tiles_per_dispatch(job->limits, tile_bytes(job));
    size_t value_size = ls_types[to.type].size;
    for (size_t tile = 0; pipeline && tile < to.count; tile += most) {
        size_t tiles = LS_MIN(most, to.count - tile), skipped = tile * tile_bytes(job);
        size_t size = LS_MIN(tiles * tile_bytes(job), level_bytes(from) - skipped);
        ls_buffer_at input = {from.at.buffer, from.at.offset + skipped};
        ls_buffer_at output = {to.at.buffer, to.at.offset + tile * value_size};
        ls_window results = ls_window_on(job->limits, 2, output, tiles * value_size);
        ls_binding bindings[] = {ls_window_on(job->limits, 0, input, size).binding,
                                 ls_window_on(job->limits, 1, input, size).binding,
                                 results.binding};
        parameters push = {(uint32_t)(size / ls_types[from.type].size),
                           (uint32_t)(results.lead / value_size)};
        ls_dispatch(job->stream,
                    &(ls_dispatch_desc){pipeline,
                                        {bindings, LS_COUNT(bindings), &push, sizeof push},
                                        .groups = {(uint32_t)tiles}});
    }
}

static void record_passes(const reduction *job, level from, ls_buffer *result) {
    size_t needed = 0;
    for (level to = level_after(job, from); to.count > 1; to = level_after(job, to))
        needed += scratch_bytes(job, to);
    ls_buffer_at unused = {needed ? ls_stream_scratch(job->stream, needed) : NULL};
    if (needed && !unused.buffer)
        return;
    do {
        level to = level_after(job, from);
        to.at = to.count > 1 ? unused : (ls_buffer_at){result};
        record_pass(job, from, to);
        unused.offset += scratch_bytes(job, to);
        from = to;
    } while (from.count > 1);
}

static bool check(ls_stream *stream, ls_reduce_op op, ls_type type, size_t n, ls_buffer *x,
                  ls_buffer *result) {
    if ((unsigned)op > LS_REDUCE_MAX)
        return ls_kernel_refuse(stream, "ls_reduce: %d is not an ls_reduce_op", (int)op);
    if ((unsigned)type >= LS_TYPE_COUNT)
        return ls_kernel_refuse(stream, "ls_reduce: %d is not an ls_type", (int)type);
    if ((unsigned)type >= LS_REDUCE_TYPE_COUNT)
        return ls_kernel_refuse(stream, "ls_reduce: there is no kernel for %s",
                                ls_types[type].name);
    if (!n && op != LS_REDUCE_SUM)
        return ls_kernel_refuse(stream, "ls_reduce: an empty array has no %s",
                                op == LS_REDUCE_MIN ? "minimum" : "maximum");
    return ls_kernel_require(stream, LS_FEATURE_SUBGROUP_OPERATIONS |
                                         (type == LS_F64 ? LS_FEATURE_FLOAT64 : 0)) &&
           ls_kernel_check_array(stream, "ls_reduce: x", x, n, ls_types[type].size) &&
           ls_kernel_check_array(stream, "ls_reduce: result", result, 1,
                                 ls_types[result_type(type)].size) &&
           (x != result ||
            ls_kernel_refuse(stream, "ls_reduce: x and result are the same buffer, '%s'",
                             ls_buffer_label(x)));
}

void ls_reduce(ls_stream *stream, ls_reduce_op op, ls_type type, size_t n, ls_buffer *x,
               ls_buffer *result) {
    if (!check(stream, op, type, n, x, result))
        return;
    if (!n) {
        ls_fill(stream, (ls_buffer_at){result}, ls_types[result_type(type)].size, 0);
        return;
    }
    const ls_device_info *info = ls_stream_info(stream);
    ls_tuning tuning = ls_tuning_for(info);
    reduction job = {stream, &info->limits, op, tuning.reduce_threads, tuning.reduce_loads};
    record_passes(&job, (level){type, n, {x}}, result);
}
