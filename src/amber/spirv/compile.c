// From a script's SHADER to a shader of ours, whose lines are those of the file that holds it.
#include "amber/spirv/module.h"
#include "shader/shader.h"

#include <stdlib.h>
#include <string.h>

static const char *without_dots(const char *path) {
    while (strncmp(path, "./", 2) == 0)
        path += 2;
    return path;
}

// A virtual file outranks a real one, in an #include too.
static char *read_file(void *user, const char *path, size_t limit, size_t *size, ls_error *error) {
    const amber_script *script = user;
    for (size_t i = 0; i < script->virtual_files.count; i++) {
        const amber_virtual_file *file = script->virtual_files.items[i];
        if (strcmp(without_dots(file->path), without_dots(path)) != 0)
            continue;
        char *text = strdup(file->text);
        *size = strlen(file->text);
        return text || LS_FAIL_MEMORY(error) ? text : NULL;
    }
    return ls_files_read(NULL, path, limit, size, error);
}

// Empty lines stand for the script above. GLSL ES wants its #version before even those.
static const char *at_its_lines(ls_arena *arena, const amber_shader *shader) {
    const char *text = shader->text, *first = text + strspn(text, " \t\r\n");
    int version = shader->language == AMBER_GLSL && strncmp(first, "#version", 8) == 0
                      ? (int)strcspn(first, "\n")
                      : 0;
    char *above = ls_xalloc(arena, (size_t)shader->first_line + 1, 1);
    memset(above, '\n', (size_t)shader->first_line - 1);
    return ls_xasprintf(arena, "%.*s%s%.*s%s", version, first, above, (int)(first - text), text,
                        first + version);
}

static bool compile_glsl(ls_arena *arena, const amber_script *script, const amber_shader *shader,
                         ls_files *files, amber_module *module, ls_error *error) {
    const ls_compiler_options *given = &script->compiler;
    ls_shader_desc desc = {shader->path, module->place.text, shader->stage, given->defines.items,
                           given->defines.count};
    ls_shader *compiled = ls_shader_compile_to(&desc, &(ls_shader_extras){given->folders},
                                               shader->minor_version, files, error);
    if (compiled)
        amber_set_words(arena, module, compiled->words, compiled->word_count);
    ls_shader_destroy(compiled);
    return module->words;
}

static bool load(ls_arena *arena, const amber_shader *shader, ls_files *files, amber_module *module,
                 ls_error *error) {
    size_t size = 0;
    bool is_binary = shader->language == AMBER_BINARY;
    char *bytes = is_binary ? ls_files_read(files, shader->path, LS_SHADER_FILE_LIMIT, &size, error)
                            : ls_files_read_text(files, shader->path, LS_SHADER_FILE_LIMIT, error);
    if (!bytes)
        return false;
    module->place.text = is_binary ? NULL : ls_xstrdup(arena, bytes);
    module->words = memcpy(ls_xalloc(arena, size / 4 + 1, sizeof(uint32_t)), bytes, size);
    module->word_count = ls_ceil_div(size, sizeof(uint32_t));
    free(bytes);
    return true;
}

static bool translate(ls_arena *arena, const amber_script *script, const amber_shader *shader,
                      amber_module *module, ls_error *error) {
    ls_files files = {.read_instead = read_file, .user = (void *)script};
    module->place = (ls_place){shader->path, shader->text ? shader->named.place.line : 0, 0,
                               shader->text ? at_its_lines(arena, shader) : NULL};
    bool ok =
        (shader->text || load(arena, shader, &files, module, error)) &&
        (shader->language == AMBER_GLSL ? compile_glsl(arena, script, shader, &files, module, error)
         : shader->language == AMBER_ASSEMBLY
             ? amber_assemble(arena, module, shader->minor_version, error)
         : shader->language == AMBER_HEX ? amber_decode_hex(arena, module, error)
                                         : amber_validate(module, error));
    ls_files_finish(&files);
    return ok;
}

ls_shader *amber_compile(ls_arena *arena, const amber_script *script, const amber_stage *stage,
                         ls_stage type, amber_module *module, ls_error *error) {
    if (!module->place.file && !translate(arena, script, stage->shader, module, error))
        return NULL;
    ls_arena scratch = {0};
    amber_module own = *module;
    if (stage->shader->text && stage->shader->language == AMBER_HEX) // which is shown disassembled
        own.place.file = ls_xasprintf(&scratch, "%s#%s", own.place.file, stage->shader->named.name);
    ls_shader *shader =
        amber_specialize(&scratch, &own, stage, type, error)
            ? ls_shader_from_spirv(own.place.file, own.place.text, own.words, own.word_count, error)
            : NULL;
    ls_arena_finish(&scratch);
    return shader;
}
