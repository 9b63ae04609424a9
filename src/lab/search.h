// Searching a folder for labs and scripts.
#pragma once

#include "lab/catalog.h"

// Adds every YAML file and script below the folder, in order of name. Names that begin with a dot
// are passed over. Links are followed, to each folder once, but not to one above `folder`.
bool lab_search(ls_arena *arena, const char *folder, lab_paths *paths, ls_error *error);

// Whether a YAML file that a search found is clearly something else, such as an assignment or
// another program's settings. A lab with mistakes in it is still a lab, and must be heard of.
bool lab_is_other_yaml(const char *path);
