// From trials to marks. Correctness comes first: efficiency earns nothing without it, and a hazard
// or an output that is no number caps the whole mark.
#include "base/random.h"
#include "course/grader.h"
#include "course/trial.h"
#include "report/findings.h"
#include "report/json.h"
#include "report/picture.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CAP_FOR_HAZARD 0.5
#define CAP_FOR_NO_OUTPUT 0.2

typedef struct mark {
    bool is_right, has_hazard;
    char *output;
    json_t *pictures;
} mark;

typedef struct marker {
    const course_grader *grader;
    course_submission *submission;
    ls_arena arena;
    LS_VECTOR(uint64_t) told; // hazards, so that each is spelled out once
    bool has_hazard, has_warning, has_nan, is_endless, has_written, is_broken;
} marker;

static bool is_shown(const course_grader *grader, const course_test *test) {
    return !test->is_hidden || grader->shows_hidden;
}

// Feedback must not depend on where the assignment lies.
static const char *below_assignment(const marker *state, const char *file) {
    const char *folder = state->grader->assignment->folder;
    size_t length = strlen(folder);
    return strncmp(file, folder, length) == 0 && file[length] == '/' ? file + length + 1 : file;
}

static void tell_error(marker *state, ls_error error, FILE *to) {
    const char *file = below_assignment(state, error.file);
    memmove(error.file, file, strlen(file) + 1);
    if (strcmp(error.hint, LS_SIM_TOO_LARGE) == 0)
        ls_error_hint(&error,
                      "that is far more than the work needs: check the bounds of your loops");
    if (error.status == LS_ERROR_OUT_OF_MEMORY)
        ls_error_hint(&error, "a submission has limited memory: look for a huge macro, or a huge "
                              "local array, which is made for every invocation");
    ls_error_print(&error, to);
}

static void tell_options(const course_trial *trial, uint64_t schedule, FILE *to) {
    fprintf(to, "With %s", trial->options);
    if (schedule)
        fprintf(to, " --schedule %" PRIu64, schedule);
    fputs(":\n", to);
}

static void tell_hazards(marker *state, const course_trial *trial, FILE *to) {
    const results_findings *findings = &trial->results.findings;
    for (size_t i = 0; i < findings->hazards.count; i++) {
        results_hazard hazard = findings->hazards.items[i];
        hazard.place.file = below_assignment(state, hazard.place.file);
        hazard.other.file = hazard.other.file ? below_assignment(state, hazard.other.file) : NULL;
        if (hazard.kind == RESULTS_RUNAWAY) // the usual cure has an option that grading lacks
            hazard.cure = "check that the loop's condition becomes false for every invocation";
        uint64_t key =
            ls_random_stream(ls_random_bits(hazard.kind, (uint64_t)hazard.place.line << 32 |
                                                             (uint32_t)hazard.other.line),
                             hazard.place.file);
        bool is_new = !hazard.is_expected;
        for (size_t k = 0; k < state->told.count; k++)
            is_new &= state->told.items[k] != key;
        if (!is_new)
            continue;
        *LS_XAPPEND(&state->arena, &state->told) = key;
        tell_options(trial, hazard.schedule, to);
        hazard.schedule = 0; // it has been said
        report_hazard(&hazard, to);
    }
}

static void tell_failure(marker *state, const course_trial *trial, FILE *to) {
    const results_run *results = &trial->results;
    if (results->error.status != LS_OK) {
        tell_error(state, results->error, to);
        return;
    }
    uint64_t schedule = 0; // the search ends at the first that fails
    for (size_t i = 0; i < results->expectations.count; i++)
        schedule = LS_MAX(schedule, results->expectations.items[i].schedule);
    tell_options(trial, schedule, to);
    for (size_t i = 0; i < results->expectations.count; i++)
        if (results->expectations.items[i].verdict != RESULTS_PASSED)
            fprintf(to, "  %s\n", results->expectations.items[i].message);
    if (schedule)
        fputs("The results are right if workgroups and warps run one after another, but a GPU "
              "may take them in any order, and at once.\n",
              to);
    for (size_t i = 0; i < results->passes.count; i++) {
        report_advice advice = report_worst_line(results, i);
        report_blank blank = report_why_blank(&results->passes.items[i]);
        if (trial->is_submitted[i] && trial->test->is_efficiency && advice.line)
            fprintf(to, "The costliest line is %s:%d: %s\n",
                    below_assignment(state, advice.line->place.file), advice.line->place.line,
                    advice.text);
        if (trial->is_submitted[i] && blank.stage)
            fprintf(to, "Nothing shows of '%s': %s; %s\n", results->passes.items[i].name,
                    blank.what, blank.cure);
    }
    if (trial->test->idea[0])
        fprintf(to, "What this test is about: %.*s\n", (int)strcspn(trial->test->idea, "\n"),
                trial->test->idea);
}

static json_t *pictures_of(const course_trial *trial) {
    enum { SIDE = 320 }; // as the page shows them
    media_image difference = {0};
    json_t *pictures = trial->got.data && course_mark_differences(&trial->got, &trial->wanted,
                                                                  trial->within, SIDE, &difference)
                           ? json_pack("[ooo]", report_picture_url(&trial->got, SIDE),
                                       report_picture_url(&trial->wanted, SIDE),
                                       report_picture_url(&difference, SIDE))
                           : NULL;
    media_image_finish(&difference);
    return pictures;
}

// Notes what may cap the mark, and returns whether the outputs are right.
static bool observe(marker *state, const course_trial *trial) {
    const results_run *results = &trial->results;
    bool is_right = results->error.status == LS_OK && !results_ran_away(results);
    state->is_broken |= results->error.status == LS_ERROR_INPUT;
    state->is_endless |= results->was_cut_short || results_ran_away(results);
    for (size_t i = 0; i < results->findings.hazards.count; i++) {
        const results_hazard *hazard = &results->findings.hazards.items[i];
        state->has_warning |= !hazard->is_expected && hazard->kind != RESULTS_ORDER_DEPENDENT;
    }
    for (size_t i = 0; i < results->expectations.count; i++) {
        is_right &= results->expectations.items[i].verdict == RESULTS_PASSED;
        state->has_nan |= results->expectations.items[i].met_nan;
    }
    for (size_t i = 0; i < results->passes.count; i++) {
        const uint64_t *counts = results->passes.items[i].counts,
                       *fates = counts + RESULTS_FIRST_FATE;
        if (!trial->is_submitted[i])
            continue;
        state->has_nan |= !is_right && fates[RESULTS_NAN_COLOR] > fates[RESULTS_SHOWN];
        state->has_written |=
            counts[RESULTS_GLOBAL_STORES] || counts[RESULTS_ATOMICS] || fates[RESULTS_SHOWN] ||
            (!results->passes.items[i].is_draw && counts[RESULTS_TEXTURE_REQUESTS]);
    }
    return is_right;
}

// A test ends at its first wrong trial.
static mark run_test(marker *state, const course_test *test) {
    mark result = {true};
    size_t size = 0;
    FILE *to = open_memstream(&result.output, &size);
    if (!to)
        abort(); // as base/xalloc.h does; the grader then tells of a lack of memory
    for (size_t i = 0, cases = 1; result.is_right && i < cases * test->warp_size_count; i++) {
        course_trial trial = {test, state->submission, state->grader->expected,
                              .case_index = i / test->warp_size_count,
                              .run = i % test->warp_size_count};
        course_run_trial(&trial);
        cases = trial.case_count;
        result.is_right = observe(state, &trial);
        result.has_hazard |= results_count_hazards(&trial.results, true) > 0;
        if (is_shown(state->grader, test)) {
            tell_hazards(state, &trial, to);
            if (!result.is_right)
                tell_failure(state, &trial, to);
            result.pictures = pictures_of(&trial);
        }
        course_trial_finish(&trial);
    }
    state->has_hazard |= result.has_hazard;
    if (result.has_hazard && is_shown(state->grader, test) && !ftell(to))
        fputs("The results are right, but a hazard that is told above is here too.\n", to);
    fclose(to);
    return result;
}

static double to_hundredths(double points) {
    return floor(points * 100 + 1e-6) / 100;
}

// Each test's score is its points times `scale`, so that they add up to a capped total.
static json_t *grade_json(const course_grader *grader, const mark *marks, double scale,
                          const char *output) {
    const course_assignment *assignment = grader->assignment;
    json_t *tests = json_array(), *pictures = json_array();
    double total = 0, earned = 0, given = 0;
    for (size_t i = 0, hidden = 0; i < assignment->tests.count; i++) {
        const course_test *test = &assignment->tests.items[i];
        earned += marks[i].is_right ? test->points : 0;
        total = to_hundredths(earned * scale);
        hidden += test->is_hidden;
        bool shows = is_shown(grader, test);
        json_array_append_new(
            tests,
            json_pack("{s:o, s:f, s:f, s:o, s:b, s:b}", "name",
                      shows ? report_json_text(test->name)
                            : json_sprintf("Hidden test %zu", hidden),
                      "score", to_hundredths(total - given), "max_score", test->points, "output",
                      report_json_text(shows && marks[i].output ? marks[i].output : ""), "passed",
                      marks[i].is_right && !marks[i].has_hazard, "hidden", test->is_hidden));
        json_array_append_new(pictures, marks[i].pictures ? marks[i].pictures : json_null());
        given = total;
    }
    return json_pack("{s:f, s:f, s:o, s:o, s:{s:o}}", "score", total, "max_score",
                     assignment->points, "output", report_json_text(output), "tests", tests,
                     "private", "pictures", pictures);
}

json_t *course_mark(const course_grader *grader, course_submission *submission) {
    const course_assignment *assignment = grader->assignment;
    marker state = {grader, submission};
    mark *marks = ls_xalloc(&state.arena, assignment->tests.count, sizeof *marks);
    bool is_correct = true;
    double earned = 0;
    for (int for_efficiency = 0; for_efficiency < 2; for_efficiency++)
        for (size_t i = 0; i < assignment->tests.count; i++) {
            const course_test *test = &assignment->tests.items[i];
            if (test->is_efficiency != for_efficiency)
                continue;
            marks[i] = for_efficiency && !is_correct
                           ? (mark){.output = strdup("Efficiency marks go only to work that is "
                                                     "correct, and free of hazards.\n")}
                           : run_test(&state, test);
            marks[i].is_right &= !for_efficiency || !marks[i].has_hazard;
            is_correct &= for_efficiency || (marks[i].is_right && !marks[i].has_hazard);
            earned += marks[i].is_right ? test->points : 0;
        }
    const char *why = state.is_broken && earned == 0 ? "The shaders could not be compiled and run."
                      : state.is_endless ? "A shader did not end, which limits the mark to a fifth."
                      : state.has_nan    ? "An output is NaN, which limits the mark to a fifth."
                      : !state.has_written
                          ? "The shaders wrote nothing, which limits the mark to a fifth."
                          : NULL;
    double cap = assignment->points * (why                ? CAP_FOR_NO_OUTPUT
                                       : state.has_hazard ? CAP_FOR_HAZARD
                                                          : 1);
    json_t *grade =
        grade_json(grader, marks, earned > cap ? cap / earned : 1,
                   why                ? why
                   : state.has_hazard ? "There is a hazard, which limits the mark to half."
                                      : "");
    json_object_update_new(json_object_get(grade, "private"),
                           json_pack("{s:b, s:b}", "is_broken", state.is_broken, "has_hazard",
                                     state.has_hazard || state.has_warning));
    for (size_t i = 0; i < assignment->tests.count; i++)
        free(marks[i].output);
    ls_arena_finish(&state.arena);
    return grade;
}

json_t *course_mark_failure(const course_grader *grader, const ls_error *why) {
    ls_arena arena = {0};
    size_t count = grader->assignment->tests.count;
    mark *marks = ls_xalloc(&arena, count, sizeof *marks);
    char *reason = ls_xasprintf(&arena, "Not graded: %s%s%s.", why->message,
                                why->hint[0] ? "; " : "", why->hint);
    for (size_t i = 0; i < count; i++)
        marks[i].output = reason;
    json_t *grade = grade_json(grader, marks, 1, reason);
    json_object_set_new(json_object_get(grade, "private"), "is_broken", json_true());
    ls_arena_finish(&arena);
    return grade;
}
