#include "kernels/copy.h"

#include "kernels/launch.h"
#include "kernels/shaders.h"
#include "kernels/tuning.h"

void ls_copy_fast(ls_stream *stream, ls_buffer *from, ls_buffer *to, size_t size) {
    uint32_t n = 0, threads = ls_tuning_for(ls_stream_info(stream)).copy_threads;
    if (!threads) {
        ls_copy(stream, (ls_buffer_at){from}, (ls_buffer_at){to}, size);
        return;
    }
    ls_elementwise work = {.pipeline = ls_cached_pipeline(stream, &ls_copy_shader, &threads, 1),
                           .threads = threads,
                           .arrays = {from, to},
                           .array_count = 2,
                           .n = size / sizeof n,
                           .element_size = sizeof n,
                           .push = &n,
                           .push_size = sizeof n,
                           .push_n = &n};
    ls_record_elementwise(stream, &work);
}
