#include "shader/compile/binary.h"

#include "shader/compile/debug_info.h"
#include "shader/compile/hlsl.h"
#include "shader/compile/mixed_dots.h"
#include "shader/compile/nameless.h"
#include "shader/compile/newer.h"
#include "shader/entry_point.h"
#include "shader/validate.h"

#include <stdlib.h>

enum { ID_LIMIT = 0x3FFFFF }; // SPIR-V's own

static bool check_header(const char *path, const uint32_t *words, size_t size, ls_error *error) {
    static const uint32_t swapped_magic = 0x03022307;
    if (size >= sizeof *words && words[0] == swapped_magic)
        return LS_FAIL_IN(error, path, "the bytes of each word of this SPIR-V are swapped") ||
               LS_HINT(error, "Vulkan takes words in the machine's own order; compile it here");
    if (size < sizeof *words || words[0] != SpvMagicNumber)
        return LS_FAIL_IN(error, path, "this is not SPIR-V, whose first bytes are 03 02 23 07") ||
               LS_HINT(error, "glslc makes it from source, and spirv-as from assembly");
    if (size % sizeof *words || size <= LS_SPIRV_HEADER_WORDS * sizeof *words)
        return LS_FAIL_IN(error, path, "this SPIR-V is cut short or damaged: it has %zu bytes",
                          size);
    return words[LS_SPIRV_BOUND_WORD] <= ID_LIMIT ||
           LS_FAIL_IN(error, path, "this SPIR-V has more ids than the limit of %d", ID_LIMIT);
}

static bool check_lengths(const ls_shader *module, ls_error *error) {
    const uint32_t *end = module->words + module->word_count, *last = module->words;
    LS_FOR_EACH_INSTRUCTION (words, module) {
        if (!ls_spirv_length(words) || ls_spirv_length(words) > end - words)
            return LS_FAIL_IN(error, module->path,
                              "this SPIR-V is cut short or damaged, at byte %td",
                              4 * (words - module->words));
        last = words;
    }
    return ls_spirv_opcode(last) == SpvOpFunctionEnd ||
           LS_FAIL_IN(error, module->path, "this SPIR-V is cut short: no function ends it");
}

// The validator and reflection visit every member, so forty structs that each hold the last twice
// would take them days.
static bool check_structs(const ls_shader *module, ls_error *error) {
    uint32_t bound = module->words[LS_SPIRV_BOUND_WORD], most = 0;
    uint32_t *members = calloc(bound + 1, sizeof *members); // by the id of a type
    if (!members)
        return LS_FAIL_MEMORY(error);
    LS_FOR_EACH_INSTRUCTION (words, module) {
        SpvOp op = ls_spirv_opcode(words);
        bool is_struct = op == SpvOpTypeStruct;
        if ((!is_struct && op != SpvOpTypeArray && op != SpvOpTypeRuntimeArray) ||
            ls_spirv_length(words) < 3 || words[1] >= bound || most > LS_MEMBER_LIMIT)
            continue;
        uint32_t count = 0;
        for (uint32_t i = 2; i < (is_struct ? ls_spirv_length(words) : 3); i++)
            count += is_struct + members[LS_MIN(words[i], bound)];
        members[words[1]] = count;
        most = LS_MAX(most, count);
    }
    free(members);
    return most <= LS_MEMBER_LIMIT ||
           LS_FAIL_IN(error, module->path,
                      "a struct, with those in it, has more members than the limit of %d",
                      LS_MEMBER_LIMIT);
}

static bool validate(const ls_shader *module, ls_error *error) {
    LS_FOR_EACH_INSTRUCTION (words, module)
        if (words[0] == (2 << SpvWordCountShift | SpvOpCapability) &&
            words[1] == SpvCapabilityKernel)
            return LS_FAIL_IN(error, module->path, "this SPIR-V is for OpenCL, not for Vulkan");
    if (ls_validate_spirv(module->words, module->word_count, &(size_t){0}, error))
        return true;
    ls_error_locate(error, (ls_place){.file = module->path});
    ls_explain_newer_module(module, error);
    return false;
}

static bool list_entries(const ls_shader *module, ls_entries *entries, ls_error *error) {
    LS_FOR_EACH_INSTRUCTION (words, module)
        if (ls_spirv_opcode(words) == SpvOpEntryPoint && ls_stage_of_entry_point(words) &&
            !LS_PUSH(entries, (ls_entry){(const char *)&words[3], ls_stage_of_entry_point(words)}))
            return LS_FAIL_MEMORY(error);
    if (!entries->count)
        ls_error_set(error, LS_ERROR_UNSUPPORTED, (ls_place){.file = module->path},
                     "this module has no vertex, geometry, fragment or compute shader");
    return entries->count;
}

static const char *keep(ls_shader *shader, const char *text, bool *ok) {
    const char *copy = text ? ls_arena_try_copy(&shader->arena, text, strlen(text) + 1) : NULL;
    *ok &= copy || !text;
    return copy;
}

// GLSL has no such block, and a lab could give it nothing.
static bool check_no_block_is_empty(const ls_shader *shader, ls_error *error) {
    for (const ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++)
        if (ls_slot_is_buffer(slot->kind) && !slot->block.child_count)
            return LS_FAIL_AT(error, ls_shader_place(shader, slot->name),
                              "the block '%s' has no members", slot->name);
    return true;
}

static bool finish(ls_shader *shader, const ls_shader *whole, const ls_import *import,
                   ls_error *error) {
    bool ok = ls_name_reflected(shader);
    shader->source_path = keep(shader, whole->source_path, &ok);
    shader->entry = keep(shader, import->entry.name, &ok);
    shader->stages_of_file = whole->stages_of_file;
    shader->has_other_entries = whole->has_other_entries;
    return (ok || LS_FAIL_MEMORY(error)) && check_no_block_is_empty(shader, error) &&
           (!import->is_hlsl || ls_reflect_hlsl(shader, whole, error));
}

ls_shader *ls_shader_import(const ls_shader *whole, const ls_import *import, ls_error *error) {
    const uint32_t *entry = ls_find_entry_point(whole, import->entry.stage, import->entry.name);
    ls_hlsl_edits edits = {import->is_wired_by_name, import->text, import->entry.stage};
    ls_shader module = {0};
    ls_spirv_writer edited = {0};
    bool ok = ls_spirv_take(&module, &edited, ls_keep_entry_point(whole, entry, &edited)) &&
              (!import->is_hlsl ||
               ls_spirv_take(&module, &edited, ls_edit_hlsl_module(&module, edits, &edited))) &&
              ls_spirv_take(&module, &edited, ls_name_variables(&module, &edited));
    ls_shader *shader =
        ok || LS_FAIL_MEMORY(error)
            ? ls_shader_from_spirv(whole->path, whole->source_path ? NULL : whole->source,
                                   module.words, module.word_count, error)
            : NULL;
    free((void *)module.words);
    if (shader && whole->source_path)
        shader->source = keep(shader, whole->source, &ok);
    if (shader && (ok || LS_FAIL_MEMORY(error)) && finish(shader, whole, import, error))
        return shader;
    ls_shader_destroy(shader);
    return NULL;
}

ls_shader *ls_shader_from_binary(const ls_shader_desc *desc, const ls_shader_extras *extras,
                                 ls_files *files, ls_error *error) {
    size_t size = 0;
    const void *bytes = ls_files_read(files, desc->path, LS_SHADER_FILE_LIMIT, &size, error);
    ls_shader module = {.path = desc->path, .words = bytes, .word_count = size / sizeof(uint32_t)};
    ls_debug_info info = {
        {.folders = extras->folders.items, .folder_count = extras->folders.count}};
    ls_spirv_writer lowered = {0};
    ls_entries entries = {0};
    bool ok = bytes && check_header(desc->path, bytes, size, error) &&
              check_lengths(&module, error) && check_structs(&module, error) &&
              ls_spirv_take(&module, &lowered,
                            ls_lower_debug_info(&module, files, &info, &lowered, error)) &&
              (ls_spirv_take(&module, &lowered, ls_expand_mixed_dots(&module, &lowered)) ||
               LS_FAIL_MEMORY(error)) &&
              validate(&module, error) && list_entries(&module, &entries, error);
    const ls_entry *entry =
        ok ? ls_choose_entry(&entries, desc, &extras->entries, &module.stages_of_file, error)
           : NULL;
    const ls_source *own = info.own ? ls_sources_find(&info.sources, info.own) : NULL;
    module.has_other_entries = entries.count > 1;
    module.source_path = own ? own->path : NULL;
    module.source = own ? own->text : NULL;
    ls_shader *shader =
        entry ? ls_shader_import(
                    &module, &(ls_import){*entry, info.is_hlsl, extras->is_wired_by_name}, error)
              : NULL;
    free(entries.items);
    free((void *)module.words);
    ls_sources_finish(&info.sources);
    return shader;
}
