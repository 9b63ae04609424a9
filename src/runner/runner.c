// Runs a frame: when to submit, what to measure, and what to give the simulator under --quick.
#include "runner/runner.h"

#include "gpu/unstable.h"
#include "runner/internal.h"

#include <string.h>

// A submit that fails runs nothing, and hands over the error from recording.
static bool record_or_fail(runner_state *runner, const runner_step *step, bool measured) {
    runner_record_step(runner, step, measured);
    return !ls_stream_has_failed(runner->stream) ||
           runner_locate(runner, ls_submit(runner->stream, runner->error), step->place);
}

// The last span is empty: it tells what the device can measure, even for a pass that did not run.
static void add_measurements(runner_state *runner) {
    results_run *results = runner->results;
    size_t probe = runner->spans.count;
    for (size_t i = 0; i < probe + results->passes.count; i++) {
        size_t span = LS_MIN(i, probe);
        results_pass *pass = &results->passes.items[i < probe ? runner->spans.items[i] : i - probe];
        double seconds = 0;
        pass->timed = ls_measured_time(runner->stream, span, &seconds, NULL);
        pass->milliseconds += i < probe ? seconds * 1000 : 0;
        for (size_t counter = 0; counter < RESULTS_DEVICE_COUNTERS; counter++) {
            uint64_t count = 0;
            pass->counted[counter] =
                results_counter_applies(counter, pass->is_draw) &&
                ls_measured_count(runner->stream, span, (ls_counter)counter, &count, NULL);
            // Without a geometry shader, drivers differ in what they count for one.
            bool of_geometry = counter == LS_COUNTER_GEOMETRY_INVOCATIONS ||
                               counter == LS_COUNTER_GEOMETRY_PRIMITIVES;
            pass->counts[counter] +=
                i < probe && (pass->has_geometry_shader || !of_geometry) ? count : 0;
        }
        for (size_t counter = RESULTS_DEVICE_COUNTERS;
             ls_device_probe(runner->device) && counter < RESULTS_COUNTERS; counter++)
            pass->counted[counter] = results_was_simulated(pass->counts, counter);
    }
    runner->spans.count = 0;
}

// An unmeasured frame waits only for an older one, so the host plans while the device draws.
static bool submit(runner_state *runner, bool measured) {
    if (measured) {
        ls_measure_begin(runner->stream, LS_MEASURE_TIME_AND_COUNTERS);
        ls_measure_end(runner->stream);
    }
    ls_ticket ticket = ls_submit(runner->stream, runner->error);
    ls_ticket awaited = measured || ls_device_probe(runner->device) ? ticket : runner->tickets[0];
    memmove(runner->tickets, runner->tickets + 1, sizeof runner->tickets - sizeof ticket);
    runner->tickets[RUNNER_FRAMES_IN_FLIGHT - 1] = ticket;
    if (!ticket)
        return false;
    if (awaited && !ls_wait(runner->device, awaited, runner->error)) {
        runner->results->was_cut_short = true;
        return false;
    }
    if (measured)
        add_measurements(runner);
    return true;
}

static bool simulate(runner_state *runner, const runner_step *dispatch, bool measured) {
    const runner_step begin = {RUNNER_STEP_BEGIN_PASS, .pass = runner->pass},
                      end = {RUNNER_STEP_END_PASS};
    runner_state *simulator = runner->simulator;
    return submit(runner, false) && runner_share_inputs(runner, dispatch->work) &&
           record_or_fail(simulator, &begin, measured) &&
           record_or_fail(simulator, dispatch, measured) &&
           record_or_fail(simulator, &end, measured) && submit(simulator, measured);
}

// The simulator puts what it finds down to one pass, so it is given them one at a time.
bool runner_run_frame(runner_state *runner, const runner_frame *frame, bool measured) {
    runner_state *simulator = runner->simulator;
    if (simulator) {
        simulator->skips_draws = true;
        simulator->original = runner;
        simulator->questions = runner->questions;
    }
    for (size_t i = 0; measured && i < runner->results->passes.count; i++) {
        results_pass *pass = &runner->results->passes.items[i];
        *pass = (results_pass){pass->name, pass->is_draw, pass->has_geometry_shader};
    }
    if (!runner_prepare(runner, frame) || (simulator && !runner_prepare(simulator, frame)))
        return false;
    bool measures = measured && !simulator, recorded = true;
    for (size_t i = 0; i < frame->steps.count; i++) {
        const runner_step *step = &frame->steps.items[i];
        bool is_check = step->kind == RUNNER_STEP_EXPECT;
        bool is_simulated = simulator && step->kind == RUNNER_STEP_DISPATCH && runner->is_in_pass;
        if (is_simulated && !simulate(runner, step, measured))
            return false;
        if (!runner->is_in_pass)
            runner_reset_probe(runner);
        if (is_simulated && results_could_stop_a_driver(runner->results))
            continue;
        if (is_check && recorded && !submit(runner, measures))
            return false;
        recorded = !is_check;
        if (is_check ? !runner_run_check(runner, step) : !record_or_fail(runner, step, measures))
            return false;
        if (!is_check && !runner->is_in_pass && ls_device_probe(runner->device) &&
            !submit(runner, measures))
            return false;
    }
    return (!recorded || submit(runner, measures)) &&
           (!simulator || runner_wait(runner, runner->error));
}

bool runner_wait(const runner_state *runner, ls_error *error) {
    ls_ticket latest = runner->tickets[RUNNER_FRAMES_IN_FLIGHT - 1];
    return !latest || ls_wait(runner->device, latest, error);
}

void runner_finish(runner_state *runner) {
    // A failure of work still in flight belongs to this run, not to the next one on the device.
    runner_wait(runner, NULL);
    ls_probe *probe = runner->device ? ls_device_probe(runner->device) : NULL;
    if (probe) {
        runner_reset_probe(runner);
        probe->findings = NULL;
    }
    results_findings_finish(&runner->ignored);
    runner_destroy_objects(runner);
    ls_arena_finish(&runner->arena);
}
