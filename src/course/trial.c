#include "course/trial.h"

#include "base/random.h"
#include "base/text.h"
#include "gpu/unstable.h"
#include "media/image/texels.h"

#include <inttypes.h>
#include <string.h>

static void append_names(ls_arena *arena, lab_names *to, const lab_names *from) {
    for (size_t i = 0; i < from->count; i++)
        *LS_XAPPEND(arena, to) = from->items[i];
}

// A pass that runs a submitted shader can bind only what the assignment lists for it.
static bool confine(course_trial *trial, lab_description *lab, lab_pass *pass) {
    course_submission *submission = trial->submission;
    const course_assignment *assignment = submission->assignment;
    lab_names usable = {0};
    for (size_t i = 0; i < pass->shaders.count; i++)
        for (size_t k = 0; k < assignment->files.count; k++) {
            const course_file *file = &assignment->files.items[k];
            if (strcmp(ls_path_name(pass->shaders.items[i].text), file->name.text) != 0)
                continue;
            if (!submission->found[k])
                return course_fail_absent(submission, file, &trial->results.error);
            pass->submitted |= 1U << i;
            pass->shaders.items[i] = (lab_name){submission->found[k]};
            append_names(&lab->arena, &usable, &file->reads);
            append_names(&lab->arena, &usable, &file->writes);
            append_names(&lab->arena, &pass->may_change, &file->writes);
        }
    if (pass->submitted && !pass->has_only) {
        pass->has_only = true;
        pass->only = usable;
    }
    for (size_t i = 0; i < pass->body.count; i++)
        if (!confine(trial, lab, &pass->body.items[i]))
            return false;
    return true;
}

// Named by the test, and not by its place, so that leaving out the hidden ones changes nothing.
static uint32_t number_of(const course_test *test) {
    return (uint32_t)(ls_random_stream(0, test->name) % 1000000);
}

static const char *expected_path(course_trial *trial, size_t comparison, const char *extension) {
    return ls_xasprintf(&trial->results.arena, "%s/%016" PRIx64 "-%zu-%zu-%zu.%s", trial->expected,
                        ls_random_stream(0, trial->test->name), trial->case_index, trial->run,
                        comparison, extension);
}

// Labels are no colours, so an integer image is compared number for number, as a buffer is.
static bool is_picture(const lab_description *lab, const lab_quantity *subject) {
    for (size_t i = 0; subject->kind == LAB_IN_IMAGE && i < lab->images.count; i++)
        if (strcmp(lab->images.items[i].name.text, subject->name.text) == 0)
            return !media_holds_integers(&ls_formats[lab->images.items[i].format]);
    return subject->kind == LAB_IN_IMAGE;
}

static bool prepare(course_trial *trial, lab_description *lab) {
    const course_test *test = trial->test;
    ls_error *error = &trial->results.error;
    if (!lab_read(trial->reads, test->lab.text, lab, error) ||
        !lab_read_expectations(&(lab_reader){lab, &lab->arena, error},
                               lab_get(test->node, "expect")))
        return false;
    for (size_t i = 0; i < lab->passes.count; i++)
        if (!confine(trial, lab, &lab->passes.items[i]))
            return false;
    for (size_t i = 0; !trial->makes_expected && i < test->comparisons.count; i++) {
        lab_expectation expectation = test->comparisons.items[i].expectation;
        expectation.bounds[RUNNER_EQUALS] =
            (lab_quantity){LAB_IN_FILE, .name = {expected_path(trial, i, "npy")}};
        if (!is_picture(lab, &expectation.subject))
            *LS_XAPPEND(&lab->arena, &lab->expectations) = expectation;
    }
    return test->comparisons.count || lab->expectations.count ||
           LS_FAIL_AT(error, test->node->place,
                      "this test checks nothing: it needs 'compare' or 'expect'");
}

static bool save_numbers(course_trial *trial, size_t index, lab_run *run) {
    const lab_quantity *subject = &trial->test->comparisons.items[index].expectation.subject;
    const wired_lab *wired = run->planner.wired;
    wired_resource found = subject->kind == LAB_IN_IMAGE
                               ? wired_find_resource(wired, subject->name.text)
                               : wired_find_buffer(wired, subject->name, subject->field);
    return found.id && lab_run_save(run, found, expected_path(trial, index, "npy"));
}

static bool save_or_compare_picture(course_trial *trial, size_t index, lab_run *run) {
    const course_comparison *comparison = &trial->test->comparisons.items[index];
    lab_name name = comparison->expectation.subject.name;
    const wired_image *image = wired_image_named(run->planner.wired, name.text);
    if (!image)
        return wired_fail_missing(run->planner.wired, name, WIRED_IMAGES);
    const char *path = expected_path(trial, index, "png");
    media_image got = {0}, wanted = {0};
    bool ok = lab_run_read_image(run, image->id, &got) &&
              media_image_convert(&got, LS_FORMAT_RGBA8, run->runner.error) &&
              (trial->makes_expected
                   ? media_image_save(path, &got, run->runner.error)
                   : media_image_load(NULL, path, &wanted, (ls_warnings){0}, run->runner.error));
    results_expectation verdict = {RESULTS_PASSED};
    if (ok && !trial->makes_expected)
        *LS_XAPPEND(&run->runner.results->arena, &run->runner.results->expectations) = verdict =
            course_compare_pictures(trial, comparison, &got, &wanted);
    if (verdict.verdict == RESULTS_FAILED && !trial->got.data) {
        trial->got = got;
        trial->wanted = wanted;
        trial->within = comparison->within;
        return true;
    }
    media_image_finish(&got);
    media_image_finish(&wanted);
    return ok;
}

static bool save_or_compare(lab_run *run, bool is_last, void *user) {
    (void)is_last;
    course_trial *trial = user;
    const lab_description *lab = run->planner.wired->lab;
    bool ok = true;
    for (size_t i = 0; ok && i < trial->test->comparisons.count; i++)
        ok = is_picture(lab, &trial->test->comparisons.items[i].expectation.subject)
                 ? save_or_compare_picture(trial, i, run)
                 : !trial->makes_expected || save_numbers(trial, i, run);
    return ok;
}

// A test has many trials, so each tries fewer schedules than `check`; and the test picks the sizes.
static runner_budget budget_of(const course_trial *trial) {
    enum { FIRST_SIZE = 8, OTHER_SIZES = 3 };
    size_t schedules = trial->run ? OTHER_SIZES : FIRST_SIZE;
    return (runner_budget){trial->makes_expected ? 0 : schedules, RUNNER_USUAL_WORK / 8,
                           .stops_at_failure = true};
}

static bool run_frames(course_trial *trial, const wired_lab *wired, ls_device *device) {
    results_run *results = &trial->results;
    results->device = *ls_device_get_info(device);
    lab_run run;
    bool ok = lab_run_init(&run, wired, device, results);
    trial->is_submitted = ls_xalloc(&results->arena, results->passes.count, sizeof(bool));
    for (size_t i = 0; i < wired->passes.count; i++)
        if (wired->passes.items[i]->declared->submitted)
            trial->is_submitted[wired->passes.items[i]->result] = true;
    size_t count = trial->test->comparisons.count;
    const char **compared = ls_xalloc(&results->arena, count + 1, sizeof *compared);
    for (size_t i = 0; i < count; i++)
        compared[i] = trial->test->comparisons.items[i].expectation.subject.name.text;
    lab_onlooker judge = {save_or_compare, trial};
    ok = ok && lab_run_frames(&run, judge) &&
         lab_search_orders(&run, &(lab_order_search){budget_of(trial), judge, compared, count});
    lab_run_finish(&run);
    return ok;
}

static void say_options(course_trial *trial, const lab_request *request, uint32_t warp_size) {
    const lab_settings *chosen = request->chosen_case;
    for (size_t i = 0; chosen && i < chosen->count; i++) {
        const lab_setting *setting = &chosen->items[i];
        ls_number numbers[16];
        size_t count = lab_value_length(&setting->value, &(lab_scope){0});
        if (count > LS_COUNT(numbers) || !lab_evaluate(&setting->value, &(lab_scope){0}, numbers))
            continue;
        ls_text_append(trial->options, sizeof trial->options, "--set %s=", setting->name.text);
        for (size_t k = 0; k < count; k++)
            ls_text_append(trial->options, sizeof trial->options, "%s%c",
                           ls_number_format(LS_F64, numbers[k]).text, k + 1 < count ? ',' : ' ');
    }
    ls_text_append(trial->options, sizeof trial->options, "--seed %" PRIu64, request->seed);
    if (warp_size != LS_USUAL_WARP_SIZE)
        ls_text_append(trial->options, sizeof trial->options, " --warp-size %u", warp_size);
}

// Limits are on counted work, so a slow machine gives the same verdict.
static ls_device *open_simulator(course_trial *trial, uint32_t warp_size) {
    ls_device *device =
        ls_device_open_with(&(ls_device_desc){LS_SIM_NAME},
                            &(ls_device_extras){.simulation = {warp_size}}, &trial->results.error);
    ls_probe *probe = device ? ls_device_probe(device) : NULL;
    if (probe) {
        probe->model[LS_MODEL_WORK] = (uint64_t)trial->submission->assignment->most_work;
        probe->model[LS_MODEL_RUNAWAY] = probe->model[LS_MODEL_WORK] / 16;
    }
    return device;
}

void course_run_trial(course_trial *trial) {
    const course_test *test = trial->test;
    uint32_t warp_size = (uint32_t)test->warp_sizes[trial->run];
    lab_description lab = {0};
    wired_lab wired = {0};
    lab_request request = {trial->reads, .submission = &trial->submission->files,
                           .seed = number_of(test) + trial->case_index * COURSE_MOST_WARP_SIZES +
                                   trial->run};
    ls_device *device = prepare(trial, &lab) ? open_simulator(trial, warp_size) : NULL;
    size_t cases = test->cases.count ? test->cases.count : lab.cases.count;
    trial->case_count = LS_MAX(cases, 1);
    if (device) {
        request.chosen_case =
            !cases ? NULL
                   : &(test->cases.count ? test->cases.items : lab.cases.items)[trial->case_index];
        request.device = ls_device_get_info(device);
        say_options(trial, &request, warp_size);
    }
    if (device && lab_wire(&lab, &request, &wired, &trial->results.error) &&
        run_frames(trial, &wired, device))
        trial->results.error.status = LS_OK;
    wired_finish(&wired);
    ls_device_close(device);
    lab_finish(&lab);
}

void course_trial_finish(course_trial *trial) {
    results_run_finish(&trial->results);
    media_image_finish(&trial->got);
    media_image_finish(&trial->wanted);
}

bool course_make_expected(const course_assignment *assignment, const course_test *test,
                          const char *expected, ls_files *reads, ls_error *error) {
    ls_arena arena = {0};
    course_attempt attempt = {.path = course_path(&arena, assignment, "solution")};
    course_submission solution;
    bool ok = course_open(&solution, assignment, &attempt, error);
    for (size_t i = 0, cases = 1; ok && i < cases * test->warp_size_count; i++) {
        course_trial trial = {test,
                              &solution,
                              expected,
                              true,
                              reads,
                              i / test->warp_size_count,
                              i % test->warp_size_count};
        course_run_trial(&trial);
        cases = trial.case_count;
        if (!(ok = trial.results.error.status == LS_OK))
            *error = trial.results.error;
        course_trial_finish(&trial);
    }
    if (!ok)
        ls_error_locate(error, (ls_place){.file = attempt.path});
    course_close(&solution);
    ls_arena_finish(&arena);
    return ok;
}
