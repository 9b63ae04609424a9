// Lists assets/course. Each folder's title is the first line of its handout.
#include "base/folders.h"
#include "base/system.h"
#include "base/text.h"
#include "course/assignment.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PREFIX "course/"

typedef struct lister {
    ls_arena *arena;
    course_entries *entries;
    ls_error *error;
} lister;

bool course_is_built_in(const char *name) {
    return strncmp(name, PREFIX, strlen(PREFIX)) == 0;
}

static bool add_entry(const char *path, const char *below, const struct stat *status, void *user) {
    lister *state = user;
    const char *slash = strchr(below, '/');
    (void)status;
    if (!slash || strcmp(slash, "/handout.md") != 0)
        return true;
    char *handout = ls_files_read_text(NULL, path, LS_MIB, state->error);
    if (!handout)
        return false;
    const char *title = handout + strspn(handout, "# ");
    course_entry *entry = LS_XAPPEND(state->arena, state->entries);
    *entry = (course_entry){
        ls_xasprintf(state->arena, PREFIX "%.*s", (int)(slash - below), below),
        ls_xasprintf(state->arena, "%.*s", (int)strcspn(title, "\r\n"), title),
        ls_xasprintf(state->arena, "%.*s", (int)(strlen(path) - strlen(slash)), path)};
    bool is_graded =
        access(ls_xasprintf(state->arena, "%s/assignment.yaml", entry->folder), F_OK) == 0;
    entry->kind = strcmp(entry->name, PREFIX "template") == 0 ? COURSE_TEMPLATE
                  : is_graded                                 ? COURSE_ASSIGNMENT
                                                              : COURSE_EXERCISE;
    free(handout);
    return true;
}

bool course_list(ls_arena *arena, course_entries *entries, ls_error *error) {
    char folder[LS_PATH_MAX];
    return ls_find_data_folder(folder, error) &&
           ls_walk_folder(ls_xasprintf(arena, "%s/assets/course", folder), add_entry,
                          &(lister){arena, entries, error}, error);
}

const course_entry *course_find(ls_arena *arena, const char *name, ls_error *error) {
    course_entries entries = {0};
    ls_suggestion suggestion = {.wanted = name};
    if (!course_list(arena, &entries, error))
        return NULL;
    for (size_t i = 0; i < entries.count; i++) {
        if (strcmp(entries.items[i].name, name) == 0)
            return &entries.items[i];
        ls_suggestion_offer(&suggestion, entries.items[i].name);
    }
    (void)LS_FAIL(error, LS_ERROR_INPUT, "there is no assignment '%s'", name);
    ls_suggestion_hint(&suggestion, error);
    return NULL;
}
