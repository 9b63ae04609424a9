#include "shader/characters.h"

#include "base/text.h"
#include "shader/tokens.h"

static const struct {
    uint32_t first, last;
    const char *name, *hint;
} lookalikes[] = {
    {0xA0, 0xA0, "a non-breaking space", "type a space in its place"},
    {0xAD, 0xAD, "a soft hyphen", "delete it"},
    {0xD7, 0xD7, "a multiplication sign", "type * in its place"},
    {0x37E, 0x37E, "a Greek question mark", "type ; in its place"},
    {0x2000, 0x200A, "a typographic space", "type a space in its place"},
    {0x200B, 0x200F, "an invisible character", "delete it"},
    {0x2010, 0x2015, "a typographic dash", "type - in its place"},
    {0x2018, 0x201F, "a curly quote", "type a straight one in its place"},
    {0x202F, 0x202F, "a non-breaking space", "type a space in its place"},
    {0x2212, 0x2212, "a Unicode minus", "type - in its place"},
    {0x2217, 0x2217, "a mathematical asterisk", "type * in its place"},
    {0x3000, 0x3000, "a wide space", "type a space in its place"},
    {0xFB00, 0xFB04, "a ligature", "type its letters one by one"},
    {0xFEFF, 0xFEFF, "a byte-order mark", "delete it"},
    {0xFF01, 0xFF5E, "a wide form", "type it again with an English keyboard layout"},
};

// 0 if the bytes are not UTF-8.
static uint32_t code_point(const char *at) {
    uint32_t lead = (unsigned char)*at, more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    uint32_t code = lead & 0x3FU >> more;
    for (uint32_t i = 1; i <= more; i++) {
        if (lead < 0xC2 || lead > 0xF4 || !ls_is_utf8_continuation(at[i]))
            return 0;
        code = code << 6 | ((unsigned char)at[i] & 0x3F);
    }
    return code;
}

static void name_character(const ls_sources *sources, const char *at, ls_error *error) {
    ls_place place = ls_sources_place(sources, at);
    uint32_t code = code_point(at);
    if (!code) {
        place.text = NULL; // which a terminal could not show
        (void)LS_FAIL_AT(error, place, "this file is not UTF-8 text: here is the byte 0x%02X",
                         (unsigned char)*at);
        ls_error_hint(error, "type this place again in ASCII, and save the file as UTF-8");
        return;
    }
    const char *name = "this character", *hint = "outside comments, GLSL has only ASCII";
    for (size_t i = 0; i < LS_COUNT(lookalikes); i++)
        if (code >= lookalikes[i].first && code <= lookalikes[i].last)
            name = lookalikes[i].name, hint = lookalikes[i].hint;
    (void)LS_FAIL_AT(error, place, "%s (U+%04X) is not ASCII", name, code);
    ls_error_hint(error, "%s; pasted text often has more of them", hint);
}

// The first outside comments and strings, on that line or, if it is 0, on any.
static const char *find_foreign(const char *text, int line) {
    LS_FOR_EACH_TOKEN (token, text)
        if (ls_is_foreign(*token.text) && (!line || token.line == line))
            return token.text;
    return NULL;
}

bool ls_explain_foreign_character(const ls_sources *sources, ls_place place, bool is_certain,
                                  ls_error *error) {
    const char *found = place.text && place.line ? find_foreign(place.text, place.line) : NULL;
    for (size_t i = 0; is_certain && !found && i < sources->count; i++)
        found = find_foreign(sources->items[i].text, 0);
    if (found)
        name_character(sources, found, error);
    return found;
}

bool ls_check_strings(const ls_sources *sources, ls_error *error) {
    for (size_t i = 0; i < sources->count; i++) {
        bool is_argument = false;
        LS_FOR_EACH_TOKEN (token, sources->items[i].text) {
            for (size_t k = 0; is_argument && token.kind == LS_TOKEN_STRING && k < token.length;
                 k++)
                if (ls_is_foreign(token.text[k])) {
                    name_character(sources, token.text + k, error);
                    return false;
                }
            is_argument = ls_token_among(token, "( ,");
        }
    }
    return true;
}
