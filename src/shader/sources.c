#include "shader/sources.h"

#include "base/text.h"
#include "shader/shader.h"
#include "shader/tokens.h"

#include <stdlib.h>
#include <sys/stat.h>

const ls_source *ls_sources_find(const ls_sources *sources, const char *path) {
    for (size_t i = 0; i < sources->count; i++)
        if (strcmp(sources->items[i].path, path) == 0)
            return &sources->items[i];
    return NULL;
}

const ls_source *ls_sources_labelled(const ls_sources *sources, const char *label, size_t length) {
    for (size_t i = 0; i < sources->count; i++)
        if (strlen(sources->items[i].label) == length &&
            memcmp(sources->items[i].label, label, length) == 0)
            return &sources->items[i];
    return NULL;
}

// Text that a program hands over may still have its byte-order mark. Returns the new length.
static size_t tidy(char *text) {
    const char *from = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    size_t length = 0;
    for (; *from; from++)
        if (*from != '\r')
            text[length++] = *from;
        else if (from[1] != '\n')
            text[length++] = '\n';
    text[length] = '\0';
    return length;
}

static bool fail_size(const char *path, ls_error *error) {
    return LS_FAIL_IN(error, path, "the shader, with what it includes, is past the limit of %d MiB",
                      LS_SHADER_FILE_LIMIT >> 20);
}

bool ls_sources_add(ls_sources *sources, const char *path, const char *given, ls_files *files,
                    ls_error *error) {
    if (sources->bytes > LS_SHADER_FILE_LIMIT)
        return fail_size(path, error);
    char *read = given ? NULL : ls_files_read_text(files, path, LS_SHADER_FILE_LIMIT, error);
    const char *from = given ? given : read;
    if (!from)
        return false;
    char *text = ls_arena_try_copy(&sources->arena, from, strlen(from) + 1);
    free(read);
    char label[32] = "";
    snprintf(label, sizeof label, "ls_source_%zu", sources->count);
    ls_source source = {ls_arena_try_copy(&sources->arena, path, strlen(path) + 1), text,
                        ls_arena_try_copy(&sources->arena, label, sizeof label)};
    sources->bytes += text ? tidy(text) : 0;
    if (sources->bytes > LS_SHADER_FILE_LIMIT)
        return fail_size(path, error);
    return (text && source.path && source.label && LS_PUSH(sources, source)) ||
           LS_FAIL_MEMORY(error);
}

// A file source of its own is asked, and never the file system.
static bool is_there(const ls_files *files, const char *path) {
    struct stat status;
    if (!files || !files->read_instead)
        return stat(path, &status) == 0 && S_ISREG(status.st_mode);
    char *bytes = files->read_instead(files->user, path, LS_SHADER_FILE_LIMIT, &(size_t){0}, NULL);
    bool found = bytes;
    free(bytes);
    return found;
}

static bool is_in_a_folder(const ls_sources *sources, const char *name, const ls_files *files,
                           char path[LS_PATH_MAX]) {
    for (size_t i = 0; name[0] != '/' && i < sources->folder_count; i++) {
        const char *folder = sources->folders[i];
        bool needs_slash = folder[0] && folder[strlen(folder) - 1] != '/';
        if (snprintf(path, LS_PATH_MAX, "%s%s%s", folder, needs_slash ? "/" : "", name) <
                LS_PATH_MAX &&
            is_there(files, path))
            return true;
    }
    return false;
}

bool ls_sources_locate(const ls_sources *sources, const char *from, const char *name,
                       bool is_angled, const ls_files *files, char path[LS_PATH_MAX],
                       ls_error *error) {
    char elsewhere[LS_PATH_MAX];
    if (!ls_path_beside(path, from, name, error))
        return false;
    if (is_in_a_folder(sources, name, files, elsewhere) && (is_angled || !is_there(files, path)))
        ls_text_copy(path, LS_PATH_MAX, elsewhere);
    return true;
}

// Tries the whole name, and then ever less of its folders, which Windows ends in backslashes.
bool ls_sources_seek(const ls_sources *sources, const char *module, const char *name,
                     const ls_files *files, char path[LS_PATH_MAX]) {
    char whole[LS_PATH_MAX];
    ls_text_copy(whole, sizeof whole, name);
    for (char *slash = whole; (slash = strchr(slash, '\\'));)
        *slash = '/';
    for (const char *rest = whole; rest; rest = strchr(rest, '/') ? strchr(rest, '/') + 1 : NULL) {
        if (ls_sources_locate(sources, module, rest, false, files, path, NULL) &&
            is_there(files, path))
            return true;
        ls_text_copy(path, LS_PATH_MAX, whole);
        if (rest == whole && strchr(whole, '/') && is_there(files, path))
            return true;
    }
    ls_text_copy(path, LS_PATH_MAX, whole);
    return is_there(files, path);
}

bool ls_sources_read_ahead(ls_sources *sources, const ls_files *files, ls_error *error) {
    ls_files unrecorded = {.read_instead = files ? files->read_instead : NULL,
                           .user = files ? files->user : NULL};
    ls_error failure = {0};
    for (size_t i = 0; i < sources->count; i++) {
        size_t tried = 0;
        for (ls_token token = ls_first_token(sources->items[i].text);
             token.kind && failure.status != LS_ERROR_OUT_OF_MEMORY;
             token = ls_token_below(token)) {
            if (!ls_token_opens(token, "include") || tried++ >= LS_INCLUDE_COUNT_LIMIT)
                continue;
            ls_token name = ls_token_after(ls_token_after(token));
            if (name.starts_line || sources->count > LS_INCLUDE_COUNT_LIMIT)
                continue;
            char requested[LS_PATH_MAX], path[LS_PATH_MAX];
            snprintf(requested, sizeof requested, "%.*s",
                     (int)strcspn(name.text + 1, *name.text == '<' ? ">\n" : "\"\n"),
                     name.text + 1);
            if (ls_sources_locate(sources, sources->items[i].path, requested, *name.text == '<',
                                  files, path, NULL) &&
                !ls_sources_find(sources, path))
                ls_sources_add(sources, path, NULL, &unrecorded, &failure);
        }
    }
    ls_files_finish(&unrecorded);
    return failure.status != LS_ERROR_OUT_OF_MEMORY || LS_FAIL_MEMORY(error);
}

ls_place ls_sources_place(const ls_sources *sources, const char *at) {
    for (const ls_source *each = sources->items; each < sources->items + sources->count; each++)
        if ((uintptr_t)at - (uintptr_t)each->text <= strlen(each->text))
            return ls_text_place(each->path, each->text, at);
    return (ls_place){.file = sources->items->path};
}

void ls_sources_finish(ls_sources *sources) {
    free(sources->items);
    ls_arena_finish(&sources->arena);
}
