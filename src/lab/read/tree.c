#include "lab/read/tree.h"

#include "base/text.h"

#include <string.h>
#include <yaml.h>

// How much there would be with every alias written out, which is how much its readers will walk.
typedef struct extent {
    size_t nodes, bytes;
} extent;

typedef struct anchor {
    const char *name;
    lab_node *node;
    extent size;
} anchor;

typedef struct parser {
    yaml_parser_t yaml;
    yaml_event_t event;
    ls_arena *arena;
    ls_place file;
    LS_VECTOR(anchor) anchors;
    extent so_far;
    ls_error *error;
} parser;

const lab_node *lab_get(const lab_node *map, const char *key) {
    for (size_t i = 0; map && i < map->keys.count; i++)
        if (strcmp(map->keys.items[i]->text, key) == 0)
            return map->items.items[i];
    return NULL;
}

static ls_place place_of(const parser *state, yaml_mark_t mark) {
    return (ls_place){state->file.file, (int)mark.line + 1, (int)mark.column + 1, state->file.text};
}

static bool fail_syntax(parser *state) {
    const yaml_parser_t *yaml = &state->yaml;
    if (yaml->error == YAML_MEMORY_ERROR)
        return LS_FAIL_MEMORY(state->error);
    if (yaml->error == YAML_READER_ERROR) {
        const char *text = state->file.text;
        (void)LS_FAIL_AT(state->error,
                         ls_text_place(state->file.file, text, text + yaml->problem_offset),
                         "this is not plain UTF-8 text: %s", yaml->problem);
        return LS_HINT(state->error, "save the file as UTF-8");
    }
    ls_place place = place_of(state, yaml->problem_mark);
    const char *line = ls_text_line(place.text, place.line);
    (void)LS_FAIL_AT(state->error, place, "%s%s%s", yaml->problem, yaml->context ? ", " : "",
                     yaml->context ? yaml->context : "");
    if (line && line[strspn(line, " ")] == '\t')
        return LS_HINT(state->error,
                       "this line is indented with a tab, and YAML allows only spaces");
    const char *odd_space = strstr(place.text, "\xC2\xA0");
    if (odd_space)
        return LS_HINT(
            state->error,
            "line %d has a no-break space, which YAML does not take for a space; type it again",
            ls_text_place(place.file, place.text, odd_space).line);
    return LS_HINT(state->error, "check the indentation and the brackets, here and above; quote "
                                 "text that holds `: `");
}

static bool advance(parser *state) {
    yaml_event_delete(&state->event);
    return yaml_parser_parse(&state->yaml, &state->event) || fail_syntax(state);
}

static bool count(parser *state, extent more, ls_place place) {
    state->so_far.nodes += more.nodes;
    state->so_far.bytes += more.bytes;
    if (state->so_far.nodes > LAB_NODE_LIMIT)
        return LS_FAIL_AT(state->error, place,
                          "with its aliases written out, this file passes the limit of %d values",
                          LAB_NODE_LIMIT) ||
               LS_HINT(state->error, "a buffer takes more numbers than that from a 'file'");
    return state->so_far.bytes <= LAB_TEXT_LIMIT ||
           LS_FAIL_AT(state->error, place,
                      "with its aliases written out, this file passes the limit of %zu MiB",
                      LAB_TEXT_LIMIT / LS_MIB);
}

static bool check_depth(parser *state, size_t depth, ls_place place) {
    return depth <= LAB_NESTING_LIMIT ||
           LS_FAIL_AT(state->error, place, "this is nested deeper than the limit of %d levels",
                      LAB_NESTING_LIMIT);
}

// Inside [] or {}, YAML ends a scalar at the comma of `min(a, b)`. Such a piece has a bracket open.
static bool is_cut_short(const lab_node *node) {
    int open = 0;
    for (const char *c = node->text; *c; c++)
        open += (*c == '(') - (*c == ')');
    return open > 0 && strlen(node->text) < 4096;
}

// The first piece may have an anchor, so it is replaced by a copy, whose text counts anew.
static bool rejoin(parser *state, lab_node **first, const lab_node *second) {
    lab_node *whole = LS_XNEW(state->arena, lab_node);
    *whole = **first;
    whole->text = ls_xasprintf(state->arena, "%s, %s", whole->text, second->text);
    *first = whole;
    return count(state, (extent){.bytes = strlen(whole->text)}, whole->place);
}

static bool adopt(parser *state, lab_node *parent, lab_node *child) {
    *LS_XAPPEND(state->arena, &parent->items) = child;
    parent->height = LS_MAX(parent->height, child->height + 1);
    return check_depth(state, parent->height, parent->place);
}

static bool add_entry(parser *state, lab_node *map, lab_node *key, lab_node *value) {
    if (key->kind != LAB_TEXT)
        return LS_FAIL_AT(state->error, key->place, "a key must be a name");
    if (lab_get(map, key->text))
        return LS_FAIL_AT(state->error, key->place, "the key '%s' is given twice", key->text);
    if (map->keys.count == LAB_KEY_LIMIT)
        return LS_FAIL_AT(state->error, key->place, "more keys than the limit of %d",
                          LAB_KEY_LIMIT);
    *LS_XAPPEND(state->arena, &map->keys) = key;
    return adopt(state, map, value);
}

// `<<: *other` brings in the keys that the map does not have itself.
static bool merge(parser *state, lab_node *map, const lab_node *other) {
    if (other->kind == LAB_TEXT)
        return LS_FAIL_AT(state->error, other->place, "`<<` takes a map, or a list of maps");
    for (size_t i = 0; i < other->items.count; i++) {
        lab_node *item = other->items.items[i];
        if (other->kind == LAB_LIST ? !merge(state, map, item)
                                    : !lab_get(map, other->keys.items[i]->text) &&
                                          !add_entry(state, map, other->keys.items[i], item))
            return false;
    }
    return true;
}

static lab_node *parse_node(parser *state, size_t depth);

static bool parse_children(parser *state, lab_node *node, bool in_brackets, size_t depth) {
    lab_node *merged = NULL;
    while (advance(state)) {
        if (state->event.type == YAML_SEQUENCE_END_EVENT ||
            state->event.type == YAML_MAPPING_END_EVENT)
            return !merged || merge(state, node, merged);
        lab_node *first = parse_node(state, depth + 1), *value = first;
        if (first && node->kind == LAB_MAP)
            value = advance(state) ? parse_node(state, depth + 1) : NULL;
        if (!value)
            return false;
        lab_node **last = node->items.count ? &node->items.items[node->items.count - 1] : NULL;
        bool is_piece = first->kind == LAB_TEXT &&
                        (node->kind == LAB_LIST || (value->kind == LAB_TEXT && !value->text[0]));
        bool ok = true;
        if (in_brackets && last && is_piece && is_cut_short(*last))
            ok = rejoin(state, last, first);
        else if (node->kind == LAB_MAP && strcmp(first->text, "<<") == 0 && !merged)
            merged = value;
        else if (node->kind == LAB_MAP)
            ok = add_entry(state, node, first, value);
        else
            ok = adopt(state, node, value);
        if (!ok)
            return false;
    }
    return false;
}

static lab_node *find_anchor(parser *state, ls_place place) {
    const char *name = (const char *)state->event.data.alias.anchor;
    for (size_t i = state->anchors.count; i-- > 0;) {
        const anchor *known = &state->anchors.items[i];
        if (strcmp(known->name, name) == 0)
            return count(state, known->size, place) ? known->node : NULL;
    }
    (void)LS_FAIL_AT(state->error, place, "no anchor &%s comes before this", name);
    return NULL;
}

static bool add_anchor(parser *state, const char *name, lab_node *node, extent before) {
    if (state->anchors.count == LAB_KEY_LIMIT)
        return LS_FAIL_AT(state->error, node->place, "more anchors than the limit of %d",
                          LAB_KEY_LIMIT);
    *LS_XAPPEND(state->arena, &state->anchors) = (anchor){
        name, node, {state->so_far.nodes - before.nodes, state->so_far.bytes - before.bytes}};
    return true;
}

// Starts at the node's first event and ends at its last.
static lab_node *parse_node(parser *state, size_t depth) {
    const yaml_event_t *event = &state->event;
    ls_place place = place_of(state, event->start_mark);
    if (event->type == YAML_ALIAS_EVENT)
        return find_anchor(state, place);
    if (!check_depth(state, depth, place))
        return NULL;
    lab_node *node = LS_XNEW(state->arena, lab_node);
    *node = (lab_node){.place = place, .text = ""};
    const yaml_char_t *label = NULL;
    bool in_brackets = false;
    if (event->type == YAML_SCALAR_EVENT) {
        node->text = ls_xstrdup(state->arena, (const char *)event->data.scalar.value);
        label = event->data.scalar.anchor;
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        node->kind = LAB_LIST;
        label = event->data.sequence_start.anchor;
        in_brackets = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    } else {
        node->kind = LAB_MAP;
        label = event->data.mapping_start.anchor;
        in_brackets = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    }
    const char *name = label ? ls_xstrdup(state->arena, (const char *)label) : NULL;
    extent before = state->so_far;
    if (!count(state, (extent){1, strlen(node->text)}, place) ||
        (node->kind != LAB_TEXT && !parse_children(state, node, in_brackets, depth)))
        return NULL;
    // Only now, so that a node cannot contain itself.
    return !name || add_anchor(state, name, node, before) ? node : NULL;
}

// Passes over the event that opens or closes the stream or the document, and the one after it.
static bool advance_twice(parser *state) {
    bool ok = advance(state);
    return ok && advance(state);
}

static lab_node *parse_document(parser *state) {
    if (!advance_twice(state))
        return NULL;
    if (state->event.type == YAML_STREAM_END_EVENT) {
        (void)LS_FAIL_AT(state->error, state->file, "this file is empty");
        return NULL;
    }
    lab_node *root = advance(state) ? parse_node(state, 0) : NULL;
    if (!root || !advance_twice(state))
        return NULL;
    if (state->event.type == YAML_STREAM_END_EVENT)
        return root;
    (void)LS_FAIL_AT(state->error, place_of(state, state->event.start_mark),
                     "a second document starts here, and a file holds only one");
    return NULL;
}

lab_node *lab_yaml_parse(ls_arena *arena, const char *path, const char *text, ls_error *error) {
    parser state = {.arena = arena, .file = {.file = path, .text = text}, .error = error};
    if (!yaml_parser_initialize(&state.yaml)) {
        (void)LS_FAIL_MEMORY(error);
        return NULL;
    }
    yaml_parser_set_input_string(&state.yaml, (const unsigned char *)text, strlen(text));
    lab_node *root = parse_document(&state);
    yaml_event_delete(&state.event);
    yaml_parser_delete(&state.yaml);
    return root;
}
