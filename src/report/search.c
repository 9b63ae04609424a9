// What the search of orders tried, and how to repeat what it found.
#include "report/search.h"

#include "base/text.h"

#include <inttypes.h>

report_options report_repeat(uint64_t schedule, uint32_t warp_size) {
    report_options options = {""};
    if (schedule)
        ls_text_append(options.text, sizeof options.text, "--schedule %" PRId64 "%s",
                       (int64_t)schedule, warp_size ? " " : "");
    if (warp_size)
        ls_text_append(options.text, sizeof options.text, "--warp-size %u", warp_size);
    return options;
}

static const char *why_cut_short(const results_search *search) {
    return search->why_stopped ? search->why_stopped
           : search->is_over_budget
               ? "more would pass the budget of work, which --schedules N lifts"
               : NULL;
}

void report_search(const results_run *run, const char *margin, FILE *to) {
    const results_search *search = &run->search;
    if (!search->schedules)
        return;
    fprintf(to, "%sschedules: tried %zu", margin, search->schedules);
    if (!search->order_matters && !search->why_stopped)
        fputs(", since no order can change the result", to);
    if (search->warp_sizes & (search->warp_sizes - 1))
        fprintf(to, "; warp sizes: %s", results_name_sizes(search->warp_sizes, "and").text);
    fputc('\n', to);
    if (why_cut_short(search))
        fprintf(to, "%s  cut short: %s\n", margin, why_cut_short(search));
}

json_t *report_warp_sizes_json(uint32_t warp_sizes) {
    json_t *sizes = json_array();
    for (uint32_t left = warp_sizes; left; left &= left - 1)
        json_array_append_new(sizes, json_integer(left & -left));
    return sizes;
}

void report_add_search(json_t *object, const results_search *search) {
    if (!search->schedules)
        return;
    json_object_set_new(object, "schedules", json_integer((json_int_t)search->schedules));
    if (search->warp_sizes)
        json_object_set_new(object, "warp_sizes", report_warp_sizes_json(search->warp_sizes));
    if (why_cut_short(search))
        json_object_set_new(object, "search_cut_short", report_json_text(why_cut_short(search)));
}
