// GLSL and HLSL to SPIR-V through shaderc. The output keeps its line numbers, so that whatever
// happens on the device can be traced to the line that the user wrote. GLSL's is unoptimised.
#include "shader/compile/compile.h"

#include "base/text.h"
#include "shader/characters.h"
#include "shader/compile/binary.h"
#include "shader/compile/diagnostics.h"
#include "shader/compile/embed.h"
#include "shader/compile/hlsl.h"
#include "shader/compile/narrow.h"
#include "shader/features.h"
#include "shader/limits/measure.h"
#include "shader/opengl/dialect.h"
#include "shader/opengl/macros.h"
#include "shader/opengl/translate.h"
#include "shader/tokens.h"
#include "shader/validate.h"

#include <pthread.h>
#include <shaderc/shaderc.h>
#include <stdlib.h>
#include <string.h>

typedef struct job {
    const ls_shader_desc *desc;
    const ls_shader_extras *extras;
    ls_files *files;
    uint32_t minor_version; // of the SPIR-V that is wanted
    ls_dialect in_doubt;    // of a shader that could be either; Vulkan's allows no other
    ls_stage stage;
    ls_sources sources; // kept until the end, because an error may have to quote one

    // shaderc asks for each included file through a callback.
    shaderc_include_result answers[LS_INCLUDE_COUNT_LIMIT], refusal;
    size_t include_count, token_count;
    ls_error failure;

    const ls_language *language; // whose macros to define, if not Vulkan's
    const char *entry;
    bool is_hlsl, has_16_bit_types;
} job;

static const char *text_for_compiler(job *state, const char *text) {
    return state->language ? ls_respell_macros(text, *state->language, &state->sources.arena)
                           : text;
}

// The file has been read ahead, if it can be read, but is not yet recorded.
static bool read_include(job *state, const char *path, ls_error *error) {
    ls_files *files = state->files;
    if (!ls_sources_find(&state->sources, path))
        return ls_sources_add(&state->sources, path, NULL, files, error);
    return !files || files->read_instead || ls_files_note(files, path, error);
}

static bool open_include(job *state, const char *requested, bool is_angled, const char *requester,
                         size_t depth) {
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
    job *state = user;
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

ls_define *ls_find_define(const ls_defines *defines, const char *name) {
    for (size_t i = 0; i < defines->count; i++)
        if (ls_tokens_equal(ls_first_token(defines->items[i].name), ls_first_token(name)))
            return &defines->items[i];
    return NULL;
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
static void configure_hlsl(shaderc_compile_options_t options, const job *state) {
    shaderc_compile_options_set_source_language(options, shaderc_source_language_hlsl);
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    shaderc_compile_options_set_auto_combined_image_sampler(options, true);
    shaderc_compile_options_set_hlsl_functionality1(options, true); // which keeps the semantics
    shaderc_compile_options_set_hlsl_16bit_types(options, state->has_16_bit_types);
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
    if (state->is_hlsl)
        configure_hlsl(options, state);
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
    text = text_for_compiler(state, text);
    if (compiler && options && text) {
        configure(options, state, text);
        result = (wanted == COMPILE ? shaderc_compile_into_spv
                                    : shaderc_compile_into_preprocessed_text)(
            compiler, text, strlen(text), kinds[state->stage], own.label, state->entry, options);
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

// For the caller to free.
static char *preprocess(job *state, ls_error *error) {
    shaderc_compilation_result_t result = run(state, PREPROCESS, state->sources.items->text, error);
    if (!result)
        return NULL;
    char *text = strndup(shaderc_result_get_bytes(result), shaderc_result_get_length(result));
    shaderc_result_release(result);
    return text || LS_FAIL_MEMORY(error) ? text : NULL;
}

static bool translate_with(job *state, const ls_language *language, ls_translation *translation,
                           ls_error *error) {
    state->language = language;
    char *text = preprocess(state, error);
    state->language = NULL;
    bool ok = text && ls_translate_opengl(text, &state->sources, state->stage, state->in_doubt,
                                          translation, error);
    free(text);
    return ok;
}

// The macros depend on the dialect, and the dialect on what they leave of the text. So a shader
// whose version Vulkan has too is first read with Vulkan's.
static bool translate(job *state, ls_translation *translation, ls_error *error) {
    const ls_source own = state->sources.items[0];
    ls_language language = ls_language_of(own.text);
    if (!state->desc->stage && ls_path_has_extension(own.path, ".glsl") && !language.is_shadertoy)
        return fail_stage(own.path, error);
    if (state->in_doubt == LS_DIALECT_VULKAN || ls_is_plainly_vulkan(own.text))
        return true;
    if (!language.is_shadertoy && !ls_lacks_vulkan_version(own.text)) {
        if (!translate_with(state, NULL, translation, error))
            return false;
        if (!translation->text)
            return true;
        free(translation->text);
        translation->text = NULL;
        state->in_doubt = LS_DIALECT_OPENGL;
    }
    return translate_with(state, &language, translation, error);
}

// The compiler lets this through, though Vulkan forbids it and drivers ignore it.
static bool check_pixel_centres(const ls_shader *shader, ls_error *error) {
    LS_FOR_EACH_INSTRUCTION (words, shader)
        if (ls_spirv_opcode(words) == SpvOpExecutionMode &&
            words[2] == SpvExecutionModePixelCenterInteger) {
            (void)LS_FAIL_AT(error, ls_shader_place(shader, "pixel_center_integer"),
                             "Vulkan has no pixel_center_integer");
            return LS_HINT(error, "subtract 0.5 from gl_FragCoord.xy instead");
        }
    return true;
}

static bool read_sources(job *state, const char *path, ls_error *error) {
    state->sources.folders = state->extras->folders.items;
    state->sources.folder_count = state->extras->folders.count;
    return ls_sources_add(&state->sources, path, state->desc->source, state->files, error) &&
           ls_sources_read_ahead(&state->sources, state->files, error) &&
           ls_measure_sources(&state->sources, state->desc, error) &&
           ls_check_strings(&state->sources, error);
}

// The caller frees the module's words.
static bool make_module(job *state, const char *text, ls_shader *module, ls_error *error) {
    shaderc_compilation_result_t result = run(state, COMPILE, text, error);
    if (!result)
        return false;
    ls_shader compiled = {.words = (const void *)shaderc_result_get_bytes(result),
                          .word_count = shaderc_result_get_length(result) / sizeof(uint32_t)};
    ls_spirv_writer mended = {0}, embedded = {0};
    bool ok = ls_mend_narrow_types(&compiled, &mended);
    ls_spirv_adopt(&compiled, &mended);
    ok = ok && ls_embed_sources(&state->sources, &compiled, &embedded);
    free(mended.words.items);
    shaderc_result_release(result);
    module->path = state->sources.items->path;
    module->source = state->sources.items->text;
    module->words = embedded.words.items;
    module->word_count = embedded.words.count;
    return ok || LS_FAIL_MEMORY(error);
}

static ls_shader *compile_glsl(job *state, ls_error *error) {
    ls_translation translation = {LS_DIALECT_VULKAN};
    ls_shader module = {0}, *shader = NULL;
    if (translate(state, &translation, error) &&
        make_module(state, translation.text ? translation.text : state->sources.items->text,
                    &module, error))
        shader = translation.dialect == LS_DIALECT_OPENGL
                     ? ls_shader_from_translation(&module, translation.starts_at_zero, error)
                     : ls_shader_from_spirv(module.path, module.source, module.words,
                                            module.word_count, error);
    free(translation.text);
    free((void *)module.words);
    if (!shader || !check_pixel_centres(shader, error)) {
        ls_shader_destroy(shader);
        return NULL;
    }
    shader->dialect = translation.dialect;
    return shader;
}

static ls_shader *compile(const ls_shader_desc *desc, const ls_shader_extras *extras,
                          ls_files *files, uint32_t minor_version, ls_dialect in_doubt,
                          ls_error *error) {
    const char *path = desc->path ? desc->path : "shader";
    ls_stage stage = desc->stage ? desc->stage : ls_stage_of_path(path);
    if (stage < LS_STAGE_VERTEX || stage > LS_STAGE_COMPUTE) {
        fail_stage(path, error);
        return NULL;
    }
    job state = {desc, extras, files, minor_version, in_doubt, stage, .entry = "main"};
    ls_shader *shader = read_sources(&state, path, error) ? compile_glsl(&state, error) : NULL;
    ls_sources_finish(&state.sources);
    return shader;
}

// With no entry point in sight, a slip in the text is the likelier cause, and the compiler finds
// it.
static bool fail_no_entry(job *state, ls_error *error) {
    ls_error slip = {0};
    shaderc_result_release(run(state, COMPILE, state->sources.items->text, &slip));
    if (slip.line && error)
        *error = slip;
    return !slip.line &&
           (LS_FAIL_IN(error, state->desc->path, "cannot tell this shader's stage") ||
            LS_HINT(error,
                    "give a function [numthreads], or an output of SV_Position or SV_Target; "
                    "or call it main, and name the file like k.frag.hlsl"));
}

static bool choose_function(job *state, const char *text, uint32_t *stages, ls_error *error) {
    const ls_shader_names *wanted = &state->extras->entries;
    ls_entries entries = {0};
    bool ok =
        ls_find_hlsl_entries(text, state->desc, wanted, &state->sources.arena, &entries, error) &&
        (entries.count || fail_no_entry(state, error));
    const ls_entry *entry =
        ok ? ls_choose_entry(&entries, state->desc, wanted, stages, error) : NULL;
    if (entry) {
        state->entry = entry->name;
        state->stage = entry->stage;
        state->has_16_bit_types = ls_hlsl_has_16_bit_types(text);
    }
    free(entries.items);
    return entry != NULL;
}

// glslang knows HLSL less well than GLSL, so what it makes is validated. Its byte-address buffers
// are not valid after SPIR-V 1.3.
static ls_shader *compile_hlsl(const ls_shader_desc *desc, const ls_shader_extras *extras,
                               ls_files *files, ls_error *error) {
    job state = {desc,           extras, files, 3, .stage = LS_STAGE_COMPUTE, .entry = "main",
                 .is_hlsl = true};
    ls_shader module = {0}, *shader = NULL;
    char *text = read_sources(&state, desc->path, error) ? preprocess(&state, error) : NULL;
    if (text && choose_function(&state, text, &module.stages_of_file, error) &&
        make_module(&state, state.sources.items->text, &module, error) &&
        ls_validate_spirv(module.words, module.word_count, &(size_t){0}, error))
        shader = ls_shader_import(
            &module, &(ls_import){{state.entry, state.stage}, true, extras->is_wired_by_name, text},
            error);
    if (!shader)
        ls_error_locate(error, (ls_place){.file = desc->path});
    free((void *)module.words);
    free(text);
    ls_sources_finish(&state.sources);
    return shader;
}

ls_shader *ls_shader_compile_to(const ls_shader_desc *desc, const ls_shader_extras *extras,
                                uint32_t minor_version, ls_files *files, ls_error *error) {
    return compile(desc, extras, files, minor_version, LS_DIALECT_VULKAN, error);
}

ls_shader *ls_shader_compile(const ls_shader_desc *desc, const ls_shader_extras *extras,
                             ls_files *files, ls_error *error) {
    const char *path = desc->path && desc->stage <= LS_STAGE_COMPUTE ? desc->path : "";
    if (!desc->source && ls_path_has_extension(path, ".spv"))
        return ls_shader_from_binary(desc, extras, files, error);
    if (ls_path_has_extension(path, ".hlsl"))
        return compile_hlsl(desc, extras, files, error);
    return compile(desc, extras, files, LS_SPIRV_MINOR_VERSION,
                   extras->is_beside_opengl ? LS_DIALECT_OPENGL : LS_DIALECT_EITHER, error);
}

ls_shader *ls_shader_create(const ls_shader_desc *desc, ls_error *error) {
    ls_shader *shader = ls_shader_compile(desc, &(ls_shader_extras){0}, NULL, error);
    if (!shader || ls_check_bindings_are_written(shader, error))
        return shader;
    ls_shader_destroy(shader);
    return NULL;
}
