#include "shader/compile/diagnostics.h"

#include "base/text.h"
#include "shader/characters.h"
#include "shader/compile/newer.h"
#include "shader/opengl/translate.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define OR_OPENGL                                                                                  \
    ". Or, if it is written for OpenGL, start it with `#version 450 core` and use "                \
    "no push constants or sets"
#define NO_FIXED_FUNCTION                                                                          \
    "OpenGL's built-in matrices and attributes are gone: declare `uniform mat4 model, view, "      \
    "projection;`, `in vec3 position, normal;` and `in vec2 uv;`, and pass on your own outputs"

// The first row whose phrase is in the compiler's message gives the hint.
typedef struct hint_row {
    const char *phrase, *hint;
} hint_row;

static const hint_row glsl_hints[] = {
    {"gl_VertexID", "Vulkan calls it gl_VertexIndex" OR_OPENGL},
    {"gl_InstanceID", "Vulkan calls it gl_InstanceIndex" OR_OPENGL},
    {"gl_FragColor", "declare `layout(location = 0) out vec4 color;` and write to that" OR_OPENGL},
    {"gl_FragData", "declare `layout(location = N) out vec4 color;` for each N, and write to that"},
    {"'attribute'", "write `layout(location = N) in`" OR_OPENGL},
    {"'varying'", "write `layout(location = N) out`, and `in` in the next stage" OR_OPENGL},
    {"'sampler/image' : cannot construct",
     "texture2D() and its kin are now called texture()" OR_OPENGL},
    {"'gl_ModelView", NO_FIXED_FUNCTION},
    {"'gl_ProjectionMatrix", NO_FIXED_FUNCTION},
    {"'gl_Vertex'", NO_FIXED_FUNCTION},
    {"'gl_Normal", NO_FIXED_FUNCTION},
    {"'gl_Color'", NO_FIXED_FUNCTION},
    {"'gl_FrontColor", NO_FIXED_FUNCTION},
    {"'gl_TexCoord", NO_FIXED_FUNCTION},
    {"'gl_MultiTexCoord", NO_FIXED_FUNCTION},
    {"'ftransform", NO_FIXED_FUNCTION},
    {"'gl_DepthRange", "Vulkan has no such variable: near is 0.0, and far and diff are 1.0"},
    {"'iChannelResolution", "write `vec3(textureSize(iChannel0, 0), 1)`"},
    {"'iChannelTime", "a channel is a still image here; write iTime"},
    {"'iGlobalTime", "Shadertoy now calls it iTime"},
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
     "put it in a block: `layout(push_constant) uniform Params { float t; };`" OR_OPENGL},
    {"requires location",
     "put `layout(location = N)` before it, with the same N in the next stage" OR_OPENGL},
    {"require layout(binding",
     "put `layout(binding = N)` before it, with an N of its own" OR_OPENGL},
    {"requires layout(binding",
     "put `layout(binding = N)` before it, with an N of its own" OR_OPENGL},
    {"required extension not requested", "add `#extension NAME : require` below #version"},
    {"l-value required", "it is read-only here; copy it to a local variable, or drop `readonly`"},
    {"Missing entry point", "every shader needs `void main()`"},
    {"overlapping use of location", "give each a `layout(location = N)` of its own"},
    {"redefinition", "the name is already taken in this scope"},
    {"swizzle", "a swizzle can name only components that the vector has"},
    {"#include", "an included path is relative to the file that includes it, or to a folder of -I"},
    {"version", "start the file with `#version 450`"},
};

#define OR_DXC "compile it with `dxc -spirv`, and give the .spv file"

static const hint_row hlsl_hints[] = {
    {"unknown variable", "check its spelling, and that it is declared above this line; a `for` "
                         "loop's own variable ends with the loop"},
    {": Expected", "look just before this point, often on the line above, for a missing `;` or "
                   "bracket, or a misspelt type"},
    {"no matching overloaded",
     "check the function's name, and the number and types of its arguments"},
    {"Could not perform requested binary",
     "both sides need one shape. For a product, write mul(a, b); `*` of two matrices that are not "
     "square must be written row by row, as a[0] * b[0]"},
    {"Reserved word", "shaderc does not know HLSL 2021; " OR_DXC},
    {"failed to optimize", "shaderc mistranslates something in this HLSL; " OR_DXC},
    {"#include", "an included path is relative to the file that includes it, or to a folder of -I"},
};

static const char *hint_for(const char *message, bool is_hlsl) {
    const hint_row *hints = is_hlsl ? hlsl_hints : glsl_hints;
    for (size_t i = 0; i < (is_hlsl ? LS_COUNT(hlsl_hints) : LS_COUNT(glsl_hints)); i++)
        if (strstr(message, hints[i].phrase))
            return hints[i].hint;
    return "this is the first error; any others may follow from it";
}

// Reads `label:line` from the start of a log line.
static ls_place place_of(const char *entry, const ls_sources *sources) {
    size_t length = strcspn(entry, ":");
    const ls_source *source = entry[length] ? ls_sources_labelled(sources, entry, length) : NULL;
    return source ? (ls_place){source->path, (int)strtol(entry + length + 1, NULL, 10), 0,
                               source->text}
                  : (ls_place){.file = sources->items->path};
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

static const char *start_of_line(const char *log, const char *at) {
    while (at > log && at[-1] != '\n')
        at--;
    return at;
}

static const char unknown_extension[] = "extension not supported: ";

// One that is only enabled gets a warning, and its first use then looks like a slip of the pen.
static bool explain_extension(const char *log, const ls_sources *sources, ls_error *error) {
    for (const char *at = log; (at = strstr(at, unknown_extension));) {
        char name[128];
        at += strlen(unknown_extension);
        snprintf(name, sizeof name, "%.*s", (int)strcspn(at, " \n"), at);
        if (ls_explain_newer_extension(name, place_of(start_of_line(log, at), sources), error))
            return true;
    }
    return false;
}

void ls_explain_compile_log(const char *log, const ls_sources *sources, ls_error *error) {
    static const char marker[] = " error: ";
    const char *found = strstr(log, marker), *entry = start_of_line(log, found ? found : log);
    const char *text = found ? found + strlen(marker) : log;
    char message[sizeof error->message];
    snprintf(message, sizeof message, "%.*s", (int)strcspn(text, "\n"), text);

    ls_restore_names(message);

    ls_place place = place_of(entry, sources);
    bool quotes_foreign = false;
    for (const char *at = message; *at; at++)
        quotes_foreign |= ls_is_foreign(*at);
    if (ls_explain_foreign_character(sources, place, quotes_foreign, error))
        return;
    const char *line = ls_text_line(place.text, place.line);
    const char *token = line ? find_token(line, message) : NULL;
    if (token)
        place = ls_text_place(place.file, place.text, token);
    static const char no_token[] = "'' :  ";
    size_t skip = strncmp(message, no_token, strlen(no_token)) == 0 ? strlen(no_token) : 0;
    (void)LS_FAIL_AT(error, place, "%s", message + skip);
    ls_error_hint(error, "%s",
                  hint_for(message, ls_path_has_extension(sources->items->path, ".hlsl")));
    const char *extension = strstr(message, unknown_extension);
    if (explain_extension(log, sources, error) && !extension)
        ls_error_hint(error, "without it, the first error is on line %d: %s", place.line,
                      message + skip);
    else if (extension && error && error->status == LS_ERROR_INPUT)
        ls_hint_at_extension(extension + strlen(unknown_extension), error);
}
