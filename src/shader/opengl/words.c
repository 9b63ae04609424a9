// The words and forms that only one of OpenGL and Vulkan has, and what becomes of OpenGL's.
#include "shader/opengl/dialect.h"
#include "shader/opengl/translator.h"

// `called` tells a function from a variable of the same name.
static const struct {
    const char *word, *instead;
    bool called;
} spellings[] = {
    {"gl_VertexID", "gl_VertexIndex"},
    {"gl_InstanceID", "(gl_InstanceIndex - gl_BaseInstanceARB)"},
    {"gl_FragDepthEXT", "gl_FragDepth"},
    {"gl_FragColor", GL_FRAG_COLOR},
    {"texture2D", "texture", true},
    {"texture3D", "texture", true},
    {"textureCube", "texture", true},
    {"texture2DLod", "textureLod", true},
    {"textureCubeLod", "textureLod", true},
    {"texture2DProj", "textureProj", true},
    {"texture2DLodEXT", "textureLod", true},
    {"textureCubeLodEXT", "textureLod", true},
    {"texture2DGradEXT", "textureGrad", true},
    {"textureCubeGradEXT", "textureGrad", true},
};

static bool begins_with(ls_token token, const char *start) {
    return token.length > strlen(start) && strncmp(token.text, start, strlen(start)) == 0;
}

bool gl_is_opaque_type(const gl_translator *t, size_t at) {
    static const char *const kinds[] = {"sampler", "isampler", "usampler",
                                        "image",   "iimage",   "uimage"};
    ls_token word = gl_at(t, at)->is;
    for (size_t i = 0; i < LS_COUNT(kinds); i++) {
        uint32_t skip = (uint32_t)strlen(kinds[i]);
        if (begins_with(word, kinds[i]) &&
            ls_token_among((ls_token){word.text + skip, word.length - skip},
                           "1D 2D 3D Cube Buffer 1DShadow 2DShadow CubeShadow 1DArray 2DArray "
                           "CubeArray 2DArrayShadow CubeArrayShadow 2DMS 2DMSArray 2DRect"))
            return true;
    }
    return false;
}

bool gl_is_loose_uniform(const gl_translator *t, const gl_item *item) {
    return item->has_storage && gl_is(t, item->storage, "uniform") && !item->is_block &&
           !gl_is(t, item->type, "; atomic_uint") && !gl_is_opaque_type(t, item->type);
}

// Not `layout(points) in;`, nor a built-in variable that is declared again.
bool gl_is_varying(const gl_translator *t, const gl_item *item) {
    return item->has_storage && gl_is(t, item->storage, "in out attribute varying") &&
           !gl_is(t, item->type, ";") &&
           !begins_with(gl_at(t, item->is_block ? item->type : item->names)->is, "gl_");
}

bool gl_is_output(const gl_translator *t, const gl_item *varying) {
    return gl_is(t, varying->storage, "out") ||
           (gl_is(t, varying->storage, "varying") && t->stage == LS_STAGE_VERTEX);
}

bool gl_lacks_binding(const gl_translator *t, const gl_item *item) {
    return item->has_storage && gl_is(t, item->storage, "uniform buffer") &&
           !gl_is(t, item->type, ";") && !item->has_binding;
}

static const char *other_spelling(const gl_translator *t, size_t at) {
    for (size_t i = 0; i < LS_COUNT(spellings); i++)
        if (ls_token_is(gl_at(t, at)->is, spellings[i].word) &&
            spellings[i].called == gl_is(t, at + 1, "("))
            return spellings[i].instead;
    return NULL;
}

static bool only_vulkan_has(const gl_translator *t, const gl_item *item) {
    for (size_t at = item->first; at < item->end; at++)
        if (gl_is(t, at,
                  "push_constant constant_id local_size_x_id local_size_y_id local_size_z_id "
                  "gl_VertexIndex gl_InstanceIndex"))
            return true;
    return item->has_set ||
           (item->has_storage && gl_is(t, item->type, "sampler samplerShadow texture2D"));
}

static bool only_opengl_has(const gl_translator *t, const gl_item *item) {
    bool has_location = false; // a block may have them on its members
    for (size_t at = item->first; at < item->end; at++) {
        has_location |= gl_is(t, at, "location");
        if (other_spelling(t, at) || gl_is(t, at, "pixel_center_integer"))
            return true;
    }
    if (gl_is_varying(t, item))
        return !has_location;
    return gl_is_loose_uniform(t, item) || gl_lacks_binding(t, item);
}

ls_dialect gl_dialect(const gl_translator *t) {
    bool is_opengl = t->version && ls_lacks_vulkan_version(t->sources->items->text);
    for (gl_item item = {0}; gl_next_item(t, &item);) {
        if (only_vulkan_has(t, &item))
            return LS_DIALECT_VULKAN;
        is_opengl = is_opengl || only_opengl_has(t, &item);
    }
    return is_opengl ? LS_DIALECT_OPENGL : LS_DIALECT_EITHER;
}

// Whether the shader's own language lacks a function of this name, which Vulkan's GLSL has or has
// another spelling of. Old shaders bring their own of those.
static bool is_free_for_function(const gl_translator *t, size_t at) {
    bool is_old = t->version <= 120 && !t->is_shadertoy;
    if (other_spelling(t, at))
        return !is_old || !gl_is(t, at, "texture2D texture2DProj texture3D textureCube");
    if (gl_is(t, at,
              "round roundEven trunc modf isnan isinf sinh cosh tanh asinh acosh "
              "atanh inverse transpose determinant outerProduct"))
        return is_old || t->is_shadertoy;
    if (gl_is(t, at,
              "texture textureSize textureLod textureGrad textureProj textureOffset "
              "textureLodOffset textureGradOffset textureProjLod texelFetch texelFetchOffset"))
        return is_old;
    return (t->version < 400 || t->is_shadertoy) &&
           gl_is(t, at,
                 "fma frexp ldexp bitCount findLSB findMSB bitfieldExtract bitfieldInsert "
                 "bitfieldReverse textureGather textureGatherOffset textureQueryLod "
                 "textureQueryLevels dFdxFine dFdyFine dFdxCoarse dFdyCoarse");
}

static size_t count_arguments(const gl_translator *t, size_t bracket) {
    size_t count = 1;
    for (size_t at = bracket + 1; at < gl_at(t, bracket)->partner; at = gl_skip(t, at))
        count += gl_is(t, at, ",");
    return count;
}

// Such a word is the user's from where it is declared. A call with another number of arguments is
// still the built-in function's.
static bool is_own_name(gl_translator *t, const gl_item *item, size_t at) {
    bool is_called = gl_is(t, at + 1, "(");
    if (is_called ? !is_free_for_function(t, at)
                  : t->version > 120 || !gl_is(t, at, "uint uvec2 uvec3 uvec4 layout"))
        return false;
    size_t count = is_called ? count_arguments(t, at + 1) : 0;
    for (size_t i = 0; i < t->own_names.count; i++)
        if (t->own_names.items[i].argument_count == count &&
            gl_same(t, t->own_names.items[i].name, at))
            return true;
    bool is_declaration =
        is_called ? at == item->first + 1 + gl_is(t, item->first, "lowp mediump highp")
                  : gl_is(t, at + 1, "= ;") || gl_is(t, at - 1, "float int bool vec2 vec3 vec4");
    if (is_declaration)
        GL_PUSH(t, &t->own_names, (gl_own_name){at, count});
    return is_declaration;
}

// A name that was free in the shader's own version, and is a qualifier or a type in Vulkan's GLSL.
static bool is_taken_name(const gl_translator *t, size_t at) {
    if (gl_is(t, at, "sampler samplerShadow texture1D texture2D texture3D textureCube texture"))
        return !gl_is(t, at + 1, "(");
    return gl_is(t, at,
                 "sample buffer shared patch precise filter smooth noperspective centroid "
                 "coherent restrict readonly writeonly subroutine") &&
           gl_at(t, at + 1)->is.kind == LS_TOKEN_MARK && t->version < 400;
}

// `material.diffuse` becomes one name, if that sampler has been taken out of its struct.
static void join_member(gl_translator *t, size_t at) {
    for (size_t i = 0; gl_is(t, at + 1, ".") && i < t->uniform_samplers.count; i++) {
        const gl_member *member = &t->uniform_samplers.items[i];
        if (!gl_same(t, at, member->owner) || !gl_same(t, at + 2, member->declarator.name))
            continue;
        gl_at(t, at + 1)->instead = GL_MARK;
        gl_at(t, at + 1)->is.is_spaced = gl_at(t, at + 2)->is.is_spaced = false;
        gl_at(t, at + 1)->line = gl_at(t, at + 2)->line = gl_at(t, at)->line;
    }
}

void gl_respell(gl_translator *t, const gl_item *item) {
    for (size_t at = item->first; at < item->end; at++) {
        gl_token *token = gl_at(t, at);
        if (token->is.kind != LS_TOKEN_WORD)
            continue;
        token->instead = other_spelling(t, at);
        if (gl_is(t, at, "lowp mediump")) // which desktop OpenGL ignores, and Vulkan does not
            token->instead = "highp";
        if (gl_is(t, at, "attribute varying"))
            token->instead = gl_is(t, at, "varying") && t->stage == LS_STAGE_VERTEX ? "out" : "in";
        if (is_taken_name(t, at) || is_own_name(t, item, at))
            token->instead = NULL, token->after = GL_MARK;
        join_member(t, at);
    }
}
