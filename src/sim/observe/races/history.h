// Sets of past accesses, such as "all that happens before this invocation's next step".
//
// A vector clock would need an entry for each of millions of invocations, at every atomic. So a set
// is a node of a graph instead: it holds what some lanes of one warp did before some time, and
// everything that its two parents hold. Making a set costs one node. Only a question costs a
// search, and most sets are never asked about.
#pragma once

#include "sim/machine/machine.h"

typedef uint32_t sim_set; // a node; 0 is the empty set

// What these lanes of a warp did at one time; or, in a set, before it.
typedef struct sim_moment {
    uint32_t warp; // numbered across the dispatch or the draw
    uint32_t time;
    sim_mask lanes;
} sim_moment;

// Some orders hold on every GPU although Vulkan does not promise them.
typedef enum sim_standard { SIM_BY_VULKAN, SIM_BY_CUSTOM } sim_standard;

// Set `m` and `clock`, and zero the rest.
typedef struct sim_history {
    sim_machine *m;
    const uint32_t *clock;
    LS_VECTOR(struct sim_node) nodes; // parents come before their children
    LS_VECTOR(sim_set) newest;        // for each warp, the last node that holds any of its accesses
    sim_set recent_unions[64];
    struct sim_ladder {
        sim_set wanted, holders[8]; // sets that include it, each about 8 times older than the last
    } ladders[16];                  // for nodes that many ask about
    struct sim_search {
        sim_set root;
        uint32_t number;
        LS_VECTOR(sim_set) frontier; // a heap, with the newest node on top
    } searches[2];                   // by standard
    uint64_t steps;                  // of them all
} sim_history;

sim_set ls_sim_set_union(sim_history *history, sim_set a, sim_set b);
sim_set ls_sim_set_add(sim_history *history, sim_set a, sim_set b, sim_moment before);
sim_set ls_sim_set_by_custom(sim_history *history, sim_set set); // and empty by Vulkan's standard

// Those of the moment's lanes whose access is not in the set.
sim_mask ls_sim_set_lacks(sim_history *history, sim_set set, sim_moment moment,
                          sim_standard standard);

// Whether any set might hold the moment.
bool ls_sim_history_holds(const sim_history *history, sim_moment moment);

// For warps that nobody will ask about, and for the nodes from `count` on, once nothing names them.
void ls_sim_history_forget(sim_history *history, uint32_t first_warp, uint32_t warps);
void ls_sim_history_truncate(sim_history *history, size_t count);

void ls_sim_history_finish(sim_history *history);
