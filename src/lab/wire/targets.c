// What each draw pass draws into: its colour targets, its depth image, and their multisampled
// twins.
#include "backend/formats.h"
#include "lab/wire/internal.h"

#include <string.h>

static bool take_size(wired_lab *wired, wired_pass *pass, lab_name name, runner_id image) {
    const ls_image_desc *desc = wired_image_desc(wired, image);
    if (pass->width && (desc->width != pass->width || desc->height != pass->height))
        return LS_FAIL_AT(wired->error, name.place,
                          "'%s' is %ux%u, and the pass's first target is %ux%u", name.text,
                          desc->width, desc->height, pass->width, pass->height);
    pass->width = desc->width;
    pass->height = desc->height;
    return true;
}

static runner_id add_hidden_image(wired_lab *wired, const wired_pass *pass, const char *owner,
                                  const char *role, ls_format format) {
    const char *label = ls_xasprintf(&wired->arena, "%s (%s)", owner, role);
    return wire_add_image(wired,
                          (ls_image_desc){label, pass->width, pass->height, format, pass->samples},
                          pass->declared->place);
}

// The nearest draw before this one that has the same first target.
static const wired_pass *find_predecessor(const wired_lab *wired, const wired_pass *pass,
                                          uint32_t samples) {
    const wired_pass *found = NULL;
    for (size_t i = 0; i < wired->passes.count && wired->passes.items[i] != pass; i++) {
        const wired_pass *other = wired->passes.items[i];
        if (other->colors[0] == pass->colors[0] && other->samples &&
            (!samples || other->samples == samples))
            found = other;
    }
    return found;
}

static bool wire_multisampling(wired_lab *wired, wired_pass *pass) {
    const lab_draw *draw = &pass->declared->draw;
    if (draw->depth_image.text || !draw->targets.count)
        return LS_FAIL_AT(
            wired->error, draw->samples.place,
            "a multisampled pass needs a colour target, and cannot name its depth image");
    const wired_pass *earlier = find_predecessor(wired, pass, pass->samples);
    for (size_t i = 0; i < draw->targets.count; i++) {
        const ls_image_desc target = *wired_image_desc(wired, pass->colors[i]);
        pass->multisampled[i] =
            earlier && earlier->colors[i] == pass->colors[i]
                ? earlier->multisampled[i]
                : add_hidden_image(wired, pass, target.label, "multisampled", target.format);
    }
    pass->depth = earlier ? earlier->depth
                          : add_hidden_image(wired, pass, draw->targets.items[0].text,
                                             "multisampled depth", LS_FORMAT_D32);
    return true;
}

// Samples are kept apart from the resolved image, so a pass sees only those of its own count.
static bool check_same_samples(wired_lab *wired, const wired_pass *pass) {
    const lab_draw *draw = &pass->declared->draw;
    const wired_pass *earlier = pass->colors[0] ? find_predecessor(wired, pass, 0) : NULL;
    bool only_overlays =
        pass->samples == 1 && draw->state.depth.test == LS_COMPARE_ALWAYS && !draw->has_stencil;
    if (!earlier || earlier->samples == pass->samples || draw->clear.given || only_overlays)
        return true;
    (void)LS_FAIL_AT(wired->error, pass->declared->place,
                     "this pass has %u sample(s) a pixel, and draws over one that has %u",
                     pass->samples, earlier->samples);
    return LS_HINT(wired->error, "give both the same 'samples', or give this one a 'clear'");
}

static bool wire_named_depth(wired_lab *wired, wired_pass *pass) {
    lab_name name = pass->declared->draw.depth_image;
    wired_image *image = wired_image_named(wired, name.text);
    if (!image && !wired_buffer_named(wired, name.text)) { // naming it here is enough to declare it
        ls_image_desc desc = {name.text, pass->width ? pass->width : wired->width,
                              pass->height ? pass->height : wired->height, LS_FORMAT_D32};
        image = LS_XAPPEND(&wired->arena, &wired->images);
        *image = (wired_image){name.text, wire_add_image(wired, desc, name.place)};
    }
    if (!image || !ls_formats[wired_image_desc(wired, image->id)->format].depth)
        return LS_FAIL_AT(wired->error, name.place, "'%s' is not an image of the format d32",
                          name.text);
    pass->depth = image->id;
    return take_size(wired, pass, name, image->id);
}

static void wire_own_depth(wired_lab *wired, wired_pass *pass) {
    const lab_names *targets = &pass->declared->draw.targets;
    wired_image *owner =
        targets->count ? wired_image_named(wired, targets->items[0].text) : wired->images.items;
    take_size(wired, pass, (lab_name){owner->name}, owner->id);
    if (!owner->depth)
        owner->depth = add_hidden_image(wired, pass, owner->name, "depth", LS_FORMAT_D32);
    pass->depth = owner->depth;
}

// Passes on one target share a depth image, even a named one. With no target, it is the screen's.
static bool wire_shared_depth(wired_lab *wired, wired_pass *pass) {
    const wired_pass *earlier = pass->colors[0] ? find_predecessor(wired, pass, 1) : NULL;
    if (earlier)
        pass->depth = earlier->depth;
    else
        wire_own_depth(wired, pass);
    return true;
}

static void provide_stencil(wired_lab *wired, const wired_pass *pass) {
    if (pass->declared->draw.has_stencil)
        wired_image_desc(wired, pass->depth)->format = LS_FORMAT_D32_S8;
}

bool wire_release_sampled_depth(wired_lab *wired, wired_pass *pass) {
    for (size_t i = 0;
         pass->depth && !pass->declared->draw.depth_image.text && i < pass->bindings.count; i++)
        if (pass->bindings.items[i].binding.image == pass->depth) {
            wire_own_depth(wired, pass);
            provide_stencil(wired, pass);
        }
    return true;
}

static bool wire_camera(wired_lab *wired, wired_pass *pass) {
    lab_name name = pass->declared->draw.camera;
    if (!name.text)
        return true;
    ls_suggestion suggestion = {.wanted = name.text};
    for (pass->camera = 1; pass->camera < wired->cameras.count; pass->camera++) {
        wired_camera *camera = &wired->cameras.items[pass->camera];
        if (strcmp(camera->declared->name.text, name.text) == 0) {
            camera->aspect =
                camera->aspect > 0 ? camera->aspect : (double)pass->width / pass->height;
            return true;
        }
        ls_suggestion_offer(&suggestion, camera->declared->name.text);
    }
    return LS_FAIL_SUGGESTING(&suggestion, wired->error, name.place, "'cameras' has no camera '%s'",
                              name.text);
}

bool wire_targets(wired_lab *wired, wired_pass *pass) {
    const lab_draw *draw = &pass->declared->draw;
    if (pass->declared->kind == LAB_COMPUTE) {
        pass->width = wired->width;
        pass->height = wired->height;
        return true;
    }
    for (size_t i = 0; i < draw->targets.count; i++) {
        const wired_image *image = wired_image_named(wired, draw->targets.items[i].text);
        if (!image)
            return wired_fail_missing(wired, draw->targets.items[i], WIRED_IMAGES);
        pass->colors[i] = image->id;
        if (!take_size(wired, pass, draw->targets.items[i], image->id))
            return false;
    }
    int64_t samples = 1;
    if (!lab_evaluate_integers(&draw->samples, &wired->params,
                               (lab_expected){"samples", 1, 1, 1, 64}, &samples))
        return false;
    if (samples & (samples - 1))
        return LS_FAIL_AT(wired->error, draw->samples.place, "'samples' must be a power of two");
    pass->samples = (uint32_t)samples;
    if (!(samples > 1              ? wire_multisampling
          : draw->depth_image.text ? wire_named_depth
                                   : wire_shared_depth)(wired, pass))
        return false;
    provide_stencil(wired, pass);
    return check_same_samples(wired, pass) && wire_camera(wired, pass);
}
