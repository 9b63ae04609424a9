// What the C tests share.
#pragma once

#include "base/common.h"

#include <lockstep/lockstep.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// The device that RUN_DEVICE_TESTS opens with validation on, and a stream on it.
extern ls_device *device;
extern ls_stream *stream;
extern ls_error error;

// Fails the test with the message in `error` unless the call succeeds.
#define MUST(call) must((call) != 0, #call, __FILE__, __LINE__)
void must(bool succeeded, const char *call, const char *file, int line);

// Fails the test unless the call fails with this status and a message that holds `words`.
#define MUST_FAIL(call, status, words) must_fail((call) != 0, status, words, __FILE__, __LINE__)
void must_fail(bool succeeded, ls_status status, const char *words, const char *file, int line);

// Skips the test, visibly, on a device that lacks one of these ls_feature bits.
void need(uint32_t features);

// Skips a large case, visibly, on the simulator, unless LOCKSTEP_TEST_ALL is set.
void takes_long(void);

// Submits `stream` and waits for it.
bool finish(void);

ls_buffer *make_buffer(size_t size, const void *data);

// `body` follows a `#version 450` line. The path's extension gives the stage.
ls_shader *make_shader(const char *path, const char *body);
ls_pipeline *make_kernel(const char *body);

// Each test gets a fresh device, and fails if validation says a word.
int open_device(void **state);
int close_device(void **state);
#define DEVICE_TEST(function) cmocka_unit_test_setup_teardown(function, open_device, close_device)
#define RUN_DEVICE_TESTS(tests) cmocka_run_group_tests(tests, NULL, NULL)

// A test that needs no fixture of its own.
#define TEST(name) static void name(__attribute__((unused)) void **state)
