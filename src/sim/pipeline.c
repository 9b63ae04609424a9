#include "sim/pipeline.h"

#include "shader/capabilities.h"
#include "sim/decode/decode.h"
#include "sim/machine/machine.h"

static bool check_register_files(const sim_program *program, const ls_pipeline *pipeline,
                                 uint32_t warp_size, ls_error *error) {
    enum { MOST_MIB = 2048 };
    const uint32_t *size = pipeline->footprint.workgroup_size;
    uint64_t warps =
        pipeline->is_compute ? ls_ceil_div((uint64_t)size[0] * size[1] * size[2], warp_size) : 1;
    uint64_t bytes = warps * program->register_count *
                     (sizeof(uint32_t) * LS_MAX(warp_size, 2) + sizeof(sim_state));
    if (bytes <= MOST_MIB * LS_MIB)
        return true;
    ls_error_set(
        error, LS_ERROR_UNSUPPORTED, program->lines.items[0],
        "one workgroup's variables would take the simulator %llu MiB, past its limit of %d",
        (unsigned long long)(bytes / LS_MIB), MOST_MIB);
    return LS_HINT(error, "each invocation has its own copy of every array that is not `shared`");
}

static void lay_out_vertex(sim_program *program) {
    program->vertex_words = 4;
    for (size_t i = 0; i < program->outputs.count; i++) {
        sim_port *port = &program->outputs.items[i];
        bool is_position = port->key == SIM_BUILT_IN(SpvBuiltInPosition);
        port->places[0] = is_position ? 0 : program->vertex_words;
        program->vertex_words += is_position ? 0 : ls_sim_port_words(port);
    }
}

static uint32_t place_of(const sim_program *producer, uint32_t key) {
    for (size_t i = 0; i < producer->outputs.count; i++) {
        const sim_port *port = &producer->outputs.items[i];
        if (key - port->key < ls_sim_port_words(port))
            return port->places[0] + key - port->key;
    }
    return SIM_NOWHERE;
}

// Inputs and outputs meet by location and component, whatever their names and vectors.
static void join(sim_program *producer, sim_program *consumer) {
    for (size_t i = 0; i < consumer->inputs.count; i++) {
        sim_port *input = &consumer->inputs.items[i];
        for (uint32_t row = 0; row < input->rows; row++) {
            uint32_t key = input->key + row * ls_sim_words(input->width);
            input->places[row] = place_of(producer, key);
            for (size_t k = 0; key < SIM_BUILT_IN(0) && k < producer->outputs.count; k++) {
                sim_port *output = &producer->outputs.items[k];
                output->is_needed |=
                    input->variable->is_read && key - output->key < ls_sim_port_words(output);
            }
        }
    }
}

static void link_stages(sim_pipeline *made, const ls_graphics_desc *state) {
    sim_program *last = &made->programs[LS_STAGE_VERTEX];
    sim_program *geometry = &made->programs[LS_STAGE_GEOMETRY];
    sim_program *fragment = &made->programs[LS_STAGE_FRAGMENT];
    lay_out_vertex(last);
    if (geometry->ops.count) {
        join(last, geometry);
        lay_out_vertex(last = geometry);
    }
    join(last, fragment);
    bool draws_points =
        last == geometry ? last->emitted_corners == 1 : state->topology == LS_TOPOLOGY_POINTS;
    for (size_t i = 0; i < last->outputs.count; i++) {
        sim_port *output = &last->outputs.items[i];
        made->has_position |= output->places[0] == 0 && output->variable->is_written;
        output->is_needed |=
            output->places[0] == 0 ||
            (draws_points && output->key == SIM_BUILT_IN(SpvBuiltInPointSize)) ||
            (last->has_clip_distances &&
             output->key - SIM_BUILT_IN(SpvBuiltInClipDistance) < SIM_MOST_DISTANCES);
    }
    made->point_size = place_of(last, SIM_BUILT_IN(SpvBuiltInPointSize));
    for (uint32_t i = 0; i < SIM_MOST_DISTANCES; i++) {
        made->clip_distances[i] = place_of(last, SIM_BUILT_IN(SpvBuiltInClipDistance) + i);
        made->cull_distances[i] = place_of(last, SIM_BUILT_IN(SpvBuiltInCullDistance) + i);
    }
    for (size_t i = 0; i < fragment->outputs.count; i++) {
        sim_port *output = &fragment->outputs.items[i];
        output->is_needed =
            output->variable->is_written &&
            (output->key / 4 >= LS_MAX_COLOR_TARGETS || state->colors[output->key / 4].format);
        if (output->is_needed && output->key / 4 < LS_MAX_COLOR_TARGETS)
            made->color_count = LS_MAX(made->color_count, output->key / 4 + 1);
    }
    for (size_t i = 0; i < fragment->inputs.count; i++) {
        const sim_port *input = &fragment->inputs.items[i];
        made->shades_samples |= input->is_per_sample ||
                                input->key == SIM_BUILT_IN(SpvBuiltInSampleId) ||
                                input->key == SIM_BUILT_IN(SpvBuiltInSamplePosition);
    }
}

bool ls_sim_pipeline_init(sim_pipeline *made, const ls_pipeline *pipeline, const ls_program *given,
                          uint32_t warp_size, ls_error *error) {
    for (size_t i = 0; i < given->shader_count; i++) {
        const ls_shader *shader = given->shaders[i];
        sim_program *program = &made->programs[shader->stage];
        if (!ls_sim_decode(program, pipeline, shader, given->constants, given->constant_count,
                           error) ||
            !ls_sim_check_built_ins(program, shader, error) ||
            !ls_check_declarations(shader, error) || // after those, which can tell the line
            !check_register_files(program, pipeline, warp_size, error))
            return false;
    }
    if (!pipeline->is_compute)
        link_stages(made, &pipeline->graphics);
    return true;
}

void ls_sim_pipeline_finish(sim_pipeline *pipeline) {
    for (size_t stage = 0; stage < LS_COUNT(pipeline->programs); stage++)
        ls_sim_program_finish(&pipeline->programs[stage]);
}
