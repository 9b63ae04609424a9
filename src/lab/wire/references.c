// A reference's type says how the buffer that it leads to is laid out, as a bound block does. This
// follows each reference of a pass to its buffer, and those in that buffer to theirs.
#include "lab/wire/addresses.h"

#include <string.h>

typedef struct follower {
    wired_lab *wired;
    const wired_pass *pass;
    const ls_shader *shader;
    wired_buffer *holder; // of the references that are being visited; NULL for the pass's own
} follower;

static bool follow_contents(follower from, wired_buffer *buffer, const ls_slot *slot);

// At an offset, or through a cast, a buffer of structs may be seen as a part of one.
static bool arrive(const follower *from, wired_buffer *buffer, const ls_referent *referent,
                   bool is_plain) {
    const lab_buffer *declared = buffer->declared;
    bool is_array = declared->has_fields ? declared->shape.given : referent->is_indexed;
    const ls_slot *slot = is_array ? &referent->many : &referent->one;
    if (!slot->block.child_count || (!is_plain && buffer->array))
        return true;
    for (size_t i = 0; i < buffer->referents.count; i++)
        if (buffer->referents.items[i] == referent)
            return true;
    *LS_XAPPEND(&from->wired->arena, &buffer->referents) = referent;
    return wire_buffer_to_block(from->wired, buffer, from->shader, slot) &&
           follow_contents(*from, buffer, slot);
}

const char *wire_base_name(const lab_expression *address) {
    while (address->operation == LAB_ADD || address->operation == LAB_SUBTRACT)
        address = address->left;
    return address->operation == LAB_VARIABLE ? address->name : NULL;
}

static bool follow_value(const follower *from, const lab_value *value, const ls_layout *leaf) {
    for (size_t i = 0; value && leaf->referent && i < value->items.count; i++) {
        const lab_expression *item = value->items.items[i];
        const char *base = wire_base_name(item);
        wired_buffer *buffer = base && !lab_find_variable(&(lab_scope){from->pass->names}, base)
                                   ? wired_buffer_named(from->wired, base)
                                   : NULL;
        if (buffer && !arrive(from, buffer, leaf->referent,
                              item->operation == LAB_VARIABLE && leaf->is_reference))
            return false;
    }
    return true;
}

static const lab_field *find_field(const lab_buffer *buffer, const char *name) {
    for (size_t i = 0; i < buffer->fields.count; i++)
        if (strcmp(buffer->fields.items[i].name.text, name) == 0)
            return &buffer->fields.items[i];
    return NULL;
}

const lab_value *wire_implied_addresses(wired_lab *wired, const wired_buffer *holder,
                                        const char *field, const ls_layout *leaf) {
    const lab_buffer *declared = holder->declared;
    bool is_implied = wire_innermost(leaf)->referent && !find_field(declared, field) &&
                      strcmp(field, declared->name.text) != 0;
    return is_implied ? wire_namesakes(wired, field, leaf, declared->name.place) : NULL;
}

static bool follow_field(void *user, const char *name, const ls_layout *leaf, uint32_t offset) {
    (void)offset;
    const follower *from = user;
    const lab_field *field = find_field(from->holder->declared, name);
    for (size_t i = 0; field && i < field->contents.count; i++)
        if (!follow_value(from, &field->contents.items[i].value, wire_innermost(leaf)))
            return false;
    return follow_value(from, wire_implied_addresses(from->wired, from->holder, name, leaf),
                        wire_innermost(leaf));
}

static bool follow_contents(follower from, wired_buffer *buffer, const ls_slot *slot) {
    from.holder = buffer;
    if (buffer->declared->has_fields)
        return wire_visit_leaves(from.wired, buffer->array->children, follow_field, &from);
    return slot->block.child_count != 1 || follow_value(&from, &buffer->declared->contents.value,
                                                        wire_innermost(slot->block.children));
}

static bool follow_member(void *user, const char *name, const ls_layout *leaf, uint32_t offset) {
    (void)offset;
    const follower *from = user;
    const lab_pass *declared = from->pass->declared;
    const ls_layout *each = wire_innermost(leaf);
    if (!each->referent)
        return true;
    for (size_t i = 0; i < declared->draw.objects.count; i++)
        if (!follow_value(from, wired_setting(&declared->draw.objects.items[i].settings, name),
                          each))
            return false;
    const lab_value *value = wired_setting(&declared->settings, name);
    if (!value)
        value = wire_namesakes(from->wired, wire_renamed(from->pass, name), leaf, (ls_place){0});
    return follow_value(from, value, each);
}

static bool follow_binding(follower *from, const ls_slot *slot, runner_id bound) {
    wired_lab *wired = from->wired;
    if (bound == RUNNER_UNIFORMS)
        return wire_visit_leaves(wired, &slot->block, follow_member, from);
    for (size_t i = 0; i < wired->buffers.count; i++)
        if (wired->buffers.items[i].id == bound)
            return follow_contents(*from, &wired->buffers.items[i], slot);
    return true;
}

static bool follow_shader(follower from) {
    const ls_shader *shader = from.shader;
    for (const ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++)
        for (size_t i = 0; ls_slot_is_buffer(slot->kind) && i < from.pass->bindings.count; i++) {
            const runner_binding *bound = &from.pass->bindings.items[i].binding;
            if (bound->set == slot->set && bound->binding == slot->binding &&
                !follow_binding(&from, slot, bound->at.buffer))
                return false;
        }
    return wire_visit_leaves(from.wired, &shader->push, follow_member, &from);
}

bool wire_references(wired_lab *wired, wired_pass *pass) {
    for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++)
        if (pass->shaders[stage] && pass->shaders[stage]->uses_addresses &&
            !follow_shader((follower){wired, pass, pass->shaders[stage]}))
            return false;
    return true;
}
