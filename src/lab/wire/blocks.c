// Whether a shader's block reads a buffer of scalars as that is laid out and typed.
#include "lab/wire/internal.h"

// A lab's numbers lie side by side. An array whose elements are padded would skip some of them.
static bool check_packed(wired_lab *wired, const wired_buffer *buffer, const ls_shader *shader,
                         const ls_layout *member) {
    const ls_layout *value = wire_innermost(member);
    if (member->kind != LS_LAYOUT_ARRAY || value->kind != LS_LAYOUT_VALUE)
        return true;
    size_t packed = wire_scalar_count(member->children) * ls_scalar_size(value->scalar);
    if (member->stride == packed)
        return true;
    (void)LS_FAIL_AT(
        wired->error, ls_shader_place(shader, member->name),
        "the array '%s' of %s has a stride of %u bytes, but the buffer '%s' is packed, "
        "with %zu bytes an element",
        member->name, ls_glsl_type_name(value->scalar, value->rows, value->columns).text,
        member->stride, buffer->declared->name.text, packed);
    return LS_HINT(
        wired->error, "%s",
        value->rows == 3
            ? "a vec3 in an array is padded to the size of a vec4: use vec4, or read single numbers"
            : "std140, the layout of uniform blocks, pads each element to 16 bytes: use vec4s, or "
              "a `buffer` block with std430");
}

// The bytes of a value, or of a struct's values, without padding.
static size_t packed_size(const ls_layout *layout) {
    size_t size = layout->kind == LS_LAYOUT_VALUE
                      ? wire_scalar_count(layout) * ls_scalar_size(layout->scalar)
                      : 0;
    for (size_t i = 0; i < layout->child_count; i++)
        size += packed_size(&layout->children[i]);
    return layout->kind == LS_LAYOUT_ARRAY ? size * layout->length : size;
}

// A buffer's length or its rows may show that it lacks the padding, and would be misread.
static bool check_padding(wired_lab *wired, const wired_buffer *buffer, const ls_layout *array,
                          ls_place place) {
    const ls_layout *leaf = wire_innermost(array);
    size_t packed = packed_size(leaf), padded = array->stride / LS_MAX(array->children->length, 1);
    if (leaf->kind != LS_LAYOUT_STRUCT || !packed || packed >= padded)
        return true;
    const runner_accessor *accessor = &buffer->accessor;
    size_t size = accessor->count * accessor->stride,
           row = accessor->rank > 1 ? accessor->shape[accessor->rank - 1] * accessor->stride : 0;
    const char *name = buffer->declared->name.text;
    if (array->offset == 0 && (row == packed || (size % packed == 0 && size % padded != 0))) {
        (void)LS_FAIL_AT(
            wired->error, place,
            "each struct of '%s' is padded from %zu to %zu bytes, but the buffer '%s' is packed",
            array->name, packed, padded, name);
        return LS_HINT(wired->error,
                       "give the buffer 'fields', which are laid out as the shader declares them");
    }
    if (row != padded)
        ls_warn(wired->request->warnings, place,
                "each struct of '%s' is padded from %zu to %zu bytes; 'fields' would lay the "
                "buffer '%s' out so",
                array->name, packed, padded, name);
    return true;
}

// Negative numbers as `uint` are an idiom. In 8 and 16 bits, everyday values would change.
static bool reads_as(ls_scalar scalar, ls_type held) {
    ls_type read = LS_F32;
    wire_type_of_scalar(scalar, &read);
    return read == held || (ls_types[read].is_integer && ls_types[held].is_integer &&
                            ls_types[read].size == ls_types[held].size && ls_types[held].size >= 4);
}

static bool has_value_of(const ls_layout *layout, ls_type held) {
    for (size_t i = 0; i < layout->child_count; i++)
        if (has_value_of(&layout->children[i], held))
            return true;
    return layout->kind == LS_LAYOUT_VALUE && reads_as(layout->scalar, held);
}

// The first value that is not of the buffer's type, and has under `size` bytes.
static const ls_layout *find_stranger(const ls_layout *layout, ls_type held, uint32_t size) {
    const ls_layout *found = NULL;
    for (size_t i = 0; !found && i < layout->child_count; i++)
        found = find_stranger(&layout->children[i], held, size);
    return layout->kind == LS_LAYOUT_VALUE && !reads_as(layout->scalar, held) &&
                   ls_scalar_size(layout->scalar) < size
               ? layout
               : found;
}

// Several blocks at one binding are views of one buffer, and are meant to differ.
static bool is_read_as(const ls_shader *shader, const ls_slot *slot, ls_type held) {
    for (const ls_slot *view = shader->slots; view < shader->slots + shader->slot_count; view++)
        if (view->set == slot->set && view->binding == slot->binding &&
            has_value_of(&view->block, held))
            return true;
    return false;
}

// Shaders see raw bytes, so a lab may mean any of these; far more often it does not.
static bool check_type(wired_lab *wired, const wired_buffer *buffer, const ls_shader *shader,
                       const ls_slot *slot) {
    ls_type type = buffer->accessor.type, read = LS_F32;
    const ls_layout *block = &slot->block, *narrow = find_stranger(block, type, 4);
    bool is_plain =
        block->child_count == 1 && wire_innermost(block->children)->kind == LS_LAYOUT_VALUE;
    // A word among others of another type is most often a count or a flag that starts at 0.
    bool is_mixed = !is_plain && (narrow || ls_types[type].size < 4);
    const ls_layout *value = narrow ? narrow : find_stranger(block, type, UINT32_MAX);
    bool is_raw = type == LS_U8 && buffer->declared->has_type && !is_plain; // a struct's bytes
    if (!value || is_raw || (!is_mixed && is_read_as(shader, slot, type)))
        return true;
    wire_type_of_scalar(value->scalar, &read);
    const char *name = buffer->declared->name.text, *held = ls_types[type].name;
    bool are_both_floats =
        !ls_types[type].is_integer && !ls_types[read].is_integer; // whose bits tell nothing
    if ((!is_plain && !is_mixed) || (buffer->declared->has_type && !are_both_floats)) {
        ls_warn(wired->request->warnings, ls_shader_place(shader, value->name),
                "'%s' reads the bits of the %s buffer '%s' as %s", value->name, held, name,
                ls_types[read].name);
        return true;
    }
    (void)LS_FAIL_AT(wired->error, buffer->declared->name.place,
                     "'%s' is %s, and %s reads it as %s", name, held, ls_path_name(shader->path),
                     ls_types[read].name);
    return find_stranger(block, read, UINT32_MAX)
               ? LS_HINT(wired->error, "give it 'fields', which take their types from the shader")
               : LS_HINT(wired->error, "say `type: %s`", ls_types[read].name);
}

// A file's 8- or 16-bit numbers were widened, in case no shader would read them as they are.
static bool settle_type(wired_lab *wired, wired_buffer *buffer, const ls_shader *shader,
                        const ls_slot *slot) {
    ls_type own = buffer->file_type;
    bool is_first = !buffer->is_bound;
    buffer->is_bound = true;
    buffer->keeps_file_type =
        is_first && own != media_plain_type(own) && is_read_as(shader, slot, own);
    return !buffer->keeps_file_type || wire_scalar_buffer(wired, buffer);
}

// A shared header may declare views of a binding that this shader has no use for.
static bool is_idle_view(const ls_shader *shader, const ls_slot *slot) {
    for (const ls_slot *view = shader->slots; view < shader->slots + shader->slot_count; view++)
        if (!slot->used && view->used && view->set == slot->set && view->binding == slot->binding)
            return true;
    return false;
}

bool wire_buffer_to_block(wired_lab *wired, wired_buffer *buffer, const ls_shader *shader,
                          const ls_slot *slot) {
    if (!buffer->declared->has_fields && is_idle_view(shader, slot))
        return true;
    if (buffer->declared->has_fields)
        return wire_learn_struct(wired, buffer, shader, slot);
    if (!settle_type(wired, buffer, shader, slot))
        return false;
    for (size_t i = 0; i < slot->block.child_count; i++)
        if (!check_packed(wired, buffer, shader, &slot->block.children[i]))
            return false;
    const ls_layout *last = &slot->block.children[slot->block.child_count - 1];
    ls_place place = ls_shader_place(shader, last->name);
    if ((last->kind == LS_LAYOUT_ARRAY && !check_padding(wired, buffer, last, place)) ||
        !check_type(wired, buffer, shader, slot))
        return false;
    size_t size = wired_buffer_desc(wired, buffer->id)->size;
    if (size < slot->block.size && slot->kind == LS_SLOT_STORAGE_BUFFER)
        ls_warn(wired->request->warnings, place,
                "this block takes %u bytes, and the buffer '%s' has only %zu", slot->block.size,
                buffer->declared->name.text, size);
    return slot->kind != LS_SLOT_UNIFORM_BUFFER || size >= slot->block.size ||
           LS_FAIL_AT(wired->error, ls_shader_place(shader, slot->name),
                      "this uniform block takes %u bytes, and the buffer '%s' has %zu",
                      slot->block.size, buffer->declared->name.text, size);
}
