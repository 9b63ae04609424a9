#include "base/output.h"

#include "base/folders.h"
#include "base/temporaries.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_write(ls_output *output, ls_error *error) {
    const char *cause = strerror(errno);
    ls_output_discard(output);
    return LS_FAIL_IN(error, output->path, "cannot write this file: %s", cause);
}

static mode_t default_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool ls_output_open(ls_output *output, const char *path, ls_error *error) {
    *output = (ls_output){.path = path};
    if (strcmp(path, "-") == 0) {
        output->file = stdout;
        return true;
    }
    if (!ls_guard_check(path, error))
        return false;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { // a pipe or /dev/null must not be replaced
        output->file = fopen(path, "wb");
        return output->file || fail_to_write(output, error);
    }
    if (!exists)
        ls_text_copy(output->target, sizeof output->target, path);
    else if (!realpath(path, output->target) || access(path, W_OK) != 0)
        return fail_to_write(output, error);

    int folder_length = (int)(ls_path_name(output->target) - output->target);
    snprintf(output->temporary, sizeof output->temporary, "%.*s.lockstep-XXXXXX", folder_length,
             output->target);
    int descriptor = ls_temporary_make_file(output->temporary);
    if (descriptor < 0) {
        output->temporary[0] = '\0';
        return fail_to_write(output, error);
    }
    fchmod(descriptor, exists ? old.st_mode & 0777 : default_mode());
    output->file = fdopen(descriptor, "wb");
    if (!output->file)
        close(descriptor);
    return output->file || fail_to_write(output, error);
}

bool ls_output_commit(ls_output *output, ls_error *error) {
    if (fflush(output->file) != 0 || ferror(output->file))
        return fail_to_write(output, error);
    FILE *file = output->file;
    output->file = NULL;
    if (file != stdout && fclose(file) != 0)
        return fail_to_write(output, error);
    if (output->temporary[0] && rename(output->temporary, output->target) != 0)
        return fail_to_write(output, error);
    ls_temporary_keep(output->temporary);
    output->temporary[0] = '\0';
    return true;
}

void ls_output_discard(ls_output *output) {
    if (output->file && output->file != stdout)
        fclose(output->file);
    ls_temporary_remove(output->temporary);
    output->file = NULL;
    output->temporary[0] = '\0';
}

bool ls_output_reserve(const char *path, const char *purpose, const ls_report_kind *report,
                       ls_error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) // its reader would see the end
        return true;
    ls_output output;
    bool writable = ls_output_open(&output, path, error);
    ls_output_discard(&output);
    return writable && ls_guard_reserve(path, purpose, report, error);
}

bool ls_output_copy(const char *from, const char *to, ls_error *error) {
    size_t size = 0;
    ls_output output;
    char *bytes = ls_files_read(NULL, from, 256 * LS_MIB, &size, error);
    bool ok = bytes && ls_output_open(&output, to, error);
    if (ok)
        fwrite(bytes, 1, size, output.file);
    free(bytes);
    return ok && ls_output_commit(&output, error);
}

static bool is_empty(const char *folder) {
    DIR *listing = opendir(folder);
    size_t entries = 0;
    while (listing && readdir(listing))
        entries++;
    if (listing)
        closedir(listing);
    return listing && entries <= 2; // . and ..
}

bool ls_output_begin_folder(const char *path, ls_error *error) {
    bool was_there = lstat(path, &(struct stat){0}) == 0;
    // Judged once it is made, since a path such as new/.. only then comes to name an old folder.
    if (!was_there && !ls_make_folder(path, error))
        return false;
    if (!is_empty(path)) {
        (void)LS_FAIL_IN(error, path, "this already exists, and is not an empty folder");
        return LS_HINT(error, "name a new folder, so that none of your work is overwritten");
    }
    ls_temporary_add_folder(path, was_there);
    return true;
}

bool ls_output_end_folder(const char *path, bool is_whole) {
    (is_whole ? ls_temporary_keep : ls_temporary_remove)(path);
    return is_whole;
}
