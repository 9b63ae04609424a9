// lockstep grade
#include "base/folders.h"
#include "base/output.h"
#include "base/random.h"
#include "cli/cli.h"
#include "course/grader.h"
#include "report/grades.h"
#include "report/kinds.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *short_name(ls_arena *arena, const char *path) {
    char real[LS_PATH_MAX], *name = ls_xstrdup(arena, path);
    for (size_t length = strlen(name); length > 1 && name[length - 1] == '/';)
        name[--length] = '\0';
    const char *last = ls_path_name(name);
    if (!last[strspn(last, ".")] && realpath(path, real))
        return ls_xstrdup(arena, ls_path_name(real));
    if (ls_path_has_extension(name, ".zip"))
        *strrchr(name, '.') = '\0';
    return last;
}

static int compare_names(const void *a, const void *b) {
    return strcmp((*(course_attempt *const *)a)->name, (*(course_attempt *const *)b)->name);
}

// Those whose last names are alike go by their whole paths.
static course_attempts name_attempts(cli_call *call) {
    course_attempts attempts = {0};
    for (size_t i = 1; i < call->argument_count; i++)
        *LS_XAPPEND(&call->arena, &attempts) =
            (course_attempt){short_name(&call->arena, call->arguments[i]), call->arguments[i]};
    course_attempt **sorted = ls_xalloc(&call->arena, attempts.count, sizeof *sorted);
    for (size_t i = 0; i < attempts.count; i++)
        sorted[i] = &attempts.items[i];
    qsort(sorted, attempts.count, sizeof *sorted, compare_names);
    for (size_t first = 0, end = 0; first < attempts.count; first = end) {
        while (end < attempts.count && compare_names(&sorted[first], &sorted[end]) == 0)
            end++;
        for (size_t i = first; end - first > 1 && i < end; i++)
            sorted[i]->name = sorted[i]->path;
    }
    return attempts;
}

// A name that no file can have is cut short, and told apart by a number.
static void name_page(const char *folder, const course_attempt *attempt, char path[LS_PATH_MAX]) {
    enum { LONGEST = 200 };
    char name[LONGEST + 1], number[16] = "";
    snprintf(name, sizeof name, "%s", attempt->name);
    for (char *slash = name; (slash = strchr(slash, '/'));)
        *slash = '-';
    if (strcmp(name, attempt->name) != 0)
        snprintf(number, sizeof number, "-%08" PRIx32,
                 (uint32_t)ls_random_stream(0, attempt->name));
    snprintf(path, LS_PATH_MAX, "%s/%s%s.html", folder, name, number);
}

static bool write_page(const char *folder, const course_attempt *attempt, const char *title,
                       json_t *grade, ls_error *error) {
    char path[LS_PATH_MAX];
    name_page(folder, attempt, path);
    ls_output page = {0};
    bool ok = ls_output_open(&page, path, error) &&
              report_grade_page(grade, title, page.file, error) && ls_output_commit(&page, error);
    ls_output_discard(&page);
    return ok;
}

static bool write_files(const cli_call *call, course_grader *grader, ls_error *error) {
    const char *const *options = call->options;
    ls_output csv = {0}, gradescope = {0};
    bool ok =
        (!options[CLI_CSV] || ls_output_open(&csv, options[CLI_CSV], error)) &&
        (!options[CLI_GRADESCOPE] || ls_output_open(&gradescope, options[CLI_GRADESCOPE], error));
    for (size_t i = 0; ok && i < grader->attempts->count; i++) {
        json_t *grade = course_grade_of(grader, i, error);
        ok = grade &&
             (!options[CLI_OUTPUT] || write_page(options[CLI_OUTPUT], &grader->attempts->items[i],
                                                 grader->assignment->title, grade, error));
        if (ok && csv.file)
            report_grade_csv(grade, i == 0, csv.file);
        if (ok && gradescope.file)
            report_grade_gradescope(grade, gradescope.file);
        json_decref(grade);
    }
    ok = ok && (!csv.file || ls_output_commit(&csv, error)) &&
         (!gradescope.file || ls_output_commit(&gradescope, error));
    ls_output_discard(&csv);
    ls_output_discard(&gradescope);
    if (ok && grader->resumed)
        fprintf(stderr, "lockstep: note: resumed; an earlier run had graded %zu of these\n",
                grader->resumed);
    return ok;
}

static bool print_grades(const cli_call *call, course_grader *grader, ls_error *error) {
    enum { WIDEST = 40 };
    const course_attempts *attempts = grader->attempts;
    bool is_json = call->options[CLI_JSON], has_pictures = false;
    size_t width = 0;
    for (size_t i = 0; i < attempts->count; i++)
        width = LS_MIN(LS_MAX(width, strlen(attempts->items[i].name)), WIDEST);
    fputs(is_json ? "{\"format\": 1, \"submissions\": [" : "", stdout);
    for (size_t i = 0; i < attempts->count; i++) {
        json_t *grade = course_grade_of(grader, i, error);
        if (!grade)
            return false;
        if (is_json) {
            fputs(i ? ",\n" : "\n", stdout);
            report_grade_json(grade, stdout);
        } else {
            if (attempts->count == 1)
                report_grade_feedback(grade, stdout);
            report_grade_row(grade, (int)width, stdout);
        }
        has_pictures |= report_grade_has_pictures(grade);
        json_decref(grade);
    }
    if (is_json)
        puts("]}");
    else if (!call->options[CLI_OUTPUT] && (has_pictures || attempts->count > 1))
        printf("\n-o FOLDER writes a page of feedback%s.\n",
               has_pictures ? ", with the pictures that differ" : " for each");
    return true;
}

static bool check_options(const cli_call *call, ls_error *error) {
    const char *const *options = call->options;
    if (options[CLI_GRADESCOPE] && call->argument_count > 2)
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "--gradescope writes one student's results, so it takes one submission");
    for (size_t i = 1; i < call->argument_count; i++)
        if (lstat(call->arguments[i], &(struct stat){0}) != 0)
            return LS_FAIL_IN(error, call->arguments[i], "there is no such folder or zip to grade");
    return true;
}

// Submissions are read in child processes, of whose reads the guard here would hear nothing.
static bool reserve_outputs(const cli_call *call, const course_attempts *attempts,
                            ls_error *error) {
    const char *folder = call->options[CLI_OUTPUT], *csv = call->options[CLI_CSV],
               *gradescope = call->options[CLI_GRADESCOPE];
    bool ok = true, is_new_folder = folder && !ls_is_folder(folder);
    for (size_t i = 0; ok && i < attempts->count; i++)
        ok = ls_guard_input(attempts->items[i].path, error);
    ok = ok && (!folder || ls_make_folder(folder, error)) &&
         (!csv || ls_output_reserve(csv, "--csv", &report_gradebook_kind, error)) &&
         (!gradescope ||
          ls_output_reserve(gradescope, "--gradescope", &report_gradescope_kind, error));
    for (size_t i = 0; ok && folder && i < attempts->count; i++) {
        char page[LS_PATH_MAX];
        name_page(folder, &attempts->items[i], page);
        ok = ls_guard_reserve(page, "-o", &report_page_kind, error);
    }
    if (!ok && is_new_folder)
        rmdir(folder);
    return ok;
}

static int run(cli_call *call) {
    ls_error error;
    course_assignment assignment;
    course_attempts attempts = name_attempts(call);
    course_grader grader = {&assignment,
                            &attempts,
                            .shows_hidden = call->options[CLI_SHOW_HIDDEN],
                            .resumes = attempts.count > 1,
                            cli_show_progress,
                            call};
    bool ok = course_read(call->arguments[0], &assignment, &error) &&
              cli_read_jobs(call, &grader.jobs, &error) && check_options(call, &error) &&
              reserve_outputs(call, &attempts, &error) && course_grade(&grader, &error);
    cli_clear_progress(call);
    ok = ok && write_files(call, &grader, &error) && print_grades(call, &grader, &error);
    course_grader_finish(&grader, ok && fflush(stdout) == 0);
    course_finish(&assignment);
    return ok ? CLI_OK : cli_fail(call, &error);
}

const cli_command cli_grade = {
    .name = "grade",
    .usage = "ASSIGNMENT SUBMISSION... [OPTIONS]",
    .summary = "Grade folders or zips on the simulator; -o FOLDER gets a page of feedback for each",
    .options = CLI_TAKES(CLI_OUTPUT) | CLI_TAKES(CLI_CSV) | CLI_TAKES(CLI_GRADESCOPE) |
               CLI_TAKES(CLI_JOBS) | CLI_TAKES(CLI_SHOW_HIDDEN),
    .fewest_arguments = 2,
    .most_arguments = SIZE_MAX,
    .run = run,
};
