// Models name their textures as their author's machine did: with backslashes, in the wrong case,
// or by a folder that exists only there.
#include "media/model/model.h"

#include "base/text.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

// `name` is the last part of `path`, and is respelled in place as its folder has it.
static bool correct_name(char *path, char *name) {
    if (access(path, F_OK) == 0)
        return true;
    char folder[LS_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    const struct dirent *entry = readdir(listing);
    while (entry && strcasecmp(entry->d_name, name) != 0)
        entry = readdir(listing);
    bool found = entry != NULL;
    if (found)
        memcpy(name, entry->d_name, strlen(name));
    closedir(listing);
    return found;
}

static bool find_in_any_case(char path[LS_PATH_MAX], const char *referrer, const char *name) {
    if (!ls_path_beside(path, referrer, name, NULL))
        return false;
    char *part = path + strspn(path, "/");
    for (char *slash; (slash = strchr(part, '/')); part = slash + 1) {
        *slash = '\0';
        bool found = correct_name(path, part);
        *slash = '/';
        if (!found)
            return false;
    }
    return correct_name(path, part);
}

// glTF writes a space as %20.
static void decode_percents(char *text) {
    for (const char *from = text; (*text = *from++); text++) {
        if (*text == '%' && isxdigit((unsigned char)from[0]) && isxdigit((unsigned char)from[1])) {
            *text = (char)strtol((char[]){from[0], from[1], '\0'}, NULL, 16);
            from += 2;
        }
    }
}

bool model_find_file(const model_job *job, const char *referrer, const char *name,
                     char found[LS_PATH_MAX], ls_error *error) {
    char written[LS_PATH_MAX], decoded[LS_PATH_MAX];
    ls_text_copy(written, sizeof written, name);
    for (char *slash = written; (slash = strchr(slash, '\\'));)
        *slash = '/';
    ls_text_copy(decoded, sizeof decoded, written);
    decode_percents(decoded);
    const char *spellings[] = {written, decoded, ls_path_name(decoded)};
    for (size_t i = 0; i < LS_COUNT(spellings); i++)
        if (find_in_any_case(found, referrer, spellings[i]) ||
            (referrer != job->path && find_in_any_case(found, job->path, spellings[i])))
            return true;
    return ls_path_beside(found, referrer, written, error);
}

bool model_note_file(const model_job *job, const char *referrer, const char *name) {
    char path[LS_PATH_MAX];
    struct stat status;
    bool exists = model_find_file(job, referrer, name, path, NULL) && stat(path, &status) == 0 &&
                  S_ISREG(status.st_mode);
    return !exists || ls_files_note(job->files, path, job->error);
}
