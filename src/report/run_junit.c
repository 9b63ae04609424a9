// JUnit XML, which CI systems show as a table: one test case for each lab.
#include "report/escape.h"
#include "report/run.h"
#include "report/search.h"

static void write_attribute(const char *name, const char *value, FILE *to) {
    fprintf(to, " %s=\"", name);
    report_write_xml_text(value, to);
    fputc('"', to);
}

static void end_finding(report_options repeat, FILE *to) {
    fprintf(to, repeat.text[0] ? " (with %s)\n" : "%s\n", repeat.text);
}

static void write_expectations(const results_run *run, results_verdict verdict, FILE *to) {
    for (size_t i = 0; i < run->expectations.count; i++) {
        const results_expectation *expectation = &run->expectations.items[i];
        if (expectation->verdict != verdict)
            continue;
        report_write_xml_text(expectation->file, to);
        fprintf(to, ":%d: %s", expectation->line, verdict == RESULTS_SKIPPED ? "skipped: " : "");
        report_write_xml_text(expectation->message, to);
        end_finding(report_repeat(expectation->schedule, 0), to);
    }
}

static void write_hazards(const results_run *run, FILE *to) {
    for (size_t i = 0; i < run->findings.hazards.count; i++) {
        const results_hazard *hazard = &run->findings.hazards.items[i];
        report_write_xml_text(hazard->place.file, to);
        fprintf(to, ":%d: %s: ", hazard->place.line, hazard->is_error ? "error" : "warning");
        report_write_xml_text(hazard->what, to);
        end_finding(report_repeat(hazard->schedule, hazard->warp_size), to);
    }
}

static const char *summary_of(const results_run *run) {
    for (size_t i = 0; i < run->expectations.count; i++)
        if (run->expectations.items[i].verdict == RESULTS_FAILED)
            return run->expectations.items[i].message;
    for (size_t i = 0; i < run->findings.hazards.count; i++)
        if (run->findings.hazards.items[i].is_error && !run->findings.hazards.items[i].is_expected)
            return run->findings.hazards.items[i].what;
    if (run->error.status != LS_OK)
        return run->error.message;
    return run->validation_messages ? "the validation layer reported a problem"
                                    : REPORT_NOTHING_JUDGED;
}

static void write_case(const results_run *run, FILE *to) {
    static const char *const elements[] = {NULL, "failure", "error", "skipped"};
    const char *element = elements[results_outcome_of(run)];
    fputs("    <testcase classname=\"lockstep\"", to);
    write_attribute("name", run->name, to);
    fprintf(to, " time=\"%.3f\">\n", run->seconds);
    if (element) {
        fprintf(to, "      <%s", element);
        write_attribute("message", summary_of(run), to);
        fputc('>', to);
        write_expectations(run, RESULTS_FAILED, to);
        write_hazards(run, to);
        if (run->error.status != LS_OK && run->error.file[0]) {
            report_write_xml_text(run->error.file, to);
            fprintf(to, ":%d", run->error.line);
        }
        fprintf(to, "</%s>\n", element);
    }
    fputs("      <system-out>", to);
    if (run->why_not_examined) {
        fputs(REPORT_NOT_EXAMINED, to);
        report_write_xml_text(run->why_not_examined, to);
        fputc('\n', to);
    }
    write_expectations(run, RESULTS_PASSED, to);
    write_expectations(run, RESULTS_SKIPPED, to);
    fputs("</system-out>\n    </testcase>\n", to);
}

void report_runs_junit(const report_runs *runs, FILE *to) {
    size_t counts[RESULTS_OUTCOME_COUNT] = {0};
    for (size_t i = 0; i < runs->count; i++)
        counts[results_outcome_of(runs->items[i])]++;
    fprintf(to,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"lockstep\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
            "skipped=\"%zu\">\n",
            runs->count, counts[RESULTS_OUTCOME_FAILED], counts[RESULTS_OUTCOME_BROKEN],
            counts[RESULTS_OUTCOME_SKIPPED]);
    for (size_t i = 0; i < runs->count; i++)
        write_case(runs->items[i], to);
    fputs("  </testsuite>\n</testsuites>\n", to);
}
