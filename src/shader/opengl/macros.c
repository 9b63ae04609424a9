#include "shader/opengl/macros.h"

#include "shader/opengl/dialect.h"
#include "shader/tokens.h"

// The other spelling has an l for its first character, so that no column moves.
static const char respelt[] = "VULKAN GL_SPIRV __VERSION__ GL_ES GL_FRAGMENT_PRECISION_HIGH "
                              "GL_core_profile GL_compatibility_profile GL_es_profile";

// Desktop OpenGL reads a shader with no #version as 1.10, but those written today are WebGL 1's.
ls_language ls_language_of(const char *text) {
    bool is_shadertoy = ls_is_shadertoy(text);
    long written = ls_glsl_version(text), version = written ? written : is_shadertoy ? 300 : 100;
    bool is_webgl = version == 100 || version == 300;
    return (ls_language){version, is_webgl || version == 310 || version == 320, is_webgl,
                         is_shadertoy, ls_names_profile(text, "compatibility")};
}

// The compiler defines a macro for each of desktop GLSL's extensions, and WebGL has none of them.
const char *ls_respell_macros(const char *text, ls_language language, ls_arena *arena) {
    char *copy = ls_arena_try_copy(arena, text, strlen(text) + 1);
    bool is_condition = false, is_message = false;
    LS_FOR_EACH_TOKEN (token, copy ? text : "") {
        if (token.starts_line) {
            is_condition = ls_token_opens(token, "if ifdef ifndef elif");
            is_message = ls_token_opens(token, "error");
        }
        bool is_extension = is_condition && strncmp(token.text, "GL_", strlen("GL_")) == 0;
        if ((is_extension && language.is_webgl) || (!is_message && ls_token_among(token, respelt)))
            copy[token.text - text] = 'l';
    }
    return copy;
}

size_t ls_language_macros(ls_language language, const char *names[LS_MOST_LANGUAGE_MACROS]) {
    const struct {
        const char *name;
        bool is_defined;
    } rows[LS_MOST_LANGUAGE_MACROS] = {
        {"lL_ES", language.is_es},
        {"lL_FRAGMENT_PRECISION_HIGH", language.is_es || language.version >= 130},
        {"lL_core_profile", !language.is_es && language.version >= 150},
        {"lL_compatibility_profile", language.is_compatibility},
        {"lL_OES_standard_derivatives", language.version == 100},
        {"lL_EXT_shader_texture_lod", language.version == 100},
        {"lL_EXT_frag_depth", language.version == 100},
        {"HW_PERFORMANCE", language.is_shadertoy},
    };
    size_t count = 0;
    for (size_t i = 0; i < LS_COUNT(rows); i++)
        if (rows[i].is_defined)
            names[count++] = rows[i].name;
    return count;
}
