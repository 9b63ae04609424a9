// Makes the folder that a student works in. It never holds a solution.
#include "base/folders.h"
#include "base/output.h"
#include "course/assignment.h"
#include "lab/copy.h"

#include <string.h>
#include <unistd.h>

typedef struct copier {
    ls_arena *arena;
    const char *to;
    lab_paths *names;
    ls_error *error;
} copier;

static bool copy_file(const char *path, const char *name, const struct stat *status, void *user) {
    copier *state = user;
    const char *to = ls_xasprintf(state->arena, "%s/%s", state->to, name);
    char folder[LS_PATH_MAX];
    (void)status;
    if (access(to, F_OK) == 0) // the lab has brought it
        return true;
    *LS_XAPPEND(state->arena, state->names) = ls_xstrdup(state->arena, name);
    return ls_path_beside(folder, to, ".", state->error) && ls_make_folder(folder, state->error) &&
           ls_output_copy(path, to, state->error);
}

static bool copy_for_students(copier *state, const char *from) {
    const char *hints = ls_xasprintf(state->arena, "%s/hints.md", from);
    return copy_file(ls_xasprintf(state->arena, "%s/handout.md", from), "handout.md", NULL,
                     state) &&
           (access(hints, F_OK) != 0 || copy_file(hints, "hints.md", NULL, state)) &&
           ls_walk_folder(ls_xasprintf(state->arena, "%s/starter", from), copy_file, state,
                          state->error);
}

bool course_copy_starter(ls_arena *arena, const course_assignment *assignment, const char *folder,
                         lab_paths *names, ls_error *error) {
    copier state = {arena, folder, names, error};
    return (!assignment->lab.text || lab_copy(arena, assignment->lab.text, folder, names, error)) &&
           copy_for_students(&state, assignment->folder);
}

bool course_copy(ls_arena *arena, const char *name, const char *folder, lab_paths *names,
                 ls_error *error) {
    const course_entry *entry = course_find(arena, name, error);
    if (!entry)
        return false;
    if (entry->kind == COURSE_ASSIGNMENT) {
        course_assignment assignment;
        bool ok = course_read(entry->folder, &assignment, error) &&
                  course_copy_starter(arena, &assignment, folder, names, error);
        course_finish(&assignment);
        return ok;
    }
    copier state = {arena, folder, names, error};
    return entry->kind == COURSE_TEMPLATE ? ls_walk_folder(entry->folder, copy_file, &state, error)
                                          : copy_for_students(&state, entry->folder);
}
