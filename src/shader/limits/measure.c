#include "shader/limits/measure.h"

#include "base/text.h"
#include "shader/limits/macros.h"

#include <stdlib.h>

// The #include may lie in a branch that is not taken. So the file is not recorded as one that the
// job depends on, and whatever is wrong with it waits until the compiler asks for it.
static bool read_ahead(ls_sources *sources, const char *requester, ls_token name,
                       const ls_files *files, ls_error *error) {
    char requested[LS_PATH_MAX], path[LS_PATH_MAX];
    if (name.starts_line || sources->count == LS_INCLUDE_COUNT_LIMIT)
        return true;
    snprintf(requested, sizeof requested, "%.*s",
             (int)strcspn(name.text + 1, *name.text == '<' ? ">\n" : "\"\n"), name.text + 1);
    if (!ls_path_beside(path, requester, requested, NULL) || ls_sources_find(sources, path))
        return true;
    ls_files unrecorded = {.read_instead = files ? files->read_instead : NULL,
                           .user = files ? files->user : NULL};
    ls_error failure = {0};
    ls_sources_add(sources, path, NULL, &unrecorded, &failure);
    ls_files_finish(&unrecorded);
    return failure.status != LS_ERROR_OUT_OF_MEMORY || LS_FAIL_MEMORY(error);
}

static bool read_directives(ls_sources *sources, ls_source source, const ls_files *files,
                            ls_macros *macros) {
    size_t include_count = 0;
    for (ls_token token = ls_first_token(source.text); token.kind; token = ls_token_below(token)) {
        if (!ls_token_opens(token, "define include"))
            continue;
        ls_token directive = ls_token_after(token), name = ls_token_after(directive);
        if (ls_token_is(directive, "define")) {
            if (!name.starts_line && !ls_macros_define(macros, name))
                return false;
        } else if (include_count++ < LS_INCLUDE_COUNT_LIMIT &&
                   !read_ahead(sources, source.path, name, files, macros->error)) {
            return false;
        }
    }
    return true;
}

static bool define_given(const ls_shader_desc *desc, ls_macros *macros) {
    for (size_t i = 0; i < desc->define_count; i++) {
        const char *name = desc->defines[i].name, *value = desc->defines[i].value;
        size_t size = strlen(name) + (value ? strlen(value) : 0) + 2;
        char *line = ls_arena_try_alloc(&macros->pasted, size, 1);
        if (!line)
            return LS_FAIL_MEMORY(macros->error);
        snprintf(line, size, "%s %s", name, value ? value : "");
        if (!ls_macros_define(macros, ls_first_token(line)))
            return false;
    }
    return true;
}

// The code between directives is one stream of tokens. A condition is an expression of its own.
static bool rehearse(ls_source *source, ls_macros *macros) {
    ls_nesting code = {0};
    size_t spent_before = macros->spent;
    bool ok = true;
    for (ls_token token = ls_first_token(source->text), end; ok && token.kind; token = end) {
        end = ls_token_below(token);
        if (ls_token_opens(token, "if elif line")) {
            ok = ls_macros_rehearse(macros, token, end.text, &(ls_nesting){0});
        } else if (!ls_token_opens_directive(token)) {
            while (end.kind && !ls_token_opens_directive(end))
                end = ls_token_below(end);
            ok = ls_macros_rehearse(macros, token, end.text, &code);
        }
    }
    // A file that is included again is read again, comments and all.
    source->token_count = LS_MAX(macros->spent - spent_before, strlen(source->text) / 16);
    return ok;
}

static bool locate(const ls_source *source, const ls_macros *macros) {
    if (macros->error && macros->error->status == LS_ERROR_INPUT)
        ls_error_locate(macros->error, ls_text_place(source->path, source->text, macros->at));
    return false;
}

bool ls_measure_sources(ls_sources *sources, const ls_shader_desc *desc, const ls_files *files,
                        ls_error *error) {
    ls_macros macros = {.error = error};
    bool ok = define_given(desc, &macros);
    for (size_t i = 0; ok && i < sources->count; i++)
        ok = read_directives(sources, sources->items[i], files, &macros) ||
             locate(&sources->items[i], &macros);
    ls_macros_sort(&macros);
    for (size_t i = 0; ok && i < sources->count; i++)
        ok = rehearse(&sources->items[i], &macros) || locate(&sources->items[i], &macros);
    ok = ok && ls_structs_check(&macros.structs, error);
    if (!ok)
        ls_error_locate(error, (ls_place){.file = sources->items->path});
    ls_macros_finish(&macros);
    return ok;
}
