#include "media/array/array.h"
#include "media/array/file.h"

#include <string.h>

// An earlier output may be large, so one that begins with only numbers is read no further.
static bool is_array(const char *path) {
    char head[1024] = "";
    FILE *file = ls_files_open(NULL, path, NULL);
    if (!file)
        return false;
    size_t size = fread(head, 1, sizeof head - 1, file);
    fclose(file);
    if (strspn(head, "0123456789+-.e,\t \n") == size)
        return true;
    media_reader reader;
    bool has_numbers = media_reader_open(&reader, NULL, path, (ls_warnings){0}, &(ls_error){0}) &&
                       reader.layout.count;
    media_reader_close(&reader);
    return has_numbers;
}

#define TEXT(extension, separator)                                                                 \
    {                                                                                              \
        extension, separator, {                                                                    \
            "an array", extension, NULL, is_array                                                  \
        }                                                                                          \
    }

static const media_format formats[] = {
    {".npy", 0}, TEXT(".csv", ','), TEXT(".tsv", '\t'), TEXT(".txt", ' '), TEXT(".dat", ' '),
};

const media_format *media_format_of(const char *path, ls_error *error) {
    static const media_format plain = TEXT("", ' ');
    const char *extension = strrchr(ls_path_name(path), '.');
    if (!extension)
        return &plain;
    for (size_t i = 0; i < LS_COUNT(formats); i++)
        if (ls_path_has_extension(path, formats[i].extension))
            return &formats[i];
    (void)LS_FAIL_IN(error, path, "'%s' is not a format for arrays", extension);
    ls_error_hint(error, "use .npy, or for text .csv, .tsv, .txt or .dat");
    return NULL;
}

const ls_report_kind *media_text_kind(const char *path) {
    const media_format *format = media_format_of(path, NULL);
    return format && format->separator ? &format->kind : NULL;
}
