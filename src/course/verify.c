// Proves an assignment, by grading the attempts whose marks its author knows.
#include "base/text.h"
#include "course/grader.h"
#include "report/json.h"

#include <string.h>
#include <unistd.h>

typedef enum role { SOLUTION, STARTER, RIGHT, WRONG } role;

static bool is_set(json_t *grade, const char *key) {
    return json_is_true(json_object_get(json_object_get(grade, "private"), key));
}

// The first thing that the grader had to say.
static const char *first_feedback(json_t *grade) {
    size_t i = 0;
    json_t *test = NULL;
    json_array_foreach (json_object_get(grade, "tests"), i, test) {
        const char *output = json_string_value(json_object_get(test, "output"));
        if (output[0])
            return output;
    }
    return "";
}

static bool has_passed(json_t *grade, const char *name) {
    size_t i = 0;
    json_t *test = NULL;
    json_array_foreach (json_object_get(grade, "tests"), i, test) {
        if (strcmp(json_string_value(json_object_get(test, "name")), name) == 0)
            return json_is_true(json_object_get(test, "passed"));
    }
    return false;
}

static json_t *judge(const course_attempt *attempt, role kind, json_t *grade) {
    static const char *const roles[] = {"solution", "starter", "right", "wrong"};
    double percent = 100 * json_real_value(json_object_get(grade, "score")) /
                     json_real_value(json_object_get(grade, "max_score"));
    bool is_full = percent > 100 - 1e-6, should_be_full = kind == SOLUTION || kind == RIGHT;
    char fault[4096] = "";
    if (is_set(grade, "is_broken"))
        snprintf(fault, sizeof fault, "it must compile and run:\n%s", first_feedback(grade));
    else if (should_be_full && (!is_full || is_set(grade, "has_hazard")))
        snprintf(fault, sizeof fault, "it must get full marks, with no hazard:\n%s",
                 first_feedback(grade));
    else if (!should_be_full && is_full)
        snprintf(fault, sizeof fault, "it must lose marks\n");
    else if (percent < attempt->least - 1e-6 || percent > attempt->most + 1e-6)
        snprintf(fault, sizeof fault, "it must get from %g%% to %g%%\n", attempt->least,
                 attempt->most);
    if (fault[0] && fault[strlen(fault) - 1] != '\n')
        ls_text_append(fault, sizeof fault, "\n");
    for (size_t i = 0; i < attempt->fails.count; i++)
        if (has_passed(grade, attempt->fails.items[i].text))
            ls_text_append(fault, sizeof fault, "it must fail '%s'\n",
                           attempt->fails.items[i].text);
    return json_pack("{s:O, s:s, s:O, s:b, s:o}", "name", json_object_get(grade, "name"), "kind",
                     roles[kind], "score", json_object_get(grade, "score"), "passed", !fault[0],
                     "message", report_json_text(fault));
}

json_t *course_verify(course_grader *grader, ls_error *error) {
    const course_assignment *assignment = grader->assignment;
    ls_arena *arena = &grader->arena;
    const char *handout = course_path(arena, assignment, "handout.md");
    if (access(handout, R_OK) != 0) {
        (void)LS_FAIL_IN(error, handout, "an assignment needs a handout");
        return NULL;
    }
    course_attempts *attempts = LS_XNEW(arena, course_attempts);
    *LS_XAPPEND(arena, attempts) =
        (course_attempt){"solution", course_path(arena, assignment, "solution"), .most = 100};
    *LS_XAPPEND(arena, attempts) =
        (course_attempt){"starter", course_path(arena, assignment, "starter"), .most = 100};
    for (size_t i = 0; i < assignment->right.count; i++)
        *LS_XAPPEND(arena, attempts) = assignment->right.items[i];
    for (size_t i = 0; i < assignment->wrong.count; i++)
        *LS_XAPPEND(arena, attempts) = assignment->wrong.items[i];
    grader->attempts = attempts;
    grader->shows_hidden = true;
    json_t *findings = course_grade(grader, error) ? json_array() : NULL;
    for (size_t i = 0; findings && i < attempts->count; i++) {
        json_t *grade = course_grade_of(grader, i, error);
        if (!grade) {
            json_decref(findings);
            return NULL;
        }
        role kind = i < RIGHT ? (role)i : i < RIGHT + assignment->right.count ? RIGHT : WRONG;
        json_array_append_new(findings, judge(&attempts->items[i], kind, grade));
        json_decref(grade);
    }
    return findings;
}
