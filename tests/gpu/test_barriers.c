// The derived barriers, checked directly: synchronization validation misses some of the hazards.
#include "base/random.h"
#include "gpu/barriers.h"
#include "support/support.h"

enum { MOST_COMMANDS = 40, MOST_USES = 3 };

typedef struct recording {
    ls_command commands[MOST_COMMANDS];
    ls_use uses[MOST_COMMANDS][MOST_USES];
    ls_draw_command draws[MOST_COMMANDS];
    ls_command_list list;
} recording;

static ls_command *add(recording *to, ls_use first, ls_use second) {
    size_t index = to->list.count++;
    to->list.commands = to->commands;
    to->uses[index][0] = first;
    to->uses[index][1] = second;
    to->commands[index] =
        (ls_command){LS_COMMAND_DISPATCH, to->uses[index], second.resource ? 2 : 1};
    return &to->commands[index];
}

static ls_command *touch(recording *to, ls_buffer *buffer, uint32_t access) {
    return add(to, (ls_use){&buffer->object, access}, (ls_use){0});
}

static ls_command *draw(recording *to, ls_image *target, ls_use other) {
    static ls_pipeline pipeline;
    ls_command *command = add(
        to, (ls_use){&target->object, LS_ACCESS_COLOR_TARGET, LS_IMAGE_LAYOUT_COLOR_TARGET}, other);
    command->kind = LS_COMMAND_DRAW;
    command->draw = &to->draws[to->list.count - 1];
    command->draw->desc.pipeline = &pipeline;
    command->draw->desc.colors[0] = target;
    return command;
}

#define ASSERT_BARRIER(command, from, to)                                                          \
    do {                                                                                           \
        assert_int_equal((command)->barrier.after, from);                                          \
        assert_int_equal((command)->barrier.before, to);                                           \
    } while (0)

TEST(the_three_hazards_get_barriers_and_nothing_else_does) {
    recording steps = {0};
    ls_buffer a = {0}, b = {0};
    ls_command *first_write = touch(&steps, &a, LS_ACCESS_COPY_WRITE);
    ls_command *elsewhere = touch(&steps, &b, LS_ACCESS_COMPUTE_WRITE);
    ls_command *read_after_write = touch(&steps, &a, LS_ACCESS_COMPUTE_READ);
    ls_command *read_after_read = touch(&steps, &a, LS_ACCESS_COMPUTE_READ);
    ls_command *another_kind_of_read = touch(&steps, &a, LS_ACCESS_VERTEX_READ);
    ls_command *write_after_read = touch(&steps, &a, LS_ACCESS_COMPUTE_WRITE);
    ls_command *write_after_write = touch(&steps, &a, LS_ACCESS_COMPUTE_WRITE);
    ls_derive_barriers(&steps.list);
    ASSERT_BARRIER(first_write, 0, 0);
    ASSERT_BARRIER(elsewhere, 0, 0);
    ASSERT_BARRIER(read_after_write, LS_ACCESS_COPY_WRITE, LS_ACCESS_COMPUTE_READ);
    ASSERT_BARRIER(read_after_read, 0, 0);
    ASSERT_BARRIER(another_kind_of_read, LS_ACCESS_COPY_WRITE, LS_ACCESS_VERTEX_READ);
    ASSERT_BARRIER(write_after_read,
                   LS_ACCESS_COPY_WRITE | LS_ACCESS_COMPUTE_READ | LS_ACCESS_VERTEX_READ,
                   LS_ACCESS_COMPUTE_WRITE);
    ASSERT_BARRIER(write_after_write, LS_ACCESS_COMPUTE_WRITE, LS_ACCESS_COMPUTE_WRITE);
    assert_int_equal(steps.list.closing.before, 0);
}

TEST(history_carries_over_to_the_next_submit_and_to_the_host) {
    recording first = {0}, second = {0};
    ls_buffer mapped = {.mapped = true};
    touch(&first, &mapped, LS_ACCESS_COMPUTE_WRITE);
    ls_command *read = touch(&second, &mapped, LS_ACCESS_INDIRECT_READ);
    ls_derive_barriers(&first.list);
    ls_derive_barriers(&second.list);
    assert_int_equal(first.list.closing.after, LS_ACCESS_COMPUTE_WRITE);
    assert_int_equal(first.list.closing.before, LS_ACCESS_HOST_READ);
    ASSERT_BARRIER(read, LS_ACCESS_COMPUTE_WRITE, LS_ACCESS_INDIRECT_READ);
}

TEST(draws_share_a_target_until_another_resource_comes_between) {
    recording steps = {0};
    ls_image target = {.object.kind = LS_OBJECT_IMAGE}, other = target;
    ls_buffer tally = {0};
    ls_command *first = draw(&steps, &target, (ls_use){0});
    ls_command *writer = draw(&steps, &target, (ls_use){&tally.object, LS_ACCESS_DRAW_WRITE});
    ls_command *reader = draw(&steps, &target, (ls_use){&tally.object, LS_ACCESS_DRAW_READ});
    ls_command *sampler = draw(
        &steps, &other, (ls_use){&target.object, LS_ACCESS_DRAW_READ, LS_IMAGE_LAYOUT_SAMPLED});
    ls_derive_barriers(&steps.list);
    assert_false(first->draw->continues);
    assert_int_equal(first->uses[0].old_layout, LS_IMAGE_LAYOUT_NONE);
    assert_true(writer->draw->continues);
    ASSERT_BARRIER(writer, 0, 0);
    assert_false(reader->draw->continues);
    ASSERT_BARRIER(reader, LS_ACCESS_COLOR_TARGET | LS_ACCESS_DRAW_WRITE,
                   LS_ACCESS_COLOR_TARGET | LS_ACCESS_DRAW_READ);
    assert_int_equal(sampler->uses[1].old_layout, LS_IMAGE_LAYOUT_COLOR_TARGET);
    assert_true(sampler->barrier.after & LS_ACCESS_COLOR_TARGET);
}

// Follows chains of barriers, as Vulkan does: each one orders what is already ordered before it.
static bool is_ordered(const recording *steps, size_t earlier, uint32_t from, size_t later,
                       uint32_t to) {
    uint32_t reached = 0;
    for (size_t i = earlier + 1; i <= later; i++)
        if (steps->commands[i].barrier.after & (from | reached))
            reached |= steps->commands[i].barrier.before;
    return reached & to;
}

TEST(every_conflicting_pair_in_random_lists_is_ordered) {
    static const ls_use kinds[] = {
        {NULL, LS_ACCESS_COPY_READ, LS_IMAGE_LAYOUT_COPY_SOURCE},
        {NULL, LS_ACCESS_COPY_WRITE, LS_IMAGE_LAYOUT_COPY_DESTINATION},
        {NULL, LS_ACCESS_COMPUTE_READ, LS_IMAGE_LAYOUT_SAMPLED},
        {NULL, LS_ACCESS_DRAW_READ, LS_IMAGE_LAYOUT_SAMPLED},
        {NULL, LS_ACCESS_COMPUTE_WRITE, LS_IMAGE_LAYOUT_GENERAL},
        {NULL, LS_ACCESS_DRAW_WRITE, LS_IMAGE_LAYOUT_GENERAL},
    };
    size_t conflicts = 0;
    for (uint64_t seed = 0; seed < 500; seed++) {
        recording steps = {0};
        ls_buffer buffers[2] = {0};
        ls_image image = {.object.kind = LS_OBJECT_IMAGE};
        ls_object *resources[] = {&buffers[0].object, &buffers[1].object, &image.object};
        for (uint64_t i = 0; i < MOST_COMMANDS; i++) {
            uint64_t bits = ls_random_bits(seed << 32, i);
            ls_use use = kinds[bits % LS_COUNT(kinds)];
            use.resource = resources[(bits >> 32) % LS_COUNT(resources)];
            use.layout = use.resource == &image.object ? use.layout : LS_IMAGE_LAYOUT_NONE;
            add(&steps, use, (ls_use){0});
        }
        ls_derive_barriers(&steps.list);
        for (size_t later = 0; later < MOST_COMMANDS; later++)
            for (size_t earlier = 0; earlier < later; earlier++) {
                const ls_use *a = steps.uses[earlier], *b = steps.uses[later];
                if (a->resource != b->resource ||
                    (!((a->access | b->access) & LS_ACCESS_WRITES) && a->layout == b->layout))
                    continue;
                assert_true(is_ordered(&steps, earlier, a->access, later, b->access));
                conflicts++;
            }
    }
    assert_true(conflicts > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_hazards_get_barriers_and_nothing_else_does),
        cmocka_unit_test(history_carries_over_to_the_next_submit_and_to_the_host),
        cmocka_unit_test(draws_share_a_target_until_another_resource_comes_between),
        cmocka_unit_test(every_conflicting_pair_in_random_lists_is_ordered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
