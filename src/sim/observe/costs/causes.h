// Why a request costs more than its bytes need, so that advice can fit the cause.
#pragma once

#include "sim/machine/machine.h"

// `offsets` are the lanes' distinct ones, in order. For a part of an element, `*element` becomes
// that element's layout.
results_cause ls_sim_find_cause(const sim_request *request, const uint32_t *offsets, size_t count,
                                const ls_layout **element);
