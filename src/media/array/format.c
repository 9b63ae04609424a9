#include "media/array/file.h"

#include <string.h>

static const media_format formats[] = {
    {".npy", 0}, {".csv", ','}, {".tsv", '\t'}, {".txt", ' '}, {".dat", ' '},
};

const media_format *media_format_of(const char *path, ls_error *error) {
    static const media_format plain = {"", ' '};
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
