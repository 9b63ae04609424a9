#include "sim/backend.h"

#include "base/system.h"
#include "base/text.h"
#include "shader/features.h"
#include "sim/commands.h"
#include "sim/pipeline.h"

#include <stdlib.h>
#include <string.h>

typedef struct simulator {
    ls_device_info info;
    ls_probe probe;
    void (*on_validation)(const char *message, void *user);
    void *user;
    uint64_t last_address;
} simulator;

// The work is done at the submit, so a batch only holds how it went.
typedef struct finished_batch {
    ls_error failure;
    uint32_t span_count;
    ls_measurement spans[];
} finished_batch;

static ls_device_info describe(const ls_simulation *setup) {
    // Examining two workgroups touches little of a buffer, so then it may be large.
    uint32_t buffer_bytes = setup->ends_only ? UINT32_MAX - 255 : 256 << 20;
    return (ls_device_info){LS_SIM_NAME,
                            "Lockstep's simulator " LOCKSTEP_VERSION,
                            LS_DEVICE_SIM,
                            (1U << LS_FEATURE_COUNT) - 1, // all of them
                            setup->warp_size ? setup->warp_size : LS_USUAL_WARP_SIZE,
                            {.memory_bytes = (uint64_t)4 << 30,
                             .buffer_bytes = buffer_bytes,
                             .storage_range_bytes = buffer_bytes,
                             .uniform_range_bytes = 64 << 10,
                             .binding_alignment = LS_SIM_BINDING_ALIGNMENT,
                             .push_constant_bytes = 256,
                             .shared_memory_bytes = 48 << 10,
                             .workgroup_invocations = SIM_MOST_INVOCATIONS,
                             .workgroup_size = {SIM_MOST_INVOCATIONS, SIM_MOST_INVOCATIONS, 64},
                             .workgroup_count = {INT32_MAX, UINT16_MAX, UINT16_MAX},
                             .image_size = 1 << (SIM_MOST_LEVELS - 1),
                             .sample_counts = 1 | 4}};
}

static ls_driver *connect(const ls_device_desc *desc, const ls_device_extras *extras,
                          const ls_device_info **infos, size_t *count, ls_error *error) {
    simulator *sim = calloc(1, sizeof *sim);
    if (!sim) {
        (void)LS_FAIL_MEMORY(error);
        return NULL;
    }
    *sim = (simulator){describe(&extras->simulation), ls_plain_probe(), desc->on_validation,
                       desc->user};
    sim->probe.ends_only = extras->simulation.ends_only;
    *infos = &sim->info;
    *count = 1;
    return (ls_driver *)sim;
}

static bool open_device(ls_driver *driver, size_t index, ls_error *error) {
    (void)driver, (void)index, (void)error;
    return true;
}

static void disconnect(ls_driver *driver) {
    free(driver);
}

static void subgroup_sizes(const ls_driver *driver, uint32_t sizes[2]) {
    sizes[0] = sizes[1] = ((const simulator *)driver)->info.subgroup_size;
}

static ls_probe *probe_of(ls_driver *driver) {
    return &((simulator *)driver)->probe;
}

// Addresses are not used again, so a stale one leads nowhere.
static bool create_buffer(ls_driver *driver, ls_buffer *buffer, ls_error *error) {
    if (buffer->is_addressable && !buffer->address)
        buffer->address = ((simulator *)driver)->last_address += SIM_ADDRESS_SPACING;
    return ls_sim_create_buffer(driver, buffer, error);
}

static bool create_sampler(ls_driver *driver, ls_sampler *sampler, ls_error *error) {
    (void)driver, (void)sampler, (void)error;
    return true;
}

static bool create_pipeline(ls_driver *driver, ls_pipeline *pipeline, const ls_program *given,
                            ls_error *error) {
    sim_pipeline *native = pipeline->object.native = calloc(1, sizeof *native);
    return native ? ls_sim_pipeline_init(native, pipeline, given,
                                         ((simulator *)driver)->info.subgroup_size, error)
                  : LS_FAIL_MEMORY(error);
}

static void destroy(ls_driver *driver, ls_object *object) {
    (void)driver;
    if (object->kind == LS_OBJECT_PIPELINE && object->native)
        ls_sim_pipeline_finish(object->native);
    free(object->native);
}

// A program that asks for no findings still hears of errors, as it would from a validation layer.
// To one that does not listen either, work that was stopped must not look finished.
static bool tell_hazards(const simulator *sim, const results_findings *findings, ls_error *error) {
    for (size_t i = 0; i < findings->hazards.count; i++) {
        const results_hazard *hazard = &findings->hazards.items[i];
        char message[2048] = "";
        ls_text_append(message, sizeof message, "%s:%d: %s", hazard->place.file, hazard->place.line,
                       hazard->what);
        if (hazard->kind == RESULTS_RUNAWAY) {
            ls_error_set(error, LS_ERROR_UNSUPPORTED, hazard->place, "%s", hazard->what);
            return false;
        }
        if (hazard->is_error && sim->on_validation)
            sim->on_validation(message, sim->user);
    }
    return true;
}

static bool run_shaders(const simulator *sim, const ls_command *command, uint64_t *counts,
                        ls_error *error) {
    bool is_draw = command->kind == LS_COMMAND_DRAW;
    const sim_pipeline *pipeline =
        (is_draw ? command->draw->desc.pipeline : command->dispatch.pipeline)->object.native;
    if (sim->probe.findings && pipeline->has_run_away)
        return true;
    results_findings unasked = {0};
    ls_probe probe = sim->probe;
    probe.findings = probe.findings ? probe.findings : &unasked;
    sim_run run = {&probe, ls_sim_observers, sim->info.subgroup_size, .error = error};
    run.counts = counts;
    bool ok =
        (is_draw ? ls_sim_draw(command->draw, &run) : ls_sim_dispatch(&command->dispatch, &run)) &&
        tell_hazards(sim, &unasked, error);
    results_findings_finish(&unasked);
    return ok;
}

static ls_batch *submit(ls_driver *driver, const ls_command_list *list, ls_ticket ticket,
                        ls_error *error) {
    (void)ticket;
    finished_batch *batch = calloc(1, sizeof *batch + list->span_count * sizeof *batch->spans);
    if (!batch) {
        (void)LS_FAIL_MEMORY(error);
        return NULL;
    }
    batch->span_count = list->span_count;
    ls_measurement span = {0};
    for (size_t i = 0; i < list->count && batch->failure.status == LS_OK; i++) {
        const ls_command *command = &list->commands[i];
        if (command->kind == LS_COMMAND_DISPATCH || command->kind == LS_COMMAND_DRAW) {
            run_shaders((simulator *)driver, command, span.counts, &batch->failure);
        } else if (command->kind == LS_COMMAND_BEGIN_SPAN) {
            span = (ls_measurement){true, ls_seconds_now(),
                                    .counted =
                                        command->span.counts ? (1U << LS_COUNTER_COUNT) - 1 : 0};
        } else if (command->kind == LS_COMMAND_END_SPAN) {
            span.seconds = ls_seconds_now() - span.start;
            batch->spans[command->span.index] = span;
        } else {
            ls_sim_run_copy(command);
        }
    }
    return (ls_batch *)batch;
}

static bool has_ended(ls_driver *driver, ls_queue queue, ls_ticket ticket, bool wait) {
    (void)driver, (void)queue, (void)ticket, (void)wait;
    return true;
}

static bool collect(ls_driver *driver, ls_batch *handle, ls_measurement *spans, ls_error *error) {
    (void)driver;
    finished_batch *batch = (finished_batch *)handle;
    memcpy(spans, batch->spans, batch->span_count * sizeof *spans);
    *error = batch->failure;
    free(batch);
    return error->status == LS_OK;
}

const ls_backend ls_sim_backend = {
    .connect = connect,
    .open = open_device,
    .disconnect = disconnect,
    .offers = ls_sim_offers,
    .subgroup_sizes = subgroup_sizes,
    .limits = ls_sim_limits,
    .create_buffer = create_buffer,
    .create_image = ls_sim_create_image,
    .create_sampler = create_sampler,
    .create_pipeline = create_pipeline,
    .destroy = destroy,
    .submit = submit,
    .has_ended = has_ended,
    .collect = collect,
    .probe = probe_of,
};
