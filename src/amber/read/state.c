// Fixed-function state: samplers, the viewport, depth, stencil and blending. Each list of words is
// in the order of the enumeration that it stands for.
#include "amber/read/reader.h"

static ls_compare read_compare(amber_scanner *scanner) {
    return (ls_compare)(LS_COMPARE_NEVER + amber_pick(scanner, AMBER_COMPARE_OPS));
}

static ls_wrap read_wrap(amber_scanner *scanner) {
    if (amber_accept(scanner, "mirror_clamp_to_edge")) // as Amber itself spells it
        return LS_WRAP_MIRROR_ONCE;
    return (ls_wrap)amber_pick(
        scanner, "repeat clamp_to_edge mirrored_repeat clamp_to_border mirrored_clamp_to_edge");
}

void amber_read_sampler(amber_reader *reader) {
    enum { U, V, W, MAGNIFY, MINIFY, BORDER, LEAST, GREATEST, NORMAL, UNNORMAL, COMPARES, COMPARE };
    amber_scanner *scanner = &reader->scanner;
    amber_sampler *sampler =
        amber_declare(reader, &reader->script->samplers, "sampler", sizeof *sampler);
    ls_sampler_state state = {LS_FILTER_NEAREST, LS_FILTER_NEAREST, LS_FILTER_NEAREST,
                              .greatest_level = 1, .compare = LS_COMPARE_NEVER};
    bool compares = false;
    while (amber_has_more(scanner)) {
        int option =
            amber_pick(scanner, "ADDRESS_MODE_U ADDRESS_MODE_V ADDRESS_MODE_W MAG_FILTER "
                                "MIN_FILTER BORDER_COLOR MIN_LOD MAX_LOD NORMALIZED_COORDS "
                                "UNNORMALIZED_COORDS COMPARE COMPARE_OP");
        switch (option) {
        case MAGNIFY: state.magnify = (ls_filter)amber_pick(scanner, "linear nearest"); break;
        case MINIFY: state.minify = (ls_filter)amber_pick(scanner, "linear nearest"); break;
        case BORDER:
            state.border = (ls_border)amber_pick(
                scanner, "float_transparent_black int_transparent_black float_opaque_black "
                         "int_opaque_black float_opaque_white int_opaque_white");
            break;
        case LEAST: state.least_level = amber_real(scanner); break;
        case GREATEST: state.greatest_level = amber_real(scanner); break;
        case NORMAL:
        case UNNORMAL: state.is_unnormalized = option == UNNORMAL; break;
        case COMPARES: compares = amber_on_or_off(scanner); break;
        case COMPARE: state.compare = read_compare(scanner); break;
        default: state.wraps[option - U] = read_wrap(scanner);
        }
    }
    if (state.is_unnormalized)
        state.least_level = state.greatest_level = 0;
    if (!(state.least_level <= state.greatest_level))
        amber_fail(scanner, "MAX_LOD, which is 1 by default, is less than MIN_LOD");
    state.compare = compares ? state.compare : LS_COMPARE_NONE;
    sampler->state = state;
}

void amber_read_viewport(amber_reader *reader, amber_pipeline *pipeline) {
    amber_scanner *scanner = &reader->scanner;
    ls_pipeline_extras *extras = &pipeline->extras;
    extras->has_viewport = true;
    for (size_t i = 0; i < 4; i++) {
        if (i == 2)
            amber_pick(scanner, "SIZE");
        extras->viewport[i] = amber_real(scanner);
    }
    extras->depth_range[0] = 0;
    extras->depth_range[1] = 1;
    while (amber_has_more(scanner)) {
        int end = amber_pick(scanner, "MIN_DEPTH MAX_DEPTH");
        extras->depth_range[end] = amber_real(scanner);
        if (!(extras->depth_range[end] >= 0 && extras->depth_range[end] <= 1))
            amber_fail(scanner, "a depth is from 0 to 1");
    }
}

static float read_labelled(amber_scanner *scanner, const char *label) {
    amber_pick(scanner, label);
    return amber_real(scanner);
}

void amber_read_depth(amber_reader *reader, amber_pipeline *pipeline) {
    enum { TEST, WRITE, COMPARE, CLAMP, BOUNDS };
    amber_scanner *scanner = &reader->scanner;
    ls_depth_state *depth = &pipeline->state.depth;
    ls_pipeline_extras *extras = &pipeline->extras;
    for (ls_place opening = scanner->place; amber_in_block(scanner, opening);)
        switch (amber_pick(scanner, "TEST WRITE COMPARE_OP CLAMP BOUNDS BIAS END")) {
        case TEST: pipeline->tests_depth = amber_on_or_off(scanner); break;
        case WRITE: depth->write = amber_on_or_off(scanner); break;
        case COMPARE: depth->test = read_compare(scanner); break;
        case CLAMP: extras->clamps_depth = amber_on_or_off(scanner); break;
        case BOUNDS:
            extras->depth_bounds[0] = read_labelled(scanner, "min");
            extras->depth_bounds[1] = read_labelled(scanner, "max");
            extras->has_depth_bounds = extras->depth_bounds[0] > 0 || extras->depth_bounds[1] < 1;
            break;
        default:
            depth->bias = read_labelled(scanner, "constant");
            extras->bias_limit = read_labelled(scanner, "clamp");
            depth->bias_slope = read_labelled(scanner, "slope");
        }
}

static ls_stencil_op read_stencil_op(amber_scanner *scanner) {
    return (ls_stencil_op)amber_pick(scanner, "keep zero replace increment_and_clamp "
                                              "decrement_and_clamp invert increment_and_wrap "
                                              "decrement_and_wrap");
}

static void read_face(amber_scanner *scanner, amber_pipeline *pipeline, ls_stencil_state *face) {
    enum { TEST, FAIL, PASS, DEPTH_FAIL, COMPARE, COMPARE_MASK, WRITE_MASK };
    for (ls_place opening = scanner->place; amber_in_block(scanner, opening);)
        switch (amber_pick(scanner, "TEST FAIL_OP PASS_OP DEPTH_FAIL_OP COMPARE_OP COMPARE_MASK "
                                    "WRITE_MASK REFERENCE END")) {
        case TEST: pipeline->tests_stencil = amber_on_or_off(scanner); break;
        case FAIL: face->fail = read_stencil_op(scanner); break;
        case PASS: face->pass = read_stencil_op(scanner); break;
        case DEPTH_FAIL: face->depth_fail = read_stencil_op(scanner); break;
        case COMPARE: face->test = read_compare(scanner); break;
        case COMPARE_MASK:
            face->ignored_bits = (uint8_t)~amber_whole(scanner, 0, UINT32_MAX);
            break;
        case WRITE_MASK:
            face->protected_bits = (uint8_t)~amber_whole(scanner, 0, UINT32_MAX);
            break;
        default: face->reference = (uint8_t)amber_whole(scanner, 0, UINT32_MAX);
        }
}

void amber_read_stencil(amber_reader *reader, amber_pipeline *pipeline) {
    enum { FRONT, BACK };
    amber_scanner *scanner = &reader->scanner;
    int faces = amber_pick(scanner, "front back front_and_back");
    amber_scanner again = *scanner;
    if (faces != BACK)
        read_face(scanner, pipeline, &pipeline->state.front_stencil);
    if (faces != FRONT)
        read_face(faces == BACK ? scanner : &again, pipeline, &pipeline->state.back_stencil);
}

static ls_blend_op read_blend_op(amber_scanner *scanner) {
    int misspelt = amber_try(scanner, "substract reverse_substract"); // as the document has them
    if (amber_try(scanner,
                  "zero src dst src_over dst_over src_in dst_in src_out dst_out src_atop "
                  "dst_atop xor multiply screen overlay darken lighten color_dodge "
                  "color_burn hard_light soft_light difference exclusion invert invert_rgb "
                  "linear_dodge linear_burn vivid_light linear_light pin_light hard_mix "
                  "hsl_hue hsl_saturation hsl_color hsl_luminosity plus plus_clamped "
                  "plus_clamped_alpha plus_darker minus minus_clamped contrast invert_org "
                  "red green blue") >= 0)
        amber_refuse(scanner, "the extension VK_EXT_blend_operation_advanced");
    return (ls_blend_op)(misspelt >= 0
                             ? LS_BLEND_SUBTRACT + misspelt
                             : amber_pick(scanner, "add subtract reverse_subtract min max"));
}

void amber_read_blend(amber_reader *reader, amber_pipeline *pipeline) {
    amber_scanner *scanner = &reader->scanner;
    ls_color_state *color = pipeline->state.colors;
    color->blend = true;
    for (ls_place opening = scanner->place; amber_in_block(scanner, opening);) {
        int option = amber_pick(scanner, "SRC_COLOR_FACTOR DST_COLOR_FACTOR COLOR_OP "
                                         "SRC_ALPHA_FACTOR DST_ALPHA_FACTOR ALPHA_OP END");
        ls_blend_equation *equation = option < 3 ? &color->color : &color->alpha;
        if (option % 3 == 2)
            equation->op = read_blend_op(scanner);
        else
            *(option % 3 ? &equation->dst : &equation->src) = (ls_blend_factor)amber_pick(
                scanner, "zero one src_color one_minus_src_color dst_color one_minus_dst_color "
                         "src_alpha one_minus_src_alpha dst_alpha one_minus_dst_alpha "
                         "constant_color one_minus_constant_color constant_alpha "
                         "one_minus_constant_alpha src_alpha_saturate src1_color "
                         "one_minus_src1_color src1_alpha one_minus_src1_alpha");
    }
}
