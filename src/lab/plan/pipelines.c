// A pass needs one pipeline for each set of specialization constants, vertex formats and state
// numbers that it runs with. They are added as planning first meets them.
#include "lab/plan/internal.h"
#include "shader/reflect/footprint.h"
#include "shader/reflect/lengths.h"

#include <math.h>
#include <string.h>

// The parts of a draw's state that are expressions.
typedef struct state_numbers {
    double bias[2], blend_constant[4], stencil[2][3];
} state_numbers;

typedef struct plan_variant {
    const wired_pass *pass;
    const wired_input *input;
    ls_constant *constants;
    size_t constant_count;
    state_numbers numbers;
    lab_switches switches;
    ls_topology topology; // these three follow the part of a model
    bool culls, blends;
} plan_variant;

static bool evaluate_stencil(lab_planner *planner, const lab_stencil *stencil, double numbers[3]) {
    const struct {
        const lab_value *value;
        const char *key;
        int64_t fallback;
    } rows[] = {{&stencil->reference, "reference", 0},
                {&stencil->compare_mask, "compare_mask", 255},
                {&stencil->write_mask, "write_mask", 255}};
    for (size_t i = 0; i < LS_COUNT(rows); i++) {
        int64_t number = rows[i].fallback;
        if (!lab_evaluate_integers(rows[i].value, &planner->scope,
                                   (lab_expected){rows[i].key, 1, 1, 0, 255}, &number))
            return false;
        numbers[i] = (double)number;
    }
    return true;
}

static bool evaluate_state(lab_planner *planner, const lab_draw *draw, state_numbers *numbers) {
    return lab_evaluate_floats(&draw->depth_bias, &planner->scope, (lab_expected){"bias", 1, 2},
                               numbers->bias) &&
           lab_evaluate_floats(&draw->blend_constant, &planner->scope,
                               (lab_expected){"constant", 4, 4}, numbers->blend_constant) &&
           (!draw->has_stencil ||
            (evaluate_stencil(planner, &draw->front_stencil, numbers->stencil[0]) &&
             evaluate_stencil(planner, &draw->back_stencil, numbers->stencil[1])));
}

static bool same_numbers(const double *a, const double *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i] && !(isnan(a[i]) && isnan(b[i])))
            return false;
    return true;
}

// The stages from rasterization on cull and fill as their subject does. The wireframes have their
// own depth test, and show everything.
static lab_switches switches_for(const lab_planner *planner, const wired_pass *pass) {
    if (pass->shows_stage && pass->declared->draw.state.depth.test == LS_COMPARE_NONE)
        return (lab_switches){planner->switches.cull, planner->switches.polygon};
    return pass == planner->wired->stages.subject ? planner->switches : (lab_switches){0};
}

static bool same_variant(const plan_variant *a, const plan_variant *b) {
    if (a->pass != b->pass || memcmp(&a->switches, &b->switches, sizeof a->switches) != 0 ||
        a->constant_count != b->constant_count || a->topology != b->topology ||
        a->culls != b->culls || a->blends != b->blends)
        return false;
    for (size_t i = 0; i < a->constant_count; i++)
        if (a->constants[i].id != b->constants[i].id ||
            !same_numbers(&a->constants[i].value, &b->constants[i].value, 1))
            return false;
    const state_numbers *x = &a->numbers, *y = &b->numbers;
    return wire_same_formats(a->input, b->input) && same_numbers(x->bias, y->bias, 2) &&
           same_numbers(x->blend_constant, y->blend_constant, 4) &&
           same_numbers(x->stencil[0], y->stencil[0], 3) &&
           same_numbers(x->stencil[1], y->stencil[1], 3);
}

static ls_graphics_desc graphics_of(const wired_lab *wired, const plan_variant *variant) {
    const state_numbers *numbers = &variant->numbers;
    const lab_switches *switches = &variant->switches;
    ls_graphics_desc desc = wired_graphics_desc(wired, variant->pass, variant->input);
    desc.topology = variant->topology;
    desc.cull = switches->cull   ? (ls_cull)(switches->cull - 1)
                : variant->culls ? LS_CULL_BACK
                                 : desc.cull;
    desc.polygon = switches->polygon ? (ls_polygon)(switches->polygon - 1) : desc.polygon;
    desc.depth.test = switches->depth ? (ls_compare)switches->depth : desc.depth.test;
    desc.depth.write &= !variant->blends;
    if (switches->blend || variant->blends) {
        ls_color_state first = desc.colors[0];
        desc.colors[0] = lab_blend_presets[switches->blend ? switches->blend - 1 : LAB_BLEND_ALPHA];
        desc.colors[0].format = first.format;
        desc.colors[0].protected_channels = first.protected_channels;
    }
    desc.constants = variant->constants;
    desc.constant_count = variant->constant_count;
    desc.depth.bias = (float)numbers->bias[0];
    desc.depth.bias_slope = (float)numbers->bias[1];
    for (size_t i = 0; i < 4; i++)
        desc.blend_constant[i] = (float)numbers->blend_constant[i];
    for (size_t face = 0; variant->pass->declared->draw.has_stencil && face < 2; face++) {
        ls_stencil_state *stencil = face ? &desc.back_stencil : &desc.front_stencil;
        stencil->reference = (uint8_t)numbers->stencil[face][0];
        stencil->ignored_bits = (uint8_t)(255 - numbers->stencil[face][1]);
        stencil->protected_bits = (uint8_t)(255 - numbers->stencil[face][2]);
    }
    return desc;
}

// Uniforms, push constants and bindings were wired for one set of lengths.
static bool check_lengths(lab_planner *planner, const plan_variant *variant,
                          const ls_shader *wired) {
    if (!wired || !wired->is_resizable)
        return true;
    const ls_shader *now = ls_shader_resize(wired, variant->constants, variant->constant_count,
                                            &planner->arena, planner->error);
    if (!now)
        return false;
    const char *changed = now->push.size > wired->push.size ? now->push.name : NULL;
    for (size_t i = 0; i < now->slot_count; i++) {
        const ls_slot *slot = &now->slots[i];
        if (slot->used && (slot->count != wired->slots[i].count ||
                           (slot->kind == LS_SLOT_UNIFORM_BUFFER &&
                            slot->block.size > wired->slots[i].block.size)))
            changed = slot->name;
    }
    return !changed ||
           LS_FAIL_AT(planner->error, variant->pass->declared->place,
                      "a specialization constant sizes '%s', so it cannot follow a loop, a frame "
                      "or an object",
                      changed) ||
           LS_HINT(planner->error, "give it one value, in 'params' or the pass's 'set'");
}

static bool add_pipeline(lab_planner *planner, plan_variant variant) {
    ls_place place = variant.pass->declared->place;
    if (planner->variants.count == LAB_PIPELINE_LIMIT) {
        (void)LS_FAIL_AT(planner->error, place, "the lab needs more pipelines than the limit of %d",
                         LAB_PIPELINE_LIMIT);
        return LS_HINT(planner->error,
                       "each value of a specialization constant, a bias or a stencil number "
                       "makes one; a push constant can change freely");
    }
    for (size_t stage = 0; stage < LS_COUNT(variant.pass->shaders); stage++)
        if (!check_lengths(planner, &variant, variant.pass->shaders[stage]))
            return false;
    size_t size = variant.constant_count * sizeof *variant.constants;
    variant.constants = memcpy(ls_xalloc(&planner->kept, 1, size), variant.constants, size);
    *LS_XAPPEND(&planner->kept, &planner->variants) = variant;

    runner_pipeline_resource *pipeline = LS_XAPPEND(&planner->kept, &planner->resources.pipelines);
    pipeline->place = place;
    if (variant.input) {
        pipeline->graphics = graphics_of(planner->wired, &variant);
        return true;
    }
    ls_footprint footprint = {0};
    pipeline->compute = (ls_compute_desc){NULL, variant.pass->shaders[LS_STAGE_COMPUTE],
                                          variant.constants, variant.constant_count};
    bool ok = ls_shader_footprint(pipeline->compute.shader, variant.constants,
                                  variant.constant_count, &footprint, planner->error);
    memcpy(pipeline->workgroup_size, footprint.workgroup_size, sizeof footprint.workgroup_size);
    return ok;
}

bool plan_pipeline(lab_planner *planner, const wired_pass *pass, const wired_object *object,
                   runner_id *pipeline) {
    plan_variant wanted = {pass, object ? object->input : NULL,
                           .switches = switches_for(planner, pass)};
    const media_part *part = planner->part;
    if (object)
        wanted.topology = part ? part->topology : object->input->topology;
    wanted.culls = part && pass->culls_parts && part->material.is_single_sided;
    wanted.blends = part && pass->blends_parts && part->material.alpha_mode == MEDIA_ALPHA_BLEND;
    if (!plan_constants(planner, pass, object, &wanted.constants, &wanted.constant_count) ||
        (object && !evaluate_state(planner, &pass->declared->draw, &wanted.numbers)))
        return false;
    for (*pipeline = 1; *pipeline <= planner->variants.count; ++*pipeline)
        if (same_variant(&planner->variants.items[*pipeline - 1], &wanted))
            return true;
    return add_pipeline(planner, wanted);
}
