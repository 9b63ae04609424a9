// debugPrintfEXT's formats: C's, with `v2` to `v4` for a vector and `l` for 64 bits.
#include "sim/observe/record/record.h"

#include <string.h>

static ls_number number_in(const sim_warp *warp, const sim_part *part, uint64_t lane,
                           bool as_signed) {
    sim_width width = ls_sim_width_of(part->size);
    ls_scalar kind = ls_scalar_is_real(part->scalar) ? LS_SCALAR_F32
                     : as_signed                     ? LS_SCALAR_I32
                                                     : LS_SCALAR_U32;
    return ls_sim_number(ls_sim_at_width(kind, width), ls_sim_get(warp, part->reg, width, lane));
}

// `options` has been checked to be only flags, a width and a precision. A value of the wrong kind
// for its conversion is converted, rather than shown as garbage.
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void append_scalar(const sim_warp *warp, const sim_part *part, uint64_t lane,
                          const char *options, char conversion, char *text, size_t size) {
    bool wants_real = strchr("aAeEfFgG", conversion);
    // As in C, a narrow integer is first made an int.
    bool as_signed = wants_real || part->size < 4 ? ls_scalar_is_signed(part->scalar)
                                                  : strchr("di", conversion) != NULL;
    ls_number number = number_in(warp, part, lane, as_signed);
    if (number.is_integer && part->size < 4 && strchr("ouxX", conversion))
        number.integer &= UINT32_MAX;
    char format[32];
    snprintf(format, sizeof format, "%%%s%s%c", options, wants_real ? "" : "ll", conversion);
    if (wants_real)
        ls_text_append(text, size, format, ls_number_real(number));
    else
        ls_text_append(text, size, format,
                       (long long)(number.is_integer
                                       ? number.integer
                                       : ls_convert_constant(number.real, LS_SCALAR_I64).i64));
}

static size_t options_length(const char *at) {
    static const char digits[] = "0123456789";
    size_t length = LS_MIN(strspn(at, "-+ #0"), 5);
    length += LS_MIN(strspn(at + length, digits), 2);
    return length + (at[length] == '.' ? 1 + LS_MIN(strspn(at + length + 1, digits), 2) : 0);
}

void ls_sim_format(const sim_warp *warp, const sim_print *print, uint64_t lane, char *text,
                   size_t size) {
    const struct sim_printed *value = print->values;
    text[0] = '\0';
    for (const char *at = print->format; *at;) {
        size_t length = *at == '%' ? options_length(at + 1) : 0;
        const char *conversion = at + 1 + length;
        conversion += *at == '%' ? strspn(conversion, "v234l") : 0;
        if (*at != '%' || !*conversion || !strchr("diouxXaAeEfFgG", *conversion) ||
            value == print->values + print->value_count) {
            ls_text_append(text, size, "%c", *at);
            at += at[0] == '%' && at[1] == '%' ? 2 : 1;
            continue;
        }
        char options[16];
        snprintf(options, sizeof options, "%.*s", (int)length, at + 1);
        for (uint32_t i = 0; i < value->count; i++) {
            ls_text_append(text, size, "%s", i ? ", " : "");
            append_scalar(warp, &value->parts[i], lane, options, *conversion, text, size);
        }
        at = conversion + (value->parts[0].size == 8 && !strncmp(conversion, "ul", 2) ? 2 : 1);
        value++;
    }
    size_t length = strlen(text);
    if (length && text[length - 1] == '\n') // every print is a line anyway
        text[length - 1] = '\0';
}
