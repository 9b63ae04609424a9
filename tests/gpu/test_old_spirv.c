// SPIR-V 1.0, in which a storage buffer is a `BufferBlock` and an entry point lists no resources.
// The loop makes lavapipe's guard edit the module.
#include "shader/shader.h"
#include "shader/spirv_writer.h"
#include "support/support.h"

#include <stdlib.h>

#define EMIT(...) LS_SPIRV_EMIT(&writer, __VA_ARGS__)

// clang-format off
enum {
    MAIN = 1, VOID, FUNCTION, UINT, BOOL, BLOCK, BLOCK_POINTER, UINT_POINTER, BUFFER, ZERO, ONE,
    ENTRY, LOOP, AFTER, POINTER, LIMIT, BEFORE, COUNT, AGAIN, TWICE, BOUND
};
// clang-format on

// uint count = 0; do count++; while (count < word); word = count + count;
static ls_shader *assemble(void) {
    ls_spirv_writer writer = {.next_id = BOUND};
    ls_spirv_put(&writer, (uint32_t[]){SpvMagicNumber, 0x10000, 0, 0, 0}, LS_SPIRV_HEADER_WORDS);
    EMIT(SpvOpCapability, SpvCapabilityShader);
    EMIT(SpvOpMemoryModel, SpvAddressingModelLogical, SpvMemoryModelGLSL450);
    EMIT(SpvOpEntryPoint, SpvExecutionModelGLCompute, MAIN, 'm' | 'a' << 8 | 'i' << 16 | 'n' << 24,
         0);
    EMIT(SpvOpExecutionMode, MAIN, SpvExecutionModeLocalSize, 1, 1, 1);
    EMIT(SpvOpDecorate, BLOCK, SpvDecorationBufferBlock);
    EMIT(SpvOpMemberDecorate, BLOCK, 0, SpvDecorationOffset, 0);
    EMIT(SpvOpDecorate, BUFFER, SpvDecorationDescriptorSet, 3);
    EMIT(SpvOpDecorate, BUFFER, SpvDecorationBinding, 0);
    EMIT(SpvOpTypeVoid, VOID);
    EMIT(SpvOpTypeFunction, FUNCTION, VOID);
    EMIT(SpvOpTypeInt, UINT, 32, 0);
    EMIT(SpvOpTypeBool, BOOL);
    EMIT(SpvOpTypeStruct, BLOCK, UINT);
    EMIT(SpvOpTypePointer, BLOCK_POINTER, SpvStorageClassUniform, BLOCK);
    EMIT(SpvOpTypePointer, UINT_POINTER, SpvStorageClassUniform, UINT);
    EMIT(SpvOpVariable, BLOCK_POINTER, BUFFER, SpvStorageClassUniform);
    EMIT(SpvOpConstant, UINT, ZERO, 0);
    EMIT(SpvOpConstant, UINT, ONE, 1);
    EMIT(SpvOpFunction, VOID, MAIN, SpvFunctionControlMaskNone, FUNCTION);
    EMIT(SpvOpLabel, ENTRY);
    EMIT(SpvOpAccessChain, UINT_POINTER, POINTER, BUFFER, ZERO);
    EMIT(SpvOpLoad, UINT, LIMIT, POINTER);
    EMIT(SpvOpBranch, LOOP);
    EMIT(SpvOpLabel, LOOP);
    EMIT(SpvOpPhi, UINT, BEFORE, ZERO, ENTRY, COUNT, LOOP);
    EMIT(SpvOpIAdd, UINT, COUNT, BEFORE, ONE);
    EMIT(SpvOpULessThan, BOOL, AGAIN, COUNT, LIMIT);
    EMIT(SpvOpLoopMerge, AFTER, LOOP, SpvLoopControlMaskNone);
    EMIT(SpvOpBranchConditional, AGAIN, LOOP, AFTER);
    EMIT(SpvOpLabel, AFTER);
    EMIT(SpvOpIAdd, UINT, TWICE, COUNT, COUNT);
    EMIT(SpvOpStore, POINTER, TWICE);
    ls_spirv_emit(&writer, SpvOpReturn, NULL, 0);
    ls_spirv_emit(&writer, SpvOpFunctionEnd, NULL, 0);
    MUST(ls_spirv_end(&writer));
    ls_shader *shader =
        ls_shader_from_spirv("old.spv", NULL, writer.words.items, writer.words.count, &error);
    free(writer.words.items);
    MUST(shader);
    return shader;
}

TEST(a_loop_runs_in_the_first_version) {
    ls_shader *shader = assemble();
    ls_pipeline *pipeline =
        ls_compute_pipeline_create(device, &(ls_compute_desc){.shader = shader}, &error);
    ls_shader_destroy(shader);
    MUST(pipeline);
    uint32_t word = 21;
    ls_binding binding = {.set = 3, .buffer = make_buffer(sizeof word, &word)};
    ls_dispatch(stream, &(ls_dispatch_desc){pipeline, {&binding, 1}, {1}});
    MUST(finish() && ls_buffer_read(binding.buffer, 0, sizeof word, &word, &error));
    assert_int_equal(word, 42);
}

int main(void) {
    const struct CMUnitTest tests[] = {DEVICE_TEST(a_loop_runs_in_the_first_version)};
    return RUN_DEVICE_TESTS(tests);
}
