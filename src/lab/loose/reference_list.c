#include "lab/loose/reference_list.h"

#include "backend/objects.h"

typedef struct lister {
    ls_arena *arena;
    loose_references found;
    LS_VECTOR(const ls_referent *) open; // whose blocks are being looked through
    size_t steps;
} lister;

enum { MOST_STEPS = 1 << 16 };

static void look_through(lister *state, const ls_layout *layout, const char *name);

static void add(lister *state, const char *name, const ls_referent *referent) {
    for (size_t i = 0; i < state->open.count; i++)
        if (state->open.items[i] == referent)
            return;
    *LS_XAPPEND(state->arena, &state->found) = (loose_reference){name, referent};
    if (!referent)
        return;
    *LS_XAPPEND(state->arena, &state->open) = referent;
    look_through(state, &referent->one.block, "");
    state->open.count--;
}

// In an array of structs that is a buffer's only member, a field goes by its own name.
static void look_through(lister *state, const ls_layout *layout, const char *name) {
    if (state->steps++ > MOST_STEPS || state->found.count > LS_MAX_ADDRESSED)
        return;
    if (layout->kind == LS_LAYOUT_VALUE && ls_address_count(layout))
        add(state, name, layout->referent);
    if (!name[0] && layout->child_count == 1 && layout->children->kind == LS_LAYOUT_ARRAY &&
        layout->children->children->kind == LS_LAYOUT_STRUCT && !layout->children->length)
        layout = layout->children->children;
    for (size_t i = 0; layout->kind == LS_LAYOUT_STRUCT && i < layout->child_count; i++)
        look_through(state, &layout->children[i],
                     ls_xasprintf(state->arena, "%s%s%s", name, name[0] ? "." : "",
                                  layout->children[i].name));
    for (uint32_t i = 0;
         layout->kind == LS_LAYOUT_ARRAY && i < LS_MIN(layout->length, LS_MAX_ADDRESSED); i++)
        look_through(state, layout->children, ls_xasprintf(state->arena, "%s[%u]", name, i));
}

loose_references loose_list_references(ls_arena *arena, const ls_shader *shader) {
    lister state = {arena};
    if (!shader->uses_addresses)
        return state.found;
    look_through(&state, &shader->push, "");
    for (size_t i = 0; i < shader->slot_count; i++)
        if (ls_slot_is_buffer(shader->slots[i].kind))
            look_through(&state, &shader->slots[i].block, "");
    return state.found;
}
