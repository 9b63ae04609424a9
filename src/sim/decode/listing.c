// A module with no OpLine is its own source: hazards and costs are put down to the lines of its
// disassembly, one instruction to each.
#include "sim/decode/decoder.h"

// In C this header defines a global, which would clash with that of any other file that includes
// it.
#define kDefaultMaxIdBound ls_sim_default_id_bound // NOLINT(readability-identifier-naming)
#include <spirv-tools/libspirv.h>
#include <string.h>

// NULL if memory is out. Nothing here may jump away, since SPIRV-Tools' memory is not ours.
static const char *disassemble(const ls_shader *shader, ls_arena *arena) {
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_text text = NULL;
    spvBinaryToText(context, shader->words, shader->word_count,
                    SPV_BINARY_TO_TEXT_OPTION_NO_HEADER | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES,
                    &text, NULL);
    const char *kept = text ? ls_arena_try_copy(arena, text->str, text->length + 1) : NULL;
    spvTextDestroy(text);
    spvContextDestroy(context);
    return kept;
}

// An instruction takes more than one line if a string in it does.
static const char *pass_instruction(const char *at, int *line) {
    for (bool is_quoted = false; *at; at++) {
        is_quoted ^= *at == '"';
        at += *at == '\\' && at[1];
        *line += *at == '\n';
        if (*at == '\n' && !is_quoted)
            return at + 1;
    }
    return at;
}

void ls_sim_make_listing(sim_decoder *d) {
    const ls_shader *shader = d->shader;
    LS_FOR_EACH_INSTRUCTION (words, shader)
        if (ls_spirv_opcode(words) == SpvOpLine)
            return;
    size_t size = strlen(shader->path) + sizeof " (disassembled)";
    char *file = ls_sim_keep(d, size, 1);
    snprintf(file, size, "%s (disassembled)", shader->path);
    const char *at = disassemble(shader, &d->program->arena);
    if (!at)
        ls_sim_out_of_memory(d);
    d->listing = (ls_place){.file = file, .text = at};
    d->listed_lines = ls_sim_scratch(d, shader->word_count, sizeof *d->listed_lines);
    int line = 1;
    LS_FOR_EACH_INSTRUCTION (words, shader) {
        d->listed_lines[words - shader->words] = line;
        at = pass_instruction(at, &line);
    }
}
