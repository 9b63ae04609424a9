// Data for the buffers that loose shaders only read, and that the user has not loaded.
#pragma once

#include "lab/wire/wire.h"

// The first is to find bugs with. The others are to see whether those depend on it: all alike, and
// all different.
typedef enum loose_data { LOOSE_VARIED, LOOSE_ZEROS, LOOSE_ASCENDING } loose_data;

// Does nothing for a lab file. It may be called again, for a run that begins later. If there are
// `results`, they get the buffers' names.
bool loose_make_up_data(wired_lab *wired, loose_data kind, results_run *results);
