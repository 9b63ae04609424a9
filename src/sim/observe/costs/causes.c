#include "sim/observe/costs/causes.h"

#include "sim/observe/costs/traffic.h"
#include "sim/observe/names.h"

// The distance from most lanes to the next, if there is one; else 0.
static uint32_t usual_step(const uint32_t *offsets, size_t count) {
    if (count < 2)
        return 0;
    uint32_t step = offsets[1] - offsets[0];
    size_t votes = 0;
    for (size_t i = 1; i < count; i++) {
        uint32_t distance = offsets[i] - offsets[i - 1];
        votes = distance < step ? 1 : votes + (distance == step);
        step = LS_MIN(step, distance);
    }
    return 3 * votes >= 2 * (count - 1) ? step : 0;
}

// The vector, matrix or struct around `offset` whose neighbours in an array are `step` away.
static const ls_layout *find_element(const ls_layout *layout, uint32_t offset, uint32_t step) {
    while (layout->child_count) {
        const ls_layout *inner = layout->children;
        if (layout->kind == LS_LAYOUT_ARRAY) {
            if (layout->stride == step)
                return inner->kind == LS_LAYOUT_ARRAY ? NULL : inner;
            offset %= LS_MAX(layout->stride, 1);
        } else {
            inner = ls_sim_member_at(layout, offset);
            offset -= inner->offset;
        }
        layout = inner;
    }
    return NULL;
}

// The rows of a narrow tile waste sectors wherever they start.
static results_cause cause_of_runs(const uint32_t *offsets, size_t count, uint32_t bytes) {
    size_t runs = 1;
    for (size_t i = 1; i < count; i++)
        runs += offsets[i] - offsets[i - 1] > bytes;
    return runs > 1 && count * bytes < SIM_SECTOR * runs ? RESULTS_SHORT_RUNS : RESULTS_MISALIGNED;
}

results_cause ls_sim_find_cause(const sim_request *request, const uint32_t *offsets, size_t count,
                                const ls_layout **element) {
    const sim_access *access = request->op->access;
    const sim_variable *variable = request->pointer->variable;
    uint32_t step = usual_step(offsets, count);
    if (count == 1 || step == access->bytes)
        return variable->space == SIM_SHARED ? RESULTS_SCATTERED
                                             : cause_of_runs(offsets, count, access->bytes);
    uint32_t start = variable->space == SIM_SHARED ? variable->first : 0;
    *element = step ? find_element(&variable->layout, offsets[0] - start, step) : NULL;
    if (!*element)
        return RESULTS_SCATTERED;
    const ls_layout *taken = &access->pointer.layout;
    bool is_struct = (*element)->kind == LS_LAYOUT_STRUCT;
    if (is_struct ? taken->children == (*element)->children
                  : taken->rows == (*element)->rows && taken->columns == (*element)->columns)
        return RESULTS_PADDED;
    if (!access->pointer.variable->reached[access->writes].has_others)
        return RESULTS_ONE_PART;
    return is_struct ? RESULTS_BY_MEMBER : RESULTS_BY_COMPONENT;
}
