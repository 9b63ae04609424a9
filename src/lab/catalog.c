#include "lab/catalog.h"

#include "base/folders.h"
#include "base/system.h"
#include "base/text.h"
#include "lab/search.h"

#include <string.h>
#include <unistd.h>

#define FOLDER "assets/labs"

bool lab_is_lab_path(const char *path) {
    return ls_path_has_extension(path, ".yaml") || ls_path_has_extension(path, ".yml");
}

bool lab_is_script_path(const char *path) {
    return ls_path_has_extension(path, ".amber") || ls_path_has_extension(path, ".vkscript");
}

const char *lab_path_inside(ls_arena *arena, const char *folder, const char *name) {
    size_t length = strlen(folder);
    return ls_xasprintf(arena, "%s%s%s", folder, length && folder[length - 1] == '/' ? "" : "/",
                        name);
}

bool lab_is_lab_folder(const char *path) {
    char file[LS_PATH_MAX + 16];
    snprintf(file, sizeof file, "%s/lab.yaml", path);
    return access(file, F_OK) == 0;
}

bool lab_list_built_in(ls_arena *arena, lab_paths *paths, ls_error *error) {
    char folder[LS_PATH_MAX];
    return ls_find_data_folder(folder, error) &&
           lab_search(arena, lab_path_inside(arena, folder, FOLDER), paths, error);
}

const char *lab_built_in_name(ls_arena *arena, const char *path) {
    const char *file = path;
    for (const char *at = path; (at = strstr(at, FOLDER "/")); at++)
        file = at + strlen(FOLDER "/");
    return ls_xasprintf(arena, "%.*s", (int)strcspn(file, "."), file);
}

const char *lab_find_built_in(ls_arena *arena, const char *name, ls_error *error) {
    lab_paths paths = {0};
    ls_suggestion suggestion = {.wanted = name};
    if (!lab_list_built_in(arena, &paths, error))
        return NULL;
    for (size_t i = 0; i < paths.count; i++) {
        const char *known = lab_built_in_name(arena, paths.items[i]);
        if (strcmp(known, name) == 0)
            return paths.items[i];
        ls_suggestion_offer(&suggestion, known);
    }
    (void)LS_FAIL(error, LS_ERROR_INPUT, "there is no built-in lab '%s'", name);
    ls_suggestion_hint(&suggestion, error);
    return NULL;
}

// Whether it begins like `reduce/naive`, with a folder of built-in labs.
static bool is_family(ls_arena *arena, const char *name) {
    char folder[LS_PATH_MAX];
    int length = (int)strcspn(name, "/.");
    return length && name[length] == '/' && access(name, F_OK) != 0 &&
           ls_find_data_folder(folder, NULL) &&
           ls_is_folder(ls_xasprintf(arena, "%s/" FOLDER "/%.*s", folder, length, name));
}

const char *lab_find(ls_arena *arena, const char *argument, ls_error *error) {
    bool folder = ls_is_folder(argument);
    if (lab_is_lab_folder(argument))
        return lab_path_inside(arena, argument, "lab.yaml");
    if (!folder && lab_is_lab_path(argument))
        return argument;
    if (!folder && strchr(argument, '/') && !strchr(ls_path_name(argument), '.') &&
        !is_family(arena, argument))
        return argument;
    if (!folder && strchr(argument, '.')) {
        (void)LS_FAIL_IN(error, argument, "this is not a lab, whose name ends in .yaml");
        ls_error_hint(
            error,
            "`run` also takes .amber files, shaders such as .frag, .fs and .comp, and OBJ, glTF, "
            "PLY and STL models");
        return NULL;
    }
    const char *built_in = lab_find_built_in(arena, argument, error);
    if (!built_in && folder)
        (void)LS_FAIL_IN(error, argument, "this folder holds no lab.yaml");
    return built_in;
}
