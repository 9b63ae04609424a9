#include "shader/link.h"

#include "shader/spirv.h"

#include <string.h>

static const struct {
    uint32_t vertices;
    bool restarts;
} topologies[] = {
    [LS_TOPOLOGY_TRIANGLES] = {3, false},
    [LS_TOPOLOGY_TRIANGLE_STRIP] = {3, true},
    [LS_TOPOLOGY_TRIANGLE_FAN] = {3, true},
    [LS_TOPOLOGY_LINES] = {2, false},
    [LS_TOPOLOGY_LINE_STRIP] = {2, true},
    [LS_TOPOLOGY_POINTS] = {1, false},
    [LS_TOPOLOGY_TRIANGLES_ADJACENCY] = {6, false},
    [LS_TOPOLOGY_TRIANGLE_STRIP_ADJACENCY] = {6, true},
    [LS_TOPOLOGY_LINES_ADJACENCY] = {4, false},
    [LS_TOPOLOGY_LINE_STRIP_ADJACENCY] = {4, true},
};

uint32_t ls_topology_vertices(ls_topology topology) {
    return topologies[topology].vertices;
}

bool ls_topology_restarts(ls_topology topology) {
    return topologies[topology].restarts;
}

// Integer built-in inputs are marked flat too, and no vertex gives those.
static bool has_flat_input(const ls_shader *fragment) {
    LS_FOR_EACH_INSTRUCTION (words, fragment) {
        SpvOp op = ls_spirv_opcode(words);
        if (op == SpvOpMemberDecorate && words[3] == SpvDecorationFlat)
            return true;
        for (size_t i = 0; op == SpvOpDecorate && i < fragment->input_count; i++)
            if (words[1] == fragment->inputs[i].variable && words[2] == SpvDecorationFlat)
                return true;
    }
    return false;
}

bool ls_provokes_last(const ls_graphics_desc *desc) {
    const ls_shader *geometry = desc->geometry, *fragment = desc->fragment;
    uint32_t vertices = ls_topology_vertices(desc->topology);
    if (geometry && geometry->dialect == LS_DIALECT_OPENGL && vertices % 3 == 0 &&
        ls_topology_restarts(desc->topology))
        return true;
    return fragment && fragment->dialect == LS_DIALECT_OPENGL &&
           !(geometry ? geometry->emits_points : vertices == 1) && has_flat_input(fragment);
}

uint32_t ls_graphics_needs(const ls_graphics_desc *desc) {
    const ls_shader *shaders[] = {desc->vertex, desc->geometry, desc->fragment};
    uint32_t needs = desc->polygon == LS_POLYGON_FILL ? 0 : LS_FEATURE_POLYGON_MODES;
    if (ls_topology_vertices(desc->topology) > 3) // Vulkan ties adjacency to geometry shaders
        needs |= LS_FEATURE_GEOMETRY_SHADER;
    if (ls_provokes_last(desc))
        needs |= LS_FEATURE_PROVOKING_LAST;
    for (size_t i = 0; i < LS_COUNT(shaders); i++)
        needs |= shaders[i] ? shaders[i]->needs : 0;
    return needs;
}

static void hint_at_namesake(const ls_shader *producer, const ls_varying *input, ls_error *error) {
    ls_error_hint(error,
                  "stages are matched by location: give %s an output at location %u, and "
                  "assign to it",
                  ls_path_name(producer->path), input->location);
    for (size_t i = 0; i < producer->output_count; i++)
        if (strcmp(producer->outputs[i].name, input->name) == 0 &&
            producer->outputs[i].location != input->location)
            ls_error_hint(error, "stages are matched by location, and %s has '%s' at location %u",
                          ls_path_name(producer->path), input->name, producer->outputs[i].location);
}

static bool check_input(const ls_shader *producer, const ls_shader *consumer,
                        const ls_varying *input, ls_error *error) {
    const ls_varying *output = NULL;
    for (size_t i = 0; i < producer->output_count; i++)
        if (producer->outputs[i].location == input->location &&
            producer->outputs[i].component == input->component)
            output = &producer->outputs[i];
    if (output && output->scalar == input->scalar && output->rows >= input->rows &&
        (output->used || !input->used))
        return true;

    ls_place place = ls_shader_place(consumer, input->name);
    if (output && !output->used && (output->by_name || input->by_name))
        return LS_FAIL_AT(error, place, "the %s shader declares '%s' but never writes it",
                          ls_stage_name(producer->stage), output->name);
    if (output && output->used)
        (void)LS_FAIL_AT(error, place,
                         "the input '%s' at location %u is %s, but the %s shader "
                         "writes '%s' there, which is %s",
                         input->name, input->location,
                         ls_glsl_type_name(input->scalar, input->rows, 1).text,
                         ls_stage_name(producer->stage), output->name,
                         ls_glsl_type_name(output->scalar, output->rows, 1).text);
    else
        (void)LS_FAIL_AT(error, place, "the %s shader does not write the input '%s' at location %u",
                         ls_stage_name(producer->stage), input->name, input->location);
    hint_at_namesake(producer, input, error);
    return false;
}

static bool check_inputs(const ls_shader *producer, const ls_shader *consumer, ls_error *error) {
    for (size_t i = 0; consumer && i < consumer->input_count; i++)
        if (!check_input(producer, consumer, &consumer->inputs[i], error))
            return false;
    return true;
}

static bool check_stage(const ls_shader *shader, ls_stage stage, ls_error *error) {
    return !shader || shader->stage == stage ||
           LS_FAIL_IN(error, shader->path, "this is a %s shader, where a %s shader belongs",
                      ls_stage_name(shader->stage), ls_stage_name(stage));
}

bool ls_check_stages_can_run(const ls_graphics_desc *desc, ls_error *error) {
    const ls_shader *vertex = desc->vertex, *geometry = desc->geometry;
    if (!vertex)
        return LS_FAIL(error, LS_ERROR_INPUT, "a draw needs a vertex shader");
    if (!check_stage(vertex, LS_STAGE_VERTEX, error) ||
        !check_stage(geometry, LS_STAGE_GEOMETRY, error) ||
        !check_stage(desc->fragment, LS_STAGE_FRAGMENT, error))
        return false;

    uint32_t vertices = ls_topology_vertices(desc->topology);
    if (geometry && geometry->primitive_vertices != vertices) {
        (void)LS_FAIL_AT(error, ls_shader_place(geometry, "in"),
                         "this shader takes primitives of %u vertices, but the topology gives %u",
                         geometry->primitive_vertices, vertices);
        return LS_HINT(error, "make its `layout(...) in;` and the draw's topology agree");
    }
    return true;
}

bool ls_check_stages(const ls_graphics_desc *desc, ls_error *error) {
    if (!ls_check_stages_can_run(desc, error))
        return false;
    const ls_shader *vertex = desc->vertex, *geometry = desc->geometry;
    const ls_shader *last = geometry ? geometry : vertex;
    uint32_t vertices = ls_topology_vertices(desc->topology);
    if ((geometry ? geometry->emits_points : vertices == 1) && !last->writes_point_size) {
        (void)LS_FAIL_AT(error, ls_shader_place(last, "main"), "points are drawn with no size");
        return LS_HINT(error, "write `gl_PointSize = 1.0;` in this shader");
    }
    ls_arena scratch = {0};
    ls_graphics_desc linked;
    bool fits = ls_link_by_name(desc, &scratch, &linked, error) &&
                check_inputs(vertex, linked.geometry, error) &&
                check_inputs(last, linked.fragment, error);
    ls_arena_finish(&scratch);
    return fits;
}
