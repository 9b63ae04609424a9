// OpenGL matches a stage's inputs to the outputs before it by name, and HLSL by semantic. Vulkan
// does so only by location.
#include "base/text.h"
#include "shader/link.h"
#include "shader/lookups.h"
#include "shader/spirv.h"

#include <string.h>

// The varyings of one variable or block.
typedef struct variable {
    ls_varying *parts;
    size_t count;
} variable;

static bool next_variable(ls_varying *varyings, size_t count, variable *next) {
    size_t first = next->parts ? (size_t)(next->parts - varyings) + next->count : 0, end = first;
    while (end < count && varyings[end].variable == varyings[first].variable)
        end++;
    *next = (variable){varyings + first, end - first};
    return next->count;
}

void ls_move_varying(ls_shader *shader, ls_varying *varyings, size_t count, uint32_t to) {
    uint32_t from = varyings->location;
    for (size_t i = 0; i < count; i++)
        varyings[i].location += to - from;
    uint32_t block = 0; // its type, whose members may have locations of their own
    LS_FOR_EACH_INSTRUCTION (words, shader)
        if (ls_spirv_opcode(words) == SpvOpName &&
            strcmp((const char *)(words + 2), varyings->outer_name) == 0)
            block = words[1];
    LS_FOR_EACH_INSTRUCTION (words, shader) {
        bool is_member = ls_spirv_opcode(words) == SpvOpMemberDecorate && words[1] == block,
             is_whole = ls_spirv_opcode(words) == SpvOpDecorate && words[1] == varyings->variable;
        if ((is_member || is_whole) && words[2 + is_member] == SpvDecorationLocation)
            ((uint32_t *)words)[3 + is_member] += to - from;
    }
}

static bool fail_no_namesake(const ls_shader *producer, const ls_shader *consumer, const char *name,
                             ls_error *error) {
    ls_suggestion suggestion = {.wanted = name};
    for (variable each = {0}; next_variable(producer->outputs, producer->output_count, &each);)
        ls_suggestion_offer(&suggestion, each.parts->outer_name);
    (void)LS_FAIL_AT(error, ls_shader_place(consumer, name),
                     "the %s shader %s has no output named '%s'", ls_stage_name(producer->stage),
                     ls_path_name(producer->path), name);
    ls_suggestion_hint(&suggestion, error);
    return false;
}

static bool are_alike(variable a, variable b) {
    bool alike = a.count == b.count;
    for (size_t i = 0; alike && i < a.count; i++)
        alike = a.parts[i].scalar == b.parts[i].scalar && a.parts[i].rows == b.parts[i].rows &&
                strcmp(a.parts[i].name, b.parts[i].name) == 0;
    return alike;
}

static bool link_input(const ls_shader *producer, ls_shader *consumer, variable input,
                       ls_error *error) {
    const char *name = input.parts->outer_name;
    variable namesake = {0};
    bool has_location = false;
    for (variable each = {0}; next_variable(producer->outputs, producer->output_count, &each);) {
        namesake = strcmp(each.parts->outer_name, name) == 0 ? each : namesake;
        for (size_t i = 0; i < each.count; i++)
            has_location |= !each.parts->by_name && each.parts[i].location == input.parts->location;
    }
    if (has_location && !input.parts->by_name && !(namesake.count && namesake.parts->by_name))
        return true;
    if (!namesake.count)
        return fail_no_namesake(producer, consumer, name, error);
    if (!are_alike(input, namesake)) {
        (void)LS_FAIL_AT(error, ls_shader_place(consumer, name),
                         "'%s' has another type in the %s shader %s", name,
                         ls_stage_name(producer->stage), ls_path_name(producer->path));
        return LS_HINT(error, "declare it alike in both, with a block's members in the same order");
    }
    ls_move_varying(consumer, input.parts, input.count, namesake.parts->location);
    return true;
}

static bool link_semantic(const ls_shader *producer, ls_shader *consumer, variable input,
                          ls_error *error) {
    ls_suggestion suggestion = {.wanted = input.parts->semantic};
    for (variable each = {0}; next_variable(producer->outputs, producer->output_count, &each);) {
        if (strcmp(each.parts->semantic, input.parts->semantic) == 0) {
            ls_move_varying(consumer, input.parts, input.count, each.parts->location);
            return true;
        }
        ls_suggestion_offer(&suggestion, each.parts->semantic);
    }
    return LS_FAIL_SUGGESTING(&suggestion, error, ls_shader_place(consumer, input.parts->name),
                              "the %s shader has no output with the semantic %s, which '%s' has",
                              ls_stage_name(producer->stage), input.parts->semantic,
                              input.parts->name);
}

static bool have_semantics(const ls_varying *varyings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!varyings[i].semantic)
            return false;
    return count > 0;
}

static bool any_by_name(const ls_varying *varyings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (varyings[i].by_name)
            return true;
    return false;
}

static bool link_stage(const ls_shader *producer, const ls_shader **stage, ls_arena *arena,
                       ls_error *error) {
    const ls_shader *consumer = *stage;
    if (!producer || !consumer || producer->is_adapted || consumer->is_adapted)
        return true;
    bool by_semantics = have_semantics(producer->outputs, producer->output_count) &&
                        have_semantics(consumer->inputs, consumer->input_count);
    if (!by_semantics && !any_by_name(producer->outputs, producer->output_count) &&
        !any_by_name(consumer->inputs, consumer->input_count))
        return true;
    ls_shader *copy = ls_arena_try_copy(arena, consumer, sizeof *copy);
    if (!copy)
        return LS_FAIL_MEMORY(error);
    copy->words = ls_arena_try_copy(arena, copy->words, copy->word_count * sizeof *copy->words);
    copy->inputs = ls_arena_try_copy(arena, copy->inputs, copy->input_count * sizeof *copy->inputs);
    if (!copy->words || !copy->inputs)
        return LS_FAIL_MEMORY(error);
    *stage = copy;
    for (variable each = {0}; next_variable(copy->inputs, copy->input_count, &each);)
        if (!(by_semantics ? link_semantic : link_input)(producer, copy, each, error))
            return false;
    return true;
}

// A lab compiles such a shader again. A program has compiled it already, for Vulkan.
static bool check_dialects(const ls_graphics_desc *desc, ls_error *error) {
    const ls_shader *stages[] = {desc->vertex, desc->geometry, desc->fragment}, *unsure = NULL;
    bool has_opengl = false;
    for (size_t i = 0; i < LS_COUNT(stages); i++) {
        has_opengl |= stages[i] && stages[i]->dialect == LS_DIALECT_OPENGL;
        unsure = stages[i] && stages[i]->dialect == LS_DIALECT_EITHER ? stages[i] : unsure;
    }
    if (!unsure || !has_opengl)
        return true;
    (void)LS_FAIL_IN(error, unsure->path,
                     "another stage is written for OpenGL, and this one does not show whether its "
                     "y points up too");
    return LS_HINT(error,
                   "start it with `#version 410 core` if so, else with `#version 450` alone");
}

// Nothing tells which of the numbers that pass between two stages is a v, to be turned over.
static bool check_coordinates(const ls_shader *producer, const ls_shader *consumer,
                              ls_error *error) {
    if (!producer || !consumer || producer->is_adapted || consumer->is_adapted ||
        (producer->dialect == LS_DIALECT_OPENGL) == (consumer->dialect == LS_DIALECT_OPENGL))
        return true;
    const ls_varying *input = NULL;
    if (!ls_find_coordinate_input(consumer, &input, error))
        return false;
    if (!input)
        return true;
    bool is_opengl = consumer->dialect == LS_DIALECT_OPENGL;
    (void)LS_FAIL_AT(
        error, ls_shader_place(consumer, input->outer_name),
        "'%s' would turn its image upside down: %s is written for OpenGL, where v counts "
        "from the bottom, and %s for Vulkan",
        input->outer_name, ls_path_name((is_opengl ? consumer : producer)->path),
        ls_path_name((is_opengl ? producer : consumer)->path));
    return LS_HINT(error, "write both for OpenGL, as `#version 410 core`, or both for Vulkan, as "
                          "`#version 450`");
}

bool ls_link_by_name(const ls_graphics_desc *desc, ls_arena *arena, ls_graphics_desc *linked,
                     ls_error *error) {
    *linked = *desc;
    const ls_shader *last = desc->geometry ? desc->geometry : desc->vertex;
    return check_dialects(desc, error) && check_coordinates(desc->vertex, desc->geometry, error) &&
           check_coordinates(last, desc->fragment, error) &&
           link_stage(desc->vertex, &linked->geometry, arena, error) &&
           link_stage(last, &linked->fragment, arena, error);
}
