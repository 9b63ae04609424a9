// Dot products of integers: of vectors, or of four bytes packed in a word.
#include "sim/decode/decoder.h"

static const struct product {
    SpvOp opcode;
    bool is_signed[2];
    uint32_t accumulate;
} products[] = {
    {SpvOpSDot, {true, true}},
    {SpvOpUDot, {false, false}},
    {SpvOpSUDot, {true, false}},
    {SpvOpSDotAccSat, {true, true}, SIM_SATURATED_SUM_S},
    {SpvOpUDotAccSat, {false, false}, SIM_SATURATED_SUM_U},
    {SpvOpSUDotAccSat, {true, false}, SIM_SATURATED_SUM_S},
};

// One component, made as wide as the result.
static sim_reg factor(sim_decoder *d, uint32_t value, uint32_t index, bool is_signed,
                      sim_width width) {
    sim_reg reg = ls_sim_component(d, value, index);
    if (ls_sim_count(d, value) == 1)
        reg = ls_sim_compute(d, is_signed ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract, reg,
                             ls_sim_constant(d, SIM_32, 8 * (uint64_t)index),
                             ls_sim_constant(d, SIM_32, 8));
    return ls_sim_resize(d, is_signed ? SpvOpSConvert : SpvOpUConvert, width, reg);
}

static void multiply(sim_decoder *d, const uint32_t *words, const struct product *how) {
    sim_width width = ls_sim_value_width(d, words[2]);
    uint32_t count = ls_sim_count(d, words[3]) == 1 ? 4 : ls_sim_count(d, words[3]);
    sim_reg sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sim_reg a = factor(d, words[3], i, how->is_signed[0], width);
        sim_reg b = factor(d, words[4], i, how->is_signed[1], width);
        sim_reg term = ls_sim_compute(d, SpvOpIMul, a, b, 0);
        sum = i ? ls_sim_compute(d, SpvOpIAdd, sum, term, 0) : term;
    }
    if (how->accumulate)
        sum = ls_sim_compute(d, how->accumulate, sum, d->ids[words[5]].regs[0], 0);
    ls_sim_result(d, words)[0] = sum;
}

bool ls_sim_decode_dot_product(sim_decoder *d, const uint32_t *words) {
    for (size_t i = 0; i < LS_COUNT(products); i++)
        if (products[i].opcode == ls_spirv_opcode(words)) {
            multiply(d, words, &products[i]);
            return true;
        }
    return false;
}
