// The vertex shader: each lane fetches one vertex's attributes, and leaves its outputs.
#include "sim/draw/draw.h"

#include <string.h>

// What the buffer lacks is read as 0, and a missing fourth component as 1.
static void fetch(const sim_draw *draw, uint32_t location, uint32_t vertex, uint32_t instance,
                  uint32_t words[8]) {
    const ls_attribute *attribute = &draw->state->attributes[location];
    const ls_format_info *format = &ls_formats[attribute->format];
    ls_buffer_at at = draw->mesh->attributes[location];
    at.offset += (size_t)(attribute->per_instance ? instance : vertex) * attribute->stride;
    bool is_wide = format->fields[0].bits == 64;
    words[3] = format->channels == 4 || is_wide ? 0 : ls_convert_constant(1, format->scalar).word;
    if (!attribute->format || at.offset + format->size > at.buffer->size)
        return;
    if (format->fields[0].bits >= 32) {
        memcpy(words, ls_sim_bytes(at), format->size);
        return;
    }
    double values[4];
    ls_sim_decode_texel(attribute->format, ls_sim_bytes(at), values);
    for (size_t c = 0; c < 4; c++)
        words[c] = ls_convert_constant(values[c], format->scalar).word;
}

static void fill_lane(const sim_draw *draw, sim_warp *warp, uint32_t lane, uint32_t vertex,
                      uint32_t instance) {
    const sim_ports *inputs = &draw->pipeline->programs[LS_STAGE_VERTEX].inputs;
    for (const sim_port *port = inputs->items; port < inputs->items + inputs->count; port++) {
        uint32_t words[8] = {0};
        switch (port->key) {
        case SIM_BUILT_IN(SpvBuiltInVertexIndex): words[0] = vertex; break;
        case SIM_BUILT_IN(SpvBuiltInInstanceIndex): words[0] = instance; break;
        case SIM_BUILT_IN(SpvBuiltInBaseVertex): words[0] = draw->base_vertex; break;
        case SIM_BUILT_IN(SpvBuiltInBaseInstance): words[0] = draw->first_instance; break;
        default:
            if (port->key / 4 < LS_MAX_ATTRIBUTES)
                fetch(draw, port->key / 4, vertex, instance, words);
        }
        for (uint32_t row = 0; row < port->rows; row++) {
            uint32_t word = row * ls_sim_words(port->width);
            const uint32_t *from = words + port->key % 4 + word;
            ls_sim_give_input(warp, port, row, lane,
                              from[0] | (port->width == SIM_64 ? (uint64_t)from[1] << 32 : 0));
        }
    }
}

void ls_sim_shade_vertices(sim_draw *draw, uint32_t first_instance, uint32_t instances) {
    sim_machine *m = &draw->machines[LS_STAGE_VERTEX];
    size_t distinct = draw->distinct.count, count = distinct * instances;
    for (size_t first = 0; first < count; first += m->warp_size) {
        uint32_t lanes = (uint32_t)LS_MIN(m->warp_size, count - first);
        sim_warp *warp = ls_sim_begin_lanes(draw, LS_STAGE_VERTEX);
        for (uint32_t lane = 0; warp && lane < lanes; lane++) {
            uint32_t vertex = draw->distinct.items[(first + lane) % distinct];
            uint32_t instance =
                draw->first_instance + first_instance + (uint32_t)((first + lane) / distinct);
            ls_sim_identify(m, lane, vertex, instance);
            fill_lane(draw, warp, lane, vertex, instance);
        }
        if (!warp || !ls_sim_run_lanes(draw, m, lanes))
            return;
        ls_sim_check_outputs(m, warp, m->program->first_line, warp->all);
        for (uint32_t lane = 0; lane < lanes; lane++) {
            ls_sim_take_vertex(m, warp, lane,
                               draw->shaded.items + (first + lane) * m->program->vertex_words);
            SIM_NOTIFY(m, vertex_shaded, lane);
        }
        draw->counts[LS_COUNTER_VERTEX_INVOCATIONS] += lanes;
        m->turn++;
    }
}
