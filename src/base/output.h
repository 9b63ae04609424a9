// Writes a file whole or not at all: the bytes go to a temporary file beside the target, which
// takes the target's place only once every one of them has arrived. An input is never the target.
#pragma once

#include "base/files.h"
#include "base/guard.h"

typedef struct ls_output {
    FILE *file; // write here; ls_output_commit notices any write that failed
    const char *path;
    char target[LS_PATH_MAX];         // `path` with links followed
    char temporary[LS_PATH_MAX + 32]; // empty when writing straight to a stream
} ls_output;

// The path `-` is standard output. `path` must outlive the output.
bool ls_output_open(ls_output *output, const char *path, ls_error *error);

// Each ends the output. Discarding one that is zeroed, failed or committed does nothing.
bool ls_output_commit(ls_output *output, ls_error *error);
void ls_output_discard(ls_output *output);

bool ls_output_copy(const char *from, const char *to, ls_error *error);

// Whether the path may and could be written, so that long work need not be done in vain. `purpose`
// and `report` are as for ls_guard_reserve.
bool ls_output_reserve(const char *path, const char *purpose, const ls_report_kind *report,
                       ls_error *error);

// The same for a folder, which must be new or empty: unless it ends whole, all that was put in it
// goes. Ending returns `is_whole`, and does nothing to a folder that was never begun.
bool ls_output_begin_folder(const char *path, ls_error *error);
bool ls_output_end_folder(const char *path, bool is_whole);
