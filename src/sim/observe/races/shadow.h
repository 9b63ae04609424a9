// Each cell of memory that a shader may write has a shadow: who has reached it, when, and from
// which site. A new access is judged against all of those that it conflicts with.
#pragma once

#include "sim/observe/races/order.h"

typedef struct sim_shadow {
    const void *resource;
    struct sim_footprint *cells;          // NULL if nothing writes the resource
    uint32_t shift;                       // a cell stands for 1 << shift bytes
    LS_VECTOR(struct sim_footprint) pool; // for those that do not fit their cell
    uint32_t first_free;
    uint32_t settled; // a cell whose time is before this is empty
    sim_usage usage;  // by all the variables that may reach it
    bool has_aliases; // two bindings lead to it, or a binding and an address
} sim_shadow;

// A line's last load and store, each plain and otherwise: a short cut to their numbers.
typedef uint32_t sim_recent_sites[4];

typedef struct sim_races {
    sim_order order;
    LS_VECTOR(sim_shadow) shadows; // of buffers and images
    sim_shadow shared[SIM_MOST_RESIDENTS];

    LS_VECTOR(sim_site) sites;
    sim_table site_numbers;
    sim_recent_sites *recent_sites[LS_STAGE_COMPUTE + 1]; // by line

    uint64_t steps;         // along lists of footprints
    bool is_thrifty;        // then pairs of sites that are known to race are not searched again...
    sim_table racing_sites; // ...and these are they
} sim_races;

// One scalar or texel of each of these lanes, `further` into its access.
typedef struct sim_slice {
    const sim_request *request;
    sim_mask lanes;
    uint32_t site, further, size;
    const uint32_t *digests; // what each lane stores: a scalar of up to 32 bits, or else a hash
} sim_slice;

// shadow.c
bool ls_sim_shadow_init(sim_shadow *shadow, size_t bytes);
void ls_sim_shadow_settle(sim_shadow *shadow, uint32_t time); // empties it
void ls_sim_shadow_visit(sim_races *races, sim_shadow *shadow, sim_slice slice);
void ls_sim_shadow_finish(sim_shadow *shadow);

// regions.c. NULL if there can be no race there.
sim_shadow *ls_sim_shadow_of(sim_races *races, const sim_region *region);

// requests.c
void ls_sim_visit_memory(sim_races *races, sim_shadow *shadow, const sim_request *request);
void ls_sim_visit_image(sim_races *races, sim_shadow *shadow, const sim_request *request);
