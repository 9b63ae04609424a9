// Buffers that are arrays of structs. The lab names the fields; a shader says where they lie.
#include "lab/wiring.h"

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

bool wire_learn_struct(wired_lab *wired, wired_buffer *buffer, const ls_shader *shader,
                       const ls_slot *slot) {
    const ls_layout *array = slot->block.children;
    const char *name = buffer->declared->name.text;
    if (slot->block.child_count != 1 || array->kind != LS_LAYOUT_ARRAY ||
        array->children->kind != LS_LAYOUT_STRUCT)
        return LS_FAIL_AT(
            wired->error, ls_shader_place(shader, slot->name),
            "the buffer '%s' has 'fields', so this block must hold one array of structs", name);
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

static lab_view view_of(const wired_buffer *buffer, ls_type type, const uint32_t *offsets,
                        size_t components) {
    return (lab_view){type,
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
    state->mixed |= !usable || (buffer->fields.count && buffer->fields.items[0].view.type != type);
    size_t components = usable ? wire_scalar_count(leaf) : 0;
    uint32_t *offsets = ls_note_alloc(arena, components, sizeof *offsets);
    for (size_t i = 0; i < components; i++) {
        offsets[i] = offset + wire_scalar_offset(leaf, i);
        *LS_NOTE_APPEND(arena, &state->all_offsets) = offsets[i];
    }
    if (usable)
        *LS_NOTE_APPEND(arena, &buffer->fields) =
            (wired_field){name, view_of(buffer, type, offsets, components)};
    return true;
}

static bool fill_field(wired_lab *wired, const wired_buffer *buffer, const lab_field *field,
                       void *bytes) {
    lab_id id = 0;
    const lab_view *view = wired_view(wired, buffer->declared->name, field->name, &id);
    if (!view)
        return false;
    size_t parts = field->contents.count;
    if (parts != 1 && parts != view->components)
        return LS_FAIL_AT(wired->error, field->name.place,
                          "'%s' has %zu component(s), and this list has %zu", field->name.text,
                          view->components, parts);
    const char *name =
        ls_note_format(&wired->arena, "%s.%s", buffer->declared->name.text, field->name.text);
    for (size_t i = 0; i < parts; i++)
        if (!wire_fill(wired, &field->contents.items[i], (wire_span){name, view, bytes, i, parts}))
            return false;
    return true;
}

// --load NAME=FILE gives a row of numbers for each struct, and --load NAME.FIELD=FILE one field.
static bool load_fields(wired_lab *wired, const wired_buffer *buffer, void *bytes) {
    lab_name name = buffer->declared->name;
    for (size_t i = 0; i <= buffer->fields.count; i++) {
        lab_name field = {i ? buffer->fields.items[i - 1].name : NULL};
        const char *full =
            i ? ls_note_format(&wired->arena, "%s.%s", name.text, field.text) : name.text;
        lab_contents file = {LAB_FILE, .path.text = wire_load_of(wired, full)};
        lab_id id = 0;
        const lab_view *view = file.path.text ? wired_view(wired, name, field, &id) : NULL;
        if (file.path.text &&
            (!view || !wire_fill(wired, &file, (wire_span){full, view, bytes, 0, 1})))
            return false;
    }
    return true;
}

// A buffer that no shader binds, such as a saved copy, borrows from one that it is `like`.
static const ls_layout *find_layout(const wired_lab *wired, const wired_buffer *buffer) {
    while (!buffer->array && buffer->declared->like.text)
        buffer = wired_buffer_named(wired, buffer->declared->like.text);
    return buffer->array;
}

static bool wire_struct_buffer(wired_lab *wired, wired_buffer *buffer) {
    const lab_buffer *declared = buffer->declared;
    int64_t length = -1;
    buffer->array = find_layout(wired, buffer);
    if (!buffer->array)
        return LS_FAIL_AT(wired->error, declared->name.place,
                          "no shader binds '%s', so nothing says where its fields lie",
                          declared->name.text);
    if (!lab_evaluate_integers(&declared->shape, &wired->params,
                               (lab_expected){"count", 1, 1, 0, INT64_MAX}, &length, wired->error))
        return false;
    if (length < 0)
        return LS_FAIL_AT(wired->error, declared->name.place, "the buffer '%s' needs a 'count'",
                          declared->name.text);
    buffer->length = (size_t)length;
    collector state = {wired, buffer};
    if (!wire_check_size(wired, declared, (double)length * buffer->array->stride) ||
        !wire_visit_leaves(wired, buffer->array->children, add_field, &state))
        return false;
    if (!state.mixed && buffer->fields.count)
        buffer->view = view_of(buffer, buffer->fields.items[0].view.type, state.all_offsets.items,
                               state.all_offsets.count);

    ls_buffer_desc *desc = wired_buffer_desc(wired, buffer->id);
    desc->size = buffer->length * buffer->array->stride;
    void *bytes = wire_alloc(wired, desc->size);
    desc->data = bytes;
    for (size_t i = 0; bytes && i < declared->fields.count; i++)
        if (!fill_field(wired, buffer, &declared->fields.items[i], bytes))
            return false;
    return bytes && load_fields(wired, buffer, bytes);
}

static bool check_loads(wired_lab *wired) {
    for (size_t i = 0; i < wired->request->loads.count; i++) {
        const char *name = wired->request->loads.items[i].name;
        lab_id id = 0;
        if (!wired_image_named(wired, name) && !wired_view_named(wired, name, &id))
            return false;
    }
    return true;
}

bool wire_struct_buffers(wired_lab *wired) {
    for (size_t i = 0; i < wired->buffers.count; i++)
        if (wired->buffers.items[i].declared->has_fields &&
            !wire_struct_buffer(wired, &wired->buffers.items[i]))
            return false;
    return check_loads(wired);
}
