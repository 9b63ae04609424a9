// The `buffers` and `images` of a lab file.
#include "backend/formats.h"
#include "base/text.h"
#include "lab/read/reader.h"

#include <string.h>

#define CONTENTS_KEYS "values fill series random file" // in the order of lab_contents_kind

static bool read_contents(lab_reader *reader, const lab_node *map, lab_contents *contents) {
    int picked = 0;
    const lab_node *node = NULL;
    if (!lab_pick_key(reader, map, CONTENTS_KEYS, &picked, &node))
        return false;
    if (picked)
        *contents = (lab_contents){.kind = (lab_contents_kind)picked};
    return picked == LAB_FILE ? lab_read_path(reader, node, &contents->path)
                              : lab_read_value(reader, node, &contents->value);
}

// A bare number is short for {fill: number}.
static bool read_field_contents(lab_reader *reader, const lab_node *node, lab_field *field) {
    lab_contents *contents = LS_XAPPEND(reader->arena, &field->contents);
    if (node->kind == LAB_MAP)
        return lab_check_map(reader, node, "a field", CONTENTS_KEYS) &&
               read_contents(reader, node, contents);
    contents->kind = LAB_FILL;
    return lab_read_value(reader, node, &contents->value);
}

static bool read_fields(lab_reader *reader, const lab_node *node, lab_buffer *buffer) {
    if (!node)
        return true;
    if (!lab_check_map(reader, node, "'fields'", NULL))
        return false;
    buffer->has_fields = true;
    memset(&buffer->fields, 0, sizeof buffer->fields);
    for (size_t i = 0; i < node->items.count; i++) {
        const lab_node *entry = node->items.items[i];
        lab_field *field = LS_XAPPEND(reader->arena, &buffer->fields);
        field->name = lab_name_of(node->keys.items[i]);
        if (entry->kind != LAB_LIST && !read_field_contents(reader, entry, field))
            return false;
        for (size_t k = 0; entry->kind == LAB_LIST && k < entry->items.count; k++)
            if (!read_field_contents(reader, entry->items.items[k], field))
                return false;
    }
    return true;
}

static bool read_buffer(lab_reader *reader, const lab_node *node, size_t depth, lab_buffer *buffer);

static bool read_like(lab_reader *reader, const lab_node *node, size_t depth, lab_buffer *buffer) {
    lab_name like = {0};
    if (!lab_read_name(reader, node, &like))
        return false;
    if (!like.text)
        return true;
    if (depth == LAB_NESTING_LIMIT)
        return LS_FAIL_AT(reader->error, like.place,
                          "'like' goes round in a circle, or past the limit of %d steps",
                          LAB_NESTING_LIMIT);
    const lab_node *model = lab_get(reader->buffers, like.text);
    if (!model) {
        ls_suggestion suggestion = {.wanted = like.text};
        for (size_t i = 0; i < reader->buffers->keys.count; i++)
            ls_suggestion_offer(&suggestion, reader->buffers->keys.items[i]->text);
        return LS_FAIL_SUGGESTING(&suggestion, reader->error, like.place, "there is no buffer '%s'",
                                  like.text);
    }
    buffer->like = like;
    return read_buffer(reader, model, depth + 1, buffer);
}

static bool read_buffer(lab_reader *reader, const lab_node *node, size_t depth,
                        lab_buffer *buffer) {
    const char *type_names[LS_TYPE_COUNT];
    for (size_t i = 0; i < LS_TYPE_COUNT; i++)
        type_names[i] = ls_types[i].name;
    const lab_node *shape = NULL;
    int picked = 0;
    if (!lab_check_map(reader, node, "a buffer",
                       "type count shape " CONTENTS_KEYS " fields like") ||
        !read_like(reader, lab_get(node, "like"), depth, buffer) ||
        !lab_read_listed_word(reader, lab_get(node, "type"), type_names, LS_TYPE_COUNT,
                              &buffer->type) ||
        !lab_pick_key(reader, node, "count shape", &picked, &shape) ||
        !lab_read_value(reader, shape, &buffer->shape) ||
        !read_contents(reader, node, &buffer->contents) ||
        !read_fields(reader, lab_get(node, "fields"), buffer))
        return false;
    buffer->has_type |= lab_get(node, "type") != NULL;
    if (picked == 1 && shape->kind == LAB_LIST)
        return LS_FAIL_AT(reader->error, shape->place,
                          "'count' is one number; a list is a 'shape'");
    if (buffer->has_fields && (buffer->has_type || buffer->contents.kind))
        return LS_FAIL_AT(reader->error, node->place,
                          "a buffer with 'fields' takes its types from the shader and its contents "
                          "from each field");
    return true;
}

bool lab_read_buffer(lab_reader *reader, lab_name name, const lab_node *node) {
    lab_buffer *buffer = LS_XAPPEND(reader->arena, &reader->lab->buffers);
    buffer->name = name;
    return read_buffer(reader, node, 0, buffer);
}

bool lab_read_image(lab_reader *reader, lab_name name, const lab_node *node) {
    if (strcmp(name.text, "screen") == 0)
        return LS_FAIL_AT(reader->error, name.place,
                          "every lab has the image 'screen'; the lab's 'size' sets its size");
    lab_image *image = LS_XAPPEND(reader->arena, &reader->lab->images);
    image->name = name;
    const char *format_names[LS_FORMAT_COUNT - 1];
    for (size_t i = 1; i < LS_FORMAT_COUNT; i++)
        format_names[i - 1] = ls_formats[i].name;
    const lab_node *source = NULL;
    unsigned format = 0;
    int picked = 0;
    if (!lab_check_map(reader, node, "an image",
                       "file size format filter wrap mipmaps srgb cube") ||
        !lab_pick_key(reader, node, "file size", &picked, &source) ||
        !lab_read_paths(reader, lab_get(node, "file"), &image->paths) ||
        !lab_read_value(reader, lab_get(node, "size"), &image->size) ||
        !lab_read_listed_word(reader, lab_get(node, "format"), format_names, LS_COUNT(format_names),
                              &format) ||
        !lab_read_word(reader, lab_get(node, "filter"), "linear nearest", &image->filter) ||
        !lab_read_word(reader, lab_get(node, "wrap"), "repeat clamp mirror border", &image->wrap) ||
        !lab_read_flag(reader, lab_get(node, "mipmaps"), &image->mipmaps) ||
        !lab_read_flag(reader, lab_get(node, "srgb"), &image->srgb) ||
        !lab_read_flag(reader, lab_get(node, "cube"), &image->cube))
        return false;
    image->format = lab_get(node, "format") ? (ls_format)(format + 1) : LS_FORMAT_NONE;
    image->has_filter = lab_get(node, "filter");
    image->cube |= image->paths.count == 6;
    if (picked == 1 && image->paths.count != (image->cube ? 6 : 1))
        return LS_FAIL_AT(reader->error, source->place,
                          "'file' is one picture, or a cube map's six: +x, -x, +y, -y, +z, -z");
    return true;
}
