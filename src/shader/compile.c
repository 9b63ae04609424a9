// GLSL to SPIR-V through shaderc. The output is unoptimised and keeps its line numbers, so that
// whatever happens on the device can be traced to the line that the user wrote.
#include "base/text.h"
#include "shader/characters.h"
#include "shader/diagnostics.h"
#include "shader/dialect.h"
#include "shader/features.h"
#include "shader/macros.h"
#include "shader/measure.h"
#include "shader/opengl.h"
#include "shader/rewrite.h"

#include <pthread.h>
#include <shaderc/shaderc.h>
#include <stdlib.h>
#include <string.h>

typedef struct job {
    const ls_shader_desc *desc;
    ls_files *files;
    uint32_t minor_version; // of the SPIR-V that is wanted
    ls_dialect in_doubt;    // of a shader that could be either; Vulkan's allows no other
    ls_stage stage;
    ls_sources sources; // kept until the end, because an error may have to quote one

    // shaderc asks for each included file through a callback.
    shaderc_include_result answers[LS_INCLUDE_COUNT_LIMIT], refusal;
    size_t include_count, token_count;
    ls_error failure;
} job;

// Measuring has read the file already, if it can be read, but left it unrecorded.
static bool read_include(job *state, const char *path, ls_error *error) {
    ls_files *files = state->files;
    if (!ls_sources_find(&state->sources, path))
        return ls_sources_add(&state->sources, path, NULL, files, error);
    return !files || files->read_instead || ls_files_note(files, path, error);
}

static bool open_include(job *state, const char *requested, const char *requester, size_t depth) {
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
    if (!ls_path_beside(path, (from ? from : state->sources.items)->path, requested, error) ||
        !read_include(state, path, error))
        return LS_FAIL(error, error->status, "%s: %s", error->file, error->message);
    const ls_source *source = ls_sources_find(&state->sources, path);
    state->answers[state->include_count++] = (shaderc_include_result){
        source->label, strlen(source->label), source->text, strlen(source->text), NULL};
    state->token_count += source->token_count;
    return state->token_count <= LS_TOKEN_LIMIT || ls_fail_token_limit(error);
}

static shaderc_include_result *resolve_include(void *user, const char *requested, int type,
                                               const char *requester, size_t depth) {
    (void)type; // <name> and "name" both look beside the including file
    job *state = user;
    if (open_include(state, requested, requester, depth))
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

// GLSL before 4.20 (ES 3.10) has no bindings and no compute, and glslang prints its own insides to
// standard output over it. Such a shader, or one with no #version, is read as 4.50.
static bool is_too_old(const char *text) {
    long version = ls_glsl_version(text);
    return version < 420 && version != 310 && version != 320;
}

static void configure(shaderc_compile_options_t options, job *state, const char *text) {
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
    if (is_too_old(text))
        shaderc_compile_options_set_forced_version_profile(options, 450, shaderc_profile_core);
    shaderc_compile_options_set_include_callbacks(options, resolve_include, release_include, state);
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

typedef enum goal { PREPROCESS, COMPILE } goal;

// NULL on failure; else the caller releases it.
static shaderc_compilation_result_t run(job *state, goal wanted, const char *text,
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
    if (compiler && options) {
        configure(options, state, text);
        result =
            (wanted == COMPILE ? shaderc_compile_into_spv : shaderc_compile_into_preprocessed_text)(
                compiler, text, strlen(text), kinds[state->stage], own.label, "main", options);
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

static bool fail_stage(const char *path, ls_error *error) {
    (void)LS_FAIL_IN(error, path, "cannot tell this shader's stage");
    return LS_HINT(error, "end its name in .vert or .vs, .geom or .gs, .frag or .fs, or .comp; "
                          "a .glsl file must have Shadertoy's mainImage");
}

// Gives text for the caller to free, or none if the shader needs no translation.
static bool preprocess(job *state, char **text, ls_error *error) {
    const ls_source own = state->sources.items[0];
    if (!state->desc->stage && ls_path_has_extension(own.path, ".glsl") &&
        !ls_is_shadertoy(own.text))
        return fail_stage(own.path, error);
    if (state->in_doubt == LS_DIALECT_VULKAN || ls_is_plainly_vulkan(own.text))
        return true;
    shaderc_compilation_result_t result = run(state, PREPROCESS, own.text, error);
    if (!result)
        return false;
    *text = strndup(shaderc_result_get_bytes(result), shaderc_result_get_length(result));
    shaderc_result_release(result);
    return *text || LS_FAIL_MEMORY(error);
}

// The arithmetic that turns y can garble the error in a wrong argument, or hide it by making a
// vector of a scalar. So the shader must first compile without it.
static bool compiles_as_written(job *state, const char *preprocessed, ls_error *error) {
    ls_translation_desc desc = {state->stage, state->in_doubt, .keeps_axes = true};
    ls_translation plain = {0};
    if (!ls_translate_opengl(preprocessed, &state->sources, desc, &plain, error))
        return false;
    shaderc_compilation_result_t result = run(state, COMPILE, plain.text, error);
    bool compiles = result;
    shaderc_result_release(result);
    free(plain.text);
    return compiles;
}

static bool translate(job *state, ls_translation *translation, ls_error *error) {
    char *text = NULL;
    if (!preprocess(state, &text, error))
        return false;
    if (!text)
        return true;
    ls_translation_desc desc = {state->stage, state->in_doubt};
    bool ok =
        ls_translate_opengl(text, &state->sources, desc, translation, error) &&
        (translation->dialect != LS_DIALECT_OPENGL || compiles_as_written(state, text, error));
    free(text);
    return ok;
}

static ls_shader *compile_sources(job *state, ls_error *error) {
    ls_translation translation = {LS_DIALECT_VULKAN};
    if (!ls_measure_sources(&state->sources, state->desc, state->files, error) ||
        !ls_check_strings(&state->sources, error))
        return NULL;
    const ls_source own = state->sources.items[0];
    shaderc_compilation_result_t result = NULL;
    if (translate(state, &translation, error))
        result = run(state, COMPILE, translation.text ? translation.text : own.text, error);
    free(translation.text);
    if (!result)
        return NULL;
    ls_words words = {0};
    ls_shader *shader = NULL;
    if (ls_restore_sources(&state->sources, (const void *)shaderc_result_get_bytes(result),
                           shaderc_result_get_length(result) / sizeof(uint32_t), &words) ||
        LS_FAIL_MEMORY(error))
        shader = (translation.dialect == LS_DIALECT_OPENGL
                      ? ls_shader_from_translation
                      : ls_shader_from_spirv)(own.path, own.text, words.items, words.count, error);
    free(words.items);
    if (shader)
        shader->dialect = translation.dialect;
    shaderc_result_release(result);
    return shader;
}

static ls_shader *compile(const ls_shader_desc *desc, ls_files *files, uint32_t minor_version,
                          ls_dialect in_doubt, ls_error *error) {
    const char *path = desc->path ? desc->path : "shader";
    ls_stage stage = desc->stage ? desc->stage : ls_stage_of_path(path);
    if (stage < LS_STAGE_VERTEX || stage > LS_STAGE_COMPUTE) {
        fail_stage(path, error);
        return NULL;
    }
    job *state = malloc(sizeof *state);
    if (!state) {
        (void)LS_FAIL_MEMORY(error);
        return NULL;
    }
    *state = (job){desc, files, minor_version, in_doubt, stage};
    ls_shader *shader = ls_sources_add(&state->sources, path, desc->source, files, error)
                            ? compile_sources(state, error)
                            : NULL;
    ls_sources_finish(&state->sources);
    free(state);
    return shader;
}

ls_shader *ls_shader_compile_to(const ls_shader_desc *desc, uint32_t minor_version, ls_files *files,
                                ls_error *error) {
    return compile(desc, files, minor_version, LS_DIALECT_VULKAN, error);
}

ls_shader *ls_shader_compile(const ls_shader_desc *desc, ls_files *files, ls_error *error) {
    return compile(desc, files, LS_SPIRV_MINOR_VERSION, LS_DIALECT_EITHER, error);
}

ls_shader *ls_shader_compile_beside_opengl(const ls_shader_desc *desc, ls_files *files,
                                           ls_error *error) {
    return compile(desc, files, LS_SPIRV_MINOR_VERSION, LS_DIALECT_OPENGL, error);
}

ls_shader *ls_shader_create(const ls_shader_desc *desc, ls_error *error) {
    ls_shader *shader = ls_shader_compile(desc, NULL, error);
    if (!shader || ls_check_bindings_are_written(shader, error))
        return shader;
    ls_shader_destroy(shader);
    return NULL;
}
