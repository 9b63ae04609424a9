// Walking the layouts that reflection found, down to single numbers.
#include "lab/wire/internal.h"

bool wire_type_of_scalar(ls_scalar scalar, ls_type *type) {
    static const ls_type types[] = {
        [LS_SCALAR_BOOL] = LS_U32, [LS_SCALAR_F32] = LS_F32, [LS_SCALAR_F64] = LS_F64,
        [LS_SCALAR_I32] = LS_I32,  [LS_SCALAR_U32] = LS_U32, [LS_SCALAR_I64] = LS_I64,
        [LS_SCALAR_U64] = LS_U64,  [LS_SCALAR_F16] = LS_F16, [LS_SCALAR_I8] = LS_I8,
        [LS_SCALAR_U8] = LS_U8,    [LS_SCALAR_I16] = LS_I16, [LS_SCALAR_U16] = LS_U16,
    };
    *type = types[scalar];
    return scalar != LS_SCALAR_OTHER;
}

const ls_layout *wire_innermost(const ls_layout *layout) {
    while (layout->kind == LS_LAYOUT_ARRAY)
        layout = layout->children;
    return layout;
}

size_t wire_scalar_count(const ls_layout *layout) {
    return layout->kind == LS_LAYOUT_ARRAY ? layout->length * wire_scalar_count(layout->children)
                                           : (size_t)layout->rows * layout->columns;
}

uint32_t wire_scalar_offset(const ls_layout *layout, size_t scalar) {
    if (layout->kind == LS_LAYOUT_VALUE)
        return (uint32_t)(scalar / layout->rows * layout->column_stride +
                          scalar % layout->rows * layout->row_stride);
    size_t each = LS_MAX(wire_scalar_count(layout->children), 1);
    return (uint32_t)(scalar / each * layout->stride) +
           wire_scalar_offset(layout->children, scalar % each);
}

typedef struct walk {
    wired_lab *wired;
    wire_visitor *visit;
    void *user;
    size_t structs;
} walk;

enum { MOST_STRUCTS = 1024 };

static bool descend(walk *state, const ls_layout *layout, const char *name, uint32_t offset) {
    if (wire_innermost(layout)->kind == LS_LAYOUT_VALUE)
        return state->visit(state->user, name, layout, offset);
    if (++state->structs > MOST_STRUCTS)
        return LS_FAIL_IN(
            state->wired->error, state->wired->lab->path,
            "'%s' has more than %d structs to fill by name; make it a buffer's only member",
            layout->name, MOST_STRUCTS);
    ls_arena *arena = &state->wired->arena;
    for (uint32_t i = 0; layout->kind == LS_LAYOUT_ARRAY && i < layout->length; i++)
        if (!descend(state, layout->children, ls_xasprintf(arena, "%s[%u]", name, i),
                     offset + i * layout->stride))
            return false;
    for (size_t i = 0; layout->kind == LS_LAYOUT_STRUCT && i < layout->child_count; i++) {
        const ls_layout *member = &layout->children[i];
        const char *inner =
            name[0] ? ls_xasprintf(arena, "%s.%s", name, member->name) : member->name;
        if (!descend(state, member, inner, offset + member->offset))
            return false;
    }
    return true;
}

bool wire_visit_leaves(wired_lab *wired, const ls_layout *layout, wire_visitor *visit, void *user) {
    return !layout->size || descend(&(walk){wired, visit, user}, layout, "", 0);
}
