// Holds a pipeline's shaders and state to the device's limits, before a backend sees them.
#include "gpu/device.h"
#include "shader/reflect/demands.h"

#include <math.h>

typedef struct demand {
    ls_limit limit;
    double value;
    const char *before, *after;  // the words around the value
    const char *name;            // at whose declaration the shader asks it...
    const uint32_t *instruction; // ...or else where
} demand;

static bool check_demands(const ls_limits *limits, const ls_shader *shader, const demand *rows,
                          size_t count, ls_error *error) {
    for (const demand *row = rows; row < rows + count; row++)
        if (!ls_is_within(limits, row->limit, row->value))
            return ls_fail_limit(limits, row->limit,
                                 row->instruction
                                     ? ls_instruction_place(shader, row->instruction)
                                     : ls_shader_place(shader, row->name ? row->name : "main"),
                                 error, "%s %.10g%s", row->before, row->value, row->after);
    return true;
}

static demand of_interface(ls_limit limit, const ls_interface_size *side, const char *words) {
    return (demand){limit, side->reach + side->built_in, words,
                    " components, at 4 a location and with the built-in ones", side->last};
}

static demand of_offset(ls_limit limit, ls_extreme offset) {
    return (demand){limit, offset.value, "this has an offset of", "",
                    .instruction = offset.instruction};
}

static bool check_any_stage(const ls_limits *limits, const ls_shader *shader,
                            const ls_demands *asks, ls_error *error) {
    const demand rows[] = {
        {LS_LIMIT_CLIP_DISTANCES, asks->clip_distances, "this shader has", " clip distances",
         "gl_ClipDistance"},
        {LS_LIMIT_CULL_DISTANCES, asks->cull_distances, "this shader has", " cull distances",
         "gl_CullDistance"},
        {LS_LIMIT_DISTANCES, asks->clip_distances + asks->cull_distances, "this shader has",
         " clip and cull distances", "gl_CullDistance"},
        {LS_LIMIT_SAMPLE_MASK_WORDS, asks->sample_mask_words, "this shader's sample mask has",
         " words", "gl_SampleMask"},
        of_offset(LS_LIMIT_LEAST_TEXEL_OFFSET, asks->offsets[LS_OFFSET_TEXEL][0]),
        of_offset(LS_LIMIT_MOST_TEXEL_OFFSET, asks->offsets[LS_OFFSET_TEXEL][1]),
        of_offset(LS_LIMIT_LEAST_GATHER_OFFSET, asks->offsets[LS_OFFSET_GATHER][0]),
        of_offset(LS_LIMIT_MOST_GATHER_OFFSET, asks->offsets[LS_OFFSET_GATHER][1]),
        of_offset(LS_LIMIT_LEAST_SAMPLE_OFFSET, asks->offsets[LS_OFFSET_INTERPOLATION][0]),
        of_offset(LS_LIMIT_MOST_SAMPLE_OFFSET, asks->offsets[LS_OFFSET_INTERPOLATION][1]),
    };
    if (!asks->outgrown)
        return check_demands(limits, shader, rows, LS_COUNT(rows), error);
    (void)LS_FAIL_AT(error, ls_shader_place(shader, asks->outgrown->name),
                     "a specialization constant makes '%s' longer than the %u binding(s) that it "
                     "was compiled with",
                     asks->outgrown->name, asks->outgrown->count);
    return LS_HINT(error, "size it by a macro");
}

static bool check_geometry(const ls_limits *limits, const ls_shader *shader, const ls_demands *asks,
                           ls_error *error) {
    double each = asks->outputs.used + asks->outputs.built_in;
    char total[96];
    snprintf(total, sizeof total, "%.0f vertices of %.0f components each make", asks->vertices,
             each);
    const demand rows[] = {
        of_interface(LS_LIMIT_GEOMETRY_INPUTS, &asks->inputs, "this shader's inputs take"),
        of_interface(LS_LIMIT_GEOMETRY_OUTPUTS, &asks->outputs, "this shader's outputs take"),
        {LS_LIMIT_GEOMETRY_INVOCATIONS, asks->invocations, "this shader has", " invocations",
         "invocations"},
        {LS_LIMIT_GEOMETRY_VERTICES, asks->vertices, "this shader may emit", " vertices",
         "max_vertices"},
        {LS_LIMIT_GEOMETRY_TOTAL_OUTPUTS, asks->vertices * each, total, "", "max_vertices"},
    };
    return check_demands(limits, shader, rows, LS_COUNT(rows), error);
}

static bool check_fragment(const ls_limits *limits, const ls_graphics_desc *state,
                           const ls_shader *shader, const ls_demands *asks, ls_error *error) {
    bool has_second_color = false;
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++)
        has_second_color |=
            state->colors[i].format && ls_blend_reads_second_color(&state->colors[i]);
    double locations = ceil(asks->outputs.reach / 4);
    const demand rows[] = {
        of_interface(LS_LIMIT_FRAGMENT_INPUTS, &asks->inputs, "this shader's inputs take"),
        {LS_LIMIT_FRAGMENT_OUTPUTS, locations, "this shader's outputs take", " locations",
         asks->outputs.last},
        {LS_LIMIT_DUAL_SOURCE_OUTPUTS, has_second_color ? locations : 0,
         "this draw blends with a second colour, its outputs take", " locations",
         asks->outputs.last},
    };
    return check_demands(limits, shader, rows, LS_COUNT(rows), error);
}

static bool check_shader(const ls_pipeline *pipeline, const ls_program *program,
                         const ls_shader *shader, ls_error *error) {
    const ls_limits *limits = ls_limits_of(pipeline->object.device);
    ls_demands asks;
    if (!ls_shader_demands(shader, program->constants, program->constant_count, &asks, error) ||
        !check_any_stage(limits, shader, &asks, error))
        return false;
    demand outputs =
        of_interface(LS_LIMIT_VERTEX_OUTPUTS, &asks.outputs, "this shader's outputs take");
    switch (shader->stage) {
    case LS_STAGE_VERTEX: return check_demands(limits, shader, &outputs, 1, error);
    case LS_STAGE_GEOMETRY: return check_geometry(limits, shader, &asks, error);
    case LS_STAGE_FRAGMENT:
        return check_fragment(limits, &pipeline->graphics, shader, &asks, error);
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
    if (footprint->has_empty_array)
        return LS_FAIL_AT(error, ls_shader_place(shader, "constant_id"),
                          "with these specialization constants, an array's length is 0 or less");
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
