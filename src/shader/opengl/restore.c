// After a translation has been compiled: puts the user's own names back in the SPIR-V,
// takes the uniforms' initialisers and our zeros out of it, and settles the varyings' locations.
#include "base/text.h"
#include "shader/link.h"
#include "shader/opengl/translator.h"
#include "shader/reflect/reflect.h"
#include "shader/rewrite.h"
#include "shader/spirv.h"

#include <stdlib.h>

typedef struct restorer {
    ls_shader compiled;           // only its words
    const uint32_t **definitions; // by id: the instruction of a type, a constant or a zero
    const char **names;           // by id
    ls_words words;
    LS_VECTOR(const uint32_t *) initialisers; // their OpStore
} restorer;

void ls_restore_names(char *text) {
    for (char *mark = strstr(text, GL_MARK); mark; mark = strstr(mark, GL_MARK)) {
        const char *rest = mark + strlen(GL_MARK);
        if (ls_first_token(rest).text == rest && ls_first_token(rest).kind == LS_TOKEN_WORD &&
            strncmp(rest, GL_MARK, strlen(GL_MARK)) != 0)
            *mark++ = '.';
        memmove(mark, rest, strlen(rest) + 1);
    }
}

static bool append_name(restorer *state, const uint32_t *words, size_t head_count) {
    char name[LS_PATH_MAX];
    ls_text_copy(name, sizeof name, (const char *)(words + head_count));
    ls_restore_names(name);
    return ls_words_append_string(&state->words, words, head_count, name, strlen(name));
}

static bool is_named(const restorer *state, uint32_t id, const char *start) {
    return state->names[id] && strncmp(state->names[id], start, strlen(start)) == 0;
}

static bool append_zero(restorer *state, const uint32_t *load) {
    const uint32_t *variable = state->definitions[load[3]];
    uint32_t copy[] = {4 << SpvWordCountShift | SpvOpCopyObject, load[1], load[2], variable[4]};
    return ls_words_append(&state->words, copy, LS_COUNT(copy));
}

static bool restore(restorer *state) {
    bool ok = ls_words_append(&state->words, state->compiled.words, LS_SPIRV_HEADER_WORDS);
    LS_FOR_EACH_INSTRUCTION (words, &state->compiled) {
        SpvOp op = ls_spirv_opcode(words);
        if (op == SpvOpTypeInt || op == SpvOpTypeFloat)
            state->definitions[words[1]] = words;
        if (op >= SpvOpConstantTrue && op <= SpvOpConstantComposite)
            state->definitions[words[2]] = words;
        if (op == SpvOpName)
            state->names[words[1]] = (const char *)(words + 2);

        if (op == SpvOpName && is_named(state, words[1], GL_HIDDEN))
            continue;
        if (op == SpvOpVariable && ls_spirv_length(words) > 4 &&
            is_named(state, words[2], GL_ZERO)) {
            state->definitions[words[2]] = words;
        } else if (op == SpvOpLoad && state->definitions[words[3]]) {
            ok = ok && append_zero(state, words);
        } else if (op == SpvOpName || op == SpvOpMemberName) {
            ok = ok && append_name(state, words, op == SpvOpName ? 2 : 3);
        } else if (op == SpvOpStore && is_named(state, words[1], GL_INITIAL)) {
            ok = ok && LS_PUSH(&state->initialisers, words);
        } else {
            ok = ok && ls_words_append(&state->words, words, ls_spirv_length(words));
        }
    }
    return ok;
}

static double number_of(const restorer *state, const uint32_t *constant) {
    if (ls_spirv_opcode(constant) != SpvOpConstant)
        return ls_spirv_opcode(constant) == SpvOpConstantTrue;
    const uint32_t *type = state->definitions[constant[1]];
    ls_constant_bits bits = {.i64 = 0};
    memcpy(&bits, constant + 3, (ls_spirv_length(constant) - 3) * sizeof *constant);
    if (ls_spirv_opcode(type) == SpvOpTypeFloat)
        return type[2] == 64 ? bits.f64 : (double)bits.f32;
    return type[2] == 64 ? (double)bits.i64 : type[3] ? (double)(int32_t)bits.word : bits.word;
}

// Lists a constant's scalars, or only counts them if `numbers` is NULL.
static void flatten(const restorer *state, const uint32_t *constant, double *numbers,
                    size_t *count) {
    if (ls_spirv_opcode(constant) == SpvOpConstantComposite) {
        for (uint32_t i = 3; i < ls_spirv_length(constant); i++)
            flatten(state, state->definitions[constant[i]], numbers, count);
        return;
    }
    if (numbers)
        numbers[*count] = number_of(state, constant);
    ++*count;
}

static ls_layout *find_uniform(const ls_shader *shader, const char *name) {
    for (const ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++)
        for (size_t i = 0; slot->is_loose && i < slot->block.child_count; i++)
            if (strcmp(slot->block.children[i].name, name) == 0)
                return &slot->block.children[i];
    return NULL;
}

static bool keep_initialiser(const restorer *state, const uint32_t *store, ls_shader *shader,
                             ls_error *error) {
    char name[LS_PATH_MAX];
    ls_text_copy(name, sizeof name, state->names[store[1]] + strlen(GL_INITIAL));
    ls_restore_names(name);
    const uint32_t *constant = state->definitions[store[2]];
    ls_layout *uniform = find_uniform(shader, name);
    if (!constant || !uniform)
        return LS_FAIL_AT(error, ls_shader_place(shader, name),
                          "the initialiser of the uniform '%s' is not a constant", name);
    size_t count = 0;
    flatten(state, constant, NULL, &count);
    double *numbers = ls_arena_try_alloc(&shader->arena, count, sizeof *numbers);
    if (!numbers)
        return LS_FAIL_MEMORY(error);
    flatten(state, constant, numbers, &(size_t){0});
    uniform->initial = numbers;
    return true;
}

static bool is_read(const ls_shader *shader, const ls_slot *slot, uint32_t member) {
    return slot->used && ls_reaches_member(shader, slot->variable, member);
}

static void mark_loose_uniforms(ls_shader *shader) {
    for (ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++) {
        slot->is_loose = slot->kind == LS_SLOT_UNIFORM_BUFFER && slot->set == GL_SET &&
                         slot->binding % 100 < GL_FIRST_BINDING;
        for (uint32_t i = 0; slot->is_loose && i < slot->block.child_count; i++)
            slot->block.children[i].is_unread = !is_read(shader, slot, i);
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

static bool complete(const restorer *state, ls_shader *shader, ls_error *error) {
    settle(shader, shader->inputs, shader->input_count);
    settle(shader, shader->outputs, shader->output_count);
    mark_loose_uniforms(shader);
    for (size_t i = 0; i < state->initialisers.count; i++)
        if (!keep_initialiser(state, state->initialisers.items[i], shader, error))
            return false;
    return true;
}

ls_shader *ls_shader_from_translation(const char *path, const char *source, const uint32_t *words,
                                      size_t word_count, ls_error *error) {
    restorer state = {{.words = words, .word_count = word_count},
                      calloc(words[LS_SPIRV_BOUND_WORD], sizeof *state.definitions),
                      calloc(words[LS_SPIRV_BOUND_WORD], sizeof *state.names)};
    ls_shader *shader = NULL;
    if ((state.definitions && state.names && restore(&state)) || LS_FAIL_MEMORY(error))
        shader = ls_shader_from_spirv(path, source, state.words.items, state.words.count, error);
    if (shader && !complete(&state, shader, error)) {
        ls_shader_destroy(shader);
        shader = NULL;
    }
    free(state.definitions);
    free(state.names);
    free(state.words.items);
    free(state.initialisers.items);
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
