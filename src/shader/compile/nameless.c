#include "shader/compile/nameless.h"

#include <stdlib.h>

typedef struct known_id {
    const uint32_t *type; // the instruction, if it is one
    const uint32_t *binding, *location;
    uint32_t set;
    bool is_named, has_member_names, is_storage_block;
} known_id;

typedef char name_text[64];

static void learn(const ls_shader *module, known_id *ids) {
    LS_FOR_EACH_INSTRUCTION (words, module) {
        SpvOp op = ls_spirv_opcode(words);
        if (op >= SpvOpTypeVoid && op <= SpvOpTypePointer)
            ids[words[1]].type = words;
        if (op == SpvOpName)
            ids[words[1]].is_named |= *(const char *)&words[2] != '\0';
        if (op == SpvOpMemberName)
            ids[words[1]].has_member_names = true;
        if (op != SpvOpDecorate)
            continue;
        known_id *id = &ids[words[1]];
        id->binding = words[2] == SpvDecorationBinding ? &words[3] : id->binding;
        id->location = words[2] == SpvDecorationLocation ? &words[3] : id->location;
        id->set = words[2] == SpvDecorationDescriptorSet ? words[3] : id->set;
        id->is_storage_block |= words[2] == SpvDecorationBufferBlock;
    }
}

static known_id *without_arrays(known_id *ids, uint32_t type) {
    while (ids[type].type && (ls_spirv_opcode(ids[type].type) == SpvOpTypeArray ||
                              ls_spirv_opcode(ids[type].type) == SpvOpTypeRuntimeArray))
        type = ids[type].type[2];
    return &ids[type];
}

// The only member of a storage block needs no name of its own.
static void name_members(known_id *ids, known_id *type, const char *prefix, bool is_buffer,
                         ls_spirv_writer *out) {
    const uint32_t *words = type->type;
    if (!words || ls_spirv_opcode(words) != SpvOpTypeStruct || type->has_member_names)
        return;
    type->has_member_names = true;
    for (uint32_t i = 0, count = ls_spirv_length(words) - 2; i < count; i++) {
        char name[2 * sizeof(name_text)] = "";
        if (!is_buffer || count > 1)
            snprintf(name, sizeof name, "%s%u", prefix, i);
        ls_spirv_emit_text(out, SpvOpMemberName, (uint32_t[]){words[1], i}, 2, name, strlen(name));
        name_members(ids, without_arrays(ids, words[2 + i]), "field", false, out);
    }
}

static void name_variable(known_id *ids, const uint32_t *words, uint32_t *shared_count,
                          ls_spirv_writer *out) {
    known_id *variable = &ids[words[2]], *type = without_arrays(ids, ids[words[1]].type[3]);
    SpvStorageClass storage = words[3];
    name_text name = "";
    if (variable->binding && variable->set)
        snprintf(name, sizeof name, "set%u_binding%u", variable->set, *variable->binding);
    else if (variable->binding)
        snprintf(name, sizeof name, "binding%u", *variable->binding);
    else if (variable->location)
        snprintf(name, sizeof name, "location%u", *variable->location);
    else if (storage == SpvStorageClassWorkgroup)
        snprintf(name, sizeof name, "shared%u", (*shared_count)++);
    if (name[0] && !variable->is_named && !type->is_named)
        ls_spirv_emit_named(out, SpvOpName, words[2], name);

    char prefix[sizeof name + 1];
    snprintf(prefix, sizeof prefix, "%s_", name);
    if (storage == SpvStorageClassStorageBuffer || type->is_storage_block)
        name_members(ids, type, "field", true, out);
    else if (storage == SpvStorageClassPushConstant || storage == SpvStorageClassUniform)
        name_members(ids, type, variable->binding ? prefix : "push", false, out);
}

bool ls_name_variables(const ls_shader *module, ls_spirv_writer *out) {
    known_id *ids = calloc(module->words[LS_SPIRV_BOUND_WORD], sizeof *ids);
    if (!ids)
        return false;
    learn(module, ids);
    ls_spirv_begin(out, module);
    bool has_names = false;
    LS_FOR_EACH_INSTRUCTION (words, module) {
        if (!has_names && !ls_spirv_precedes_names(ls_spirv_opcode(words))) {
            uint32_t shared_count = 0;
            LS_FOR_EACH_INSTRUCTION (variable, module)
                if (ls_spirv_opcode(variable) == SpvOpVariable)
                    name_variable(ids, variable, &shared_count, out);
            has_names = true;
        }
        ls_spirv_put(out, words, ls_spirv_length(words));
    }
    free(ids);
    return ls_spirv_end(out);
}

bool ls_name_reflected(ls_shader *shader) {
    for (ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++)
        for (ls_layout *part = &slot->block; part->child_count == 1 && !part->children->name[0];
             part = part->children)
            part->children->name = slot->name;
    for (size_t i = 0; i < shader->constant_count; i++) {
        ls_specialization *constant = &shader->constants[i];
        name_text name = "";
        snprintf(name, sizeof name, "constant%u", constant->id);
        if (!constant->name[0])
            constant->name = ls_arena_try_copy(&shader->arena, name, sizeof name);
        if (!constant->name)
            return false;
    }
    return true;
}
