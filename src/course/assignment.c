// Reads assignment.yaml.
#include "course/assignment.h"

#include "backend/probe.h"
#include "base/folders.h"
#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { USUAL_WORK = 1 << 24 };

const char *course_path(ls_arena *arena, const course_assignment *assignment, const char *below) {
    return ls_xasprintf(arena, "%s/%s", assignment->folder, below);
}

static bool require(lab_reader *reader, const lab_node *map, const char *what, const char *key) {
    const lab_node *node = lab_get(map, key);
    return (node && (node->text[0] || node->items.count)) ||
           LS_FAIL_AT(reader->error, map->place, "%s needs '%s'", what, key);
}

static bool read_text(lab_reader *reader, const lab_node *node, const char **text) {
    lab_name name = {*text};
    bool ok = lab_read_name(reader, node, &name);
    *text = name.text;
    return ok;
}

static bool read_real(lab_reader *reader, const lab_node *map, const char *key, double most,
                      double *real) {
    lab_value value = {0};
    return lab_read_value(reader, lab_get(map, key), &value) &&
           lab_evaluate_reals(&value, &(lab_scope){.error = reader->error},
                              (lab_expected){key, 1, 1}, real) &&
           ((*real >= 0 && *real <= most) ||
            LS_FAIL_AT(reader->error, value.place, "'%s' must be from 0 to %g", key, most));
}

static bool read_files(lab_reader *reader, const lab_node *node, course_assignment *assignment) {
    if (!lab_check_map(reader, node, "'files'", NULL))
        return false;
    for (size_t i = 0; i < lab_length(node); i++) {
        const lab_node *access = node->items.items[i];
        course_file *file = LS_XAPPEND(reader->arena, &assignment->files);
        file->name = lab_name_of(node->keys.items[i]);
        if (strchr(file->name.text, '/'))
            return LS_FAIL_AT(reader->error, file->name.place,
                              "give the file's name without a folder");
        if (!lab_check_map(reader, access, "a file", "reads writes") ||
            !lab_read_names(reader, lab_get(access, "reads"), &file->reads) ||
            !lab_read_names(reader, lab_get(access, "writes"), &file->writes))
            return false;
    }
    return true;
}

static bool read_comparison(lab_reader *reader, const lab_node *node,
                            course_comparison *comparison) {
    lab_expectation *expectation = &comparison->expectation;
    const lab_node *image = lab_get(node, "image"), *tolerance = lab_get(node, "tolerance");
    *comparison = (course_comparison){
        {node->place, .subject.kind = image ? LAB_IN_IMAGE : LAB_IN_BUFFER}, 2, 0.99};
    return lab_check_map(reader, node, "'compare'",
                         image ? "image within share" : "buffer field tolerance image") &&
           (image || require(reader, node, "'compare'", "buffer")) &&
           lab_read_name(reader, image ? image : lab_get(node, "buffer"),
                         &expectation->subject.name) &&
           lab_read_name(reader, lab_get(node, "field"), &expectation->subject.field) &&
           lab_read_tolerance(reader, tolerance, expectation) &&
           read_real(reader, node, "within", 255, &comparison->within) &&
           read_real(reader, node, "share", 1, &comparison->share);
}

static bool read_warp_sizes(lab_reader *reader, const lab_node *node, course_test *test) {
    static const int64_t usual[] = {LS_USUAL_WARP_SIZE, 4, 64};
    lab_value value = {0};
    memcpy(test->warp_sizes, usual, sizeof usual);
    if (!lab_read_value(reader, node, &value) ||
        !lab_evaluate_integers(
            &value, &(lab_scope){.error = reader->error},
            (lab_expected){"warp_sizes", 1, COURSE_MOST_WARP_SIZES, 1, LS_MAX_WARP_SIZE},
            test->warp_sizes))
        return false;
    test->warp_size_count = node                  ? lab_value_length(&value, &(lab_scope){0})
                            : test->is_efficiency ? 1
                                                  : LS_COUNT(usual);
    for (size_t i = 0; i < test->warp_size_count; i++)
        if (test->warp_sizes[i] & (test->warp_sizes[i] - 1))
            return LS_FAIL_AT(reader->error, value.place, "a warp size is a power of two");
    return true;
}

static bool read_test(lab_reader *reader, const lab_node *node, course_test *test) {
    const lab_node *cases = lab_get(node, "cases"), *compare = lab_get(node, "compare");
    *test = (course_test){node, .idea = ""};
    bool ok =
        lab_check_map(reader, node, "a test",
                      "name points lab cases warp_sizes compare expect efficiency hidden idea") &&
        require(reader, node, "a test", "name") && require(reader, node, "a test", "points") &&
        require(reader, node, "a test", "lab") &&
        read_text(reader, lab_get(node, "name"), &test->name) &&
        read_text(reader, lab_get(node, "idea"), &test->idea) &&
        read_real(reader, node, "points", 1e6, &test->points) &&
        lab_read_path(reader, lab_get(node, "lab"), &test->lab) &&
        lab_read_flag(reader, lab_get(node, "hidden"), &test->is_hidden) &&
        lab_read_flag(reader, lab_get(node, "efficiency"), &test->is_efficiency) &&
        read_warp_sizes(reader, lab_get(node, "warp_sizes"), test) &&
        lab_check_short_list(reader, cases, "'cases'") &&
        lab_read_expectations(reader, lab_get(node, "expect"));
    for (size_t i = 0; ok && i < lab_length(cases); i++)
        ok = lab_read_settings(reader, cases->items.items[i],
                               LS_XAPPEND(reader->arena, &test->cases));
    bool is_list = compare && compare->kind == LAB_LIST;
    for (size_t i = 0; ok && i < (is_list ? lab_length(compare) : compare != NULL); i++)
        ok = read_comparison(reader, is_list ? compare->items.items[i] : compare,
                             LS_XAPPEND(reader->arena, &test->comparisons));
    return ok;
}

static const course_test *test_named(const course_assignment *assignment, const char *name) {
    for (size_t i = 0; i < assignment->tests.count; i++)
        if (strcmp(assignment->tests.items[i].name, name) == 0)
            return &assignment->tests.items[i];
    return NULL;
}

static bool read_tests(lab_reader *reader, const lab_node *node, course_assignment *assignment) {
    if (!lab_check_short_list(reader, node, "'tests'"))
        return false;
    for (size_t i = 0; i < lab_length(node); i++) {
        course_test test;
        if (!read_test(reader, node->items.items[i], &test))
            return false;
        if (fabs(test.points * 100 - round(test.points * 100)) > 1e-6)
            return LS_FAIL_AT(reader->error, lab_get(test.node, "points")->place,
                              "marks are in hundredths, so points have two decimals at most");
        if (test_named(assignment, test.name))
            return LS_FAIL_AT(reader->error, test.node->place, "a second test is named '%s'",
                              test.name);
        *LS_XAPPEND(reader->arena, &assignment->tests) = test;
        assignment->points += test.points;
        if (!assignment->lab.text && !test.is_hidden)
            assignment->lab = test.lab;
    }
    return assignment->points > 0 ||
           LS_FAIL_AT(reader->error, node->place, "the tests are worth no points");
}

static bool read_attempt(lab_reader *reader, const lab_node *node,
                         const course_assignment *assignment, bool is_right,
                         course_attempt *attempt) {
    const char *what = is_right ? "a right solution" : "a wrong solution";
    const lab_node *replace = lab_get(node, "replace");
    lab_name folder = {course_path(reader->arena, assignment, "solution")};
    *attempt = (course_attempt){.least = is_right ? 100 : 0, .most = 100, .place = node->place};
    if (!lab_check_map(reader, node, what,
                       is_right ? "name folder replace"
                                : "name folder replace at_least at_most fails") ||
        !require(reader, node, what, "name") ||
        (!replace && !require(reader, node, what, "folder")) ||
        !read_text(reader, lab_get(node, "name"), &attempt->name) ||
        !lab_read_path(reader, lab_get(node, "folder"), &folder) ||
        !lab_check_map(reader, replace, "'replace'", NULL) ||
        !read_real(reader, node, "at_least", 100, &attempt->least) ||
        !read_real(reader, node, "at_most", 100, &attempt->most) ||
        !lab_read_names(reader, lab_get(node, "fails"), &attempt->fails))
        return false;
    attempt->path = folder.text;
    for (size_t i = 0; i < lab_length(replace); i++)
        *LS_XAPPEND(reader->arena, &attempt->edits) = (course_edit){
            lab_name_of(replace->keys.items[i]), lab_name_of(replace->items.items[i])};
    for (size_t i = 0; i < attempt->fails.count; i++)
        if (!test_named(assignment, attempt->fails.items[i].text))
            return LS_FAIL_AT(reader->error, attempt->fails.items[i].place, "there is no test '%s'",
                              attempt->fails.items[i].text);
    return true;
}

static bool read_attempts(lab_reader *reader, const lab_node *node, course_assignment *assignment,
                          course_attempts *attempts) {
    bool is_right = attempts == &assignment->right;
    bool ok = lab_check_short_list(reader, node, is_right ? "'right'" : "'wrong'");
    for (size_t i = 0; ok && i < lab_length(node); i++)
        ok = read_attempt(reader, node->items.items[i], assignment, is_right,
                          LS_XAPPEND(reader->arena, attempts));
    return ok;
}

static bool read_root(lab_reader *reader, const lab_node *root, course_assignment *assignment) {
    const char *what = "an assignment";
    lab_value most_work = {0};
    assignment->most_work = USUAL_WORK;
    return lab_check_format(reader, lab_get(root, "format"), "assignment", COURSE_FORMAT) &&
           lab_check_map(reader, root, what,
                         "format title files lab most_work tests right wrong") &&
           require(reader, root, what, "title") && require(reader, root, what, "files") &&
           require(reader, root, what, "tests") &&
           read_text(reader, lab_get(root, "title"), &assignment->title) &&
           lab_read_path(reader, lab_get(root, "lab"), &assignment->lab) &&
           lab_read_value(reader, lab_get(root, "most_work"), &most_work) &&
           lab_evaluate_integers(&most_work, &(lab_scope){.error = reader->error},
                                 (lab_expected){"most_work", 1, 1, 1 << 20, 1 << 30},
                                 &assignment->most_work) &&
           read_files(reader, lab_get(root, "files"), assignment) &&
           read_tests(reader, lab_get(root, "tests"), assignment) &&
           read_attempts(reader, lab_get(root, "right"), assignment, &assignment->right) &&
           read_attempts(reader, lab_get(root, "wrong"), assignment, &assignment->wrong);
}

static const char *find_file(ls_arena *arena, const char *argument, ls_error *error) {
    const char *inside = ls_xasprintf(arena, "%s/assignment.yaml", argument);
    if (ls_is_folder(argument) && (access(inside, F_OK) == 0 || !course_is_built_in(argument)))
        return inside;
    if (!course_is_built_in(argument) || lab_is_lab_path(argument))
        return ls_xstrdup(arena, argument);
    const course_entry *entry = course_find(arena, argument, error);
    if (entry && entry->kind == COURSE_EXERCISE) {
        (void)LS_FAIL(error, LS_ERROR_INPUT, "%s is an exercise in C, which is checked with CTest",
                      argument);
        ls_error_hint(error, "its handout says how");
        return NULL;
    }
    return entry ? ls_xasprintf(arena, "%s/assignment.yaml", entry->folder) : NULL;
}

bool course_read(const char *argument, course_assignment *assignment, ls_error *error) {
    *assignment = (course_assignment){0};
    ls_arena *arena = &assignment->arena;
    const char *path = find_file(arena, argument, error);
    char *text = path ? ls_files_read_text(NULL, path, LAB_FILE_LIMIT, error) : NULL;
    if (!text)
        return path &&
               LS_HINT(
                   error,
                   "an assignment is a folder with an assignment.yaml, or one of `lockstep list`");
    assignment->root = lab_yaml_parse(arena, path, ls_xstrdup(arena, text), error);
    free(text);
    char beside[LS_PATH_MAX], folder[LS_PATH_MAX];
    if (!assignment->root || !ls_path_beside(beside, path, ".", error) ||
        !(realpath(beside, folder) || LS_FAIL_IN(error, path, "%s", strerror(errno))))
        return false;
    assignment->folder = ls_xstrdup(arena, folder);
    assignment->name = ls_path_name(assignment->folder);
    lab_description paths = {.path = course_path(arena, assignment, "assignment.yaml")};
    return read_root(&(lab_reader){&paths, arena, error}, assignment->root, assignment);
}

void course_finish(course_assignment *assignment) {
    ls_arena_finish(&assignment->arena);
}
