// Benchmarks as text, JSON and CSV.
#include "report/bench.h"

#include "base/xalloc.h"
#include "report/json.h"

#include <csv.h>
#include <string.h>

static void print_table(const report_table *table, FILE *to) {
    for (size_t row = 0; row < table->rows; row++) {
        for (size_t column = 0; column < table->columns; column++) {
            int width = 0; // a last column without a heading is for remarks, of any length
            for (size_t i = 0; table->cells[column][0] && i < table->rows; i++)
                width = LS_MAX(width, (int)strlen(table->cells[i * table->columns + column]));
            fprintf(to, "  %*s", column < table->text_columns ? -width : width,
                    table->cells[row * table->columns + column]);
        }
        fputc('\n', to);
    }
}

static void print_benchmark(const results_bench *bench, const results_benchmark *benchmark,
                            FILE *to) {
    ls_arena arena = {0};
    fprintf(to, "\n%s: %s\n", benchmark->name, benchmark->title);
    if (benchmark->skipped)
        fprintf(to, "  skipped: %s\n", benchmark->skipped);
    for (size_t figure = 0; !benchmark->skipped && figure < benchmark->figures.count; figure++) {
        report_table table = report_figure_table(&arena, bench, benchmark, figure);
        if (table.rows > 1 && benchmark->figures.count > 1)
            fprintf(to, "\n %s\n", benchmark->figures.items[figure].title);
        if (table.rows > 1)
            print_table(&table, to);
    }
    for (size_t i = 0; !benchmark->skipped && i < benchmark->notes.count; i++)
        fprintf(to, "\n  %s\n", benchmark->notes.items[i]);
    ls_arena_finish(&arena);
}

void report_bench_text(const results_bench *bench, FILE *to) {
    if (bench->copy.verified)
        fprintf(to, "%s copies at %.1f GB/s, counting bytes read and written.\n",
                bench->device.name, results_measure_of(&bench->copy, RESULTS_BANDWIDTH) / 1e9);
    else
        fprintf(to, "%s gave a WRONG ANSWER for a plain copy.\n", bench->device.name);
    for (size_t b = 0; b < bench->benchmarks.count; b++)
        print_benchmark(bench, &bench->benchmarks.items[b], to);
    if (results_bench_verified(bench))
        fputs("\nEvery answer was verified before it was timed. The simulator counts at its own, "
              "smaller sizes.\n",
              to);
}

// The names are those of --set.
static json_t *params_json(const results_params *params) {
    json_t *object = json_object();
    for (const results_param *param = params->items; param < params->items + params->count; param++)
        json_object_set_new(object, param->name,
                            param->word ? json_string(param->word)
                                        : report_json_number(param->number));
    return object;
}

static void set_text(json_t *object, const char *key, const char *text) {
    if (text)
        json_object_set_new(object, key, report_json_text(text));
}

static json_t *row_json(const results_bench *bench, const results_benchmark *benchmark,
                        const results_row *row) {
    json_t *object =
        json_pack("{s:s, s:I, s:o, s:b}", "name", row->name, "figure", (json_int_t)row->figure,
                  "params", params_json(&row->params), "verified", row->verified);
    ls_number value;
    set_text(object, "lab", row->lab);
    set_text(object, "skipped", row->skipped);
    set_text(object, "improves", row->improves ? results_counter_names[row->improves] : NULL);
    if (benchmark->figures.items[row->figure].plot != RESULTS_BARS)
        json_object_set_new(object, "x", report_json_number(ls_real(row->x)));
    for (report_column column = 0; column < REPORT_COLUMNS; column++)
        if (report_column_value(bench, benchmark, row, column, &value))
            json_object_set_new(object, report_column_key(column), report_json_number(value));
    if (!row->is_simulated)
        return object;
    json_t *counters = json_object();
    for (size_t counter = 0; counter < RESULTS_COUNTERS; counter++)
        if (report_row_counter(row, counter, &value))
            json_object_set_new(counters, results_counter_names[counter],
                                report_json_number(value));
    json_object_set_new(object, "simulated",
                        json_pack("{s:o, s:o}", "params", params_json(&row->simulated_params),
                                  "counters", counters));
    return object;
}

static void set_device(json_t *object, const results_bench *bench) {
    json_object_set_new(object, "device", report_json_device(&bench->device));
    if (bench->copy.verified)
        json_object_set_new(
            object, "copy_bytes_per_second",
            report_json_number(ls_real(results_measure_of(&bench->copy, RESULTS_BANDWIDTH))));
}

static json_t *benchmark_json(const results_bench *bench, const results_benchmark *benchmark) {
    json_t *rows = json_array(), *figures = json_array(), *notes = json_array();
    for (size_t i = 0; i < benchmark->rows.count; i++)
        json_array_append_new(rows, row_json(bench, benchmark, &benchmark->rows.items[i]));
    for (size_t i = 0; i < benchmark->figures.count; i++)
        json_array_append_new(figures,
                              json_pack("{s:s}", "title", benchmark->figures.items[i].title));
    for (size_t i = 0; i < benchmark->notes.count; i++)
        json_array_append_new(notes, report_json_text(benchmark->notes.items[i]));
    json_t *object = json_pack("{s:s, s:s, s:o, s:o, s:o}", "name", benchmark->name, "title",
                               benchmark->title, "notes", notes, "figures", figures, "rows", rows);
    set_text(object, "skipped", benchmark->skipped);
    if (benchmark->elsewhere)
        set_device(object, benchmark->elsewhere);
    return object;
}

void report_bench_json(const results_bench *bench, FILE *to) {
    json_t *document = report_json_document(), *benchmarks = json_array();
    set_device(document, bench);
    for (size_t b = 0; b < bench->benchmarks.count; b++)
        json_array_append_new(benchmarks, benchmark_json(bench, &bench->benchmarks.items[b]));
    json_object_set_new(document, "benchmarks", benchmarks);
    report_json_print(document, to);
}

static void write_number(bool is_there, const ls_number *value, FILE *to) {
    fprintf(to, ",%s", is_there ? ls_number_format(LS_F64, *value).text : "");
}

static void write_csv_row(const results_bench *bench, const results_benchmark *benchmark,
                          const results_row *row, FILE *to) {
    ls_arena arena = {0};
    const results_figure *figure = &benchmark->figures.items[row->figure];
    const char *texts[] = {results_timed_on(bench, benchmark)->device.name,
                           benchmark->name,
                           figure->title,
                           row->name,
                           report_params(&arena, &row->params, true),
                           report_params(&arena, &row->simulated_params, true),
                           row->skipped ? row->skipped : "",
                           row->verified ? "true" : "false"};
    for (size_t i = 0; i < LS_COUNT(texts); i++) {
        fputs(i ? "," : "", to);
        csv_fwrite(to, texts[i], strlen(texts[i]));
    }
    ls_number value = ls_real(row->x);
    write_number(figure->plot != RESULTS_BARS, &value, to);
    for (report_column column = 0; column < REPORT_COLUMNS; column++)
        write_number(report_column_value(bench, benchmark, row, column, &value), &value, to);
    for (size_t counter = LS_COUNTER_COMPUTE_INVOCATIONS; counter < RESULTS_COUNTERS; counter++)
        write_number(report_row_counter(row, counter, &value), &value, to);
    fputc('\n', to);
    ls_arena_finish(&arena);
}

void report_bench_csv(const results_bench *bench, FILE *to) {
    fputs("device,benchmark,figure,name,params,simulated_params,skipped,verified,x", to);
    for (report_column column = 0; column < REPORT_COLUMNS; column++)
        fprintf(to, ",%s", report_column_key(column));
    for (size_t counter = LS_COUNTER_COMPUTE_INVOCATIONS; counter < RESULTS_COUNTERS; counter++)
        fprintf(to, ",simulated_%s", results_counter_names[counter]);
    fputc('\n', to);
    for (size_t b = 0; b < bench->benchmarks.count; b++)
        for (size_t r = 0; r < bench->benchmarks.items[b].rows.count; r++)
            write_csv_row(bench, &bench->benchmarks.items[b],
                          &bench->benchmarks.items[b].rows.items[r], to);
}
