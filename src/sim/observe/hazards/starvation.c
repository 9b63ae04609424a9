// A workgroup that waits for one that has not started. The scheduler then starts that one, as most
// GPUs would have done already, so this is only a warning.
#include "sim/observe/hazards/log.h"

static void starves(void *self, const sim_warp *warps) {
    sim_machine *m = self;
    const sim_warp *warp = warps;
    while (warp + 1 < warps + m->warp_count && warp->status != SIM_READY)
        warp++;
    sim_hazard *hazard =
        ls_sim_note_hazard(m, RESULTS_ORDER_DEPENDENT,
                           m->program->ops.items[warp->next_op - 1].line, 0, SIM_WARNING, 1);
    if (!hazard)
        return;
    SIM_SAY(hazard, "%s waits here for a workgroup that has not started",
            ls_sim_name_invocation(m, ls_sim_who(m, warp, ls_sim_first_lane(warp->active))).text);
    hazard->why = "Vulkan does not promise to start workgroups in order, and a GPU that is full of "
                  "waiting ones hangs";
    hazard->cure = "number the work by a ticket from atomicAdd(), not by gl_WorkGroupID, so that "
                   "each waits only for those that are running";
}

const sim_observer ls_sim_starvation_finder = {.on.starves = starves};
