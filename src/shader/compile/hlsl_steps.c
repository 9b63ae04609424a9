#define SPV_ENABLE_UTILITY_CODE
#include "shader/compile/hlsl_steps.h"

#include <spirv/unified1/GLSL.std.450.h>

// It has no effect, and does not depend on which other lanes run it.
static bool is_movable(const uint32_t *words, uint32_t glsl_set) {
    SpvOp op = ls_spirv_opcode(words);
    if (op == SpvOpExtInst)
        return words[3] == glsl_set && words[4] != GLSLstd450Modf && words[4] != GLSLstd450Frexp;
    return op == SpvOpLoad || op == SpvOpAccessChain || op == SpvOpArrayLength ||
           op == SpvOpImage || op == SpvOpImageFetch || op == SpvOpImageRead ||
           op == SpvOpImageSampleExplicitLod ||
           (op >= SpvOpVectorExtractDynamic && op <= SpvOpTranspose) ||
           (op >= SpvOpConvertFToU && op <= SpvOpBitCount);
}

static void list_steps(brancher *self) {
    const uint32_t *line = NULL;
    uint32_t glsl_set = 0;
    size_t first_movable = 1;
    LS_FOR_EACH_INSTRUCTION (words, self->module) {
        SpvOp op = ls_spirv_opcode(words);
        if (op == SpvOpExtInstImport && strcmp((const char *)&words[2], "GLSL.std.450") == 0)
            glsl_set = words[1];
        self->bool_type = op == SpvOpTypeBool ? words[1] : self->bool_type;
        if (op == SpvOpLine || op == SpvOpNoLine || op == SpvOpLabel)
            line = op == SpvOpLine ? words : NULL;
        if (op == SpvOpLine || op == SpvOpNoLine || (!self->count && op != SpvOpFunction))
            continue;
        bool moves = is_movable(words, glsl_set), has_result = false, has_type = false;
        SpvHasResultAndType(op, &has_result, &has_type);
        first_movable = moves ? first_movable : self->count + 2;
        self->steps[++self->count] =
            (step){words, line, first_movable, .arm = moves ? 0 : IN_PLACE};
        if (has_result)
            self->step_of[words[1 + has_type]] = self->count;
    }
}

bool ls_list_hlsl_steps(brancher *self) {
    self->steps = calloc(self->module->word_count, sizeof(step));
    self->step_of = calloc(self->module->words[LS_SPIRV_BOUND_WORD], sizeof(size_t));
    if (!self->steps || !self->step_of)
        return false;
    list_steps(self);
    ls_spirv_begin(self->out, self->module);
    const uint32_t *first = self->module->words + LS_SPIRV_HEADER_WORDS;
    ls_spirv_put(self->out, first, (size_t)(self->steps[1].words - first));
    return true;
}

// Vectors are chosen between by a vector of copies of the bool.
uint32_t ls_find_hlsl_condition(const brancher *self, const uint32_t *words) {
    SpvOp op = ls_spirv_opcode(words);
    const uint32_t *test = op == SpvOpSelect || op == SpvOpLogicalAnd || op == SpvOpLogicalOr
                               ? step_of(self, words[3])->words
                               : NULL;
    if (test && op == SpvOpSelect && ls_spirv_opcode(test) == SpvOpCompositeConstruct) {
        for (uint32_t i = 4; i < ls_spirv_length(test); i++)
            if (test[i] != test[3])
                return 0;
        test = step_of(self, test[3])->words;
    }
    return test && test[1] == self->bool_type ? test[2] : 0;
}

void ls_put_hlsl_step(const brancher *self, const step *at) {
    bool is_phi = ls_spirv_opcode(at->words) == SpvOpPhi;
    for (uint32_t i = 0; i < ls_spirv_length(at->words); i++)
        ls_spirv_put(self->out,
                     is_phi && i > 3 && i % 2 == 0 ? &step_of(self, at->words[i])->last_label
                                                   : &at->words[i],
                     1);
}
