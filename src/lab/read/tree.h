// YAML as a tree whose every node knows its line and column.
#pragma once

#include "base/error.h"
#include "base/xalloc.h"

typedef enum lab_node_kind { LAB_TEXT, LAB_LIST, LAB_MAP } lab_node_kind;

typedef struct lab_node {
    lab_node_kind kind;
    ls_place place;
    const char *text;                   // "" for a list, a map or a missing value
    LS_VECTOR(struct lab_node *) items; // of a list; a map's values
    LS_VECTOR(struct lab_node *) keys;  // of a map, one for each value
    size_t height;                      // levels below it, with aliases written out
} lab_node;

enum { LAB_NESTING_LIMIT = 64, LAB_KEY_LIMIT = 1024 };
enum { LAB_NODE_LIMIT = 1 << 21, LAB_TEXT_LIMIT = 16 << 20 }; // with aliases written out

// Anchors and `<<` merges are resolved. The tree points into `path` and `text`.
lab_node *lab_yaml_parse(ls_arena *arena, const char *path, const char *text, ls_error *error);

// NULL if `map` is NULL, is not a map, or lacks the key.
const lab_node *lab_get(const lab_node *map, const char *key);
