#include "base/file_set.h"

#include "base/files.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct identity {
    dev_t device;
    ino_t inode;
    const char *name; // within that folder, for a file that is not there; else ""
    const char *label;
} identity;

// False if not even its folder is there.
static bool identify(const char *path, identity *file) {
    struct stat status;
    char folder[LS_PATH_MAX];
    bool exists = stat(path, &status) == 0;
    if (!exists && !(ls_path_beside(folder, path, ".", NULL) && stat(folder, &status) == 0))
        return false;
    *file = (identity){status.st_dev, status.st_ino, exists ? "" : ls_path_name(path)};
    return true;
}

static int compare(const void *first, const void *second) {
    const identity *a = first, *b = second;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    if (a->inode != b->inode)
        return a->inode < b->inode ? -1 : 1;
    return strcmp(a->name, b->name);
}

bool ls_same_file(const char *a, const char *b) {
    identity first, second;
    return identify(a, &first) && identify(b, &second) && compare(&first, &second) == 0;
}

static identity *find(const ls_file_set *set, const char *path) {
    identity wanted;
    identity **node = identify(path, &wanted) ? tfind(&wanted, &set->root, compare) : NULL;
    return node ? *node : NULL;
}

const char *ls_file_set_find(const ls_file_set *set, const char *path) {
    const identity *file = find(set, path);
    return file ? file->label : NULL;
}

static void drop(ls_file_set *set, identity *file) {
    if (file)
        tdelete(file, &set->root, compare);
    free(file);
}

void ls_file_set_remove(ls_file_set *set, const char *path) {
    drop(set, find(set, path));
}

bool ls_file_set_add(ls_file_set *set, const char *path, const char *label) {
    identity wanted;
    if (!identify(path, &wanted))
        return true;
    size_t name_size = strlen(wanted.name) + 1, label_size = strlen(label) + 1;
    identity *file = malloc(sizeof *file + name_size + label_size);
    if (!file)
        return false;
    char *texts = (char *)(file + 1);
    *file = (identity){wanted.device, wanted.inode, memcpy(texts, wanted.name, name_size),
                       memcpy(texts + name_size, label, label_size)};
    drop(set, find(set, path));
    if (tsearch(file, &set->root, compare))
        return true;
    free(file);
    return false;
}

void ls_file_set_finish(ls_file_set *set) {
    while (set->root)
        drop(set, *(identity **)set->root);
}
