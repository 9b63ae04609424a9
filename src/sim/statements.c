// The compiled code says which lines are statements, with macros and #if settled. The text adds two
// things: which of those lines are only braces, and the functions that the compiler dropped because
// nothing calls them.
#include "sim/statements.h"

#include "shader/tokens.h"
#include "sim/decode/decode.h"
#include "sim/program/statements.h"

#include <stdlib.h>

// Reads GLSL token by token, past its directives.
typedef struct scanner {
    ls_token token, previous;
    int braces, conditions; // that are open before the token; the second are #if and the like
    bool is_renumbered;     // by #line, so the text's lines are not the compiler's
} scanner;

static bool advance(scanner *at, const char *text) {
    at->previous = at->token;
    at->braces += ls_token_is(at->token, "{") - ls_token_is(at->token, "}");
    at->token = at->token.kind ? ls_token_after(at->token) : ls_first_token(text ? text : "");
    for (; ls_token_opens_directive(at->token); at->token = ls_token_below(at->token)) {
        at->conditions +=
            ls_token_opens(at->token, "if ifdef ifndef") - ls_token_opens(at->token, "endif");
        at->is_renumbered |= ls_token_opens(at->token, "line");
    }
    return at->token.kind;
}

static int by_file_and_line(const void *a, const void *b) {
    const ls_place *first = a, *second = b;
    int order = strcmp(first->file, second->file);
    return order ? order : first->line - second->line;
}

// What the translation of OpenGL's dialect adds is put down to lines outside the functions.
static bool list_lines(const ls_place *places, size_t count, bool is_translated,
                       results_findings *findings) {
    scanner at = {0};
    for (const ls_place *place = places; place < places + count; place++) {
        if (place == places || place->file != place[-1].file) {
            at = (scanner){0};
            advance(&at, place->text);
        }
        bool has_code = false;
        for (; at.token.kind && at.token.line <= place->line; advance(&at, place->text))
            has_code |= at.token.line == place->line && !ls_token_among(at.token, "{ } ; else") &&
                        (at.braces > 0 || !is_translated);
        if ((has_code || at.is_renumbered || !place->text) &&
            !results_add_statement(findings, (results_statement){*place, .is_users = true}))
            return false;
    }
    return true;
}

static bool list_program(const sim_program *program, bool is_translated,
                         results_findings *findings) {
    bool *has_code = calloc(program->lines.count, sizeof *has_code);
    ls_place *places = calloc(program->lines.count, sizeof *places);
    bool ok = has_code && places;
    if (ok) {
        size_t count = 0;
        ls_sim_flag_lines(program, NULL, has_code);
        for (size_t i = 0; i < program->lines.count; i++)
            if (has_code[i] && program->lines.items[i].line > 0)
                places[count++] = program->lines.items[i];
        qsort(places, count, sizeof *places, by_file_and_line);
        ok = list_lines(places, count, is_translated, findings);
    }
    free(has_code);
    free(places);
    return ok;
}

static bool list_compiled(const ls_shader *shader, results_findings *findings) {
    sim_program program = {0};
    ls_error error = {0};
    bool ok = ls_sim_decode(&program, &(ls_pipeline){0}, shader, NULL, 0, &error)
                  ? list_program(&program, shader->dialect == LS_DIALECT_OPENGL, findings)
                  : error.status != LS_ERROR_OUT_OF_MEMORY;
    ls_sim_program_finish(&program);
    return ok;
}

static bool has_statement(const results_findings *findings, ls_place first, int last) {
    size_t index = results_find_statement(findings, first);
    return index < findings->statements.count &&
           findings->statements.items[index].place.file == first.file &&
           findings->statements.items[index].place.line <= last;
}

// Only in the shader's own file: that an included library has more to offer is no news. Nor
// is it that other entry points, and what they call, did not run.
static bool list_uncalled(const ls_shader *shader, results_findings *findings) {
    ls_place place = {shader->path, .text = shader->source};
    if (!shader->source || shader->has_other_entries)
        return true;
    if (!results_keep_place(findings, &place))
        return false;
    if (!has_statement(findings, place, INT32_MAX))
        return true;
    scanner body = {0};
    for (scanner at = {0}; advance(&at, place.text) && !at.is_renumbered;) {
        if (!at.braces && ls_token_is(at.token, "{"))
            body = at;
        if (at.braces != 1 || !ls_token_is(at.token, "}") || !ls_token_is(body.previous, ")"))
            continue;
        place.line = body.token.line;
        if (has_statement(findings, place, at.token.line))
            continue;
        for (; body.token.text < at.token.text; advance(&body, place.text)) {
            place.line = body.token.line;
            if (!body.conditions && ls_token_among(body.token, "; if for while switch") &&
                !results_add_statement(findings, (results_statement){place, .is_users = true}))
                return false;
        }
    }
    return true;
}

// Macros may give one file several shaders, each of which calls other functions.
bool ls_sim_list_statements(const ls_shader *const *shaders, size_t count,
                            results_findings *findings) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = list_compiled(shaders[i], findings);
    for (size_t i = 0; ok && i < count; i++)
        ok = list_uncalled(shaders[i], findings);
    return ok;
}
