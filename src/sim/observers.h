// Those who watch the machine run. None of them changes what a shader computes.
#pragma once

#include "sim/machine.h"

// names.c: the machine's addresses and bits, as the shader's author would write them.
enum { SIM_ALL_THE_WAY = UINT16_MAX };

// The element at `offset`, down to `depth` indices and members. `region` may be NULL.
sim_text ls_sim_name_element(const sim_machine *m, const sim_variable *variable,
                             const sim_region *region, uint32_t offset, uint32_t depth);
sim_text ls_sim_name_invocation(const sim_machine *m, uint32_t who);
sim_text ls_sim_name_line(const sim_machine *m, uint32_t line, uint32_t seen_from);
ls_digits ls_sim_name_scalar(ls_scalar scalar, uint64_t bits);
sim_text ls_sim_name_value(const sim_warp *warp, const sim_part *parts, uint32_t count,
                           uint64_t lane);

// `spelling` has a $ for each operand, and `scalar` is their type at 32 bits.
sim_text ls_sim_name_operation(const sim_warp *warp, const sim_op *op, const char *spelling,
                               ls_scalar scalar, uint64_t lane);

// The compiler's own variables have no names; the block of gl_Position has only its members'.
static inline bool ls_sim_is_named(const sim_variable *variable) {
    return variable->name[0] || variable->layout.kind == LS_LAYOUT_STRUCT;
}

// hazards.c. Counts an occurrence, and returns the hazard if it has still to be put into words.
sim_hazard *ls_sim_note_hazard(sim_machine *m, results_hazard_kind kind, uint32_t line,
                               uint32_t other_line, sim_gravity gravity, uint64_t count);
typedef struct sim_side {
    uint32_t who, line;
    bool writes, is_atomic;
} sim_side;

typedef struct sim_race {
    sim_side sides[2]; // in the order that they ran
    const sim_request *request;
    uint32_t offset;
    bool is_within_group, is_within_warp, has_barrier_between, lacks_only_coherent, is_same_value;
} sim_race;

void ls_sim_report_race(sim_machine *m, const sim_race *race);
void ls_sim_report_index(sim_machine *m, const sim_warp *warp, const sim_op *op, sim_mask lanes);
void ls_sim_report_overrun(sim_machine *m, const sim_request *request, sim_mask lanes);
void ls_sim_report_texel(sim_machine *m, const sim_request *request, sim_mask lanes);
void ls_sim_report_rule(sim_machine *m, const sim_warp *warp, const sim_op *op, sim_mask lanes);
void ls_sim_report_lonely(sim_machine *m, const sim_warp *warp, const sim_op *op, sim_mask lanes);
void ls_sim_report_extra_vertex(sim_machine *m, const sim_warp *warp, const sim_op *op,
                                sim_mask lanes);
void ls_sim_report_barrier(sim_machine *m, uint32_t line, uint32_t present, uint32_t absent,
                           uint32_t arrived);
void ls_sim_report_runaway(sim_machine *m, const sim_warp *warp);
bool ls_sim_hand_over_hazards(const sim_machine *m);

// unset.c. Reading an unset value is harmless until the result matters, so a read is only noted,
// and blamed when a register that depends on it is used. `places` are offsets, or source lanes.
void ls_sim_note_unset_read(sim_machine *m, const sim_warp *warp, const sim_op *op, sim_reg into,
                            sim_mask lanes, const uint32_t *places, uint32_t further);
void ls_sim_report_unset(sim_machine *m, const sim_warp *warp, sim_reg origin, sim_mask lanes);
void ls_sim_report_unset_output(sim_machine *m, const sim_warp *warp, const sim_port *port,
                                sim_reg reg, uint32_t line, sim_mask lanes);

// races.c. Looks at `size` bytes, `further` into each lane's access, once they have moved.
bool ls_sim_races_init(sim_machine *m);
bool ls_sim_can_race(const sim_machine *m);
void ls_sim_races_finish(sim_machine *m);
void ls_sim_look_for_races(sim_machine *m, const sim_request *request, uint32_t further,
                           uint32_t size);

// costs.c
bool ls_sim_costs_init(sim_machine *m);
void ls_sim_count_block(sim_machine *m, uint32_t block, sim_mask active);
void ls_sim_count_event(sim_machine *m, const sim_op *op, results_counter counter);
void ls_sim_count_spill(sim_machine *m, sim_warp *warp, const sim_op *op);
void ls_sim_count_request(sim_machine *m, const sim_request *request);
void ls_sim_count_texels(sim_machine *m, sim_warp *warp, const sim_op *op, uint32_t *sectors,
                         size_t count, bool writes);
bool ls_sim_hand_over_costs(const sim_machine *m);

// debug.c
bool ls_sim_debug_init(sim_machine *m);
void ls_sim_debug_finish(sim_machine *m);
void ls_sim_print(sim_machine *m, sim_warp *warp, const sim_op *op);
void ls_sim_watch(sim_machine *m, const sim_request *request, const sim_part *parts, uint32_t count,
                  uint32_t extent);
bool ls_sim_hand_over_remarks(sim_machine *m);

// trace.c
void ls_sim_trace(sim_machine *m, const sim_warp *warp, const sim_op *op);
LS_PRINTF(4)
void ls_sim_trace_note(sim_machine *m, uint64_t lane, uint32_t line, const char *format, ...);
void ls_sim_restart_trace(sim_machine *m, uint64_t lane);
bool ls_sim_hand_over_trace(const sim_machine *m);

// nans.c. The origin of a float that is a number has no `what`.
void ls_sim_follow_nans(sim_machine *m, sim_warp *warp, const sim_op *op);
results_nan ls_sim_nan_origin(const sim_machine *m, uint32_t bits);

// printf.c
void ls_sim_format(const sim_warp *warp, const sim_print *print, uint64_t lane, char *text,
                   size_t size);

// timing.c
void ls_sim_wait_for_loads(sim_machine *m, sim_warp *warp, const sim_op *op);

// The operation cannot begin before the register's value is there.
static inline void ls_sim_await(sim_machine *m, sim_warp *warp, const sim_op *op, sim_reg reg) {
    if (warp->states[reg].load > warp->loads_arrived)
        ls_sim_wait_for_loads(m, warp, op);
}

// The register's value now steers the shader or leaves it, so it must have been set.
static inline void ls_sim_rely_on(sim_machine *m, sim_warp *warp, const sim_op *op, sim_reg reg) {
    const sim_state *state = &warp->states[reg];
    ls_sim_await(m, warp, op, reg);
    if (state->unset & warp->active)
        ls_sim_report_unset(m, warp, state->origin, state->unset & warp->active);
}

// The active lanes have been given new values, of which those in `from.unset` are unset.
static inline void ls_sim_define(sim_warp *warp, sim_reg reg, sim_state from) {
    sim_state *state = &warp->states[reg];
    state->unset = (state->unset & ~warp->active) | (from.unset & warp->active);
    state->origin = from.unset & warp->active ? from.origin : state->origin;
    state->load = LS_MAX(state->load, from.load);
}
