#include "media/array/file.h"
#include "media/array/npy.h"

#include <errno.h>
#include <string.h>

bool media_writer_open(media_writer *writer, const char *path, const media_layout *layout,
                       ls_error *error) {
    *writer = (media_writer){.layout = *layout};
    const media_format *format = media_format_of(path, error);
    if (!format || !ls_output_open(&writer->output, path, error))
        return false;
    writer->separator = format->separator;
    if (!writer->separator)
        media_npy_write_header(writer->output.file, layout);
    return true;
}

// A vector gets a line an element. Anything more gets a line for each run of its last axis.
static void write_text(const media_writer *writer, size_t count, const char *from) {
    const media_layout *layout = &writer->layout;
    size_t columns = layout->rank > 1 ? layout->shape[layout->rank - 1] : 1;
    FILE *file = writer->output.file;
    for (size_t i = 0; i < count && !ferror(file); i++) {
        ls_digits digits = media_element_format(layout->element, from + i * layout->element.size);
        fputs(digits.text, file);
        if (layout->element.kind == MEDIA_FLOAT && !strpbrk(digits.text, ".en"))
            fputs(".0", file); // or it would read back as an integer
        fputc((writer->written + i + 1) % columns ? writer->separator : '\n', file);
    }
}

bool media_writer_write(media_writer *writer, size_t count, const void *from, ls_error *error) {
    if (writer->separator)
        write_text(writer, count, from);
    else if (count)
        fwrite(from, writer->layout.element.size, count, writer->output.file);
    writer->written += count;
    return !ferror(writer->output.file) ||
           LS_FAIL_IN(error, writer->output.path, "cannot write this file: %s", strerror(errno));
}
