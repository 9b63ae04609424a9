// After a translation has been compiled: puts the user's own names back in the SPIR-V, writes
// WebGL's zeros, takes the uniforms' initialisers out, and settles the varyings' locations.
#define SPV_ENABLE_UTILITY_CODE
#include "base/text.h"
#include "shader/link.h"
#include "shader/opengl/editor.h"
#include "shader/reflect/reflect.h"

#include <stdlib.h>

void ls_restore_names(char *text) {
    for (char *mark = strstr(text, GL_MARK); mark; mark = strstr(mark, GL_MARK)) {
        const char *rest = mark + strlen(GL_MARK);
        if (ls_first_token(rest).text == rest && ls_first_token(rest).kind == LS_TOKEN_WORD &&
            strncmp(rest, GL_MARK, strlen(GL_MARK)) != 0)
            *mark++ = '.';
        memmove(mark, rest, strlen(rest) + 1);
    }
}

static void copy_name(gl_editor *e, const uint32_t *words, uint32_t operand_count) {
    char name[LS_PATH_MAX];
    ls_text_copy(name, sizeof name, (const char *)(words + 1 + operand_count));
    ls_restore_names(name);
    ls_spirv_emit_text(&e->globals, ls_spirv_opcode(words), words + 1, operand_count, name,
                       strlen(name));
}

static bool is_named(const gl_editor *e, uint32_t id, const char *start) {
    return e->ids[id].name && strncmp(e->ids[id].name, start, strlen(start)) == 0;
}

static void note_ids(gl_editor *e, const uint32_t *words) {
    SpvOp op = ls_spirv_opcode(words);
    bool has_result = false, has_type = false;
    SpvHasResultAndType(op, &has_result, &has_type);
    if (has_result)
        e->ids[words[1 + has_type]].words = words;
    if (op == SpvOpName)
        e->ids[words[1]].name = (const char *)(words + 2);
    if (op == SpvOpDecorate && words[2] == SpvDecorationLocation)
        e->ids[words[1]].has_location = true;
    if (op == SpvOpDecorate && words[2] == SpvDecorationSpecId && words[3] == GL_NEAREST_ID)
        e->nearest = words[1];
    if (op == SpvOpExtInstImport && strcmp((const char *)(words + 2), "GLSL.std.450") == 0)
        e->glsl = words[1];
    if (op == SpvOpTypeInt && words[2] == 32 && words[3])
        e->int_type = words[1];
    if (op == SpvOpTypeVector && words[2] == e->int_type && words[3] == 2)
        e->ivec2_type = words[1];
}

static uint32_t zero_for(gl_editor *e, uint32_t variable) {
    uint32_t pointee = e->ids[gl_type_of(e, variable)].words[3];
    LS_SPIRV_EMIT(&e->globals, SpvOpConstantNull, pointee, e->globals.next_id);
    return e->globals.next_id++;
}

static void copy_global(gl_editor *e, const uint32_t *words, bool starts_at_zero) {
    SpvOp op = ls_spirv_opcode(words);
    if (op == SpvOpName || op == SpvOpMemberName) {
        if (op == SpvOpMemberName || !is_named(e, words[1], GL_HIDDEN))
            copy_name(e, words, op == SpvOpName ? 1 : 2);
    } else if (op == SpvOpVariable && starts_at_zero && ls_spirv_length(words) == 4 &&
               (words[3] == SpvStorageClassPrivate ||
                (words[3] == SpvStorageClassOutput && e->ids[words[2]].has_location))) {
        LS_SPIRV_EMIT(&e->globals, op, words[1], words[2], words[3], zero_for(e, words[2]));
    } else {
        ls_spirv_put(&e->globals, words, ls_spirv_length(words));
    }
}

// The line of a function comes just before it.
static bool begins_function(const uint32_t *words) {
    bool is_line = ls_spirv_opcode(words) == SpvOpLine;
    return ls_spirv_opcode(is_line ? words + ls_spirv_length(words) : words) == SpvOpFunction;
}

static bool edit(gl_editor *e, bool starts_at_zero) {
    ls_spirv_begin(&e->globals, &e->compiled);
    LS_SPIRV_EMIT(&e->globals, SpvOpCapability, SpvCapabilityImageQuery);
    bool is_code = false;
    uint32_t loaded = 0;    // the pointer that was last read
    size_t before_load = 0; // the length of the code then
    LS_FOR_EACH_INSTRUCTION (words, &e->compiled) {
        SpvOp op = ls_spirv_opcode(words);
        note_ids(e, words);
        is_code = is_code || begins_function(words);
        if (op == SpvOpLoad)
            loaded = words[3], before_load = e->code.words.count;
        if (!is_code) {
            copy_global(e, words, starts_at_zero);
        } else if (op == SpvOpStore && loaded && is_named(e, words[1], GL_ZERO)) {
            e->code.words.count = before_load;
            LS_SPIRV_EMIT(&e->code, SpvOpStore, loaded, zero_for(e, loaded));
        } else if (op == SpvOpStore && is_named(e, words[1], GL_INITIAL)) {
            e->code.out_of_memory |= !LS_PUSH(&e->initialisers, words);
        } else if (!(op == SpvOpVariable && is_named(e, words[2], GL_ZERO)) &&
                   !gl_copy_upright(e, words)) {
            return false;
        }
    }
    ls_spirv_put(&e->globals, e->code.words.items, e->code.words.count);
    return (!e->code.out_of_memory && ls_spirv_end(&e->globals)) || LS_FAIL_MEMORY(e->error);
}

static double number_of(const gl_editor *e, const uint32_t *constant) {
    if (ls_spirv_opcode(constant) != SpvOpConstant)
        return ls_spirv_opcode(constant) == SpvOpConstantTrue;
    const uint32_t *type = e->ids[constant[1]].words;
    ls_constant_bits bits = {.i64 = 0};
    memcpy(&bits, constant + 3, (ls_spirv_length(constant) - 3) * sizeof *constant);
    if (ls_spirv_opcode(type) == SpvOpTypeFloat)
        return type[2] == 64 ? bits.f64 : (double)bits.f32;
    return type[2] == 64 ? (double)bits.i64 : type[3] ? (double)(int32_t)bits.word : bits.word;
}

// Lists a constant's scalars, or only counts them if `numbers` is NULL.
static void flatten(const gl_editor *e, const uint32_t *constant, double *numbers, size_t *count) {
    if (ls_spirv_opcode(constant) == SpvOpConstantComposite) {
        for (uint32_t i = 3; i < ls_spirv_length(constant); i++)
            flatten(e, e->ids[constant[i]].words, numbers, count);
        return;
    }
    if (numbers)
        numbers[*count] = number_of(e, constant);
    ++*count;
}

static ls_layout *find_uniform(const ls_shader *shader, const char *name) {
    for (const ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++)
        for (size_t i = 0; slot->is_loose && i < slot->block.child_count; i++)
            if (strcmp(slot->block.children[i].name, name) == 0)
                return &slot->block.children[i];
    return NULL;
}

static bool keep_initialiser(const gl_editor *e, const uint32_t *store, ls_shader *shader,
                             ls_error *error) {
    char name[LS_PATH_MAX];
    ls_text_copy(name, sizeof name, e->ids[store[1]].name + strlen(GL_INITIAL));
    ls_restore_names(name);
    const uint32_t *constant = e->ids[store[2]].words;
    ls_layout *uniform = find_uniform(shader, name);
    SpvOp op = ls_spirv_opcode(constant);
    if (op < SpvOpConstantTrue || op > SpvOpConstantComposite || !uniform)
        return LS_FAIL_AT(error, ls_shader_place(shader, name),
                          "the initialiser of the uniform '%s' is not a constant", name);
    size_t count = 0;
    flatten(e, constant, NULL, &count);
    double *numbers = ls_arena_try_alloc(&shader->arena, count, sizeof *numbers);
    if (!numbers)
        return LS_FAIL_MEMORY(error);
    flatten(e, constant, numbers, &(size_t){0});
    uniform->initial = numbers;
    return true;
}

static void mark_loose_uniforms(ls_shader *shader) {
    for (ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++) {
        slot->is_loose = slot->kind == LS_SLOT_UNIFORM_BUFFER && slot->set == GL_SET &&
                         slot->binding % 100 < GL_FIRST_BINDING;
        for (uint32_t i = 0; slot->is_loose && i < slot->block.child_count; i++)
            slot->block.children[i].is_unread =
                !slot->used || !ls_is_reached(shader, slot->variable, 0, (int)i);
    }
}

static bool is_free(const ls_varying *varyings, size_t count, uint32_t first, uint32_t length) {
    for (size_t i = 0; i < count; i++)
        if (varyings[i].location + ls_varying_width(&varyings[i]) > first &&
            varyings[i].location < first + length)
            return false;
    return true;
}

// Each variable that waits moves down to the first locations that are free.
static void settle(ls_shader *shader, ls_varying *varyings, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && varyings[end].variable == varyings[first].variable)
            end++;
        if (varyings[first].location < GL_FIRST_LOCATION)
            continue;
        uint32_t to = 0, length = varyings[end - 1].location - varyings[first].location +
                                  ls_varying_width(&varyings[end - 1]);
        for (size_t i = first; i < end; i++)
            varyings[i].by_name = true;
        while (to < GL_FIRST_LOCATION && !is_free(varyings, count, to, length))
            to++;
        ls_move_varying(shader, varyings + first, end - first, to);
    }
}

static bool complete(const gl_editor *e, ls_shader *shader, ls_error *error) {
    settle(shader, shader->inputs, shader->input_count);
    settle(shader, shader->outputs, shader->output_count);
    mark_loose_uniforms(shader);
    for (size_t i = 0; i < e->initialisers.count; i++)
        if (!keep_initialiser(e, e->initialisers.items[i], shader, error))
            return false;
    return true;
}

ls_shader *ls_shader_from_translation(const ls_shader *compiled, bool starts_at_zero,
                                      ls_error *error) {
    gl_editor e = {*compiled, calloc(compiled->words[LS_SPIRV_BOUND_WORD], sizeof *e.ids), error};
    ls_shader *shader = NULL;
    if (e.ids ? edit(&e, starts_at_zero) : LS_FAIL_MEMORY(error))
        shader = ls_shader_from_spirv(compiled->path, compiled->source, e.globals.words.items,
                                      e.globals.words.count, error);
    if (shader && !complete(&e, shader, error)) {
        ls_shader_destroy(shader);
        shader = NULL;
    }
    free(e.ids);
    free(e.globals.words.items);
    free(e.code.words.items);
    free(e.initialisers.items);
    return shader;
}

bool ls_check_bindings_are_written(const ls_shader *shader, ls_error *error) {
    for (size_t i = 0; shader->dialect == LS_DIALECT_OPENGL && i < shader->slot_count; i++) {
        const ls_slot *slot = &shader->slots[i];
        if (slot->set != GL_SET || !slot->used)
            continue;
        bool is_size = slot->binding % 100 == GL_SIZE_BINDING;
        const char *name = is_size          ? "gl_FragCoord"
                           : slot->is_loose ? slot->block.children[0].name
                                            : slot->name;
        (void)LS_FAIL_AT(error, ls_shader_place(shader, name),
                         "in OpenGL's GLSL '%s' is %s, which only a lab can do", name,
                         is_size ? "turned upright by the target's size" : "wired by name");
        return LS_HINT(error, "for a C program write `#version 450`, and give each uniform block "
                              "and sampler a `layout(binding = N)`");
    }
    return true;
}
