// Writing SPIR-V, for the two edits that lavapipe needs. Zeros are an empty module.
#pragma once

#include "base/vector.h"
#include "shader/spirv.h"

typedef struct ls_spirv_writer {
    LS_VECTOR(uint32_t) words; // the caller frees them
    bool out_of_memory;
    uint32_t next_id;
} ls_spirv_writer;

static inline void ls_spirv_put(ls_spirv_writer *writer, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        writer->out_of_memory |= !LS_PUSH(&writer->words, words[i]);
}

static inline void ls_spirv_emit(ls_spirv_writer *writer, SpvOp op, const uint32_t *operands,
                                 uint32_t count) {
    ls_spirv_put(writer, &(uint32_t){(count + 1) << SpvWordCountShift | op}, 1);
    ls_spirv_put(writer, operands, count);
}

#define LS_SPIRV_EMIT(writer, op, ...)                                                             \
    ls_spirv_emit(writer, op, (const uint32_t[]){__VA_ARGS__},                                     \
                  LS_COUNT(((const uint32_t[]){__VA_ARGS__})))

// Records how many ids there now are. False if memory ran out on the way.
static inline bool ls_spirv_end(ls_spirv_writer *writer) {
    if (!writer->out_of_memory)
        writer->words.items[LS_SPIRV_BOUND_WORD] = writer->next_id;
    return !writer->out_of_memory;
}
