// SPIR-V that glslang never emits. Each file of assembly/ is a test; see assembler.h for their
// form.
// `; since 1.4` is the oldest version that one is valid in, and `; simulator only` spares a driver.
#include "assembler.h"
#include "gpu/unstable.h"
#include "vulkan/loop_guard.h"

#include <glob.h>

#define MAIN "%main = OpFunction %void None %Main\n%entry = OpLabel\n%lane = OpLoad %uint %index\n"
#define END "OpReturn\nOpFunctionEnd\n"

static assembly parts;

static ls_pipeline *create(ls_shader *shader) {
    ls_pipeline *pipeline = ls_compute_pipeline_create(
        device, &(ls_compute_desc){NULL, shader, &(ls_constant){0, 6}, 1}, &error);
    ls_shader_destroy(shader);
    return pipeline;
}

static void run_and_compare(ls_shader *shader, int minor) {
    uint32_t got[MOST_CHECKS][LANES];
    ls_buffer *buffer = make_buffer(sizeof got, NULL);
    ls_pipeline *pipeline = create(shader);
    MUST(pipeline);
    ls_dispatch(stream,
                &(ls_dispatch_desc){pipeline, {&(ls_binding){.buffer = buffer}, 1}, .groups = {1}});
    MUST(finish());
    MUST(ls_buffer_read(buffer, 0, sizeof got, got, &error));
    for (size_t i = 0; i < parts.check_count; i++)
        for (size_t lane = 0; lane < LANES; lane++)
            if (got[i][lane] != parts.expected[i][lane])
                fail_msg("SPIR-V 1.%d: %s is 0x%x in lane %zu, not 0x%x", minor, parts.names[i],
                         got[i][lane], lane, parts.expected[i][lane]);
}

static void check_rewriters(const ls_shader *shader, int minor) {
    ls_spirv_writer guarded = {0}, mended = {0};
    ls_shader between = *shader;
    assert_true(ls_vk_mend_shader(ls_vk_lavapipe_faults(""), &between, &mended));
    assert_true(ls_vk_add_guard_loop(&between, &(ls_vk_guard){.number = 1, .set = 1}, &guarded));
    must_be_valid(guarded.words.items, guarded.words.count, minor);
    free(guarded.words.items);
    free(mended.words.items);
}

static void run_file(void **state) {
    char piece[TEXT_SIZE] = "";
    FILE *file = fopen(*state, "r");
    assert_true(file && fread(piece, 1, sizeof piece - 1, file));
    fclose(file);
    if (strstr(piece, "; simulator only") && !ls_device_probe(device))
        skip();
    need(strstr(piece, "Int64") ? LS_FEATURE_INT64 : 0);
    need(strstr(piece, "Int8") ? LS_FEATURE_INT8 | LS_FEATURE_INT16 : 0);
    need(strstr(piece, "16BitAccess") ? LS_FEATURE_STORAGE16 : 0);
    need(strstr(piece, "Float64") ? LS_FEATURE_FLOAT64 : 0);
    need(strstr(piece, "VariablePointers") ? LS_FEATURE_VARIABLE_POINTERS : 0);
    const char *since = strstr(piece, "; since 1.");
    int oldest = since ? since[strlen("; since 1.")] - '0' : 0;
    for (int minor = oldest; minor <= NEWEST_MINOR; minor++) {
        ls_shader *shader = assemble(&parts, piece, minor);
        if (!ls_device_probe(device))
            check_rewriters(shader, minor);
        if (minor == oldest || minor == NEWEST_MINOR)
            run_and_compare(shader, minor);
        else
            ls_shader_destroy(shader);
    }
}

TEST(what_the_simulator_lacks_is_refused) {
    static const char *const cases[][2] = {
        {"%to = OpTypePointer Private %uint\n%none = OpUndef %to\n" MAIN
         "%p = OpAccessChain %to %none\n" END,
         "no variable"},
        {"%to = OpTypePointer Private %uint\n%p = OpVariable %to Private\n" MAIN
         "%x = OpBitcast %uint %p\n" END,
         "no number"},
    };
    if (!ls_device_probe(device))
        skip();
    for (size_t i = 0; i < LS_COUNT(cases); i++)
        MUST_FAIL(create(assemble(&parts, cases[i][0], 4)), LS_ERROR_UNSUPPORTED, cases[i][1]);
}

static bool is_on(ls_place place, const char *instruction) {
    const char *line = ls_text_line(place.text, place.line);
    const char *found = line ? strstr(line, instruction) : NULL;
    return found && found < strchr(line, '\n');
}

TEST(a_module_without_lines_is_told_by_its_disassembly) {
    ls_probe *probe = ls_device_probe(device);
    if (!probe) {
        skip();
        return;
    }
    results_findings findings = {0};
    uint64_t counts[RESULTS_TALLIES] = {0};
    probe->findings = &findings;
    probe->counts = counts;
    run_and_compare(
        assemble(&parts,
                 "%Empty = OpTypeStruct\n%Pair = OpTypeStruct %Empty %uint\n"
                 "%to_pair = OpTypePointer Workgroup %Pair\n%to = OpTypePointer Workgroup %uint\n"
                 "%pair = OpVariable %to_pair Workgroup\n" MAIN
                 "%p = OpAccessChain %to %pair %u1\nOpStore %p %lane\n"
                 "%a = OpUDiv %uint %u1 %lane\n%b = OpSRem %uint %u1 %lane\n" END,
                 0),
        0);
    const results_hazard *hazards = findings.hazards.items;
    assert_int_equal(findings.hazards.count, 3);
    for (size_t i = 0; i < findings.hazards.count; i++)
        assert_true(hazards[i].kind == RESULTS_RACE
                        ? is_on(hazards[i].place, "OpStore") && hazards[i].element[0] == '%' &&
                              strstr(hazards[i].element, ".1")
                        : is_on(hazards[i].place, strchr(hazards[i].what, '/') ? "UDiv" : "SRem"));
    assert_int_equal(findings.lines.count, 5);
    probe->findings = NULL;
    probe->counts = NULL;
    results_findings_finish(&findings);
}

TEST(every_way_to_write_an_output_is_reflected) {
    ls_shader *shader = assemble_module(
        "OpCapability Shader OpMemoryModel Logical GLSL450\n"
        "OpEntryPoint Vertex %main \"main\" %set %copied %chained %aliased %idle\n"
        "OpDecorate %set Location 0 OpDecorate %copied Location 1 OpDecorate %chained Location 2\n"
        "OpDecorate %aliased Location 3 OpDecorate %idle Location 4\n"
        "%void = OpTypeVoid %Main = OpTypeFunction %void %float = OpTypeFloat 32\n"
        "%to = OpTypePointer Output %float %one = OpConstant %float 1\n"
        "%to_own = OpTypePointer Private %float %own = OpVariable %to_own Private %one\n"
        "%set = OpVariable %to Output %one %copied = OpVariable %to Output\n"
        "%chained = OpVariable %to Output %aliased = OpVariable %to Output\n"
        "%idle = OpVariable %to Output %main = OpFunction %void None %Main %entry = OpLabel\n"
        "OpCopyMemory %copied %own %p = OpInBoundsAccessChain %to %chained OpStore %p %one\n"
        "%q = OpCopyObject %to %aliased OpStore %q %one\n" END,
        0);
    assert_int_equal(shader->output_count, 5);
    for (size_t i = 0; i < shader->output_count; i++)
        assert_int_equal(shader->outputs[i].used, shader->outputs[i].location < 4);
    ls_shader_destroy(shader);
}

int main(void) {
    struct CMUnitTest tests[64] = {
        DEVICE_TEST(what_the_simulator_lacks_is_refused),
        DEVICE_TEST(a_module_without_lines_is_told_by_its_disassembly),
        cmocka_unit_test(every_way_to_write_an_output_is_reflected),
    };
    size_t count = 3;
    glob_t files;
    if (glob(LOCKSTEP_CHECKOUT "/tests/sim/decode/assembly/*.spvasm", 0, NULL, &files) ||
        files.gl_pathc > LS_COUNT(tests) - count)
        return 1;
    for (char **path = files.gl_pathv; *path; path++)
        tests[count++] =
            (struct CMUnitTest){ls_path_name(*path), run_file, open_device, close_device, *path};
    int failures = RUN_DEVICE_TESTS(tests);
    globfree(&files);
    return failures;
}
