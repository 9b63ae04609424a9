// The files of a folder or a zip, as one list. Nothing is unpacked, and nothing outside is read.
#include "base/folders.h"
#include "base/random.h"
#include "course/submission.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>
#include <zip.h>

const char *course_key_of(ls_arena *arena, const char *name) {
    char *folded = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
    const char *key = ls_xstrdup(arena, folded ? folded : name);
    free(folded);
    return key;
}

const char *course_within_root(ls_arena *arena, const char *path) {
    char *plain = ls_xstrdup(arena, path), *end = plain;
    if (path[0] && (strchr("/\\", path[0]) || path[1] == ':'))
        return NULL;
    for (size_t length = 0; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, "/\\");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            if (end == plain)
                return NULL;
            while (end > plain && *--end != '/')
                continue;
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            end += sprintf(end, "%s%.*s", end > plain ? "/" : "", (int)length, path);
        }
    }
    *end = '\0';
    return plain;
}

uint64_t course_stamp(uint64_t stamp, const char *path) {
    ls_files one = {{(char *[]){(char *)path}, 1}};
    return ls_random_stream(ls_random_bits(stamp, ls_files_stamp(&one)), path);
}

// What archivers and editors leave beside a student's files.
static bool is_litter(const char *name) {
    return name[0] == '.' || strstr(name, "/.") || strstr(name, "__MACOSX/");
}

static void add_item(course_submission *submission, course_item item) {
    item.name = ls_xstrdup(&submission->arena, item.name);
    item.key = course_key_of(&submission->arena, item.name);
    if (!is_litter(item.name))
        *LS_XAPPEND(&submission->arena, &submission->items) = item;
}

static bool fail_leaving(course_submission *submission, const char *what, const char *name) {
    (void)LS_FAIL(submission->error, LS_ERROR_INPUT, "the %s '%s' leads out of the submission",
                  what, name);
    return LS_HINT(submission->error, "hand in plain files, all within one folder");
}

static bool add_file(const char *path, const char *below, const struct stat *own, void *user) {
    course_submission *submission = user;
    char target[LS_PATH_MAX];
    size_t length = strlen(submission->root);
    struct stat status = *own;
    if (S_ISLNK(own->st_mode) && !realpath(path, target)) // it leads nowhere
        return true;
    if (S_ISLNK(own->st_mode) &&
        (strncmp(target, submission->root, length) != 0 ||
         (target[length] && target[length] != '/') || stat(path, &status) != 0))
        return fail_leaving(submission, "link", below);
    submission->stamp = course_stamp(submission->stamp, path);
    if (S_ISREG(status.st_mode))
        add_item(submission, (course_item){below, .path = ls_xstrdup(&submission->arena, path),
                                           .size = (uint64_t)status.st_size});
    return true;
}

static bool add_zip_entry(course_submission *submission, const zip_stat_t *entry) {
    ls_arena *arena = &submission->arena;
    const char *name = course_within_root(arena, entry->name);
    if (!name)
        return fail_leaving(submission, "zip entry", entry->name);
    course_item item = {name, .index = entry->index, .size = entry->size};
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(submission->zip, entry->index, 0, &system, &attributes);
    if (system != ZIP_OPSYS_UNIX || !S_ISLNK(attributes >> 16)) {
        if (name[0] && !strchr("/\\", entry->name[strlen(entry->name) - 1]))
            add_item(submission, item);
        return true;
    }
    char *target = course_read_item(submission, &item, LS_PATH_MAX, &(size_t){0}, NULL),
         joined[LS_PATH_MAX];
    bool stays =
        target && ls_path_beside(joined, name, target, NULL) && course_within_root(arena, joined);
    free(target);
    return stays || is_litter(name) || fail_leaving(submission, "link", name);
}

static bool list_zip(course_submission *submission, const char *path, uint64_t size) {
    ls_error *error = submission->error;
    int code = 0;
    if (size > COURSE_ZIP_MIB * LS_MIB)
        return LS_FAIL(error, LS_ERROR_INPUT, "the zip is larger than the limit of %d MiB",
                       COURSE_ZIP_MIB);
    if (!(submission->zip = zip_open(path, ZIP_RDONLY, &code))) {
        (void)LS_FAIL(error, LS_ERROR_INPUT, "'%s' is not a zip file, or is damaged",
                      ls_path_name(path));
        return LS_HINT(error, "hand in a folder or a .zip; .rar, .7z and .tar.gz are not read");
    }
    zip_int64_t count = zip_get_num_entries(submission->zip, 0);
    if (count > LS_WALK_LIMIT)
        return LS_FAIL(error, LS_ERROR_INPUT, "the zip has more files than the limit of %d",
                       LS_WALK_LIMIT);
    uint64_t room = COURSE_UNPACKED_MIB * LS_MIB;
    zip_stat_t entry;
    for (zip_int64_t i = 0;
         i < count && zip_stat_index(submission->zip, (zip_uint64_t)i, 0, &entry) == 0; i++) {
        if (entry.size > room)
            return LS_FAIL(error, LS_ERROR_INPUT,
                           "the zip unpacks to more than the limit of %d MiB", COURSE_UNPACKED_MIB);
        room -= entry.size;
        if (!add_zip_entry(submission, &entry))
            return false;
    }
    return true;
}

// A lone file may have any name, as a course's web site gives it.
bool course_list_items(course_submission *submission, const char *path) {
    const course_assignment *assignment = submission->assignment;
    const char *only = assignment->files.count == 1 ? assignment->files.items->name.text : NULL;
    struct stat status;
    submission->items.count = 0;
    submission->stamp = course_stamp(submission->stamp, path);
    if (stat(path, &status) != 0 || !realpath(path, submission->root))
        return LS_FAIL(submission->error, LS_ERROR_INPUT, "cannot read the submission: %s",
                       strerror(errno));
    if (S_ISDIR(status.st_mode))
        return ls_walk_folder(submission->root, add_file, submission, submission->error);
    if (!S_ISREG(status.st_mode))
        return LS_FAIL(submission->error, LS_ERROR_INPUT,
                       "the submission is neither a folder nor a file");
    if (!only || !strrchr(only, '.') || !ls_path_has_extension(path, strrchr(only, '.')))
        return list_zip(submission, path, (uint64_t)status.st_size);
    add_item(submission, (course_item){only, .path = path, .size = (uint64_t)status.st_size});
    return true;
}

char *course_read_item(course_submission *submission, const course_item *item, size_t limit,
                       size_t *size, ls_error *error) {
    if (item->size > limit) {
        (void)LS_FAIL_IN(error, item->name, "this file is larger than the limit of %zu MiB",
                         limit / LS_MIB);
        return NULL;
    }
    if (item->path)
        return ls_files_read(NULL, item->path, limit, size, error);
    char *bytes = calloc(item->size + 2, 1);
    zip_file_t *file = bytes ? zip_fopen_index(submission->zip, item->index, 0) : NULL;
    // Asking for one byte more reaches the end, which is where the checksum is tested.
    bool is_whole = file && zip_fread(file, bytes, item->size + 1) == (zip_int64_t)item->size &&
                    zip_fread(file, bytes + item->size, 1) == 0;
    if (!is_whole) {
        (void)LS_FAIL_IN(error, item->name, "cannot unpack this file: %s",
                         file ? "the zip is damaged" : zip_strerror(submission->zip));
        free(bytes);
    }
    if (file)
        zip_fclose(file);
    *size = item->size;
    return is_whole ? bytes : NULL;
}
