// Buffers, images, the ring that carries their data, and tickets.
#include "base/random.h"
#include "gpu/device.h"
#include "support/support.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static uint8_t *random_bytes(size_t size, uint64_t seed) {
    uint64_t *words = test_malloc(size + 8);
    for (size_t i = 0; i <= size / 8; i++)
        words[i] = ls_random_bits(seed, i);
    return (uint8_t *)words;
}

static void assert_holds(ls_buffer *buffer, const uint8_t *want, size_t size) {
    uint8_t *got = test_malloc(size + 1);
    MUST(ls_buffer_read(buffer, 0, size, got, &error));
    assert_int_equal(memcmp(got, want, size), 0);
    test_free(got);
}

TEST(data_larger_than_the_ring_goes_there_and_back) {
    const size_t sizes[] = {0, 1, 7, LS_RING_BYTES / 4 + 1, LS_RING_BYTES, 3 * LS_RING_BYTES + 5};
    for (size_t i = 0; i < LS_COUNT(sizes); i++) {
        uint8_t *data = random_bytes(sizes[i], i);
        ls_buffer *buffer = make_buffer(sizes[i], data);
        assert_holds(buffer, data, sizes[i]);
        ls_buffer_destroy(buffer);
        test_free(data);
    }
}

TEST(random_writes_fills_and_copies_agree_with_the_host) {
    enum { SIZE = 3 << 20 };
    uint8_t *model = test_calloc(2, SIZE), *data = random_bytes(SIZE, 9);
    ls_buffer *buffers[2] = {make_buffer(SIZE, NULL), make_buffer(SIZE, NULL)};
    for (uint64_t step = 0; step < 150; step++) {
        uint64_t bits = ls_random_bits(3, step);
        size_t which = bits & 1, offset = (bits >> 8) % SIZE, size = (bits >> 36) % (SIZE - offset);
        uint8_t *mine = model + which * SIZE, *other = model + (1 - which) * SIZE;
        if (step % 3 == 0) {
            MUST(ls_buffer_write(buffers[which], offset, size, data, &error));
            memcpy(mine + offset, data, size);
        } else if (step % 3 == 1) {
            ls_copy(stream, (ls_buffer_at){buffers[1 - which]},
                    (ls_buffer_at){buffers[which], offset}, size);
            memcpy(mine + offset, other, size);
        } else {
            ls_fill(stream, (ls_buffer_at){buffers[which], offset / 4 * 4}, size / 8 * 4,
                    (uint32_t)step * 0x01010101U);
            memset(mine + offset / 4 * 4, (int)step, size / 8 * 4);
        }
        MUST(ls_submit(stream, &error));
    }
    assert_holds(buffers[0], model, SIZE);
    assert_holds(buffers[1], model + SIZE, SIZE);
    test_free(model);
    test_free(data);
}

TEST(a_new_buffer_is_zeros_to_its_last_odd_byte) {
    uint8_t dirt[1003], zeros[1003] = {0};
    memset(dirt, 0xFF, sizeof dirt);
    for (int round = 0; round < 4; round++) {
        ls_buffer *buffer = make_buffer(sizeof dirt, round % 2 ? NULL : dirt);
        assert_holds(buffer, round % 2 ? zeros : dirt, sizeof dirt);
        ls_buffer_destroy(buffer);
    }
}

TEST(a_mapped_buffer_is_shared_with_the_host) {
    ls_buffer *mapped =
        ls_buffer_create(device, &(ls_buffer_desc){.size = 8, .mapped = true}, &error);
    MUST(mapped);
    uint32_t *words = ls_buffer_mapping(mapped);
    words[0] = 21;
    ls_pipeline *twice =
        make_kernel("layout(binding = 0) buffer B { uint a, b; }; void main() { b = 2 * a; }");
    ls_dispatch(stream, &(ls_dispatch_desc){twice, {&(ls_binding){.buffer = mapped}, 1}, {1}});
    MUST(finish());
    assert_int_equal(words[1], 42);
    assert_null(ls_buffer_mapping(make_buffer(4, NULL)));
}

TEST(ranges_are_checked) {
    ls_buffer *buffer = ls_buffer_create(device, &(ls_buffer_desc){"small", 16}, &error);
    char bytes[32] = {0};
    MUST_FAIL(ls_buffer_write(buffer, 8, 9, bytes, &error), LS_ERROR_INPUT, "'small' of 16 bytes");
    MUST_FAIL(ls_buffer_read(NULL, 0, 2, bytes, &error), LS_ERROR_INPUT, "NULL");
    MUST_FAIL(ls_buffer_read(buffer, SIZE_MAX, 2, bytes, &error), LS_ERROR_INPUT, "do not fit");
    ls_copy(stream, (ls_buffer_at){buffer, 0}, (ls_buffer_at){buffer, 4}, 8);
    MUST_FAIL(finish(), LS_ERROR_INPUT, "overlap");
    ls_fill(stream, (ls_buffer_at){buffer, 2}, 4, 0);
    MUST_FAIL(finish(), LS_ERROR_INPUT, "multiples of 4");
    MUST(ls_buffer_read(buffer, 0, 16, bytes, &error));
}

TEST(too_much_memory_is_an_error_that_the_device_survives) {
    MUST_FAIL(ls_buffer_create(device, &(ls_buffer_desc){"vast", (size_t)1 << 50}, &error),
              LS_ERROR_OUT_OF_MEMORY, "'vast'");
    MUST_FAIL(ls_image_create(device, &(ls_image_desc){"wide", 1 << 20, 1}, &error),
              LS_ERROR_UNSUPPORTED, "'wide'");
    assert_holds(make_buffer(3, "abc"), (const uint8_t *)"abc", 3);
}

TEST(images_go_there_and_back) {
    const ls_image_desc descs[] = {
        {NULL, 3, 5, LS_FORMAT_R8},
        {NULL, 37, 11, LS_FORMAT_RGBA8, .mipmaps = true},
        {NULL, 9, 9, LS_FORMAT_RGBA8_SRGB, .cube = true},
        {NULL, 1201, 1001, LS_FORMAT_RGBA32U}, // larger than the ring
    };
    for (size_t i = 0; i < LS_COUNT(descs); i++) {
        ls_image_desc desc = descs[i];
        size_t size = ls_image_bytes(&desc);
        uint8_t *data = random_bytes(size, i), *got = test_malloc(size);
        desc.data = data;
        ls_image *image = ls_image_create(device, &desc, &error);
        MUST(image);
        MUST(ls_image_read(image, size, got, &error));
        assert_int_equal(memcmp(got, data, size), 0);
        MUST_FAIL(ls_image_read(image, size - 1, got, &error), LS_ERROR_INPUT, "bytes");
        test_free(data);
        test_free(got);
    }
}

typedef struct calls {
    atomic_int count;
    atomic_uint seen[3];
    const uint32_t *watched;
} calls;

static void on_done(void *user) {
    calls *log = user;
    log->seen[log->count++] = *log->watched;
}

TEST(tickets_can_be_polled_and_called_back_from) {
    ls_buffer *mapped =
        ls_buffer_create(device, &(ls_buffer_desc){.size = 4, .mapped = true}, &error);
    MUST(mapped);
    calls log = {.watched = ls_buffer_mapping(mapped)};
    ls_fill(stream, (ls_buffer_at){mapped}, 4, 77);
    ls_ticket first = ls_submit(stream, &error), second = ls_submit(stream, &error);
    assert_true(first && second > first);
    MUST(ls_notify(device, second, on_done, &log, &error));
    MUST(ls_notify(device, first, on_done, &log, &error));
    while (log.count < 2) // without a call to the library: the callbacks come by themselves
        continue;
    assert_true(ls_poll(device, first) && ls_poll(device, second));
    assert_true(log.seen[0] == 77 && log.seen[1] == 77);
    MUST_FAIL(ls_wait(device, second + 100, &error), LS_ERROR_INPUT, "ticket");
    MUST_FAIL(ls_notify(device, 0, on_done, &log, &error), LS_ERROR_INPUT, "ticket");
}

static bool opens(const char *select, uint32_t needs) {
    ls_device *opened = ls_device_open(&(ls_device_desc){.select = select, .needs = needs}, &error);
    ls_device_close(opened);
    return opened;
}

TEST(devices_are_chosen_by_index_name_or_needs) {
    ls_device_info info;
    assert_true(ls_device_list(&info, 1, &error) >= 1);
    info.name[6] = '\0';
    MUST(opens("0", info.features));
    MUST(opens(info.name + 1, 0));
    MUST_FAIL(opens("99", 0), LS_ERROR_INPUT, "no device '99'");
    assert_non_null(strstr(error.hint, info.name));
    if (!(info.features & LS_FEATURE_SM_BUILTINS))
        MUST_FAIL(opens("0", LS_FEATURE_SM_BUILTINS), LS_ERROR_UNSUPPORTED, "lacks multiprocessor");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(data_larger_than_the_ring_goes_there_and_back),
        DEVICE_TEST(random_writes_fills_and_copies_agree_with_the_host),
        DEVICE_TEST(a_new_buffer_is_zeros_to_its_last_odd_byte),
        DEVICE_TEST(a_mapped_buffer_is_shared_with_the_host),
        DEVICE_TEST(ranges_are_checked),
        DEVICE_TEST(too_much_memory_is_an_error_that_the_device_survives),
        DEVICE_TEST(images_go_there_and_back),
        DEVICE_TEST(tickets_can_be_polled_and_called_back_from),
        DEVICE_TEST(devices_are_chosen_by_index_name_or_needs),
    };
    return RUN_DEVICE_TESTS(tests);
}
