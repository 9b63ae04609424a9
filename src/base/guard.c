#include "base/guard.h"

#include "base/file_set.h"
#include "base/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_started;
static ls_file_set inputs, outputs; // labelled with the path as it was read, and with the purpose

void ls_guard_start(void) {
    is_started = true;
}

// Writing to a pipe, a terminal or /dev/null replaces nothing.
static bool is_stream(const char *path) {
    struct stat status;
    return strcmp(path, "-") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool ls_guard_input(const char *path, ls_error *error) {
    return !is_started || stat(path, &(struct stat){0}) != 0 ||
           ls_file_set_add(&inputs, path, path) || LS_FAIL_MEMORY(error);
}

void ls_guard_release(const char *path) {
    ls_file_set_remove(&inputs, path);
}

// The path that it was read by, or NULL. A removed file's identity may have passed to a new one.
static const char *find_input(const char *path) {
    const char *read_as = ls_file_set_find(&inputs, path);
    return read_as && ls_same_file(read_as, path) ? read_as : NULL;
}

bool ls_guard_check(const char *path, ls_error *error) {
    const char *read_as = is_stream(path) ? NULL : find_input(path);
    if (!read_as)
        return true;
    bool is_alias = strcmp(read_as, path) != 0;
    (void)LS_FAIL_IN(error, path,
                     "this is one of the command's inputs%s%s, so no output may replace it",
                     is_alias ? ", as " : "", is_alias ? read_as : "");
    return LS_HINT(error, "give the output another name");
}

// An earlier report, or what a script may put in its place: an empty file, or under the report's
// extension a line of plain words.
static bool is_replaceable(const char *path, const ls_report_kind *report) {
    char head[256] = "";
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t size = fread(head, 1, sizeof head - 1, file);
    fclose(file);
    if (!size || (ls_path_has_extension(path, report->extension) && size < sizeof head - 1 &&
                  strcspn(head, "<{,;\n") + 1 >= size))
        return true;
    bool is_one = report->mark ? strstr(head, report->mark) != NULL : report->is_one(path);
    ls_guard_release(path); // to look at it does not make it an input
    return is_one;
}

static bool check_kind(const char *path, const char *purpose, const ls_report_kind *report,
                       ls_error *error) {
    char real[LS_PATH_MAX];
    if (!realpath(path, real) || is_replaceable(real, report))
        return true;
    (void)LS_FAIL_IN(error, path, "this file is not %s, so %s may not replace it", report->name,
                     purpose);
    return LS_HINT(error, "choose a new name, such as out%s, or remove this file first",
                   report->extension);
}

bool ls_guard_reserve(const char *path, const char *purpose, const ls_report_kind *report,
                      ls_error *error) {
    if (!is_started || is_stream(path))
        return true;
    const char *other = ls_file_set_find(&outputs, path);
    if (other && strcmp(other, purpose) != 0)
        return LS_FAIL_IN(error, path, "both %s and %s would be saved to this file", other,
                          purpose);
    return ls_guard_check(path, error) && (!report || check_kind(path, purpose, report, error)) &&
           (ls_file_set_add(&outputs, path, purpose) || LS_FAIL_MEMORY(error));
}
