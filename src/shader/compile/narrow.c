// There are three faults. A conversion of the operand mends the first two:
//
// - An index of type uint8_t or uint16_t is left as it is. SPIR-V takes every index as signed, so
//   table[uint8_t(200)] would be table[-56].
// - The 0 and 1 that fill a matrix of halves, and the 1 by which it is divided, have 32 bits.
// - Where halves may only be stored, float16_t(h) converts a half to a half, which is invalid.
#define SPV_ENABLE_UTILITY_CODE
#include "shader/compile/narrow.h"

#include <stdlib.h>

typedef struct mender {
    ls_spirv_writer *out;
    ls_scalar *scalars; // by id: what a scalar or a vector is made of, be it a type or a value
    uint32_t half_type, uint_type;
} mender;

static bool declares_number(const uint32_t *words) {
    return ls_spirv_opcode(words) == SpvOpTypeInt || ls_spirv_opcode(words) == SpvOpTypeFloat;
}

static void learn(mender *self, const uint32_t *words) {
    bool has_result = false, has_type = false;
    SpvHasResultAndType(ls_spirv_opcode(words), &has_result, &has_type);
    if (has_type)
        self->scalars[words[2]] = self->scalars[words[1]];
    if (ls_spirv_opcode(words) == SpvOpTypeVector)
        self->scalars[words[1]] = self->scalars[words[2]];
    if (!declares_number(words))
        return;
    ls_scalar scalar = self->scalars[words[1]] = ls_scalar_of_type(words);
    self->half_type = scalar == LS_SCALAR_F16 ? words[1] : self->half_type;
    self->uint_type = scalar == LS_SCALAR_U32 ? words[1] : self->uint_type;
}

// The type that the instruction's operand must be converted to, or 0.
static uint32_t cure(const mender *self, const uint32_t *words, uint32_t operand) {
    switch (ls_spirv_opcode(words)) {
    case SpvOpAccessChain:
        return self->scalars[words[operand]] == LS_SCALAR_U8 ||
                       self->scalars[words[operand]] == LS_SCALAR_U16
                   ? self->uint_type
                   : 0;
    case SpvOpCompositeConstruct:
    case SpvOpFDiv:
        return self->scalars[words[1]] == LS_SCALAR_F16 &&
                       self->scalars[words[operand]] == LS_SCALAR_F32
                   ? self->half_type
                   : 0;
    default: return 0;
    }
}

static void copy_mended(const mender *self, const uint32_t *words) {
    enum { FIRST_OPERAND = 3 };
    uint32_t length = ls_spirv_length(words), converted = self->out->next_id;
    if (ls_spirv_opcode(words) == SpvOpFConvert && self->scalars[words[1]] == LS_SCALAR_F16 &&
        self->scalars[words[3]] == LS_SCALAR_F16) {
        ls_spirv_emit(self->out, SpvOpCopyObject, &words[1], 3);
        return;
    }
    for (uint32_t i = FIRST_OPERAND; i < length; i++) {
        uint32_t type = cure(self, words, i);
        if (type) {
            uint32_t result = self->out->next_id++;
            LS_SPIRV_EMIT(self->out, type == self->half_type ? SpvOpFConvert : SpvOpUConvert, type,
                          result, words[i]);
        }
    }
    for (uint32_t i = 0; i < length; i++)
        ls_spirv_put(
            self->out,
            &(uint32_t){i >= FIRST_OPERAND && cure(self, words, i) ? converted++ : words[i]}, 1);
}

bool ls_mend_narrow_types(const ls_shader *module, ls_spirv_writer *mended) {
    bool has_any = false;
    LS_FOR_EACH_INSTRUCTION (words, module)
        has_any |= declares_number(words) && words[2] < 32;
    if (!has_any)
        return true;
    mender self = {mended, calloc(module->words[LS_SPIRV_BOUND_WORD], sizeof *self.scalars)};
    if (!self.scalars)
        return false;
    LS_FOR_EACH_INSTRUCTION (words, module)
        learn(&self, words);
    ls_spirv_begin(mended, module);
    LS_FOR_EACH_INSTRUCTION (words, module) {
        if (declares_number(words) && !self.uint_type) {
            self.uint_type = mended->next_id++;
            LS_SPIRV_EMIT(mended, SpvOpTypeInt, self.uint_type, 32, 0);
        }
        copy_mended(&self, words);
    }
    free(self.scalars);
    return ls_spirv_end(mended);
}
