// The files of a model. It names them as its author's machine did: with backslashes, in the wrong
// case, or by a folder that exists only there.
#include "media/model/model.h"

#include "base/text.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool model_own(model_job *job, void *memory) {
    if (LS_PUSH(&job->owned, memory))
        return true;
    free(memory);
    return LS_FAIL_MEMORY(job->error);
}

const char *model_read_file(model_job *job, const char *path, size_t *size, ls_error *error) {
    size_t limit = MEDIA_MAX_MODEL_MIB * LS_MIB;
    char *file = size ? ls_files_read(job->files, path, limit, size, error)
                      : ls_files_read_text(job->files, path, limit, error);
    return file && (model_own(job, file) || LS_FAIL_MEMORY(error)) ? file : NULL;
}

static bool find_in_any_case(char path[LS_PATH_MAX], const char *referrer, const char *name) {
    if (!ls_path_beside(path, referrer, name, NULL))
        return false;
    if (access(path, F_OK) == 0)
        return true;
    char pattern[4 * LS_PATH_MAX], *to = pattern;
    const char *start = path + strlen(path) - strlen(name);
    for (const char *at = path; *at; at++)
        to += at >= start && isalpha((uint8_t)*at)
                  ? sprintf(to, "[%c%c]", tolower(*at), toupper(*at))
                  : sprintf(to, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    glob_t matches = {0};
    bool found = to > pattern && glob(pattern, 0, NULL, &matches) == 0;
    if (found)
        ls_text_copy(path, LS_PATH_MAX, matches.gl_pathv[0]);
    globfree(&matches);
    return found;
}

// glTF writes a space as %20.
static void decode_percents(char *to, const char *from) {
    for (; (*to = *from++); to++) {
        if (*to == '%' && isxdigit((unsigned char)from[0]) && isxdigit((unsigned char)from[1])) {
            *to = (char)strtol((char[]){from[0], from[1], '\0'}, NULL, 16);
            from += 2;
        }
    }
}

const char *model_find_file(model_job *job, const char *referrer, model_word name,
                            ls_error *error) {
    char written[LS_PATH_MAX], decoded[LS_PATH_MAX], path[LS_PATH_MAX];
    size_t quote = name.length > 2 && name.start[0] == '"' && name.start[name.length - 1] == '"';
    ls_text_copy(written, LS_MIN(name.length - 2 * quote + 1, LS_PATH_MAX), name.start + quote);
    for (char *slash = written; (slash = strchr(slash, '\\'));)
        *slash = '/';
    decode_percents(decoded, written);
    const char *spellings[] = {written, decoded, ls_path_name(decoded)};
    bool found = false;
    for (size_t i = 0; !found && i < LS_COUNT(spellings); i++)
        found = find_in_any_case(path, referrer, spellings[i]) ||
                (referrer != job->path && find_in_any_case(path, job->path, spellings[i]));
    if (!found && !ls_path_beside(path, referrer, written, error))
        return NULL;
    const char *kept = ls_arena_try_copy(&job->arena, path, strlen(path) + 1);
    return kept || LS_FAIL_MEMORY(error) ? kept : NULL;
}

bool model_note_file(model_job *job, const char *referrer, model_word name) {
    const char *path = model_find_file(job, referrer, name, NULL);
    struct stat status;
    bool exists = path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    return !exists || ls_files_note(job->files, path, job->error);
}
