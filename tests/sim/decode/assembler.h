// Makes a whole module of a piece of SPIR-V assembly, for any version from 1.0 to 1.6.
//
// The piece defines %main, which eight invocations run. Its capabilities and decorations may stand
// anywhere. `; %x is 5` stores %x and expects that in every lane, and eight values are one for each
// lane. They are floats if they have a point, and bools if they are `true` or `false`. A lane that
// never comes there leaves 0.
#pragma once

#include "base/text.h"
#include "shader/shader.h"
#include "support/support.h"

#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = 8, MOST_CHECKS = 64, NEWEST_MINOR = 6, TEXT_SIZE = 1 << 15 };

typedef struct assembly {
    char capabilities[1024], decorations[4096], code[TEXT_SIZE];
    char names[MOST_CHECKS][32];
    uint32_t expected[MOST_CHECKS][LANES], check_count;
} assembly;

#define ADD(text, ...) ls_text_append(text, sizeof(text), __VA_ARGS__)

static void add_check(assembly *parts, const char *name, char *values) {
    uint32_t check = parts->check_count++, *expected = parts->expected[check];
    assert_true(check < MOST_CHECKS);
    ADD(parts->names[check], "%s", name);
    bool is_bool = strstr(values, "true") || strstr(values, "false"), is_real = strchr(values, '.');
    for (size_t lane = 0; lane < LANES; lane++) {
        const char *word = strtok(lane ? NULL : values, " ");
        expected[lane] = !word     ? expected[0]
                         : is_bool ? *word == 't'
                         : is_real ? (ls_constant_bits){.f32 = strtof(word, NULL)}.word
                                   : (uint32_t)strtoll(word, NULL, 0);
    }
    ADD(parts->code,
        is_bool   ? "%%word%u = OpSelect %%uint %s %%u1 %%u0\n"
        : is_real ? "%%word%u = OpBitcast %%uint %s\n"
                  : "%%word%u = OpIAdd %%uint %s %%u0\n",
        check, name);
    ADD(parts->code, "%%put%u = OpFunctionCall %%void %%put %%u%u %%word%u\n", check, check, check);
}

static void sort_lines(assembly *parts, const char *text) {
    *parts = (assembly){0};
    for (size_t length = 0; *text; text += length + (text[length] != '\0')) {
        char line[256] = "", name[32], values[200];
        length = strcspn(text, "\n");
        ADD(line, "%.*s", (int)length, text);
        if (sscanf(line, " ; %31s is %199[^\n]", name, values) == 2 && *name == '%')
            add_check(parts, name, values);
        else if (strstr(line, "OpCapability") || strstr(line, "OpExtension"))
            ADD(parts->capabilities, "%s\n", line);
        else if (strstr(line, "Decorat") || strstr(line, "OpString"))
            ADD(parts->decorations, "%s\n", line);
        else
            ADD(parts->code, "%s\n", line);
    }
}

// The entry point lists its inputs, and from 1.4 every global variable.
static void list_globals(const char *code, int minor, char *list, size_t size) {
    for (const char *line = code; line; line = ls_text_line(line, 2)) {
        char name[32], storage[32];
        if (sscanf(line, "%31s = OpVariable %*s %31s", name, storage) == 2 &&
            (minor < 4 ? strcmp(storage, "Input") == 0 : strcmp(storage, "Function") != 0) &&
            *name == '%')
            ls_text_append(list, size, " %s", name);
    }
}

static const char *write_module(const assembly *parts, int minor) {
    static char text[2 * TEXT_SIZE];
    const char *storage = minor < 3 ? "Uniform" : "StorageBuffer";
    bool has_model = strstr(parts->capabilities, "VulkanMemoryModel");
    text[0] = '\0';
    ADD(text,
        "OpCapability Shader\n%s%%glsl = OpExtInstImport \"GLSL.std.450\"\n"
        "OpMemoryModel Logical %s\nOpEntryPoint GLCompute %%main \"main\" %%index%s",
        parts->capabilities, has_model ? "Vulkan" : "GLSL450", minor < 4 ? "" : " %results");
    list_globals(parts->code, minor, text, sizeof text);
    ADD(text,
        "\nOpExecutionMode %%main LocalSize %d 1 1\n%s"
        "OpDecorate %%index BuiltIn LocalInvocationIndex\nOpDecorate %%Words ArrayStride 4\n"
        "OpDecorate %%Results %s\nOpMemberDecorate %%Results 0 Offset 0\n"
        "OpDecorate %%results DescriptorSet 0\nOpDecorate %%results Binding 0\n",
        strstr(parts->decorations, "WorkgroupSize") ? 1 : LANES, parts->decorations,
        minor < 3 ? "BufferBlock" : "Block");
    ADD(text,
        "%s%%void = OpTypeVoid\n%%bool = OpTypeBool\n%%uint = OpTypeInt 32 0\n"
        "%%int = OpTypeInt 32 1\n%%float = OpTypeFloat 32\n%%Main = OpTypeFunction %%void\n"
        "%%Put = OpTypeFunction %%void %%uint %%uint\n%%Words = OpTypeRuntimeArray %%uint\n"
        "%%Results = OpTypeStruct %%Words\n%%to_results = OpTypePointer %s %%Results\n"
        "%%to_word = OpTypePointer %s %%uint\n%%results = OpVariable %%to_results %s\n"
        "%%to_input = OpTypePointer Input %%uint\n%%index = OpVariable %%to_input Input\n"
        "%%true = OpConstantTrue %%bool\n%%false = OpConstantFalse %%bool\n",
        strstr(parts->decorations, "OpString") ? "OpLine %file 1 1\n" : "", storage, storage,
        storage);
    for (int i = 0; i < MOST_CHECKS; i++)
        ADD(text, "%%u%d = OpConstant %%uint %d\n", i, i);
    ADD(text,
        "%s%%put = OpFunction %%void None %%Put\n%%put_row = OpFunctionParameter %%uint\n"
        "%%put_word = OpFunctionParameter %%uint\n%%put_entry = OpLabel\n"
        "%%put_lane = OpLoad %%uint %%index\n%%put_first = OpIMul %%uint %%put_row %%u%d\n"
        "%%put_at = OpIAdd %%uint %%put_first %%put_lane\n"
        "%%put_to = OpAccessChain %%to_word %%results %%u0 %%put_at\n"
        "OpStore %%put_to %%put_word\nOpReturn\nOpFunctionEnd\n",
        parts->code, LANES);
    return text;
}

static spv_context context_for(int minor) {
    static const spv_target_env versions[] = {
        SPV_ENV_VULKAN_1_0, SPV_ENV_UNIVERSAL_1_1,        SPV_ENV_UNIVERSAL_1_2,
        SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1_SPIRV_1_4, SPV_ENV_VULKAN_1_2,
        SPV_ENV_VULKAN_1_3};
    return spvContextCreate(versions[minor]);
}

static void must_be_valid(const uint32_t *words, size_t count, int minor) {
    spv_context context = context_for(minor);
    spv_diagnostic problem = NULL;
    if (spvValidateBinary(context, words, count, &problem))
        fail_msg("SPIR-V 1.%d: %s", minor, problem->error);
    spvContextDestroy(context);
}

static ls_shader *assemble_module(const char *text, int minor) {
    spv_context context = context_for(minor);
    spv_binary binary = NULL;
    spv_diagnostic problem = NULL;
    if (spvTextToBinary(context, text, strlen(text), &binary, &problem))
        fail_msg("SPIR-V 1.%d: %s", minor, problem->error);
    must_be_valid(binary->code, binary->wordCount, minor);
    ls_shader *shader =
        ls_shader_from_spirv("test.spvasm", NULL, binary->code, binary->wordCount, &error);
    spvBinaryDestroy(binary);
    spvContextDestroy(context);
    MUST(shader);
    return shader;
}

static ls_shader *assemble(assembly *parts, const char *piece, int minor) {
    sort_lines(parts, piece);
    return assemble_module(write_module(parts, minor), minor);
}
