// Buffers that work reaches by address. Validation cannot see such accesses, so the barriers are
// checked directly.
#include "gpu/barriers.h"
#include "gpu/stream.h"
#include "support/support.h"

#include <string.h>

static ls_buffer *make_addressable(void) {
    ls_buffer *buffer = ls_buffer_create_with(device, &(ls_buffer_desc){"words", 16},
                                              &(ls_buffer_extras){.is_addressable = true}, &error);
    MUST(buffer);
    return buffer;
}

static ls_pipeline *make_adder(void) {
    return make_kernel("#extension GL_EXT_buffer_reference : require\n"
                       "layout(local_size_x = 4) in;\n"
                       "layout(buffer_reference) buffer Words { uint v[]; };\n"
                       "layout(push_constant) uniform P { Words p; };\n"
                       "void main() { p.v[gl_LocalInvocationIndex] += 1; }\n");
}

static void add_at(ls_pipeline *adder, uint64_t address, ls_buffer *listed) {
    ls_binding reach = {LS_BY_ADDRESS, .buffer = listed};
    ls_dispatch(stream, &(ls_dispatch_desc){adder, {&reach, 1, &address, sizeof address}, {1}});
}

TEST(barriers_cover_what_is_reached_by_address) {
    need(LS_FEATURE_BUFFER_REFERENCES);
    ls_buffer *words = make_addressable(), *copy = make_buffer(16, NULL);
    ls_fill(stream, (ls_buffer_at){words}, 16, 5);
    add_at(make_adder(), ls_buffer_address(words), words);
    ls_copy(stream, (ls_buffer_at){words}, (ls_buffer_at){copy}, 16);
    ls_command *commands = stream->commands.items;
    ls_history before[] = {words->object.history, copy->object.history};
    ls_derive_barriers(&(ls_command_list){commands, stream->commands.count});
    assert_int_equal(commands[1].barrier.after, LS_ACCESS_COPY_WRITE);
    assert_int_equal(commands[1].barrier.before, LS_ACCESS_COMPUTE_READ | LS_ACCESS_COMPUTE_WRITE);
    assert_true(commands[2].barrier.after & LS_ACCESS_COMPUTE_WRITE);
    words->object.history = before[0];
    copy->object.history = before[1];

    uint32_t got[4];
    ls_buffer_destroy(words); // the recording keeps it
    MUST(finish());
    MUST(ls_buffer_read(copy, 0, sizeof got, got, &error));
    assert_memory_equal(got, ((uint32_t[]){6, 6, 6, 6}), sizeof got);
}

TEST(a_buffer_without_an_address_cannot_be_listed) {
    need(LS_FEATURE_BUFFER_REFERENCES);
    add_at(make_adder(), 0, make_buffer(16, NULL));
    MUST_FAIL(finish(), LS_ERROR_INPUT, "has no address");
}

TEST(a_stale_address_does_not_reach_a_newer_buffer) {
    ls_probe *probe = ls_device_probe(device);
    if (!probe) {
        skip();
        return;
    }
    ls_buffer *old = make_addressable();
    uint64_t stale = ls_buffer_address(old);
    ls_buffer_destroy(old);
    results_findings findings = {0};
    probe->findings = &findings;
    add_at(make_adder(), stale, make_addressable());
    MUST(finish());
    probe->findings = NULL;
    assert_int_equal(findings.hazards.count, 1);
    const results_hazard *hazard = findings.hazards.items;
    assert_true(hazard && hazard->can_stop_a_driver &&
                strstr(hazard->what, "where it has no buffer"));
    results_findings_finish(&findings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(barriers_cover_what_is_reached_by_address),
        DEVICE_TEST(a_buffer_without_an_address_cannot_be_listed),
        DEVICE_TEST(a_stale_address_does_not_reach_a_newer_buffer),
    };
    return RUN_DEVICE_TESTS(tests);
}
