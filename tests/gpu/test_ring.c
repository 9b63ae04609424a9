#include "base/random.h"
#include "gpu/ring.h"
#include "support/support.h"

enum { CAPACITY = 1024 };

TEST(full_is_not_mistaken_for_empty) {
    ls_ring ring = {.capacity = CAPACITY};
    size_t offset = 1;
    assert_true(ls_ring_take(&ring, CAPACITY, &offset));
    assert_int_equal(offset, 0);
    assert_false(ls_ring_take(&ring, 1, &offset));
    ring.tail = ring.head;
    assert_true(ls_ring_take(&ring, CAPACITY, &offset));
}

TEST(live_pieces_never_overlap_and_an_empty_ring_takes_half) {
    struct {
        size_t offset, size;
        uint64_t head;
    } live[CAPACITY] = {0};
    bool taken[CAPACITY] = {0};
    ls_ring ring = {.capacity = CAPACITY};
    size_t oldest = 0;
    for (size_t newest = 0; newest < 20000; newest++) {
        size_t size = 1 + ls_random_bits(1, newest) % (newest % 7 ? 64 : CAPACITY / 2), offset = 0;
        for (; !ls_ring_take(&ring, size, &offset); oldest++) {
            assert_true(oldest < newest);
            ring.tail = live[oldest % CAPACITY].head;
            for (size_t i = 0; i < live[oldest % CAPACITY].size; i++)
                taken[live[oldest % CAPACITY].offset + i] = false;
        }
        assert_true(offset % LS_RING_ALIGNMENT == 0 && offset + size <= CAPACITY);
        for (size_t i = offset; i < offset + size; i++) {
            assert_false(taken[i]);
            taken[i] = true;
        }
        live[newest % CAPACITY].offset = offset;
        live[newest % CAPACITY].size = size;
        live[newest % CAPACITY].head = ring.head;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_is_not_mistaken_for_empty),
        cmocka_unit_test(live_pieces_never_overlap_and_an_empty_ring_takes_half),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
