// The top level of a lab file: its text, parameters, cases and cameras.
#include "lab/read/reader.h"

#include <ctype.h>
#include <stdlib.h>

// Comes before any other check, since a newer format may have keys that we would call misspelt.
bool lab_check_format(lab_reader *reader, const lab_node *node, const char *what, int known) {
    lab_value value = {0};
    int64_t format = 1;
    if (!lab_read_value(reader, node, &value) ||
        !lab_evaluate_integers(&value, &(lab_scope){.error = reader->error},
                               (lab_expected){"format", 1, 1, 1, INT32_MAX}, &format))
        return false;
    if (format <= known)
        return true;
    (void)LS_FAIL_AT(reader->error, value.place,
                     "this %s is in format %d, and this Lockstep reads format %d", what,
                     (int)format, known);
    return LS_HINT(reader->error, "a newer Lockstep is needed");
}

static bool read_text(lab_reader *reader, const lab_node *node, const char **text) {
    *text = node ? node->text : "";
    if (!node || node->kind == LAB_TEXT)
        return true;
    (void)LS_FAIL_AT(reader->error, node->place, "expected text here");
    return LS_HINT(reader->error, "put it in quotes");
}

// A name that expressions could not use, or would take for a constant, is refused at once.
static bool check_param_name(lab_reader *reader, lab_name name) {
    lab_value parsed = {0};
    bool usable = (isalpha((unsigned char)name.text[0]) || name.text[0] == '_') &&
                  lab_value_parse(reader->arena, name.text, name.place, &parsed, NULL) &&
                  parsed.items.count == 1 && parsed.items.items[0]->operation == LAB_VARIABLE;
    return usable || LS_FAIL_AT(reader->error, name.place,
                                "'%s' cannot name a parameter: use letters, digits and _, and not "
                                "pi, inf, nan, true or false",
                                name.text);
}

static bool read_param(lab_reader *reader, lab_name name, const lab_node *node) {
    lab_param *param = LS_XAPPEND(reader->arena, &reader->lab->params);
    param->name = name;
    bool slider = node->kind == LAB_MAP;
    return check_param_name(reader, name) &&
           (!slider || lab_check_map(reader, node, "a parameter", "default min max")) &&
           lab_read_value(reader, slider ? lab_get(node, "default") : node, &param->value) &&
           lab_read_value(reader, lab_get(node, "min"), &param->least) &&
           lab_read_value(reader, lab_get(node, "max"), &param->greatest) &&
           (param->value.items.count ||
            LS_FAIL_AT(reader->error, node->place, "the parameter '%s' needs a default",
                       name.text));
}

static bool read_cases(lab_reader *reader, const lab_node *node) {
    if (!lab_check_short_list(reader, node, "'cases'"))
        return false;
    for (size_t i = 0; i < lab_length(node); i++)
        if (!lab_read_settings(reader, node->items.items[i],
                               LS_XAPPEND(reader->arena, &reader->lab->cases)))
            return false;
    return true;
}

static bool read_camera(lab_reader *reader, lab_name name, const lab_node *node) {
    lab_camera *camera = LS_XAPPEND(reader->arena, &reader->lab->cameras);
    camera->name = name;
    int lens = 0;
    const lab_node *opening = NULL;
    return lab_check_map(reader, node, "a camera", "eye target up fov ortho near far") &&
           lab_pick_key(reader, node, "fov ortho", &lens, &opening) &&
           lab_read_value(reader, opening, lens == 1 ? &camera->fov : &camera->ortho) &&
           lab_read_value(reader, lab_get(node, "eye"), &camera->eye) &&
           lab_read_value(reader, lab_get(node, "target"), &camera->target) &&
           lab_read_value(reader, lab_get(node, "up"), &camera->up) &&
           lab_read_value(reader, lab_get(node, "near"), &camera->near) &&
           lab_read_value(reader, lab_get(node, "far"), &camera->far);
}

static bool read_root(lab_reader *reader, const lab_node *root) {
    lab_description *lab = reader->lab;
    const lab_node *device = lab_get(root, "device"), *camera = lab_get(root, "camera");
    reader->buffers = lab_get(root, "buffers");
    if (!lab_check_format(reader, lab_get(root, "format"), "lab", LAB_FORMAT) ||
        !lab_check_map(reader, root, "a lab",
                       "format title about params cases device size frames camera cameras buffers "
                       "images passes expect"))
        return false;
    if (!lab_get(root, "passes"))
        return LS_FAIL_AT(reader->error, root->place, "a lab needs 'passes'");
    return read_text(reader, lab_get(root, "title"), &lab->title) &&
           read_text(reader, lab_get(root, "about"), &lab->about) &&
           lab_read_word(reader, device, "sim", &(unsigned){0}) &&
           lab_read_name(reader, device, &lab->device) &&
           lab_read_value(reader, lab_get(root, "size"), &lab->size) &&
           lab_read_value(reader, lab_get(root, "frames"), &lab->frames) &&
           lab_read_entries(reader, lab_get(root, "params"), "'params'", read_param) &&
           read_cases(reader, lab_get(root, "cases")) &&
           read_camera(reader, (lab_name){.place = camera ? camera->place : root->place}, camera) &&
           lab_read_entries(reader, lab_get(root, "cameras"), "'cameras'", read_camera) &&
           lab_read_entries(reader, reader->buffers, "'buffers'", lab_read_buffer) &&
           lab_read_entries(reader, lab_get(root, "images"), "'images'", lab_read_image) &&
           lab_read_passes(reader, lab_get(root, "passes"), &lab->passes) &&
           lab_read_expectations(reader, lab_get(root, "expect"));
}

bool lab_read(ls_files *files, const char *path, lab_description *lab, ls_error *error) {
    *lab = (lab_description){0};
    char *text = ls_files_read_text(files, path, LAB_FILE_LIMIT, error);
    if (!text)
        return false;
    lab->path = ls_xstrdup(&lab->arena, path);
    lab->text = ls_xstrdup(&lab->arena, text);
    free(text);
    const lab_node *root = lab_yaml_parse(&lab->arena, lab->path, lab->text, error);
    return root && read_root(&(lab_reader){lab, &lab->arena, error}, root);
}

void lab_finish(lab_description *lab) {
    ls_arena_finish(&lab->arena);
}
