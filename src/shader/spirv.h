// Walking SPIR-V: a header of five words, then instructions. An instruction's first word holds
// its length in the high half and its opcode in the low half.
#pragma once

#include "base/common.h"

#include <spirv/unified1/spirv.h>

enum { LS_SPIRV_VERSION_WORD = 1, LS_SPIRV_BOUND_WORD = 3, LS_SPIRV_HEADER_WORDS = 5 };

#define LS_SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

static inline SpvOp ls_spirv_opcode(const uint32_t *instruction) {
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static inline uint32_t ls_spirv_length(const uint32_t *instruction) {
    return instruction[0] >> SpvWordCountShift;
}

// Whether the opcode belongs to a part of a module that comes before OpName.
static inline bool ls_spirv_precedes_names(SpvOp opcode) {
    return opcode == SpvOpCapability || opcode == SpvOpExtension || opcode == SpvOpExtInstImport ||
           opcode == SpvOpMemoryModel || opcode == SpvOpEntryPoint ||
           opcode == SpvOpExecutionMode || opcode == SpvOpExecutionModeId ||
           opcode == SpvOpString ||
           (opcode >= SpvOpSourceContinued && opcode <= SpvOpSourceExtension);
}

// How many words after an image instruction's mask its offset is: operands follow the mask's bits.
static inline uint32_t ls_spirv_offset_operand(uint32_t mask) {
    return 1 + (mask & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask) ? 1U : 0U) +
           (mask & SpvImageOperandsGradMask ? 2U : 0U);
}

#define LS_FOR_EACH_INSTRUCTION(instruction, shader)                                               \
    for (const uint32_t *instruction = (shader)->words + LS_SPIRV_HEADER_WORDS;                    \
         instruction < (shader)->words + (shader)->word_count;                                     \
         instruction += ls_spirv_length(instruction))
