// A script gives each stage its own entry point, constants and optimizations. They are worked into
// the module here, so that a backend meets only the kind of shader that it always does.
#include "amber/spirv/module.h"
#include "amber/spirv/optimizer.h"
#include "shader/entry_point.h"

#include <stdlib.h>

// False if the constant is wider than a script's.
static bool set_constant(uint32_t *instruction, uint32_t bits) {
    if (ls_spirv_opcode(instruction) == SpvOpSpecConstant)
        instruction[3] = bits;
    else
        instruction[0] = (instruction[0] & ~SpvOpCodeMask) |
                         (bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse);
    return ls_spirv_length(instruction) <= 4;
}

static bool set_constants(ls_arena *arena, const amber_stage *stage, uint32_t *words,
                          size_t count) {
    bool fits = true;
    uint32_t *results = ls_xalloc(arena, stage->constants.count + 1, sizeof *results);
    for (uint32_t *instruction = words + LS_SPIRV_HEADER_WORDS; instruction < words + count;
         instruction += ls_spirv_length(instruction)) {
        SpvOp opcode = ls_spirv_opcode(instruction);
        bool names_constant = opcode == SpvOpDecorate && instruction[2] == SpvDecorationSpecId;
        bool is_constant = opcode >= SpvOpSpecConstantTrue && opcode <= SpvOpSpecConstant;
        for (size_t i = 0; (names_constant || is_constant) && i < stage->constants.count; i++)
            if (names_constant && instruction[3] == stage->constants.items[i].id)
                results[i] = instruction[1];
            else if (is_constant && instruction[2] == results[i])
                fits &= set_constant(instruction, stage->constants.items[i].bits);
    }
    return fits;
}

static bool optimize(ls_arena *arena, amber_module *module, const char *const *flags, size_t count,
                     ls_place place, ls_error *error) {
    char message[256] = "out of memory";
    uint32_t *optimized =
        amber_optimize(module->words, &module->word_count, flags, count, message, sizeof message);
    if (!optimized)
        return LS_FAIL_AT(error, place, "cannot optimize this shader: %s", message);
    amber_set_words(arena, module, optimized, module->word_count);
    free(optimized);
    return amber_validate(module, error);
}

bool amber_specialize(ls_arena *arena, amber_module *module, const amber_stage *stage,
                      ls_stage type, ls_error *error) {
    if (stage->optimizations.count && !optimize(arena, module, stage->optimizations.items,
                                                stage->optimizations.count, stage->place, error))
        return false;
    const ls_shader whole = {.words = module->words, .word_count = module->word_count};
    const uint32_t *entry = ls_find_entry_point(&whole, type, stage->entry_point);
    if (!entry)
        return LS_FAIL_AT(error, stage->place, "'%s' has no %s entry point named '%s'",
                          stage->shader->named.name, ls_stage_name(type), stage->entry_point);
    ls_spirv_writer kept = {0};
    bool ok =
        (ls_keep_entry_point(&whole, entry, &kept) || LS_FAIL_MEMORY(error)) &&
        (set_constants(arena, stage, kept.words.items, kept.words.count) ||
         LS_FAIL_AT(error, stage->place, "SPECIALIZE is for constants of 32 bits, not of 64"));
    if (ok)
        amber_set_words(arena, module, kept.words.items, kept.words.count);
    free(kept.words.items);
    return ok;
}
