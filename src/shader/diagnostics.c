#include "shader/diagnostics.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// The first row whose phrase is in the compiler's message gives the hint.
static const struct {
    const char *phrase, *hint;
} hints[] = {
    {"gl_VertexID", "Vulkan calls it gl_VertexIndex"},
    {"gl_InstanceID", "Vulkan calls it gl_InstanceIndex"},
    {"gl_FragColor", "declare `layout(location = 0) out vec4 color;` and write to that"},
    {"undeclared identifier", "check its spelling, and that it is declared above this line"},
    {"unexpected end of file", "a closing brace or a semicolon is missing"},
    {"syntax error", "look just before this point, often on the line above, for a missing `;` or "
                     "bracket, or a misspelt type"},
    {"no matching overloaded",
     "check the function's name, and the number and types of its arguments"},
    {"cannot convert", "convert with a constructor, such as float(i), uint(f) or vec4(rgb, 1)"},
    {"wrong operand types",
     "both sides need matching sizes and types; convert one with a constructor"},
    {"non-opaque uniforms outside a block",
     "put it in a block: `layout(push_constant) uniform Params { float t; };`"},
    {"requires location",
     "put `layout(location = N)` before it, with the same N in the next stage"},
    {"require layout(binding", "put `layout(binding = N)` before it, with an N of its own"},
    {"requires layout(binding", "put `layout(binding = N)` before it, with an N of its own"},
    {"required extension not requested", "add `#extension NAME : require` below #version"},
    {"l-value required", "it is read-only here; copy it to a local variable, or drop `readonly`"},
    {"Missing entry point", "every shader needs `void main()`"},
    {"redefinition", "the name is already taken in this scope"},
    {"swizzle", "a swizzle can name only components that the vector has"},
    {"#include", "an included path is relative to the file that includes it"},
    {"version", "start the file with `#version 450`"},
};

static const char *hint_for(const char *message) {
    for (size_t i = 0; i < LS_COUNT(hints); i++)
        if (strstr(message, hints[i].phrase))
            return hints[i].hint;
    return "this is the first error; any others may follow from it";
}

// Reads `path:line` from the start of a log line. A path may hold colons, so match known ones.
static ls_place place_of(const char *entry, const ls_source *sources, size_t source_count) {
    for (size_t i = 0; i < source_count; i++) {
        size_t length = strlen(sources[i].path);
        if (strncmp(entry, sources[i].path, length) == 0 && entry[length] == ':')
            return (ls_place){.file = sources[i].path,
                              .line = (int)strtol(entry + length + 1, NULL, 10),
                              .text = sources[i].text};
    }
    return (ls_place){.file = sources[0].path};
}

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

// The compiler gives no column, but it quotes the token: point at it if the line has just one.
static const char *find_token(const char *line, const char *message) {
    const char *closing = message[0] == '\'' ? strstr(message + 1, "' :") : NULL;
    size_t length = closing ? (size_t)(closing - message - 1) : 0;
    const char *token = message + 1, *found = NULL;
    for (const char *at = line; length && *at && *at != '\n'; at++) {
        if (strncmp(at, token, length) != 0)
            continue;
        bool within_a_word =
            is_word_character(*token) &&
            (is_word_character(at[length]) || (at > line && is_word_character(at[-1])));
        if (!within_a_word && found)
            return NULL;
        found = within_a_word ? found : at;
    }
    return found;
}

// Slides and web pages turn spaces and minus signs into characters that only look like them.
static const char *find_foreign_character(const char *line) {
    for (const char *at = line; *at && *at != '\n' && strncmp(at, "//", 2) != 0; at++) {
        const char *comment_end = strncmp(at, "/*", 2) == 0 ? strstr(at, "*/") : NULL;
        if (comment_end)
            at = comment_end;
        else if ((unsigned char)*at >= 0x80)
            return at;
    }
    return NULL;
}

static bool has_foreign_byte(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return *text;
}

void ls_explain_compile_log(const char *log, const ls_source *sources, size_t source_count,
                            ls_error *error) {
    static const char marker[] = " error: ";
    const char *found = strstr(log, marker), *entry = found ? found : log;
    const char *text = found ? found + strlen(marker) : log;
    while (entry > log && entry[-1] != '\n')
        entry--;
    char message[sizeof error->message];
    snprintf(message, sizeof message, "%.*s", (int)strcspn(text, "\n"), text);

    ls_place place = place_of(entry, sources, source_count);
    const char *line = ls_text_line(place.text, place.line);
    const char *foreign = line && has_foreign_byte(message) ? find_foreign_character(line) : NULL;
    const char *token = foreign ? foreign : line ? find_token(line, message) : NULL;
    if (token)
        place = ls_text_place(place.file, place.text, token);

    if (foreign) {
        (void)LS_FAIL_AT(error, place, "this character is not ASCII, though it may look so");
        ls_error_hint(error, "type it again: pasted text often has special spaces and dashes");
    } else {
        static const char no_token[] = "'' :  ";
        size_t skip = strncmp(message, no_token, strlen(no_token)) == 0 ? strlen(no_token) : 0;
        (void)LS_FAIL_AT(error, place, "%s", message + skip);
        ls_error_hint(error, "%s", hint_for(message));
    }
}
