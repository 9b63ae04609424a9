// What the runner asks of the simulator, and how `--quick` has it examine another device's work.
#include "backend/texels.h"
#include "gpu/unstable.h"
#include "runner/runner.h"

#include <stdlib.h>

void runner_reset_probe(runner_state *runner) {
    ls_probe *probe = ls_device_probe(runner->device);
    if (!probe)
        return;
    probe->findings = &runner->ignored;
    probe->counts = NULL;
    probe->ledger = NULL;
    probe->traces = probe->records = probe->follows_nans = false;
    probe->watch = (ls_watch){0};
    probe->pixels = (ls_pixels){0};
}

// The accounts are made before the resources are.
static ls_ledger *ready_ledger(const runner_state *runner) {
    ls_ledger *ledger = runner->ledger;
    size_t buffers = runner->resources->buffers.count;
    for (size_t i = 0; ledger && i < ledger->count && !ledger->accounts[i].resource; i++)
        ledger->accounts[i].resource = i < buffers ? (const void *)runner->buffers.items[i + 1]
                                                   : runner->images.items[i - buffers + 1];
    return ledger;
}

void runner_aim_probe(runner_state *runner, size_t pass, bool measured) {
    ls_probe *probe = ls_device_probe(runner->device);
    const runner_questions *questions = &runner->questions;
    if (!probe)
        return;
    runner_reset_probe(runner);
    runner_pass_questions asked = {0};
    if (questions->of_pass && measured)
        asked = questions->of_pass[pass];
    probe->records = asked.records;
    probe->follows_nans = questions->pixels.region.width || questions->pixels.chosen.width;
    if (asked.tells_pixels)
        probe->pixels = questions->pixels;
    probe->findings = &runner->results->findings;
    probe->pass = pass;
    probe->ledger = ready_ledger(runner);
    probe->counts = measured ? runner->results->passes.items[pass].counts : NULL;
    probe->traces = questions->traces && measured && pass == questions->traced_pass;
    for (size_t axis = 0; probe->traces && axis < 3; axis++)
        probe->traced[axis] = questions->traced[axis];
    if (questions->watched_size)
        probe->watch = (ls_watch){questions->watches_image
                                      ? (const void *)runner->images.items[questions->watched]
                                      : runner->buffers.items[questions->watched],
                                  questions->watched_offset, questions->watched_size};
}

static bool copy_buffer(runner_state *from, runner_state *to, runner_id id) {
    if (!id || id == RUNNER_UNIFORMS)
        return true;
    char *bytes = runner_read_bytes(from, id);
    bool ok = bytes && ls_buffer_write(to->buffers.items[id], 0,
                                       ls_buffer_size(to->buffers.items[id]), bytes, from->error);
    free(bytes);
    return ok;
}

// The host cannot reach a multisampled image, so the simulator sees zeros in one.
static bool copy_image(runner_state *from, runner_state *to, runner_id id) {
    const ls_image_desc *desc = id ? &from->resources->images.items[id - 1].desc : NULL;
    if (!desc || desc->samples > 1)
        return true;
    media_image image = {0};
    bool ok = runner_read_texels(from, id, &image) &&
              ls_image_write(to->images.items[id], ls_image_bytes(desc), image.data, from->error);
    media_image_finish(&image);
    return ok;
}

bool runner_share_inputs(runner_state *runner, const runner_work *work) {
    bool ok = copy_buffer(runner, runner->simulator, work->indirect.buffer);
    for (size_t i = 0; ok && i < work->binding_count; i++)
        ok = copy_buffer(runner, runner->simulator, work->bindings[i].at.buffer) &&
             copy_image(runner, runner->simulator, work->bindings[i].image);
    return ok;
}

bool runner_share_all(runner_state *from, runner_state *to) {
    bool ok = true;
    for (runner_id id = 1; ok && id < from->buffers.count; id++)
        ok = copy_buffer(from, to, id);
    for (runner_id id = 1; ok && id < from->images.count; id++)
        ok = copy_image(from, to, id);
    return ok;
}

void runner_note_pixel(runner_state *runner, const media_image *picture) {
    ls_rect chosen = runner->questions.pixels.chosen;
    results_run *results = runner->results;
    size_t texel = (size_t)chosen.y * picture->width + (size_t)chosen.x;
    ls_texel_load(picture->format, (char *)picture->data + texel * ls_formats[picture->format].size,
                  results->pixel.color);
    results->pixel.was_asked = true;
    results->pixel.is_opengls = runner->resources->opaque_screen;
    results->pixel.x = (uint32_t)chosen.x;
    results->pixel.y = (uint32_t)chosen.y;
}
