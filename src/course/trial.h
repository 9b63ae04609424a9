// A trial is a test's lab on the simulator: one case, at one warp size, under the orders that can
// matter, with its own data, and with a submission's shaders in place of the starter's.
#pragma once

#include "course/submission.h"
#include "lab/run.h"

typedef struct course_trial {
    const course_test *test;
    course_submission *submission;
    const char *expected; // the folder of the solution's outputs
    bool makes_expected;  // saves its own there, instead of comparing
    ls_files *reads;      // optional: gets the assignment's files that the lab reads
    size_t case_index, run;

    size_t case_count; // the rest is what it found
    results_run results;
    char options[512];       // of `check`, that repeat it
    bool *is_submitted;      // for each pass
    media_image got, wanted; // of a picture that differs
    double within;
} course_trial;

// Whatever stops it is left in `results.error`.
void course_run_trial(course_trial *trial);
void course_trial_finish(course_trial *trial);

// Runs every trial of a test on the solution, and saves its outputs in `expected`.
bool course_make_expected(const course_assignment *assignment, const course_test *test,
                          const char *expected, ls_files *reads, ls_error *error);

// pictures.c
results_expectation course_compare_pictures(course_trial *trial,
                                            const course_comparison *comparison,
                                            const media_image *got, const media_image *wanted);
bool course_mark_differences(const media_image *got, const media_image *wanted, double within,
                             uint32_t side, media_image *difference);
