#include "report/json.h"
#include "report/run.h"

static json_t *pass_json(const results_pass *pass) {
    json_t *object = json_pack("{s:o, s:s}", "name", report_json_text(pass->name), "kind",
                               pass->is_draw ? "draw" : "compute");
    json_t *counters = json_object();
    if (pass->timed)
        json_object_set_new(object, "milliseconds", json_real(pass->milliseconds));
    for (size_t i = 0; i < RESULTS_COUNTERS; i++)
        if (pass->counted[i])
            json_object_set_new(counters, results_counter_names[i],
                                json_integer((json_int_t)pass->counts[i]));
    json_object_set_new(object, "counters", counters);
    json_object_set_new(object, "lines", json_array()); // a Vulkan device cannot count by line
    return object;
}

// A skipped expectation has not failed, so scripts that look only at "passed" agree with the
// status.
static json_t *expectation_json(const results_expectation *expectation) {
    json_t *object =
        json_pack("{s:b, s:o, s:o, s:i}", "passed", expectation->verdict != RESULTS_FAILED,
                  "message", report_json_text(expectation->message), "file",
                  report_json_text(expectation->file), "line", expectation->line);
    if (expectation->verdict == RESULTS_SKIPPED)
        json_object_set_new(object, "skipped", json_true());
    return object;
}

static json_t *run_json(const results_run *run) {
    json_t *object = report_json_document();
    json_object_set_new(object, "lab", report_json_text(run->name));
    if (results_outcome_of(run) == RESULTS_OUTCOME_SKIPPED)
        json_object_set_new(object, "skipped", json_true());
    if (run->error.status != LS_OK) {
        json_object_set_new(object, "error", report_json_error(&run->error));
        return object;
    }
    json_t *passes = json_array(), *expectations = json_array();
    for (size_t i = 0; i < run->passes.count; i++)
        json_array_append_new(passes, pass_json(&run->passes.items[i]));
    for (size_t i = 0; i < run->expectations.count; i++)
        json_array_append_new(expectations, expectation_json(&run->expectations.items[i]));
    json_object_set_new(object, "device", report_json_device(&run->device));
    json_object_set_new(object, "passes", passes);
    json_object_set_new(object, "hazards", json_array());
    json_object_set_new(object, "expectations", expectations);
    if (run->validation_messages)
        json_object_set_new(object, "validation_messages",
                            json_integer((json_int_t)run->validation_messages));
    return object;
}

void report_runs_json(const report_runs *runs, bool several, FILE *to) {
    if (!several) {
        report_json_print(run_json(runs->items[0]), to);
        return;
    }
    json_t *document = report_json_document(), *labs = json_array();
    for (size_t i = 0; i < runs->count; i++)
        json_array_append_new(labs, run_json(runs->items[i]));
    json_object_set_new(document, "labs", labs);
    report_json_print(document, to);
}
