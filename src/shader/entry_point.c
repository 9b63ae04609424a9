#include "shader/entry_point.h"

// In C this header defines a global, which must not clash with another file's.
#define kDefaultMaxIdBound ls_entry_point_id_bound // NOLINT(readability-identifier-naming)
#include <spirv-tools/libspirv.h>
#include <stdlib.h>

ls_stage ls_stage_of_entry_point(const uint32_t *entry) {
    switch (entry[1]) {
    case SpvExecutionModelVertex: return LS_STAGE_VERTEX;
    case SpvExecutionModelGeometry: return LS_STAGE_GEOMETRY;
    case SpvExecutionModelFragment: return LS_STAGE_FRAGMENT;
    case SpvExecutionModelGLCompute: return LS_STAGE_COMPUTE;
    default: return LS_STAGE_FROM_PATH;
    }
}

const uint32_t *ls_find_entry_point(const ls_shader *module, ls_stage stage, const char *name) {
    LS_FOR_EACH_INSTRUCTION (words, module)
        if (ls_spirv_opcode(words) == SpvOpEntryPoint && ls_stage_of_entry_point(words) == stage &&
            strcmp((const char *)(words + 3), name) == 0)
            return words;
    return NULL;
}

// An id stays if its owner is used: a function owns itself and all that is in it, and a global
// variable owns itself. The rest have the owner 0, which is always used.
typedef struct known_id {
    uint32_t owner;
    size_t first_use; // of a function, among the `uses`, which a 0 ends
    bool is_used;
} known_id;

typedef struct usage {
    known_id *ids;
    LS_VECTOR(uint32_t) uses;
    uint32_t function;
} usage;

static spv_result_t note_uses(void *user, const spv_parsed_instruction_t *instruction) {
    usage *state = user;
    uint32_t result = instruction->result_id;
    if (instruction->opcode == SpvOpFunction) {
        state->function = result;
        state->ids[result].first_use = state->uses.count;
    }
    if (result && (state->function || instruction->opcode == SpvOpVariable))
        state->ids[result].owner = state->function ? state->function : result;
    bool ok = true;
    for (size_t i = 0; state->function && i < instruction->num_operands; i++)
        if (instruction->operands[i].type == SPV_OPERAND_TYPE_ID)
            ok &= LS_PUSH(&state->uses, instruction->words[instruction->operands[i].offset]);
    if (instruction->opcode == SpvOpFunctionEnd) {
        state->function = 0;
        ok &= LS_PUSH(&state->uses, 0);
    }
    return ok ? SPV_SUCCESS : SPV_ERROR_OUT_OF_MEMORY;
}

static bool find_used(const ls_shader *module, const uint32_t *entry, const uint32_t *interface,
                      known_id *ids) {
    usage state = {ids};
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    LS_VECTOR(uint32_t) waiting = {0};
    bool ok = LS_PUSH(&state.uses, 0) &&
              spvBinaryParse(context, &state, module->words, module->word_count, NULL, note_uses,
                             NULL) == SPV_SUCCESS &&
              LS_PUSH(&waiting, entry[2]);
    for (; interface < entry + ls_spirv_length(entry); interface++)
        ids[*interface].is_used = true;
    while (ok && waiting.count) {
        known_id *id = &ids[waiting.items[--waiting.count]];
        for (size_t i = id->first_use; !id->is_used && state.uses.items[i]; i++)
            ok &= LS_PUSH(&waiting, state.uses.items[i]);
        id->is_used = true;
    }
    free(waiting.items);
    free(state.uses.items);
    spvContextDestroy(context);
    return ok;
}

// The id that the instruction goes with, if that may be one that is dropped; else 0.
static uint32_t subject_of(const uint32_t *words) {
    switch (ls_spirv_opcode(words)) {
    case SpvOpName:
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString: return words[1];
    case SpvOpFunction:
    case SpvOpVariable: return words[2];
    default: return 0;
    }
}

static void emit_as_main(ls_spirv_writer *writer, const uint32_t *entry,
                         const uint32_t *interface) {
    uint32_t rest = (uint32_t)(entry + ls_spirv_length(entry) - interface);
    uint32_t head[5] = {(5 + rest) << SpvWordCountShift | SpvOpEntryPoint, entry[1], entry[2]};
    memcpy(head + 3, "main", sizeof "main");
    ls_spirv_put(writer, head, LS_COUNT(head));
    ls_spirv_put(writer, interface, rest);
}

// Something outside the functions may name any variable: a group of decorations, a set of extended
// instructions, or a pointer's initializer. Such a module is left whole.
static bool can_prune(const ls_shader *module) {
    size_t entry_count = 0;
    LS_FOR_EACH_INSTRUCTION (words, module) {
        SpvOp op = ls_spirv_opcode(words);
        if (op == SpvOpFunction)
            break;
        if (op == SpvOpGroupDecorate || op == SpvOpExtInst)
            return false;
        entry_count += op == SpvOpEntryPoint;
    }
    return entry_count > 1 && !ls_has_variable_pointers(module);
}

bool ls_keep_entry_point(const ls_shader *module, const uint32_t *entry, ls_spirv_writer *kept) {
    const uint32_t *interface = entry + 4 + strlen((const char *)(entry + 3)) / 4;
    known_id *ids = calloc(module->words[LS_SPIRV_BOUND_WORD], sizeof *ids);
    if (!ids || (can_prune(module) && !find_used(module, entry, interface, ids))) {
        free(ids);
        return false;
    }
    ids[0].is_used = true;
    ls_spirv_begin(kept, module);
    uint32_t function = 0;
    LS_FOR_EACH_INSTRUCTION (words, module) {
        SpvOp opcode = ls_spirv_opcode(words);
        bool is_mode = opcode == SpvOpExecutionMode || opcode == SpvOpExecutionModeId;
        function = opcode == SpvOpFunction ? words[2] : function;
        if (words == entry)
            emit_as_main(kept, entry, interface);
        else if (opcode != SpvOpEntryPoint && (!is_mode || words[1] == entry[2]) &&
                 ids[ids[function ? function : subject_of(words)].owner].is_used)
            ls_spirv_put(kept, words, ls_spirv_length(words));
        function = opcode == SpvOpFunctionEnd ? 0 : function;
    }
    free(ids);
    return ls_spirv_end(kept);
}
