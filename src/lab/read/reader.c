#include "lab/read/reader.h"

#include "base/text.h"

#include <string.h>
#include <strings.h>

// Copies the next of the space-separated words, and moves past it.
static bool next_word(const char **words, char word[64]) {
    size_t length = strcspn(*words, " ");
    snprintf(word, 64, "%.*s", (int)length, *words);
    *words += length + ((*words)[length] == ' ');
    return length > 0;
}

static int find_word(const char *words, const char *wanted) {
    size_t length = strlen(wanted);
    for (int index = 0; *words; index++) {
        size_t span = strcspn(words, " ");
        if (span == length && strncmp(words, wanted, length) == 0)
            return index;
        words += span + (words[span] == ' ');
    }
    return -1;
}

static bool suggest_word(lab_reader *reader, const char *wanted, const char *words) {
    ls_suggestion suggestion = {.wanted = wanted};
    for (char word[64]; next_word(&words, word);)
        ls_suggestion_offer(&suggestion, word);
    ls_suggestion_hint(&suggestion, reader->error);
    return false;
}

// `params:` with nothing after it is as good as an empty map or list.
static bool is_blank(const lab_node *node) {
    return !node || (node->kind == LAB_TEXT && !node->text[0]);
}

bool lab_check_map(lab_reader *reader, const lab_node *node, const char *what, const char *known) {
    if (is_blank(node))
        return true;
    if (node->kind != LAB_MAP) {
        (void)LS_FAIL_AT(reader->error, node->place, "%s must be a map of `key: value`", what);
        return known ? LS_HINT(reader->error, "its keys are: %s", known) : false;
    }
    for (size_t i = 0; known && i < node->keys.count; i++) {
        const lab_node *key = node->keys.items[i];
        if (find_word(known, key->text) >= 0)
            continue;
        (void)LS_FAIL_AT(reader->error, key->place, "%s has no key '%s'", what, key->text);
        if (strchr(key->text, ':'))
            return LS_HINT(reader->error, "YAML needs a space after the colon");
        return suggest_word(reader, key->text, known);
    }
    return true;
}

bool lab_check_list(lab_reader *reader, const lab_node *node, const char *what) {
    if (is_blank(node) || node->kind == LAB_LIST)
        return true;
    (void)LS_FAIL_AT(reader->error, node->place, "%s must be a list", what);
    return LS_HINT(reader->error, "start each entry with `- `");
}

bool lab_check_short_list(lab_reader *reader, const lab_node *node, const char *what) {
    if (lab_length(node) > LAB_ENTRY_LIMIT)
        return LS_FAIL_AT(reader->error, node->items.items[LAB_ENTRY_LIMIT]->place,
                          "%s has more entries than the limit of %d", what, LAB_ENTRY_LIMIT);
    return lab_check_list(reader, node, what);
}

bool lab_pick_key(lab_reader *reader, const lab_node *map, const char *keys, int *picked,
                  const lab_node **value) {
    char key[64], first[64] = "";
    *picked = 0;
    *value = NULL;
    for (int index = 1; next_word(&keys, key); index++) {
        const lab_node *found = lab_get(map, key);
        if (found && *picked)
            return LS_FAIL_AT(reader->error, found->place, "'%s' cannot go with '%s'", key, first);
        if (found) {
            *picked = index;
            *value = found;
            ls_text_copy(first, sizeof first, key);
        }
    }
    return true;
}

bool lab_read_entries(lab_reader *reader, const lab_node *map, const char *what,
                      lab_entry_reader *read_entry) {
    bool ok = lab_check_map(reader, map, what, NULL);
    for (size_t i = 0; ok && i < lab_length(map); i++)
        ok = read_entry(reader, lab_name_of(map->keys.items[i]), map->items.items[i]);
    return ok;
}

bool lab_read_name(lab_reader *reader, const lab_node *node, lab_name *name) {
    if (node && !node->text[0])
        return LS_FAIL_AT(reader->error, node->place, "expected a single name here");
    if (node)
        *name = lab_name_of(node);
    return true;
}

bool lab_read_path(lab_reader *reader, const lab_node *node, lab_name *path) {
    char joined[LS_PATH_MAX];
    if (!node)
        return true;
    if (!lab_read_name(reader, node, path))
        return false;
    *LS_XAPPEND(reader->arena, &reader->lab->written_paths) = *path;
    char *portable = ls_xstrdup(reader->arena, path->text);
    for (char *c = portable; (c = strchr(c, '\\'));) // as typed on Windows
        *c = '/';
    if (!ls_path_beside(joined, reader->lab->path, portable, reader->error))
        return false;
    path->text = ls_xstrdup(reader->arena, joined);
    return true;
}

static bool read_each(lab_reader *reader, const lab_node *node, lab_names *names,
                      bool (*read_one)(lab_reader *, const lab_node *, lab_name *)) {
    if (node && node->kind != LAB_LIST)
        return read_one(reader, node, LS_XAPPEND(reader->arena, names));
    for (size_t i = 0; i < lab_length(node); i++)
        if (!read_one(reader, node->items.items[i], LS_XAPPEND(reader->arena, names)))
            return false;
    return true;
}

bool lab_read_names(lab_reader *reader, const lab_node *node, lab_names *names) {
    return read_each(reader, node, names, lab_read_name);
}

bool lab_read_paths(lab_reader *reader, const lab_node *node, lab_names *paths) {
    return read_each(reader, node, paths, lab_read_path);
}

bool lab_read_word(lab_reader *reader, const lab_node *node, const char *words, unsigned *index) {
    if (!node)
        return true;
    int found = find_word(words, node->text);
    if (found >= 0) {
        *index = (unsigned)found;
        return true;
    }
    if (node->text[0])
        (void)LS_FAIL_AT(reader->error, node->place, "'%s' is not one of the choices", node->text);
    else
        (void)LS_FAIL_AT(reader->error, node->place, "expected a single word here");
    return suggest_word(reader, node->text, words);
}

bool lab_read_listed_word(lab_reader *reader, const lab_node *node, const char *const *words,
                          size_t count, unsigned *index) {
    char joined[1024] = "";
    for (size_t i = 0; node && i < count; i++)
        ls_text_append(joined, sizeof joined, "%s ", words[i]);
    return lab_read_word(reader, node, joined, index);
}

bool lab_read_flag(lab_reader *reader, const lab_node *node, bool *flag) {
    static const char *const pairs[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; node && i < LS_COUNT(pairs); i++)
        if (strcasecmp(node->text, pairs[i]) == 0) {
            *flag = i % 2;
            return true;
        }
    return !node || LS_FAIL_AT(reader->error, node->place, "expected true or false here");
}

static bool append_expression(lab_reader *reader, const lab_node *node, lab_value *value) {
    size_t items = value->items.count, terms = value->terms;
    if (!lab_value_parse(reader->arena, node->text, node->place, value, reader->error))
        return false;
    if (value->items.count > items + 1) {
        (void)LS_FAIL_AT(reader->error, node->place, "'%s' has a comma outside brackets",
                         node->text);
        return LS_HINT(reader->error, "write a list as [1, 5] and a fraction as 1.5");
    }
    reader->term_count += value->terms - terms;
    return reader->term_count <= LAB_TERM_LIMIT ||
           LS_FAIL_AT(reader->error, node->place,
                      "with aliases and 'like' written out, the expressions pass the limit of %d "
                      "numbers, names and operations",
                      LAB_TERM_LIMIT);
}

static bool append_numbers(lab_reader *reader, const lab_node *node, lab_value *value) {
    if (node->kind == LAB_MAP || is_blank(node))
        return LS_FAIL_AT(reader->error, node->place,
                          "expected a number or a list of numbers here");
    if (node->kind == LAB_TEXT)
        return append_expression(reader, node, value);
    for (size_t i = 0; i < node->items.count; i++)
        if (!append_numbers(reader, node->items.items[i], value))
            return false;
    return true;
}

bool lab_read_value(lab_reader *reader, const lab_node *node, lab_value *value) {
    if (!node)
        return true;
    *value = (lab_value){.given = true, .place = node->place};
    if (node->kind != LAB_LIST)
        return append_numbers(reader, node, value);
    for (size_t i = 0; i < node->items.count; i++) {
        const lab_node *row = node->items.items[i];
        size_t before = value->items.count;
        if (!append_numbers(reader, row, value))
            return false;
        size_t width = row->kind == LAB_LIST ? value->items.count - before : 0;
        if (i > 0 && width != value->width)
            return LS_FAIL_AT(reader->error, row->place,
                              "this entry has %zu number(s), and those before it have %zu",
                              LS_MAX(width, 1), LS_MAX(value->width, 1));
        value->width = width;
    }
    return true;
}

static bool read_setting(lab_reader *reader, lab_name name, const lab_node *node,
                         lab_settings *settings) {
    if (strlen(name.text) > LAB_SETTING_NAME_LIMIT)
        return LS_FAIL_AT(reader->error, name.place,
                          "this name is longer than the limit of %d characters",
                          LAB_SETTING_NAME_LIMIT);
    bool of_structs =
        node->kind == LAB_LIST && node->items.count && node->items.items[0]->kind == LAB_MAP;
    if (node->kind != LAB_MAP && !of_structs) {
        lab_setting *setting = LS_XAPPEND(reader->arena, settings);
        setting->name = name;
        return lab_read_value(reader, node, &setting->value);
    }
    for (size_t i = 0; i < node->items.count; i++) {
        lab_name inner = of_structs ? name : lab_name_of(node->keys.items[i]);
        inner.text = of_structs ? ls_xasprintf(reader->arena, "%s[%zu]", name.text, i)
                                : ls_xasprintf(reader->arena, "%s.%s", name.text, inner.text);
        if (!read_setting(reader, inner, node->items.items[i], settings))
            return false;
    }
    return true;
}

bool lab_read_settings(lab_reader *reader, const lab_node *node, lab_settings *settings) {
    if (!lab_check_map(reader, node, "this", NULL))
        return false;
    for (size_t i = 0; i < lab_length(node); i++)
        if (!read_setting(reader, lab_name_of(node->keys.items[i]), node->items.items[i], settings))
            return false;
    return true;
}
