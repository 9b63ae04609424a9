// SPIR-V has its decorations first, then each type before its uses, so one pass checks them all.
#include "shader/reflect/lengths.h"

#include "shader/reflect/constants.h"
#include "shader/spirv.h"

// What is known of one id.
typedef struct extent {
    double bytes;    // of a type, without the padding at its end; at least this
    double elements; // of an array with those inside it, or of a pointer to one, or of its variable
    uint32_t stride;
    bool is_specialized; // a constant that is, or a type with such a length in it
} extent;

typedef struct resizer {
    const ls_shader *shader;
    const ls_folded *values;
    extent *ids;
    ls_arena *arena, scratch;
    ls_error *error;
} resizer;

typedef struct member {
    const char *name;
    double offset, end; // both 0 if the struct has no layout
} member;

static bool fail_overlap(const resizer *state, const char *name, double bytes, double room,
                         const char *next) {
    (void)LS_FAIL_AT(
        state->error, ls_shader_place(state->shader, name),
        "with these specialization constants, '%s' takes %.0f bytes and would lie over "
        "%s, which the compiler put %.0f bytes after its start",
        name, bytes, next, room);
    return LS_HINT(
        state->error,
        "offsets stay as compiled, for a constant's default, or for a length of 1 if that is an "
        "expression. Put the array last, or size it by a macro");
}

static bool measure_struct(resizer *state, const uint32_t *type) {
    extent *own = &state->ids[type[1]];
    uint32_t count = ls_spirv_length(type) - 2;
    for (uint32_t i = 0; i < count; i++) {
        own->bytes += state->ids[type[2 + i]].bytes;
        own->is_specialized |= state->ids[type[2 + i]].is_specialized;
    }
    if (!own->is_specialized)
        return true;
    member *members = ls_arena_try_alloc(&state->scratch, count, sizeof *members);
    if (!members)
        return LS_FAIL_MEMORY(state->error);
    LS_FOR_EACH_INSTRUCTION (word, state->shader) {
        SpvOp op = ls_spirv_opcode(word);
        if (word == type)
            break;
        if (op == SpvOpMemberName && word[1] == type[1] && word[2] < count)
            members[word[2]].name = (const char *)&word[3];
        if (op == SpvOpMemberDecorate && word[1] == type[1] && word[3] == SpvDecorationOffset) {
            members[word[2]].offset = word[4];
            members[word[2]].end = word[4] + state->ids[type[2 + word[2]]].bytes;
        }
    }
    for (const member *a = members; a < members + count; a++) {
        own->bytes = LS_MAX(own->bytes, a->end);
        for (const member *b = members; b < members + count; b++) {
            char next[80];
            if (b->offset <= a->offset || b->offset >= a->end)
                continue;
            snprintf(next, sizeof next, "'%s'", b->name ? b->name : "?");
            return fail_overlap(state, a->name ? a->name : "?", a->end - a->offset,
                                b->offset - a->offset, next);
        }
    }
    return true;
}

// The first struct's member that is of this type, or an array of it.
static const char *name_of_type(const ls_shader *shader, uint32_t type) {
    const uint32_t *holder = NULL;
    uint32_t index = 0;
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        if ((op == SpvOpTypeArray || op == SpvOpTypeRuntimeArray) && word[2] == type)
            type = word[1];
        for (uint32_t i = 2; !holder && op == SpvOpTypeStruct && i < ls_spirv_length(word); i++)
            if (word[i] == type)
                holder = word, index = i - 2;
    }
    LS_FOR_EACH_INSTRUCTION (word, shader)
        if (holder && ls_spirv_opcode(word) == SpvOpMemberName && word[1] == holder[1] &&
            word[2] == index)
            return (const char *)&word[3];
    return "?";
}

static bool measure_array(const resizer *state, const uint32_t *type) {
    extent *own = &state->ids[type[1]];
    const extent *element = &state->ids[type[2]];
    bool is_sized = ls_spirv_opcode(type) == SpvOpTypeArray;
    double length = is_sized ? (double)state->values[type[3]].bits : 1;
    own->is_specialized =
        element->is_specialized || (is_sized && state->ids[type[3]].is_specialized);
    if (own->is_specialized && (length < 1 || length > INT32_MAX))
        return LS_FAIL_AT(state->error, ls_shader_place(state->shader, "constant_id"),
                          "with these specialization constants, an array's length is 0 or less");
    own->elements = LS_MAX(element->elements, 1) * length;
    own->bytes = (length - 1) * own->stride + element->bytes;
    return !element->is_specialized || !own->stride || element->bytes <= own->stride ||
           fail_overlap(state, name_of_type(state->shader, type[1]), element->bytes, own->stride,
                        "the next");
}

static bool measure(resizer *state, const uint32_t *word) {
    extent *ids = state->ids;
    switch (ls_spirv_opcode(word)) {
    case SpvOpDecorate:
        if (word[2] == SpvDecorationArrayStride)
            ids[word[1]].stride = word[3];
        break;
    case SpvOpSpecConstant:
    case SpvOpSpecConstantOp: ids[word[2]].is_specialized = true; break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: ids[word[1]].bytes = word[2] / 8.0; break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: ids[word[1]].bytes = ids[word[2]].bytes * word[3]; break;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray: return measure_array(state, word);
    case SpvOpTypeStruct: return measure_struct(state, word);
    case SpvOpTypePointer: ids[word[1]].elements = ids[word[3]].elements; break;
    case SpvOpVariable: ids[word[2]].elements = ids[word[1]].elements; break;
    default: break;
    }
    return true;
}

static bool resize_layout(const resizer *state, ls_layout *layout) {
    if (!layout->child_count)
        return true;
    layout->children =
        ls_arena_try_copy(state->arena, layout->children, layout->child_count * sizeof *layout);
    if (!layout->children)
        return LS_FAIL_MEMORY(state->error);
    if (layout->sized_by)
        layout->length = (uint32_t)state->values[layout->sized_by].bits;
    uint64_t size = (uint64_t)layout->length * layout->stride;
    for (ls_layout *child = layout->children; child < layout->children + layout->child_count;
         child++) {
        if (!resize_layout(state, child))
            return false;
        if (layout->kind == LS_LAYOUT_STRUCT)
            size = LS_MAX(size, (uint64_t)child->offset + child->size);
    }
    layout->size = (uint32_t)size;
    return size <= UINT32_MAX ||
           LS_FAIL_AT(state->error, ls_shader_place(state->shader, layout->name),
                      "with these specialization constants, '%s' is past the limit of 4 GiB",
                      layout->name);
}

static const ls_shader *resize(const resizer *state) {
    const ls_shader *shader = state->shader;
    ls_shader *copy = ls_arena_try_copy(state->arena, shader, sizeof *shader);
    ls_slot *slots =
        ls_arena_try_copy(state->arena, shader->slots, shader->slot_count * sizeof *slots);
    if (!copy || !slots) {
        (void)LS_FAIL_MEMORY(state->error);
        return NULL;
    }
    copy->arena = (ls_arena){0};
    copy->slots = slots;
    for (ls_slot *slot = slots; slot < slots + shader->slot_count; slot++) {
        slot->count = (uint32_t)LS_MIN(LS_MAX(state->ids[slot->variable].elements, 1), UINT32_MAX);
        if (!resize_layout(state, &slot->block))
            return NULL;
    }
    return resize_layout(state, &copy->push) ? copy : NULL;
}

const ls_shader *ls_shader_resize(const ls_shader *shader, const ls_constant *constants,
                                  size_t constant_count, ls_arena *arena, ls_error *error) {
    resizer state = {shader, .arena = arena, .error = error};
    state.values = ls_fold_constants(shader, constants, constant_count, &state.scratch);
    state.ids =
        ls_arena_try_alloc(&state.scratch, shader->words[LS_SPIRV_BOUND_WORD], sizeof(extent));
    bool ok = (state.values && state.ids) || LS_FAIL_MEMORY(error);
    LS_FOR_EACH_INSTRUCTION (word, shader)
        ok = ok && measure(&state, word);
    const ls_shader *resized = !ok ? NULL : shader->is_resizable ? resize(&state) : shader;
    ls_arena_finish(&state.scratch);
    return resized;
}
