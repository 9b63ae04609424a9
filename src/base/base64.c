#include "base/base64.h"

#include <stdlib.h>
#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

char *ls_base64(const void *bytes, size_t size) {
    const uint8_t *from = bytes;
    char *text = calloc(ls_ceil_div(size, 3) * 4 + 1, 1), *to = text;
    for (size_t at = 0; text && at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++)
            group = group << 8 | (i < size ? from[i] : 0U);
        for (size_t i = 0; i < 4; i++)
            *to++ = (char)(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
    return text;
}

bool ls_base64_decode(const char *text, uint8_t *bytes, size_t *size) {
    uint8_t values[UINT8_MAX + 1] = {0}; // from 1
    for (uint8_t i = 0; digits[i]; i++)
        values[(uint8_t)digits[i]] = (uint8_t)(i + 1);
    uint32_t bits = 0, held = 0;
    for (*size = 0; *text && *text != '='; text++) {
        if (*text == '\n' || *text == '\r') // some encoders wrap their lines
            continue;
        if (!values[(uint8_t)*text])
            return false;
        bits = bits << 6 | (values[(uint8_t)*text] - 1U);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> held);
        }
    }
    return text[strspn(text, "=\r\n")] == '\0';
}
