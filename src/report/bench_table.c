// The numbers of a benchmark's rows, worked out once for every format.
#include "report/bench.h"

#include "base/xalloc.h"
#include "report/svg.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *key, *heading;
} columns[REPORT_COLUMNS] = {
    {"seconds", "median"},           {"spread", "spread"},
    {"bytes_per_second", "GB/s"},    {"copy_share", "of copy"},
    {"flops_per_second", "GFLOP/s"}, {"top_share", "of top"},
    {"seconds_per_step", "each"},    {"registers", "registers"},
    {"outcomes", "outcomes"},        {"simulated_outcomes", "sim: outcomes"},
};

const char *report_column_key(report_column column) {
    return columns[column].key;
}

// The rate of a rung over that of the last in its figure.
static double top_share(const results_benchmark *benchmark, const results_row *row) {
    const results_row *top = row, *end = benchmark->rows.items + benchmark->rows.count;
    const results_figure *figure = &benchmark->figures.items[row->figure];
    while (top + 1 < end && top[1].figure == row->figure)
        top++;
    bool is_rate = figure->measure == RESULTS_BANDWIDTH || figure->measure == RESULTS_FLOPS;
    double best = benchmark->is_ladder && is_rate && figure->plot == RESULTS_BARS
                      ? results_measure_of(top, figure->measure)
                      : 0;
    return best > 0 ? results_measure_of(row, figure->measure) / best : 0;
}

bool report_column_value(const results_bench *bench, const results_benchmark *benchmark,
                         const results_row *row, report_column column, ls_number *value) {
    double rate = results_measure_of(row, RESULTS_BANDWIDTH),
           copy = results_measure_of(&results_timed_on(bench, benchmark)->copy, RESULTS_BANDWIDTH);
    const ls_number values[REPORT_COLUMNS] = {ls_real(row->timing.seconds),
                                              ls_real(row->timing.spread),
                                              ls_real(rate),
                                              ls_real(copy > 0 ? rate / copy : 0),
                                              ls_real(results_measure_of(row, RESULTS_FLOPS)),
                                              ls_real(top_share(benchmark, row)),
                                              ls_real(results_measure_of(row, RESULTS_LATENCY)),
                                              ls_integer(row->registers),
                                              ls_integer(row->outcomes),
                                              ls_integer(row->simulated_outcomes)};
    *value = values[column];
    return (row->verified || column == REPORT_SIMULATED_OUTCOMES) &&
           ls_number_real(values[column == REPORT_SPREAD ? REPORT_SECONDS : column]) > 0;
}

bool report_row_counter(const results_row *row, size_t counter, ls_number *value) {
    *value = results_counter_value(row->counts, counter);
    return row->is_simulated && results_counter_applies(counter, false) &&
           results_was_simulated(row->counts, counter) &&
           (counter >= RESULTS_DEVICE_COUNTERS || row->counts[counter]);
}

const char *report_params(ls_arena *arena, const results_params *params, bool with_details) {
    const char *text = "";
    for (const results_param *param = params->items; param < params->items + params->count; param++)
        if (with_details || !param->is_detail)
            text = ls_xasprintf(arena, "%s%s%s=%s", text, text[0] ? " " : "", param->name,
                                param->word ? param->word
                                            : ls_number_format(LS_F64, param->number).text);
    return text;
}

static const char *format_value(ls_arena *arena, report_column column, ls_number number) {
    double value = ls_number_real(number);
    switch (column) {
    case REPORT_SECONDS:
    case REPORT_SECONDS_PER_STEP: return ls_xstrdup(arena, report_duration(value).text);
    case REPORT_SPREAD:
    case REPORT_COPY_SHARE:
    case REPORT_TOP_SHARE: return ls_xasprintf(arena, "%s%%", report_figure(100 * value).text);
    case REPORT_BYTES_PER_SECOND:
    case REPORT_FLOPS_PER_SECOND: return ls_xstrdup(arena, report_figure(value / 1e9).text);
    default: return ls_xasprintf(arena, "%.0f", value);
    }
}

enum {
    NAME,
    SIZE,
    X,
    FIRST_VALUE,
    FIRST_COUNTER = FIRST_VALUE + REPORT_COLUMNS,
    REMARK = FIRST_COUNTER + RESULTS_MOST_SHOWN_COUNTERS,
    MOST_COLUMNS
};

static void fill_row(ls_arena *arena, const results_bench *bench,
                     const results_benchmark *benchmark, const results_row *row,
                     const char **cells) {
    const results_figure *figure = &benchmark->figures.items[row->figure];
    ls_number value;
    cells[NAME] = row->name;
    cells[SIZE] = report_params(arena, &row->params, false);
    if (figure->plot != RESULTS_BARS)
        cells[X] = ls_xstrdup(arena, figure->plot == RESULTS_TIMELINE ? report_duration(row->x).text
                                                                      : report_figure(row->x).text);
    for (report_column column = 0; column < REPORT_COLUMNS; column++)
        if (report_column_value(bench, benchmark, row, column, &value))
            cells[FIRST_VALUE + column] = format_value(arena, column, value);
    for (size_t i = 0; i < figure->counter_count; i++)
        if (report_row_counter(row, figure->counters[i], &value))
            cells[FIRST_COUNTER + i] =
                ls_xasprintf(arena, "%.*f", value.is_integer ? 0 : 3, ls_number_real(value));
    if (!row->verified)
        cells[REMARK] =
            row->skipped ? ls_xasprintf(arena, "skipped: %s", row->skipped) : "WRONG ANSWER";
}

const char *report_x_label(ls_arena *arena, const results_figure *figure) {
    return figure->x_unit && figure->x_unit[0]
               ? ls_xasprintf(arena, "%s (%s)", figure->x_label, figure->x_unit)
               : figure->x_label;
}

static void fill_headings(ls_arena *arena, const results_figure *figure, const char **cells) {
    cells[NAME] = "row";
    cells[SIZE] = "size";
    cells[X] = figure->plot == RESULTS_TIMELINE ? "start" : report_x_label(arena, figure);
    for (report_column column = 0; column < REPORT_COLUMNS; column++)
        cells[FIRST_VALUE + column] = columns[column].heading;
    for (size_t i = 0; i < figure->counter_count; i++)
        cells[FIRST_COUNTER + i] =
            ls_xasprintf(arena, "sim: %s", results_counter_names[figure->counters[i]]);
}

// Columns that no row fills are left out.
report_table report_figure_table(ls_arena *arena, const results_bench *bench,
                                 const results_benchmark *benchmark, size_t figure) {
    const char *(*wide)[MOST_COLUMNS] = ls_xalloc(arena, benchmark->rows.count + 1, sizeof *wide);
    report_table table = {1};
    fill_headings(arena, &benchmark->figures.items[figure], wide[0]);
    for (size_t i = 0; i < benchmark->rows.count; i++)
        if (benchmark->rows.items[i].figure == figure)
            fill_row(arena, bench, benchmark, &benchmark->rows.items[i], wide[table.rows++]);
    size_t kept[MOST_COLUMNS];
    for (size_t column = 0; column < MOST_COLUMNS; column++) {
        size_t row = 1;
        while (row < table.rows && (!wide[row][column] || !wide[row][column][0]))
            row++;
        kept[table.columns] = column;
        table.columns += row < table.rows;
        table.text_columns = column < X ? table.columns : table.text_columns;
    }
    table.cells = ls_xalloc(arena, table.rows * table.columns, sizeof *table.cells);
    for (size_t i = 0; i < table.rows * table.columns; i++) {
        const char *cell = wide[i / table.columns][kept[i % table.columns]];
        table.cells[i] = cell ? cell : "";
    }
    return table;
}
