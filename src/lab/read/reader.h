// What the files that read a lab share. Each function accepts a NULL node, for a key that was not
// given, and then leaves its result alone.
#pragma once

#include "lab/read/description.h"
#include "lab/read/tree.h"

enum {
    LAB_ENTRY_LIMIT = 1024,   // in a list whose every entry costs a run or a macro
    LAB_TERM_LIMIT = 1 << 22, // in all of a file's expressions
    LAB_SETTING_NAME_LIMIT = 256,
};

typedef struct lab_reader {
    lab_description *lab;
    ls_arena *arena;
    ls_error *error;
    size_t pass_count, term_count;
    const lab_node *buffers; // in which `like` looks
} lab_reader;

// The node must be a map whose keys are all among the space-separated `known`; NULL allows any.
bool lab_check_map(lab_reader *reader, const lab_node *node, const char *what, const char *known);
bool lab_check_list(lab_reader *reader, const lab_node *node, const char *what);

// Likewise, and within LAB_ENTRY_LIMIT.
bool lab_check_short_list(lab_reader *reader, const lab_node *node, const char *what);

// Which one of the space-separated keys the map has, from 1, or 0. Having two is an error.
bool lab_pick_key(lab_reader *reader, const lab_node *map, const char *keys, int *picked,
                  const lab_node **value);

// A map whose keys are names of the user's choice.
typedef bool lab_entry_reader(lab_reader *reader, lab_name name, const lab_node *node);
bool lab_read_entries(lab_reader *reader, const lab_node *map, const char *what,
                      lab_entry_reader *read_entry);

bool lab_read_name(lab_reader *reader, const lab_node *node, lab_name *name);
bool lab_read_path(lab_reader *reader, const lab_node *node, lab_name *path);

// One, or a list of them.
bool lab_read_names(lab_reader *reader, const lab_node *node, lab_names *names);
bool lab_read_paths(lab_reader *reader, const lab_node *node, lab_names *paths);

// The position of the node's word among the space-separated `words`, from 0. `index` may point to
// an enumeration.
bool lab_read_word(lab_reader *reader, const lab_node *node, const char *words, unsigned *index);
bool lab_read_listed_word(lab_reader *reader, const lab_node *node, const char *const *words,
                          size_t count, unsigned *index);
bool lab_read_flag(lab_reader *reader, const lab_node *node, bool *flag);
bool lab_read_value(lab_reader *reader, const lab_node *node, lab_value *value);

// A map of names to values. A nested map gives dotted names, for the members of a struct.
bool lab_read_settings(lab_reader *reader, const lab_node *node, lab_settings *settings);

static inline lab_name lab_name_of(const lab_node *node) {
    return (lab_name){node->text, node->place};
}

static inline size_t lab_length(const lab_node *node) {
    return node ? node->items.count : 0;
}

bool lab_check_format(lab_reader *reader, const lab_node *node, const char *what, int known);
bool lab_read_tolerance(lab_reader *reader, const lab_node *node, lab_expectation *expectation);
lab_entry_reader lab_read_buffer, lab_read_image;
bool lab_read_passes(lab_reader *reader, const lab_node *node, lab_passes *passes);
bool lab_read_geometry(lab_reader *reader, const lab_node *pass, lab_draw *draw);
bool lab_read_draw_state(lab_reader *reader, const lab_node *pass, lab_draw *draw);
bool lab_read_expectations(lab_reader *reader, const lab_node *node);

// A draw with every key at its default.
lab_draw lab_default_draw(ls_arena *arena);
