#include "shader/compile/compiler.h"

#include "shader/characters.h"
#include "shader/compile/diagnostics.h"
#include "shader/compile/embed.h"
#include "shader/compile/hlsl.h"
#include "shader/compile/mixed_dots.h"
#include "shader/compile/narrow.h"
#include "shader/features.h"
#include "shader/limits/measure.h"
#include "shader/opengl/dialect.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const char *text_for_compiler(ls_compilation *state, const char *text) {
    if (state->is_hlsl)
        return ls_rewrite_hlsl(text, &state->sources.arena);
    return state->language ? ls_respell_macros(text, *state->language, &state->sources.arena)
                           : text;
}

// The file has been read ahead, if it can be read, but is not yet recorded.
static bool read_include(ls_compilation *state, const char *path, ls_error *error) {
    ls_files *files = state->files;
    if (!ls_sources_find(&state->sources, path))
        return ls_sources_add(&state->sources, path, NULL, files, error);
    return !files || files->read_instead || ls_files_note(files, path, error);
}

static bool open_include(ls_compilation *state, const char *requested, bool is_angled,
                         const char *requester, size_t depth) {
    ls_error *error = &state->failure;
    char path[LS_PATH_MAX];
    if (error->status != LS_OK)
        return false;
    if (depth > LS_INCLUDE_DEPTH_LIMIT)
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "includes nest deeper than the limit of %d; does '%s' include itself?",
                       LS_INCLUDE_DEPTH_LIMIT, requested);
    if (state->include_count == LS_INCLUDE_COUNT_LIMIT)
        return LS_FAIL(error, LS_ERROR_INPUT, "more includes than the limit of %d",
                       LS_INCLUDE_COUNT_LIMIT);
    const ls_source *from = ls_sources_labelled(&state->sources, requester, strlen(requester));
    if (!ls_sources_locate(&state->sources, (from ? from : state->sources.items)->path, requested,
                           is_angled, state->files, path, error) ||
        !read_include(state, path, error))
        return LS_FAIL(error, error->status, "%s: %s", error->file, error->message);
    const ls_source *source = ls_sources_find(&state->sources, path);
    const char *text = text_for_compiler(state, source->text);
    if (!text)
        return LS_FAIL_MEMORY(error);
    state->answers[state->include_count++] =
        (shaderc_include_result){source->label, strlen(source->label), text, strlen(text), NULL};
    state->token_count += source->token_count;
    return state->token_count <= LS_TOKEN_LIMIT || ls_fail_token_limit(error);
}

static shaderc_include_result *resolve_include(void *user, const char *requested, int type,
                                               const char *requester, size_t depth) {
    ls_compilation *state = user;
    if (open_include(state, requested, type == shaderc_include_type_standard, requester, depth))
        return &state->answers[state->include_count - 1];
    const char *why = state->failure.message;
    state->refusal = (shaderc_include_result){"", 0, why, strlen(why), NULL};
    return &state->refusal;
}

static void release_include(void *user, shaderc_include_result *answer) {
    (void)user;
    (void)answer;
}

static void define(shaderc_compile_options_t options, const char *name, const char *value) {
    value = value ? value : "1";
    shaderc_compile_options_add_macro_definition(options, name, strlen(name), value, strlen(value));
}

static void define_language(shaderc_compile_options_t options, ls_language language) {
    const char *names[LS_MOST_LANGUAGE_MACROS];
    for (size_t i = 0, count = ls_language_macros(language, names); i < count; i++)
        define(options, names[i], NULL);
    char version[32];
    snprintf(version, sizeof version, "%ld", language.version);
    define(options, LS_VERSION_MACRO, version);
}

// A texture takes its sampler along, as each image of a lab has one of its own.
static void configure_hlsl(shaderc_compile_options_t options) {
    shaderc_compile_options_set_source_language(options, shaderc_source_language_hlsl);
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    shaderc_compile_options_set_auto_combined_image_sampler(options, true);
    shaderc_compile_options_set_hlsl_functionality1(options, true); // which keeps the semantics
}

static void configure(shaderc_compile_options_t options, ls_compilation *state, const char *text) {
    const ls_shader_desc *desc = state->desc;
    static const shaderc_env_version first_to_take[] = {
        shaderc_env_version_vulkan_1_0, shaderc_env_version_vulkan_1_1,
        shaderc_env_version_vulkan_1_1, shaderc_env_version_vulkan_1_1,
        shaderc_env_version_vulkan_1_2, shaderc_env_version_vulkan_1_2,
        shaderc_env_version_vulkan_1_3};
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           first_to_take[state->minor_version]);
    shaderc_compile_options_set_target_spirv(
        options, (shaderc_spirv_version)(shaderc_spirv_version_1_0 | state->minor_version << 8));
    shaderc_compile_options_set_generate_debug_info(options);
    if (state->is_hlsl)
        configure_hlsl(options);
    else if (ls_lacks_vulkan_version(text)) // glslang refuses those, or prints its own insides
        shaderc_compile_options_set_forced_version_profile(options, 450, shaderc_profile_core);
    shaderc_compile_options_set_include_callbacks(options, resolve_include, release_include, state);
    if (state->language)
        define_language(options, *state->language);
    for (size_t i = 0; i < desc->define_count; i++)
        define(options, desc->defines[i].name, desc->defines[i].value);
    for (size_t i = 0; i < LS_FEATURE_COUNT; i++)
        if (desc->features & ls_features[i].bit)
            define(options, ls_features[i].macro, NULL);
}

// One for the whole process, and safe to share between threads. Releasing it would throw away
// glslang's tables of built-in functions, which take far longer to make than a shader to compile.
static shaderc_compiler_t compiler;

static void start_compiler(void) {
    compiler = shaderc_compiler_initialize();
}

static _Thread_local const char *path_in_compiler;

const char *ls_path_in_compiler(void) {
    return path_in_compiler;
}

typedef enum goal { PREPROCESS, COMPILE } goal;

// NULL on failure; else the caller releases it.
static shaderc_compilation_result_t run(ls_compilation *state, goal wanted, const char *text,
                                        ls_error *error) {
    static const shaderc_shader_kind kinds[] = {
        [LS_STAGE_VERTEX] = shaderc_vertex_shader,
        [LS_STAGE_GEOMETRY] = shaderc_geometry_shader,
        [LS_STAGE_FRAGMENT] = shaderc_fragment_shader,
        [LS_STAGE_COMPUTE] = shaderc_compute_shader,
    };
    const ls_source own = state->sources.items[0];
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_compiler);
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compilation_result_t result = NULL;
    state->include_count = 0;
    state->token_count = state->sources.items->token_count;
    text = text_for_compiler(state, text);
    if (compiler && options && text) {
        configure(options, state, text);
        path_in_compiler = own.path;
        result = (wanted == COMPILE ? shaderc_compile_into_spv
                                    : shaderc_compile_into_preprocessed_text)(
            compiler, text, strlen(text), kinds[state->stage], own.label, state->entry, options);
        path_in_compiler = NULL;
    }
    shaderc_compile_options_release(options);
    if (result &&
        shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success)
        return result;
    // shaderc tells of running out of memory by failing without a word.
    if (!result || !shaderc_result_get_error_message(result)[0] ||
        state->failure.status == LS_ERROR_OUT_OF_MEMORY)
        (void)LS_FAIL(error, LS_ERROR_OUT_OF_MEMORY, "out of memory while compiling '%s'",
                      own.path);
    else
        ls_explain_compile_log(shaderc_result_get_error_message(result), &state->sources, error);
    shaderc_result_release(result);
    return NULL;
}

char *ls_preprocess(ls_compilation *state, ls_error *error) {
    shaderc_compilation_result_t result = run(state, PREPROCESS, state->sources.items->text, error);
    if (!result)
        return NULL;
    char *text = strndup(shaderc_result_get_bytes(result), shaderc_result_get_length(result));
    shaderc_result_release(result);
    return text || LS_FAIL_MEMORY(error) ? text : NULL;
}

bool ls_read_sources(ls_compilation *state, const char *path, ls_error *error) {
    state->sources.folders = state->extras->folders.items;
    state->sources.folder_count = state->extras->folders.count;
    return ls_sources_add(&state->sources, path, state->desc->source, state->files, error) &&
           ls_sources_read_ahead(&state->sources, state->files, error) &&
           ls_measure_sources(&state->sources, state->desc, error) &&
           ls_check_strings(&state->sources, error);
}

bool ls_make_module(ls_compilation *state, const char *text, ls_shader *module, ls_error *error) {
    shaderc_compilation_result_t result = run(state, COMPILE, text, error);
    if (!result)
        return false;
    ls_shader compiled = {.words = (const void *)shaderc_result_get_bytes(result),
                          .word_count = shaderc_result_get_length(result) / sizeof(uint32_t)};
    ls_spirv_writer edited = {0};
    module->path = state->sources.items->path;
    module->source = state->sources.items->text;
    bool ok =
        ls_spirv_take(module, &edited, ls_embed_sources(&state->sources, &compiled, &edited)) &&
        ls_spirv_take(module, &edited, ls_expand_mixed_dots(module, &edited)) &&
        ls_spirv_take(module, &edited, ls_mend_narrow_types(module, &edited));
    shaderc_result_release(result);
    return ok || LS_FAIL_MEMORY(error);
}
