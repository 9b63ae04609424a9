#include "report/escape.h"

#include "base/xalloc.h"

#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, LONGEST_CHARACTER = 4 };

static utf8proc_int32_t next_character(const char **text) {
    utf8proc_int32_t character = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &character);
    *text += length > 0 ? length : 1;
    return length > 0 ? character : REPLACEMENT_CHARACTER;
}

const char *report_valid_utf8(ls_arena *arena, const char *text) {
    utf8proc_uint8_t *valid = ls_xalloc(arena, strlen(text) + 1, LONGEST_CHARACTER);
    for (utf8proc_uint8_t *end = valid; *text;)
        end += utf8proc_encode_char(next_character(&text), end);
    return (const char *)valid;
}

void report_write_xml_text(const char *text, FILE *to) {
    while (*text) {
        utf8proc_int32_t character = next_character(&text);
        utf8proc_uint8_t bytes[LONGEST_CHARACTER];
        if (character < 0x80 && strchr("<>&\"'\n\r\t", character))
            fprintf(to, "&#%d;", character);
        else if (character < ' ' || character == 0xFFFE || character == 0xFFFF) // XML forbids these
            fprintf(to, "&#%d;", REPLACEMENT_CHARACTER);
        else
            fwrite(bytes, 1, (size_t)utf8proc_encode_char(character, bytes), to);
    }
}
