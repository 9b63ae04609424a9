// Loading and saving whole arrays. test_array_files.py checks the forms of files.
#include "base/random.h"
#include "media/array/array.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "/tmp/lockstep-array-XXXXXX";
static const char *const names[] = {"a.npy", "a.CSV", "a.tsv", "a.txt", "a"};

static int enter_folder(__attribute__((unused)) void **state) {
    return !mkdtemp(folder) || chdir(folder);
}

static int remove_folder(__attribute__((unused)) void **state) {
    for (size_t i = 0; i < LS_COUNT(names); i++)
        unlink(names[i]);
    return rmdir(folder);
}

static void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static void write_npy(const char *descr, const void *data, size_t size) {
    char bytes[256] = "\x93NUMPY\x01";
    int length = sprintf(bytes + 10, "{'descr':'%s','fortran_order':False,'shape':(2,)}", descr);
    bytes[8] = (char)length;
    memcpy(bytes + 10 + length, data, size);
    write_file("a.npy", bytes, 10 + (size_t)length + size);
}

static bool load(const char *path, media_array *array) {
    return media_array_load(NULL, path, array, (ls_warnings){0}, &error);
}

TEST(doubles_round_trip_through_every_format) {
    double values[60] = {0.1, -0.0, 1e300, 5e-324, INFINITY, 3};
    for (size_t i = 6; i < LS_COUNT(values); i++)
        values[i] = ldexp(ls_random_unit(1, i) - 0.5, (int)i * 7 - 200);
    media_array saved = {LS_F64, 2, {20, 3}, LS_COUNT(values), values}, loaded;
    for (size_t i = 0; i < LS_COUNT(names); i++) {
        MUST(media_array_save(names[i], &saved, &error));
        MUST(load(names[i], &loaded));
        assert_int_equal(loaded.type, LS_F64);
        assert_int_equal(loaded.rank, 2);
        assert_memory_equal(loaded.shape, saved.shape, sizeof saved.shape);
        assert_memory_equal(loaded.data, values, sizeof values);
        media_array_finish(&loaded);
    }
}

TEST(text_keeps_whole_floats_and_integers_apart) {
    media_array floats = {LS_F32, 1, {2}, 2, (float[]){1, 2}}, loaded;
    MUST(media_array_save("a.txt", &floats, &error));
    MUST(load("a.txt", &loaded));
    assert_int_equal(loaded.type, LS_F64);
    assert_int_equal(loaded.rank, 1);
    media_array_finish(&loaded);

    media_array integers = {LS_I64, 1, {2}, 2, (int64_t[]){INT64_MIN, INT64_MAX}};
    MUST(media_array_save("a.txt", &integers, &error));
    MUST(load("a.txt", &loaded));
    assert_int_equal(loaded.type, LS_I64);
    assert_memory_equal(loaded.data, integers.data, 16);
    media_array_finish(&loaded);
}

TEST(an_array_of_zeros_is_saved_as_empty) {
    media_array loaded;
    MUST(media_array_save("a.npy", &(media_array){0}, &error));
    MUST(load("a.npy", &loaded));
    assert_int_equal(loaded.count, 0);
    media_array_finish(&loaded);
}

TEST(small_types_widen_to_the_narrowest_buffer_type) {
    const struct {
        const char *descr, *bytes;
        ls_type type;
        double first, second;
    } cases[] = {
        {"|b1", "\x00\x07", LS_U8, 0, 1},
        {"|i1", "\x80\x7F", LS_I8, -128, 127},
        {">u2", "\xFF\xFE\x00\x01", LS_U16, 65534, 1},
        {"<f2", "\x00\xBE\x01\x00", LS_F16, -1.5, 0x1p-24},
    };
    for (size_t i = 0; i < LS_COUNT(cases); i++) {
        media_array array;
        write_npy(cases[i].descr, cases[i].bytes, cases[i].descr[2] == '1' ? 2 : 4);
        MUST(load("a.npy", &array));
        assert_int_equal(array.type, cases[i].type);
        const char *data = array.data;
        assert_true(ls_number_real(ls_number_load(array.type, data)) == cases[i].first);
        data += ls_types[array.type].size;
        assert_true(ls_number_real(ls_number_load(array.type, data)) == cases[i].second);
        media_array_finish(&array);
    }
}

TEST(a_u64_keeps_every_digit) {
    media_array array;
    write_npy("=u8", (uint64_t[]){1, UINT64_MAX}, 16);
    MUST(load("a.npy", &array));
    assert_string_equal(
        ls_number_format(array.type, ls_number_load(array.type, (char *)array.data + 8)).text,
        "18446744073709551615");
    media_array_finish(&array);
    MUST_FAIL(media_array_check_path("a.xlsx", &error), LS_ERROR_INPUT, "'.xlsx'");
}

// Each mutant must give either an array that agrees with itself or an error that names the file.
static void check_mutants(const char *path, const char *original, size_t size) {
    static const char likely[] = "0123456789(),:'\"{}<>|fiub[ -;\t\n\r#.e";
    enum { MUTANTS = 4000 };
    size_t loaded = 0;
    for (uint64_t seed = 0; seed < MUTANTS; seed++) {
        char bytes[256];
        memcpy(bytes, original, size);
        for (uint64_t edit = 0; edit <= seed % 3; edit++) {
            uint64_t bits = ls_random_bits(seed, edit), pick = bits >> 32;
            bytes[(bits >> 2) % size] =
                (char)(bits & 3 ? likely[pick % (sizeof likely - 1)] : (char)pick);
        }
        write_file(path, bytes, seed % 8 ? size : ls_random_bits(seed, 9) % size);
        media_array array;
        if (!load(path, &array)) {
            assert_int_equal(error.status, LS_ERROR_INPUT);
            assert_string_equal(error.file, path);
            continue;
        }
        size_t count = 1;
        for (size_t axis = 0; axis < array.rank; axis++)
            count *= array.shape[axis];
        assert_int_equal(array.count, count);
        assert_true(count <= size);
        media_array_finish(&array);
        loaded++;
    }
    assert_in_range(loaded, 1, MUTANTS - 1);
}

TEST(mutated_npy_headers_never_crash) {
    static const char file[] = "\x93NUMPY\x01\x00\x3E\x00"
                               "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3, 2), }\n"
                               "twenty-four bytes follow";
    check_mutants("a.npy", file, sizeof file - 1);
}

TEST(mutated_tables_never_crash) {
    static const char file[] = "Title\r\n\"x\",y\n1,20 # note\n\n-3,\"4\"\n5,6,\n";
    check_mutants("a.CSV", file, sizeof file - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubles_round_trip_through_every_format),
        cmocka_unit_test(text_keeps_whole_floats_and_integers_apart),
        cmocka_unit_test(an_array_of_zeros_is_saved_as_empty),
        cmocka_unit_test(small_types_widen_to_the_narrowest_buffer_type),
        cmocka_unit_test(a_u64_keeps_every_digit),
        cmocka_unit_test(mutated_npy_headers_never_crash),
        cmocka_unit_test(mutated_tables_never_crash),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
