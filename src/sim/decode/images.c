// Sampling, reading, writing and measuring images: sorts each instruction's operands into one
// sim_image_use.
#include "sim/decode/decoder.h"

static const struct image_row {
    SpvOp opcode;
    sim_image_verb verb;
    bool has_reference, projects, asks_quad;
} rows[] = {
    {SpvOpImageSampleExplicitLod, SIM_SAMPLE},
    {SpvOpImageSampleDrefExplicitLod, SIM_SAMPLE, .has_reference = true},
    {SpvOpImageSampleProjExplicitLod, SIM_SAMPLE, .projects = true},
    {SpvOpImageSampleProjDrefExplicitLod, SIM_SAMPLE, .has_reference = true, .projects = true},
    {SpvOpImageSampleImplicitLod, SIM_SAMPLE, .asks_quad = true},
    {SpvOpImageSampleDrefImplicitLod, SIM_SAMPLE, .has_reference = true, .asks_quad = true},
    {SpvOpImageSampleProjImplicitLod, SIM_SAMPLE, .projects = true, .asks_quad = true},
    {SpvOpImageSampleProjDrefImplicitLod, SIM_SAMPLE, true, true, true},
    {SpvOpImageQueryLod, SIM_FIND_LEVEL, .asks_quad = true},
    {SpvOpImageGather, SIM_GATHER},
    {SpvOpImageDrefGather, SIM_GATHER, .has_reference = true},
    {SpvOpImageFetch, SIM_FETCH},
    {SpvOpImageRead, SIM_READ},
    {SpvOpImageWrite, SIM_WRITE},
};

// The texture unit takes numbers of 32 bits.
static void copy_components(sim_decoder *d, sim_reg *to, uint32_t most, uint32_t value) {
    const ls_layout *layout = &ls_sim_type_of(d, value)->layout;
    ls_scalar scalar = (layout->kind == LS_LAYOUT_ARRAY ? layout->children : layout)->scalar;
    uint32_t resize = ls_scalar_is_real(scalar)     ? SpvOpFConvert
                      : ls_scalar_is_signed(scalar) ? SpvOpSConvert
                                                    : SpvOpUConvert;
    for (uint32_t i = 0; i < LS_MIN(most, ls_sim_count(d, value)); i++)
        to[i] = ls_sim_resize(d, resize, SIM_32, d->ids[value].regs[i]);
}

// And it gives such numbers.
static void give_result(sim_decoder *d, const uint32_t *words, const sim_reg *texel) {
    bool is_real = ls_scalar_is_real(ls_sim_type_of(d, words[2])->layout.scalar);
    sim_reg *out = ls_sim_result(d, words);
    for (uint32_t i = 0; i < ls_sim_count(d, words[2]); i++)
        out[i] = ls_sim_resize(d, is_real ? SpvOpFConvert : SpvOpUConvert,
                               ls_sim_value_width(d, words[2]), texel[i]);
}

// An instruction may give more, which mean nothing, or the divisor of a projection.
static uint32_t coordinate_count(const sim_decoder *d, uint32_t image) {
    const uint32_t *type = ls_sim_type_of(d, image)->words;
    while (ls_spirv_opcode(type) != SpvOpTypeImage) // a sampled image, or a pointer
        type = d->ids[type[ls_spirv_opcode(type) == SpvOpTypePointer ? 3 : 2]].words;
    return type[3] == SpvDim2D ? 2 : type[3] == SpvDim3D || type[3] == SpvDimCube ? 3 : 1;
}

static sim_image_use *begin_use(sim_decoder *d, sim_image_verb verb, uint32_t image) {
    sim_image_use *use = ls_sim_keep(d, 1, sizeof *use);
    if (!d->ids[image].pointer)
        ls_sim_refuse(d, "an image that is kept in a variable or chosen as the shader runs");
    *use = (sim_image_use){verb, *d->ids[image].pointer};
    use->image.variable->is_written |= verb == SIM_WRITE;
    if (verb < SIM_FETCH)
        use->sampler = d->ids[image].regs[1];
    for (size_t i = 0; verb != SIM_WRITE && i < 4; i++)
        use->texel[i] = ls_sim_register(d, SIM_32);
    return use;
}

static void emit(sim_decoder *d, const sim_image_use *use) {
    for (size_t i = 0; i < 4; i++)
        ls_sim_touch(d, use->texel[i]);
    ls_sim_emit(d,
                (sim_op){SIM_OP_IMAGE, .in = {use->at[0], use->at[1], use->at[2]}, .image = use});
}

// The optional operands follow their mask, in the order of its bits.
static void read_options(sim_decoder *d, sim_image_use *use, const uint32_t *operand) {
    enum {
        UNDERSTOOD = SpvImageOperandsBiasMask | SpvImageOperandsLodMask | SpvImageOperandsGradMask |
                     SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask |
                     SpvImageOperandsConstOffsetsMask | SpvImageOperandsSampleMask,
        HARMLESS = SpvImageOperandsMakeTexelAvailableMask | SpvImageOperandsMakeTexelVisibleMask |
                   SpvImageOperandsNonPrivateTexelMask | SpvImageOperandsVolatileTexelMask |
                   SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask |
                   SpvImageOperandsNontemporalMask,
    };
    uint32_t mask = *operand++;
    if (mask & ~(uint32_t)(UNDERSTOOD | HARMLESS))
        ls_sim_refuse(d, "%s",
                      mask & SpvImageOperandsMinLodMask
                          ? "a clamp on the mipmap level (MinLod)"
                          : "four offsets that are not constants (Offsets)");
    use->has_gradients = mask & SpvImageOperandsGradMask;
    use->has_four_offsets = mask & SpvImageOperandsConstOffsetsMask;
    if (mask & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask))
        copy_components(d, &use->level, 1, *operand++);
    for (size_t axis = 0; use->has_gradients && axis < 2; axis++)
        copy_components(d, use->gradients[axis], 3, *operand++);
    if (mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask) ||
        use->has_four_offsets)
        copy_components(d, use->offsets, 8, *operand++);
    if (mask & SpvImageOperandsSampleMask)
        copy_components(d, &use->sample, 1, *operand++);
    use->image.coherence.is_non_private |= (mask & SpvImageOperandsNonPrivateTexelMask) != 0;
    if (mask & (SpvImageOperandsMakeTexelAvailableMask | SpvImageOperandsMakeTexelVisibleMask))
        use->image.coherence.scope = (uint8_t)ls_sim_scope(d, *operand);
}

// One that is a constant was held against the limits when the pipeline was made.
static void check_gather_offset(sim_decoder *d, sim_reg offset) {
    enum { LEAST = -32, GREATEST = 31 };
    if (!d->registers.items[offset].is_constant)
        ls_sim_check(d, SpvOpImageGather,
                     (sim_reg[3]){offset, ls_sim_constant(d, SIM_32, (uint32_t)LEAST),
                                  ls_sim_constant(d, SIM_32, GREATEST)});
}

static void access_texels(sim_decoder *d, const uint32_t *words, const struct image_row *row) {
    const uint32_t *operand = words + (row->verb == SIM_WRITE ? 1 : 3);
    uint32_t image = *operand++, coordinates = *operand++, count = coordinate_count(d, image);
    sim_image_use *use = begin_use(d, row->verb, image);
    copy_components(d, use->at, count, coordinates);
    use->has_reference = row->has_reference;
    use->asks_quad = row->asks_quad;
    if (row->has_reference)
        copy_components(d, &use->reference, 1, *operand++);
    else if (row->verb == SIM_GATHER)
        use->channel = ls_sim_literal(d, *operand++);
    else if (row->verb == SIM_WRITE)
        copy_components(d, use->texel, 4, *operand++);
    if (operand < words + ls_spirv_length(words))
        read_options(d, use, operand);
    for (uint32_t i = 0; row->projects && i < count + row->has_reference; i++) {
        sim_reg *divided = i < count ? &use->at[i] : &use->reference;
        *divided = ls_sim_compute(
            d, SpvOpFDiv, *divided,
            ls_sim_resize(d, SpvOpFConvert, SIM_32, d->ids[coordinates].regs[count]), 0);
    }
    for (uint32_t i = 0; row->verb == SIM_GATHER && i < count; i++)
        check_gather_offset(d, use->offsets[i]);
    emit(d, use);
    if (row->verb != SIM_WRITE)
        give_result(d, words, use->texel);
}

static void check_level(sim_decoder *d, uint32_t image, sim_reg level) {
    if (d->registers.items[level].is_constant && !d->registers.items[level].bits)
        return;
    sim_image_use *counts = begin_use(d, SIM_MEASURE, image);
    counts->channel = 1;
    emit(d, counts);
    ls_sim_check(d, SpvOpImageQuerySizeLod, (sim_reg[3]){level, counts->texel[0]});
}

static void measure(sim_decoder *d, const uint32_t *words, bool counts, size_t first) {
    sim_image_use *use = begin_use(d, SIM_MEASURE, words[3]);
    use->channel = counts;
    if (ls_spirv_length(words) > 4)
        copy_components(d, &use->level, 1, words[4]);
    check_level(d, words[3], use->level);
    emit(d, use);
    give_result(d, words, use->texel + first);
}

static void point_at_texel(sim_decoder *d, const uint32_t *words) {
    sim_image_use *use = begin_use(d, SIM_LOCATE, words[3]);
    copy_components(d, use->at, coordinate_count(d, words[3]), words[4]);
    copy_components(d, &use->sample, 1, words[5]);
    emit(d, use);
    sim_pointer texel = use->image;
    texel.layout = d->ids[d->ids[words[1]].words[3]].layout;
    texel.moved = use->texel[0];
    ls_sim_point(d, words, texel);
}

bool ls_sim_decode_image(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    for (size_t i = 0; i < LS_COUNT(rows); i++)
        if (rows[i].opcode == opcode) {
            access_texels(d, words, &rows[i]);
            return true;
        }
    switch (opcode) {
    case SpvOpSampledImage:
    case SpvOpImage:
        for (sim_reg *out = ls_sim_result(d, words), i = 3; i < ls_spirv_length(words); i++)
            *out++ = d->ids[words[i]].regs[0];
        d->ids[words[2]].pointer = d->ids[words[3]].pointer;
        return true;
    case SpvOpImageTexelPointer: point_at_texel(d, words); return true;
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod: measure(d, words, false, 0); return true;
    case SpvOpImageQueryLevels: measure(d, words, true, 0); return true;
    case SpvOpImageQuerySamples: measure(d, words, true, 1); return true;
    default: return false;
    }
}
