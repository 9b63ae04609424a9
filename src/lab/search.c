#include "lab/search.h"

#include "base/file_set.h"
#include "base/folders.h"
#include "base/text.h"
#include "lab/read/description.h"
#include "lab/read/tree.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct search {
    ls_arena *arena;
    lab_paths *paths;
    ls_file_set visited;
    ls_error *error;
} search;

static bool visit(search *state, const char *folder) {
    return ls_file_set_add(&state->visited, folder, "") || LS_FAIL_MEMORY(state->error);
}

static bool search_below(search *state, const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    bool ok = count >= 0 ? visit(state, folder)
                         : LS_FAIL_IN(state->error, folder, "cannot read this folder: %s",
                                      strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *path = lab_path_inside(state->arena, folder, entries[i]->d_name);
        bool is_visible = ok && entries[i]->d_name[0] != '.';
        if (is_visible && ls_is_folder(path))
            ok = ls_file_set_find(&state->visited, path) || search_below(state, path);
        else if (is_visible && (lab_is_lab_path(path) || lab_is_script_path(path)))
            *LS_XAPPEND(state->arena, state->paths) = path;
        free(entries[i]);
    }
    free(entries);
    return ok;
}

static bool leave_out_folders_above(search *state, const char *folder) {
    char above[LS_PATH_MAX];
    bool ok = visit(state, "/");
    if (!realpath(folder, above))
        return ok;
    for (char *slash; ok && (slash = strrchr(above, '/')) && slash > above;) {
        *slash = '\0';
        ok = visit(state, above);
    }
    return ok;
}

bool lab_search(ls_arena *arena, const char *folder, lab_paths *paths, ls_error *error) {
    search state = {arena, paths, .error = error};
    bool ok = leave_out_folders_above(&state, folder) && search_below(&state, folder);
    ls_file_set_finish(&state.visited);
    return ok;
}

static bool has_a_labs_key(const lab_node *root) {
    enum { TYPO = 1 }; // letters
    ls_suggestion passes = {.wanted = "passes"};
    for (size_t i = 0; i < root->keys.count; i++)
        ls_suggestion_offer(&passes, root->keys.items[i]->text);
    return (passes.nearest[0] && passes.distance <= TYPO) || lab_get(root, "buffers") ||
           lab_get(root, "expect");
}

bool lab_is_other_yaml(const char *path) {
    if (!lab_is_lab_path(path) || strcmp(ls_path_name(path), "lab.yaml") == 0)
        return false;
    ls_arena arena = {0};
    ls_error error;
    char *text = ls_files_read_text(NULL, path, LAB_FILE_LIMIT, &error);
    const lab_node *root = text ? lab_yaml_parse(&arena, path, text, &error) : NULL;
    bool is_other = root ? !has_a_labs_key(root) : text && !strstr(text, "passes");
    ls_arena_finish(&arena);
    free(text);
    return is_other;
}
