// Takes SPIR-V the way that a script's binary shader goes: validated, specialized, reflected and
// decoded by the simulator. A kernel that binds only buffers is run too. Then takes it as a .spv
// file, which is edited before it is validated.
#include "amber/spirv/module.h"
#include "base/random.h"
#include "fuzz/fuzz.h"
#include "gpu/unstable.h"
#include "shader/compile/compile.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_WORDS = 5, MOST_SLOTS = 8, BUFFER_BYTES = 1024 };

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

// Changed bytes seldom pass the validator. A changed operand or opcode often does.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    static const uint32_t extremes[] = {0,  1,  2,     3,       4,         31,         32,
                                        33, 64, 65536, 1 << 24, INT32_MAX, 0x80000000, UINT32_MAX};
    (void)capacity;
    uint32_t *words = (void *)bytes;
    size_t count = size / sizeof *words;
    if (count <= HEADER_WORDS)
        return size;
    uint32_t *word = &words[HEADER_WORDS + ls_random_bits(seed, 0) % (count - HEADER_WORDS)];
    uint64_t random = ls_random_bits(seed, 1);
    switch (ls_random_bits(seed, 2) % 4) {
    case 0: *word += (uint32_t)(random % 17) - 8; break;
    case 1: *word = extremes[random % LS_COUNT(extremes)]; break;
    case 2: *word = (*word & 0xFFFF0000) | (uint32_t)(random % 420); break; // a core opcode
    default: *word = words[random % count]; break;
    }
    return size;
}

static bool run(ls_device *device, const ls_shader *shader, ls_error *error) {
    static const uint32_t push[32] = {7, 3};
    ls_binding bindings[MOST_SLOTS];
    size_t count = LS_MIN(shader->slot_count, MOST_SLOTS);
    for (size_t i = 0; i < count; i++)
        bindings[i] = (ls_binding){
            shader->slots[i].set, shader->slots[i].binding,
            .buffer = ls_buffer_create(device, &(ls_buffer_desc){.size = BUFFER_BYTES}, error)};
    ls_pipeline *pipeline = ls_compute_pipeline_create_with(
        device, &(ls_compute_desc){.shader = shader}, &(ls_pipeline_extras){0}, error);
    ls_stream *stream = pipeline ? ls_stream_create(device, error) : NULL;
    if (stream)
        ls_dispatch(
            stream,
            &(ls_dispatch_desc){
                pipeline, {bindings, count, push, LS_MIN(shader->push.size, sizeof push)}, {2}});
    ls_ticket ticket = stream ? ls_submit(stream, error) : 0;
    bool ok = ticket && ls_wait(device, ticket, error);
    ls_stream_destroy(stream);
    ls_pipeline_destroy(pipeline);
    for (size_t i = 0; i < count; i++)
        ls_buffer_destroy(bindings[i].buffer);
    return ok;
}

static bool decode_for_drawing(ls_device *device, const ls_shader *shader, ls_error *error) {
    static ls_shader *plain;
    if (!plain)
        plain = ls_shader_create(
            &(ls_shader_desc){"plain.vert", "#version 450\nvoid main() { gl_Position = vec4(1); }"},
            error);
    ls_graphics_desc desc = {.vertex = shader->stage == LS_STAGE_VERTEX ? shader : plain,
                             .geometry = shader->stage == LS_STAGE_GEOMETRY ? shader : NULL,
                             .fragment = shader->stage == LS_STAGE_FRAGMENT ? shader : NULL,
                             .colors = {{LS_FORMAT_RGBA8}}};
    for (size_t i = 0; i < LS_MAX_ATTRIBUTES; i++)
        desc.attributes[i].format = LS_FORMAT_RGBA32F;
    ls_pipeline *pipeline =
        ls_graphics_pipeline_create_with(device, &desc, &(ls_pipeline_extras){0}, error);
    ls_pipeline_destroy(pipeline);
    return pipeline;
}

typedef struct file {
    const uint8_t *bytes;
    size_t size;
} file;

// Whatever source it names is itself.
static char *read_file(void *user, const char *path, size_t limit, size_t *size, ls_error *error) {
    (void)path, (void)limit, (void)error;
    const file *only = user;
    *size = only->size;
    char *copy = calloc(only->size + 1, 1);
    return copy ? memcpy(copy, only->bytes, only->size) : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static ls_device *device;
    device = device ? device : fuzz_open_simulator();
    ls_arena arena = {0};
    ls_error error = {0};
    const amber_module module = {memcpy(ls_xalloc(&arena, size + 1, 1), bytes, size),
                                 size / sizeof(uint32_t),
                                 {"shader.spv"}};
    bool is_valid = amber_validate(&module, &error);
    for (ls_stage type = LS_STAGE_VERTEX; is_valid && type <= LS_STAGE_COMPUTE; type++) {
        amber_module own = module;
        const amber_stage stage = {&(amber_shader){{"fuzzed"}}, .entry_point = "main"};
        ls_shader *shader =
            amber_specialize(&arena, &own, &stage, type, &error)
                ? ls_shader_from_spirv(own.place.file, NULL, own.words, own.word_count, &error)
                : NULL;
        fuzz_check(
            shader && (type == LS_STAGE_COMPUTE ? run : decode_for_drawing)(device, shader, &error),
            &error);
        ls_shader_destroy(shader);
    }
    ls_files files = {.read_instead = read_file, .user = &(file){bytes, size}};
    ls_shader *shader =
        ls_shader_compile(&(ls_shader_desc){"shader.spv"}, &(ls_shader_extras){0}, &files, &error);
    fuzz_check(shader, &error);
    ls_shader_destroy(shader);
    ls_files_finish(&files);
    ls_arena_finish(&arena);
    return 0;
}
