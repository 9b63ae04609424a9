// A second table behind the seam: Vulkan's, but failing on demand as a real driver only rarely
// does.
#include "gpu/device.h"
#include "support/support.h"
#include "vulkan/backend.h"
#include "vulkan/driver.h"

static VkResult submit_result, collect_result;
static ls_backend faulty;

static ls_batch *submit(ls_driver *driver, const ls_command_list *list, ls_ticket ticket,
                        ls_error *failure) {
    return ls_vk_check(submit_result, "submit", failure)
               ? ls_vulkan_backend.submit(driver, list, ticket, failure)
               : NULL;
}

static bool collect(ls_driver *driver, ls_batch *batch, ls_measurement *spans, ls_error *failure) {
    return ls_vulkan_backend.collect(driver, batch, spans, failure) &&
           ls_vk_check(collect_result, "finish", failure);
}

static int open_faulty(void **state) {
    submit_result = collect_result = VK_SUCCESS;
    if (open_device(state) != 0)
        return -1;
    faulty = ls_vulkan_backend;
    faulty.submit = submit;
    faulty.collect = collect;
    device->backend = &faulty;
    return 0;
}

// Validation would notice if the failed submit had left the image's layout recorded as changed.
TEST(a_failed_submit_leaves_the_device_usable) {
    uint8_t texel[4] = {1, 2, 3, 4}, got[4] = {0};
    ls_image *image = ls_image_create(device, &(ls_image_desc){NULL, 1, 1, .data = texel}, &error);
    MUST(image && ls_image_read(image, 4, got, &error));
    submit_result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    ls_clear(stream, image, (double[4]){1, 1, 1, 1});
    MUST_FAIL(finish(), LS_ERROR_OUT_OF_MEMORY, "out of memory");
    submit_result = VK_SUCCESS;
    MUST(ls_image_read(image, 4, got, &error));
    assert_memory_equal(got, texel, 4);
}

TEST(a_lost_device_fails_everything_after_it) {
    uint32_t word = 0;
    ls_buffer *buffer = make_buffer(4, NULL);
    MUST(finish());
    collect_result = VK_ERROR_DEVICE_LOST;
    MUST_FAIL(finish(), LS_ERROR_DEVICE_LOST, "lost");
    collect_result = VK_SUCCESS;
    MUST_FAIL(ls_submit(stream, &error), LS_ERROR_DEVICE_LOST, "lost");
    MUST_FAIL(ls_buffer_read(buffer, 0, 4, &word, &error), LS_ERROR_DEVICE_LOST, "lost");
}

TEST(failed_work_is_reported_once_even_if_nobody_waited_for_it) {
    uint32_t word = 0;
    ls_buffer *buffer = make_buffer(4, NULL);
    MUST(finish());
    collect_result = VK_ERROR_UNKNOWN;
    ls_ticket ticket = ls_submit(stream, &error);
    while (!ls_poll(device, ticket))
        continue;
    collect_result = VK_SUCCESS;
    MUST_FAIL(ls_buffer_read(buffer, 0, 4, &word, &error), LS_ERROR_UNSUPPORTED, "VkResult");
    MUST(ls_buffer_read(buffer, 0, 4, &word, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_failed_submit_leaves_the_device_usable, open_faulty,
                                        close_device),
        cmocka_unit_test_setup_teardown(a_lost_device_fails_everything_after_it, open_faulty,
                                        close_device),
        cmocka_unit_test_setup_teardown(failed_work_is_reported_once_even_if_nobody_waited_for_it,
                                        open_faulty, close_device),
    };
    return RUN_DEVICE_TESTS(tests);
}
