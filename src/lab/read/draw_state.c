// A draw pass's fixed-function state: rasterization and output merge. Each list of words is in the
// order of its enumeration.
#include "lab/read/reader.h"

#include <string.h>

const ls_color_state lab_blend_presets[] = {
    {.blend = false},
    {.blend = true,
     .color = {LS_FACTOR_SRC_ALPHA, LS_FACTOR_ONE_MINUS_SRC_ALPHA},
     .alpha = {LS_FACTOR_ONE, LS_FACTOR_ONE_MINUS_SRC_ALPHA}},
    {.blend = true,
     .color = {LS_FACTOR_ONE, LS_FACTOR_ONE},
     .alpha = {LS_FACTOR_ONE, LS_FACTOR_ONE}},
};

lab_draw lab_default_draw(ls_arena *arena) {
    lab_draw draw = {.state.depth = {.test = LS_COMPARE_LESS, .write = true}};
    LS_XAPPEND(arena, &draw.targets)->text = "screen";
    return draw;
}

static bool is_none(const lab_node *node) {
    return node && strcmp(node->text, "none") == 0;
}

static bool read_test(lab_reader *reader, const lab_node *node, ls_compare *test) {
    unsigned index = *test - LS_COMPARE_NEVER;
    bool ok = lab_read_word(
        reader, node, "never less equal less_equal greater not_equal greater_equal always", &index);
    *test = (ls_compare)(index + LS_COMPARE_NEVER);
    return ok;
}

static bool read_rasterization(lab_reader *reader, const lab_node *pass, lab_draw *draw) {
    return lab_read_word(reader, lab_get(pass, "cull"), "none back front", &draw->state.cull) &&
           lab_read_word(reader, lab_get(pass, "front"), "ccw cw", &draw->state.front) &&
           lab_read_word(reader, lab_get(pass, "polygon"), "fill line point",
                         &draw->state.polygon) &&
           lab_read_value(reader, lab_get(pass, "viewport"), &draw->viewport) &&
           lab_read_value(reader, lab_get(pass, "scissor"), &draw->scissor) &&
           lab_read_value(reader, lab_get(pass, "samples"), &draw->samples);
}

static bool read_depth(lab_reader *reader, const lab_node *node, lab_draw *draw) {
    draw->keeps_depth = is_none(lab_get(node, "clear"));
    return lab_check_map(reader, node, "'depth'", "test write bias clear image") &&
           read_test(reader, lab_get(node, "test"), &draw->state.depth.test) &&
           lab_read_flag(reader, lab_get(node, "write"), &draw->state.depth.write) &&
           lab_read_value(reader, lab_get(node, "bias"), &draw->depth_bias) &&
           lab_read_value(reader, draw->keeps_depth ? NULL : lab_get(node, "clear"),
                          &draw->depth_clear) &&
           lab_read_name(reader, lab_get(node, "image"), &draw->depth_image);
}

static bool read_stencil_op(lab_reader *reader, const lab_node *node, ls_stencil_op *op) {
    return lab_read_word(
        reader, node, "keep zero replace increment decrement invert increment_wrap decrement_wrap",
        op);
}

static bool read_stencil_face(lab_reader *reader, const lab_node *node, ls_stencil_state *state,
                              lab_stencil *numbers) {
    return read_test(reader, lab_get(node, "test"), &state->test) &&
           read_stencil_op(reader, lab_get(node, "fail"), &state->fail) &&
           read_stencil_op(reader, lab_get(node, "depth_fail"), &state->depth_fail) &&
           read_stencil_op(reader, lab_get(node, "pass"), &state->pass) &&
           lab_read_value(reader, lab_get(node, "reference"), &numbers->reference) &&
           lab_read_value(reader, lab_get(node, "compare_mask"), &numbers->compare_mask) &&
           lab_read_value(reader, lab_get(node, "write_mask"), &numbers->write_mask);
}

#define STENCIL_KEYS "test reference fail depth_fail pass compare_mask write_mask"

// Back faces do as front faces, except for what `back` says.
static bool read_stencil(lab_reader *reader, const lab_node *node, lab_draw *draw) {
    if (!node)
        return true;
    draw->has_stencil = true;
    draw->state.front_stencil.test = LS_COMPARE_ALWAYS;
    if (!lab_check_map(reader, node, "'stencil'", STENCIL_KEYS " back") ||
        !read_stencil_face(reader, node, &draw->state.front_stencil, &draw->front_stencil))
        return false;
    draw->state.back_stencil = draw->state.front_stencil;
    draw->back_stencil = draw->front_stencil;
    const lab_node *back = lab_get(node, "back");
    return lab_check_map(reader, back, "'back'", STENCIL_KEYS) &&
           read_stencil_face(reader, back, &draw->state.back_stencil, &draw->back_stencil);
}

static bool read_equation(lab_reader *reader, const lab_node *node, ls_blend_equation *equation) {
    static const char factors[] =
        "zero one src_color one_minus_src_color dst_color one_minus_dst_color src_alpha "
        "one_minus_src_alpha dst_alpha one_minus_dst_alpha constant_color one_minus_constant_color "
        "constant_alpha one_minus_constant_alpha src_alpha_saturate src1_color "
        "one_minus_src1_color "
        "src1_alpha one_minus_src1_alpha";
    *equation = (ls_blend_equation){LS_FACTOR_ONE, LS_FACTOR_ZERO, LS_BLEND_ADD};
    return lab_check_map(reader, node, "a blend equation", "src dst op") &&
           lab_read_word(reader, lab_get(node, "src"), factors, &equation->src) &&
           lab_read_word(reader, lab_get(node, "dst"), factors, &equation->dst) &&
           lab_read_word(reader, lab_get(node, "op"), "add subtract reverse_subtract min max",
                         &equation->op);
}

static bool read_one_blend(lab_reader *reader, const lab_node *node, lab_draw *draw,
                           ls_color_state *color) {
    if (!node || node->kind != LAB_MAP) {
        lab_blend_preset preset = LAB_BLEND_NONE;
        bool ok = lab_read_word(reader, node, "none alpha add", &preset);
        *color = lab_blend_presets[preset];
        return ok;
    }
    const lab_node *alpha = lab_get(node, "alpha");
    color->blend = true;
    return lab_check_map(reader, node, "'blend'", "color alpha constant") &&
           read_equation(reader, lab_get(node, "color"), &color->color) &&
           read_equation(reader, alpha ? alpha : lab_get(node, "color"), &color->alpha) &&
           lab_read_value(reader, lab_get(node, "constant"), &draw->blend_constant);
}

static bool read_color_mask(lab_reader *reader, const lab_node *node, ls_color_state *color) {
    static const char channels[] = "rgba";
    if (!node)
        return true;
    if (!is_none(node) && (!node->text[0] || node->text[strspn(node->text, channels)]))
        return LS_FAIL_AT(reader->error, node->place,
                          "'color_mask' is the channels to write, such as rgb, or none");
    for (unsigned i = 0; i < 4; i++)
        if (is_none(node) || !strchr(node->text, channels[i]))
            color->protected_channels |= (uint8_t)(1U << i);
    return true;
}

// `blend` and `color_mask` serve every target, or are lists with an entry for each.
static bool pick_for_target(lab_reader *reader, const lab_node **node, const lab_draw *draw,
                            size_t target) {
    if (!*node || (*node)->kind != LAB_LIST)
        return true;
    if ((*node)->items.count != draw->targets.count)
        return LS_FAIL_AT(reader->error, (*node)->place,
                          "this list needs an entry for each of the %zu target(s)",
                          draw->targets.count);
    *node = (*node)->items.items[target];
    return true;
}

static bool read_targets(lab_reader *reader, const lab_node *pass, lab_draw *draw) {
    const lab_node *target = lab_get(pass, "target"), *clear = lab_get(pass, "clear");
    if (target)
        draw->targets.count = 0;
    draw->keeps_target = is_none(clear);
    if (!lab_read_names(reader, is_none(target) ? NULL : target, &draw->targets) ||
        !lab_read_value(reader, draw->keeps_target ? NULL : clear, &draw->clear))
        return false;
    if (target && draw->targets.count > LS_MAX_COLOR_TARGETS)
        return LS_FAIL_AT(reader->error, target->place, "more targets than the limit of %d",
                          LS_MAX_COLOR_TARGETS);
    for (size_t i = 0; i < draw->targets.count; i++) {
        const lab_node *blend = lab_get(pass, "blend"), *mask = lab_get(pass, "color_mask");
        if (!pick_for_target(reader, &blend, draw, i) || !pick_for_target(reader, &mask, draw, i) ||
            !read_one_blend(reader, blend, draw, &draw->state.colors[i]) ||
            !read_color_mask(reader, mask, &draw->state.colors[i]))
            return false;
    }
    return true;
}

bool lab_read_draw_state(lab_reader *reader, const lab_node *pass, lab_draw *draw) {
    return lab_read_name(reader, lab_get(pass, "camera"), &draw->camera) &&
           read_rasterization(reader, pass, draw) &&
           read_depth(reader, lab_get(pass, "depth"), draw) &&
           read_stencil(reader, lab_get(pass, "stencil"), draw) && read_targets(reader, pass, draw);
}
