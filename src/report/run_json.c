#include "report/findings.h"
#include "report/json.h"
#include "report/pixel.h"
#include "report/run.h"
#include "report/search.h"

// A line has every counter that is kept by line, so it needs no `counted`.
static json_t *counters_json(const uint64_t *counts, const bool *counted) {
    json_t *counters = json_object();
    for (size_t i = 0; i < RESULTS_COUNTERS; i++)
        if (counted ? counted[i] : i >= RESULTS_DEVICE_COUNTERS && i < RESULTS_LINE_COUNTERS)
            json_object_set_new(counters, results_counter_names[i],
                                report_json_number(results_counter_value(counts, i)));
    return counters;
}

static json_t *pass_json(const results_run *run, size_t index) {
    const results_pass *pass = &run->passes.items[index];
    json_t *object = json_pack("{s:o, s:s}", "name", report_json_text(pass->name), "kind",
                               pass->is_draw ? "draw" : "compute");
    json_t *lines = json_array();
    if (pass->timed)
        json_object_set_new(object, "milliseconds", json_real(pass->milliseconds));
    json_object_set_new(object, "counters", counters_json(pass->counts, pass->counted));
    for (size_t i = 0; i < run->findings.lines.count; i++) {
        const results_line *line = &run->findings.lines.items[i];
        if (line->pass != index)
            continue;
        json_t *entry = report_json_place(line->place);
        json_object_set_new(entry, "counters", counters_json(line->counts, NULL));
        json_array_append_new(lines, entry);
    }
    json_object_set_new(object, "lines", lines);
    report_blank blank = report_why_blank(pass);
    if (blank.stage)
        json_object_set_new(object, "blank",
                            json_pack("{s:s, s:s, s:s, s:s}", "stage", blank.stage, "reason",
                                      blank.reason, "message", blank.what, "hint", blank.cure));
    report_advice advice = report_worst_line(run, index);
    if (advice.line) {
        json_t *worst = report_json_place(advice.line->place);
        json_object_set_new(worst, "message", json_string(advice.text));
        json_object_set_new(object, "worst_line", worst);
    }
    return object;
}

static json_t *hazard_json(const results_hazard *hazard) {
    char message[2048];
    snprintf(message, sizeof message, "%s. Why it is wrong: %s. Likely cure: %s.%s", hazard->what,
             hazard->why, hazard->cure,
             hazard->rests_on_made_up_data ? " Note: " REPORT_RESTS_ON_MADE_UP_DATA "." : "");
    json_t *object = json_pack("{s:s, s:s}", "kind", results_hazard_names[hazard->kind], "severity",
                               hazard->is_error ? "error" : "warning");
    json_object_update_new(object, report_json_place(hazard->place));
    if (hazard->kind == RESULTS_RACE)
        json_object_update_new(object, json_pack("{s:o, s:i}", "other_file",
                                                 report_json_text(hazard->other.file), "other_line",
                                                 hazard->other.line));
    json_object_update_new(object, json_pack("{s:I, s:o}", "count", (json_int_t)hazard->count,
                                             "message", report_json_text(message)));
    json_object_set_new(object, "schedule", json_integer((json_int_t)hazard->schedule));
    if (hazard->warp_sizes)
        json_object_update_new(object,
                               json_pack("{s:i, s:o}", "warp_size", (int)hazard->warp_size,
                                         "warp_sizes", report_warp_sizes_json(hazard->warp_sizes)));
    if (hazard->is_expected)
        json_object_set_new(object, "expected", json_true());
    if (hazard->rests_on_made_up_data)
        json_object_set_new(object, "made_up_data", json_true());
    return object;
}

static void add_remarks(json_t *object, const results_run *run) {
    static const char *const keys[RESULTS_TOPICS] = {"prints", "trace", "writes"};
    const bool is_wanted[RESULTS_TOPICS] = {run->findings.remarks[RESULTS_PRINTS].count,
                                            run->traced, run->watched};
    for (size_t topic = 0; topic < RESULTS_TOPICS; topic++) {
        if (!is_wanted[topic])
            continue;
        json_t *list = json_array();
        for (size_t i = 0; i < run->findings.remarks[topic].count; i++) {
            const results_remark *remark = &run->findings.remarks[topic].items[i];
            json_t *entry = report_json_place(remark->place);
            json_object_update_new(entry,
                                   json_pack("{s:o, s:o, s:o}", "pass",
                                             report_json_text(run->passes.items[remark->pass].name),
                                             "invocation", report_json_triple(remark->invocation),
                                             "text", report_json_text(remark->text)));
            json_array_append_new(list, entry);
        }
        json_object_set_new(object, keys[topic], list);
        char key[32];
        snprintf(key, sizeof key, "%s_omitted", keys[topic]);
        if (run->findings.omitted[topic])
            json_object_set_new(object, key,
                                json_integer((json_int_t)run->findings.omitted[topic]));
    }
}

static json_t *unreached_json(const results_findings *findings) {
    json_t *list = json_array();
    for (size_t i = 0; i < findings->statements.count; i++)
        if (results_is_unreached(&findings->statements.items[i]))
            json_array_append_new(list, report_json_place(findings->statements.items[i].place));
    return list;
}

static json_t *names_json(const results_names *names) {
    json_t *list = json_array();
    for (size_t i = 0; i < names->count; i++)
        json_array_append_new(list, report_json_text(names->items[i]));
    return list;
}

// A skipped expectation fails nothing, unless all are skipped, so scripts that look only at
// "passed" agree with the status.
static json_t *expectation_json(const results_expectation *expectation, bool is_lab_skipped) {
    json_t *object = json_pack("{s:b, s:o, s:o, s:i}", "passed",
                               expectation->verdict != RESULTS_FAILED && !is_lab_skipped, "message",
                               report_json_text(expectation->message), "file",
                               report_json_text(expectation->file), "line", expectation->line);
    if (expectation->verdict == RESULTS_FAILED && expectation->was_simulated)
        json_object_set_new(object, "schedule", json_integer((json_int_t)expectation->schedule));
    if (expectation->verdict == RESULTS_SKIPPED)
        json_object_set_new(object, "skipped", json_true());
    return object;
}

json_t *report_run_json(const results_run *run) {
    json_t *object = report_json_document();
    json_object_set_new(object, "lab", report_json_text(run->name));
    bool is_skipped = results_outcome_of(run) == RESULTS_OUTCOME_SKIPPED;
    if (is_skipped)
        json_object_set_new(object, "skipped", json_true());
    if (run->error.status != LS_OK) {
        json_object_set_new(object, "error", report_json_error(&run->error));
        return object;
    }
    json_t *passes = json_array(), *hazards = json_array(), *expectations = json_array();
    for (size_t i = 0; i < run->findings.hazards.count; i++)
        json_array_append_new(hazards, hazard_json(&run->findings.hazards.items[i]));
    for (size_t i = 0; i < run->passes.count; i++)
        json_array_append_new(passes, pass_json(run, i));
    for (size_t i = 0; i < run->expectations.count; i++)
        json_array_append_new(expectations,
                              expectation_json(&run->expectations.items[i], is_skipped));
    json_object_set_new(object, "device", report_json_device(&run->device));
    json_object_set_new(object, "passes", passes);
    json_object_set_new(object, "hazards", hazards);
    json_object_set_new(object, "expectations", expectations);
    if (run->tells_unreached)
        json_object_set_new(object, "unreached", unreached_json(&run->findings));
    if (run->made_up.count)
        json_object_set_new(object, "made_up", names_json(&run->made_up));
    if (run->zeros.count)
        json_object_set_new(object, "zeros", names_json(&run->zeros));
    report_add_search(object, &run->search);
    add_remarks(object, run);
    if (run->wants_examining)
        json_object_set_new(object, "examined", json_boolean(!run->why_not_examined));
    if (run->why_not_examined) {
        char message[sizeof REPORT_NOT_EXAMINED + sizeof run->error.message];
        snprintf(message, sizeof message, REPORT_NOT_EXAMINED "%s", run->why_not_examined);
        json_object_set_new(object, "not_examined", report_json_text(message));
    }
    if (run->pixel.was_asked)
        json_object_set_new(object, "pixel", report_pixel_json(run));
    if (run->data_device)
        json_object_set_new(object, "quick",
                            json_pack("{s:o}", "data_device", report_json_text(run->data_device)));
    if (run->validation_messages)
        json_object_set_new(object, "validation_messages",
                            json_integer((json_int_t)run->validation_messages));
    return object;
}

void report_runs_json(const report_runs *runs, bool several, FILE *to) {
    if (!several) {
        report_json_print(report_run_json(runs->items[0]), to);
        return;
    }
    json_t *document = report_json_document(), *labs = json_array();
    for (size_t i = 0; i < runs->count; i++)
        json_array_append_new(labs, report_run_json(runs->items[i]));
    json_object_set_new(document, "labs", labs);
    report_json_print(document, to);
}
