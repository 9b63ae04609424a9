// Building and taking apart vectors, matrices, arrays and structs. A value is only a list of
// registers, so most of this renames them and costs nothing when the shader runs.
#include "sim/decode/decoder.h"

#include <string.h>

// Where the part that the indices name begins in the list.
static uint32_t find_part(const sim_decoder *d, uint32_t type, const uint32_t *index,
                          const uint32_t *end) {
    uint32_t first = 0;
    for (; index < end; index++) {
        const uint32_t *declared = d->ids[type].words;
        bool is_struct = ls_spirv_opcode(declared) == SpvOpTypeStruct;
        for (uint32_t member = 0; is_struct && member < *index; member++)
            first += d->ids[declared[2 + member]].scalar_count;
        type = declared[2 + (is_struct ? *index : 0)];
        first += is_struct ? 0 : *index * d->ids[type].scalar_count;
    }
    return first;
}

static sim_reg *append(const sim_decoder *d, sim_reg *to, uint32_t value) {
    memcpy(to, d->ids[value].regs, ls_sim_count(d, value) * sizeof *to);
    return to + ls_sim_count(d, value);
}

static void shuffle(sim_decoder *d, const uint32_t *words) {
    sim_reg *out = ls_sim_result(d, words);
    uint32_t in_first = ls_sim_count(d, words[3]);
    for (uint32_t i = 5; i < ls_spirv_length(words); i++) {
        uint32_t index = words[i] == UINT32_MAX ? 0 : words[i];
        *out++ = index < in_first ? d->ids[words[3]].regs[index]
                                  : d->ids[words[4]].regs[index - in_first];
    }
}

static sim_reg is_component(sim_decoder *d, uint32_t index, uint32_t component) {
    sim_reg reg = d->ids[index].regs[0];
    return ls_sim_compute(d, SpvOpIEqual, reg, ls_sim_constant(d, ls_sim_width(d, reg), component),
                          0);
}

static void extract_dynamic(sim_decoder *d, const uint32_t *words) {
    const sim_reg *vector = d->ids[words[3]].regs;
    sim_reg chosen = vector[0];
    ls_sim_check_component(d, words[3], words[4]);
    for (uint32_t i = 1; i < ls_sim_count(d, words[3]); i++)
        chosen = ls_sim_select(d, is_component(d, words[4], i), vector[i], chosen);
    ls_sim_result(d, words)[0] = chosen;
}

static void insert_dynamic(sim_decoder *d, const uint32_t *words) {
    sim_reg *out = ls_sim_result(d, words);
    ls_sim_check_component(d, words[3], words[5]);
    for (uint32_t i = 0; i < ls_sim_count(d, words[3]); i++)
        out[i] = ls_sim_select(d, is_component(d, words[5], i), d->ids[words[4]].regs[0],
                               d->ids[words[3]].regs[i]);
}

bool ls_sim_decode_composite(sim_decoder *d, const uint32_t *words) {
    const uint32_t *end = words + ls_spirv_length(words);
    sim_reg *out = NULL;
    switch (ls_spirv_opcode(words)) {
    case SpvOpCopyObject:
    case SpvOpCopyLogical:
        d->ids[words[2]].regs = d->ids[words[3]].regs;
        d->ids[words[2]].pointer = d->ids[words[3]].pointer;
        return true;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
    case SpvOpCompositeConstruct:
        out = ls_sim_result(d, words);
        for (const uint32_t *part = words + 3; part < end; part++)
            out = append(d, out, *part);
        return true;
    case SpvOpCompositeExtract:
        d->ids[words[2]].regs =
            d->ids[words[3]].regs + find_part(d, d->ids[words[3]].type, words + 4, end);
        return true;
    case SpvOpCompositeInsert:
        out = ls_sim_result(d, words);
        append(d, out, words[4]);
        append(d, out + find_part(d, words[1], words + 5, end), words[3]);
        return true;
    case SpvOpVectorShuffle: shuffle(d, words); return true;
    case SpvOpVectorExtractDynamic: extract_dynamic(d, words); return true;
    case SpvOpVectorInsertDynamic: insert_dynamic(d, words); return true;
    default: return false;
    }
}
