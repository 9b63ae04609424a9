// One page with every plot of a run, and the tables behind them.
#include "base/xalloc.h"
#include "report/bench.h"
#include "report/page.h"

static void write_table(const report_plot *plot, FILE *to) {
    ls_arena arena = {0};
    report_table table = report_figure_table(&arena, plot->bench, plot->benchmark, plot->figure);
    fputs("<div class=\"scrolls\" tabindex=\"0\"><table>\n", to);
    for (size_t i = 0; table.columns && i < table.rows * table.columns; i++) {
        bool is_text = i % table.columns < table.text_columns;
        fputs(i % table.columns ? "" : "<tr>", to);
        page_element(to,
                     i < table.columns ? (is_text ? "th" : "th class=\"number\"")
                                       : (is_text ? "td" : "td class=\"number\""),
                     "%s", table.cells[i]);
    }
    fputs("</table></div>\n", to);
    ls_arena_finish(&arena);
}

// `*next` is the first plot that has not been written, if `*has_next`.
static void write_benchmark(const results_benchmark *benchmark, report_plot *next, bool *has_next,
                            FILE *to) {
    fprintf(to, "<section id=\"%s\">\n", benchmark->name);
    page_element(to, "h2", "%s: %s", benchmark->name, benchmark->title);
    page_element(to, "p", "%s", benchmark->about);
    if (benchmark->skipped)
        page_element(to, "p class=\"note\"", "Skipped: %s", benchmark->skipped);
    for (size_t i = 0; i < benchmark->notes.count; i++)
        page_element(to, "p class=\"note\"", "%s", benchmark->notes.items[i]);
    while (*has_next && next->benchmark == benchmark) {
        report_plot first = *next;
        page_element(to, "h3", "%s", benchmark->figures.items[first.figure].title);
        if (benchmark->figures.items[first.figure].about)
            page_element(to, "p", "%s", benchmark->figures.items[first.figure].about);
        for (; *has_next && next->benchmark == benchmark && next->figure == first.figure;
             *has_next = report_next_plot(next)) {
            fputs("<figure>\n", to);
            report_plot_svg(next, to);
            fputs("</figure>\n", to);
        }
        write_table(&first, to);
    }
    fputs("</section>\n", to);
}

bool report_bench_page(const results_bench *bench, FILE *to, ls_error *error) {
    if (!page_begin("Lockstep benchmarks", to, error))
        return false;
    page_element(to, "p", "On %s (%s), which copies at %.1f GB/s. %s", bench->device.name,
                 bench->device.driver, results_measure_of(&bench->copy, RESULTS_BANDWIDTH) / 1e9,
                 results_bench_verified(bench) ? "Every answer was verified before it was timed."
                                               : "SOME ANSWERS WERE WRONG.");
    fputs("<nav>\n", to);
    for (size_t i = 0; bench->benchmarks.count > 1 && i < bench->benchmarks.count; i++)
        fprintf(to, "<a href=\"#%s\">%s</a>\n", bench->benchmarks.items[i].name,
                bench->benchmarks.items[i].name);
    fputs("</nav>\n", to);
    report_plot next = {bench};
    bool has_next = report_next_plot(&next);
    for (size_t i = 0; i < bench->benchmarks.count; i++)
        write_benchmark(&bench->benchmarks.items[i], &next, &has_next, to);
    return page_end(to, error);
}
