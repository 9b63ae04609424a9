#include "bench/catalogue.h"

#include "base/number.h"

static results_problem array(const bench_request *request, ls_type type, size_t bytes) {
    return (results_problem){type, request->n ? request->n : bytes / ls_types[type].size};
}

static size_t daxpy_problems(const bench_request *request, size_t bytes, uint32_t features,
                             results_problem problems[BENCH_MOST_PROBLEMS]) {
    (void)features;
    problems[0] = array(request, LS_F64, bytes);
    return 1;
}

static size_t reduce_problems(const bench_request *request, size_t bytes, uint32_t features,
                              results_problem problems[BENCH_MOST_PROBLEMS]) {
    problems[0] = array(request, request->has_type ? request->type : LS_F32, bytes);
    problems[1] = array(request, LS_F64, bytes);
    return !request->has_type && features & LS_FEATURE_FLOAT64 ? 2 : 1;
}

static size_t transpose_problems(const bench_request *request, size_t bytes, uint32_t features,
                                 results_problem problems[BENCH_MOST_PROBLEMS]) {
    (void)features;
    ls_type type = request->has_type ? request->type : LS_F32;
    size_t count = bytes / ls_types[type].size, rows = request->rows, columns = request->columns;
    if (rows || columns) {
        problems[0] = (results_problem){type, rows ? rows : ls_ceil_div(count, columns),
                                        columns ? columns : ls_ceil_div(count, rows)};
        return 1;
    }
    for (rows = 1; rows * rows < count;)
        rows *= 2;
    problems[0] = (results_problem){type, rows, count / rows};
    problems[1] = (results_problem){type, rows - 1, count / rows - 3}; // so no row is aligned
    return 2;
}

static const bench_entry entries[] = {
    {{"daxpy", "y = a*x + y in double precision"}, {"n"}, &bench_daxpy, daxpy_problems},
    {{"reduce", "The sum of an array"}, {"n", "type"}, &bench_reduce, reduce_problems},
    {{"transpose", "A matrix turned through shared memory"},
     {"rows", "columns", "type"},
     &bench_transpose,
     transpose_problems},
};

const bench_entry *bench_entry_at(size_t index) {
    return index < LS_COUNT(entries) ? &entries[index] : NULL;
}

const bench_info *bench_at(size_t index) {
    return index < LS_COUNT(entries) ? &entries[index].info : NULL;
}
