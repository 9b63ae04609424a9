// ls_reduce against loops in C.
#include "kernels/arrays.h"

#include "base/number.h"

#include <float.h>
#include <math.h>

static bool offered(ls_type type) {
    return type != LS_F64 || device->info.features & LS_FEATURE_FLOAT64;
}

static ls_number reduce_buffer(ls_reduce_op op, ls_type type, size_t n, ls_buffer *x) {
    ls_type result_type = ls_types[type].is_integer ? LS_I64 : type;
    ls_buffer *result = make_guarded(ls_types[result_type].size, NULL);
    ls_reduce(stream, op, type, n, x, result);
    uint64_t bits = 0;
    take_guarded(result, ls_types[result_type].size, &bits);
    return ls_number_load(result_type, &bits);
}

static ls_number reduce(ls_reduce_op op, ls_type type, size_t n, const void *data) {
    ls_buffer *x = make_guarded(n * ls_types[type].size, data);
    ls_number result = reduce_buffer(op, type, n, x);
    ls_buffer_destroy(x);
    return result;
}

static ls_number element(ls_type type, const void *data, size_t i) {
    return ls_number_load(type, (const char *)data + i * ls_types[type].size);
}

static void set_element(ls_type type, void *data, size_t i, ls_number value) {
    assert_true(ls_number_store(type, value, (char *)data + i * ls_types[type].size));
}

// Integers take any bits. Floats are small whole numbers, none of them 0, whose sum is exact in any
// order: one element lost or counted twice then shows.
static void *make_data(ls_type type, size_t n) {
    void *data = random_bytes(n * ls_types[type].size, n);
    for (size_t i = 0; !ls_types[type].is_integer && i < n; i++)
        set_element(type, data, i, ls_real(2 * (double)(ls_random_bits(n, i) % 1024) - 1023));
    return data;
}

static int64_t whole(ls_number number) {
    int64_t value = 0;
    assert_true(ls_number_whole(number, &value));
    return value;
}

static int64_t reference(ls_reduce_op op, ls_type type, size_t n, const void *data) {
    uint64_t sum = 0;
    int64_t least = INT64_MAX, greatest = INT64_MIN;
    for (size_t i = 0; i < n; i++) {
        int64_t value = whole(element(type, data, i));
        sum += (uint64_t)value;
        least = LS_MIN(least, value);
        greatest = LS_MAX(greatest, value);
    }
    return op == LS_REDUCE_SUM ? (int64_t)sum : op == LS_REDUCE_MIN ? least : greatest;
}

static void check(ls_reduce_op op, ls_type type, size_t n) {
    if (!offered(type))
        return;
    void *data = make_data(type, n);
    int64_t got = whole(reduce(op, type, n, data)), want = reference(op, type, n, data);
    free(data);
    if (got != want)
        fail_msg("op %d over %zu of %s on %s gave %lld, not %lld", op, n, ls_types[type].name,
                 device->info.name, (long long)got, (long long)want);
}

static void check_around(ls_type type, size_t bytes) {
    size_t n = bytes / ls_types[type].size;
    for (size_t near = n - 1; near <= n + 1; near++)
        check(LS_REDUCE_SUM, type, near);
}

static size_t tile_bytes(ls_tuning tuning) {
    return (size_t)16 * tuning.reduce_threads * tuning.reduce_loads;
}

TEST(every_type_and_operation) {
    const size_t sizes[] = {1, 2, 3, 4, 5, 127, 1009, 100003};
    for (ls_type type = LS_F32; type <= LS_I64; type++) {
        check(LS_REDUCE_SUM, type, 0);
        for (ls_reduce_op op = LS_REDUCE_SUM; op <= LS_REDUCE_MAX; op++)
            for (size_t i = 0; i < LS_COUNT(sizes); i++)
                check(op, type, sizes[i]);
    }
}

TEST(every_tuning_around_its_tile) {
    takes_long();
    for (size_t row = 0; row < LS_TUNING_COUNT; row++) {
        size_t tile = tile_bytes(pose_as(row));
        for (size_t tiles = 1; tiles <= 5; tiles += 4) {
            check_around(LS_F32, tiles * tile);
            check_around(LS_I64, tiles * tile);
        }
    }
}

TEST(around_each_limit) {
    takes_long();
    size_t tile = tile_bytes(ls_tuning_for(&device->info));
    for (ls_type type = LS_F32; type <= LS_I32; type++) {
        shrink_limits(3 * (uint32_t)tile + 1000, 65535);
        check_around(type, 3 * tile);
        check_around(type, 3 * tile + 1000);
        shrink_limits(1 << 27, 3);
        check_around(type, 3 * tile);
        check_around(type, 70 * tile);
    }
}

TEST(around_the_third_pass) {
    device->info.limits.workgroup_invocations = LS_MAX(device->info.subgroup_size, 16);
    size_t tile = tile_bytes(pose_as(LS_TUNING_COUNT - 1));
    check_around(LS_U32, tile * (tile / 8));
}

TEST(seventeen_million_doubles) {
    takes_long();
    need(LS_FEATURE_FLOAT64);
    check(LS_REDUCE_SUM, LS_F64, 17000001);
}

// One after another, these would stop adding up at 2^21.
TEST(a_long_float_sum_stays_accurate) {
    takes_long();
    size_t n = (size_t)1 << 25;
    ls_buffer *x = make_buffer(4 * n, NULL);
    ls_fill(stream, (ls_buffer_at){x}, 4 * n, 0x3DCCCCCD); // 0.1f
    double want = (double)n * (double)0.1F;
    for (size_t row = 0; row < LS_TUNING_COUNT; row++) {
        pose_as(row);
        assert_true(fabs(reduce_buffer(LS_REDUCE_SUM, LS_F32, n, x).real - want) <= 1e-6 * want);
    }
}

TEST(a_float_sum_is_close_and_repeats_exactly) {
    takes_long();
    size_t n = 1000003;
    for (ls_type type = LS_F32; type <= LS_F64 && offered(type); type++) {
        void *data = allocate(8 * n);
        long double want = 0;
        for (size_t i = 0; i < n; i++) {
            set_element(type, data, i, ls_real(ls_random_unit(3, i)));
            want += element(type, data, i).real;
        }
        double first = reduce(LS_REDUCE_SUM, type, n, data).real;
        assert_true(fabsl(first - want) <=
                    want * 10 * (type == LS_F32 ? FLT_EPSILON : DBL_EPSILON));
        for (int run = 0; run < 5; run++)
            assert_true(reduce(LS_REDUCE_SUM, type, n, data).real == first);
        free(data);
    }
}

// Reduces copies of `common` with one `odd` among them, at each kind of place in turn.
static void check_odd_one(ls_reduce_op op, ls_type type, double common, double odd, double want) {
    size_t n = tile_bytes(ls_tuning_for(&device->info)) / 2 + 7;
    const size_t places[] = {0, 1, 6, n / 2, n - 5, n - 1};
    void *data = allocate(8 * n);
    for (size_t k = 0; k < LS_COUNT(places); k++) {
        for (size_t i = 0; i < n; i++)
            set_element(type, data, i, ls_real(i == places[k] ? odd : common));
        double got = ls_number_real(reduce(op, type, n, data));
        if (isnan(want) ? !isnan(got) : got != want || !signbit(got) != !signbit(want))
            fail_msg("op %d over %s: %g at %zu among %g gave %g, not %g", op, ls_types[type].name,
                     odd, places[k], common, got, want);
    }
    free(data);
}

TEST(nan_infinity_and_signed_zero) {
    for (ls_type type = LS_F32; type <= LS_F64 && offered(type); type++) {
        for (ls_reduce_op op = LS_REDUCE_SUM; op <= LS_REDUCE_MAX; op++) {
            check_odd_one(op, type, 1, NAN, NAN);
            check_odd_one(op, type, 1, -NAN, NAN);
            check_odd_one(op, type, INFINITY, INFINITY, INFINITY);
            check_odd_one(op, type, -INFINITY, -INFINITY, -INFINITY);
            check_odd_one(op, type, -0.0, -0.0, -0.0);
        }
        check_odd_one(LS_REDUCE_SUM, type, INFINITY, -INFINITY, NAN);
        check_odd_one(LS_REDUCE_MIN, type, 0.0, -0.0, -0.0);
        check_odd_one(LS_REDUCE_MAX, type, -0.0, 0.0, 0.0);
        double tiny = type == LS_F32 ? FLT_TRUE_MIN : DBL_TRUE_MIN;
        check_odd_one(LS_REDUCE_MIN, type, 2 * tiny, tiny, tiny);
        check_odd_one(LS_REDUCE_MAX, type, -2 * tiny, -tiny, -tiny);
    }
}

TEST(integers_at_their_extremes) {
    const int32_t i32[] = {INT32_MIN, INT32_MIN, INT32_MIN};
    assert_int_equal(reduce(LS_REDUCE_SUM, LS_I32, 3, i32).integer, 3 * (int64_t)INT32_MIN);
    assert_int_equal(reduce(LS_REDUCE_MAX, LS_I32, 3, i32).integer, INT32_MIN);
    const uint32_t u32[] = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
    assert_int_equal(reduce(LS_REDUCE_SUM, LS_U32, 3, u32).integer, 3 * (int64_t)UINT32_MAX);
    assert_int_equal(reduce(LS_REDUCE_MIN, LS_U32, 3, u32).integer, UINT32_MAX);
    const int64_t i64[] = {INT64_MAX, 1, INT64_MIN};
    assert_int_equal(reduce(LS_REDUCE_SUM, LS_I64, 2, i64).integer, INT64_MIN);
    assert_int_equal(reduce(LS_REDUCE_MIN, LS_I64, 1, i64).integer, INT64_MAX);
    assert_int_equal(reduce(LS_REDUCE_MAX, LS_I64, 1, &i64[2]).integer, INT64_MIN);
    const int64_t low_words[] = {0x17FFFFFFF, 0x180000000};
    assert_int_equal(reduce(LS_REDUCE_MAX, LS_I64, 2, low_words).integer, 0x180000000);
}

// The second needs a larger scratch buffer while the first still waits to use the old one.
TEST(several_reductions_in_one_submit) {
    const size_t sizes[] = {100000, 2000000, 300000};
    ls_buffer *ones = make_buffer(4 * sizes[1], NULL), *results[LS_COUNT(sizes)];
    ls_fill(stream, (ls_buffer_at){ones}, 4 * sizes[1], 1);
    for (size_t i = 0; i < LS_COUNT(sizes); i++) {
        results[i] = make_buffer(8, NULL);
        ls_reduce(stream, LS_REDUCE_SUM, LS_I32, sizes[i], ones, results[i]);
    }
    MUST(finish());
    for (size_t i = 0; i < LS_COUNT(sizes); i++) {
        int64_t sum = 0;
        MUST(ls_buffer_read(results[i], 0, sizeof sum, &sum, &error));
        assert_int_equal(sum, sizes[i]);
    }
}

TEST(bad_arguments) {
    ls_buffer *x = make_buffer(40, NULL), *result = make_buffer(4, NULL);
    ls_reduce(stream, LS_REDUCE_MIN, LS_F32, 0, x, result);
    MUST_FAIL(finish(), LS_ERROR_INPUT, "an empty array has no minimum");
    ls_reduce(stream, LS_REDUCE_SUM, LS_F32, 11, x, result);
    MUST_FAIL(finish(), LS_ERROR_INPUT, "ls_reduce: x: 44 bytes");
    ls_reduce(stream, LS_REDUCE_SUM, LS_I32, 10, x, result);
    MUST_FAIL(finish(), LS_ERROR_INPUT, "ls_reduce: result: 8 bytes");
    ls_reduce(stream, LS_REDUCE_SUM, LS_F32, 10, x, x);
    MUST_FAIL(finish(), LS_ERROR_INPUT, "the same buffer");
    ls_reduce(stream, (ls_reduce_op)3, LS_F32, 10, x, result);
    MUST_FAIL(finish(), LS_ERROR_INPUT, "3 is not an ls_reduce_op");
    ls_reduce(stream, LS_REDUCE_SUM, (ls_type)-1, 10, x, result);
    MUST_FAIL(finish(), LS_ERROR_INPUT, "-1 is not an ls_type");
    ls_reduce(stream, LS_REDUCE_SUM, LS_F16, 10, x, result);
    MUST_FAIL(finish(), LS_ERROR_INPUT, "no kernel for f16");
}

TEST(a_device_that_lacks_a_feature_refuses) {
    ls_buffer *x = make_buffer(8, NULL), *result = make_buffer(8, NULL);
    device->info.features &= ~(uint32_t)LS_FEATURE_FLOAT64;
    ls_reduce(stream, LS_REDUCE_SUM, LS_F64, 1, x, result);
    MUST_FAIL(finish(), LS_ERROR_UNSUPPORTED, "double precision");
    device->info.features &= ~(uint32_t)LS_FEATURE_SUBGROUP_OPERATIONS;
    ls_reduce(stream, LS_REDUCE_SUM, LS_F32, 1, x, result);
    MUST_FAIL(finish(), LS_ERROR_UNSUPPORTED, "subgroup operations");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(every_type_and_operation),
        DEVICE_TEST(every_tuning_around_its_tile),
        DEVICE_TEST(around_each_limit),
        DEVICE_TEST(around_the_third_pass),
        DEVICE_TEST(seventeen_million_doubles),
        DEVICE_TEST(a_long_float_sum_stays_accurate),
        DEVICE_TEST(a_float_sum_is_close_and_repeats_exactly),
        DEVICE_TEST(nan_infinity_and_signed_zero),
        DEVICE_TEST(integers_at_their_extremes),
        DEVICE_TEST(several_reductions_in_one_submit),
        DEVICE_TEST(bad_arguments),
        DEVICE_TEST(a_device_that_lacks_a_feature_refuses),
    };
    return RUN_DEVICE_TESTS(tests);
}
