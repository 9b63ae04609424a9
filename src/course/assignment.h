// An assignment: a folder of data, which docs/teach/assignments.md describes.
#pragma once

#include "lab/catalog.h"
#include "lab/read/reader.h"

enum { COURSE_FORMAT = 1, COURSE_MOST_WARP_SIZES = 7 };

// A shader that students hand in, and the lab's buffers and images that it may use.
typedef struct course_file {
    lab_name name;
    lab_names reads, writes;
} course_file;

// A buffer or an image that must come out as it does for the solution.
typedef struct course_comparison {
    lab_expectation expectation; // its subject and tolerance
    double within, share;        // of a picture: 255ths, and the part of its pixels
} course_comparison;

typedef struct course_test {
    const lab_node *node;
    const char *name, *idea;
    lab_name lab;
    double points;
    bool is_hidden, is_efficiency;
    LS_VECTOR(lab_settings) cases; // none leaves them to the lab
    int64_t warp_sizes[COURSE_MOST_WARP_SIZES];
    size_t warp_size_count;
    LS_VECTOR(course_comparison) comparisons;
} course_test;

typedef struct course_edit {
    lab_name text, replacement;
} course_edit;

// Something to grade: a student's folder or zip, or an attempt that the instructor knows.
typedef struct course_attempt {
    const char *name, *path;
    LS_VECTOR(course_edit) edits;
    double least, most; // that it should get, in percent
    lab_names fails;    // tests
    ls_place place;
} course_attempt;

typedef LS_VECTOR(course_attempt) course_attempts;

typedef struct course_assignment {
    ls_arena arena;
    const lab_node *root;
    const char *name, *title;
    const char *folder; // absolute
    lab_name lab;       // that students get, to try their work in
    int64_t most_work;  // warp instructions in one dispatch or stage
    double points;
    LS_VECTOR(course_file) files;
    LS_VECTOR(course_test) tests;
    course_attempts right, wrong;
} course_assignment;

// `argument` is a folder, its assignment.yaml, or course/NAME. Finish it even if this fails.
bool course_read(const char *argument, course_assignment *assignment, ls_error *error);
void course_finish(course_assignment *assignment);

const char *course_path(ls_arena *arena, const course_assignment *assignment, const char *below);

// built_in.c. The folders of assets/course, each of one kind.
typedef enum course_kind { COURSE_ASSIGNMENT, COURSE_EXERCISE, COURSE_TEMPLATE } course_kind;

typedef struct course_entry {
    const char *name, *title, *folder;
    course_kind kind;
} course_entry;

typedef LS_VECTOR(course_entry) course_entries;

bool course_is_built_in(const char *name);
bool course_list(ls_arena *arena, course_entries *entries, ls_error *error);
const course_entry *course_find(ls_arena *arena, const char *name, ls_error *error);

// starter.c. Each fills an empty folder, and gives the names of the files that it made.
bool course_copy_starter(ls_arena *arena, const course_assignment *assignment, const char *folder,
                         lab_paths *names, ls_error *error);
bool course_copy(ls_arena *arena, const char *name, const char *folder, lab_paths *names,
                 ls_error *error);
