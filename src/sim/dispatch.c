// One dispatch, from its command to its findings.
#include "sim/commands.h"

#include <string.h>

#define INVOCATION_LIMIT ((uint64_t)1 << 25)

static bool plan_groups(sim_machine *m) {
    double groups = (double)m->group_counts[0] * m->group_counts[1] * m->group_counts[2];
    if (m->group_counts[0] > INT32_MAX ||
        LS_MAX(m->group_counts[1], m->group_counts[2]) > UINT16_MAX)
        return LS_FAIL_AT(
            m->error, m->program->lines.items[0],
            "the indirect dispatch asks for %u x %u x %u workgroups, which no device allows",
            m->group_counts[0], m->group_counts[1], m->group_counts[2]);
    groups = m->probe->ends_only ? LS_MIN(groups, 2) : groups;
    if (groups * m->invocations > (double)INVOCATION_LIMIT) {
        ls_error_set(m->error, LS_ERROR_UNSUPPORTED, m->program->lines.items[0],
                     "%.0f invocations are past the simulator's limit of %llu in one dispatch",
                     groups * m->invocations, (unsigned long long)INVOCATION_LIMIT);
        return LS_HINT(m->error, "%s", LS_SIM_TOO_LARGE);
    }
    m->groups_to_run = (uint32_t)groups;
    return true;
}

bool ls_sim_dispatch(const ls_dispatch_command *command, const sim_run *run) {
    const ls_pipeline *pipeline = command->pipeline;
    sim_pipeline *native = pipeline->object.native;
    sim_machine m = {&native->programs[LS_STAGE_COMPUTE],
                     run->probe,
                     run->error,
                     {run->observers},
                     .label = pipeline->object.label,
                     .warp_size = run->warp_size};
    memcpy(m.group_size, pipeline->footprint.workgroup_size, sizeof m.group_size);
    memcpy(m.group_counts,
           command->indirect.buffer ? ls_sim_bytes(command->indirect)
                                    : (const char *)command->groups,
           sizeof m.group_counts);
    m.invocations = m.group_size[0] * m.group_size[1] * m.group_size[2];
    bool ok = plan_groups(&m) && ls_sim_machine_init(&m, pipeline, &command->arguments);
    uint32_t groups = ok ? ls_sim_run_workgroups(&m) : 0;
    ok = ok && ls_sim_machine_report(&m);
    run->counts[LS_COUNTER_COMPUTE_INVOCATIONS] += (uint64_t)groups * m.invocations;
    native->has_run_away = m.has_run_away;
    ls_sim_machine_finish(&m);
    return ok;
}
