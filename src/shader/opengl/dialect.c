#include "shader/opengl/dialect.h"

#include "shader/tokens.h"

#include <stdlib.h>

static ls_token version_number(const char *text) {
    ls_token token = ls_first_token(text);
    while (token.kind && !ls_token_opens(token, "version"))
        token = ls_token_below(token);
    return ls_token_after(ls_token_after(token));
}

long ls_glsl_version(const char *text) {
    return strtol(version_number(text).text, NULL, 10);
}

bool ls_is_shadertoy(const char *text) {
    bool found = false;
    LS_FOR_EACH_TOKEN (token, text) {
        if (ls_token_is(token, "main") && ls_token_is(ls_token_after(token), "("))
            return false;
        found |= ls_token_is(token, "mainImage");
    }
    return found;
}

bool ls_names_profile(const char *text, const char *profiles) {
    return ls_token_among(ls_token_after(version_number(text)), profiles);
}

bool ls_lacks_vulkan_version(const char *text) {
    long version = ls_glsl_version(text);
    return (version < 420 && version != 310 && version != 320) ||
           ls_names_profile(text, "compatibility");
}

bool ls_is_plainly_vulkan(const char *text) {
    return ls_glsl_version(text) >= 450 && ls_token_after(version_number(text)).starts_line &&
           !ls_is_shadertoy(text);
}
