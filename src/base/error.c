#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <string.h>

void ls_error_locate(ls_error *error, ls_place place) {
    if (!error || error->file[0] || !place.file)
        return;
    ls_text_copy(error->file, sizeof error->file, place.file);
    error->line = place.line;
    error->column = place.column;
    const char *line = ls_text_line(place.text, place.line);
    if (line)
        snprintf(error->source_line, sizeof error->source_line, "%.*s",
                 (int)LS_MIN(strcspn(line, "\r\n"), sizeof error->source_line), line);
}

__attribute__((format(printf, 4, 0))) static void
describe(ls_error *error, ls_status status, ls_place place, const char *format, va_list arguments) {
    // Built aside, because the arguments may quote the error that this one replaces.
    ls_error fresh = {.status = status};
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    ls_error_locate(&fresh, place);
    *error = fresh;
}

void ls_error_set(ls_error *error, ls_status status, ls_place place, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    describe(error, status, place, format, arguments);
    va_end(arguments);
}

void ls_warn(ls_warnings warnings, ls_place place, const char *format, ...) {
    if (!warnings.report)
        return;
    ls_error warning;
    va_list arguments;
    va_start(arguments, format);
    describe(&warning, LS_OK, place, format, arguments);
    va_end(arguments);
    warnings.report(&warning, warnings.user);
}

void ls_error_hint(ls_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->hint, sizeof error->hint, format, arguments);
    va_end(arguments);
}

static void print_caret(const char *line, int column, FILE *to) {
    char indent[sizeof((ls_error *)0)->source_line];
    int width = 0;
    for (; *line && width < column - 1; line++)
        if (!ls_is_utf8_continuation(*line))
            indent[width++] = *line == '\t' ? '\t' : ' ';
    if (width == column - 1)
        fprintf(to, "      | %.*s^\n", width, indent);
}

void ls_error_print_as(const ls_error *error, const char *severity, FILE *to) {
    fputs(error->file[0] ? error->file : "lockstep", to);
    if (error->line > 0)
        fprintf(to, ":%d", error->line);
    if (error->line > 0 && error->column > 0)
        fprintf(to, ":%d", error->column);
    fprintf(to, ": %s: %s\n", severity, error->message);
    if (error->source_line[0]) {
        fprintf(to, "%5d | %s\n", error->line, error->source_line);
        print_caret(error->source_line, error->column, to);
    }
    if (error->hint[0])
        fprintf(to, "  hint: %s\n", error->hint);
}

void ls_error_print(const ls_error *error, FILE *to) {
    ls_error_print_as(error, "error", to);
}
