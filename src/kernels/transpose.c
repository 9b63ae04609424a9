// The host side of shaders/kernels/transpose.comp. A matrix that one dispatch cannot reach is cut
// into blocks, each small enough that its rows in the input fit one binding, and its rows in the
// output another.
#include "kernels/copy.h"
#include "kernels/launch.h"
#include "kernels/shaders.h"
#include "kernels/tuning.h"

typedef struct parameters {
    uint32_t rows, columns;
    uint32_t from_first, from_pitch;
    uint32_t to_first, to_pitch;
} parameters;

typedef struct extent {
    size_t rows, columns;
} extent;

typedef struct transposition {
    ls_stream *stream;
    const ls_device_limits *limits;
    ls_buffer *from, *to;
    extent matrix, block;
    size_t element_size, pack_size; // in bytes
    ls_tile tile;
    ls_pipeline *pipeline;
} transposition;

// How many of `count` lines, each of `length` elements, one binding holds. It is at least 1, since
// the other side of the block then cuts that line short.
static size_t lines_in_a_binding(const transposition *job, size_t count, size_t length) {
    size_t lines = ls_window_capacity(job->limits) / job->element_size / length;
    if (lines >= count)
        return count;
    size_t round = 64; // so that blocks start on whole packs and tiles
    return lines >= round ? lines - lines % round : LS_MAX(lines, 1);
}

static bool has_whole_packs(extent size, size_t element_size) {
    size_t pack = LS_PACK_BYTES / element_size;
    return size.rows % pack == 0 && size.columns % pack == 0;
}

// On a skinny matrix a square tile would be mostly empty. Trade its spare side for more length.
static ls_tile reshape(ls_tile tile, extent block) {
    bool narrow = 2 * block.columns <= tile.columns, flat = 2 * block.rows <= tile.rows;
    if (narrow == flat)
        return tile;
    uint32_t *thin = narrow ? &tile.columns : &tile.rows;
    uint32_t *along = narrow ? &tile.rows : &tile.columns;
    uint32_t thickness = (uint32_t)(narrow ? block.columns : block.rows);
    for (; 2 * thickness <= *thin; *thin /= 2)
        *along *= 2;
    *thin = thickness;
    return tile;
}

// Large tiles pay only where they are full, and enough of them to keep the whole device busy.
static ls_tile choose_tile(const ls_tuning *tuning, bool wide, bool packed, extent block) {
    ls_tile large = tuning->transpose[wide][packed];
    bool fills = block.rows >= (size_t)large.stack * large.rows && block.columns >= large.columns;
    return fills && block.rows * block.columns >= LS_LARGE_MATRIX
               ? large
               : reshape(tuning->small_tile, block);
}

static bool plan(transposition *job) {
    extent matrix = job->matrix, block = {lines_in_a_binding(job, matrix.rows, matrix.columns),
                                          lines_in_a_binding(job, matrix.columns, matrix.rows)};
    bool wide = job->element_size == 8;
    bool packed =
        has_whole_packs(matrix, job->element_size) && has_whole_packs(block, job->element_size);
    ls_tuning tuning = ls_tuning_for(ls_stream_info(job->stream));
    ls_tile tile = choose_tile(&tuning, wide, packed, block);
    const uint32_t *most = job->limits->workgroup_count;
    job->block = (extent){LS_MIN(block.rows, (size_t)most[0] * tile.stack * tile.rows),
                          LS_MIN(block.columns, (size_t)most[1] * tile.columns)};
    job->pack_size = packed ? LS_PACK_BYTES : job->element_size;
    job->tile = tile;
    uint32_t constants[] = {tile.threads, tile.rows, tile.columns, tile.stack};
    job->pipeline = ls_cached_pipeline(job->stream, &ls_transpose_shaders[wide][packed], constants,
                                       LS_COUNT(constants));
    return job->pipeline;
}

static void record_block(const transposition *job, size_t top, size_t left) {
    extent matrix = job->matrix, block = {LS_MIN(job->block.rows, matrix.rows - top),
                                          LS_MIN(job->block.columns, matrix.columns - left)};
    size_t size = job->element_size, pack = job->pack_size;
    ls_window from = ls_window_on(job->limits, 0,
                                  (ls_buffer_at){job->from, (top * matrix.columns + left) * size},
                                  ((block.rows - 1) * matrix.columns + block.columns) * size);
    ls_window to =
        ls_window_on(job->limits, 1, (ls_buffer_at){job->to, (left * matrix.rows + top) * size},
                     ((block.columns - 1) * matrix.rows + block.rows) * size);
    // A pitch can pass 32 bits only where the block has one line, and then it goes unused.
    parameters push = {(uint32_t)block.rows,         (uint32_t)block.columns,
                       (uint32_t)(from.lead / pack), (uint32_t)(matrix.columns * size / pack),
                       (uint32_t)(to.lead / pack),   (uint32_t)(matrix.rows * size / pack)};
    ls_binding bindings[] = {from.binding, to.binding};
    ls_dispatch(
        job->stream,
        &(ls_dispatch_desc){
            job->pipeline,
            {bindings, LS_COUNT(bindings), &push, sizeof push},
            .groups = {(uint32_t)ls_ceil_div(block.rows, (size_t)job->tile.stack * job->tile.rows),
                       (uint32_t)ls_ceil_div(block.columns, job->tile.columns)}});
}

static bool check(ls_stream *stream, size_t rows, size_t columns, size_t element_size,
                  ls_buffer *from, ls_buffer *to) {
    if (element_size != 4 && element_size != 8)
        return ls_kernel_refuse(stream, "ls_transpose: elements must be 4 or 8 bytes, not %zu",
                                element_size);
    if (columns && rows > SIZE_MAX / columns)
        return ls_kernel_refuse(stream, "ls_transpose: %zu by %zu elements do not fit any buffer",
                                rows, columns);
    return ls_kernel_check_array(stream, "ls_transpose: from", from, rows * columns,
                                 element_size) &&
           ls_kernel_check_array(stream, "ls_transpose: to", to, rows * columns, element_size) &&
           (from != to ||
            ls_kernel_refuse(stream, "ls_transpose: from and to are the same buffer, '%s'",
                             ls_buffer_label(from)));
}

void ls_transpose(ls_stream *stream, size_t rows, size_t columns, size_t element_size,
                  ls_buffer *from, ls_buffer *to) {
    if (!check(stream, rows, columns, element_size, from, to))
        return;
    if (rows <= 1 || columns <= 1) { // a row and a column are the same bytes
        ls_copy_fast(stream, from, to, rows * columns * element_size);
        return;
    }
    transposition job = {stream,          &ls_stream_info(stream)->limits, from, to,
                         {rows, columns}, .element_size = element_size};
    if (!plan(&job))
        return;
    for (size_t top = 0; top < rows; top += job.block.rows)
        for (size_t left = 0; left < columns; left += job.block.columns)
            record_block(&job, top, left);
}
