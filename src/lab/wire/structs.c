// Buffers that are arrays of structs. The lab names the fields; a shader says where they lie.
#include "lab/wire/addresses.h"

#include <string.h>

static bool same_layout(const ls_layout *a, const ls_layout *b) {
    if (a->kind != b->kind || a->offset != b->offset || a->scalar != b->scalar ||
        a->rows != b->rows || a->columns != b->columns || a->stride != b->stride ||
        a->child_count != b->child_count)
        return false;
    for (size_t i = 0; i < a->child_count; i++)
        if (!same_layout(&a->children[i], &b->children[i]))
            return false;
    return true;
}

// A block of several members is taken as one struct, with the buffer's `count` as the length of
// the unsized array that it may end in.
static const ls_layout *as_one_struct(wired_lab *wired, const ls_layout *block, size_t count) {
    ls_layout *array = ls_xalloc(&wired->arena, 2 + block->child_count, sizeof *array);
    ls_layout *element = array + 1, *members = array + 2, *last = members + block->child_count - 1;
    *element = *block;
    element->children = memcpy(members, block->children, block->child_count * sizeof *members);
    if (last->kind == LS_LAYOUT_ARRAY && !last->length) {
        last->length = (uint32_t)count;
        element->size = last->offset + last->length * last->stride;
    }
    *array = (ls_layout){LS_LAYOUT_ARRAY, block->name, .stride = element->size, .children = element,
                         .child_count = 1};
    return array;
}

bool wire_learn_struct(wired_lab *wired, wired_buffer *buffer, const ls_shader *shader,
                       const ls_slot *slot) {
    const ls_layout *array = slot->block.children;
    const char *name = buffer->declared->name.text;
    int64_t count = -1;
    if (!lab_evaluate_integers(&buffer->declared->shape, &wired->params,
                               (lab_expected){"count", 1, 1, 0, INT64_MAX}, &count))
        return false;
    const ls_layout *last = &slot->block.children[slot->block.child_count - 1];
    buffer->is_one_struct = slot->block.child_count > 1 || array->kind != LS_LAYOUT_ARRAY ||
                            array->children->kind != LS_LAYOUT_STRUCT;
    if (count < 0 && (!buffer->is_one_struct || (last->kind == LS_LAYOUT_ARRAY && !last->length)))
        return LS_FAIL_AT(wired->error, buffer->declared->name.place,
                          "the buffer '%s' needs a 'count'", name);
    if (!wire_check_size(wired, buffer->declared, last->offset + (double)count * last->stride))
        return false;
    buffer->length = buffer->is_one_struct ? 1 : (size_t)count;
    array = buffer->is_one_struct ? as_one_struct(wired, &slot->block, (size_t)count) : array;
    if (buffer->array && !same_layout(buffer->array, array))
        return LS_FAIL_AT(wired->error, ls_shader_place(shader, array->name),
                          "this lays out the structs of '%s' differently from an earlier shader",
                          name);
    buffer->array = array;
    return true;
}

typedef struct collector {
    wired_lab *wired;
    wired_buffer *buffer;
    LS_VECTOR(uint32_t) all_offsets;
    bool mixed;
} collector;

static runner_accessor accessor_of(const wired_buffer *buffer, ls_type type,
                                   const uint32_t *offsets, size_t components) {
    if (buffer->is_one_struct)
        return (runner_accessor){
            type,   1, {components}, components, buffer->array->stride, LS_MAX(components, 1),
            offsets};
    return (runner_accessor){type,
                             components > 1 ? 2 : 1,
                             {buffer->length, components},
                             buffer->length * components,
                             buffer->array->stride,
                             components,
                             offsets};
}

static bool add_field(void *user, const char *name, const ls_layout *leaf, uint32_t offset) {
    collector *state = user;
    ls_arena *arena = &state->wired->arena;
    wired_buffer *buffer = state->buffer;
    ls_type type = LS_F32;
    bool usable = wire_type_of_scalar(wire_innermost(leaf)->scalar, &type);
    state->mixed |=
        !usable || (buffer->fields.count && buffer->fields.items[0].accessor.type != type);
    size_t components = usable ? wire_scalar_count(leaf) : 0;
    uint32_t *offsets = ls_xalloc(arena, components, sizeof *offsets);
    for (size_t i = 0; i < components; i++) {
        offsets[i] = offset + wire_scalar_offset(leaf, i);
        *LS_XAPPEND(arena, &state->all_offsets) = offsets[i];
    }
    if (usable)
        *LS_XAPPEND(arena, &buffer->fields) =
            (wired_field){name, accessor_of(buffer, type, offsets, components)};
    return true;
}

static bool fill_field(wired_lab *wired, const wired_buffer *buffer, const lab_field *field,
                       void *bytes) {
    const runner_accessor *accessor =
        wired_find_buffer(wired, buffer->declared->name, field->name).accessor;
    if (!accessor)
        return false;
    size_t parts = field->contents.count;
    if (parts != 1 && parts != accessor->components)
        return LS_FAIL_AT(wired->error, field->name.place,
                          "'%s' has %zu component(s), and this list has %zu", field->name.text,
                          accessor->components, parts);
    const char *name =
        ls_xasprintf(&wired->arena, "%s.%s", buffer->declared->name.text, field->name.text);
    for (size_t i = 0; i < parts; i++)
        if (!wire_fill_buffer(wired, buffer->id, &field->contents.items[i],
                              (wire_span){name, accessor, bytes, i, parts}))
            return false;
    return true;
}

// A reference that the lab leaves out leads to the buffer of its name, if there is one.
static bool fill_reference(void *user, const char *name, const ls_layout *leaf, uint32_t offset) {
    (void)offset;
    const collector *state = user;
    const lab_value *value = wire_implied_addresses(state->wired, state->buffer, name, leaf);
    if (!value)
        return true;
    lab_contents contents = {LAB_FILL, *value};
    return fill_field(state->wired, state->buffer,
                      &(lab_field){{name, value->place}, {&contents, 1}},
                      (void *)wired_buffer_desc(state->wired, state->buffer->id)->data);
}

// --load NAME=FILE gives a row of numbers for each struct, and --load NAME.FIELD=FILE one field.
static bool load_fields(wired_lab *wired, const wired_buffer *buffer, void *bytes) {
    lab_name name = buffer->declared->name;
    for (size_t i = 0; i <= buffer->fields.count; i++) {
        lab_name field = {i ? buffer->fields.items[i - 1].name : NULL};
        const char *full =
            i ? ls_xasprintf(&wired->arena, "%s.%s", name.text, field.text) : name.text;
        lab_contents file = {LAB_FILE, .path.text = wire_load_of(wired->request, full)};
        if (i && !file.path.text && !wired_buffer_named(wired, field.text))
            file.path.text = wire_load_of(wired->request, field.text);
        if (!file.path.text)
            continue;
        const runner_accessor *accessor = wired_find_buffer(wired, name, field).accessor;
        if (!accessor || !wire_fill(wired, &file, (wire_span){full, accessor, bytes, 0, 1}))
            return false;
    }
    return true;
}

// A buffer that no shader binds, such as a saved copy, borrows from one that it is `like`.
static bool borrow_layout(wired_lab *wired, wired_buffer *buffer) {
    const wired_buffer *model = buffer;
    while (!model->array && model->declared->like.text)
        model = wired_buffer_named(wired, model->declared->like.text);
    if (!model->array)
        return LS_FAIL_AT(wired->error, buffer->declared->name.place,
                          "no shader binds '%s', so nothing says where its fields lie",
                          buffer->declared->name.text);
    int64_t length = 1;
    buffer->array = model->array;
    buffer->is_one_struct = model->is_one_struct;
    bool ok = model->is_one_struct ||
              lab_evaluate_integers(&buffer->declared->shape, &wired->params,
                                    (lab_expected){"count", 1, 1, 0, UINT32_MAX}, &length);
    buffer->length = (size_t)length;
    return ok && wire_check_size(wired, buffer->declared, (double)length * buffer->array->stride);
}

static bool wire_struct_buffer(wired_lab *wired, wired_buffer *buffer) {
    const lab_buffer *declared = buffer->declared;
    collector state = {wired, buffer};
    if ((!buffer->array && !borrow_layout(wired, buffer)) ||
        !wire_visit_leaves(wired, buffer->array->children, add_field, &state))
        return false;
    if (!state.mixed && buffer->fields.count)
        buffer->accessor = accessor_of(buffer, buffer->fields.items[0].accessor.type,
                                       state.all_offsets.items, state.all_offsets.count);

    ls_buffer_desc *desc = wired_buffer_desc(wired, buffer->id);
    desc->size = buffer->length * buffer->array->stride;
    void *bytes = wire_alloc(wired, desc->size);
    desc->data = bytes;
    for (size_t i = 0; bytes && i < declared->fields.count; i++)
        if (!fill_field(wired, buffer, &declared->fields.items[i], bytes))
            return false;
    return bytes && wire_visit_leaves(wired, buffer->array->children, fill_reference, &state) &&
           load_fields(wired, buffer, bytes);
}

bool wire_struct_buffers(wired_lab *wired) {
    for (size_t i = 0; i < wired->buffers.count; i++)
        if (wired->buffers.items[i].declared->has_fields &&
            !wire_struct_buffer(wired, &wired->buffers.items[i]))
            return false;
    for (size_t i = 0; i < wired->request->loads.count; i++)
        if (!wired_find_resource(wired, wired->request->loads.items[i].name).id)
            return false;
    return true;
}
