// Fails each of the library's allocations in turn. A job must then say that memory is out, or still
// give the right answer; the same device must do it rightly afterwards; and nothing may leak.
// The linker sends the library's calls to the __wrap_ functions here.
#include "base/arena.h"
#include "gpu/unstable.h"
#include "support/support.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_long live;   // allocations that have not been freed
static long until_failure; // 0 is never
static bool has_failed;

static bool fails_now(void) {
    bool fails = until_failure > 0 && --until_failure == 0;
    has_failed |= fails;
    return fails;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
// bugprone-macro-parentheses)
#define WRAP(name, parameters, arguments, is_new)                                                  \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        void *memory = fails_now() ? NULL : __real_##name arguments;                               \
        live += memory && (is_new);                                                                \
        return memory;                                                                             \
    }

WRAP(malloc, (size_t size), (size), true)
WRAP(calloc, (size_t count, size_t size), (count, size), true)
WRAP(realloc, (void *old, size_t size), (old, size), !old)
WRAP(strdup, (const char *text), (text), true)
// Any piece of an arena may be the one that needs a new block.
WRAP(ls_arena_try_alloc, (ls_arena * arena, size_t count, size_t size), (arena, count, size), false)
WRAP(ls_arena_try_copy, (ls_arena * arena, const void *data, size_t size), (arena, data, size),
     false)

void __real_free(void *memory);
void __wrap_free(void *memory) {
    live -= memory != NULL;
    __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
// bugprone-macro-parentheses)

enum { COUNT = 64, SIDE = 4 };

static ls_buffer *buffer_of(size_t size, const void *data) {
    return ls_buffer_create(device, &(ls_buffer_desc){"data", size, data}, &error);
}

static ls_shader *shader_of(const char *path, const char *source) {
    const ls_define twice = {"FACTOR", "2"};
    return ls_shader_create(&(ls_shader_desc){path, source, .defines = &twice, .define_count = 1},
                            &error);
}

static void ring(void *user) {
    (void)user;
}

static bool compute(void) {
    uint32_t numbers[COUNT];
    const uint32_t added = 5;
    for (uint32_t i = 0; i < COUNT; i++)
        numbers[i] = i;
    ls_shader *shader = shader_of(
        "reverse.comp",
        "#version 450\n"
        "layout(local_size_x_id = 0) in;\n"
        "layout(binding = 0) buffer X { uint x[]; };\n"
        "layout(push_constant) uniform P { uint added; };\n"
        "shared uint tile[64];\n"
        "shared float inverses[64];\n"
        "uint scaled(uint v) { uint s = 0; for (int i = 0; i < FACTOR; i++) s += v; return s; }\n"
        "void main() {\n"
        "    uint t = gl_LocalInvocationID.x;\n"
        "    tile[t] = scaled(x[t]);\n"
        "    inverses[t] = 1 / float(t);\n" // the simulator follows an infinity, and fences
        "    memoryBarrier();\n"
        "    barrier();\n"
        "    atomicExchange(x[t], tile[63 - t] + added + uint(inverses[63 - t] < 0));\n"
        "    memoryBarrier();\n"
        "}");
    ls_compute_desc desc = {"reverse", shader, &(ls_constant){0, COUNT}, 1};
    ls_pipeline *pipeline = shader ? ls_compute_pipeline_create(device, &desc, &error) : NULL;
    ls_shader_destroy(shader);
    ls_binding x = {.buffer = pipeline ? buffer_of(sizeof numbers, NULL) : NULL};
    if (!x.buffer || !ls_buffer_write(x.buffer, 0, sizeof numbers, numbers, &error))
        return false;
    size_t span = ls_measure_begin(stream, LS_MEASURE_TIME_AND_COUNTERS);
    ls_dispatch(stream, &(ls_dispatch_desc){pipeline, {&x, 1, &added, sizeof added}, {1}});
    ls_measure_end(stream);
    ls_ticket ticket = ls_submit(stream, &error);
    if (!ticket || !ls_notify(device, ticket, ring, NULL, &error) ||
        !ls_measured_time(stream, span, &(double){0}, &error) ||
        !ls_buffer_read(x.buffer, 0, sizeof numbers, numbers, &error))
        return false;
    for (uint32_t i = 0; i < COUNT; i++)
        assert_int_equal(numbers[i], 2 * (COUNT - 1 - i) + added);
    return true;
}

static bool use_kernels(void) {
    int32_t numbers[COUNT];
    int64_t total = 0;
    for (int32_t i = 0; i < COUNT; i++)
        numbers[i] = i;
    ls_buffer *from = buffer_of(sizeof numbers, numbers), *to = buffer_of(sizeof numbers, NULL);
    if (!from || !to)
        return false;
    ls_transpose(stream, 2, COUNT / 2, sizeof *numbers, from, to);
    ls_reduce(stream, LS_REDUCE_SUM, LS_I32, COUNT, to, from);
    if (!finish() || !ls_buffer_read(to, 0, sizeof numbers, numbers, &error) ||
        !ls_buffer_read(from, 0, sizeof total, &total, &error))
        return false;
    assert_int_equal(total, COUNT * (COUNT - 1) / 2);
    for (int32_t i = 0; i < COUNT; i++)
        assert_int_equal(numbers[i], i % 2 * (COUNT / 2) + i / 2);
    return true;
}

static ls_pipeline *make_painter(void) {
    ls_shader *vertex =
        shader_of("cover.vert", "#version 450\n"
                                "layout(location = 0) in vec2 corner;\n"
                                "layout(location = 0) out vec2 uv;\n"
                                "void main() { uv = corner; gl_Position = vec4(corner, 0.5, 1); }");
    ls_shader *fragment = shader_of("paint.frag", "#version 450\n"
                                                  "layout(binding = 0) uniform sampler2D paint;\n"
                                                  "layout(location = 0) in vec2 uv;\n"
                                                  "layout(location = 0) out vec4 color;\n"
                                                  "void main() { color = texture(paint, uv); }");
    ls_graphics_desc desc = {.attributes = {{LS_FORMAT_RG32F}},
                             .vertex = vertex,
                             .fragment = fragment,
                             .samples = 4,
                             .depth_format = LS_FORMAT_D32,
                             .depth = {LS_COMPARE_LESS, true},
                             .colors = {{LS_FORMAT_RGBA8}}};
    ls_pipeline *made =
        vertex && fragment ? ls_graphics_pipeline_create(device, &desc, &error) : NULL;
    ls_shader_destroy(vertex);
    ls_shader_destroy(fragment);
    return made;
}

static ls_image *image_of(ls_image_desc desc) {
    desc.width = desc.height = SIDE;
    return ls_image_create(device, &desc, &error);
}

static bool draw(void) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    static const uint32_t indices[] = {0, 1, 2};
    uint8_t paint[SIDE * SIDE * 4], pixels[sizeof paint];
    memset(paint, 200, sizeof paint);
    ls_binding texture = {.image = image_of((ls_image_desc){.mipmaps = true, .data = paint}),
                          .sampler = ls_sampler_create(device, &(ls_sampler_desc){0}, &error)};
    ls_draw_desc desc = {make_painter(),
                         {&texture, 1},
                         {{buffer_of(sizeof corners, corners)}},
                         {buffer_of(sizeof indices, indices)},
                         .count = 3,
                         .colors = {image_of((ls_image_desc){.samples = 4})},
                         .depth = image_of((ls_image_desc){.format = LS_FORMAT_D32, .samples = 4})};
    ls_image *resolved = image_of((ls_image_desc){0});
    if (!texture.image || !texture.sampler || !desc.pipeline || !desc.attributes[0].buffer ||
        !desc.indices.buffer || !desc.colors[0] || !desc.depth || !resolved)
        return false;
    ls_clear(stream, desc.depth, (double[4]){1});
    ls_draw(stream, &desc);
    ls_resolve(stream, desc.colors[0], resolved);
    if (!finish() || !ls_image_read(resolved, sizeof pixels, pixels, &error))
        return false;
    assert_memory_equal(pixels, paint, sizeof paint);
    return true;
}

static bool read_shaders(void) {
    ls_shader *shader = ls_shader_create(
        &(ls_shader_desc){LOCKSTEP_CHECKOUT "/shaders/kernels/daxpy.comp"}, &error);
    ls_shader_destroy(shader);
    if (!shader)
        return false;
    assert_null(shader_of("wrong.comp", "#version 450\nvoid main() { nothing; }"));
    return error.status == LS_ERROR_INPUT && error.line == 2;
}

static void must_be_for_want_of_memory(long turn) {
    if (has_failed && error.status == LS_ERROR_OUT_OF_MEMORY)
        return;
    ls_error_print(&error, stderr);
    fail_msg("allocation %ld gave the wrong error", turn);
}

// A Vulkan device is slow to open, so there one serves all turns, and leaks show only at the end.
static void fail_each_allocation_of(bool (*job)(void)) {
    long before = live, turn = 0;
    device = NULL;
    do {
        if (!device)
            assert_int_equal(open_device(NULL), 0);
        has_failed = false;
        until_failure = ++turn;
        bool succeeded = job();
        until_failure = 0;
        if (!succeeded) {
            must_be_for_want_of_memory(turn);
            MUST(job());
        }
        if (ls_device_probe(device) || !has_failed) {
            assert_int_equal(close_device(NULL), 0);
            assert_int_equal(live, before);
            device = NULL;
        }
    } while (has_failed);
    print_message("%ld allocations\n", turn - 1);
    assert_true(turn > 5);
}

TEST(computing) {
    fail_each_allocation_of(compute);
}

TEST(the_kernels) {
    fail_each_allocation_of(use_kernels);
}

TEST(drawing) {
    fail_each_allocation_of(draw);
}

TEST(compiling) {
    fail_each_allocation_of(read_shaders);
}

// Never another device in the place of the one that could not be opened.
TEST(opening) {
    ls_device *usual = ls_device_open(NULL, &error);
    MUST(usual);
    long before = live, turn = 0;
    do {
        has_failed = false;
        until_failure = ++turn;
        ls_device *opened = ls_device_open(NULL, &error);
        until_failure = 0;
        if (opened)
            assert_string_equal(ls_device_get_info(opened)->name, ls_device_get_info(usual)->name);
        else
            must_be_for_want_of_memory(turn);
        ls_device_close(opened);
        assert_int_equal(live, before);
    } while (has_failed);
    print_message("%ld allocations\n", turn - 1);
    ls_device_close(usual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computing), cmocka_unit_test(the_kernels), cmocka_unit_test(drawing),
        cmocka_unit_test(compiling), cmocka_unit_test(opening),
    };
    return RUN_DEVICE_TESTS(tests);
}
