#include "shader/compile/entries.h"

#include "base/text.h"

#include <string.h>

static bool is_wanted(const ls_entry *entry, const ls_shader_names *wanted) {
    for (size_t i = 0; i < wanted->count; i++)
        if (strcmp(wanted->items[i], entry->name) == 0)
            return true;
    return false;
}

static uint32_t find_stages(const ls_entries *entries, const char *path,
                            const ls_shader_names *wanted) {
    uint32_t stages = 0, in_name = 1U << ls_stage_of_path(path);
    for (const ls_entry *entry = entries->items; entry < entries->items + entries->count; entry++) {
        if (entry->stage == LS_STAGE_COMPUTE && is_wanted(entry, wanted))
            return 1U << LS_STAGE_COMPUTE;
        stages |= 1U << entry->stage;
    }
    return stages & in_name ? in_name : stages;
}

const ls_entry *ls_choose_entry(const ls_entries *entries, const ls_shader_desc *desc,
                                const ls_shader_names *wanted, uint32_t *stages, ls_error *error) {
    *stages = find_stages(entries, desc->path, wanted);
    ls_stage stage = desc->stage;
    for (ls_stage each = LS_STAGE_VERTEX; !stage && each <= LS_STAGE_COMPUTE; each++)
        stage = *stages >> each & 1 ? each : stage;

    const ls_entry *last = NULL, *usual = NULL;
    enum { LIST_LENGTH = 200 };
    size_t count = 0, listed = 0;
    char names[LIST_LENGTH + 32] = "";
    for (const ls_entry *entry = entries->items; entry < entries->items + entries->count; entry++) {
        if (entry->stage != stage)
            continue;
        if (is_wanted(entry, wanted))
            return entry;
        if (listed == count++ && strlen(names) + strlen(", ") + strlen(entry->name) < LIST_LENGTH)
            ls_text_append(names, sizeof names, "%s%s", listed++ ? ", " : "", entry->name);
        usual = strcmp(entry->name, "main") == 0 ? entry : usual;
        last = entry;
    }
    if (usual || count == 1)
        return usual ? usual : last;
    if (!count) {
        (void)LS_FAIL_IN(error, desc->path, "this file has no %s shader", ls_stage_name(stage));
        return NULL;
    }
    if (listed < count)
        ls_text_append(names, sizeof names, " and %zu more", count - listed);
    (void)LS_FAIL_IN(error, desc->path, "this file has several %s shaders: %s",
                     ls_stage_name(stage), names);
    ls_error_hint(error, "choose one with `--entry %s`, or in a lab's pass with `entry: %s`",
                  last->name, last->name);
    return NULL;
}
