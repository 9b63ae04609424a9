// Lists the statements of a user's shaders, run or not, so that a report can tell which never ran.
#pragma once

#include "results/findings.h"
#include "shader/shader.h"

// A shader that the simulator cannot decode is passed over. False when memory is out.
bool ls_sim_list_statements(const ls_shader *const *shaders, size_t count,
                            results_findings *findings);
