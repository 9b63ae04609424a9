// What the recorders share. They keep what the user asked to see, and for `explain` a sample of
// each pass's first dispatch or draw.
#pragma once

#include "sim/observe/keep.h"
#include "sim/observe/names.h"

static inline bool ls_sim_is_within(ls_rect region, uint32_t x, uint32_t y) {
    return x - (uint32_t)region.x < region.width && y - (uint32_t)region.y < region.height;
}

static inline bool ls_sim_keeps_any_history(const ls_pixels *pixels) {
    return pixels->chosen.width || pixels->region.width || pixels->spacing;
}

static inline bool ls_sim_keeps_history(const ls_pixels *pixels, uint32_t x, uint32_t y) {
    uint32_t spacing = pixels->spacing;
    return ls_sim_is_within(pixels->chosen, x, y) || ls_sim_is_within(pixels->region, x, y) ||
           (spacing && x % spacing == spacing / 2 && y % spacing == spacing / 2);
}

// trace.c
typedef struct sim_visit {
    uint32_t line;
    char text[508];
} sim_visit;

typedef struct sim_trace {
    LS_VECTOR(sim_visit) visits;
    uint64_t made;
    uint32_t line;
    bool has_tested, starts_new_visit;
} sim_trace;

extern const sim_observer ls_sim_lane_tracer;

// That of a lane which is being followed. Its memory is kept when it starts again.
sim_trace *ls_sim_trace_of(const sim_machine *m, uint64_t lane);
void ls_sim_restart_trace(sim_trace *trace);

// nans.c. The origin of a float that is a number has no `what`.
results_nan ls_sim_nan_origin(const sim_machine *m, uint32_t bits);

// vertices.c. From a lane's registers, or else from a vertex.
results_values ls_sim_describe_ports(sim_machine *m, const sim_ports *ports, uint64_t lane,
                                     const uint32_t *vertex);

// printf.c
void ls_sim_format(const sim_warp *warp, const sim_print *print, uint64_t lane, char *text,
                   size_t size);
