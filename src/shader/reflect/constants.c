// SPIR-V declares every constant before it is used, so one pass can work them all out. No float
// can become an integer here, so floats are left as they come.
#include "shader/reflect/constants.h"

#include "shader/spirv.h"

typedef struct folder {
    ls_folded *ids;
    const ls_constant **given; // by id: what the caller specialized it to
    ls_arena *arena;
    bool out_of_memory;
} folder;

static ls_folded scalar(uint64_t bits, uint32_t width) {
    return (ls_folded){width < 64 ? bits & (((uint64_t)1 << width) - 1) : bits, width};
}

static int64_t with_sign(ls_folded value) {
    uint64_t sign = (uint64_t)1 << ((value.width - 1) & 63);
    return (int64_t)((value.bits ^ sign) - sign);
}

static uint64_t divide_signed(SpvOp op, int64_t a, int64_t b) {
    if (b == 0 || b == -1)
        return op == SpvOpSDiv && b ? 0 - (uint64_t)a : 0;
    bool takes_other_sign = op == SpvOpSMod && a % b && (a < 0) != (b < 0);
    return (uint64_t)(op == SpvOpSDiv ? a / b : a % b + (takes_other_sign ? b : 0));
}

static uint64_t calculate(SpvOp op, ls_folded first, ls_folded second) {
    uint64_t a = first.bits, b = second.bits;
    int64_t signed_a = with_sign(first), signed_b = with_sign(second);
    switch (op) {
    case SpvOpSConvert: return (uint64_t)signed_a;
    case SpvOpSNegate: return 0 - a;
    case SpvOpNot:
    case SpvOpLogicalNot: return ~a;
    case SpvOpIAdd: return a + b;
    case SpvOpISub: return a - b;
    case SpvOpIMul: return a * b;
    case SpvOpUDiv: return b ? a / b : 0;
    case SpvOpUMod: return b ? a % b : 0;
    case SpvOpSDiv:
    case SpvOpSRem:
    case SpvOpSMod: return divide_signed(op, signed_a, signed_b);
    case SpvOpShiftLeftLogical: return a << (b % 64);
    case SpvOpShiftRightLogical: return a >> (b % 64);
    case SpvOpShiftRightArithmetic: return (uint64_t)(signed_a >> (b % 64));
    case SpvOpBitwiseOr:
    case SpvOpLogicalOr: return a | b;
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd: return a & b;
    case SpvOpBitwiseXor: return a ^ b;
    case SpvOpIEqual:
    case SpvOpLogicalEqual: return a == b;
    case SpvOpINotEqual:
    case SpvOpLogicalNotEqual: return a != b;
    case SpvOpULessThan: return a < b;
    case SpvOpULessThanEqual: return a <= b;
    case SpvOpUGreaterThan: return a > b;
    case SpvOpUGreaterThanEqual: return a >= b;
    case SpvOpSLessThan: return signed_a < signed_b;
    case SpvOpSLessThanEqual: return signed_a <= signed_b;
    case SpvOpSGreaterThan: return signed_a > signed_b;
    case SpvOpSGreaterThanEqual: return signed_a >= signed_b;
    default: return a;
    }
}

// Gives `whole` parts of its own, for the caller to change.
static ls_folded *renew(folder *f, ls_folded *whole, uint32_t count) {
    ls_folded *parts = ls_arena_try_alloc(f->arena, count, sizeof *parts);
    f->out_of_memory |= !parts;
    for (uint32_t i = 0; parts && i < count; i++)
        parts[i] = ls_folded_part(*whole, i);
    whole->parts = parts;
    whole->count = count;
    return parts;
}

// `word` is an OpSpecConstantOp that makes a vector.
static ls_folded component(const ls_folded *ids, const uint32_t *word, uint32_t i) {
    ls_folded first = ids[word[4]], second = ids[word[ls_spirv_length(word) > 5 ? 5 : 4]];
    if (word[3] == SpvOpVectorShuffle)
        return word[6 + i] < first.count ? ls_folded_part(first, word[6 + i])
                                         : ls_folded_part(second, word[6 + i] - first.count);
    if (word[3] == SpvOpSelect)
        return ls_folded_part(ids[word[ls_folded_part(first, i).bits ? 5 : 6]], i);
    return scalar(calculate(word[3], ls_folded_part(first, i), ls_folded_part(second, i)),
                  ids[word[1]].width);
}

static ls_folded operate(folder *f, const uint32_t *word) {
    const ls_folded *ids = f->ids;
    const uint32_t *end = word + ls_spirv_length(word);
    ls_folded type = ids[word[1]], result = ids[word[4]];
    if (word[3] == SpvOpCompositeExtract) {
        for (const uint32_t *index = word + 5; index < end; index++)
            result = ls_folded_part(result, *index);
    } else if (word[3] == SpvOpCompositeInsert) {
        result = ids[word[5]];
        ls_folded *at = &result;
        for (const uint32_t *index = word + 6; at && index < end; index++) {
            at = renew(f, at, LS_MAX(at->count, *index + 1));
            at = at ? at + *index : NULL;
        }
        if (at)
            *at = ids[word[4]];
    } else if (word[3] == SpvOpSelect && !result.count) {
        result = ids[word[result.bits ? 5 : 6]];
    } else if (type.count) {
        ls_folded *parts = renew(f, &result, type.count);
        for (uint32_t i = 0; parts && i < type.count; i++)
            parts[i] = component(ids, word, i);
    } else {
        result = scalar(calculate(word[3], result, ids[word[word + 5 < end ? 5 : 4]]), type.width);
    }
    result.count = LS_MAX(result.count, result.parts ? 0 : type.count);
    return result;
}

// A value that does not fit becomes 0, which no array and no workgroup may have as its size.
static ls_folded specialize(const folder *f, const uint32_t *word, uint64_t usual) {
    const ls_constant *given = f->given[word[2]];
    uint32_t width = f->ids[word[1]].width;
    if (!given)
        return scalar(usual, width);
    bool fits = width != 32 || (given->value >= INT32_MIN && given->value <= UINT32_MAX);
    int64_t whole = ls_convert_constant(given->value, LS_SCALAR_I64).i64;
    return scalar(width == 1 ? given->value != 0 : fits ? (uint64_t)whole : 0, width);
}

static void learn(folder *f, const uint32_t *word) {
    ls_folded *ids = f->ids, *parts = NULL;
    uint32_t length = ls_spirv_length(word);
    switch (ls_spirv_opcode(word)) {
    case SpvOpGroupDecorate:
        for (uint32_t i = 2; f->given[word[1]] && i < length; i++)
            f->given[word[i]] = f->given[word[1]];
        break;
    case SpvOpTypeBool: ids[word[1]].width = 1; break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: ids[word[1]].width = word[2]; break;
    case SpvOpTypeVector: ids[word[1]] = (ls_folded){0, ids[word[2]].width, NULL, word[3]}; break;
    case SpvOpUndef:
    case SpvOpConstantNull: ids[word[2]] = ids[word[1]]; break;
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue: ids[word[2]] = specialize(f, word, 1); break;
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse: ids[word[2]] = specialize(f, word, 0); break;
    case SpvOpConstant:
    case SpvOpSpecConstant:
        ids[word[2]] = specialize(f, word, word[3] | (length > 4 ? (uint64_t)word[4] << 32 : 0));
        break;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        parts = renew(f, &ids[word[2]], length - 3);
        for (uint32_t i = 3; parts && i < length; i++)
            parts[i - 3] = ids[word[i]];
        break;
    case SpvOpSpecConstantOp: ids[word[2]] = operate(f, word); break;
    default: break;
    }
}

const ls_folded *ls_fold_constants(const ls_shader *shader, const ls_constant *constants,
                                   size_t constant_count, ls_arena *arena) {
    uint32_t bound = shader->words[LS_SPIRV_BOUND_WORD];
    folder f = {ls_arena_try_alloc(arena, bound, sizeof *f.ids),
                ls_arena_try_alloc(arena, bound, sizeof(const ls_constant *)), arena};
    if (!f.ids || !f.given)
        return NULL;
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        if (ls_spirv_opcode(word) == SpvOpDecorate && word[2] == SpvDecorationSpecId)
            for (size_t i = 0; i < constant_count; i++)
                if (constants[i].id == word[3])
                    f.given[word[1]] = &constants[i];
        learn(&f, word);
    }
    return f.out_of_memory ? NULL : f.ids;
}
