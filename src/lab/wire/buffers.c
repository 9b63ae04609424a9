// Buffers of scalars: their types, their shapes and their contents.
#include "backend/probe.h"
#include "lab/wire/addresses.h"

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

// Shaders that know only 32 and 64 bits can read a file of any type, unless it is past i64.
static ls_type type_for_file(wired_buffer *buffer, const media_array *loaded) {
    buffer->file_type = loaded->type;
    runner_accessor numbers = runner_array_accessor(loaded);
    for (size_t i = 0; loaded->type == LS_U64 && i < loaded->count; i++)
        if (runner_load(&numbers, loaded->data, i).is_huge)
            return LS_U64;
    return buffer->keeps_file_type ? loaded->type : media_plain_type(loaded->type);
}

static bool make_buffer(wired_lab *wired, wired_buffer *buffer, const char *path,
                        const media_array *loaded) {
    const lab_buffer *declared = buffer->declared;
    const lab_contents *contents = &declared->contents;
    media_array array = path ? *loaded : shape_of_values(wired, &contents->value);
    array.type = declared->has_type           ? declared->type
                 : contents->kind == LAB_FILE ? type_for_file(buffer, loaded)
                                              : LS_F32;
    if (!find_shape(wired, declared, path || contents->kind == LAB_VALUES, &array))
        return false;
    buffer->accessor = runner_array_accessor(&array);
    ls_buffer_desc desc = {.label = declared->name.text,
                           .size = array.count * buffer->accessor.stride};
    if (path || contents->kind != LAB_ZEROS) {
        wire_span span = {desc.label, &buffer->accessor, wire_alloc(wired, desc.size), 0, 1};
        if (!span.bytes || !(path ? wire_fill_from_array(wired, loaded, path, span)
                                  : wire_fill_buffer(wired, buffer->id, contents, span)))
            return false;
        desc.data = span.bytes;
    }
    *wired_buffer_desc(wired, buffer->id) = desc;
    return true;
}

bool wire_scalar_buffer(wired_lab *wired, wired_buffer *buffer) {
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
    }
    for (size_t i = 0; i < wired->buffers.count; i++) // one may hold the address of a later one
        if (!wired->buffers.items[i].declared->has_fields &&
            !wire_scalar_buffer(wired, &wired->buffers.items[i]))
            return false;
    return true;
}
