#include "base/files.h"

#include "base/guard.h"
#include "base/platform.h"
#include "base/random.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

void ls_files_finish(ls_files *files) {
    for (size_t i = 0; i < files->paths.count; i++)
        free(files->paths.items[i]);
    free(files->paths.items);
    *files = (ls_files){0};
}

bool ls_files_note(ls_files *files, const char *path, ls_error *error) {
    if (!ls_guard_input(path, error))
        return false;
    if (!files)
        return true;
    for (size_t i = 0; i < files->paths.count; i++)
        if (strcmp(files->paths.items[i], path) == 0)
            return true;
    char *copy = strdup(path);
    if (copy && LS_PUSH(&files->paths, copy))
        return true;
    free(copy);
    return LS_FAIL_MEMORY(error);
}

uint64_t ls_files_stamp(const ls_files *files) {
    uint64_t stamp = 0;
    for (size_t i = 0; i < files->paths.count; i++) {
        struct stat status = {0};
        stat(files->paths.items[i], &status);
        const uint64_t facts[] = {status.st_ino, (uint64_t)status.st_size,
                                  (uint64_t)ls_change_time(&status).tv_sec,
                                  (uint64_t)ls_change_time(&status).tv_nsec};
        for (size_t k = 0; k < LS_COUNT(facts); k++)
            stamp = ls_random_bits(stamp, facts[k]);
    }
    return stamp;
}

// A pipe or a terminal will do for a file. Another device, such as /dev/zero, may never end.
static const char *why_not_a_file(FILE *file) {
    struct stat status = {0};
    fstat(fileno(file), &status);
    if (S_ISDIR(status.st_mode))
        return strerror(EISDIR);
    bool is_device = S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode);
    return is_device && !isatty(fileno(file)) ? "it is a device, not a file" : NULL;
}

FILE *ls_files_open(ls_files *files, const char *path, ls_error *error) {
    if (!ls_files_note(files, path, error))
        return NULL;
    FILE *file = fopen(path, "rb");
    const char *problem = file ? why_not_a_file(file) : strerror(errno);
    if (!problem)
        return file;
    (void)LS_FAIL_IN(error, path, "cannot read this file: %s", problem);
    if (file)
        fclose(file);
    return NULL;
}

typedef LS_VECTOR(char) byte_vector;

// Reads until the end rather than trusting the size, which a pipe does not have.
static bool read_to_end(FILE *file, const char *path, size_t limit, byte_vector *bytes,
                        ls_error *error) {
    struct stat status;
    size_t expected = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
    while (expected <= limit) {
        if (!LS_RESERVE(bytes, expected + 2))
            return LS_FAIL_MEMORY(error);
        bytes->count +=
            fread(bytes->items + bytes->count, 1, bytes->capacity - bytes->count - 1, file);
        bytes->items[bytes->count] = '\0';
        if (ferror(file))
            return LS_FAIL_IN(error, path, "cannot read this file: %s", strerror(errno));
        expected = bytes->count;
        if (feof(file) && expected <= limit)
            return true;
    }
    return LS_FAIL_IN(error, path, "this file is larger than the limit of %zu MiB", limit / LS_MIB);
}

char *ls_files_read(ls_files *files, const char *path, size_t limit, size_t *size,
                    ls_error *error) {
    if (files && files->read_instead)
        return files->read_instead(files->user, path, limit, size, error);
    FILE *file = ls_files_open(files, path, error);
    if (!file)
        return NULL;
    byte_vector bytes = {0};
    bool whole = read_to_end(file, path, limit, &bytes, error);
    fclose(file);
    if (!whole) {
        free(bytes.items);
        return NULL;
    }
    *size = bytes.count;
    return bytes.items;
}

char *ls_files_read_text(ls_files *files, const char *path, size_t limit, ls_error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t size = 0, mark_size = sizeof byte_order_mark - 1;
    char *text = ls_files_read(files, path, limit, &size, error);
    if (!text)
        return NULL;
    if (strlen(text) != size) {
        (void)LS_FAIL_IN(error, path, "this file is not UTF-8 text");
        ls_error_hint(error, "if an editor saved it as UTF-16 or \"Unicode\", save it as UTF-8");
        free(text);
        return NULL;
    }
    if (strncmp(text, byte_order_mark, mark_size) == 0)
        memmove(text, text + mark_size, size - mark_size + 1);
    return text;
}

bool ls_path_beside(char joined[LS_PATH_MAX], const char *file, const char *path, ls_error *error) {
    int folder_length = path[0] == '/' ? 0 : (int)(ls_path_name(file) - file);
    if (snprintf(joined, LS_PATH_MAX, "%.*s%s", folder_length, file, path) < LS_PATH_MAX)
        return true;
    return LS_FAIL_IN(error, file, "a path is longer than the limit of %d bytes", LS_PATH_MAX - 1);
}

const char *ls_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool ls_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(ls_path_name(path), '.');
    return dot && strcasecmp(dot, extension) == 0;
}
