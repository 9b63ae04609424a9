// The one place that decides where barriers go.
#pragma once

#include "backend/commands.h"

// Fills in every command's barrier and layout changes, and brings the history of each resource up
// to the end of the list. It runs at submit, because only then is the order of streams known.
void ls_derive_barriers(ls_command_list *list);
