// Records the first vertices of a draw, as they enter and leave its shaders.
#include "sim/draw/draw.h"
#include "sim/observe/record/record.h"

#include <string.h>

typedef struct vertex_recorder {
    sim_machine *m;
    uint32_t count;
} vertex_recorder;

// Built-ins that nothing uses are left out.
results_values ls_sim_describe_ports(sim_machine *m, const sim_ports *ports, uint64_t lane,
                                     const uint32_t *vertex) {
    results_value *values = ls_sim_keep_array(m, ports->count, sizeof *values);
    size_t count = 0;
    for (const sim_port *port = ports->items; values && port < ports->items + ports->count;
         port++) {
        char text[256] = "";
        ls_scalar scalar = vertex ? ls_format_scalar_for(port->scalar) : port->scalar;
        bool is_unset =
            vertex ? port->key > SIM_BUILT_IN(SpvBuiltInPosition) && !vertex[port->places[0]]
                   : m->warps->states[port->reg].unset >> lane & 1;
        for (uint32_t row = 0; row < port->rows; row++) {
            uint32_t word = row * ls_sim_words(port->width);
            uint64_t bits = vertex ? 0 : ls_sim_get(m->warps, port->reg + word, port->width, lane);
            if (vertex)
                memcpy(&bits, vertex + port->places[0] + word,
                       sizeof *vertex * ls_sim_words(port->width));
            SIM_WRITE_ON(text, "%s%s",
                         row              ? ", "
                         : port->rows > 1 ? "("
                                          : "",
                         ls_sim_name_scalar(scalar, bits).text);
        }
        SIM_WRITE_ON(text, "%s", port->rows > 1 ? ")" : "");
        sim_text name = ls_sim_name_element(m, port->variable, NULL, port->offset, port->depth);
        if (!is_unset || port->key < SIM_BUILT_IN(0))
            values[count++] = (results_value){ls_sim_keep_text(m, name.text),
                                              ls_sim_keep_text(m, is_unset ? "unset" : text)};
    }
    return (results_values){values, count};
}

static results_vertex *add_vertex(vertex_recorder *self, const char *name) {
    sim_machine *m = self->m;
    results_recording *recording = &m->probe->findings->recording;
    results_vertex made = {m->probe->pass, m->program->stage, ls_sim_keep_text(m, name)};
    self->count++;
    return SIM_APPEND(m, &recording->vertices, made)
               ? &recording->vertices.items[recording->vertices.count - 1]
               : NULL;
}

static void vertex_shaded(void *state, uint32_t lane) {
    vertex_recorder *self = state;
    sim_machine *m = self->m;
    results_vertex *vertex =
        self->count < RESULTS_VERTICES_KEPT
            ? add_vertex(self, ls_sim_name_invocation(m, ls_sim_who(m, m->warps, lane)).text)
            : NULL;
    if (vertex) {
        vertex->inputs = ls_sim_describe_ports(m, &m->program->inputs, lane, NULL);
        vertex->outputs = ls_sim_describe_ports(m, &m->program->outputs, lane, NULL);
    }
}

static void vertices_emitted(void *state, uint32_t lane) {
    vertex_recorder *self = state;
    sim_machine *m = self->m;
    const struct sim_emitter *emitter = &m->draw->emitters[lane];
    for (size_t i = 0; i < emitter->vertices && self->count < RESULTS_VERTICES_KEPT; i++) {
        sim_text name = ls_sim_name_invocation(m, ls_sim_who(m, m->warps, lane));
        SIM_WRITE_ON(name.text, ", vertex %zu", i);
        results_vertex *vertex = add_vertex(self, name.text);
        if (vertex)
            vertex->outputs = ls_sim_describe_ports(
                m, &m->program->outputs, lane, emitter->words.items + i * m->program->vertex_words);
    }
}

static bool start(void *state, sim_machine *m) {
    (void)state;
    return m->draw && ls_sim_is_recorded(m);
}

const sim_observer ls_sim_vertex_recorder = {
    .size = sizeof(vertex_recorder),
    .start = start,
    .on.vertex_shaded = vertex_shaded,
    .on.vertices_emitted = vertices_emitted,
};
