// Input assembly. Before the vertex shader it finds which vertices a mesh uses, so that each is
// shaded once however many triangles share it. Afterwards it joins them into primitives.
#include "base/random.h"
#include "shader/link.h"
#include "sim/draw/draw.h"

#include <stdlib.h>
#include <string.h>

enum { INDEX_LIMIT = 1 << 25 };

static void read_counts(sim_draw *draw, const ls_draw_desc *mesh) {
    uint32_t words[5] = {mesh->count, mesh->instances, mesh->first};
    bool is_indexed = mesh->indices.buffer;
    if (mesh->indirect.buffer)
        memcpy(words, ls_sim_bytes(mesh->indirect), (4 + is_indexed) * sizeof *words);
    draw->count = words[0];
    draw->instances = words[1];
    draw->first = words[2];
    draw->base_vertex = is_indexed ? words[3] : words[2];
    draw->first_instance = words[3 + is_indexed];
}

// Returns its place among the distinct ones. `table` is a hash table of those places, from 1.
static uint32_t place_of(sim_draw *draw, uint32_t *table, size_t size, uint32_t vertex) {
    size_t at = ls_random_bits(vertex / 16, 0) + vertex;
    while (table[at &= size - 1] && draw->distinct.items[table[at] - 1] != vertex)
        at++;
    if (!table[at]) {
        draw->distinct.items[draw->distinct.count++] = vertex;
        table[at] = (uint32_t)draw->distinct.count;
    }
    return table[at] - 1;
}

// An indirect draw may reach past the indices, and then reads zeros.
static bool read_indices(sim_draw *draw, ls_buffer_at indices) {
    size_t bytes = draw->extras->index_bytes;
    size_t size = 16, present = (indices.buffer->size - indices.offset) / bytes;
    while (size < 2 * (size_t)draw->count)
        size *= 2;
    uint32_t *table = calloc(size, sizeof *table);
    if (!table)
        return ls_sim_draw_fail_memory(draw);
    bool restarts = ls_topology_restarts(draw->state->topology) && !draw->extras->never_restarts;
    for (size_t i = 0, at = draw->first; i < draw->count; i++, at++) {
        uint32_t index = 0;
        if (at < present)
            memcpy(&index, ls_sim_bytes(indices) + at * bytes, bytes);
        draw->order.items[i] = restarts && index == LS_RESTART_INDEX >> (32 - 8 * bytes)
                                   ? LS_RESTART_INDEX
                                   : place_of(draw, table, size, index + draw->base_vertex);
    }
    free(table);
    return true;
}

bool ls_sim_read_mesh(sim_draw *draw, const ls_draw_desc *mesh) {
    if (mesh == draw->mesh)
        return true;
    sim_machine *m = &draw->machines[LS_STAGE_VERTEX];
    read_counts(draw, draw->mesh = mesh);
    if (draw->count > INDEX_LIMIT) {
        ls_error_set(m->error, LS_ERROR_UNSUPPORTED, m->program->lines.items[0],
                     "%u vertices are past the simulator's limit of %d in one mesh", draw->count,
                     INDEX_LIMIT);
        ls_sim_fail(m);
        draw->has_stopped = true;
        return false;
    }
    if (!SIM_DRAW_RESERVE(draw, &draw->order, draw->count) ||
        !SIM_DRAW_RESERVE(draw, &draw->distinct, draw->count))
        return false;
    draw->distinct.count = mesh->indices.buffer ? 0 : draw->count;
    for (uint32_t i = 0; i < draw->distinct.count; i++) {
        draw->distinct.items[i] = draw->first + i;
        draw->order.items[i] = i;
    }
    return !mesh->indices.buffer || read_indices(draw, mesh->indices);
}

// How many primitives a run of vertices makes.
static uint32_t primitives_in(ls_topology topology, uint32_t length) {
    uint32_t corners = ls_topology_vertices(topology);
    uint32_t step = topology == LS_TOPOLOGY_TRIANGLE_STRIP_ADJACENCY ? 2
                    : ls_topology_restarts(topology)                 ? 1
                                                                     : corners;
    return length < corners ? 0 : (length - corners) / LS_MAX(step, 1) + 1;
}

// Every other triangle of a strip is turned over, so that all of them face one way.
static void choose_vertices(ls_topology topology, uint32_t i, uint32_t count, uint32_t chosen[6]) {
    uint32_t corners = ls_topology_vertices(topology), odd = i % 2;
    for (uint32_t k = 0; k < corners; k++)
        chosen[k] = (ls_topology_restarts(topology) ? i : i * corners) + k;
    if (topology == LS_TOPOLOGY_TRIANGLE_STRIP) {
        memcpy(chosen, (uint32_t[]){i, i + 1 + odd, i + 2 - odd}, 3 * sizeof *chosen);
    } else if (topology == LS_TOPOLOGY_TRIANGLE_FAN) {
        memcpy(chosen, (uint32_t[]){i + 1, i + 2, 0}, 3 * sizeof *chosen);
    } else if (topology == LS_TOPOLOGY_TRIANGLE_STRIP_ADJACENCY) {
        uint32_t v = 2 * i, before = i ? v - 2 : 1, after = v + 5 + (i + 1 < count);
        memcpy(chosen,
               odd ? (uint32_t[]){v, v + 3, v + 4, after, v + 2, before}
                   : (uint32_t[]){v, before, v + 2, after, v + 4, v + 3},
               6 * sizeof *chosen);
    }
}

// OpenGL goes round such a triangle the same way, but from another corner, so as to end at the
// newest vertex.
static void end_at_newest(ls_topology topology, uint32_t i, uint32_t chosen[6]) {
    uint32_t corners = ls_topology_vertices(topology), first[6];
    if (corners % 3 || !ls_topology_restarts(topology) ||
        (topology != LS_TOPOLOGY_TRIANGLE_FAN && i % 2 == 0))
        return;
    memcpy(first, chosen, sizeof first);
    for (uint32_t k = 0; k < corners; k++)
        chosen[(k + corners / 3) % corners] = first[k];
}

// Without a geometry shader, nobody looks at a primitive's neighbours.
static void pass_on(sim_draw *draw, sim_primitive *primitive) {
    sim_vertex *vertices = primitive->vertices;
    if (draw->machines[LS_STAGE_GEOMETRY].program) {
        ls_sim_shade_primitive(draw, primitive);
        return;
    }
    if (primitive->corners == 4)
        vertices[0] = vertices[1], vertices[1] = vertices[2];
    if (primitive->corners == 6)
        vertices[1] = vertices[2], vertices[2] = vertices[4];
    primitive->corners /= primitive->corners > 3 ? 2 : 1;
    ls_sim_clip(draw, primitive);
}

void ls_sim_assemble(sim_draw *draw, const uint32_t *shaded, uint32_t instance) {
    ls_topology topology = draw->state->topology;
    size_t words = draw->pipeline->programs[LS_STAGE_VERTEX].vertex_words;
    for (uint32_t start = 0, end = 0, number = 0; start < draw->count; start = ++end) {
        while (end < draw->count && draw->order.items[end] != LS_RESTART_INDEX)
            end++;
        uint32_t count = primitives_in(topology, end - start), chosen[6] = {0};
        draw->counts[LS_COUNTER_INPUT_VERTICES] += end - start;
        draw->counts[LS_COUNTER_INPUT_PRIMITIVES] += count;
        for (uint32_t i = 0; i < count && !draw->has_stopped; i++) {
            sim_primitive primitive = {.corners = ls_topology_vertices(topology),
                                       number++,
                                       draw->first_instance + instance};
            choose_vertices(topology, i, count, chosen);
            uint32_t oldest = chosen[0];
            if (draw->command->desc.pipeline->provokes_last)
                end_at_newest(topology, i, chosen);
            for (uint32_t k = 0; k < primitive.corners; k++)
                primitive.vertices[k] = shaded + draw->order.items[start + chosen[k]] * words;
            draw->done = (draw->object +
                          (instance + (double)(start + oldest) / draw->count) / draw->instances) /
                         draw->command->series;
            pass_on(draw, &primitive);
        }
    }
}
