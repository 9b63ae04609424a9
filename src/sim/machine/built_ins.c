// The values that tell an invocation who and where it is.
#include "sim/machine/operations.h"

static sim_mask lanes_related(SpvBuiltIn relation, uint32_t lane) {
    sim_mask below = ls_sim_first_lanes(lane), own = ls_sim_bit(lane);
    switch (relation) {
    case SpvBuiltInSubgroupEqMask: return own;
    case SpvBuiltInSubgroupGeMask: return ~below;
    case SpvBuiltInSubgroupGtMask: return ~(below | own);
    case SpvBuiltInSubgroupLeMask: return below | own;
    default: return below;
    }
}

// One component, for the first lane; `*step` is what each further lane adds. False if there is no
// such built-in. Those that do not follow this pattern are left to fill_lanes.
static bool find_value(const sim_machine *m, const sim_warp *warp, SpvBuiltIn built_in, size_t axis,
                       uint32_t *value, uint32_t *step) {
    uint32_t multiprocessors = (uint32_t)m->probe->model[LS_MODEL_MULTIPROCESSORS];
    *step = built_in == SpvBuiltInLocalInvocationIndex ||
            built_in == SpvBuiltInSubgroupLocalInvocationId;
    switch (built_in) {
    case SpvBuiltInNumWorkgroups: *value = m->group_counts[axis]; return true;
    case SpvBuiltInWorkgroupId: *value = m->group[axis]; return true;
    case SpvBuiltInGlobalInvocationId: *value = m->group[axis] * m->group_size[axis]; return true;
    case SpvBuiltInLocalInvocationIndex: *value = warp->first_invocation; return true;
    case SpvBuiltInSubgroupSize: *value = m->warp_size; return true;
    case SpvBuiltInNumSubgroups: *value = m->warp_count; return true;
    case SpvBuiltInSubgroupId: *value = warp->index; return true;
    case SpvBuiltInSMCountNV: *value = multiprocessors; return true;
    case SpvBuiltInSMIDNV: *value = m->turn % multiprocessors; return true;
    case SpvBuiltInWarpsPerSMNV: *value = m->warp_count; return true;
    case SpvBuiltInWarpIDNV: *value = warp->index; return true;
    default:
        *value = 0;
        return *step || built_in == SpvBuiltInLocalInvocationId ||
               built_in == SpvBuiltInDeviceIndex || built_in == SpvBuiltInViewIndex ||
               (built_in >= SpvBuiltInSubgroupEqMask && built_in <= SpvBuiltInSubgroupLtMask);
    }
}

static void fill_lanes(const sim_machine *m, const sim_warp *warp, SpvBuiltIn built_in, size_t axis,
                       uint32_t *restrict lanes) {
    uint32_t value = 0, step = 0;
    find_value(m, warp, built_in, axis, &value, &step);
    if (built_in == SpvBuiltInLocalInvocationId || built_in == SpvBuiltInGlobalInvocationId) {
        const uint32_t *local = m->local_ids[axis] + warp->first_invocation;
        for (size_t lane = 0; lane < m->warp_size; lane++)
            lanes[lane] = value + local[lane];
    } else if (built_in >= SpvBuiltInSubgroupEqMask && built_in <= SpvBuiltInSubgroupLtMask) {
        for (uint32_t lane = 0; lane < m->warp_size; lane++) {
            sim_mask mask = lanes_related(built_in, lane) & ls_sim_first_lanes(m->warp_size);
            lanes[lane] = axis < 2 ? (uint32_t)(mask >> 32 * axis) : 0;
        }
    } else {
        for (uint32_t lane = 0; lane < m->warp_size; lane++)
            lanes[lane] = value + step * lane;
    }
}

void ls_sim_fill_built_ins(const sim_machine *m, sim_warp *warp) {
    for (size_t i = 0; i < m->program->built_ins.count; i++) {
        const sim_built_in *input = &m->program->built_ins.items[i];
        for (uint32_t axis = 0; axis < input->variable->layout.rows; axis++)
            fill_lanes(m, warp, input->kind, axis,
                       ls_sim_values(warp, input->variable->first + axis));
    }
}

bool ls_sim_check_built_ins(const sim_program *program, const ls_shader *shader, ls_error *error) {
    ls_probe probe = ls_plain_probe();
    for (size_t i = 0; i < program->built_ins.count; i++) {
        const sim_built_in *input = &program->built_ins.items[i];
        if (find_value(&(sim_machine){.probe = &probe}, &(sim_warp){0}, input->kind, 0,
                       &(uint32_t){0}, &(uint32_t){0}))
            continue;
        ls_error_set(error, LS_ERROR_UNSUPPORTED, ls_shader_place(shader, input->variable->name),
                     "the simulator cannot run a shader that reads %s", input->variable->name);
        return false;
    }
    return true;
}
