// From an invocation's number to its place in the grid, or in a draw to its vertex or pixel.
#include "sim/machine/machine.h"

#include <string.h>

void ls_sim_group_of(const sim_machine *m, uint32_t turn, uint32_t group[3]) {
    uint32_t rest = m->group_order ? m->group_order[turn] : turn;
    for (size_t axis = 0; axis < 3; axis++) {
        group[axis] =
            m->probe->ends_only ? (m->group_counts[axis] - 1) * rest : rest % m->group_counts[axis];
        rest /= m->probe->ends_only ? 1 : m->group_counts[axis];
    }
}

void ls_sim_local_id(const sim_machine *m, uint32_t invocation, uint32_t id[3]) {
    id[0] = invocation % m->group_size[0];
    id[1] = invocation / m->group_size[0] % m->group_size[1];
    id[2] = invocation / m->group_size[0] / m->group_size[1];
}

void ls_sim_global_id(const sim_machine *m, uint32_t who, uint32_t id[3]) {
    if (m->draw) {
        memcpy(id, m->identities.items[who - m->first_identity].id, sizeof(sim_identity));
        return;
    }
    uint32_t group[3];
    ls_sim_group_of(m, who / m->invocations, group);
    ls_sim_local_id(m, who % m->invocations, id);
    for (size_t axis = 0; axis < 3; axis++)
        id[axis] += group[axis] * m->group_size[axis];
}
