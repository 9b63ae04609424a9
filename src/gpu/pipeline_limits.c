// Holds a pipeline's shaders and state to the device's limits, before a backend sees them.
#include "gpu/device.h"
#include "shader/reflect/demands.h"

#include <math.h>

typedef struct checker {
    const ls_limits *limits;
    const ls_shader *shader;
    ls_demands asks;
    ls_error *error;
} checker;

// The shader asks it at the declaration of `name`. The value stands between the other words.
static bool ask(const checker *state, ls_limit limit, double value, const char *before,
                const char *after, const char *name) {
    return ls_is_within(state->limits, limit, value) ||
           ls_fail_limit(state->limits, limit, ls_shader_place(state->shader, name ? name : "main"),
                         state->error, "%s %.10g%s", before, value, after);
}

static bool ask_interface(const checker *state, ls_limit limit, const ls_interface_size *side) {
    return ask(state, limit, side->reach + side->built_in,
               side == &state->asks.inputs ? "this shader's inputs take"
                                           : "this shader's outputs take",
               " components, at 4 a location and with the built-in ones", side->last);
}

// The limit on the greatest offset follows that on the least.
static bool ask_offsets(const checker *state, ls_limit limit, const ls_extreme offsets[2]) {
    for (const ls_extreme *offset = offsets; offset < offsets + 2; offset++, limit++)
        if (!ls_is_within(state->limits, limit, offset->value))
            return ls_fail_limit(state->limits, limit,
                                 ls_instruction_place(state->shader, offset->instruction),
                                 state->error, "this has an offset of %.10g", offset->value);
    return true;
}

static bool check_any_stage(const checker *state, const ls_demands *asks) {
    return ask(state, LS_LIMIT_CLIP_DISTANCES, asks->clip_distances, "this shader has",
               " clip distances", "gl_ClipDistance") &&
           ask(state, LS_LIMIT_CULL_DISTANCES, asks->cull_distances, "this shader has",
               " cull distances", "gl_CullDistance") &&
           ask(state, LS_LIMIT_DISTANCES, asks->clip_distances + asks->cull_distances,
               "this shader has", " clip and cull distances", "gl_CullDistance") &&
           ask(state, LS_LIMIT_SAMPLE_MASK_WORDS, asks->sample_mask_words,
               "this shader's sample mask has", " words", "gl_SampleMask") &&
           ask_offsets(state, LS_LIMIT_LEAST_TEXEL_OFFSET, asks->offsets[LS_OFFSET_TEXEL]) &&
           ask_offsets(state, LS_LIMIT_LEAST_GATHER_OFFSET, asks->offsets[LS_OFFSET_GATHER]) &&
           ask_offsets(state, LS_LIMIT_LEAST_SAMPLE_OFFSET, asks->offsets[LS_OFFSET_INTERPOLATION]);
}

static bool check_geometry(const checker *state, const ls_demands *asks) {
    double each = asks->outputs.used + asks->outputs.built_in;
    char total[96];
    snprintf(total, sizeof total, "%.0f vertices of %.0f components each make", asks->vertices,
             each);
    return ask_interface(state, LS_LIMIT_GEOMETRY_INPUTS, &asks->inputs) &&
           ask_interface(state, LS_LIMIT_GEOMETRY_OUTPUTS, &asks->outputs) &&
           ask(state, LS_LIMIT_GEOMETRY_INVOCATIONS, asks->invocations, "this shader has",
               " invocations", "invocations") &&
           ask(state, LS_LIMIT_GEOMETRY_VERTICES, asks->vertices, "this shader may emit",
               " vertices", "max_vertices") &&
           ask(state, LS_LIMIT_GEOMETRY_TOTAL_OUTPUTS, asks->vertices * each, total, "",
               "max_vertices");
}

static bool check_fragment(const checker *state, const ls_demands *asks,
                           const ls_color_state *colors) {
    bool has_second_color = false;
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++)
        has_second_color |= colors[i].format && ls_blend_reads_second_color(&colors[i]);
    double locations = ceil(asks->outputs.reach / 4);
    return ask_interface(state, LS_LIMIT_FRAGMENT_INPUTS, &asks->inputs) &&
           ask(state, LS_LIMIT_FRAGMENT_OUTPUTS, locations, "this shader's outputs take",
               " locations", asks->outputs.last) &&
           ask(state, LS_LIMIT_DUAL_SOURCE_OUTPUTS, has_second_color ? locations : 0,
               "this draw blends with a second colour, its outputs take", " locations",
               asks->outputs.last);
}

static bool check_shader(const ls_pipeline *pipeline, const ls_program *program,
                         const ls_shader *shader, ls_error *error) {
    checker state = {ls_limits_of(pipeline->object.device), shader, .error = error};
    ls_demands *asks = &state.asks;
    if (!ls_shader_demands(shader, program->constants, program->constant_count, asks, error) ||
        !check_any_stage(&state, asks))
        return false;
    switch (shader->stage) {
    case LS_STAGE_VERTEX: return ask_interface(&state, LS_LIMIT_VERTEX_OUTPUTS, &asks->outputs);
    case LS_STAGE_GEOMETRY: return check_geometry(&state, asks);
    case LS_STAGE_FRAGMENT: return check_fragment(&state, asks, pipeline->graphics.colors);
    default: return true;
    }
}

bool ls_check_pipeline_limits(const ls_pipeline *pipeline, const ls_program *program,
                              ls_error *error) {
    const ls_limits *limits = ls_limits_of(pipeline->object.device);
    for (size_t i = 0; i < program->shader_count; i++)
        if (!check_shader(pipeline, program, program->shaders[i], error))
            return false;
    uint32_t targets = ls_color_target_count(&pipeline->graphics);
    if (!ls_is_within(limits, LS_LIMIT_COLOR_TARGETS, targets))
        return ls_fail_limit(limits, LS_LIMIT_COLOR_TARGETS, (ls_place){0}, error,
                             "%s: this draw has %u colour targets", pipeline->object.label,
                             targets);
    return ls_check_descriptors(limits, pipeline, program, false, error);
}

bool ls_check_footprint(const ls_footprint *footprint, const ls_shader *shader,
                        const ls_device_limits *limits, ls_error *error) {
    const uint32_t *size = footprint->workgroup_size, *most = limits->workgroup_size;
    if (!size[0] || !size[1] || !size[2])
        return LS_FAIL_AT(error, ls_shader_place(shader, "in"), "a workgroup of %ux%ux%u is empty",
                          size[0], size[1], size[2]);
    bool has_long_side = size[0] > most[0] || size[1] > most[1] || size[2] > most[2];
    if (has_long_side || (uint64_t)size[0] * size[1] * size[2] > limits->workgroup_invocations)
        ls_error_set(error, LS_ERROR_UNSUPPORTED, ls_shader_place(shader, "in"),
                     "a workgroup of %ux%ux%u is too large: the device allows %u invocations, "
                     "within %ux%ux%u (%s)",
                     size[0], size[1], size[2], limits->workgroup_invocations, most[0], most[1],
                     most[2],
                     has_long_side ? "maxComputeWorkGroupSize" : "maxComputeWorkGroupInvocations");
    else if (footprint->shared_bytes > limits->shared_memory_bytes)
        ls_error_set(error, LS_ERROR_UNSUPPORTED, ls_shader_place(shader, "shared"),
                     "this takes %llu bytes of shared memory, and the device allows %u "
                     "(maxComputeSharedMemorySize)",
                     (unsigned long long)footprint->shared_bytes, limits->shared_memory_bytes);
    else
        return true;
    return false;
}
