// Where a lane's buffer reference or variable pointer leads.
#pragma once

#include "sim/machine/machine.h"

typedef enum sim_address_fault {
    SIM_ADDRESS_IS_SOUND,
    SIM_ADDRESS_MISALIGNED, // by the shader's own promise; the access still takes place
    SIM_ADDRESS_SPLITS_SCALAR,
    SIM_ADDRESS_OUTSIDE, // of what it came from
    SIM_ADDRESS_NULL,
    SIM_ADDRESS_WILD, // near nothing that this work may reach
    SIM_ADDRESS_LOST, // by an index that has been reported
} sim_address_fault;

typedef struct sim_destination {
    sim_address_fault fault;
    uint64_t address;
    sim_region *region;   // NULL for the last three faults
    uint32_t first, size; // of the buffer or the shared variable, within the region
    int64_t offset;       // within the region
} sim_destination;

sim_destination ls_sim_follow_address(const sim_machine *m, const sim_warp *warp,
                                      const sim_access *access, uint64_t lane);

// Takes from `*left` the lanes that reach the same region, and gives the request those of them that
// may go ahead, with their offsets. False if there are none.
bool ls_sim_next_addressed(sim_machine *m, sim_request *request, sim_mask *left);
