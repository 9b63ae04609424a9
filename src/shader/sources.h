// The texts of one shader: its own, and those that it includes.
#pragma once

#include "base/arena.h"
#include "base/files.h"

typedef struct ls_source {
    const char *path, *text; // lines end in \n, however they were saved
    const char *label;       // what the compiler knows it by, since a path may hold any character
    size_t token_count;      // with its macros written out, once that has been measured
} ls_source;

// Zeros are an empty list. The first is the shader's own.
typedef struct ls_sources {
    ls_source *items;
    size_t count, capacity;
    size_t bytes; // of them all
    ls_arena arena;
    const char *const *folders; // where else to look for a file
    size_t folder_count;
} ls_sources;

// NULL if there is none.
const ls_source *ls_sources_find(const ls_sources *sources, const char *path);
const ls_source *ls_sources_labelled(const ls_sources *sources, const char *label, size_t length);

// Takes the `given` text, or reads `path` if that is NULL.
bool ls_sources_add(ls_sources *sources, const char *path, const char *given, ls_files *files,
                    ls_error *error);

// Where the file is that `from` includes: beside it or else in the folders, and the other way round
// for <name>. If it is nowhere, `path` is beside. False only if that is too long.
bool ls_sources_locate(const ls_sources *sources, const char *from, const char *name,
                       bool is_angled, const ls_files *files, char path[LS_PATH_MAX],
                       ls_error *error);

// Finds a file that a compiler knew by `name` when it made `module`, perhaps on another machine.
bool ls_sources_seek(const ls_sources *sources, const char *module, const char *name,
                     const ls_files *files, char path[LS_PATH_MAX]);

// Adds every readable file that an #include names. It may lie in a branch that is not taken, so the
// file is not recorded as an input, and whatever is wrong with it waits until the compiler asks.
bool ls_sources_read_ahead(ls_sources *sources, const ls_files *files, ls_error *error);

// The place of `at`, if it points into one of the texts; else just the shader's own file.
ls_place ls_sources_place(const ls_sources *sources, const char *at);

void ls_sources_finish(ls_sources *sources);
