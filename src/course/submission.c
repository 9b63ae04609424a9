// Finds the assignment's files among a submission's, and serves them and what they include.
#include "course/submission.h"

#include "base/text.h"
#include "shader/shader.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zip.h>

static bool are_alike(course_submission *submission, const course_item *a, const course_item *b) {
    size_t sizes[2] = {0};
    char *first = course_read_item(submission, a, LS_SHADER_FILE_LIMIT, &sizes[0], NULL);
    char *second = course_read_item(submission, b, LS_SHADER_FILE_LIMIT, &sizes[1], NULL);
    bool alike = first && second && sizes[0] == sizes[1] && memcmp(first, second, sizes[0]) == 0 &&
                 !strstr(first, "#include"); // which may find different files beside each
    free(first);
    free(second);
    return alike;
}

static bool is_untouched(course_submission *submission, const course_item *item, const char *name) {
    const char *path =
        ls_xasprintf(&submission->arena, "%s/starter/%s", submission->assignment->folder, name);
    char *starter = ls_files_read_text(NULL, path, LS_SHADER_FILE_LIMIT, NULL);
    char *text = course_read_item(submission, item, LS_SHADER_FILE_LIMIT, &(size_t){0}, NULL);
    bool is_same = starter && text && strcmp(starter, text) == 0;
    free(starter);
    free(text);
    return is_same;
}

// Copies that are the same to the byte leave nothing to guess, and nor does the untouched starter.
static bool find_file(course_submission *submission, const char *name, const char **found,
                      bool *is_work) {
    const char *key = course_key_of(&submission->arena, name);
    const course_item *first = NULL, *starter = NULL;
    for (size_t i = 0; i < submission->items.count; i++) {
        const course_item *item = &submission->items.items[i];
        if (strcmp(ls_path_name(item->key), key) != 0)
            continue;
        if (is_untouched(submission, item, name)) {
            starter = item;
            continue;
        }
        if (first && !are_alike(submission, first, item)) {
            (void)LS_FAIL(submission->error, LS_ERROR_INPUT,
                          "there are two candidates for %s: '%s' and '%s'", name, first->name,
                          item->name);
            return LS_HINT(submission->error,
                           "hand in just one. To grade several students, name each "
                           "one's folder, as in submissions/*");
        }
        first = first ? first : item;
    }
    *found = first ? first->name : starter ? starter->name : NULL;
    *is_work |= first != NULL;
    return true;
}

static bool find_files(course_submission *submission, bool *has_any, bool *has_work) {
    *has_any = false;
    const course_assignment *assignment = submission->assignment;
    for (size_t i = 0; i < assignment->files.count; i++) {
        if (!find_file(submission, assignment->files.items[i].name.text, &submission->found[i],
                       has_work))
            return false;
        *has_any |= submission->found[i] != NULL;
    }
    return true;
}

bool course_fail_absent(const course_submission *submission, const course_file *file,
                        ls_error *error) {
    char names[256] = "";
    for (size_t i = 0; i < submission->items.count; i++)
        ls_text_append(names, sizeof names, "%s%s", i ? ", " : "", submission->items.items[i].name);
    (void)LS_FAIL(error, LS_ERROR_INPUT, "the submission has no file named %s", file->name.text);
    return LS_HINT(error, "it has %s", names[0] ? names : "no files at all");
}

static char *edited(const course_attempt *attempt, char *text, size_t *size) {
    for (size_t i = 0; text && i < attempt->edits.count; i++) {
        const char *old = attempt->edits.items[i].text.text, *rest = text;
        char *changed = NULL;
        FILE *to = open_memstream(&changed, size);
        for (const char *at = NULL; to && old[0] && (at = strstr(rest, old));
             rest = at + strlen(old))
            fprintf(to, "%.*s%s", (int)(at - rest), rest, attempt->edits.items[i].replacement.text);
        if (to) {
            fputs(rest, to);
            fclose(to);
        }
        free(text);
        text = changed;
    }
    return text;
}

// A header that came with the starter is the instructor's, whatever became of the student's copy.
static const char *provided(course_submission *submission, const char *name) {
    const course_assignment *assignment = submission->assignment;
    for (size_t i = 0; i < assignment->files.count; i++)
        if (submission->found[i] && strcmp(submission->found[i], name) == 0)
            return NULL;
    const char *path =
        ls_xasprintf(&submission->arena, "%s/starter/%s", assignment->folder, ls_path_name(name));
    return ls_path_has_extension(name, ".glsl") && access(path, F_OK) == 0 ? path : NULL;
}

static char *read_within(void *user, const char *path, size_t limit, size_t *size,
                         ls_error *error) {
    course_submission *submission = user;
    const char *name = course_within_root(&submission->arena, path);
    if (!name) {
        (void)LS_FAIL_IN(error, path, "this path leads out of the submission");
        return NULL;
    }
    if (provided(submission, name))
        return ls_files_read(NULL, provided(submission, name), limit, size, error);
    const char *key = course_key_of(&submission->arena, name);
    const course_item *best = NULL;
    for (const course_item *item = submission->items.items;
         item < submission->items.items + submission->items.count; item++)
        if (strcmp(item->key, key) == 0 && (!best || strcmp(item->name, name) == 0))
            best = item;
    if (!best) {
        (void)LS_FAIL_IN(error, name, "the submission has no such file");
        return NULL;
    }
    return edited(submission->attempt, course_read_item(submission, best, limit, size, error),
                  size);
}

// A course's web site often puts each student's zip in a folder of its own.
static const char *only_zip(const course_submission *submission) {
    const char *path = NULL;
    for (size_t i = 0, count = 0; !submission->zip && i < submission->items.count; i++)
        if (ls_path_has_extension(submission->items.items[i].name, ".zip"))
            path = count++ ? NULL : submission->items.items[i].path;
    return path;
}

static bool check_edits(course_submission *submission) {
    const course_attempt *attempt = submission->attempt;
    for (const course_edit *edit = attempt->edits.items;
         edit < attempt->edits.items + attempt->edits.count; edit++) {
        bool is_there = false;
        for (size_t i = 0; i < submission->items.count; i++) {
            char *text = course_read_item(submission, &submission->items.items[i],
                                          LS_SHADER_FILE_LIMIT, &(size_t){0}, NULL);
            is_there |= text && strstr(text, edit->text.text);
            free(text);
        }
        if (!is_there)
            return LS_FAIL_AT(submission->error, edit->text.place,
                              "the solution has no such text to replace");
    }
    return true;
}

bool course_open(course_submission *submission, const course_assignment *assignment,
                 const course_attempt *attempt, ls_error *error) {
    *submission = (course_submission){.assignment = assignment,
                                      .attempt = attempt,
                                      .error = error,
                                      .files = {.read_instead = read_within, .user = submission}};
    submission->found =
        ls_xalloc(&submission->arena, assignment->files.count, sizeof *submission->found);
    bool has_any = false, has_work = false;
    if (!course_list_items(submission, attempt->path) ||
        !find_files(submission, &has_any, &has_work))
        return false;
    const char *zip = has_work ? NULL : only_zip(submission);
    if (zip &&
        (!course_list_items(submission, zip) || !find_files(submission, &has_any, &has_work)))
        return false;
    return (has_any || course_fail_absent(submission, assignment->files.items, error)) &&
           check_edits(submission);
}

void course_close(course_submission *submission) {
    if (submission->zip)
        zip_discard(submission->zip);
    ls_files_finish(&submission->files);
    ls_arena_finish(&submission->arena);
}
