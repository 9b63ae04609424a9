// Packs an assignment for students, or for Gradescope. Either zip carries this very program with
// its libraries, so it needs nothing of the machine; and the solution's outputs, not the solution.
#include "base/folders.h"
#include "base/output.h"
#include "base/system.h"
#include "base/temporaries.h"
#include "base/text.h"
#include "course/grader.h"
#include "course/trial.h"
#include "lab/copy.h"
#include "report/json.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

typedef struct packer {
    const course_assignment *assignment;
    bool is_for_students;
    ls_arena arena;
    zip_t *zip;
    const char *prefix; // of what a walk adds
    char scratch[LS_PATH_MAX], data[LS_PATH_MAX];
    ls_error *error;
} packer;

static const char *join(packer *state, const char *folder, const char *name) {
    return ls_xasprintf(&state->arena, "%s%s%s", folder, folder[0] ? "/" : "", name);
}

static bool add(packer *state, const char *name, zip_source_t *source, bool is_program) {
    zip_int64_t index = source ? zip_file_add(state->zip, name, source, ZIP_FL_OVERWRITE) : -1;
    if (index >= 0)
        return zip_set_file_compression(state->zip, (zip_uint64_t)index, ZIP_CM_DEFLATE, 1) == 0 &&
               zip_file_set_external_attributes(state->zip, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX,
                                                (S_IFREG | (is_program ? 0755U : 0644U)) << 16) ==
                   0;
    zip_source_free(source);
    return LS_FAIL(state->error, LS_ERROR_INPUT, "cannot pack %s: %s", name,
                   zip_strerror(state->zip));
}

static bool add_file(packer *state, const char *name, const char *path, bool is_program) {
    return add(state, name, zip_source_file(state->zip, path, 0, -1), is_program);
}

static bool add_visited(const char *path, const char *below, const struct stat *status,
                        void *user) {
    packer *state = user;
    (void)status;
    return add_file(state, join(state, state->prefix, below), path, false);
}

static bool add_folder(packer *state, const char *name, const char *path) {
    state->prefix = name;
    return ls_walk_folder(path, add_visited, state, state->error);
}

static bool add_library(const char *path, bool is_loader, void *user) {
    packer *state = user;
    return add_file(state, join(state, state->prefix, is_loader ? "loader" : ls_path_name(path)),
                    path, true);
}

static bool add_program(packer *state, const char *home) {
    char program[LS_PATH_MAX];
    state->prefix = join(state, home, "lib");
    if (!ls_find_program(program) || !ls_list_libraries(add_library, state))
        return LS_FAIL(state->error, LS_ERROR_UNSUPPORTED,
                       "cannot pack this program: exports are made on Linux");
    return add_file(state, join(state, home, "bin/lockstep"), program, true) &&
           add_file(state, join(state, home, "lockstep"),
                    join(state, state->data, "assets/export/lockstep"), true) &&
           add_folder(state, join(state, home, "share/lockstep/assets/report"),
                      join(state, state->data, "assets/report")) &&
           add_folder(state, join(state, home, "share/lockstep/shaders/defaults"),
                      join(state, state->data, "shaders/defaults")) &&
           add_folder(state, join(state, home, "share/lockstep/shaders/stages"),
                      join(state, state->data, "shaders/stages"));
}

// JSON is YAML too, and has no comments or anchors to give anything away.
static json_t *tree_json(const lab_node *node) {
    if (node->kind == LAB_TEXT)
        return report_json_text(node->text);
    json_t *made = node->kind == LAB_MAP ? json_object() : json_array();
    for (size_t i = 0; i < node->items.count; i++)
        (void)(node->kind == LAB_MAP
                   ? json_object_set_new(made, node->keys.items[i]->text,
                                         tree_json(node->items.items[i]))
                   : json_array_append_new(made, tree_json(node->items.items[i])));
    return made;
}

static bool add_description(packer *state, const char *name, json_t *tests) {
    json_t *root = tree_json(state->assignment->root);
    json_object_del(root, "right");
    json_object_del(root, "wrong");
    json_object_del(root, "lab");
    json_object_set(root, "tests", tests);
    char *text = json_dumps(root, JSON_INDENT(2));
    json_decref(root);
    return text ? add(state, name, zip_source_buffer(state->zip, text, strlen(text), 1), false)
                : LS_FAIL_MEMORY(state->error);
}

// Whether it may be a finished copy of what students are to write.
static bool is_an_answer(const course_assignment *assignment, const char *below) {
    bool is_asked_for = false;
    for (size_t i = 0; i < assignment->files.count; i++)
        is_asked_for |= strcmp(ls_path_name(below), assignment->files.items[i].name.text) == 0;
    return strncmp(below, "solution/", strlen("solution/")) == 0 ||
           (is_asked_for && strncmp(below, "starter/", strlen("starter/")) != 0);
}

static bool check_is_portable(packer *state, const char *path) {
    char *text = ls_files_read_text(NULL, path, LAB_FILE_LIMIT, NULL);
    const char *at = text ? strstr(text, join(state, state->assignment->folder, "")) : NULL;
    bool ok =
        !at || LS_FAIL_AT(state->error, ls_text_place(path, text, at),
                          "an exported assignment lies elsewhere, so make this path relative");
    free(text);
    return ok;
}

static const char *below_assignment(packer *state, const char *path) {
    const char *folder = state->assignment->folder;
    size_t length = strlen(folder);
    const char *below = strncmp(path, folder, length) == 0 && path[length] == '/'
                            ? course_within_root(&state->arena, path + length + 1)
                            : NULL;
    const char *problem =
        !below ? "a test reads this file, which is outside the assignment's folder"
        : state->is_for_students && is_an_answer(state->assignment, below)
            ? "students would be given this file, which is the solution's and not the starter's"
            : NULL;
    return (problem ? LS_FAIL_IN(state->error, path, "%s", problem)
                    : check_is_portable(state, path))
               ? below
               : NULL;
}

static bool add_tests(packer *state, const char *home) {
    const course_assignment *assignment = state->assignment;
    const char *expected = join(state, state->scratch, "expected");
    json_t *tests = json_array();
    ls_files reads = {0};
    bool ok = check_is_portable(state, course_path(&state->arena, assignment, "assignment.yaml")) &&
              ls_make_folder(expected, state->error);
    for (const course_test *test = assignment->tests.items;
         ok && test < assignment->tests.items + assignment->tests.count; test++)
        if (!test->is_hidden || !state->is_for_students)
            ok = course_make_expected(assignment, test, expected, &reads, state->error) &&
                 json_array_append_new(tests, tree_json(test->node)) == 0;
    for (size_t i = 0; ok && i < reads.paths.count; i++) {
        const char *below = below_assignment(state, reads.paths.items[i]);
        ok = below && add_file(state, join(state, home, below), reads.paths.items[i], false);
    }
    ok = ok && add_description(state, join(state, home, "assignment.yaml"), tests) &&
         zip_dir_add(state->zip, join(state, home, "expected"), 0) >= 0 &&
         add_folder(state, join(state, home, "expected"), expected) &&
         add_folder(state, join(state, home, "starter"),
                    course_path(&state->arena, assignment, "starter"));
    json_decref(tests);
    ls_files_finish(&reads);
    return ok;
}

// The student's lab is copied whole, with all that it reads.
static bool check_lab(packer *state) {
    ls_files reads = {0};
    bool ok = !state->assignment->lab.text ||
              lab_find_files(state->assignment->lab.text, &reads, state->error);
    for (size_t i = 0; ok && i < reads.paths.count; i++)
        ok = below_assignment(state, reads.paths.items[i]);
    ls_files_finish(&reads);
    return ok;
}

// The tests lie in a folder that begins with a dot, which grading does not search for shaders.
static bool pack_for_students(packer *state) {
    const char *root = state->assignment->name, *work = join(state, state->scratch, "work");
    bool has_tests = false;
    for (size_t i = 0; i < state->assignment->tests.count; i++)
        has_tests |= !state->assignment->tests.items[i].is_hidden &&
                     state->assignment->tests.items[i].points > 0;
    bool ok = check_lab(state) && ls_make_folder(work, state->error) &&
              course_copy_starter(&state->arena, state->assignment, work, &(lab_paths){0},
                                  state->error) &&
              add_folder(state, root, work) && add_program(state, join(state, root, ".lockstep"));
    if (!ok || !has_tests)
        return ok;
    return add_tests(state, join(state, root, ".tests")) &&

           add_file(state, join(state, root, "TESTS.md"),
                    join(state, state->data, "assets/export/TESTS.md"), false) &&
           add_file(state, join(state, root, ".github/workflows/tests.yml"),
                    join(state, state->data, "assets/export/tests.yml"), false);
}

static bool pack_for_gradescope(packer *state) {
    return add_tests(state, "assignment") && add_program(state, "program") &&
           add_file(state, "setup.sh", join(state, state->data, "assets/export/setup.sh"), true) &&
           add_file(state, "run_autograder",
                    join(state, state->data, "assets/export/run_autograder"), true);
}

bool course_export(const course_assignment *assignment, const char *path, bool is_for_students,
                   ls_error *error) {
    packer state = {assignment, is_for_students, .error = error};
    if (!ls_find_data_folder(state.data, error) || !ls_output_reserve(path, "-o", NULL, error) ||
        !ls_make_temporary_folder(state.scratch, error))
        return false;
    // Made aside, since an interrupted libzip leaves its own temporary file beside the path.
    const char *made = join(&state, state.scratch, "export.zip");
    state.zip = zip_open(made, ZIP_CREATE, NULL);
    bool ok = (state.zip || LS_FAIL_IN(error, made, "cannot write a zip here")) &&
              (is_for_students ? pack_for_students : pack_for_gradescope)(&state) &&
              (zip_close(state.zip) == 0 ||
               LS_FAIL_IN(error, made, "cannot write this file: %s", zip_strerror(state.zip)));
    if (!ok && state.zip)
        zip_discard(state.zip);
    ok = ok && ls_output_copy(made, path, error);
    ls_temporary_remove(state.scratch);
    ls_arena_finish(&state.arena);
    return ok;
}
