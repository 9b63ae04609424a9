#include "report/bench.h"

#include "report/json.h"

#define LABELS "%-10s %-6s %-4s %15s"

static double copy_share(const results_bench *bench, const results_row *row) {
    return row->bytes_per_second / bench->copy.bytes_per_second;
}

static void print_row(const results_bench *bench, const char *benchmark, const results_row *row,
                      FILE *to) {
    char size[48];
    if (row->problem.columns)
        snprintf(size, sizeof size, "%zux%zu", row->problem.rows, row->problem.columns);
    else
        snprintf(size, sizeof size, "%zu", row->problem.rows);
    fprintf(to, LABELS, benchmark, row->name, ls_types[row->problem.type].name, size);
    if (!row->verified) {
        fputs("  WRONG ANSWER\n", to);
        return;
    }
    fprintf(to, " %11.1f us %6.1f%% %9.1f", 1e6 * row->timing.seconds, 100 * row->timing.spread,
            row->bytes_per_second / 1e9);
    if (bench->copy.verified)
        fprintf(to, " %7.0f%%", 100 * copy_share(bench, row));
    fputc('\n', to);
}

void report_bench_text(const results_bench *bench, FILE *to) {
    if (bench->copy.verified)
        fprintf(to, "%s copies at %.1f GB/s, counting bytes read and written.\n\n",
                bench->device.name, bench->copy.bytes_per_second / 1e9);
    else
        fprintf(to, "%s gave a WRONG ANSWER for a plain copy.\n\n", bench->device.name);
    fprintf(to, LABELS " %14s %7s %9s %8s\n", "benchmark", "kernel", "type", "size", "median",
            "spread", "GB/s", "of copy");
    for (size_t b = 0; b < bench->benchmarks.count; b++) {
        const results_benchmark *benchmark = &bench->benchmarks.items[b];
        if (benchmark->skipped)
            fprintf(to, "%-10s skipped: %s\n", benchmark->name, benchmark->skipped);
        for (size_t r = 0; r < benchmark->rows.count; r++)
            print_row(bench, benchmark->name, &benchmark->rows.items[r], to);
    }
    if (results_bench_verified(bench))
        fputs("\nEvery answer was verified before it was timed.\n", to);
}

// The names are those of --set.
static json_t *params_json(results_problem problem) {
    const char *type = ls_types[problem.type].name;
    if (!problem.columns)
        return json_pack("{s:s, s:I}", "type", type, "n", (json_int_t)problem.rows);
    return json_pack("{s:s, s:I, s:I}", "type", type, "rows", (json_int_t)problem.rows, "columns",
                     (json_int_t)problem.columns);
}

static void set_real(json_t *object, const char *key, double value) {
    json_object_set_new(object, key, report_json_number(ls_real(value)));
}

static json_t *row_json(const results_bench *bench, const results_row *row) {
    json_t *object = json_pack("{s:s, s:o, s:b}", "name", row->name, "params",
                               params_json(row->problem), "verified", row->verified);
    if (!row->verified)
        return object;
    set_real(object, "seconds", row->timing.seconds);
    set_real(object, "spread", row->timing.spread);
    set_real(object, "bytes_per_second", row->bytes_per_second);
    if (bench->copy.verified)
        set_real(object, "copy_share", copy_share(bench, row));
    return object;
}

static json_t *benchmark_json(const results_bench *bench, const results_benchmark *benchmark) {
    json_t *rows = json_array();
    for (size_t r = 0; r < benchmark->rows.count; r++)
        json_array_append_new(rows, row_json(bench, &benchmark->rows.items[r]));
    json_t *object = json_pack("{s:s, s:o}", "name", benchmark->name, "rows", rows);
    if (benchmark->skipped)
        json_object_set_new(object, "skipped", report_json_text(benchmark->skipped));
    return object;
}

void report_bench_json(const results_bench *bench, FILE *to) {
    json_t *document = report_json_document(), *benchmarks = json_array();
    json_object_set_new(document, "device", report_json_device(&bench->device));
    if (bench->copy.verified)
        set_real(document, "copy_bytes_per_second", bench->copy.bytes_per_second);
    for (size_t b = 0; b < bench->benchmarks.count; b++)
        json_array_append_new(benchmarks, benchmark_json(bench, &bench->benchmarks.items[b]));
    json_object_set_new(document, "benchmarks", benchmarks);
    report_json_print(document, to);
}
