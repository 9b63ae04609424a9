#include "support/support.h"

#include "gpu/unstable.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

ls_device *device;
ls_stream *stream;
ls_error error;

static atomic_int complaints;

void must(bool succeeded, const char *call, const char *file, int line) {
    if (succeeded)
        return;
    ls_error_print(&error, stderr);
    _assert_true(false, call, file, line);
    abort();
}

void must_fail(bool succeeded, ls_status status, const char *words, const char *file, int line) {
    _assert_true(!succeeded, "the call should have failed", file, line);
    if (error.status != status || !strstr(error.message, words)) {
        ls_error_print(&error, stderr);
        _assert_true(false, words, file, line);
    }
}

void need(uint32_t features) {
    if (features & ~ls_device_get_info(device)->features)
        skip();
}

void takes_long(void) {
    if (ls_device_probe(device) && !getenv("LOCKSTEP_TEST_ALL"))
        skip();
}

bool finish(void) {
    ls_ticket ticket = ls_submit(stream, &error);
    return ticket && ls_wait(device, ticket, &error);
}

ls_buffer *make_buffer(size_t size, const void *data) {
    ls_buffer *buffer =
        ls_buffer_create(device, &(ls_buffer_desc){.size = size, .data = data}, &error);
    MUST(buffer);
    return buffer;
}

ls_shader *make_shader(const char *path, const char *body) {
    char source[8192];
    snprintf(source, sizeof source, "#version 450\n%s", body);
    ls_shader *shader = ls_shader_create(&(ls_shader_desc){.path = path, .source = source}, &error);
    MUST(shader);
    return shader;
}

ls_pipeline *make_kernel(const char *body) {
    ls_shader *shader = make_shader("test.comp", body);
    ls_pipeline *pipeline =
        ls_compute_pipeline_create(device, &(ls_compute_desc){.shader = shader}, &error);
    ls_shader_destroy(shader);
    MUST(pipeline);
    return pipeline;
}

static void complain(const char *message, void *user) {
    (void)user;
    fprintf(stderr, "validation: %s\n", message);
    complaints++;
}

int open_device(void **state) {
    (void)state;
    complaints = 0;
    const char *warp_size = getenv("LOCKSTEP_TEST_WARP_SIZE");
    ls_device_extras extras = {
        .simulation = {warp_size ? (uint32_t)strtoul(warp_size, NULL, 10) : 0}};
    device = ls_device_open_with(&(ls_device_desc){.on_validation = complain, .all_queues = true},
                                 &extras, &error);
    stream = device ? ls_stream_create(device, &error) : NULL;
    if (!stream)
        ls_error_print(&error, stderr);
    return stream ? 0 : -1;
}

int close_device(void **state) {
    (void)state;
    ls_device_close(device);
    return complaints ? -1 : 0;
}
