#include "backend/limits.h"

#include <stdarg.h>
#include <string.h>

#define NAME(own, name, simulated) #name,
static const char *const names[] = {LS_EACH_LIMIT(NAME)};

static bool is_floor(ls_limit limit) {
    return strncmp(names[limit], "min", 3) == 0;
}

bool ls_is_within(const ls_limits *limits, ls_limit limit, double value) {
    return !(is_floor(limit) ? value < limits->of[limit] : value > limits->of[limit]);
}

bool ls_fail_limit(const ls_limits *limits, ls_limit limit, ls_place place, ls_error *error,
                   const char *format, ...) {
    char asked[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(asked, sizeof asked, format, arguments);
    va_end(arguments);
    ls_error_set(error, LS_ERROR_UNSUPPORTED, place, "%s, and the device allows %s%.10g (%s)",
                 asked, is_floor(limit) ? "no less than " : "", limits->of[limit], names[limit]);
    return false;
}

#define KIND(kind) (1U << LS_SLOT_##kind)

enum {
    SAMPLERS = KIND(SAMPLER) | KIND(IMAGE_AND_SAMPLER),
    SAMPLED = KIND(IMAGE) | KIND(IMAGE_AND_SAMPLER) | KIND(UNIFORM_TEXELS),
    STORED = KIND(STORAGE_IMAGE) | KIND(STORAGE_TEXELS),
    RESOURCES = SAMPLED | STORED | KIND(UNIFORM_BUFFER) | KIND(STORAGE_BUFFER),
    WHOLE_PIPELINE = LS_STAGE_FROM_PATH,
    EACH_STAGE = LS_STAGE_COMPUTE + 1,
};

static const struct descriptor_row {
    ls_limit limit;
    uint32_t kinds; // bits, 1 << ls_slot_kind
    int where;      // a stage, or one of the two above
    const char *what;
    bool counts_targets;
} descriptor_rows[] = {
    {LS_LIMIT_STAGE_SAMPLERS, SAMPLERS, EACH_STAGE, "samplers"},
    {LS_LIMIT_STAGE_UNIFORM_BUFFERS, KIND(UNIFORM_BUFFER), EACH_STAGE, "uniform blocks"},
    {LS_LIMIT_STAGE_STORAGE_BUFFERS, KIND(STORAGE_BUFFER), EACH_STAGE, "storage buffers"},
    {LS_LIMIT_STAGE_SAMPLED_IMAGES, SAMPLED, EACH_STAGE, "textures"},
    {LS_LIMIT_STAGE_STORAGE_IMAGES, STORED, EACH_STAGE, "storage images"},
    {LS_LIMIT_STAGE_RESOURCES, RESOURCES, EACH_STAGE, "buffers and images", true},
    {LS_LIMIT_FRAGMENT_OUTPUT_RESOURCES, STORED | KIND(STORAGE_BUFFER), LS_STAGE_FRAGMENT,
     "targets, storage buffers and storage images", true},
    {LS_LIMIT_SAMPLERS, SAMPLERS, WHOLE_PIPELINE, "samplers"},
    {LS_LIMIT_UNIFORM_BUFFERS, KIND(UNIFORM_BUFFER), WHOLE_PIPELINE, "uniform blocks"},
    {LS_LIMIT_DYNAMIC_UNIFORM_BUFFERS, KIND(UNIFORM_BUFFER), WHOLE_PIPELINE, "uniform blocks"},
    {LS_LIMIT_STORAGE_BUFFERS, KIND(STORAGE_BUFFER), WHOLE_PIPELINE, "storage buffers"},
    {LS_LIMIT_SAMPLED_IMAGES, SAMPLED, WHOLE_PIPELINE, "textures"},
    {LS_LIMIT_STORAGE_IMAGES, STORED, WHOLE_PIPELINE, "storage images"},
};

typedef struct checker {
    const ls_limits *limits;
    const ls_pipeline *pipeline;
    const ls_program *program;
    bool has_own_buffer;
    ls_error *error;
} checker;

static ls_place place_of(const ls_program *program, const ls_pipeline_slot *slot, int stage) {
    const ls_shader *shader = program->shaders[program->shader_count - 1];
    for (size_t i = 0; i < program->shader_count; i++) {
        int own = (int)program->shaders[i]->stage;
        if (stage == WHOLE_PIPELINE ? slot && slot->stages >> own & 1 : own == stage)
            shader = program->shaders[i];
    }
    return ls_shader_place(shader, slot ? slot->slot.name : "main");
}

// The place is that of the first binding that does not fit.
static bool check_row(const checker *state, const struct descriptor_row *row, int stage) {
    const ls_pipeline *pipeline = state->pipeline;
    bool has_own = state->has_own_buffer && row->kinds & KIND(STORAGE_BUFFER);
    uint32_t count = has_own;
    for (size_t i = 0; row->counts_targets && i < LS_MAX_COLOR_TARGETS; i++)
        count += stage == LS_STAGE_FRAGMENT && pipeline->graphics.colors[i].format;
    const ls_pipeline_slot *culprit = NULL;
    for (const ls_pipeline_slot *slot = pipeline->slots;
         slot < pipeline->slots + pipeline->slot_count; slot++)
        if (row->kinds >> slot->slot.kind & 1 &&
            (stage == WHOLE_PIPELINE || slot->stages >> stage & 1) &&
            !ls_is_within(state->limits, row->limit, ++count) && !culprit)
            culprit = slot;
    return ls_is_within(state->limits, row->limit, count) ||
           ls_fail_limit(state->limits, row->limit, place_of(state->program, culprit, stage),
                         state->error, "this %s uses %u %s%s",
                         stage == WHOLE_PIPELINE ? "pipeline" : "shader", count, row->what,
                         has_own ? ", with one that Lockstep adds to watch its loops" : "");
}

static bool check_sets(const checker *state) {
    if (!state->pipeline->slot_count)
        return true;
    const ls_pipeline_slot *last = &state->pipeline->slots[state->pipeline->slot_count - 1];
    uint32_t count = last->slot.set + 1 + state->has_own_buffer;
    return ls_is_within(state->limits, LS_LIMIT_SETS, count) ||
           ls_fail_limit(
               state->limits, LS_LIMIT_SETS, place_of(state->program, last, WHOLE_PIPELINE),
               state->error, "'%s' is in set %u, which makes %u sets%s", last->slot.name,
               last->slot.set, count,
               state->has_own_buffer ? " with one that Lockstep adds to watch loops" : "");
}

bool ls_check_descriptors(const ls_limits *limits, const ls_pipeline *pipeline,
                          const ls_program *program, bool has_own_buffer, ls_error *error) {
    checker state = {limits, pipeline, program, has_own_buffer, error};
    for (const struct descriptor_row *row = descriptor_rows;
         row < descriptor_rows + LS_COUNT(descriptor_rows); row++) {
        if (row->where == WHOLE_PIPELINE && !check_row(&state, row, WHOLE_PIPELINE))
            return false;
        for (size_t i = 0; i < program->shader_count; i++) {
            int stage = (int)program->shaders[i]->stage;
            if ((row->where == EACH_STAGE || row->where == stage) && !check_row(&state, row, stage))
                return false;
        }
    }
    return check_sets(&state);
}
