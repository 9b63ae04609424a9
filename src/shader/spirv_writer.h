// Writing SPIR-V. Zeros are an empty module.
#pragma once

#include "base/vector.h"
#include "shader/shader.h"
#include "shader/spirv.h"

#include <stdlib.h>
#include <string.h>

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

// An instruction that ends in a string.
static inline void ls_spirv_emit_text(ls_spirv_writer *writer, SpvOp op, const uint32_t *operands,
                                      uint32_t count, const char *text, size_t length) {
    uint32_t total = 1 + count + (uint32_t)length / 4 + 1;
    ls_spirv_put(writer, &(uint32_t){total << SpvWordCountShift | op}, 1);
    ls_spirv_put(writer, operands, count);
    for (size_t at = 0; at <= length; at += 4) {
        uint32_t word = 0;
        memcpy(&word, text + at, LS_MIN(length - at, sizeof word));
        ls_spirv_put(writer, &word, 1);
    }
}

// The same for a name, after a result unless that is 0.
static inline void ls_spirv_emit_named(ls_spirv_writer *writer, SpvOp op, uint32_t result,
                                       const char *name) {
    ls_spirv_emit_text(writer, op, &result, result != 0, name, strlen(name));
}

// Starts an edited copy of the shader.
static inline void ls_spirv_begin(ls_spirv_writer *writer, const ls_shader *shader) {
    writer->next_id = shader->words[LS_SPIRV_BOUND_WORD];
    ls_spirv_put(writer, shader->words, LS_SPIRV_HEADER_WORDS);
}

// Gives the shader the edited words, if any were written.
static inline void ls_spirv_adopt(ls_shader *shader, const ls_spirv_writer *edited) {
    if (edited->words.count) {
        shader->words = edited->words.items;
        shader->word_count = edited->words.count;
    }
}

// The same for a module that owns its words, and for an edit that may have failed. Passes on
// `is_whole`, and leaves the writer empty.
static inline bool ls_spirv_take(ls_shader *module, ls_spirv_writer *edited, bool is_whole) {
    free(is_whole && edited->words.count ? (void *)module->words : edited->words.items);
    if (is_whole)
        ls_spirv_adopt(module, edited);
    *edited = (ls_spirv_writer){0};
    return is_whole;
}

// Records how many ids there now are. False if memory ran out on the way.
static inline bool ls_spirv_end(ls_spirv_writer *writer) {
    if (!writer->out_of_memory)
        writer->words.items[LS_SPIRV_BOUND_WORD] = writer->next_id;
    return !writer->out_of_memory;
}
