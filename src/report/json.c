#include "report/json.h"

#include "base/xalloc.h"
#include "report/escape.h"

#include <math.h>

json_t *report_json_document(void) {
    return json_pack("{s:i}", "format", 1);
}

json_t *report_json_text(const char *text) {
    ls_arena arena = {0};
    json_t *string = json_string(report_valid_utf8(&arena, text));
    ls_arena_finish(&arena);
    return string;
}

json_t *report_json_number(ls_number number) {
    if (number.is_integer)
        return json_integer(number.integer);
    // jansson's integers end at 2^63, and a real would lose digits.
    return isfinite(number.real) && !number.is_huge
               ? json_real(number.real)
               : json_string(ls_number_format(LS_F64, number).text);
}

const char *report_device_kind(ls_device_kind kind) {
    return kind == LS_DEVICE_GPU ? "gpu" : kind == LS_DEVICE_CPU ? "cpu" : "sim";
}

json_t *report_json_place(ls_place place) {
    return json_pack("{s:o, s:i}", "file", report_json_text(place.file), "line", place.line);
}

json_t *report_json_device(const ls_device_info *info) {
    return json_pack("{s:o, s:s}", "name", report_json_text(info->name), "kind",
                     report_device_kind(info->kind));
}

json_t *report_json_error(const ls_error *error) {
    json_t *object = json_pack("{s:o, s:i, s:o}", "file", report_json_text(error->file), "line",
                               error->line, "message", report_json_text(error->message));
    if (error->column)
        json_object_set_new(object, "column", json_integer(error->column));
    if (error->hint[0])
        json_object_set_new(object, "hint", report_json_text(error->hint));
    return object;
}

json_t *report_json_failure(const ls_error *error) {
    json_t *document = report_json_document();
    json_object_set_new(document, "error", report_json_error(error));
    return document;
}

void report_json_print(json_t *document, FILE *to) {
    json_dumpf(document, to, JSON_INDENT(2));
    fputc('\n', to);
    json_decref(document);
}

json_t *report_json_triple(const uint32_t values[3]) {
    return json_pack("[I, I, I]", (json_int_t)values[0], (json_int_t)values[1],
                     (json_int_t)values[2]);
}
