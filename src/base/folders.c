#include "base/folders.h"

#include "base/temporaries.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

bool ls_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool ls_make_folder(const char *path, ls_error *error) {
    char parent[LS_PATH_MAX];
    ls_text_copy(parent, sizeof parent, path);
    for (char *slash = parent; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(parent, 0777);
    }
    int cause = mkdir(path, 0777) == 0 ? 0 : errno;
    return ls_is_folder(path) ||
           LS_FAIL_IN(error, path, "cannot make this folder: %s", strerror(cause));
}

bool ls_make_temporary_folder(char path[LS_PATH_MAX], ls_error *error) {
    const char *parent = getenv("TMPDIR");
    snprintf(path, LS_PATH_MAX, "%s/lockstep-XXXXXX", parent && parent[0] ? parent : "/tmp");
    return ls_temporary_make_folder(path) ||
           LS_FAIL_IN(error, path, "cannot make this folder: %s", strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind;
    if (place->level > 0)
        remove(path);
    return 0;
}

void ls_empty_folder(const char *path) {
    char inside[LS_PATH_MAX + 2]; // the folder itself may be reached through a link
    snprintf(inside, sizeof inside, "%s/.", path);
    nftw(inside, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

typedef struct walk {
    char path[LS_PATH_MAX];
    size_t root_length, entries;
    ls_visitor *visit;
    void *user;
    ls_error *error;
} walk;

static bool walk_below(walk *state) {
    struct dirent **entries = NULL;
    size_t length = strlen(state->path);
    int count = scandir(state->path, &entries, NULL, alphasort);
    bool ok = count >= 0 ||
              LS_FAIL_IN(state->error, state->path, "cannot read this folder: %s", strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        struct stat status;
        ls_text_append(state->path, sizeof state->path, "/%s", name);
        if (ok && ++state->entries > LS_WALK_LIMIT)
            ok = LS_FAIL(state->error, LS_ERROR_INPUT, "there are more files than the limit of %d",
                         LS_WALK_LIMIT);
        if (ok && name[0] != '.' && name[strlen(name) - 1] != '~' &&
            lstat(state->path, &status) == 0)
            ok = S_ISDIR(status.st_mode)
                     ? walk_below(state)
                     : state->visit(state->path, state->path + state->root_length + 1, &status,
                                    state->user);
        state->path[length] = '\0';
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool ls_walk_folder(const char *root, ls_visitor *visit, void *user, ls_error *error) {
    walk state = {.root_length = strlen(root), .visit = visit, .user = user, .error = error};
    ls_text_copy(state.path, sizeof state.path, root);
    return walk_below(&state);
}
