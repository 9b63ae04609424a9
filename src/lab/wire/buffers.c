// Buffers of scalars: their shapes, their contents, and whether a shader's block can read them.
#include "backend/probe.h"
#include "lab/wire/internal.h"

bool wire_check_size(wired_lab *wired, const lab_buffer *buffer, double bytes) {
    const ls_device_info *device = wired->request->device;
    if (bytes > UINT32_MAX)
        return LS_FAIL_AT(wired->error, buffer->name.place,
                          "'%s' would take %.0f bytes, past the limit of 4 GiB", buffer->name.text,
                          bytes);
    if (!device || bytes <= (double)device->limits.buffer_bytes)
        return true;
    ls_error_set(wired->error, LS_ERROR_OUT_OF_MEMORY, buffer->name.place,
                 "'%s' would take %.0f bytes, and the device allows %llu in one buffer",
                 buffer->name.text, bytes, (unsigned long long)device->limits.buffer_bytes);
    return device->kind == LS_DEVICE_SIM && LS_HINT(wired->error, "%s", LS_SIM_TOO_LARGE);
}

// `array` comes with the shape of the file or the values, which stands if none is declared.
static bool find_shape(wired_lab *wired, const lab_buffer *buffer, bool implied,
                       media_array *array) {
    if (!buffer->shape.given)
        return implied ||
               LS_FAIL_AT(wired->error, buffer->name.place,
                          "the buffer '%s' needs a 'count' or a 'shape'", buffer->name.text);
    int64_t shape[MEDIA_MAX_RANK] = {0};
    if (!lab_evaluate_integers(&buffer->shape, &wired->params,
                               (lab_expected){"count or shape", 1, MEDIA_MAX_RANK, 0, INT64_MAX},
                               shape))
        return false;
    double count = 1;
    array->rank = lab_value_length(&buffer->shape, &wired->params);
    for (size_t axis = 0; axis < array->rank; axis++) {
        array->shape[axis] = (size_t)shape[axis];
        count *= (double)shape[axis];
    }
    if (!wire_check_size(wired, buffer, count * (double)ls_types[array->type].size))
        return false;
    array->count = (size_t)count;
    return true;
}

static media_array shape_of_values(const wired_lab *wired, const lab_value *values) {
    size_t count = lab_value_length(values, &wired->params);
    if (values->width && count == values->items.count)
        return (media_array){
            .rank = 2, .shape = {count / values->width, values->width}, .count = count};
    return (media_array){.rank = 1, .shape = {count}, .count = count};
}

static bool make_buffer(wired_lab *wired, wired_buffer *buffer, const char *path,
                        const media_array *loaded) {
    const lab_buffer *declared = buffer->declared;
    const lab_contents *contents = &declared->contents;
    media_array array = path ? *loaded : shape_of_values(wired, &contents->value);
    array.type = declared->has_type           ? declared->type
                 : contents->kind == LAB_FILE ? loaded->type
                                              : LS_F32;
    if (!find_shape(wired, declared, path || contents->kind == LAB_VALUES, &array))
        return false;
    buffer->accessor = runner_array_accessor(&array);
    ls_buffer_desc desc = {.label = declared->name.text,
                           .size = array.count * buffer->accessor.stride};
    if (path || contents->kind != LAB_ZEROS) {
        wire_span span = {desc.label, &buffer->accessor, wire_alloc(wired, desc.size), 0, 1};
        if (!span.bytes || !(path ? wire_fill_from_array(wired, loaded, path, span)
                                  : wire_fill(wired, contents, span)))
            return false;
        desc.data = span.bytes;
    }
    *wired_buffer_desc(wired, buffer->id) = desc;
    return true;
}

static bool wire_scalar_buffer(wired_lab *wired, wired_buffer *buffer) {
    const char *loaded = wire_load_of(wired->request, buffer->declared->name.text);
    lab_name path = loaded ? (lab_name){loaded} : buffer->declared->contents.path;
    media_array array = {0};
    bool ok = (!path.text || wire_load_numbers(wired, path, buffer->declared->type, &array)) &&
              make_buffer(wired, buffer, path.text, &array);
    media_array_finish(&array);
    return ok;
}

// Goes by the declared shapes, so that nothing is filled first. Any other fault is told later.
static bool check_total(wired_lab *wired) {
    double total = 0;
    for (size_t i = 0; i < wired->lab->buffers.count; i++) {
        const lab_buffer *buffer = &wired->lab->buffers.items[i];
        int64_t shape[MEDIA_MAX_RANK] = {0};
        if (!buffer->shape.given ||
            !lab_evaluate_integers(&buffer->shape, &(lab_scope){wired->params.innermost},
                                   (lab_expected){"", 1, MEDIA_MAX_RANK, 0, INT64_MAX}, shape))
            continue;
        double bytes = (double)ls_types[buffer->type].size;
        for (size_t axis = lab_value_length(&buffer->shape, &wired->params); axis-- > 0;)
            bytes *= (double)shape[axis];
        total += LS_MIN(bytes, UINT32_MAX);
        if (total > LAB_TOTAL_GIB * 0x1p30)
            return LS_FAIL_AT(wired->error, buffer->name.place,
                              "with '%s', the buffers take more than the limit of %d GiB",
                              buffer->name.text, LAB_TOTAL_GIB);
    }
    return true;
}

bool wire_buffers(wired_lab *wired) {
    if (!check_total(wired))
        return false;
    for (size_t i = 0; i < wired->lab->buffers.count; i++) {
        const lab_buffer *declared = &wired->lab->buffers.items[i];
        if (wired_image_named(wired, declared->name.text))
            return LS_FAIL_AT(wired->error, declared->name.place, "an image is named '%s' too",
                              declared->name.text);
        wired_buffer *buffer = LS_XAPPEND(&wired->arena, &wired->buffers);
        buffer->declared = declared;
        buffer->id = wire_add_buffer(wired, (ls_buffer_desc){.label = declared->name.text},
                                     declared->name.place);
        if (!declared->has_fields && !wire_scalar_buffer(wired, buffer))
            return false;
    }
    return true;
}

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

// Shaders see raw bytes, so a lab may mean any of these; far more often it does not.
static bool check_meaning(wired_lab *wired, const wired_buffer *buffer, const ls_shader *shader,
                          const ls_slot *slot) {
    const ls_layout *member = &slot->block.children[slot->block.child_count - 1],
                    *leaf = wire_innermost(member);
    const char *name = buffer->declared->name.text;
    const ls_type_info *held = &ls_types[buffer->accessor.type];
    ls_place place = ls_shader_place(shader, member->name);
    size_t size = wired_buffer_desc(wired, buffer->id)->size;
    if (member->kind == LS_LAYOUT_ARRAY && !check_padding(wired, buffer, member, place))
        return false;
    if (size < slot->block.size && slot->kind == LS_SLOT_STORAGE_BUFFER)
        ls_warn(wired->request->warnings, place,
                "this block takes %u bytes, and the buffer '%s' has only %zu", slot->block.size,
                name, size);

    ls_type read = LS_F32;
    if (slot->block.child_count > 1 || !wire_type_of_scalar(leaf->scalar, &read) ||
        (ls_types[read].is_integer == held->is_integer && ls_types[read].size == held->size))
        return true;
    bool are_both_floats =
        !held->is_integer && !ls_types[read].is_integer; // whose bits tell nothing
    if (buffer->declared->has_type && !are_both_floats) {
        ls_warn(wired->request->warnings, place, "'%s' reads the bits of the %s buffer '%s' as %s",
                member->name, held->name, name, ls_types[read].name);
        return true;
    }
    (void)LS_FAIL_AT(wired->error, buffer->declared->name.place,
                     "'%s' is %s, and %s reads it as %s", name, held->name,
                     ls_path_name(shader->path), ls_types[read].name);
    return LS_HINT(wired->error, "say `type: %s`", ls_types[read].name);
}

bool wire_buffer_to_block(wired_lab *wired, wired_buffer *buffer, const ls_shader *shader,
                          const ls_slot *slot) {
    if (buffer->declared->has_fields)
        return wire_learn_struct(wired, buffer, shader, slot);
    for (size_t i = 0; i < slot->block.child_count; i++)
        if (!check_packed(wired, buffer, shader, &slot->block.children[i]))
            return false;
    if (!check_meaning(wired, buffer, shader, slot))
        return false;
    size_t size = wired_buffer_desc(wired, buffer->id)->size;
    return slot->kind != LS_SLOT_UNIFORM_BUFFER || size >= slot->block.size ||
           LS_FAIL_AT(wired->error, ls_shader_place(shader, slot->name),
                      "this uniform block takes %u bytes, and the buffer '%s' has %zu",
                      slot->block.size, buffer->declared->name.text, size);
}
