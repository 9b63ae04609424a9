// `grade` forks soon after the sweeper is made. A lapse shows under AddressSanitizer, whose
// allocator, unlike glibc's, does not reset its locks in a child.
#include "base/temporaries.h"
#include "support/support.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TRIES = 300, SECONDS_UNTIL_STUCK = 60, LARGEST_BLOCK = 512 };

static bool succeeds_in_a_child(bool (*work)(void)) {
    pid_t child = fork();
    if (child == 0)
        _exit(work() ? EXIT_SUCCESS : EXIT_FAILURE);
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool allocate(void) {
    alarm(SECONDS_UNTIL_STUCK);
    for (size_t size = 8; size <= LARGEST_BLOCK; size += 8) {
        void *volatile block = malloc(size);
        free(block);
    }
    return true;
}

static bool guard_and_fork(void) {
    ls_remove_temporaries_on_signals();
    return succeeds_in_a_child(allocate);
}

TEST(a_child_forked_at_once_can_allocate) {
    for (size_t i = 0; i < TRIES; i++)
        assert_true(succeeds_in_a_child(guard_and_fork));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_child_forked_at_once_can_allocate)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
