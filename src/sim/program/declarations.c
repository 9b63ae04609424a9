// This reads just enough GLSL to follow scopes: a declaration is a name after a type, or after a
// comma in a list of them, and it lasts until its braces close.
#include "sim/program/declarations.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST = 63 };

typedef struct scanner {
    const char *at;
    size_t length; // of the token at `at`
    int line;
} scanner;

static bool is_word(const char *at) {
    return isalnum((unsigned char)*at) || *at == '_';
}

static bool token_is(const scanner *s, const char *word) {
    return s->length == strlen(word) && strncmp(s->at, word, s->length) == 0;
}

// Passes over spaces, comments and directives. False at the end.
static bool advance(scanner *s) {
    for (bool is_skipped = true; is_skipped;) {
        for (; s->length; s->length--)
            s->line += *s->at++ == '\n';
        bool is_block = strncmp(s->at, "/*", 2) == 0;
        is_skipped = is_block || *s->at == '#' || strncmp(s->at, "//", 2) == 0;
        const char *end =
            is_skipped ? strstr(s->at + 1, is_block ? "*/" : "\n") : s->at + (*s->at != '\0');
        while (!is_skipped && is_word(s->at) && is_word(end))
            end++;
        s->length = end ? (size_t)(end - s->at) + (is_block ? 2 : 0) : strlen(s->at);
        is_skipped |= isspace((unsigned char)*s->at) != 0;
    }
    return s->length;
}

sim_declaration ls_sim_find_declaration(const char *text, int first_line, const char *name,
                                        int used_on) {
    sim_declaration visible[DEEPEST + 2] = {{0}}; // in each open scope; parameters are in the next
    uint32_t loops[DEEPEST + 1] = {0};
    size_t braces = 0, brackets = 0;
    bool expects_name = false, heads_loop = false;
    for (scanner s = {text ? text : "", 0, first_line}; advance(&s) && s.line <= used_on;) {
        if (token_is(&s, name) && expects_name) {
            scanner next = s;
            visible[braces + (brackets > 0)] =
                (sim_declaration){s.line, loops[braces], advance(&next) && *next.at == '='};
        } else if (token_is(&s, name) && s.line == used_on) {
            break;
        } else if (*s.at == '{' && braces < DEEPEST) {
            loops[braces + 1] = loops[braces] + heads_loop;
            visible[++braces + 1].line = 0;
        } else if (*s.at == '}' && braces) {
            visible[braces + 1].line = visible[braces].line = 0;
            braces--;
        }
        brackets += *s.at == '(' || *s.at == '[';
        heads_loop = brackets ? heads_loop
                              : token_is(&s, "for") || token_is(&s, "while") || token_is(&s, "do");
        brackets -= brackets && (*s.at == ')' || *s.at == ']');
        expects_name = is_word(s.at)
                           ? !token_is(&s, "return") && !token_is(&s, "else") && !token_is(&s, "do")
                           : *s.at == ']' || (*s.at == ',' && !brackets);
    }
    for (braces++; braces && !visible[braces].line;)
        braces--;
    return visible[braces];
}
