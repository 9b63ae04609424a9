// Files told apart by what they are, not by how their paths are spelled: `a`, `./a`, a link to it
// and, on a disk that ignores case, `A` are all one. A file that is not there yet is known by its
// folder and its name.
#pragma once

#include <stdbool.h>

// Each file has a label, which the set owns. Zeros are an empty set.
typedef struct ls_file_set {
    void *root;
} ls_file_set;

// The file's label, or NULL if it is not in the set.
const char *ls_file_set_find(const ls_file_set *set, const char *path);

// Adds the file, or gives it a new label. False when memory is out.
bool ls_file_set_add(ls_file_set *set, const char *path, const char *label);

void ls_file_set_remove(ls_file_set *set, const char *path);
void ls_file_set_finish(ls_file_set *set);

bool ls_same_file(const char *a, const char *b);
