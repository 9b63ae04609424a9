// GLSL's built-in functions that are more than one operation a component, by the formulas of its
// specification; and debugPrintfEXT.
#include "sim/decode/decoder.h"

#include <string.h>

enum { FIRST = 5 }; // the word of the first argument

static const sim_reg *argument(const sim_decoder *d, const uint32_t *words, uint32_t index) {
    return d->ids[words[FIRST + index]].regs;
}

static sim_reg times(sim_decoder *d, sim_reg a, sim_reg b) {
    return ls_sim_compute(d, SpvOpFMul, a, b, 0);
}

static sim_reg minus(sim_decoder *d, sim_reg a, sim_reg b) {
    return ls_sim_compute(d, SpvOpFSub, a, b, 0);
}

static sim_reg is_negative(sim_decoder *d, sim_reg a) {
    return ls_sim_compute(d, SpvOpFOrdLessThan, a, 0, 0);
}

static sim_reg length_of(sim_decoder *d, uint32_t count, const sim_reg *vector) {
    return ls_sim_compute(d, SIM_GLSL(Sqrt), ls_sim_dot(d, count, vector, 1, vector, 1), 0, 0);
}

static void refract(sim_decoder *d, const uint32_t *words, uint32_t count, sim_reg *out) {
    const sim_reg *incident = argument(d, words, 0), *normal = argument(d, words, 1);
    sim_width width = ls_sim_width(d, incident[0]);
    sim_reg ratio = ls_sim_convert(d, SpvOpFConvert, width, argument(d, words, 2)[0]);
    sim_reg one = ls_sim_real(d, width, 1), cosine = ls_sim_dot(d, count, normal, 1, incident, 1);
    sim_reg k =
        minus(d, one, times(d, times(d, ratio, ratio), minus(d, one, times(d, cosine, cosine))));
    sim_reg bend = ls_sim_compute(d, SpvOpFAdd, times(d, ratio, cosine),
                                  ls_sim_compute(d, SIM_GLSL(Sqrt), k, 0, 0), 0);
    sim_reg is_trapped = is_negative(d, k), zero = ls_sim_real(d, width, 0);
    for (uint32_t i = 0; i < count; i++)
        out[i] = ls_sim_select(d, is_trapped, zero,
                               minus(d, times(d, ratio, incident[i]), times(d, bend, normal[i])));
}

static void geometry(sim_decoder *d, const uint32_t *words) {
    uint32_t count = ls_sim_count(d, words[FIRST]);
    const sim_reg *a = argument(d, words, 0);
    const sim_reg *b = argument(d, words, ls_spirv_length(words) > FIRST + 1);
    sim_reg *out = ls_sim_result(d, words), between[4] = {0}, scale = 0;
    switch (words[4]) {
    case GLSLstd450Length: out[0] = length_of(d, count, a); break;
    case GLSLstd450Distance:
        for (uint32_t i = 0; i < count; i++)
            between[i] = minus(d, a[i], b[i]);
        out[0] = length_of(d, count, between);
        break;
    case GLSLstd450Normalize:
        scale = length_of(d, count, a);
        for (uint32_t i = 0; i < count; i++)
            out[i] = ls_sim_compute(d, SpvOpFDiv, a[i], scale, 0);
        break;
    case GLSLstd450Cross:
        for (uint32_t i = 0; i < 3; i++) {
            sim_reg forward = times(d, a[(i + 1) % 3], b[(i + 2) % 3]);
            out[i] = minus(d, forward, times(d, a[(i + 2) % 3], b[(i + 1) % 3]));
        }
        break;
    case GLSLstd450FaceForward:
        scale = is_negative(d, ls_sim_dot(d, count, argument(d, words, 2), 1, b, 1));
        for (uint32_t i = 0; i < count; i++)
            out[i] = ls_sim_select(d, scale, a[i], ls_sim_compute(d, SpvOpFNegate, a[i], 0, 0));
        break;
    case GLSLstd450Reflect:
        scale = ls_sim_dot(d, count, b, 1, a, 1);
        scale = ls_sim_compute(d, SpvOpFAdd, scale, scale, 0);
        for (uint32_t i = 0; i < count; i++)
            out[i] = minus(d, a[i], times(d, scale, b[i]));
        break;
    default: refract(d, words, count, out);
    }
}

// modf and frexp. The second result goes through a pointer, or follows the first in a struct.
static void split(sim_decoder *d, const uint32_t *words) {
    bool is_modf = words[4] == GLSLstd450Modf || words[4] == GLSLstd450ModfStruct;
    bool has_pointer = ls_spirv_length(words) > FIRST + 1;
    uint32_t count = ls_sim_count(d, words[FIRST]);
    sim_reg *out = ls_sim_result(d, words), apart[4], *second = has_pointer ? apart : out + count;
    const ls_layout *of_second = has_pointer ? &ls_sim_pointer(d, words[FIRST + 1])->layout
                                             : &d->ids[words[1]].layout.children[1];
    sim_width exponents = ls_sim_width_of(ls_scalar_size(of_second->scalar));
    for (uint32_t i = 0; i < count; i++) {
        sim_reg x = argument(d, words, 0)[i];
        second[i] = is_modf ? ls_sim_compute(d, SIM_GLSL(Trunc), x, 0, 0)
                            : ls_sim_convert(d, SIM_EXPONENT, exponents, x);
        out[i] = is_modf ? ls_sim_compute(d, SIM_REST, x, 0, 0)
                         : ls_sim_checked(d, SIM_FRACTION, ls_sim_width(d, x), (sim_reg[3]){x});
    }
    if (has_pointer)
        ls_sim_store(d, ls_sim_pointer(d, words[FIRST + 1]), second);
}

static void scale_by_power(sim_decoder *d, const uint32_t *words) {
    sim_reg *out = ls_sim_result(d, words);
    for (uint32_t i = 0; i < ls_sim_count(d, words[FIRST]); i++) {
        sim_reg x = argument(d, words, 0)[i];
        sim_reg power =
            ls_sim_convert(d, SpvOpConvertSToF, ls_sim_width(d, x), argument(d, words, 1)[i]);
        out[i] = ls_sim_checked(d, SIM_GLSL(Ldexp), ls_sim_width(d, x), (sim_reg[3]){x, power});
    }
}

typedef struct packing {
    uint32_t pack, unpack, bits;
    double least, steps; // 1 is stored as `steps`; half floats have none
} packing;

static const packing packings[] = {
    {GLSLstd450PackSnorm4x8, GLSLstd450UnpackSnorm4x8, 8, -1, 127},
    {GLSLstd450PackUnorm4x8, GLSLstd450UnpackUnorm4x8, 8, 0, 255},
    {GLSLstd450PackSnorm2x16, GLSLstd450UnpackSnorm2x16, 16, -1, 32767},
    {GLSLstd450PackUnorm2x16, GLSLstd450UnpackUnorm2x16, 16, 0, 65535},
    {GLSLstd450PackHalf2x16, GLSLstd450UnpackHalf2x16, 16},
};

static sim_reg clamp_to_unit(sim_decoder *d, const packing *how, sim_reg x) {
    sim_reg least = ls_sim_real(d, SIM_32, how->least);
    return ls_sim_compute(d, SIM_GLSL(FClamp), x, least, ls_sim_real(d, SIM_32, 1));
}

static void pack(sim_decoder *d, const uint32_t *words, const packing *how) {
    sim_reg packed = 0, bits = ls_sim_constant(d, SIM_32, how->bits);
    for (uint32_t i = 32 / how->bits; i-- > 0;) {
        sim_reg field = argument(d, words, 0)[i];
        if (how->steps > 0) {
            field = clamp_to_unit(d, how, field);
            field = times(d, field, ls_sim_real(d, SIM_32, how->steps));
            field = ls_sim_compute(d, SIM_GLSL(Round), field, 0, 0);
            field = ls_sim_convert(d, SpvOpConvertFToS, SIM_32, field);
        } else {
            field = ls_sim_convert(d, SpvOpUConvert, SIM_32,
                                   ls_sim_convert(d, SpvOpFConvert, SIM_16, field));
        }
        field = ls_sim_compute(d, SpvOpBitFieldUExtract, field, 0, bits);
        packed = ls_sim_compute(d, SpvOpShiftLeftLogical, packed, bits, 0);
        packed = ls_sim_compute(d, SpvOpBitwiseOr, packed, field, 0);
    }
    ls_sim_result(d, words)[0] = packed;
}

static void unpack(sim_decoder *d, const uint32_t *words, const packing *how) {
    sim_reg *out = ls_sim_result(d, words), bits = ls_sim_constant(d, SIM_32, how->bits);
    for (uint64_t i = 0; i < 32 / how->bits; i++) {
        sim_reg field = ls_sim_compute(
            d, how->least < 0 ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract,
            argument(d, words, 0)[0], ls_sim_constant(d, SIM_32, i * how->bits), bits);
        out[i] = how->steps > 0 ? ls_sim_convert(d, SpvOpConvertSToF, SIM_32, field)
                                : ls_sim_convert(d, SpvOpFConvert, SIM_32,
                                                 ls_sim_convert(d, SpvOpUConvert, SIM_16, field));
        if (how->steps > 0)
            out[i] = clamp_to_unit(
                d, how,
                ls_sim_compute(d, SpvOpFDiv, out[i], ls_sim_real(d, SIM_32, how->steps), 0));
    }
}

static void decode_function(sim_decoder *d, const uint32_t *words) {
    uint32_t function = words[4];
    for (size_t i = 0; i < LS_COUNT(packings); i++)
        if (function == packings[i].pack || function == packings[i].unpack) {
            (function == packings[i].pack ? pack : unpack)(d, words, &packings[i]);
            return;
        }
    // Our min, max and clamp already prefer a number to NaN.
    function = function == GLSLstd450NMin     ? GLSLstd450FMin
               : function == GLSLstd450NMax   ? GLSLstd450FMax
               : function == GLSLstd450NClamp ? GLSLstd450FClamp
                                              : function;
    if (function >= GLSLstd450Length && function <= GLSLstd450Refract)
        geometry(d, words);
    else if (function == GLSLstd450Determinant || function == GLSLstd450MatrixInverse)
        ls_sim_decode_inverse(d, words, function == GLSLstd450Determinant);
    else if (function == GLSLstd450Modf || function == GLSLstd450ModfStruct ||
             function == GLSLstd450Frexp || function == GLSLstd450FrexpStruct)
        split(d, words);
    else if (function >= GLSLstd450InterpolateAtCentroid &&
             function <= GLSLstd450InterpolateAtOffset)
        ls_sim_decode_interpolation(d, words);
    else if (function == GLSLstd450Ldexp)
        scale_by_power(d, words);
    else if (function == GLSLstd450PackDouble2x32 || function == GLSLstd450UnpackDouble2x32)
        ls_sim_reinterpret(d, words, words[FIRST]);
    else if (!ls_sim_decode_componentwise(d, words, SIM_FIRST_GLSL + function, FIRST))
        ls_sim_refuse(d, "function %u of GLSL.std.450", function);
}

static void decode_print(sim_decoder *d, const uint32_t *words) {
    sim_print *print = ls_sim_keep(d, 1, sizeof *print);
    print->format = d->ids[words[FIRST]].name;
    print->value_count = ls_spirv_length(words) - FIRST - 1;
    print->values = ls_sim_keep(d, print->value_count, sizeof *print->values);
    for (uint32_t i = 0; i < print->value_count; i++) {
        struct sim_printed *value = &print->values[i];
        value->parts =
            ls_sim_parts(d, &ls_sim_type_of(d, words[FIRST + 1 + i])->layout, &value->count);
        for (uint32_t k = 0; k < value->count; k++)
            value->parts[k].reg = argument(d, words, 1 + i)[k];
    }
    ls_sim_emit(d, (sim_op){SIM_OP_PRINT, .print = print});
}

bool ls_sim_decode_extended(sim_decoder *d, const uint32_t *words) {
    if (ls_spirv_opcode(words) != SpvOpExtInst)
        return false;
    const char *set = d->ids[words[3]].name;
    if (strcmp(set, "GLSL.std.450") == 0)
        decode_function(d, words);
    else if (strcmp(set, "NonSemantic.DebugPrintf") == 0)
        decode_print(d, words);
    else if (strncmp(set, "NonSemantic.", strlen("NonSemantic.")) != 0)
        ls_sim_refuse(d, "the functions of %s", set);
    return true;
}
