// One draw on the simulator. Each stage is a file, and hands its work to the next:
//
//   assembly.c        indices into vertices, and vertices into primitives
//   vertex.c          the vertex shader
//   geometry.c        the geometry shader
//   clipping.c        what lies outside the view is cut off; facing and culling
//   raster.c          shapes on the screen into 2x2 quads of fragments
//   interpolation.c   a fragment's inputs
//   fragment.c        the fragment shader
//   merge.c           stencil, depth and blending
//
// The three shaders run on the same kind of machine as a compute shader does; lanes.c has what
// they share. draw.c takes a draw through them all.
#pragma once

#include "sim/machine/machine.h"
#include "sim/program/stages.h"

enum { SIM_QUAD = 4, SIM_MOST_SAMPLES = 4, SIM_SUBPIXELS = 256 };

// A vertex is the words that a shader put out, beginning with its position in clip space.
typedef const uint32_t *sim_vertex;

typedef struct sim_primitive {
    sim_vertex vertices[6]; // the first gives the flat inputs, or for OpenGL the last
    uint32_t corners;       // with its neighbours, where a geometry shader takes them
    uint32_t number, instance;
} sim_primitive;

// A corner of a primitive on the screen, once it has been clipped.
typedef struct sim_corner {
    double x, y, depth, inverse_w;
    double weights[3]; // of the primitive's own vertices, in clip space
} sim_corner;

// Something that changes evenly across the screen.
typedef struct sim_plane {
    double at, across, down; // at the shape's origin, and for each pixel from there
} sim_plane;

// All that a fragment needs to know of the triangle, line or point that it is part of.
typedef struct sim_shape {
    sim_primitive primitive;
    bool is_front;
    double origin[2], point_size;
    sim_plane depth;
    sim_plane shares[3]; // each vertex's weight over w, which is what is even in perspective
} sim_shape;

// What became of a fragment, told by one of its samples.
typedef struct sim_verdict {
    results_fate fate;
    uint32_t passed; // a bit for each sample
    float depth, stored_depth;
    uint8_t stencil[2]; // before and after
    bool has_written;   // any channel of any colour
} sim_verdict;

// Fragments are shaded four at a time, so that each has neighbours to take derivatives from.
typedef struct sim_quad {
    sim_shape shape;
    uint32_t x, y, sample;          // of the top left; a sample matters if each is shaded apart
    uint8_t coverage[SIM_QUAD];     // a bit for each sample; none makes the lane a helper
    sim_verdict verdicts[SIM_QUAD]; // of the tests, if the shader asks for them early
} sim_quad;

// A primitive that the geometry shader emitted, as places among the emitted words.
typedef struct sim_emitted {
    uint32_t vertices[3], number, instance;
} sim_emitted;

typedef struct sim_draw {
    const ls_draw_command *command;
    const ls_graphics_desc *state;
    const sim_pipeline *pipeline;
    const ls_probe *probe;
    const ls_pipeline_extras *extras;
    uint64_t *counts, fates[RESULTS_FATES];
    sim_machine machines[LS_STAGE_FRAGMENT + 1]; // by stage; an absent one has no program
    ls_rect bounds;                              // the scissor, within the viewport
    bool has_stopped;
    double done;

    uint32_t object;
    const ls_draw_desc *mesh;
    uint32_t first, count, instances, first_instance, base_vertex;
    LS_VECTOR(uint32_t) distinct; // the vertices that the mesh uses
    LS_VECTOR(uint32_t) order;    // for each index: its place among them, or LS_RESTART_INDEX
    LS_VECTOR(uint32_t) shaded;   // their words, for a batch of instances

    uint32_t geometry_lanes; // that are waiting for their warp to fill
    struct sim_emitter {
        uint32_t number, instance, vertices, strip;
        LS_VECTOR(uint32_t) words;
        LS_VECTOR(sim_emitted) primitives;
    } emitters[LS_MAX_WARP_SIZE], emitted; // by each lane; and by all so far, in order

    sim_quad quads[LS_MAX_WARP_SIZE / SIM_QUAD];
    uint32_t quad_count;
} sim_draw;

static inline float ls_sim_real_of(uint32_t word) {
    return ((ls_constant_bits){.word = word}).f32;
}

static inline uint32_t ls_sim_word_of(double real) {
    return ((ls_constant_bits){.f32 = (float)real}).word;
}

// lanes.c. One row of an input or an output. Between the stages, 16-bit scalars travel as 32 bits.
void ls_sim_give_input(sim_warp *warp, const sim_port *port, uint32_t row, uint64_t lane,
                       uint64_t bits);
uint64_t ls_sim_take_output(const sim_warp *warp, const sim_port *port, uint32_t row,
                            uint64_t lane);

// One row of an input, as the vertex has it.
static inline uint64_t ls_sim_read_word(sim_vertex vertex, const sim_port *input, uint32_t row) {
    const uint32_t *word = vertex + input->places[row];
    return word[0] | (input->width == SIM_64 ? (uint64_t)word[1] << 32 : 0);
}

static inline double ls_sim_plane_at(const sim_shape *shape, const sim_plane *plane, double x,
                                     double y) {
    return plane->at + plane->across * (x - shape->origin[0]) +
           plane->down * (y - shape->origin[1]);
}

// Where a sample lies within its pixel, from 0 to 1.
static inline const double *ls_sim_sample_place(uint32_t samples, uint32_t sample) {
    static const double centre[2] = {0.5, 0.5};
    static const double four[][2] = {
        {0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
    return samples > 1 ? four[sample % SIM_MOST_SAMPLES] : centre;
}

// Whether there was memory for it; if not, the draw stops.
#define SIM_DRAW_RESERVE(draw, vector, count)                                                      \
    (LS_RESERVE(vector, LS_MAX(count, 1)) || ls_sim_draw_fail_memory(draw))

// The machine whose observers hear of the output merge. A draw may have no fragment shader.
static inline sim_machine *ls_sim_merge_machine(sim_draw *draw) {
    bool is_shaded = draw->pipeline->programs[LS_STAGE_FRAGMENT].ops.count;
    return &draw->machines[is_shaded ? LS_STAGE_FRAGMENT : LS_STAGE_VERTEX];
}

// draw.c
bool ls_sim_draw(const ls_draw_command *command, const sim_run *run);

// lanes.c. A stage begins a warp, gives each lane an identity and its inputs, runs it, takes its
// outputs, and moves its machine to the next turn.
bool ls_sim_draw_fail_memory(sim_draw *draw);
void ls_sim_check_invocations(sim_draw *draw, ls_stage stage, uint64_t count);
sim_warp *ls_sim_begin_lanes(sim_draw *draw, ls_stage stage); // NULL if the draw has stopped
void ls_sim_identify(sim_machine *m, uint32_t lane, uint32_t first, uint32_t second);
bool ls_sim_run_lanes(sim_draw *draw, sim_machine *m, uint32_t lanes);
void ls_sim_take_vertex(sim_machine *m, const sim_warp *warp, uint64_t lane, uint32_t *vertex);
void ls_sim_check_outputs(sim_machine *m, const sim_warp *warp, uint32_t line, sim_mask lanes);

// assembly.c
bool ls_sim_read_mesh(sim_draw *draw, const ls_draw_desc *mesh);
void ls_sim_assemble(sim_draw *draw, const uint32_t *shaded, uint32_t instance);

// vertex.c
void ls_sim_shade_vertices(sim_draw *draw, uint32_t first_instance, uint32_t instances);

// geometry.c. Flushing runs what is waiting, and passes all that was emitted on.
void ls_sim_shade_primitive(sim_draw *draw, const sim_primitive *primitive);
void ls_sim_flush_geometry(sim_draw *draw);
void ls_sim_emit_vertex(sim_machine *m, sim_warp *warp, const sim_op *op);

// clipping.c
void ls_sim_clip(sim_draw *draw, const sim_primitive *primitive);

// raster.c. Each returns whether it covered a sample. The shape comes with its primitive.
bool ls_sim_raster_triangle(sim_draw *draw, sim_shape *shape, const sim_corner corners[3]);
bool ls_sim_raster_line(sim_draw *draw, sim_shape *shape, const sim_corner ends[2]);
bool ls_sim_raster_point(sim_draw *draw, sim_shape *shape, const sim_corner *centre, double size);
int64_t ls_sim_snapped_area(const sim_corner corners[3]); // doubled; clockwise is positive
double ls_sim_depth_bias(const sim_draw *draw, const sim_corner corners[3]);

// interpolation.c
void ls_sim_fill_fragments(const sim_draw *draw, sim_warp *warp);
void ls_sim_interpolate_elsewhere(sim_machine *m, sim_warp *warp, const sim_op *op);
double ls_sim_find_weights(const sim_shape *shape, bool is_linear, double x, double y,
                           double weights[3]); // the barycentrics; returns 1 / w

// fragment.c
void ls_sim_add_quad(sim_draw *draw, const sim_quad *quad);
void ls_sim_flush_fragments(sim_draw *draw);

// merge.c
typedef struct sim_fragment {
    const sim_shape *shape;
    uint32_t x, y, coverage;
    bool replaces_depth;
    float depth;
    double colors[LS_MAX_COLOR_TARGETS + 1][4]; // the last is the second colour of blending
    uint8_t channels[LS_MAX_COLOR_TARGETS];     // that the shader writes
} sim_fragment;

void ls_sim_test(sim_draw *draw, const sim_fragment *fragment, sim_verdict *verdict);
void ls_sim_blend(const sim_draw *draw, const sim_fragment *fragment, sim_verdict *verdict);
