// Finding labs: the built-in ones, and those that a path names.
#pragma once

#include "base/files.h"
#include "base/xalloc.h"

typedef LS_VECTOR(const char *) lab_paths;

#define LAB_FIRST_BUILT_IN "pipeline" // where someone who names none starts

// The files of the built-in labs, in order of name.
bool lab_list_built_in(ls_arena *arena, lab_paths *paths, ls_error *error);

// A built-in lab's name, from its file's: `pbr`, or `reduce/naive`.
const char *lab_built_in_name(ls_arena *arena, const char *path);

// NULL with the error set, which suggests the nearest name.
const char *lab_find_built_in(ls_arena *arena, const char *name, ls_error *error);

// The lab file that an argument stands for: itself, a folder's lab.yaml, or a built-in lab's.
const char *lab_find(ls_arena *arena, const char *argument, ls_error *error);

const char *lab_path_inside(ls_arena *arena, const char *folder, const char *name);

bool lab_is_lab_folder(const char *path); // one that holds a lab.yaml
bool lab_is_lab_path(const char *path);
bool lab_is_script_path(const char *path); // one of Amber's
