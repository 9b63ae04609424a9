#include "lab/copy.h"

#include "base/output.h"
#include "lab/plan/planner.h"

#include <string.h>
#include <sys/stat.h>

// Wiring the lab is the way to learn all that it reads, includes and textures too.
static bool read_and_find(const char *path, lab_description *lab, ls_files *files,
                          ls_error *error) {
    lab_request request = {.files = files};
    wired_lab wired = {0};
    lab_planner planner = {0};
    bool ok = lab_read(files, path, lab, error) && lab_wire(lab, &request, &wired, error) &&
              lab_planner_init(&planner, &wired) && lab_plan_frame(&planner, 0) &&
              lab_plan_expectations(&planner);
    lab_planner_finish(&planner);
    wired_finish(&wired);
    return ok;
}

bool lab_find_files(const char *path, ls_files *files, ls_error *error) {
    lab_description lab;
    bool ok = read_and_find(path, &lab, files, error);
    lab_finish(&lab);
    return ok;
}

// Where the file's own name starts, if `path` is written at `at`; else `at`. Folders may end in
// backslashes, which double quotes make YAML write twice.
static const char *skip_folders(const char *at, const char *path) {
    const char *name = at;
    for (const char *written = at; *path; path++) {
        if (*written++ != *path)
            return at;
        written += *path == '\\' && *written == '\\' && path[1] != '\\';
        name = *path == '/' || *path == '\\' ? written : name;
    }
    return name;
}

// The text as it is, comments and all, but with the folders taken out of its paths.
static void write_lab(const lab_description *lab, FILE *to) {
    for (const char *at = lab->text; *at; at++) {
        for (size_t i = 0; i < lab->written_paths.count; i++)
            at = skip_folders(at, lab->written_paths.items[i].text);
        fputc(*at, to);
    }
}

static bool copy_file(const lab_description *lab, const char *from, const char *to,
                      ls_error *error) {
    if (strcmp(from, lab->path) != 0)
        return ls_output_copy(from, to, error);
    ls_output output;
    if (!ls_output_open(&output, to, error))
        return false;
    write_lab(lab, output.file);
    return ls_output_commit(&output, error);
}

static bool is_listed(const lab_paths *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return true;
    return false;
}

// The copies lie side by side, so two files of one name would become one.
static bool check_names_differ(const ls_files *files, ls_error *error) {
    for (size_t i = 1; i < files->paths.count; i++)
        for (size_t k = 1; k < i; k++) {
            const char *a = files->paths.items[k], *b = files->paths.items[i];
            struct stat first, second;
            if (strcmp(ls_path_name(a), ls_path_name(b)) == 0 && stat(a, &first) == 0 &&
                stat(b, &second) == 0 && first.st_ino != second.st_ino)
                return LS_FAIL_IN(error, b, "the lab also reads %s, which has the same name", a) ||
                       LS_HINT(error, "its files are copied into one folder, so rename either");
        }
    return true;
}

bool lab_copy(ls_arena *arena, const char *path, const char *folder, lab_paths *names,
              ls_error *error) {
    ls_files files = {0};
    lab_description lab;
    bool ok = read_and_find(path, &lab, &files, error) && check_names_differ(&files, error);
    for (size_t i = 0; ok && i < files.paths.count; i++) {
        const char *name =
            i == 0 ? "lab.yaml" : ls_xstrdup(arena, ls_path_name(files.paths.items[i]));
        if (is_listed(names, name)) // one file, reached by two paths
            continue;
        *LS_XAPPEND(arena, names) = name;
        ok = copy_file(&lab, files.paths.items[i], ls_xasprintf(arena, "%s/%s", folder, name),
                       error);
    }
    lab_finish(&lab);
    ls_files_finish(&files);
    return ok;
}
