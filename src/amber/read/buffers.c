// BUFFER and IMAGE, with the data that they begin with.
#include "amber/read/reader.h"
#include "media/image/image.h"

#include <stdlib.h>
#include <string.h>

#define DATA_BYTES (AMBER_DATA_MIB * LS_MIB)

void amber_grow(amber_reader *reader, amber_buffer *buffer, uint64_t count) {
    size_t stride = amber_stride(&buffer->type);
    if (count <= buffer->count)
        return;
    if (count - buffer->count > (DATA_BYTES - reader->data_bytes) / stride) {
        amber_fail(&reader->scanner, "the buffers take more than the limit of %d MiB",
                   AMBER_DATA_MIB);
        return;
    }
    reader->data_bytes += (count - buffer->count) * stride;
    buffer->count = count;
}

static bool make_data(amber_reader *reader, amber_buffer *buffer, size_t count) {
    amber_grow(reader, buffer, count);
    buffer->data_count = buffer->count;
    if (!reader->scanner.failed &&
        !(buffer->data =
              ls_arena_try_alloc(reader->arena, buffer->count + 1, amber_stride(&buffer->type))))
        reader->scanner.failed = !LS_FAIL_MEMORY(reader->scanner.error);
    return !reader->scanner.failed;
}

static bool has_value(amber_scanner *scanner, const ls_place *opening) {
    return opening ? amber_in_block(scanner, *opening) : amber_next_line(scanner);
}

// Up to END, or without an `opening` to the end of the text. They are counted first.
static void read_values(amber_reader *reader, amber_scanner *scanner, const ls_place *opening,
                        amber_buffer *buffer) {
    amber_scanner counter = *scanner;
    size_t count = 0, each = LS_MAX(buffer->type.scalars.count, 1);
    for (; has_value(&counter, opening); count++)
        amber_number(&counter);
    scanner->failed |= counter.failed;
    reader->scanner.failed |= counter.failed;
    if (opening && buffer->count && buffer->count != ls_ceil_div(count, each))
        amber_fail(scanner, "%zu values are given, where %zu are needed", count,
                   buffer->count * each);
    if (!make_data(reader, buffer, ls_ceil_div(count, each)))
        return;
    for (size_t i = 0; has_value(scanner, opening); i++)
        amber_read_scalar(scanner, amber_scalar_at(&buffer->type, i), buffer->data);
    reader->scanner.failed |= scanner->failed;
}

static void read_fill(amber_reader *reader, amber_buffer *buffer) {
    size_t stride = amber_stride(&buffer->type);
    amber_scanner at_value = reader->scanner;
    if (!make_data(reader, buffer, 0))
        return;
    for (size_t i = 0; !reader->scanner.failed && i < buffer->type.scalars.count; i++) {
        reader->scanner = at_value;
        amber_read_scalar(&reader->scanner, buffer->type.scalars.items[i], buffer->data);
    }
    for (size_t i = 1; i < buffer->count; i++)
        memcpy((char *)buffer->data + i * stride, buffer->data, stride);
}

static void read_series(amber_reader *reader, amber_buffer *buffer) {
    amber_scanner *scanner = &reader->scanner;
    amber_scalar scalar = amber_scalar_at(&buffer->type, 0);
    bool is_real = scalar.kind == AMBER_FLOAT;
    if (buffer->type.scalars.count > 1)
        amber_fail(scanner, "a series is of scalars, not of vectors, matrices or structs");
    amber_scalar wide = {scalar.kind, sizeof(uint64_t)};
    union {
        uint64_t whole;
        double real;
    } next = {0}, step = {0};
    amber_read_scalar(scanner, wide, &next);
    amber_pick(scanner, "INC_BY");
    amber_read_scalar(scanner, wide, &step);
    for (size_t i = 0, count = make_data(reader, buffer, 0) ? buffer->count : 0; i < count; i++) {
        scalar = amber_scalar_at(&buffer->type, i);
        if (is_real) {
            if (!amber_store(scalar, ls_real(next.real), buffer->data)) {
                amber_fail(scanner, "this series passes the largest float16 at element %zu", i);
                return;
            }
            next.real += step.real;
        } else { // integers wrap round
            memcpy((char *)buffer->data + scalar.offset, &next.whole, scalar.size);
            next.whole += step.whole;
        }
    }
}

static void load_picture(amber_reader *reader, const char *path, amber_buffer *buffer) {
    amber_scanner *scanner = &reader->scanner;
    media_image image = {0};
    if (amber_stride(&buffer->type) != 4 || buffer->type.scalars.count != 4)
        amber_fail(scanner, "a PNG needs a format of four 8-bit channels");
    else if (!media_image_load(NULL, path, &image, (ls_warnings){0}, scanner->error) ||
             !media_image_convert(&image, LS_FORMAT_RGBA8, scanner->error))
        scanner->failed = true;
    buffer->width = image.width;
    buffer->height = image.height;
    if (make_data(reader, buffer, (size_t)image.width * image.height) && image.data)
        memcpy(buffer->data, image.data, (size_t)image.width * image.height * 4);
    media_image_finish(&image);
}

static void read_file(amber_reader *reader, amber_buffer *buffer) {
    enum { TEXT, BINARY };
    amber_scanner *scanner = &reader->scanner;
    int kind = amber_try(scanner, "TEXT BINARY PNG");
    const char *path = amber_path(reader);
    size_t size = 0;
    if (scanner->failed)
        return;
    if (kind != TEXT && kind != BINARY) {
        load_picture(reader, path, buffer);
        return;
    }
    char *bytes = kind == TEXT ? ls_files_read_text(NULL, path, DATA_BYTES, scanner->error)
                               : ls_files_read(NULL, path, DATA_BYTES, &size, scanner->error);
    scanner->failed = !bytes;
    if (bytes && kind == TEXT)
        read_values(reader, &(amber_scanner){{path, 1, 1, bytes}, reader->arena, scanner->error},
                    NULL, buffer);
    else if (bytes && make_data(reader, buffer, ls_ceil_div(size, amber_stride(&buffer->type))))
        memcpy(buffer->data, bytes, size);
    free(bytes);
}

static bool read_contents(amber_reader *reader, amber_buffer *buffer) {
    enum { DATA, FILL, SERIES, FILE_NAMED };
    int kind = amber_try(&reader->scanner, "DATA FILL SERIES_FROM FILE");
    ls_place opening = reader->scanner.place;
    if ((kind == FILL || kind == SERIES) && !buffer->count)
        amber_fail(&reader->scanner, "this needs a size before it");
    switch (kind) {
    case DATA: read_values(reader, &reader->scanner, &opening, buffer); break;
    case FILL: read_fill(reader, buffer); break;
    case SERIES: read_series(reader, buffer); break;
    case FILE_NAMED: read_file(reader, buffer); break;
    default: return false;
    }
    return true;
}

// The texels of an image lie side by side, even where a vec3 in a buffer would be padded.
static void read_format(amber_reader *reader, amber_buffer *buffer) {
    buffer->type = amber_read_type(reader);
    buffer->type.alignment = 1;
    if (!buffer->type.format)
        amber_fail(&reader->scanner, "this type is no format of an image");
}

// BUFFER and IMAGE differ in what they require, and so little else that they share their options.
static void read_options(amber_reader *reader, amber_buffer *buffer) {
    enum { SIZE, WIDTH, HEIGHT, DEPTH, LEVELS, SAMPLES, DIM_1D, DIM_2D, DIM_3D };
    amber_scanner *scanner = &reader->scanner;
    uint32_t *sides[] = {&buffer->width, &buffer->height, &buffer->depth};
    while (amber_has_more(scanner) && !read_contents(reader, buffer)) {
        int option = amber_pick(scanner, "SIZE WIDTH HEIGHT DEPTH MIP_LEVELS SAMPLES DIM_1D DIM_2D "
                                         "DIM_3D DATA FILL SERIES_FROM FILE");
        if (option == SIZE)
            amber_grow(reader, buffer, amber_whole(scanner, 1, UINT32_MAX));
        else if (option <= DEPTH)
            *sides[option - WIDTH] = amber_whole(scanner, 1, UINT16_MAX);
        else if (option == LEVELS)
            buffer->levels = amber_whole(scanner, 1, 16);
        else if (option == SAMPLES)
            buffer->samples = 1U << amber_pick(scanner, "1 2 4 8 16 32 64");
        else
            buffer->dimensions = (uint32_t)(option - DIM_1D + 1);
        amber_grow(reader, buffer, (uint64_t)buffer->width * buffer->height * buffer->depth);
    }
}

static amber_buffer *declare(amber_reader *reader) {
    amber_buffer *buffer =
        amber_declare(reader, &reader->script->buffers, "buffer", sizeof *buffer);
    *buffer = (amber_buffer){buffer->named,   .height = 1, .depth = 1,
                             .dimensions = 2, .levels = 1, .samples = 1};
    return buffer;
}

void amber_read_buffer(amber_reader *reader) {
    amber_buffer *buffer = declare(reader);
    bool has_format = amber_pick(&reader->scanner, "DATA_TYPE FORMAT");
    if (has_format)
        read_format(reader, buffer);
    else
        buffer->type = amber_read_type(reader);
    read_options(reader, buffer);
    if (!has_format && !buffer->count && !buffer->data)
        amber_fail(&reader->scanner, "a buffer needs DATA or a SIZE");
}

void amber_read_image(amber_reader *reader) {
    amber_buffer *buffer = declare(reader);
    amber_pick(&reader->scanner, "DATA_TYPE FORMAT");
    read_format(reader, buffer);
    read_options(reader, buffer);
    if (!buffer->width)
        amber_fail(&reader->scanner, "an image needs a WIDTH");
    if ((buffer->dimensions < 2 && buffer->height > 1) ||
        (buffer->dimensions < 3 && buffer->depth > 1))
        amber_fail(&reader->scanner, "this image has more sides than its %u dimension(s)",
                   buffer->dimensions);
}
