// Reads a benchmark's file, with the same tools that read a lab's.
#include "bench/description.h"

#include "lab/catalog.h"
#include "lab/read/reader.h"

#include <stdlib.h>
#include <string.h>

#define KINDS "gpu cpu sim"
static const char *const kinds[BENCH_DEVICE_KINDS] = {"gpu", "cpu", "sim"};

static const char *text_of(const lab_node *map, const char *key) {
    const lab_node *node = lab_get(map, key);
    char *text = node ? (char *)node->text : NULL;
    if (text && text[0] && text[strlen(text) - 1] == '\n') // as a folded block leaves
        text[strlen(text) - 1] = '\0';
    return text ? text : "";
}

static bool read_sizes(lab_reader *reader, const lab_node *node,
                       lab_settings sizes[BENCH_DEVICE_KINDS]) {
    bool ok = lab_check_map(reader, node, "'sizes'", KINDS);
    for (size_t kind = 0; ok && kind < BENCH_DEVICE_KINDS; kind++)
        ok = lab_read_settings(reader, lab_get(node, kinds[kind]), &sizes[kind]);
    return ok;
}

static bool read_sweep(lab_reader *reader, const lab_node *node, bench_row *row) {
    const lab_node *sweep = lab_get(node, "sweep"), *most = lab_get(node, "most");
    bool ok = lab_check_map(reader, sweep, "'sweep'", NULL);
    for (size_t i = 0; ok && i < lab_length(sweep); i++) {
        if (strcmp(sweep->keys.items[i]->text, "most") == 0) {
            most = sweep->items.items[i];
            continue;
        }
        row->sweep.name = lab_name_of(sweep->keys.items[i]);
        ok = (!row->sweep.value.given ||
              LS_FAIL_AT(reader->error, sweep->place, "a row sweeps one parameter")) &&
             lab_read_value(reader, sweep->items.items[i], &row->sweep.value);
    }
    ok = ok && lab_check_map(reader, most, "'most'", KINDS);
    for (size_t kind = 0; ok && kind < BENCH_DEVICE_KINDS; kind++)
        ok = lab_read_value(reader, lab_get(most, kinds[kind]), &row->most[kind]);
    return ok;
}

static bool read_row(lab_reader *reader, const lab_node *node, bench_row *row) {
    static const bench_kernel *const kernels[] = {&bench_daxpy, &bench_reduce, &bench_transpose};
    unsigned kernel = 0;
    row->type = LS_F32;
    bool ok = lab_check_map(reader, node, "a row",
                            "name lab library type sizes set sweep most model bytes flops steps "
                            "improves outcomes") &&
              lab_read_name(reader, lab_get(node, "name"), &row->name) &&
              lab_read_name(reader, lab_get(node, "lab"), &row->lab) &&
              lab_read_word(reader, lab_get(node, "library"), "daxpy reduce transpose", &kernel) &&
              lab_read_word(reader, lab_get(node, "type"), "f32 f64 i32 u32 i64", &row->type) &&
              read_sizes(reader, lab_get(node, "sizes"), row->sizes) &&
              lab_read_settings(reader, lab_get(node, "set"), &row->settings) &&
              lab_read_settings(reader, lab_get(node, "model"), &row->model) &&
              read_sweep(reader, node, row) &&
              lab_read_value(reader, lab_get(node, "bytes"), &row->bytes) &&
              lab_read_value(reader, lab_get(node, "flops"), &row->flops) &&
              lab_read_value(reader, lab_get(node, "steps"), &row->steps) &&
              lab_read_name(reader, lab_get(node, "outcomes"), &row->outcomes) &&
              lab_read_listed_word(reader, lab_get(node, "improves"), results_counter_names,
                                   RESULTS_COUNTERS, &row->improves);
    row->library = lab_get(node, "library") ? kernels[kernel] : NULL;
    if (ok && row->library && !row->lab.text)
        row->lab.text = ls_xasprintf(reader->arena, "%s/tuned", text_of(node, "library"));
    return ok &&
           ((row->name.text && row->lab.text) ||
            LS_FAIL_AT(reader->error, node->place, "a row needs 'name', and 'lab' or 'library'"));
}

static bool read_axis(lab_reader *reader, const lab_node *node, results_figure *figure) {
    if (!node)
        return true;
    bool is_roofline = node->kind == LAB_TEXT || strcmp(text_of(node, "param"), "intensity") == 0;
    figure->plot = is_roofline ? RESULTS_ROOFLINE : RESULTS_LINES;
    figure->x_label = is_roofline ? "arithmetic intensity"
                                  : text_of(node, lab_get(node, "label") ? "label" : "param");
    figure->x_unit = is_roofline ? "FLOP/byte" : text_of(node, "unit");
    figure->x_is_log = is_roofline;
    if (node->kind == LAB_TEXT)
        return lab_read_word(reader, node, "intensity", &(unsigned){0});
    return lab_check_map(reader, node, "'x'", "param label unit log") &&
           lab_read_flag(reader, lab_get(node, "log"), &figure->x_is_log);
}

static bool read_figure(lab_reader *reader, const lab_node *node, bench_figure *figure) {
    const lab_node *counters = lab_get(node, "counters"), *rows = lab_get(node, "rows");
    results_figure *shown = &figure->shown;
    *shown =
        (results_figure){text_of(node, "title"), text_of(node, "about"), .measure = RESULTS_TIME};
    bool ok = lab_check_map(reader, node, "a figure", "title about x y counters rows") &&
              read_axis(reader, lab_get(node, "x"), shown) &&
              lab_read_word(reader, lab_get(node, "y"), "time bandwidth flops latency outcomes",
                            &shown->measure) &&
              lab_check_list(reader, counters, "'counters'") &&
              lab_check_list(reader, rows, "'rows'") &&
              (lab_length(counters) <= RESULTS_MOST_SHOWN_COUNTERS ||
               LS_FAIL_AT(reader->error, counters->place, "a figure shows at most %d counters",
                          RESULTS_MOST_SHOWN_COUNTERS));
    for (unsigned counter = 0; ok && shown->counter_count < lab_length(counters);
         shown->counters[shown->counter_count++] = counter)
        ok = lab_read_listed_word(reader, counters->items.items[shown->counter_count],
                                  results_counter_names, RESULTS_COUNTERS, &counter);
    for (size_t i = 0; ok && i < lab_length(rows); i++)
        ok = read_row(reader, rows->items.items[i], LS_XAPPEND(reader->arena, &figure->rows));
    return ok;
}

bool bench_read(ls_arena *arena, const char *path, bench_description *benchmark, ls_error *error) {
    char *text = ls_files_read_text(NULL, path, LAB_FILE_LIMIT, error);
    const lab_node *root =
        text ? lab_yaml_parse(arena, path, ls_xstrdup(arena, text), error) : NULL;
    free(text);
    if (!root)
        return false;
    lab_reader reader = {&(lab_description){.path = path}, arena, error};
    const lab_node *figures = lab_get(root, "figures");
    const char *file = ls_path_name(path);
    *benchmark = (bench_description){ls_xasprintf(arena, "%.*s", (int)strcspn(file, "."), file),
                                     text_of(root, "title"), text_of(root, "about"),
                                     lab_get(root, "on_cpu") ? text_of(root, "on_cpu") : NULL};
    bool ok =
        lab_check_map(&reader, root, "a benchmark", "title about group on_cpu sizes figures") &&
        lab_read_word(&reader, lab_get(root, "group"), "ladder memory execution synchronisation",
                      &benchmark->group) &&
        read_sizes(&reader, lab_get(root, "sizes"), benchmark->sizes) &&
        lab_check_list(&reader, figures, "'figures'");
    for (size_t i = 0; ok && i < lab_length(figures); i++)
        ok = read_figure(&reader, figures->items.items[i], LS_XAPPEND(arena, &benchmark->figures));
    return ok;
}
