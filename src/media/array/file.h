// Array files a piece at a time, for data too large to hold twice.
#pragma once

#include "base/output.h"
#include "media/array/layout.h"

typedef struct media_format {
    const char *extension;
    char separator;      // between the numbers of a row when writing text; 0 for `.npy`
    ls_report_kind kind; // of text
} media_format;

// The format that a path's extension names, or NULL.
const media_format *media_format_of(const char *path, ls_error *error);

// Gives a file's elements in row-major order and the host's byte order. A row-major `.npy` file is
// read as it is asked for; text and Fortran order are held in memory.
typedef struct media_reader {
    const char *path;
    media_layout layout; // of text, always rows and columns
    bool is_text;

    char *held; // every element, or NULL if they come from `file`
    FILE *file;
    size_t header_size, next; // `next` is the element that the file stands at
    bool swapped;
} media_reader;

// `path` must outlive the reader. Close it even if this fails; closing zeros does nothing.
bool media_reader_open(media_reader *reader, ls_files *files, const char *path,
                       ls_warnings warnings, ls_error *error);
void media_reader_close(media_reader *reader);

// The layout, but with one row or one column of text as a vector, since text cannot say which.
media_layout media_reader_natural_layout(const media_reader *reader);

// Gives elements of the file's own type.
bool media_reader_read(media_reader *reader, size_t first, size_t count, void *to, ls_error *error);

// Converts them. A value that the type cannot hold is an error.
bool media_reader_read_as(media_reader *reader, size_t first, size_t count, ls_type type, void *to,
                          ls_error *error);

// Takes a file's elements in row-major order. End it with ls_output_commit or ls_output_discard.
typedef struct media_writer {
    ls_output output;
    media_layout layout;
    char separator;
    size_t written;
} media_writer;

bool media_writer_open(media_writer *writer, const char *path, const media_layout *layout,
                       ls_error *error);
bool media_writer_write(media_writer *writer, size_t count, const void *from, ls_error *error);
