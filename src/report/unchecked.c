// What a verdict does not cover: the lines that never ran, and the data that was not given.
#include "base/files.h"
#include "report/findings.h"

enum { MOST_RANGES = 24 };

// A range goes on until a line that ran.
static const results_statement *end_of_range(const results_statement *first,
                                             const results_statement *end) {
    while (first + 1 < end && results_is_unreached(first + 1) &&
           first[1].place.file == first->place.file)
        first++;
    return first;
}

static void print_unreached(const results_run *run, FILE *to) {
    const results_statement *all = run->findings.statements.items;
    size_t total = run->findings.statements.count, count = 0, ranges = 0;
    for (size_t i = 0; i < total; i++)
        count += results_is_unreached(&all[i]);
    if (!count)
        return;
    fprintf(to, "not checked: %zu line%s never ran%s:", count, count == 1 ? "" : "s",
            run->data_device ? " in what --quick examined" : "");
    const char *file = NULL;
    for (const results_statement *first = all; first < all + total; first++) {
        if (!results_is_unreached(first))
            continue;
        if (ranges++ == MOST_RANGES) {
            fputs(", and more that --json lists", to);
            break;
        }
        if (first->place.file == file)
            fputs(", ", to);
        else
            fprintf(to, "%s %s:", file ? ";" : "", ls_path_name(first->place.file));
        file = first->place.file;
        const results_statement *last = end_of_range(first, all + total);
        fprintf(to, "%d", first->place.line);
        if (last > first)
            fprintf(to, "-%d", last->place.line);
        first = last;
    }
    fputc('\n', to);
}

static void print_buffers(const char *title, const results_names *names, const char *more,
                          FILE *to) {
    for (size_t i = 0; i < names->count; i++)
        fprintf(to, "%s%s", i ? ", " : title, names->items[i]);
    if (names->count)
        fprintf(to, "; give your own with --load %s=FILE%s\n", names->items[0], more);
}

void report_unchecked(const results_run *run, FILE *to) {
    print_buffers("made-up data: ", &run->made_up, ", or vary it with --seed N", to);
    print_buffers("started as zeros: ", &run->zeros, "", to);
    print_unreached(run, to);
}
