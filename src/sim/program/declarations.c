// This reads just enough GLSL to follow scopes: a declaration is a name after a type, or after a
// comma in a list of them, and it lasts until its braces close.
#include "sim/program/declarations.h"

#include "shader/tokens.h"

enum { DEEPEST = 63 };

sim_declaration ls_sim_find_declaration(const char *text, int first_line, const char *name,
                                        int used_on) {
    sim_declaration visible[DEEPEST + 2] = {{0}}; // in each open scope; parameters are in the next
    uint32_t loops[DEEPEST + 1] = {0};
    size_t braces = 0, brackets = 0;
    bool expects_name = false, heads_loop = false;
    bool is_directive = false;
    LS_FOR_EACH_TOKEN (token, text ? text : "") {
        int line = first_line + token.line - 1;
        is_directive = token.starts_line ? ls_token_opens_directive(token) : is_directive;
        if (is_directive)
            continue;
        if (line > used_on || (line == used_on && ls_token_is(token, name) && !expects_name))
            break;
        if (ls_token_is(token, name) && expects_name) {
            visible[braces + (brackets > 0)] =
                (sim_declaration){line, loops[braces], ls_token_is(ls_token_after(token), "=")};
        } else if (ls_token_is(token, "{") && braces < DEEPEST) {
            loops[braces + 1] = loops[braces] + heads_loop;
            visible[++braces + 1].line = 0;
        } else if (ls_token_is(token, "}") && braces) {
            visible[braces + 1].line = visible[braces].line = 0;
            braces--;
        }
        brackets += ls_token_among(token, "( [");
        heads_loop = brackets ? heads_loop : ls_token_among(token, "for while do");
        brackets -= brackets && ls_token_among(token, ") ]");
        expects_name = token.kind == LS_TOKEN_WORD
                           ? !ls_token_among(token, "return else do")
                           : ls_token_is(token, "]") || (ls_token_is(token, ",") && !brackets);
    }
    for (braces++; braces && !visible[braces].line;)
        braces--;
    return visible[braces];
}
