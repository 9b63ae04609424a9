// Grades each attempt in a child process, which leaves its grade in a file. So memory stays flat
// however many there are, and a run that is interrupted can take up where it stopped.
#include "course/grader.h"

#include "base/children.h"
#include "base/folders.h"
#include "base/output.h"
#include "base/random.h"
#include "base/system.h"
#include "base/temporaries.h"
#include "course/trial.h"
#include "report/json.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A last resort, for what the count of work cannot stop, such as a macro that explodes.
enum { CHILD_SECONDS = 300, CHILD_MIB = 640, GRADE_MIB = 32 };

typedef struct grade_path {
    char text[LS_PATH_MAX + 32];
} grade_path;

static grade_path path_of(const course_grader *grader, size_t index) {
    grade_path path;
    snprintf(path.text, sizeof path.text, "%s/%zu.json", grader->folder, index);
    return path;
}

static bool save(const course_grader *grader, size_t index, json_t *grade, ls_error *error) {
    grade_path path = path_of(grader, index);
    ls_output output = {0};
    bool ok = (grade || LS_FAIL_MEMORY(error)) && ls_output_open(&output, path.text, error) &&
              (json_dumpf(grade, output.file, JSON_COMPACT) == 0 || ferror(output.file) ||
               LS_FAIL_MEMORY(error)) &&
              ls_output_commit(&output, error);
    ls_output_discard(&output);
    json_decref(grade);
    return ok;
}

static bool grade_in_child(size_t index, void *user) {
    const course_grader *grader = user;
    course_submission submission;
    ls_error error;
    bool is_open =
        course_open(&submission, grader->assignment, &grader->attempts->items[index], &error);
    json_t *stamp = json_sprintf("%" PRIx64, ls_random_bits(grader->stamp, submission.stamp));
    json_t *grade = json_load_file(path_of(grader, index).text, 0, NULL);
    bool is_resumed =
        json_equal(stamp, json_object_get(json_object_get(grade, "private"), "stamp"));
    if (!is_resumed) {
        json_decref(grade);
        grade = is_open ? course_mark(grader, &submission) : course_mark_failure(grader, &error);
    }
    json_object_update_new(json_object_get(grade, "private"),
                           json_pack("{s:o, s:b}", "stamp", stamp, "is_resumed", is_resumed));
    course_close(&submission);
    return save(grader, index, grade, NULL);
}

static void child_ended(size_t index, ls_ending how, void *user) {
    course_grader *grader = user;
    ls_error why;
    if (how == LS_CHILD_RAN_OUT_OF_TIME)
        (void)LS_FAIL(&why, LS_ERROR_INPUT, "it took more than the limit of %d seconds",
                      CHILD_SECONDS);
    else
        (void)LS_FAIL(&why, LS_ERROR_INPUT,
                      "it needed more than the limit of %d MiB of memory, or crashed the compiler",
                      CHILD_MIB);
    if (how == LS_CHILD_WAS_KILLED) { // which is no fault of the submission
        (void)LS_FAIL_IN(grader->error, grader->attempts->items[index].path,
                         "the process that graded this was killed from outside");
        ls_error_hint(grader->error,
                      "give the same command again; with fewer --jobs, if memory is short");
    } else if (how != LS_CHILD_SUCCEEDED && grader->error->status == LS_OK)
        save(grader, index, course_mark_failure(grader, &why), grader->error);
    grader->ended++;
    if (grader->progress)
        grader->progress("grading", (double)grader->ended / (double)grader->attempts->count,
                         grader->user);
}

static bool stamp_file(const char *path, const char *below, const struct stat *status, void *user) {
    (void)below, (void)status;
    *(uint64_t *)user = course_stamp(*(uint64_t *)user, path);
    return true;
}

// The same command finds the same folder, unless another run is using it just now.
static bool take_cache_folder(course_grader *grader) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    char here[LS_PATH_MAX];
    bool has_cache = cache && cache[0];
    if (!grader->resumes || (!has_cache && !home) || !getcwd(here, sizeof here))
        return false;
    uint64_t key = ls_random_stream(ls_random_stream(0, here), grader->assignment->folder);
    for (size_t i = 0; i < grader->attempts->count; i++)
        key = ls_random_stream(key, grader->attempts->items[i].path);
    snprintf(grader->folder, sizeof grader->folder, "%s%s/lockstep/grading-%016" PRIx64,
             has_cache ? cache : home, has_cache ? "" : "/.cache", key);
    grader->lock = ls_make_folder(grader->folder, NULL)
                       ? open(ls_xasprintf(&grader->arena, "%s/lock", grader->folder),
                              O_WRONLY | O_CREAT, 0600)
                       : -1;
    return grader->lock >= 0 && lockf(grader->lock, F_TLOCK, 0) == 0;
}

// An exported assignment has the solution's outputs in place of the solution. Running the solution
// here also warms the compiler, which then costs no child its tenth of a second.
// The stamp comes to cover every file that a grade depends on.
static bool find_expected(course_grader *grader) {
    const course_assignment *assignment = grader->assignment;
    const char *solution = course_path(&grader->arena, assignment, "solution"),
               *starter = course_path(&grader->arena, assignment, "starter");
    grader->expected = course_path(&grader->arena, assignment, "expected");
    if (ls_is_folder(grader->expected) && !ls_is_folder(solution))
        return ls_walk_folder(assignment->folder, stamp_file, &grader->stamp, grader->error);
    grader->expected = grader->folder;
    ls_files reads = {0};
    bool ok = ls_files_note(&reads, assignment->root->place.file, grader->error);
    for (size_t i = 0; ok && i < assignment->tests.count; i++)
        ok = course_make_expected(assignment, &assignment->tests.items[i], grader->expected, &reads,
                                  grader->error);
    grader->stamp = ls_random_bits(grader->stamp, ls_files_stamp(&reads));
    ls_files_finish(&reads);
    return ok && ls_walk_folder(solution, stamp_file, &grader->stamp, grader->error) &&
           (!ls_is_folder(starter) ||
            ls_walk_folder(starter, stamp_file, &grader->stamp, grader->error));
}

bool course_grade(course_grader *grader, ls_error *error) {
    char program[LS_PATH_MAX] = "";
    grader->error = error;
    grader->lock = -1;
    ls_find_program(program);
    grader->stamp = course_stamp(grader->shows_hidden, program);
    grader->resumes = take_cache_folder(grader);
    if (!grader->resumes && !ls_make_temporary_folder(grader->folder, error)) {
        grader->folder[0] = '\0';
        return false;
    }
    if (!find_expected(grader))
        return false;
    error->status = LS_OK;
    return ls_run_children(&(ls_children){grader->attempts->count,
                                          grader->jobs ? grader->jobs : ls_core_count(),
                                          CHILD_SECONDS, CHILD_MIB * LS_MIB, GRADE_MIB * LS_MIB,
                                          grade_in_child, child_ended, grader},
                           error) &&
           error->status == LS_OK;
}

json_t *course_grade_of(course_grader *grader, size_t index, ls_error *error) {
    grade_path path = path_of(grader, index);
    json_error_t problem;
    json_t *marks = json_load_file(path.text, 0, &problem);
    if (!marks) {
        (void)LS_FAIL_IN(error, path.text, "cannot read this grade back: %s", problem.text);
        return NULL;
    }
    json_t *grade =
        json_pack("{s:o}", "name", report_json_text(grader->attempts->items[index].name));
    json_object_update_new(grade, marks);
    grader->resumed +=
        json_is_true(json_object_get(json_object_get(grade, "private"), "is_resumed"));
    return grade;
}

void course_grader_finish(course_grader *grader, bool is_done) {
    if (!grader->resumes) {
        ls_temporary_remove(grader->folder);
    } else if (grader->folder[0] && (is_done || !grader->ended)) {
        ls_empty_folder(grader->folder);
        rmdir(grader->folder);
    }
    if (grader->error && grader->lock >= 0)
        close(grader->lock);
    ls_arena_finish(&grader->arena);
}
