// Gives a lab of loose files the buffers and images that its shaders declare.
#include "lab/loose/builder.h"
#include "lab/loose/reference_list.h"
#include "lab/wire/addresses.h"

#include <string.h>

static bool is_mentioned(const loose_builder *state, const char *name) {
    for (size_t i = 0; i < state->files->saved.count; i++) {
        const char *saved = state->files->saved.items[i];
        if (strlen(name) == strcspn(saved, ".") && strncmp(saved, name, strlen(name)) == 0)
            return true;
    }
    return wire_load_of(state->request, name);
}

static lab_name name_in(loose_builder *state, const ls_shader *shader, const char *name) {
    return (lab_name){ls_xstrdup(&state->lab->arena, name),
                      {ls_xstrdup(&state->lab->arena, shader->path)}};
}

static void add_named_buffer(loose_builder *state, const ls_shader *shader, const ls_slot *slot,
                             const char *name) {
    for (size_t i = 0; i < state->lab->buffers.count; i++)
        if (strcmp(state->lab->buffers.items[i].name.text, name) == 0)
            return;

    lab_buffer *buffer = LS_XAPPEND(&state->lab->arena, &state->lab->buffers);
    const ls_layout *last = &slot->block.children[slot->block.child_count - 1],
                    *leaf = wire_innermost(last);
    bool is_array = last->kind == LS_LAYOUT_ARRAY;
    buffer->name = name_in(state, shader, name);
    buffer->has_fields =
        slot->block.child_count > 1 || leaf->kind == LS_LAYOUT_STRUCT || last->referent;
    buffer->has_type = !buffer->has_fields && wire_type_of_scalar(leaf->scalar, &buffer->type);
    if (!buffer->has_fields && wire_load_of(state->request, name) && is_array && !last->length)
        return; // its file gives its length
    loose_append_number(state, &buffer->shape,
                        !is_array      ? 1
                        : last->length ? last->length
                                       : state->thread_count);
    size_t components =
        buffer->has_fields ? 1 : wire_scalar_count(is_array ? last->children : last);
    if (components > 1)
        loose_append_number(state, &buffer->shape, (int64_t)components);
}

// Blocks with instance names often call their members alike, as in `a.data` and `b.data`.
static bool shares_member_name(const loose_builder *state, const ls_slot *slot) {
    for (size_t i = 0; i < state->shaders.count; i++) {
        const ls_shader *shader = state->shaders.items[i];
        for (const ls_slot *other = shader->slots; other < shader->slots + shader->slot_count;
             other++)
            if (other->block.child_count == 1 && strcmp(other->name, slot->name) != 0 &&
                (other->set != slot->set || other->binding != slot->binding) &&
                strcmp(other->block.children->name, slot->block.children->name) == 0)
                return true;
    }
    return false;
}

// A block's own name is no safe choice: Slang calls them all RWStructuredBuffer.
static bool goes_by_member(const loose_builder *state, const ls_slot *slot) {
    const ls_layout *member = slot->block.children;
    return slot->block.child_count == 1 && !member->referent &&
           strcmp(member->name, slot->name) != 0 && !shares_member_name(state, slot);
}

static void add_buffer(loose_builder *state, const ls_shader *shader, const ls_slot *slot) {
    const char *names[3];
    size_t count = wire_slot_names(&state->lab->arena, slot, 0, names);
    const char *name = names[goes_by_member(state, slot) ? count - 1 : 0];
    for (size_t i = 0; i < count; i++)
        name = is_mentioned(state, names[i]) ? names[i] : name;
    if (slot->kind != LS_SLOT_UNIFORM_BUFFER ||
        wire_load_of(state->request, name)) // else --set fills it
        add_named_buffer(state, shader, slot, name);
}

// Each has its reference's name, or the one that --set gives. An integer is taken for an address
// if the shader casts it to one, or if the command line loads or saves a buffer of that name.
static void add_addressed_buffers(loose_builder *state, const ls_shader *shader) {
    loose_references wanted = loose_list_references(&state->lab->arena, shader);
    for (size_t i = 0; i < wanted.count; i++) {
        const char *name = wanted.items[i].name;
        const lab_value *set = wired_setting(&state->pass->settings, name);
        name = set ? wire_base_name(set->items.items[0]) : name;
        const ls_referent *referent = wanted.items[i].referent;
        if (!referent && name && is_mentioned(state, name))
            referent = shader->first_cast;
        if (name && referent && referent->one.block.child_count)
            add_named_buffer(state, shader, referent->is_indexed ? &referent->many : &referent->one,
                             name);
    }
}

static bool wants_picture(const loose_builder *state, const ls_shader *shader,
                          const ls_slot *slot) {
    bool is_forgotten = !slot->used && shader->dialect == LS_DIALECT_OPENGL;
    return !ls_slot_is_buffer(slot->kind) && slot->kind != LS_SLOT_STORAGE_IMAGE &&
           slot->kind != LS_SLOT_SAMPLER && !is_forgotten &&
           !wire_load_of(state->request, slot->name);
}

// By binding, since reflection lists them in the order that they are used.
static bool is_first_to_want_picture(const loose_builder *state, const ls_shader *shader,
                                     const ls_slot *slot) {
    for (const ls_slot *other = shader->slots; other < shader->slots + shader->slot_count; other++)
        if (other->set == slot->set && other->binding < slot->binding &&
            wants_picture(state, shader, other))
            return false;
    return wants_picture(state, shader, slot);
}

// The first image that a kernel writes is the screen, unless the command line names it.
static void add_image(loose_builder *state, const ls_shader *shader, const ls_slot *slot) {
    ls_arena *arena = &state->lab->arena;
    lab_name name = name_in(state, shader, slot->name);
    bool is_storage = slot->kind == LS_SLOT_STORAGE_IMAGE,
         is_screen = strcmp(name.text, "screen") == 0;
    if (is_screen || (is_storage && slot->writes && !state->draws_on_screen &&
                      !is_mentioned(state, name.text))) {
        state->draws_on_screen = true;
        state->lab->screen_format = slot->texel_format;
        *LS_XAPPEND(arena, &state->pass->binds) = (lab_pair){name, {"screen"}};
        return;
    }
    for (size_t i = 0; i < state->lab->images.count; i++)
        if (strcmp(state->lab->images.items[i].name.text, name.text) == 0)
            return; // another stage has it too
    bool takes_texture = state->texture && is_first_to_want_picture(state, shader, slot);
    if (!is_storage && !takes_texture && !wire_load_of(state->request, name.text))
        return;
    lab_image *image = LS_XAPPEND(arena, &state->lab->images);
    *image = (lab_image){name, .format = slot->texel_format,
                         .mipmaps = !is_storage && slot->texel_scalar == LS_SCALAR_F32};
    if (takes_texture) {
        LS_XAPPEND(arena, &image->paths)->text = state->texture;
        state->texture = NULL;
    }
}

static bool is_declared(loose_builder *state, const ls_slot *slot) {
    for (size_t i = 0; i < state->declared.count; i++)
        if (state->declared.items[i]->set == slot->set &&
            state->declared.items[i]->binding == slot->binding)
            return true;
    *LS_XAPPEND(&state->lab->arena, &state->declared) = slot;
    return false;
}

void loose_add_resources(loose_builder *state, const ls_shader *shader) {
    for (const ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++)
        if (!slot->is_loose &&
            (!is_declared(state, slot) ||
             (slot->block.child_count && is_mentioned(state, slot->block.children->name))))
            (ls_slot_is_buffer(slot->kind) ? add_buffer : add_image)(state, shader, slot);
    add_addressed_buffers(state, shader);
}
