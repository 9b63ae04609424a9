#include "lab/loose/habits.h"

#include "base/xalloc.h"
#include "shader/spirv.h"

#include <spirv/unified1/GLSL.std.450.h>

// The instruction that declares each type, constant and pointer; NULL for any other id.
typedef const uint32_t **declarations;

static bool is_a(declarations of, uint32_t id, SpvOp opcode) {
    return of[id] && ls_spirv_opcode(of[id]) == opcode;
}

static bool is_constant(declarations of, uint32_t id) {
    return of[id] && ls_spirv_opcode(of[id]) >= SpvOpConstantTrue &&
           ls_spirv_opcode(of[id]) <= SpvOpSpecConstantOp;
}

static void follow_indices(declarations of, const uint32_t *chain, loose_habits *habits) {
    if (!of[chain[3]] || !is_a(of, of[chain[3]][1], SpvOpTypePointer))
        return;
    uint32_t type = of[of[chain[3]][1]][3];
    for (uint32_t i = 4; i < ls_spirv_length(chain) && of[type]; i++) {
        const uint32_t *outer = of[type];
        uint32_t length = UINT32_MAX;
        if (is_a(of, type, SpvOpTypeVector) || is_a(of, type, SpvOpTypeMatrix))
            length = outer[3];
        else if (is_a(of, type, SpvOpTypeArray) && is_a(of, outer[3], SpvOpConstant))
            length = of[outer[3]][3];
        if (!is_constant(of, chain[i]))
            habits->shortest_array = LS_MIN(habits->shortest_array, length);
        bool is_member = is_a(of, type, SpvOpTypeStruct) && is_a(of, chain[i], SpvOpConstant);
        type = outer[2 + (is_member ? of[chain[i]][3] : 0)];
    }
}

static bool has_narrow_domain(uint32_t function) {
    static const uint32_t narrow[] = {GLSLstd450Sqrt, GLSLstd450InverseSqrt, GLSLstd450Log,
                                      GLSLstd450Log2, GLSLstd450Pow,         GLSLstd450Asin,
                                      GLSLstd450Acos, GLSLstd450Atanh};
    for (size_t i = 0; i < LS_COUNT(narrow); i++)
        if (function == narrow[i])
            return true;
    return false;
}

void loose_learn_habits(ls_arena *arena, const ls_shader *shader, loose_habits *habits) {
    declarations of = ls_xalloc(arena, shader->words[LS_SPIRV_BOUND_WORD], sizeof *of);
    LS_FOR_EACH_INSTRUCTION (words, shader) {
        SpvOp opcode = ls_spirv_opcode(words);
        bool is_chain = opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain;
        if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePointer)
            of[words[1]] = words;
        else if ((opcode >= SpvOpConstantTrue && opcode <= SpvOpFunctionParameter) ||
                 opcode == SpvOpVariable || is_chain)
            of[words[2]] = words;
        if (is_chain)
            follow_indices(of, words, habits);
        habits->needs_positive_reals |= opcode == SpvOpConvertFToU || opcode == SpvOpConvertFToS ||
                                        (opcode == SpvOpExtInst && has_narrow_domain(words[4]));
        habits->divides |= opcode >= SpvOpUDiv && opcode <= SpvOpSMod && opcode != SpvOpFDiv &&
                           !is_constant(of, words[4]);
        habits->shifts |= opcode >= SpvOpShiftRightLogical && opcode <= SpvOpShiftLeftLogical &&
                          !is_constant(of, words[4]);
    }
}

bool loose_loads_from(ls_arena *arena, const ls_shader *shader, const ls_slot *slot) {
    bool *leads_there = ls_xalloc(arena, shader->words[LS_SPIRV_BOUND_WORD], sizeof *leads_there);
    leads_there[slot->variable] = true;
    LS_FOR_EACH_INSTRUCTION (words, shader) {
        SpvOp opcode = ls_spirv_opcode(words);
        if (opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain)
            leads_there[words[2]] = leads_there[words[3]];
        if (opcode == SpvOpLoad && leads_there[words[3]])
            return true;
    }
    return false;
}
