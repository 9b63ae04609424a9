// Grading: from attempts to their grades, which are JSON as docs/teach/assignments.md describes it.
#pragma once

#include "course/submission.h"

#include <jansson.h>

typedef struct course_grader {
    const course_assignment *assignment;
    const course_attempts *attempts;
    size_t jobs;       // at once; 0 is one for each core
    bool shows_hidden; // names hidden tests, and tells why they fail
    bool resumes;      // keeps what is finished where a later run will find it
    void (*progress)(const char *label, double done, void *user);
    void *user;

    size_t resumed; // how many an earlier run had graded
    char folder[LS_PATH_MAX];
    const char *expected;
    uint64_t stamp;
    int lock;
    size_t ended;
    ls_arena arena;
    ls_error *error;
} course_grader;

// Set the members before `resumed`. Finish the grader even if this fails; `is_done` throws away
// what a later run could resume from.
bool course_grade(course_grader *grader, ls_error *error);
void course_grader_finish(course_grader *grader, bool is_done);

// One attempt's grade, for the caller to release. Its key "private" is for our own reports.
json_t *course_grade_of(course_grader *grader, size_t index, ls_error *error);

// marks.c, in the child
json_t *course_mark(const course_grader *grader, course_submission *submission);
json_t *course_mark_failure(const course_grader *grader, const ls_error *why);

// verify.c. Each finding is {"name", "score", "passed", "message"}, for one known attempt.
json_t *course_verify(course_grader *grader, ls_error *error);

// export.c
bool course_export(const course_assignment *assignment, const char *path, bool is_for_students,
                   ls_error *error);
