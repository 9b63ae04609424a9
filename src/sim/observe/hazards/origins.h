// Where each NaN and infinity in a machine was made. The answers lie beside the registers and the
// shared memory, so the shader's own bits are never touched.
#pragma once

#include "sim/observe/hazards/log.h"
#include "sim/program/alu.h"

// One lane's operation that made an infinity of numbers, or a NaN of what was none.
typedef struct sim_origin {
    const sim_op *op;
    uint32_t who;
    uint32_t earlier; // the origin of the infinity that this NaN was made of, if the shader made it
    double operands[3];
    bool is_nan;
} sim_origin;

// Places among the origins, from 1. Two faults may meet in one value; a third shows once those are
// mended.
typedef struct sim_blame {
    uint32_t origins[2];
} sim_blame;

// Stands beside one register, or beside 64 halves of shared memory.
typedef struct sim_blame_row {
    sim_mask blamed;
    sim_blame *lanes;
} sim_blame_row;

typedef struct sim_origins {
    sim_machine *m;
    LS_VECTOR(sim_origin) made;
    uint32_t *latest;       // by operation
    sim_blame_row **tables; // by seat: one for each warp, and then one for the shared memory
} sim_origins;

// If there are too many, it takes the place of another of its operation. 0 when memory is out.
uint32_t ls_sim_add_origin(sim_origins *origins, sim_origin origin);
const sim_origin *ls_sim_first_origin(const sim_origins *origins, uint32_t origin);
sim_blame ls_sim_join_blame(const sim_origins *origins, sim_blame a, sim_blame b);

// Of a warp's registers or, with no warp, of the shared memory. NULL when memory is out.
sim_blame_row *ls_sim_blame_rows(sim_origins *origins, const sim_warp *warp);
void ls_sim_clear_blame(sim_origins *origins); // of the running workgroup
void ls_sim_set_blame(sim_origins *origins, sim_blame_row *row, uint64_t lane, sim_blame blame);

static inline sim_blame ls_sim_blame(const sim_blame_row *row, uint64_t lane) {
    return row->blamed >> lane & 1 ? row->lanes[lane] : (sim_blame){0};
}

static inline double ls_sim_real_at(const sim_warp *warp, sim_reg reg, sim_width width,
                                    uint64_t lane) {
    return ls_sim_number(ls_sim_at_width(LS_SCALAR_F32, width), ls_sim_get(warp, reg, width, lane))
        .real;
}

// origin_flow.c. `rows` are those of the warp's registers.
void ls_sim_follow_origins(sim_origins *origins, sim_blame_row *rows, const sim_warp *warp,
                           const sim_op *op);
void ls_sim_follow_shared(sim_origins *origins, sim_blame_row *rows, const sim_request *request,
                          const sim_part *part);

// origin_message.c. The last says all but where the value went.
const char *ls_sim_spelling(const sim_op *op); // in GLSL, with $ for each operand
bool ls_sim_normalizes(const sim_op *op);
void ls_sim_tell_origin(const sim_origins *origins, uint32_t origin, sim_hazard *hazard);
