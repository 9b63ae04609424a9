// Gives assembly the debugging instructions that a compiler would have: a line for each instruction
// and a name for each variable. Hazards and costs are then told in the writer's own words.
#include "amber/spirv/module.h"

#include <ctype.h>
#include <string.h>

// Moves past the start of the next word that names an instruction.
static const char *next_instruction(const char *at, amber_origin *origin) {
    for (bool begins_word = true, in_quotes = false; *at; at++) {
        if (!in_quotes && begins_word && strncmp(at, "Op", 2) == 0 && isupper((unsigned char)at[2]))
            return at + 1;
        if (!in_quotes && *at == '%')
            origin->name = at;
        if (!in_quotes && *at == ';')
            at += strcspn(at, "\n") - 1;
        else if (*at == '\\' && at[1])
            at++;
        else
            in_quotes ^= *at == '"';
        origin->line += *at == '\n';
        begins_word = isspace((unsigned char)*at);
    }
    return at;
}

// There are fewer instructions than words.
const amber_origin *amber_find_origins(ls_arena *arena, const amber_module *module) {
    amber_origin *origins = ls_xalloc(arena, module->word_count + 1, sizeof *origins);
    amber_origin origin = {1, ""};
    const char *at = module->place.text;
    for (size_t i = 0; i < module->word_count; i++) {
        at = next_instruction(at, &origin);
        origins[i] = origin;
    }
    return origins;
}

static void append_text(ls_arena *arena, amber_words *words, SpvOp opcode, uint32_t id,
                        const char *text, size_t size) {
    uint32_t length = 3 + (uint32_t)size / 4;
    uint32_t *instruction = ls_xalloc(arena, length, sizeof *instruction);
    instruction[0] = length << SpvWordCountShift | opcode;
    instruction[1] = id;
    memcpy(instruction + 2, text, size);
    amber_append_words(arena, words, instruction, length);
}

// The module's own names come after these, and so outrank them.
static void append_names(ls_arena *arena, amber_words *words, const amber_module *module,
                         const amber_origin *origin) {
    enum { LONGEST = 200 };
    LS_FOR_EACH_INSTRUCTION (instruction, module) {
        if (ls_spirv_opcode(instruction) == SpvOpVariable)
            append_text(arena, words, SpvOpName, instruction[2], origin->name,
                        LS_MIN(strcspn(origin->name, " \t\r\n"), LONGEST));
        origin++;
    }
}

static bool comes_before_names(SpvOp opcode) {
    return opcode == SpvOpCapability || opcode == SpvOpExtension || opcode == SpvOpExtInstImport ||
           opcode == SpvOpMemoryModel || opcode == SpvOpEntryPoint ||
           opcode == SpvOpExecutionMode || opcode == SpvOpExecutionModeId ||
           opcode == SpvOpString ||
           (opcode >= SpvOpSourceContinued && opcode <= SpvOpSourceExtension);
}

void amber_add_origins(ls_arena *arena, amber_module *module, const amber_origin *origins) {
    amber_words words = {0};
    uint32_t file = module->words[LS_SPIRV_BOUND_WORD];
    const amber_origin *origin = origins;
    bool has_names = false, takes_line = false;
    amber_append_words(arena, &words, module->words, LS_SPIRV_HEADER_WORDS);
    words.items[LS_SPIRV_BOUND_WORD]++;
    LS_FOR_EACH_INSTRUCTION (instruction, module) {
        SpvOp opcode = ls_spirv_opcode(instruction);
        uint32_t line[] = {4 << SpvWordCountShift | SpvOpLine, file, (uint32_t)origin++->line, 0};
        if (!has_names && !comes_before_names(opcode)) {
            append_text(arena, &words, SpvOpString, file, module->place.file,
                        strlen(module->place.file));
            append_names(arena, &words, module, origins);
            has_names = true;
        }
        takes_line &= opcode != SpvOpFunctionEnd;
        if (takes_line && opcode != SpvOpLabel && opcode != SpvOpPhi)
            amber_append_words(arena, &words, line, LS_COUNT(line));
        // Nothing may come between a merge and its branch.
        takes_line = (takes_line || opcode == SpvOpLabel) && opcode != SpvOpLoopMerge &&
                     opcode != SpvOpSelectionMerge;
        if (opcode != SpvOpLine && opcode != SpvOpNoLine) // they speak of a file that we lack
            amber_append_words(arena, &words, instruction, ls_spirv_length(instruction));
    }
    module->words = words.items;
    module->word_count = words.count;
}
