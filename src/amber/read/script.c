// A script's top level, and the names that it declares.
#include "amber/read/reader.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

void *amber_find(const amber_names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(((const amber_named *)names->items[i])->name, name) == 0)
            return names->items[i];
    return NULL;
}

void *amber_add(amber_reader *reader, amber_names *names, const char *name, size_t size) {
    amber_named *named = ls_xalloc(reader->arena, 1, size);
    *named = (amber_named){name, reader->scanner.place, names->count};
    *LS_XAPPEND(reader->arena, names) = named;
    return named;
}

void *amber_declare(amber_reader *reader, amber_names *names, const char *what, size_t size) {
    const char *name = amber_name(&reader->scanner, "a name");
    const amber_named *earlier = amber_find(names, name);
    if (earlier)
        amber_fail(&reader->scanner, "line %d already has a %s named '%s'", earlier->place.line,
                   what, name);
    if (names->count >= AMBER_NAME_LIMIT)
        amber_fail(&reader->scanner, "more %ss than the limit of %d", what, AMBER_NAME_LIMIT);
    return amber_add(reader, names, name, size);
}

void *amber_refer(amber_reader *reader, const amber_names *names, const char *what) {
    ls_suggestion suggestion = {amber_name(&reader->scanner, "a name")};
    void *found = amber_find(names, suggestion.wanted);
    if (found || reader->scanner.failed)
        return reader->scanner.failed ? NULL : found;
    amber_fail(&reader->scanner, "there is no %s '%s' above", what, suggestion.wanted);
    for (size_t i = 0; i < names->count; i++)
        ls_suggestion_offer(&suggestion, ((const amber_named *)names->items[i])->name);
    ls_suggestion_hint(&suggestion, reader->scanner.error);
    return NULL;
}

const char *amber_path(amber_reader *reader) {
    char path[LS_PATH_MAX] = "";
    if (!ls_path_beside(path, reader->script->path, amber_name(&reader->scanner, "a file's name"),
                        NULL))
        amber_fail(&reader->scanner, "this path is too long");
    return ls_xstrdup(reader->arena, path);
}

// Lockstep waits for as long as the work takes.
static void read_setting(amber_reader *reader) {
    amber_pick(&reader->scanner, "ENGINE_DATA");
    amber_pick(&reader->scanner, "fence_timeout_ms");
    amber_whole(&reader->scanner, 0, UINT32_MAX);
}

static void read_statement(amber_reader *reader) {
    enum {
        SHADER,
        BUFFER,
        IMAGE,
        SAMPLER,
        STRUCT,
        PIPELINE,
        DERIVE,
        REPEAT,
        VIRTUAL,
        SET,
        FEATURE,
        PROPERTY,
        EXTENSION,
        INSTANCE,
        ACCELERATION
    };
    amber_scanner *scanner = &reader->scanner, before = *scanner;
    switch (amber_pick(scanner,
                       "SHADER BUFFER IMAGE SAMPLER STRUCT PIPELINE DERIVE_PIPELINE REPEAT "
                       "VIRTUAL_FILE SET DEVICE_FEATURE DEVICE_PROPERTY DEVICE_EXTENSION "
                       "INSTANCE_EXTENSION ACCELERATION_STRUCTURE " AMBER_COMMANDS)) {
    case SHADER: amber_read_shader(reader); break;
    case BUFFER: amber_read_buffer(reader); break;
    case IMAGE: amber_read_image(reader); break;
    case SAMPLER: amber_read_sampler(reader); break;
    case STRUCT: amber_read_struct(reader); break;
    case PIPELINE: amber_read_pipeline(reader, false); break;
    case DERIVE: amber_read_pipeline(reader, true); break;
    case REPEAT: amber_read_repeat(reader); break;
    case VIRTUAL: amber_read_virtual_file(reader); break;
    case SET: read_setting(reader); break;
    case FEATURE: amber_read_requirement(reader, true); break;
    case PROPERTY:
    case EXTENSION:
    case INSTANCE: amber_read_requirement(reader, false); break;
    case ACCELERATION: amber_refuse(scanner, "ray tracing"); break;
    default: *scanner = before; amber_read_command(reader);
    }
    amber_end_line(scanner);
}

bool amber_read(const char *path, amber_script *script, ls_error *error) {
    *script = (amber_script){0};
    char *text = ls_files_read_text(NULL, path, AMBER_FILE_LIMIT, error);
    if (!text)
        return false;
    script->path = ls_xstrdup(&script->arena, path);
    script->text = ls_xstrdup(&script->arena, text);
    free(text);
    amber_reader reader = {
        {{script->path, 1, 1, script->text}, &script->arena, error}, script, &script->arena};
    if (ls_path_has_extension(path, ".vkscript"))
        amber_refuse(&reader.scanner, "VkScript");
    if (strncmp(script->text, "#!amber", strlen("#!amber")) != 0)
        amber_fail(&reader.scanner, "an AmberScript file begins with the line #!amber");
    const char *line_end = script->text + strcspn(script->text, "\r\n");
    if (line_end[0] == '\r' && line_end[strspn(line_end, "\r")] != '\n') // all would be one comment
        amber_fail(&reader.scanner, "these lines end in CR alone: save the file with LF or CRLF");
    while (amber_next_line(&reader.scanner))
        read_statement(&reader);
    return !reader.scanner.failed;
}

void amber_finish(amber_script *script) {
    ls_arena_finish(&script->arena);
}
