#include "report/findings.h"

#include "base/files.h"
#include "base/text.h"
#include "report/search.h"

#include <inttypes.h>
#include <string.h>

static void quote(ls_place place, FILE *to) {
    const char *line = ls_text_line(place.text, place.line);
    if (line)
        fprintf(to, "%5d | %.*s\n", place.line, (int)LS_MIN(strcspn(line, "\r\n"), 200), line);
}

void report_hazard(const results_hazard *hazard, FILE *to) {
    fprintf(to, "%s:%d: %s: %s [%s", hazard->place.file, hazard->place.line,
            hazard->is_error ? "error" : "warning", hazard->what,
            results_hazard_names[hazard->kind]);
    if (hazard->count > 1)
        fprintf(to, ", %" PRIu64 " times", hazard->count);
    fprintf(to, "%s]\n", hazard->is_expected ? ", as the lab expects" : "");
    if (hazard->other.file != hazard->place.file || hazard->other.line != hazard->place.line)
        quote(hazard->other, to);
    quote(hazard->place, to);
    fprintf(to, "   why: %s\n  hint: %s\n", hazard->why, hazard->cure);
    if (hazard->rests_on_made_up_data)
        fputs("  note: " REPORT_RESTS_ON_MADE_UP_DATA "\n", to);
    if (hazard->schedule || hazard->warp_size)
        fprintf(to, "repeat: %s\n", report_repeat(hazard->schedule, hazard->warp_size).text);
}

void report_hazards(const results_run *run, FILE *to) {
    for (size_t i = 0; i < run->findings.hazards.count; i++)
        report_hazard(&run->findings.hazards.items[i], to);
}

void report_hazard_count(const results_run *run, FILE *to) {
    size_t errors = results_count_hazards(run, true), warnings = results_count_hazards(run, false);
    size_t expected = run->findings.hazards.count - errors - warnings;
    fprintf(to, "hazards: %zu error%s, %zu warning%s", errors, errors == 1 ? "" : "s", warnings,
            warnings == 1 ? "" : "s");
    if (expected)
        fprintf(to, ", and %zu that the lab expects", expected);
}

static void say_omitted(const results_run *run, results_topic topic, FILE *to) {
    if (run->findings.omitted[topic])
        fprintf(to, "(and %" PRIu64 " more, past the limit of %d)\n", run->findings.omitted[topic],
                RESULTS_REMARK_LIMIT);
}

void report_prints(const results_run *run, FILE *to) {
    for (size_t i = 0; i < run->findings.remarks[RESULTS_PRINTS].count; i++)
        fprintf(to, "%s\n", run->findings.remarks[RESULTS_PRINTS].items[i].text);
    say_omitted(run, RESULTS_PRINTS, to);
}

void report_visit(ls_place place, const char *text, FILE *to) {
    enum { SOURCE_WIDTH = 52 };
    const char *line = ls_text_line(place.text, place.line);
    line = line ? line + strspn(line, " \t") : "";
    fprintf(to, "%5d | %-*.*s%s%s\n", place.line, text[0] ? SOURCE_WIDTH : 0,
            (int)LS_MIN(strcspn(line, "\r\n"), 200), line, text[0] ? "  -> " : "", text);
}

static void print_trace(const results_run *run, FILE *to) {
    const results_remark *steps = run->findings.remarks[RESULTS_TRACE].items;
    size_t count = run->findings.remarks[RESULTS_TRACE].count;
    fprintf(to, "\ntrace of invocation %s", run->traced);
    if (count)
        fprintf(to, " in %s\n", run->passes.items[steps->pass].name);
    else
        fprintf(to, ": the pass ran no such invocation%s\n",
                run->data_device ? " in its first or last workgroup" : "");
    for (size_t i = 0; i < count; i++) {
        if (!i || steps[i].place.file != steps[i - 1].place.file)
            fprintf(to, "%s\n", ls_path_name(steps[i].place.file));
        report_visit(steps[i].place, steps[i].text, to);
    }
    say_omitted(run, RESULTS_TRACE, to);
}

static void print_writers(const results_run *run, FILE *to) {
    const results_remark *writes = run->findings.remarks[RESULTS_WRITES].items;
    size_t count = run->findings.remarks[RESULTS_WRITES].count;
    fprintf(to,
            count ? "\nwho wrote %s, in the order that they ran\n"
                  : "\nno invocation that was simulated wrote %s\n",
            run->watched);
    for (size_t i = 0; i < count; i++)
        fprintf(to, "  %s:%d, in %s: %s\n", ls_path_name(writes[i].place.file),
                writes[i].place.line, run->passes.items[writes[i].pass].name, writes[i].text);
    say_omitted(run, RESULTS_WRITES, to);
}

void report_answers(const results_run *run, FILE *to) {
    if (run->traced)
        print_trace(run, to);
    if (run->watched)
        print_writers(run, to);
}
