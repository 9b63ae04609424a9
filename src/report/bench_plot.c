// A benchmark's figure as bars, lines, a roofline or a timeline.
#include "base/xalloc.h"
#include "report/bench.h"
#include "report/svg.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 760, TOP = 62, BOTTOM = 50, BAR = 26, LINES_HEIGHT = 270, CHARACTER = 7 };

typedef struct point {
    size_t series;
    double x, y, spread;
} point;

typedef struct drawing {
    const report_plot *plot;
    const results_figure *figure;
    ls_arena arena;
    LS_VECTOR(point) points;
    LS_VECTOR(const char *) series;
    const char *y_label;
    double least, greatest; // y
    FILE *to;
} drawing;

// False if the row has nothing for this plot.
static bool value_of(const report_plot *plot, const results_row *row, double *value) {
    const results_figure *figure = &plot->benchmark->figures.items[plot->figure];
    ls_number count = ls_integer(row->simulated_outcomes);
    if (row->figure != plot->figure)
        return false;
    if (!plot->is_simulated)
        return (*value = results_measure_of(row, figure->measure)) > 0;
    bool is_there =
        figure->measure == RESULTS_OUTCOMES
            ? row->simulated_outcomes
            : figure->counter_count && report_row_counter(row, figure->counters[0], &count);
    *value = ls_number_real(count);
    return is_there;
}

// Where the device cannot show the effect, the simulator's plot comes first.
bool report_next_plot(report_plot *plot) {
    const results_benchmark *end = plot->bench->benchmarks.items + plot->bench->benchmarks.count;
    for (;;) {
        if (plot->benchmark && plot->is_simulated == plot->benchmark->is_shown_by_simulator) {
            plot->is_simulated = !plot->is_simulated;
        } else {
            if (!plot->benchmark || ++plot->figure >= plot->benchmark->figures.count) {
                plot->benchmark =
                    plot->benchmark ? plot->benchmark + 1 : plot->bench->benchmarks.items;
                plot->figure = 0;
            }
            if (plot->benchmark == end)
                return false;
            plot->is_simulated = plot->benchmark->is_shown_by_simulator;
        }
        for (size_t i = 0; i < plot->benchmark->rows.count; i++)
            if (value_of(plot, &plot->benchmark->rows.items[i], &(double){0}))
                return true;
    }
}

static void gather(drawing *d) {
    const results_benchmark *benchmark = d->plot->benchmark;
    d->least = HUGE_VAL;
    for (const results_row *row = benchmark->rows.items;
         row < benchmark->rows.items + benchmark->rows.count; row++) {
        point made = {0, row->x, 0,
                      d->plot->is_simulated || d->figure->measure == RESULTS_OUTCOMES
                          ? 0
                          : row->timing.spread};
        if (!value_of(d->plot, row, &made.y))
            continue;
        while (made.series < d->series.count &&
               (d->figure->plot == RESULTS_BARS ||
                strcmp(d->series.items[made.series], row->name) != 0))
            made.series++;
        if (made.series == d->series.count)
            *LS_XAPPEND(&d->arena, &d->series) = row->name;
        *LS_XAPPEND(&d->arena, &d->points) = made;
        d->least = fmin(d->least, made.y);
        d->greatest =
            fmax(d->greatest, made.y + (d->figure->plot == RESULTS_TIMELINE ? made.x : 0));
    }
}

// Gives the axis its label, and the points its unit.
static void choose_unit(drawing *d) {
    static const char *const names[RESULTS_MEASURES] = {
        "time", "bandwidth (GB/s)", "arithmetic (GFLOP/s)", "time for each step",
        "different results in 8 runs"};
    static const char *const units[] = {"s", "ms", "µs", "ns", "ps"};
    results_measure measure = d->figure->measure;
    double scale = 1;
    d->y_label = names[measure];
    if (d->plot->is_simulated && measure != RESULTS_OUTCOMES) {
        d->y_label = results_counter_names[d->figure->counters[0]];
    } else if (measure == RESULTS_BANDWIDTH || measure == RESULTS_FLOPS) {
        scale = 1e-9;
    } else if (measure != RESULTS_OUTCOMES) {
        size_t unit = 0;
        for (; d->greatest * scale < 2 && unit + 1 < LS_COUNT(units); unit++)
            scale *= 1000;
        d->y_label = ls_xasprintf(&d->arena, "%s (%s)", names[measure], units[unit]);
    }
    for (size_t i = 0; i < d->points.count; i++) {
        d->points.items[i].y *= scale;
        d->points.items[i].x *= d->figure->plot == RESULTS_TIMELINE ? scale : 1;
    }
    d->least *= scale;
    d->greatest *= scale;
}

// Multiples of 1,024 or 1,000 get a prefix.
static ls_digits tick_label(double value) {
    static const char *const prefixes[2][4] = {{"", "k", "M", "G"}, {"", "Ki", "Mi", "Gi"}};
    bool is_binary = value > 1024 && exp2(round(log2(value))) == value;
    size_t power = 0;
    for (double least = is_binary ? 1024 : 10000; value >= least && power < 3;
         power++, least = is_binary ? 1024 : 1000)
        value /= is_binary ? 1024 : 1000;
    ls_digits label;
    snprintf(label.text, sizeof label.text, "%.24s%s", report_figure(value).text,
             prefixes[is_binary][power]);
    return label;
}

static double widest_name(const drawing *d) {
    size_t longest = 0;
    for (size_t i = 0; i < d->series.count; i++)
        longest = LS_MAX(longest, strlen(d->series.items[i]));
    return (double)(LS_MIN(longest, 40) * CHARACTER);
}

static void begin(const drawing *d, double height) {
    const char *shown = d->figure->title[0] ? d->figure->title : d->plot->benchmark->title;
    char title[256];
    snprintf(title, sizeof title, d->plot->is_simulated ? "%s, as the simulator counts" : "%s",
             d->plot->is_simulated ? d->y_label : shown);
    svg_begin(WIDTH, height, title, d->to);
    svg_text(d->to, 14, 24, "bold", "%s", title);
    if (d->plot->is_simulated)
        svg_text(d->to, 14, 42, "faint small",
                 "%s, at a small size, in warps of 32; in place of: %s", d->plot->benchmark->name,
                 shown);
    else
        svg_text(d->to, 14, 42, "faint small", "%s, on %s%s", d->plot->benchmark->name,
                 results_timed_on(d->plot->bench, d->plot->benchmark)->device.name,
                 d->figure->plot == RESULTS_TIMELINE || d->figure->measure == RESULTS_OUTCOMES
                     ? ""
                     : "; medians, with whiskers as long as the middle half of the samples");
}

static void draw_x_axis(const drawing *d, const svg_axis *axis, double bottom, const char *label) {
    for (size_t i = 0; i < axis->tick_count; i++) {
        double x = svg_place(axis, axis->ticks[i]);
        svg_line(d->to, x, TOP, x, bottom, "rule");
        svg_text(d->to, x, bottom + 16, "middle small", "%s", tick_label(axis->ticks[i]).text);
    }
    svg_text(d->to, (axis->from + axis->to) / 2, bottom + 38, "middle", "%s%s", label,
             axis->is_log ? ", logarithmic" : "");
}

// In a timeline a bar starts where its work did, and those of one name share a lane.
static void draw_bars(drawing *d) {
    double bottom = TOP + (double)d->series.count * BAR;
    bool is_timeline = d->figure->plot == RESULTS_TIMELINE;
    svg_axis axis = {0, d->greatest, widest_name(d) + 26, WIDTH - 70};
    svg_fit_axis(&axis, 10);
    begin(d, bottom + BOTTOM);
    draw_x_axis(d, &axis, bottom, d->y_label);
    for (size_t i = 0; i < d->series.count; i++)
        svg_text(d->to, axis.from - 8, TOP + ((double)i + 0.5) * BAR + 4, "end", "%s",
                 d->series.items[i]);
    for (const point *bar = d->points.items; bar < d->points.items + d->points.count; bar++) {
        double middle = TOP + ((double)bar->series + 0.5) * BAR, start = is_timeline ? bar->x : 0;
        double from = svg_place(&axis, start), to = svg_place(&axis, start + bar->y);
        double reach = fmin((to - from) * bar->spread / 2, fmin(to - from, WIDTH - 50 - to));
        char classes[16];
        snprintf(classes, sizeof classes, "solid c%zu",
                 is_timeline ? bar->series % SVG_COLORS : d->plot->is_simulated);
        svg_box(d->to, from, middle - 9, fmax(to - from - is_timeline, 1), 18, classes);
        if (reach > 0)
            svg_line(d->to, to - reach, middle, to + reach, middle, "ink");
        if (!is_timeline)
            svg_text(d->to, to + reach + 6, middle + 4, "small", "%s", report_figure(bar->y).text);
    }
}

// Memory bounds the rate on the left, and arithmetic on the right.
static void draw_roofs(const drawing *d, const svg_axis *x, const svg_axis *y) {
    double bandwidth =
        results_measure_of(&results_timed_on(d->plot->bench, d->plot->benchmark)->copy,
                           RESULTS_BANDWIDTH) /
        1e9;
    double ridge = fmin(fmax(d->greatest / bandwidth, x->low), x->high),
           start = fmin(fmax(x->low, y->low / bandwidth), ridge);
    svg_line(d->to, svg_place(x, start), svg_place(y, fmin(start * bandwidth, d->greatest)),
             svg_place(x, ridge), svg_place(y, d->greatest), "ink dashed");
    svg_line(d->to, svg_place(x, ridge), svg_place(y, d->greatest), x->to,
             svg_place(y, d->greatest), "ink dashed");
    svg_text(d->to, x->to - 8, y->from - 8, "end small",
             "roofs: a copy, %s GB/s; the best rate here, %s GFLOP/s",
             report_figure(bandwidth).text, report_figure(d->greatest).text);
}

static void draw_series(const drawing *d, const svg_axis *x, const svg_axis *y, size_t series) {
    char classes[16];
    snprintf(classes, sizeof classes, "stroke c%zu", series % SVG_COLORS);
    const point *last = NULL;
    for (const point *next = d->points.items; next < d->points.items + d->points.count; next++) {
        if (next->series != series)
            continue;
        double across = svg_place(x, next->x), down = svg_place(y, next->y);
        if (last)
            svg_line(d->to, svg_place(x, last->x), svg_place(y, last->y), across, down, classes);
        svg_marker(d->to, across, down, series);
        if (next->spread > 0)
            svg_line(d->to, across, fmin(svg_place(y, next->y * (1 - next->spread / 2)), y->from),
                     across, fmax(svg_place(y, next->y * (1 + next->spread / 2)), y->to), "ink");
        last = next;
    }
    svg_marker(d->to, x->to + 22, TOP + 8 + 20 * (double)series, series);
    svg_text(d->to, x->to + 34, TOP + 12 + 20 * (double)series, "", "%s", d->series.items[series]);
}

static void draw_lines(drawing *d) {
    bool has_roofs = d->figure->plot == RESULTS_ROOFLINE && !d->plot->is_simulated;
    svg_axis x = {HUGE_VAL, 0, 76, WIDTH - widest_name(d) - 48, d->figure->x_is_log};
    svg_axis y = {d->least, d->greatest * (has_roofs ? 1.5 : 1), TOP + LINES_HEIGHT, TOP,
                  has_roofs || d->greatest > 60 * d->least};
    for (size_t i = 0; i < d->points.count; i++) {
        x.low = fmin(x.low, d->points.items[i].x);
        x.high = fmax(x.high, d->points.items[i].x);
    }
    svg_fit_axis(&x, 2);
    svg_fit_axis(&y, 10);
    begin(d, y.from + BOTTOM);
    draw_x_axis(d, &x, y.from, report_x_label(&d->arena, d->figure));
    for (size_t i = 0; i < y.tick_count; i++) {
        svg_line(d->to, x.from, svg_place(&y, y.ticks[i]), x.to, svg_place(&y, y.ticks[i]), "rule");
        svg_text(d->to, x.from - 8, svg_place(&y, y.ticks[i]) + 4, "end small", "%s",
                 tick_label(y.ticks[i]).text);
    }
    fputs("<g transform=\"rotate(-90)\">", d->to);
    svg_text(d->to, -(y.from + y.to) / 2, 22, "middle", "%s%s", d->y_label,
             y.is_log ? ", logarithmic" : "");
    fputs("</g>\n", d->to);
    if (has_roofs && results_timed_on(d->plot->bench, d->plot->benchmark)->copy.verified)
        draw_roofs(d, &x, &y);
    for (size_t series = 0; series < d->series.count; series++)
        draw_series(d, &x, &y, series);
}

void report_plot_svg(const report_plot *plot, FILE *to) {
    drawing d = {plot, &plot->benchmark->figures.items[plot->figure], .to = to};
    gather(&d);
    choose_unit(&d);
    (d.figure->plot == RESULTS_BARS || d.figure->plot == RESULTS_TIMELINE ? draw_bars
                                                                          : draw_lines)(&d);
    svg_end(to);
    ls_arena_finish(&d.arena);
}
