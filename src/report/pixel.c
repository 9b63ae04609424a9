#include "report/pixel.h"

#include "base/files.h"
#include "report/findings.h"
#include "report/json.h"

#include <inttypes.h>
#include <math.h>

static bool is_of_pixel(const results_run *run, const results_fragment *fragment) {
    return fragment->x == run->pixel.x && fragment->y == run->pixel.y;
}

static bool is_same_color(const double a[4], const double b[4]) {
    bool differs = false;
    for (size_t c = 0; c < 4; c++)
        differs |= a[c] < b[c] || a[c] > b[c];
    return !differs;
}

static bool has_lost_only_alpha(const results_run *run, const results_fragment *last) {
    const double *after = last->after;
    return run->pixel.is_opengls &&
           is_same_color((double[4]){after[0], after[1], after[2], 1}, run->pixel.color);
}

static void print_color(const char *before, const double color[4], FILE *to) {
    fputs(before, to);
    for (size_t c = 0; c < 4; c++)
        fprintf(to, "%s%.*g", c ? ", " : "(", fabs(color[c]) < 1e4 ? 4 : 10, color[c]);
    fputc(')', to);
}

static void print_values(const char *label, results_values values, FILE *to) {
    for (size_t i = 0; i < values.count; i++)
        fprintf(to, "  %-13s %s = %s\n", i ? "" : label, values.items[i].name,
                values.items[i].text);
}

static void print_fragment(const results_run *run, const results_fragment *fragment, FILE *to) {
    const float *weights = fragment->barycentrics;
    fprintf(to, "%s, in the pass '%s'%s\n", fragment->primitive,
            run->passes.items[fragment->pass].name,
            fragment->is_front ? "" : ", seen from the back");
    fprintf(to, "  barycentrics  %.4f, %.4f, %.4f; depth %.7g\n", (double)weights[0],
            (double)weights[1], (double)weights[2], (double)fragment->depth);
    print_values("inputs", fragment->inputs, to);
    for (size_t i = 0; i < fragment->visit_count; i++) {
        const results_visit *visit = &fragment->visits[i];
        if (!i || visit->place.file != visit[-1].place.file)
            fprintf(to, "  %s\n", ls_path_name(visit->place.file));
        report_visit(visit->place, visit->text, to);
    }
    if (fragment->visits_omitted)
        fprintf(to, "  (and %zu more lines)\n", fragment->visits_omitted);
    print_values("outputs", fragment->outputs, to);
    if (fragment->nan.place.file)
        fprintf(to, "  NaN           made at %s:%d, where %s\n",
                ls_path_name(fragment->nan.place.file), fragment->nan.place.line,
                fragment->nan.what);
    else if (fragment->nan.what)
        fprintf(to, "  NaN           %s\n", fragment->nan.what);
    fprintf(to, "  output merge  %s\n", fragment->merge);
    if (fragment->was_written) {
        print_color("  colour        ", fragment->before, to);
        print_color(" becomes ", fragment->after, to);
        fputc('\n', to);
    }
}

void report_pixel(const results_run *run, FILE *to) {
    const results_recording *recording = &run->findings.recording;
    const results_fragment *last = NULL; // that wrote a colour
    size_t count = 0;
    fprintf(to, "pixel (%u, %u)", run->pixel.x, run->pixel.y);
    print_color(" ends as ", run->pixel.color, to);
    fputc('\n', to);
    for (size_t i = 0; i < recording->fragments.count; i++)
        if (is_of_pixel(run, &recording->fragments.items[i])) {
            fprintf(to, "\n%zu. ", ++count);
            print_fragment(run, &recording->fragments.items[i], to);
            last =
                recording->fragments.items[i].was_written ? &recording->fragments.items[i] : last;
        }
    if (results_fragments_omitted(recording->chosen))
        fprintf(to, "\n(and %" PRIu64 " more, past the limit of %d)\n",
                results_fragments_omitted(recording->chosen), RESULTS_FRAGMENTS_KEPT);
    if (results_ran_away(run))
        fputs("\nA shader was stopped, so the frame is unfinished.\n", to);
    else if (!count)
        fputs("No primitive covered it in this frame, but for any that were clipped or culled. Its "
              "colour is "
              "from a clear, a compute pass or an earlier frame.\n",
              to);
    else if (last && !is_same_color(last->after, run->pixel.color))
        fputs(has_lost_only_alpha(run, last)
                  ? "\nOpenGL's screen ignores that alpha.\n"
                  : "\nThen a clear, a compute pass or the averaging of samples changed it.\n",
              to);
}

static json_t *floats_json(const float *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, report_json_number(ls_real((double)values[i])));
    return list;
}

// A fraction is the float that a shader would read. An integer keeps all its digits.
static json_t *color_json(const double color[4]) {
    json_t *list = json_array();
    for (size_t c = 0; c < 4; c++) {
        double value = color[c] == trunc(color[c]) ? color[c] : (double)(float)color[c];
        json_array_append_new(list, report_json_number(ls_real(value)));
    }
    return list;
}

json_t *report_values_json(results_values values) {
    json_t *object = json_object();
    for (size_t i = 0; i < values.count; i++)
        json_object_set_new(object, values.items[i].name, json_string(values.items[i].text));
    return object;
}

json_t *report_fragment_json(const results_run *run, const results_fragment *fragment,
                             json_t *(*place_json)(const results_run *run, ls_place place)) {
    json_t *lines = json_array();
    for (size_t i = 0; i < fragment->visit_count; i++) {
        json_t *line = place_json(run, fragment->visits[i].place);
        json_object_set_new(line, "text", report_json_text(fragment->visits[i].text));
        json_array_append_new(lines, line);
    }
    json_t *object = json_pack(
        "{s:o, s:s, s:b, s:o, s:o, s:o, s:o, s:I, s:o, s:s, s:b, s:o, s:o}", "pass",
        report_json_text(run->passes.items[fragment->pass].name), "primitive", fragment->primitive,
        "front", fragment->is_front, "barycentrics", floats_json(fragment->barycentrics, 3),
        "depth", report_json_number(ls_real((double)fragment->depth)), "inputs",
        report_values_json(fragment->inputs), "lines", lines, "lines_omitted",
        (json_int_t)fragment->visits_omitted, "outputs", report_values_json(fragment->outputs),
        "merge", fragment->merge, "written", fragment->was_written, "before",
        color_json(fragment->before), "after", color_json(fragment->after));
    if (fragment->nan.what) {
        json_t *nan =
            fragment->nan.place.file ? place_json(run, fragment->nan.place) : json_object();
        json_object_set_new(nan, "message", json_string(fragment->nan.what));
        json_object_set_new(object, "nan", nan);
    }
    return object;
}

static json_t *named_place(const results_run *run, ls_place place) {
    (void)run;
    return report_json_place(place);
}

json_t *report_pixel_json(const results_run *run) {
    const results_recording *recording = &run->findings.recording;
    json_t *fragments = json_array();
    for (size_t i = 0; i < recording->fragments.count; i++)
        if (is_of_pixel(run, &recording->fragments.items[i]))
            json_array_append_new(
                fragments, report_fragment_json(run, &recording->fragments.items[i], named_place));
    return json_pack("{s:i, s:i, s:o, s:o, s:I}", "x", (int)run->pixel.x, "y", (int)run->pixel.y,
                     "color", color_json(run->pixel.color), "fragments", fragments,
                     "fragments_omitted", (json_int_t)results_fragments_omitted(recording->chosen));
}
