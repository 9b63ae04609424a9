// The order of wiring, and the list of passes.
#include "lab/wire/addresses.h"

#include <string.h>

static bool is_taken(const wired_lab *wired, const char *name) {
    for (size_t i = 0; i < wired->measured.count; i++)
        if (wired->measured.items[i].name && strcmp(wired->measured.items[i].name, name) == 0)
            return true;
    return false;
}

static bool runs_shaders(const wired_pass *pass) {
    return pass->declared->kind == LAB_COMPUTE || pass->declared->kind == LAB_DRAW;
}

static bool list_passes(wired_lab *wired, const lab_passes *passes, const lab_variable *names) {
    static const ls_number first_turn = {.is_integer = true};
    for (const lab_pass *declared = passes->items; declared < passes->items + passes->count;
         declared++) {
        wired_pass *pass = LS_XNEW(&wired->arena, wired_pass);
        *pass = (wired_pass){.declared = declared, .names = names, .result = wired->measured.count};
        *LS_XAPPEND(&wired->arena, &wired->passes) = pass;
        if (runs_shaders(pass) && declared->name.text && is_taken(wired, declared->name.text))
            return LS_FAIL_AT(wired->error, declared->name.place, "another pass is named '%s'",
                              declared->name.text);
        if (runs_shaders(pass))
            *LS_XAPPEND(&wired->arena, &wired->measured) =
                (results_pass){.name = declared->name.text, .is_draw = declared->kind == LAB_DRAW};
        lab_variable *index = LS_XNEW(&wired->arena, lab_variable);
        *index = (lab_variable){declared->index.text, &first_turn, 1, names, .is_index = true};
        size_t before = wired->passes.count;
        if (declared->body.count &&
            !list_passes(wired, &declared->body, index->name ? index : names))
            return false;
        pass->body_length = wired->passes.count - before;
    }
    return true;
}

// A pass without a name is called after its last shader: `blur`, then `blur-2`.
static bool name_pass(wired_lab *wired, wired_pass *pass) {
    const lab_names *shaders = &pass->declared->shaders;
    const char *file =
        shaders->count ? ls_path_name(shaders->items[shaders->count - 1].text) : "draw";
    const char *stem = ls_xasprintf(&wired->arena, "%.*s", (int)strcspn(file, "."), file);
    const char *name = stem;
    if (wired->measured.items[pass->result].name)
        return true;
    for (size_t number = 2; is_taken(wired, name); number++)
        name = ls_xasprintf(&wired->arena, "%s-%zu", stem, number);
    wired->measured.items[pass->result].name = name;
    return true;
}

static bool for_each_pass(wired_lab *wired, bool (*step)(wired_lab *, wired_pass *)) {
    for (size_t i = 0; i < wired->passes.count; i++)
        if (runs_shaders(wired->passes.items[i]) && !step(wired, wired->passes.items[i]))
            return false;
    return true;
}

static bool are_alike(const ls_image_desc *a, const ls_image_desc *b) {
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           a->mipmaps == b->mipmaps && a->cube == b->cube;
}

// Everything wired so far must stay true whichever of the two a name stands for.
static bool wire_swap(wired_lab *wired, wired_pass *pass) {
    const lab_name *names = pass->declared->swap.items;
    const wired_buffer *a = wired_buffer_named(wired, names[0].text),
                       *b = wired_buffer_named(wired, names[1].text);
    const wired_image *c = wired_image_named(wired, names[0].text),
                      *d = wired_image_named(wired, names[1].text);
    if (!a && !c)
        return wired_fail_missing(wired, names[0], WIRED_BUFFERS | WIRED_IMAGES);
    if (a ? !b : !d)
        return wired_fail_missing(wired, names[1], a ? WIRED_BUFFERS : WIRED_IMAGES);
    pass->swaps_images = !a;
    pass->swap[0] = a ? a->id : c->id;
    pass->swap[1] = a ? b->id : d->id;
    bool alike =
        a ? wired_buffer_desc(wired, a->id)->size == wired_buffer_desc(wired, b->id)->size &&
                a->accessor.type == b->accessor.type && a->length == b->length
          : are_alike(wired_image_desc(wired, c->id), wired_image_desc(wired, d->id));
    return alike || LS_FAIL_AT(wired->error, names[0].place,
                               "'%s' and '%s' differ in size or type, so they cannot trade names",
                               names[0].text, names[1].text);
}

static bool wire_swaps(wired_lab *wired) {
    for (size_t i = 0; i < wired->passes.count; i++)
        if (wired->passes.items[i]->declared->swap.count &&
            !wire_swap(wired, wired->passes.items[i]))
            return false;
    return true;
}

static bool wire_frame(wired_lab *wired) {
    const lab_description *lab = wired->lab;
    const lab_request *request = wired->request;
    int64_t size[2] = {LAB_DEFAULT_WIDTH, LAB_DEFAULT_HEIGHT};
    wired->frames = 1;
    if (!lab_evaluate_integers(&lab->size, &wired->params,
                               (lab_expected){"size", 2, 2, 1, MEDIA_MAX_IMAGE_SIDE}, size) ||
        !lab_evaluate_integers(&lab->frames, &wired->params,
                               (lab_expected){"frames", 1, 1, 1, LAB_FRAME_LIMIT}, &wired->frames))
        return false;
    wired->own_aspect = (float)size[0] / (float)size[1];
    wired->width = request->width ? request->width : (uint32_t)size[0];
    wired->height = request->height ? request->height : (uint32_t)size[1];
    wired->is_resized = lab->size.given && (wired->width != size[0] || wired->height != size[1]);
    wired->frames = request->frames ? request->frames : wired->frames;
    for (size_t i = 0; i < lab->cameras.count; i++)
        LS_XAPPEND(&wired->arena, &wired->cameras)->declared = &lab->cameras.items[i];
    return true;
}

static bool confine(wired_lab *wired, wired_pass *pass) {
    if (pass->declared->submitted)
        wire_divert_writes(wired, pass);
    return true;
}

bool lab_wire(const lab_description *lab, const lab_request *request, wired_lab *wired,
              ls_error *error) {
    *wired = (wired_lab){.lab = lab, .request = request, .error = error, .params.error = error};
    // Each step covers every pass before the next begins: a pass may sample a depth image that a
    // later pass names, or draw from structs that only a later pass's shader declares.
    return wire_params(wired) && wire_frame(wired) && wire_images(wired) && wire_buffers(wired) &&
           list_passes(wired, &lab->passes, wired->params.innermost) &&
           for_each_pass(wired, name_pass) && for_each_pass(wired, wire_targets) &&
           for_each_pass(wired, wire_shaders) && for_each_pass(wired, wire_lengths) &&
           wire_check_names(wired) && for_each_pass(wired, wire_bindings) &&
           for_each_pass(wired, wire_references) &&
           for_each_pass(wired, wire_release_sampled_depth) && wire_struct_buffers(wired) &&
           for_each_pass(wired, wire_inputs) && for_each_pass(wired, wire_members) &&
           wire_swaps(wired) && for_each_pass(wired, wire_reach) && for_each_pass(wired, confine) &&
           wire_dialects(wired) && wire_check_expectations(wired) && wire_stage_pictures(wired);
}
