// WebGL starts every variable, output and `out` parameter at zero, and Shadertoy's shortest shaders
// rely on it. Vulkan leaves them unset, so restore.c writes zeros into the SPIR-V.
//
// A variable in a loop must start again at each turn, and SPIR-V shows neither where a local is
// declared nor which parameters are `out`. So this marks those places: the variable is read, and
// then one named GL_ZERO is written, as in `T x, zero = x;`. No mark spells a type, since a
// variable may have its type's name.
#include "shader/opengl/translator.h"

#define PRECISIONS "lowp mediump highp precise"

static bool is_word(const gl_translator *t, size_t at) {
    return gl_at(t, at)->is.kind == LS_TOKEN_WORD;
}

static size_t skip_sizes(const gl_translator *t, size_t at) {
    while (gl_is(t, at, "["))
        at = gl_skip(t, at);
    return at;
}

static const char *spell_name(gl_translator *t, size_t name) {
    return gl_spell(t, (gl_span){name, name + 1});
}

static void mark_declarators(gl_translator *t, size_t first) {
    for (gl_declarator each = {0}; gl_next_declarator(t, first, &each);) {
        if (!is_word(t, each.name) || skip_sizes(t, each.name + 1) != each.end)
            continue;
        size_t start = t->text.count;
        gl_put(t, gl_format(t, ", " GL_ZERO "%zu", each.name));
        for (size_t at = each.name + 1; at < each.end; at = gl_skip(t, at))
            gl_put(t, "[]");
        gl_put(t, gl_format(t, " = %s", spell_name(t, each.name)));
        gl_wrap(t, (gl_span){each.name, each.end}, "", gl_take_piece(t, start));
    }
}

static bool begins_statement(const gl_translator *t, size_t at) {
    while (gl_is(t, at - 1, PRECISIONS))
        at--;
    return gl_is(t, at - 1, "{ } ; :") || (gl_is(t, at - 1, "(") && gl_is(t, at - 2, "for"));
}

// No expression has two words in a row.
static bool is_type_of_variables(const gl_translator *t, size_t at) {
    size_t name = skip_sizes(t, at + 1);
    return is_word(t, at) && is_word(t, name) && gl_is(t, name + 1, ", ; = [") &&
           !gl_is(t, at, "return else do const shared invariant " PRECISIONS) &&
           begins_statement(t, at);
}

static void mark_parameters(gl_translator *t, const gl_item *function) {
    size_t start = t->text.count;
    for (size_t at = function->first; at < function->body; at++) {
        if (!gl_is(t, at, "out"))
            continue;
        while (gl_is(t, at + 1, PRECISIONS))
            at++;
        size_t name = skip_sizes(t, at + 2);
        if (is_word(t, name))
            gl_put(t, gl_format(t, " { %s = %s; bool " GL_ZERO " = true; }", spell_name(t, name),
                                spell_name(t, name)));
    }
    gl_wrap(t, (gl_span){function->body, function->body + 1}, "", gl_take_piece(t, start));
}

void gl_zero_variables(gl_translator *t, const gl_item *item) {
    if (!item->body)
        return;
    mark_parameters(t, item);
    if (gl_is(t, item->first + 1, "main") && t->turns_position)
        gl_wrap(t, (gl_span){item->body, item->body + 1}, "", " gl_Position = vec4(0);");
    for (size_t at = item->body; at < item->end && !t->failed; at++) {
        if (gl_is(t, at, "struct")) { // whose members cannot have initialisers
            at = gl_skip(t, at + 1 + !gl_is(t, at + 1, "{")) - 1;
            mark_declarators(t, skip_sizes(t, at + 1));
        } else if (is_type_of_variables(t, at)) {
            mark_declarators(t, skip_sizes(t, at + 1));
        }
    }
}
