// Optimised SPIR-V, with its phis, merged returns and inlined calls, gives what the plain does.
// Arguments name other kernels to try, with the bindings of optimised.comp.
#include "base/random.h"
#include "shader/shader.h"
#include "support/support.h"

#include <shaderc/shaderc.h>
#include <string.h>

enum { GROUPS = 2, THREADS = 80, WORDS = THREADS * 20 };

static char **paths = (char *[]){LOCKSTEP_CHECKOUT "/tests/sim/decode/optimised.comp", NULL};

static ls_shader *optimise(const ls_shader *plain, shaderc_env_version version) {
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, version);
    shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_performance);
    shaderc_compilation_result_t result =
        shaderc_compile_into_spv(compiler, plain->source, strlen(plain->source),
                                 shaderc_compute_shader, plain->path, "main", options);
    assert_string_equal(shaderc_result_get_error_message(result), "");
    ls_shader *shader =
        ls_shader_from_spirv(plain->path, NULL, (const void *)shaderc_result_get_bytes(result),
                             shaderc_result_get_length(result) / sizeof(uint32_t), &error);
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
    return shader;
}

static void run(const ls_shader *shader, uint32_t result[WORDS]) {
    uint32_t data[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        data[i] = (uint32_t)ls_random_bits(1, i);
    ls_binding bindings[] = {{.buffer = make_buffer(sizeof data, data)},
                             {.binding = 1, .buffer = make_buffer(WORDS * sizeof *result, NULL)}};
    MUST(shader);
    ls_pipeline *pipeline =
        ls_compute_pipeline_create(device, &(ls_compute_desc){.shader = shader}, &error);
    MUST(pipeline);
    ls_dispatch(stream, &(ls_dispatch_desc){pipeline, {bindings, 2}, .groups = {GROUPS}});
    MUST(finish());
    MUST(ls_buffer_read(bindings[1].buffer, 0, WORDS * sizeof *result, result, &error));
}

TEST(optimising_changes_no_result) {
    static const shaderc_env_version versions[] = {shaderc_env_version_vulkan_1_0,
                                                   shaderc_env_version_vulkan_1_3};
    for (char **path = paths; *path; path++) {
        uint32_t want[WORDS], got[WORDS];
        ls_shader *plain = ls_shader_create(&(ls_shader_desc){.path = *path}, &error);
        run(plain, want);
        for (size_t i = 0; i < LS_COUNT(versions); i++) {
            ls_shader *optimised = optimise(plain, versions[i]);
            run(optimised, got);
            if (memcmp(got, want, sizeof want) != 0)
                fail_msg("%s differs", *path);
            ls_shader_destroy(optimised);
        }
        ls_shader_destroy(plain);
    }
}

int main(int argc, char **argv) {
    paths = argc > 1 ? argv + 1 : paths;
    const struct CMUnitTest tests[] = {DEVICE_TEST(optimising_changes_no_result)};
    return RUN_DEVICE_TESTS(tests);
}
