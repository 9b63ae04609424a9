// The source of each pass, with what each line cost in the margin.
#include "base/files.h"
#include "base/text.h"
#include "report/findings.h"

#include <inttypes.h>
#include <string.h>

// A cell is the sum of the `first` counters, and after a slash the sum of the `second`.
static const struct column {
    const char *heading, *legend;
    results_counter first[2], second[2];
} columns[] = {
    {"instr", NULL, {RESULTS_WARP_INSTRUCTIONS}},
    {"lanes", NULL, {RESULTS_LANE_EFFICIENCY}},
    {"diverged", NULL, {RESULTS_DIVERGENT_BRANCHES}},
    {"sectors",
     "moved/ideal",
     {RESULTS_GLOBAL_LOADS + RESULTS_COST, RESULTS_GLOBAL_STORES + RESULTS_COST},
     {RESULTS_GLOBAL_LOADS + RESULTS_IDEAL, RESULTS_GLOBAL_STORES + RESULTS_IDEAL}},
    {"wavefronts",
     "taken/ideal",
     {RESULTS_SHARED_LOADS + RESULTS_COST, RESULTS_SHARED_STORES + RESULTS_COST},
     {RESULTS_SHARED_LOADS + RESULTS_IDEAL, RESULTS_SHARED_STORES + RESULTS_IDEAL}},
    {"uniforms", "addresses/requests", {RESULTS_UNIFORM_ADDRESSES}, {RESULTS_UNIFORM_REQUESTS}},
    {"texture", "sectors/requests", {RESULTS_TEXTURE_SECTORS}, {RESULTS_TEXTURE_REQUESTS}},
    {"spills", NULL, {RESULTS_SPILL_REQUESTS}},
    {"barriers", NULL, {RESULTS_BARRIERS}},
    {"atomics", "collided/all", {RESULTS_ATOMIC_COLLISIONS}, {RESULTS_ATOMICS}},
};

enum { COLUMNS = LS_COUNT(columns), CONTEXT = 2 }; // lines shown around those that ran

typedef struct cell {
    char text[48];
} cell;

static uint64_t sum_of(const uint64_t *counts, const results_counter counters[2]) {
    return (counters[0] ? counts[counters[0]] : 0) + (counters[1] ? counts[counters[1]] : 0);
}

static cell make_cell(const struct column *column, const uint64_t *counts) {
    cell made = {""};
    uint64_t first = sum_of(counts, column->first), second = sum_of(counts, column->second);
    if (first && column->first[0] == RESULTS_LANE_EFFICIENCY)
        snprintf(made.text, sizeof made.text, "%.3g%%",
                 100 * results_counter_value(counts, RESULTS_LANE_EFFICIENCY).real);
    else if (second)
        snprintf(made.text, sizeof made.text, "%" PRIu64 "/%" PRIu64, first, second);
    else if (first)
        snprintf(made.text, sizeof made.text, "%" PRIu64, first);
    return made;
}

// A column of width 0 is left out. Without counts, the cells are empty.
static void print_margin(const int widths[COLUMNS], const uint64_t *counts, FILE *to) {
    for (size_t i = 0; i < COLUMNS; i++)
        if (widths[i])
            fprintf(to, " %*s", widths[i], counts ? make_cell(&columns[i], counts).text : "");
}

static void print_file(const int widths[COLUMNS], const results_line *next, const results_line *end,
                       const results_line *worst, FILE *to) {
    for (size_t i = 0; i < COLUMNS; i++)
        if (widths[i])
            fprintf(to, " %*s", widths[i], columns[i].heading);
    fprintf(to, "         %s\n", ls_path_name(next->place.file));
    const char *text = next->place.text;
    for (int number = 1, last_run = -CONTEXT, last_shown = 0;
         next < end || (text && number <= last_run + CONTEXT); number++) {
        bool has_run = next < end && next->place.line <= number;
        if (!text && !has_run) { // there is no source, or `#line` has led past its end
            number = next->place.line - 1;
            continue;
        }
        last_run = has_run ? number : last_run;
        if (number <= last_run + CONTEXT || (next < end && number >= next->place.line - CONTEXT)) {
            if (last_shown && last_shown < number - 1) {
                print_margin(widths, NULL, to);
                fputs("   ... |\n", to);
            }
            print_margin(widths, has_run ? next->counts : NULL, to);
            fprintf(to, " %c%4d | %.*s\n", has_run && next == worst ? '>' : ' ', number,
                    text ? (int)LS_MIN(strcspn(text, "\r\n"), 200) : 0, text ? text : "");
            last_shown = number;
        }
        next += has_run;
        text = text ? ls_text_line(text, 2) : NULL;
        text = text && *text ? text : NULL;
    }
}

static void print_totals(const int widths[COLUMNS], const uint64_t *counts, FILE *to) {
    print_margin(widths, counts, to);
    fputs("         in all", to);
    for (size_t i = 0; i < COLUMNS; i++)
        if (widths[i] && columns[i].legend)
            fprintf(to, "; %s are %s", columns[i].heading, columns[i].legend);
    fprintf(to,
            "\n\n  occupancy   %.3g%%: %" PRIu64
            " warp(s) a multiprocessor, limited by %s; about %" PRIu64 " registers\n",
            100 * results_counter_value(counts, RESULTS_OCCUPANCY).real,
            counts[RESULTS_RESIDENT_WARPS], results_limit_names[counts[RESULTS_LIMITED_BY]],
            counts[RESULTS_REGISTERS]);
    if (results_was_simulated(counts, RESULTS_CYCLES))
        fprintf(to, "  model time  %" PRIu64 " cycles, %" PRIu64 " of them stalled\n",
                counts[RESULTS_CYCLES], counts[RESULTS_STALL_CYCLES]);
    if (counts[RESULTS_CACHE_MISSES])
        fprintf(to, "  cache       %" PRIu64 " hits, %" PRIu64 " misses\n",
                counts[RESULTS_CACHE_HITS], counts[RESULTS_CACHE_MISSES]);
}

static void print_pass(const results_run *run, size_t index, FILE *to) {
    const results_pass *pass = &run->passes.items[index];
    if (!pass->counts[RESULTS_WARP_INSTRUCTIONS]) {
        fprintf(
            to, "\n%s: %s\n", pass->name,
            !pass->is_draw ? "ran nothing in the last frame"
            : run->data_device
                ? "a draw, which --quick does not examine"
                : "ran nothing in the last frame: it is `once`, or has 0 vertices or instances");
        return;
    }
    const uint64_t *counts = pass->counts;
    if (pass->is_draw)
        fprintf(to,
                "\n%s: %" PRIu64 " vertices, %" PRIu64 " primitive(s) and %" PRIu64
                " fragments\n\n",
                pass->name, counts[LS_COUNTER_VERTEX_INVOCATIONS],
                counts[LS_COUNTER_INPUT_PRIMITIVES], counts[LS_COUNTER_FRAGMENT_INVOCATIONS]);
    else
        fprintf(to, "\n%s: %" PRIu64 " invocation%s\n\n", pass->name,
                counts[LS_COUNTER_COMPUTE_INVOCATIONS],
                counts[LS_COUNTER_COMPUTE_INVOCATIONS] == 1 ? "" : "s");
    int widths[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) {
        size_t length = strlen(make_cell(&columns[i], pass->counts).text);
        widths[i] = length ? (int)LS_MAX(length, strlen(columns[i].heading)) + 1 : 0;
    }
    report_advice advice = report_worst_line(run, index);
    const results_line *end = run->findings.lines.items + run->findings.lines.count;
    for (size_t i = 0; i < run->findings.sources.count; i++) { // mostly in the order of the stages
        const char *file = run->findings.sources.items[i].file;
        const results_line *first = run->findings.lines.items, *last = NULL;
        while (first < end && (first->pass != index || first->place.file != file))
            first++;
        for (last = first; last < end && last->pass == index && last->place.file == file;)
            last++;
        if (first < last)
            print_file(widths, first, last, advice.line, to);
    }
    print_totals(widths, pass->counts, to);
    if (advice.line)
        fprintf(to, "  worst line  %s:%d: %s\n", ls_path_name(advice.line->place.file),
                advice.line->place.line, advice.text);
    else
        fputs("  worst line  none wastes lanes or memory traffic to speak of\n", to);
}

void report_costs(const results_run *run, FILE *to) {
    fprintf(to, "%s\non the simulator, in warps of %u\n", run->title[0] ? run->title : run->name,
            run->device.subgroup_size);
    if (run->data_device)
        fprintf(to,
                "--quick: only the first and last workgroups of each dispatch were examined, on "
                "data from %s\n",
                run->data_device);
    for (size_t i = 0; i < run->passes.count; i++)
        print_pass(run, i, to);
}
