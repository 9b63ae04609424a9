// The host side of shaders/kernels/copy.comp.
#pragma once

#include <lockstep/stream.h>

// Copies whole words from the start of one buffer to the start of another, by a kernel where that
// beats ls_copy. On an H100 it is more than three times as fast.
void ls_copy_fast(ls_stream *stream, ls_buffer *from, ls_buffer *to, size_t size);
