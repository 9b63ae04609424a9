#include "media/array/array.h"

#include "media/array/file.h"

#include <stdlib.h>
#include <string.h>

static bool read_whole(media_reader *reader, media_array *array, ls_error *error) {
    media_layout layout = media_reader_natural_layout(reader);
    *array = (media_array){
        .type = media_element_type(layout.element), .rank = layout.rank, .count = layout.count};
    memcpy(array->shape, layout.shape, sizeof array->shape);
    array->data = malloc(LS_MAX(array->count, 1) * ls_types[array->type].size);
    if (!array->data)
        return LS_FAIL_MEMORY(error);
    return media_reader_read_as(reader, 0, array->count, array->type, array->data, error);
}

bool media_array_load(ls_files *files, const char *path, media_array *array, ls_warnings warnings,
                      ls_error *error) {
    media_reader reader;
    *array = (media_array){0};
    bool ok = media_reader_open(&reader, files, path, warnings, error) &&
              read_whole(&reader, array, error);
    media_reader_close(&reader);
    if (!ok)
        media_array_finish(array);
    return ok;
}

bool media_array_check_path(const char *path, ls_error *error) {
    return media_format_of(path, error) != NULL;
}

bool media_array_save(const char *path, const media_array *array, ls_error *error) {
    media_layout layout = {media_element_of(array->type), array->rank, .count = array->count};
    memcpy(layout.shape, array->shape, sizeof layout.shape);
    if (!array->rank && !array->count) // zeros are an empty array; rank 0 would promise a number
        layout.rank = 1;
    media_writer writer;
    bool ok = media_writer_open(&writer, path, &layout, error) &&
              media_writer_write(&writer, array->count, array->data, error) &&
              ls_output_commit(&writer.output, error);
    ls_output_discard(&writer.output);
    return ok;
}

void media_array_finish(media_array *array) {
    free(array->data);
    *array = (media_array){0};
}
