// Everyone who watches the machine. They hear of each event, and report, in this order.
#include "sim/commands.h"

// clang-format off
#define OBSERVERS(X)                                                                               \
    X(ls_sim_hazard_log)      /* observe/hazards */                                                \
    X(ls_sim_order_watcher)                                                                        \
    X(ls_sim_nan_finder)                                                                           \
    X(ls_sim_nan_follower)                                                                         \
    X(ls_sim_misuse_finder)                                                                        \
    X(ls_sim_address_checker)                                                                      \
    X(ls_sim_unset_finder)                                                                         \
    X(ls_sim_starvation_finder)                                                                    \
    X(ls_sim_race_finder)     /* observe/races */                                                  \
    X(ls_sim_cost_counter)    /* observe/costs */                                                  \
    X(ls_sim_nan_tracer)      /* observe/record */                                                 \
    X(ls_sim_coverage_recorder)                                                                    \
    X(ls_sim_bookkeeper)                                                                           \
    X(ls_sim_print_recorder)                                                                       \
    X(ls_sim_write_recorder)                                                                       \
    X(ls_sim_lane_tracer)                                                                          \
    X(ls_sim_warp_recorder)                                                                        \
    X(ls_sim_data_recorder)                                                                        \
    X(ls_sim_vertex_recorder)                                                                      \
    X(ls_sim_pixel_recorder)
// clang-format on

#define DECLARE(name) extern const sim_observer name;
#define LIST(name) &(name),

OBSERVERS(DECLARE)

const sim_observer *const ls_sim_observers[] = {OBSERVERS(LIST) NULL};

_Static_assert(LS_COUNT(ls_sim_observers) <= SIM_MOST_OBSERVERS, "raise SIM_MOST_OBSERVERS");
