#include "shader/compile/hlsl.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct known_id {
    uint32_t binding;
    bool is_storage_block, is_varying, is_coherent, is_of_bytes;
    bool is_triple; // a vector of three, or an unsized array of those
} known_id;

typedef struct resource {
    uint32_t written, id;
} resource;

static int compare_resources(const void *left, const void *right) {
    const resource *a = left, *b = right;
    return a->written != b->written ? (a->written > b->written) - (a->written < b->written)
                                    : (a->id > b->id) - (a->id < b->id);
}

// t0, u0, b0 and s0 are four registers, and each stage has its own. Their order is kept.
static bool renumber(const ls_shader *module, ls_stage stage, known_id *ids) {
    enum { BINDINGS_A_STAGE = 100 };
    LS_VECTOR(resource) resources = {0};
    bool ok = true;
    LS_FOR_EACH_INSTRUCTION (words, module)
        if (ls_spirv_opcode(words) == SpvOpDecorate && words[2] == SpvDecorationBinding)
            ok = ok && LS_PUSH(&resources, (resource){words[3], words[1]});
    if (resources.count)
        qsort(resources.items, resources.count, sizeof(resource), compare_resources);
    for (uint32_t i = 0; i < resources.count; i++)
        ids[resources.items[i].id].binding =
            i + (stage == LS_STAGE_COMPUTE ? 0 : BINDINGS_A_STAGE * stage);
    free(resources.items);
    return ok;
}

static void learn(const ls_shader *module, known_id *ids) {
    LS_FOR_EACH_INSTRUCTION (words, module) {
        SpvOp op = ls_spirv_opcode(words);
        if (op == SpvOpDecorate && words[2] == SpvDecorationBufferBlock)
            ids[words[1]].is_storage_block = true;
        if (op == SpvOpTypePointer && words[2] == SpvStorageClassStorageBuffer)
            ids[words[3]].is_storage_block = true;
        if (op == SpvOpTypeVector || op == SpvOpTypeRuntimeArray)
            ids[words[1]].is_triple =
                op == SpvOpTypeVector ? words[3] == 3 : ids[words[2]].is_triple;
        if (op == SpvOpVariable)
            ids[words[2]].is_varying =
                words[3] == SpvStorageClassInput || words[3] == SpvStorageClassOutput;
    }
    LS_FOR_EACH_INSTRUCTION (words, module) // of what is in a storage buffer, only a block counts
        if (ls_spirv_opcode(words) == SpvOpTypeStruct)
            for (uint32_t i = 2; i < ls_spirv_length(words); i++)
                ids[words[i]].is_storage_block = false;
        else if (ls_spirv_opcode(words) == SpvOpTypeRuntimeArray)
            ids[words[2]].is_storage_block = false;
}

// glslang calls an input `v.uv` and a counter `list@count`; DXC has `in.var.TEXCOORD0` and
// `counter.var.list`. A buffer's block goes by the name of the first buffer of its type, so it gets
// none.
static void emit_name(const uint32_t *words, const known_id *id, ls_spirv_writer *out) {
    static const char counter[] = "counter.var.";
    const char *name = (const char *)&words[2], *dot = strrchr(name, '.'), *at = strchr(name, '@');
    char plain[1024];
    if (id->is_storage_block)
        return;
    if (strncmp(name, counter, strlen(counter)) == 0)
        snprintf(plain, sizeof plain, "%s_count", name + strlen(counter));
    else if (at && strcmp(at, "@count") == 0)
        snprintf(plain, sizeof plain, "%.*s_count", (int)(at - name), name);
    else
        snprintf(plain, sizeof plain, "%s",
                 id->is_varying && dot                    ? dot + 1
                 : strcmp(name, "@entryPointOutput") == 0 ? "(result)"
                                                          : name);
    ls_spirv_emit_named(out, SpvOpName, words[1], plain);
}

// Semantics are for reflection. A device would need an extension for them.
static bool is_annotation(const uint32_t *words) {
    SpvOp op = ls_spirv_opcode(words);
    return op == SpvOpDecorateString || op == SpvOpMemberDecorateString ||
           (op == SpvOpDecorateId && words[2] == SpvDecorationCounterBuffer) ||
           (op == SpvOpExtension && strncmp((const char *)&words[1], "SPV_GOOGLE_", 11) == 0);
}

// WavePrefixSum and its kin leave out the lane's own value, and glslang puts it in.
static bool is_inclusive_scan(const uint32_t *words) {
    SpvOp op = ls_spirv_opcode(words);
    return (op == SpvOpGroupNonUniformBallotBitCount ||
            (op >= SpvOpGroupNonUniformIAdd && op <= SpvOpGroupNonUniformFMul)) &&
           words[4] == SpvGroupOperationInclusiveScan;
}

static bool is_named(const ls_tokens *names, const uint32_t *name) {
    for (size_t i = 0; i < names->count; i++)
        if (ls_token_is(names->items[i], (const char *)&name[2]))
            return true;
    return false;
}

// glslang gives buffers of one type one block, which is coherent only if the first of them is.
static bool learn_from_text(const ls_shader *module, const char *text, known_id *ids) {
    ls_tokens coherent = {0}, of_bytes = {0};
    bool ok = ls_find_declared_with(text, "globallycoherent", &coherent) &&
              ls_find_declared_with(text, "ByteAddressBuffer RWByteAddressBuffer", &of_bytes);
    LS_FOR_EACH_INSTRUCTION (words, module)
        if (ls_spirv_opcode(words) == SpvOpName) {
            ids[words[1]].is_coherent = is_named(&coherent, words);
            ids[words[1]].is_of_bytes = is_named(&of_bytes, words);
        }
    free(coherent.items);
    free(of_bytes.items);
    return ok;
}

// A byte-address buffer's GetDimensions counts bytes, and glslang counts words.
static void emit_length_in_bytes(const uint32_t *words, ls_spirv_writer *out) {
    uint32_t count = out->next_id++, twice = out->next_id++;
    LS_SPIRV_EMIT(out, SpvOpArrayLength, words[1], count, words[3], words[4]);
    LS_SPIRV_EMIT(out, SpvOpIAdd, words[1], twice, count, count);
    LS_SPIRV_EMIT(out, SpvOpIAdd, words[1], words[2], twice, twice);
}

// Writes what Direct3D means, where glslang does not. False if the instruction is right as it is.
static bool mend(const uint32_t *words, const known_id *ids, ls_spirv_writer *out) {
    SpvOp op = ls_spirv_opcode(words);
    if (op == SpvOpDecorate && words[2] == SpvDecorationBinding && ids[words[1]].is_coherent)
        LS_SPIRV_EMIT(out, op, words[1], SpvDecorationCoherent);
    if (is_inclusive_scan(words))
        LS_SPIRV_EMIT(out, op, words[1], words[2], words[3], SpvGroupOperationExclusiveScan,
                      words[5]);
    else if (op == SpvOpDecorate && words[2] == SpvDecorationArrayStride && ids[words[1]].is_triple)
        LS_SPIRV_EMIT(out, op, words[1], words[2], words[3] / 4 * 3); // with no padding
    else if (op == SpvOpArrayLength && ids[words[3]].is_of_bytes)
        emit_length_in_bytes(words, out);
    else if (op == SpvOpFMod || op == SpvOpSMod) // a remainder has the sign of the dividend
        ls_spirv_emit(out, op == SpvOpFMod ? SpvOpFRem : SpvOpSRem, &words[1], 4);
    else
        return (op == SpvOpMemberDecorate && words[3] == SpvDecorationCoherent) ||
               (op == SpvOpDecorate && words[2] == SpvDecorationCoherent &&
                ids[words[1]].is_coherent);
    return true;
}

bool ls_edit_hlsl_module(const ls_shader *module, ls_hlsl_edits edits, ls_spirv_writer *out) {
    known_id *ids = calloc(module->words[LS_SPIRV_BOUND_WORD], sizeof *ids);
    if (!ids || !renumber(module, edits.stage, ids) ||
        (edits.text && !learn_from_text(module, edits.text, ids))) {
        free(ids);
        return false;
    }
    learn(module, ids);
    ls_spirv_begin(out, module);
    LS_FOR_EACH_INSTRUCTION (words, module) {
        SpvOp op = ls_spirv_opcode(words);
        bool is_renumbered = edits.renumbers && op == SpvOpDecorate;
        if (edits.text && mend(words, ids, out))
            continue;
        if (op == SpvOpName)
            emit_name(words, &ids[words[1]], out);
        else if (op == SpvOpMemberName && ids[words[1]].is_storage_block)
            ls_spirv_emit_text(out, op, &words[1], 2, "", 0);
        else if (is_renumbered && words[2] == SpvDecorationBinding)
            LS_SPIRV_EMIT(out, op, words[1], words[2], ids[words[1]].binding);
        else if (is_renumbered && words[2] == SpvDecorationDescriptorSet)
            LS_SPIRV_EMIT(out, op, words[1], words[2], 0);
        else if (!is_annotation(words))
            ls_spirv_put(out, words, ls_spirv_length(words));
    }
    free(ids);
    return ls_spirv_end(out);
}

// The compilers make SPIR-V's columns of HLSL's rows.
static void transpose(ls_layout *layout) {
    for (size_t i = 0; i < layout->child_count; i++)
        transpose(&layout->children[i]);
    if (layout->kind != LS_LAYOUT_VALUE || layout->columns < 2)
        return;
    ls_layout was = *layout;
    layout->rows = was.columns;
    layout->columns = was.rows;
    layout->row_stride = was.column_stride;
    layout->column_stride = was.row_stride;
}

// In capitals, and with its number: COLOR is COLOR0.
static bool note_semantic(ls_shader *shader, const uint32_t *words, ls_varying *varyings,
                          size_t count) {
    const char *written = (const char *)&words[3];
    size_t length = strlen(written);
    for (ls_varying *varying = varyings; length && varying < varyings + count; varying++) {
        if (varying->variable != words[1])
            continue;
        char *semantic = ls_arena_try_alloc(&shader->arena, length + 2, 1);
        if (!semantic)
            return false;
        for (size_t i = 0; i < length; i++)
            semantic[i] = (char)toupper((unsigned char)written[i]);
        semantic[length] = isdigit((unsigned char)written[length - 1]) ? '\0' : '0';
        varying->semantic = semantic;
    }
    return true;
}

// Vulkan would take the two for one.
static bool check_bindings_differ(const ls_shader *shader, ls_error *error) {
    for (const ls_slot *a = shader->slots; a < shader->slots + shader->slot_count; a++)
        for (const ls_slot *b = shader->slots; b < a; b++)
            if (a->set == b->set && a->binding == b->binding)
                return LS_FAIL_AT(error, ls_shader_place(shader, a->name),
                                  "'%s' and '%s' are both at binding %u", a->name, b->name,
                                  a->binding) ||
                       LS_HINT(error, "give each a number of its own, with [[vk::binding(N)]]");
    return true;
}

bool ls_reflect_hlsl(ls_shader *shader, const ls_shader *module, ls_error *error) {
    transpose(&shader->push);
    for (size_t i = 0; i < shader->slot_count; i++)
        transpose(&shader->slots[i].block);
    LS_FOR_EACH_INSTRUCTION (words, module)
        if (ls_spirv_opcode(words) == SpvOpDecorateString &&
            words[2] == SpvDecorationUserSemantic &&
            !(note_semantic(shader, words, shader->inputs, shader->input_count) &&
              note_semantic(shader, words, shader->outputs, shader->output_count)))
            return LS_FAIL_MEMORY(error);
    return check_bindings_differ(shader, error);
}
