// The steps of a translation, and the code that goes around the user's.
#include "shader/characters.h"
#include "shader/opengl/dialect.h"
#include "shader/opengl/macros.h"
#include "shader/opengl/translator.h"

#include <stdlib.h>

// Those that the shader mentions are declared for it, unless it does that itself.
static const struct {
    const char *name, *declaration;
} shadertoy_inputs[] = {
    {"iResolution", "vec3 iResolution"},
    {"iTime", "float iTime"},
    {"iTimeDelta", "float iTimeDelta"},
    {"iFrame", "int iFrame"},
    {"iFrameRate", "float iFrameRate = 60"},
    {"iSampleRate", "float iSampleRate = 44100"},
    {"iMouse", "vec4 iMouse"},
    {"iDate", "vec4 iDate"},
    {"iChannel0", "sampler2D iChannel0"},
    {"iChannel1", "sampler2D iChannel1"},
    {"iChannel2", "sampler2D iChannel2"},
    {"iChannel3", "sampler2D iChannel3"},
};

static const char shadertoy_main[] =
    "out vec4 fragColor" GL_MARK "; void main() { vec4 color" GL_MARK " = vec4(0, 0, 0, 1); "
    "mainImage(color" GL_MARK ", gl_FragCoord.xy); "
    "fragColor" GL_MARK " = color" GL_MARK "; }";

static size_t first_mention(const gl_translator *t, const char *word) {
    return gl_find(t, (gl_span){0, t->tokens.count}, ls_first_token(word));
}

static const char *line_of(gl_translator *t, size_t at) {
    const gl_token *token = gl_at(t, at);
    return gl_format(t, "#line %d %.*s\n", token->line, (int)token->file.length, token->file.text);
}

static bool is_declared(const gl_translator *t, size_t name) {
    for (gl_item item = {0}; gl_next_item(t, &item);)
        if (name < item.end)
            return item.has_storage || item.names == name || gl_is(t, item.first, "const");
    return false;
}

static const char *shadertoy_declarations(gl_translator *t) {
    const char *text = "";
    for (size_t i = 0; i < LS_COUNT(shadertoy_inputs); i++) {
        size_t at = first_mention(t, shadertoy_inputs[i].name);
        if (at < t->tokens.count && !is_declared(t, at))
            text = gl_format(t, "%s%suniform %s;\n", text, line_of(t, at),
                             shadertoy_inputs[i].declaration);
    }
    return text;
}

// Reads the text again between what OpenGL or Shadertoy would supply. Each piece of that is put
// down to the line that calls for it.
static void surround(gl_translator *t, const char *preprocessed) {
    const char *above = t->is_shadertoy ? shadertoy_declarations(t) : "", *below = "";
    if (t->is_shadertoy)
        below = gl_format(t, "%s%s", line_of(t, first_mention(t, "mainImage")), shadertoy_main);
    if (t->stage == LS_STAGE_FRAGMENT && gl_mentions(t, "gl_FragColor"))
        above = gl_format(t, "%s%sout vec4 " GL_FRAG_COLOR ";\n", above,
                          line_of(t, first_mention(t, "gl_FragColor")));
    above = gl_format(t, "%s%s%s\n", above, line_of(t, 0), gl_prepare_axes(t));
    t->tokens.count = 0;
    gl_read(t, above);
    gl_read(t, preprocessed);
    gl_read(t, below);
    gl_finish_reading(t);
}

static void print_all(gl_translator *t) {
    gl_print_text(t, 0,
                  gl_format(t,
                            "#version %d\n#extension GL_GOOGLE_include_directive : enable\n"
                            "#extension GL_ARB_shader_draw_parameters : enable",
                            t->version == 460 ? 460 : 450));
    for (gl_item item = {0}; gl_next_item(t, &item);) {
        gl_respell(t, &item);
        if (t->starts_at_zero)
            gl_zero_variables(t, &item);
        gl_turn_upright(t, &item);
        gl_print_item(t, &item);
    }
    gl_print_waiting_uniforms(t);
    gl_print_text(t, t->tokens.count, "\n");
}

static void finish(gl_translator *t) {
    void *vectors[] = {t->tokens.items,          t->waiting.items,
                       t->struct_samplers.items, t->uniform_samplers.items,
                       t->emptied_structs.items, t->own_names.items};
    for (size_t i = 0; i < LS_COUNT(vectors); i++)
        free(vectors[i]);
    ls_arena_finish(&t->arena);
}

// The preprocessor writes these words for what it cannot read, and does not complain.
static void refuse_bad_tokens(gl_translator *t) {
    for (size_t at = 0; !t->failed && at < t->tokens.count; at++)
        if (strncmp(gl_at(t, at)->is.text, "<bad token>", strlen("<bad token>")) == 0) {
            gl_refuse(t, at, "type the line again", "GLSL has no use for a character here");
            ls_explain_foreign_character(t->sources, gl_place(t, at), true, t->error);
        }
}

// These two mistakes would hide a declaration from the translation, or swallow what it adds, and
// the compiler would then complain of something else.
static void refuse_run_ons(gl_translator *t) {
    for (gl_item item = {0}; gl_next_item(t, &item);) {
        if (!item.body)
            continue;
        if (gl_at(t, item.body)->partner == t->tokens.count - 1)
            gl_refuse(t, item.body, "a closing brace is missing, in this function or at its end",
                      "this '{' is never closed");
        size_t at = item.first;
        bool declares = false;
        for (; gl_skip(t, at) < item.body; at = gl_skip(t, at))
            declares |= gl_is(t, at, "uniform in out attribute varying");
        if (declares && at >= item.first + 3) // before the function's type, name and parameters
            gl_refuse(t, at - 3, "end the declaration with a semicolon", "a ';' is missing here");
    }
}

bool ls_translate_opengl(const char *preprocessed, const ls_sources *sources, ls_stage stage,
                         ls_dialect in_doubt, ls_translation *translation, ls_error *error) {
    gl_translator t = {stage, ls_glsl_version(sources->items->text), .sources = sources,
                       .error = error};
    t.is_shadertoy = stage == LS_STAGE_FRAGMENT && ls_is_shadertoy(preprocessed);
    t.starts_at_zero = t.is_shadertoy || ls_language_of(sources->items->text).is_webgl;
    gl_read(&t, preprocessed);
    gl_finish_reading(&t);
    refuse_bad_tokens(&t);
    refuse_run_ons(&t);
    ls_dialect dialect = t.is_shadertoy ? LS_DIALECT_OPENGL : gl_dialect(&t);
    *translation = (ls_translation){dialect == LS_DIALECT_EITHER ? in_doubt : dialect,
                                    .starts_at_zero = t.starts_at_zero};
    if (!t.failed && translation->dialect == LS_DIALECT_OPENGL)
        surround(&t, preprocessed);
    if (!t.failed && translation->dialect == LS_DIALECT_OPENGL)
        print_all(&t);
    if (t.failed)
        free(t.text.items);
    translation->text = t.failed ? NULL : t.text.items;
    finish(&t);
    return !t.failed;
}
