#include "media/array/file.h"
#include "media/array/npy.h"
#include "media/array/table.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { CHUNK = 4096 }; // elements converted or reordered at a time

static bool fail_truncated(const media_reader *reader, size_t found, ls_error *error) {
    const media_layout *layout = &reader->layout;
    return LS_FAIL_IN(error, reader->path,
                      "this file is truncated: its header promises %zu bytes of data (%s, shape "
                      "%s), and %zu were found",
                      layout->count * layout->element.size,
                      media_element_name(layout->element).text, media_layout_shape(layout).text,
                      found);
}

// Done first, so that a header that lies costs neither memory nor time.
static bool check_size(const media_reader *reader, ls_error *error) {
    struct stat status;
    if (fstat(fileno(reader->file), &status) != 0 || !S_ISREG(status.st_mode))
        return true; // a pipe has no size, and shows a shortfall when it is read
    size_t promised = reader->layout.count * reader->layout.element.size;
    size_t found = (size_t)status.st_size - reader->header_size;
    if (found > promised)
        return LS_FAIL_IN(error, reader->path,
                          "%zu bytes follow the array that the header declares",
                          found - promised) ||
               LS_HINT(error, "save one array to a file, and do not append to it");
    return found >= promised || fail_truncated(reader, found, error);
}

static void swap_bytes(char *elements, size_t count, size_t size) {
    for (char *element = elements; count--; element += size)
        for (size_t i = 0; i < size / 2; i++) {
            char byte = element[i];
            element[i] = element[size - 1 - i];
            element[size - 1 - i] = byte;
        }
}

static bool read_file(media_reader *reader, size_t first, size_t count, void *to, ls_error *error) {
    size_t size = reader->layout.element.size;
    bool placed = first == reader->next ||
                  fseeko(reader->file, (off_t)(reader->header_size + first * size), SEEK_SET) == 0;
    size_t found = placed ? fread(to, 1, count * size, reader->file) : 0;
    if (!placed || ferror(reader->file))
        return LS_FAIL_IN(error, reader->path, "cannot read this file: %s", strerror(errno));
    if (found < count * size)
        return fail_truncated(reader, first * size + found, error);
    if (reader->swapped)
        swap_bytes(to, count, size);
    reader->next = first + count;
    return true;
}

// Where the element at `index` of Fortran order, whose first axis runs fastest, is in row-major.
static size_t row_major_index(const media_layout *layout, size_t index) {
    size_t result = 0;
    for (size_t axis = 0; axis < layout->rank; axis++) {
        result = result * layout->shape[axis] + index % layout->shape[axis];
        index /= layout->shape[axis];
    }
    return result;
}

static bool hold_fortran_order(media_reader *reader, ls_error *error) {
    const media_layout *layout = &reader->layout;
    size_t size = layout->element.size;
    reader->held = malloc(layout->count * size + 1);
    if (!reader->held)
        return LS_FAIL_MEMORY(error);
    for (size_t first = 0; first < layout->count; first += CHUNK) {
        char chunk[CHUNK * 8];
        size_t count = LS_MIN(CHUNK, layout->count - first);
        if (!read_file(reader, first, count, chunk, error))
            return false;
        for (size_t i = 0; i < count; i++)
            memcpy(reader->held + row_major_index(layout, first + i) * size, chunk + i * size,
                   size);
    }
    return true;
}

bool media_reader_open(media_reader *reader, ls_files *files, const char *path,
                       ls_warnings warnings, ls_error *error) {
    const media_format *format = media_format_of(path, error);
    *reader = (media_reader){.path = path, .is_text = format && format->separator};
    if (!format)
        return false;
    if (reader->is_text)
        return media_table_read(files, path, &reader->layout, &reader->held, warnings, error);

    media_npy_header header;
    reader->file = ls_files_open(files, path, error);
    if (!reader->file || !media_npy_read_header(reader->file, path, &header, error))
        return false;
    reader->layout = header.layout;
    reader->header_size = header.size;
    reader->swapped = header.swapped;
    return check_size(reader, error) &&
           (!header.fortran_order || hold_fortran_order(reader, error));
}

void media_reader_close(media_reader *reader) {
    if (reader->file)
        fclose(reader->file);
    free(reader->held);
    *reader = (media_reader){0};
}

media_layout media_reader_natural_layout(const media_reader *reader) {
    const media_layout *layout = &reader->layout;
    if (reader->is_text && (layout->shape[0] <= 1 || layout->shape[1] <= 1))
        return (media_layout){layout->element, 1, {layout->count}, layout->count};
    return *layout;
}

bool media_reader_read(media_reader *reader, size_t first, size_t count, void *to,
                       ls_error *error) {
    size_t size = reader->layout.element.size;
    if (!reader->held)
        return read_file(reader, first, count, to, error);
    memcpy(to, reader->held + first * size, count * size);
    return true;
}

bool media_reader_read_as(media_reader *reader, size_t first, size_t count, ls_type type, void *to,
                          ls_error *error) {
    media_element own = reader->layout.element, wanted = media_element_of(type);
    if (media_element_is(own, wanted.kind, wanted.size))
        return media_reader_read(reader, first, count, to, error);
    char chunk[CHUNK * 8];
    for (size_t i = 0; i < count; i++) {
        if (i % CHUNK == 0 &&
            !media_reader_read(reader, first + i, LS_MIN(CHUNK, count - i), chunk, error))
            return false;
        const char *from = chunk + i % CHUNK * own.size;
        if (!ls_number_store(type, media_element_load(own, from), (char *)to + i * wanted.size))
            return LS_FAIL_IN(error, reader->path, "element %zu is %s, which %s cannot hold",
                              first + i, media_element_format(own, from).text, ls_types[type].name);
    }
    return true;
}
