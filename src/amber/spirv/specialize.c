// A script gives each stage its own entry point, constants and optimizations. They are worked into
// the module here, so that a backend meets only the kind of shader that it always does.
#include "amber/spirv/module.h"
#include "amber/spirv/optimizer.h"
#include "shader/shader.h"

#include <stdlib.h>
#include <string.h>

static const uint32_t *find_entry_point(const amber_module *module, const char *name, ls_stage type,
                                        size_t *count) {
    static const SpvExecutionModel models[] = {[LS_STAGE_VERTEX] = SpvExecutionModelVertex,
                                               [LS_STAGE_GEOMETRY] = SpvExecutionModelGeometry,
                                               [LS_STAGE_FRAGMENT] = SpvExecutionModelFragment,
                                               [LS_STAGE_COMPUTE] = SpvExecutionModelGLCompute};
    const uint32_t *found = NULL;
    LS_FOR_EACH_INSTRUCTION (instruction, module)
        if (ls_spirv_opcode(instruction) == SpvOpEntryPoint) {
            ++*count;
            if (instruction[1] == models[type] &&
                strcmp((const char *)(instruction + 3), name) == 0)
                found = instruction;
        }
    return found;
}

static void append_as_main(ls_arena *arena, amber_words *words, const uint32_t *entry) {
    uint32_t head[5] = {0, entry[1], entry[2]};
    const uint32_t *interface = entry + 4 + strlen((const char *)(entry + 3)) / 4;
    uint32_t rest = (uint32_t)(entry + ls_spirv_length(entry) - interface);
    head[0] = (5 + rest) << SpvWordCountShift | SpvOpEntryPoint;
    memcpy(head + 3, "main", sizeof "main");
    amber_append_words(arena, words, head, LS_COUNT(head));
    amber_append_words(arena, words, interface, rest);
}

// False if the constant is wider than a script's.
static bool set_constant(uint32_t *instruction, uint32_t bits) {
    if (ls_spirv_opcode(instruction) == SpvOpSpecConstant)
        instruction[3] = bits;
    else
        instruction[0] = (instruction[0] & ~SpvOpCodeMask) |
                         (bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse);
    return ls_spirv_length(instruction) <= 4;
}

static bool rewrite(ls_arena *arena, amber_module *module, const amber_stage *stage,
                    const uint32_t *entry) {
    amber_words words = {0};
    bool fits = true;
    uint32_t *results = ls_xalloc(arena, stage->constants.count + 1, sizeof *results);
    amber_append_words(arena, &words, module->words, LS_SPIRV_HEADER_WORDS);
    LS_FOR_EACH_INSTRUCTION (instruction, module) {
        SpvOp opcode = ls_spirv_opcode(instruction);
        bool is_mode = opcode == SpvOpExecutionMode || opcode == SpvOpExecutionModeId;
        if (instruction == entry)
            append_as_main(arena, &words, entry);
        if (opcode == SpvOpEntryPoint || (is_mode && instruction[1] != entry[2]))
            continue;
        amber_append_words(arena, &words, instruction, ls_spirv_length(instruction));
        bool names_constant = opcode == SpvOpDecorate && instruction[2] == SpvDecorationSpecId;
        bool is_constant = opcode >= SpvOpSpecConstantTrue && opcode <= SpvOpSpecConstant;
        for (size_t i = 0; (names_constant || is_constant) && i < stage->constants.count; i++)
            if (names_constant && instruction[3] == stage->constants.items[i].id)
                results[i] = instruction[1];
            else if (is_constant && instruction[2] == results[i])
                fits &= set_constant(words.items + words.count - ls_spirv_length(instruction),
                                     stage->constants.items[i].bits);
    }
    module->words = words.items;
    module->word_count = words.count;
    return fits;
}

static bool optimize(ls_arena *arena, amber_module *module, const char *const *flags, size_t count,
                     ls_place place, ls_error *error) {
    char message[256] = "out of memory";
    uint32_t *optimized =
        amber_optimize(module->words, &module->word_count, flags, count, message, sizeof message);
    if (!optimized)
        return LS_FAIL_AT(error, place, "cannot optimize this shader: %s", message);
    amber_words words = {0};
    amber_append_words(arena, &words, optimized, module->word_count);
    free(optimized);
    module->words = words.items;
    return amber_validate(module, error);
}

bool amber_specialize(ls_arena *arena, amber_module *module, const amber_stage *stage,
                      ls_stage type, ls_error *error) {
    static const char *const drop_the_others[] = {"--eliminate-dead-functions",
                                                  "--eliminate-dead-variables"};
    if (stage->optimizations.count && !optimize(arena, module, stage->optimizations.items,
                                                stage->optimizations.count, stage->place, error))
        return false;
    size_t count = 0;
    const uint32_t *entry = find_entry_point(module, stage->entry_point, type, &count);
    if (!entry)
        return LS_FAIL_AT(error, stage->place, "'%s' has no %s entry point named '%s'",
                          stage->shader->named.name, ls_stage_name(type), stage->entry_point);
    if (!rewrite(arena, module, stage, entry))
        return LS_FAIL_AT(error, stage->place, "SPECIALIZE is for constants of 32 bits, not of 64");
    return count == 1 ||
           optimize(arena, module, drop_the_others, LS_COUNT(drop_the_others), stage->place, error);
}
