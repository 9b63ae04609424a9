// The `passes` of a lab file: what every pass has, compute passes, and loops.
#include "lab/read/reader.h"

#define SHADER_KEYS "name once swap only set bind define entry"
#define COMPUTE_KEYS "compute groups threads"
#define DRAW_KEYS                                                                                  \
    "draw mesh objects vertices instances per_instance indirect topology camera cull front "       \
    "polygon viewport scissor samples depth stencil blend color_mask target clear"
#define REPEAT_KEYS "repeat index passes"

static bool read_pairs(lab_reader *reader, const lab_node *node, const char *what,
                       lab_pairs *pairs) {
    if (!lab_check_map(reader, node, what, NULL))
        return false;
    for (size_t i = 0; node && i < node->keys.count; i++) {
        lab_pair *pair = LS_XAPPEND(reader->arena, pairs);
        pair->name = lab_name_of(node->keys.items[i]);
        pair->value = lab_name_of(node->items.items[i]); // a macro may be empty
        if (node->items.items[i]->kind != LAB_TEXT &&
            !lab_read_name(reader, node->items.items[i], &pair->value))
            return false;
    }
    return true;
}

// A list of names defines each as 1.
static bool read_defines(lab_reader *reader, const lab_node *node, lab_pairs *defines) {
    lab_names names = {0};
    if (!node || node->kind == LAB_MAP)
        return read_pairs(reader, node, "'define'", defines);
    if ((node->kind == LAB_LIST && !lab_check_short_list(reader, node, "'define'")) ||
        !lab_read_names(reader, node, &names))
        return false;
    for (size_t i = 0; i < names.count; i++)
        *LS_XAPPEND(reader->arena, defines) =
            (lab_pair){names.items[i], {"1", names.items[i].place}};
    return true;
}

static bool read_launch(lab_reader *reader, const lab_node *node, lab_pass *pass) {
    int picked = 0;
    const lab_node *size = NULL;
    if (!lab_pick_key(reader, node, "groups threads", &picked, &size))
        return false;
    if (!picked)
        return LS_FAIL_AT(reader->error, node->place, "a compute pass needs 'threads' or 'groups'");
    if (picked == 1 && lab_length(size) && size->kind == LAB_MAP)
        return lab_check_map(reader, size, "'groups'", "buffer") &&
               lab_read_name(reader, lab_get(size, "buffer"), &pass->indirect_groups);
    return lab_read_value(reader, size, picked == 1 ? &pass->groups : &pass->threads);
}

static bool read_loop(lab_reader *reader, const lab_node *node, lab_pass *pass) {
    if (!lab_get(node, "passes"))
        return LS_FAIL_AT(reader->error, node->place, "a 'repeat' needs its own 'passes'");
    if (pass->swap.count)
        return LS_FAIL_AT(
            reader->error, pass->swap.items[0].place,
            "put 'swap' on a pass: inside the loop for each turn, or after it for once");
    return lab_read_value(reader, lab_get(node, "repeat"), &pass->repeat) &&
           lab_read_name(reader, lab_get(node, "index"), &pass->index) &&
           lab_read_passes(reader, lab_get(node, "passes"), &pass->body);
}

static bool read_kind(lab_reader *reader, const lab_node *node, lab_pass *pass,
                      const lab_node **subject) {
    static const struct {
        const char *what, *keys;
    } kinds[] = {
        [LAB_COMPUTE] = {"a compute pass", COMPUTE_KEYS " " SHADER_KEYS},
        [LAB_DRAW] = {"a draw pass", DRAW_KEYS " " SHADER_KEYS},
        [LAB_REPEAT] = {"a loop", REPEAT_KEYS " name once swap"},
        [LAB_SWAP] = {"a pass without 'compute', 'draw' or 'repeat'", "swap name once"},
    };
    int picked = 0;
    if (!lab_pick_key(reader, node, "compute draw repeat", &picked, subject))
        return false;
    pass->kind = picked ? (lab_pass_kind)(picked - 1) : LAB_SWAP;
    if (!picked && !lab_check_map(reader, node, "a pass",
                                  COMPUTE_KEYS " " DRAW_KEYS " " REPEAT_KEYS " " SHADER_KEYS))
        return false;
    if (!picked && !lab_get(node, "swap"))
        return LS_FAIL_AT(reader->error, node->place, "a pass needs 'compute', 'draw' or 'repeat'");
    return lab_check_map(reader, node, kinds[pass->kind].what, kinds[pass->kind].keys);
}

static bool read_pass(lab_reader *reader, const lab_node *node, lab_pass *pass) {
    const lab_node *subject = NULL, *swap = lab_get(node, "swap");
    pass->place = node->place;
    pass->has_only = lab_get(node, "only");
    if (!read_kind(reader, node, pass, &subject) ||
        !lab_read_name(reader, lab_get(node, "name"), &pass->name) ||
        !lab_read_flag(reader, lab_get(node, "once"), &pass->once) ||
        !lab_read_names(reader, swap, &pass->swap) ||
        !lab_read_names(reader, lab_get(node, "only"), &pass->only) ||
        !lab_read_names(reader, lab_get(node, "entry"), &pass->entries) ||
        !lab_read_settings(reader, lab_get(node, "set"), &pass->settings) ||
        !read_pairs(reader, lab_get(node, "bind"), "'bind'", &pass->binds) ||
        !read_defines(reader, lab_get(node, "define"), &pass->defines))
        return false;
    if (swap && pass->swap.count != 2)
        return LS_FAIL_AT(reader->error, swap->place, "'swap' takes two names");
    switch (pass->kind) {
    case LAB_COMPUTE:
        return lab_read_path(reader, subject, LS_XAPPEND(reader->arena, &pass->shaders)) &&
               read_launch(reader, node, pass);
    case LAB_DRAW:
        pass->draw = lab_default_draw(reader->arena);
        return lab_read_paths(reader, subject, &pass->shaders) &&
               lab_read_geometry(reader, node, &pass->draw) &&
               lab_read_draw_state(reader, node, &pass->draw);
    case LAB_REPEAT: return read_loop(reader, node, pass);
    case LAB_SWAP: break;
    }
    return true;
}

bool lab_read_passes(lab_reader *reader, const lab_node *node, lab_passes *passes) {
    if (!lab_check_list(reader, node, "'passes'"))
        return false;
    for (size_t i = 0; i < lab_length(node); i++) {
        if (++reader->pass_count > LAB_PASS_LIMIT)
            return LS_FAIL_AT(reader->error, node->items.items[i]->place,
                              "more passes than the limit of %d; 'repeat' can make more",
                              LAB_PASS_LIMIT);
        if (!read_pass(reader, node->items.items[i], LS_XAPPEND(reader->arena, passes)))
            return false;
    }
    return true;
}
