// Whether another schedule, or another warp size, could change what a shader does.
#pragma once

#include "backend/ledger.h"
#include "sim/machine/machine.h"

extern const sim_observer ls_sim_order_watcher;

// The atomic, or the use of subgroups, that is likeliest to have changed what `writer` wrote. It
// may be NULL. There is no `why` if the machine has none. Ask once the machine has run.
ls_blame ls_sim_blame_order(const sim_machine *m, const sim_op *writer);
ls_blame ls_sim_blame_subgroups(const sim_machine *m, const sim_op *writer);
