// Gives assembly the debugging instructions that a compiler would have: a line for each instruction
// and a name for each variable. Hazards and costs are then told in the writer's own words.
#include "amber/spirv/module.h"
#include "shader/spirv_writer.h"

#include <ctype.h>
#include <stdlib.h>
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

// The module's own names come after these, and so outrank them.
static void emit_names(ls_spirv_writer *writer, const amber_module *module,
                       const amber_origin *origin) {
    enum { LONGEST = 200 };
    LS_FOR_EACH_INSTRUCTION (instruction, module) {
        if (ls_spirv_opcode(instruction) == SpvOpVariable)
            ls_spirv_emit_text(writer, SpvOpName, &instruction[2], 1, origin->name,
                               LS_MIN(strcspn(origin->name, " \t\r\n"), LONGEST));
        origin++;
    }
}

bool amber_add_origins(ls_arena *arena, amber_module *module, const amber_origin *origins) {
    ls_spirv_writer writer = {0};
    ls_spirv_begin(&writer, &(ls_shader){.words = module->words});
    uint32_t file = writer.next_id++;
    const amber_origin *origin = origins;
    bool has_names = false, takes_line = false;
    LS_FOR_EACH_INSTRUCTION (instruction, module) {
        SpvOp opcode = ls_spirv_opcode(instruction);
        uint32_t line = (uint32_t)origin++->line;
        if (!has_names && !ls_spirv_precedes_names(opcode)) {
            ls_spirv_emit_named(&writer, SpvOpString, file, module->place.file);
            emit_names(&writer, module, origins);
            has_names = true;
        }
        takes_line &= opcode != SpvOpFunctionEnd;
        if (takes_line && opcode != SpvOpLabel && opcode != SpvOpPhi)
            LS_SPIRV_EMIT(&writer, SpvOpLine, file, line, 0);
        // Nothing may come between a merge and its branch.
        takes_line = (takes_line || opcode == SpvOpLabel) && opcode != SpvOpLoopMerge &&
                     opcode != SpvOpSelectionMerge;
        if (opcode != SpvOpLine && opcode != SpvOpNoLine) // they speak of a file that we lack
            ls_spirv_put(&writer, instruction, ls_spirv_length(instruction));
    }
    bool ok = ls_spirv_end(&writer);
    if (ok)
        amber_set_words(arena, module, writer.words.items, writer.words.count);
    free(writer.words.items);
    return ok;
}
