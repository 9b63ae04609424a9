// WebGL starts every variable, output and `out` parameter at zero, and Shadertoy's shortest shaders
// rely on it. Vulkan leaves them unset, so this writes the zeros in.
//
// GL_EXT_null_initializer's `= {}` is a zero of any type, but it takes effect only once, and a
// variable in a loop must start again at each turn. So `T x;` becomes `T zero = {}, x = zero;`,
// and opengl_spirv.c puts a constant in the place of `zero`.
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

static const char *spell_sizes(gl_translator *t, size_t name) {
    return gl_spell(t, (gl_span){name + 1, skip_sizes(t, name + 1)});
}

static void zero_declarators(gl_translator *t, const gl_item *item, size_t first) {
    for (gl_declarator each = {0}; gl_next_declarator(t, first, &each);) {
        if (!is_word(t, each.name) || skip_sizes(t, each.name + 1) != each.end)
            continue;
        gl_span whole = {each.name, each.end};
        if (item->body)
            gl_wrap(t, whole,
                    gl_format(t, GL_ZERO "%zu%s = {}, ", each.name, spell_sizes(t, each.name)),
                    gl_format(t, " = " GL_ZERO "%zu", each.name));
        else
            gl_wrap(t, whole, "", " = {}");
    }
}

static bool begins_statement(const gl_translator *t, const gl_item *item, size_t at) {
    while (at > item->first && gl_is(t, at - 1, PRECISIONS))
        at--;
    return at == item->first || gl_is(t, at - 1, "{ } ; :") ||
           (gl_is(t, at - 1, "(") && gl_is(t, at - 2, "for"));
}

// No expression has two words in a row.
static bool is_type_of_variables(const gl_translator *t, const gl_item *item, size_t at) {
    size_t name = skip_sizes(t, at + 1);
    return is_word(t, at) && is_word(t, name) && gl_is(t, name + 1, ", ; = [") &&
           !gl_is(t, at, "return else do const shared invariant " PRECISIONS) &&
           begins_statement(t, item, at);
}

static void assign_zero(gl_translator *t, gl_text *statements, size_t type, size_t name) {
    const char *text = gl_format(t, " { %s " GL_ZERO "%s = {}; %s = " GL_ZERO "; }",
                                 gl_spell(t, (gl_span){type, skip_sizes(t, type + 1)}),
                                 spell_sizes(t, name), gl_spell(t, (gl_span){name, name + 1}));
    for (; *text; text++)
        GL_PUSH(t, statements, *text);
}

static void begin_body_with(gl_translator *t, const gl_item *function, gl_text *statements) {
    if (statements->count)
        gl_wrap(t, (gl_span){function->body, function->body + 1}, "",
                gl_format(t, "%.*s", (int)statements->count, statements->items));
    statements->count = 0;
}

static void zero_parameter(gl_translator *t, size_t out) {
    size_t type = out + 1;
    while (gl_is(t, type, PRECISIONS))
        type++;
    size_t name = skip_sizes(t, type + 1);
    if (is_word(t, name))
        assign_zero(t, &t->zeroed_parameters, type, name);
}

void gl_zero_variables(gl_translator *t, const gl_item *item) {
    if (gl_is_varying(t, item) && gl_is_output(t, item) && !item->is_block &&
        !gl_is(t, item->type, "struct"))
        for (gl_declarator each = {0}; gl_next_declarator(t, item->names, &each);)
            assign_zero(t, &t->zeroed_outputs, item->type, each.name);
    if (item->body && gl_is(t, item->first + 1, "main")) {
        begin_body_with(t, item, &t->zeroed_outputs);
        if (t->turns_position)
            gl_wrap(t, (gl_span){item->body, item->body + 1}, "", " gl_Position = vec4(0);");
    }
    for (size_t at = item->first; at < item->end && !item->has_storage && !t->failed; at++) {
        if (gl_is(t, at, "struct")) { // whose members cannot have initialisers
            at = gl_skip(t, at + 1 + !gl_is(t, at + 1, "{")) - 1;
            zero_declarators(t, item, skip_sizes(t, at + 1));
        } else if (at < item->body && gl_is(t, at, "out")) {
            zero_parameter(t, at);
        } else if (is_type_of_variables(t, item, at)) {
            zero_declarators(t, item, skip_sizes(t, at + 1));
        }
    }
    begin_body_with(t, item, &t->zeroed_parameters);
}
