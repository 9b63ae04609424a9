#include "results/findings.h"

#include <stdlib.h>
#include <string.h>

const char *const results_hazard_names[RESULTS_HAZARD_KINDS] = {
    "race",      "out_of_bounds",   "uninitialized",  "divergent_barrier", "runaway",
    "undefined", "order_dependent", "warp_dependent", "not_finite"};

static bool keep_text(results_findings *findings, const char **text) {
    return !*text || (*text = ls_arena_try_copy(&findings->arena, *text, strlen(*text) + 1));
}

bool results_keep_place(results_findings *findings, ls_place *place) {
    if (!place->file)
        return true;
    for (size_t i = 0; i < findings->sources.count; i++)
        if (strcmp(findings->sources.items[i].file, place->file) == 0) {
            place->file = findings->sources.items[i].file;
            place->text = findings->sources.items[i].text;
            return true;
        }
    return keep_text(findings, &place->file) && keep_text(findings, &place->text) &&
           LS_PUSH(&findings->sources, *place);
}

static bool are_one_line(ls_place a, ls_place b) {
    return a.file == b.file && a.line == b.line;
}

static bool add_hazard(results_findings *findings, results_hazard hazard, bool is_of_same_run) {
    if (!results_keep_place(findings, &hazard.place) ||
        !results_keep_place(findings, &hazard.other))
        return false;
    results_hazard *known = NULL;
    for (size_t i = 0; !known && i < findings->hazards.count; i++) {
        results_hazard *candidate = &findings->hazards.items[i];
        if (candidate->kind == hazard.kind && are_one_line(candidate->place, hazard.place) &&
            are_one_line(candidate->other, hazard.other))
            known = candidate;
    }
    if (known) {
        hazard.count = known->count += is_of_same_run ? hazard.count : 0;
        hazard.can_stop_a_driver = known->can_stop_a_driver |= hazard.can_stop_a_driver;
        known->warp_sizes |= known->warp_sizes ? hazard.warp_sizes : 0;
        if (known->is_error || !hazard.is_error)
            return true;
    }
    if (!keep_text(findings, &hazard.what) || !keep_text(findings, &hazard.why) ||
        !keep_text(findings, &hazard.cure) || !keep_text(findings, &hazard.element) ||
        !keep_text(findings, &hazard.sides[0].who) || !keep_text(findings, &hazard.sides[1].who))
        return false;
    if (known)
        *known = hazard;
    return known || LS_PUSH(&findings->hazards, hazard);
}

bool results_add_hazard(results_findings *findings, results_hazard hazard) {
    return add_hazard(findings, hazard, true);
}

bool results_merge_hazard(results_findings *findings, results_hazard hazard) {
    return add_hazard(findings, hazard, false);
}

static int compare_places(ls_place a, ls_place b) {
    return a.file != b.file ? strcmp(a.file, b.file) : a.line - b.line;
}

static int compare_lines(const results_line *a, const results_line *b) {
    if (a->pass != b->pass)
        return a->pass < b->pass ? -1 : 1;
    return compare_places(a->place, b->place);
}

bool results_add_line(results_findings *findings, results_line line) {
    if (!results_keep_place(findings, &line.place) ||
        !LS_RESERVE(&findings->lines, findings->lines.count + 1))
        return false;
    results_line *first = findings->lines.items, *end = first + findings->lines.count;
    for (results_line *last = end; first < last;) {
        results_line *middle = first + (last - first) / 2;
        if (compare_lines(middle, &line) < 0)
            first = middle + 1;
        else
            last = middle;
    }
    if (first < end && compare_lines(first, &line) == 0) {
        results_add_counts(first->counts, line.counts);
        return true;
    }
    memmove(first + 1, first, (size_t)(end - first) * sizeof *first);
    *first = line;
    findings->lines.count++;
    return true;
}

size_t results_find_statement(const results_findings *findings, ls_place place) {
    size_t first = 0;
    for (size_t end = findings->statements.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (compare_places(findings->statements.items[middle].place, place) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

bool results_add_statement(results_findings *findings, results_statement statement) {
    size_t count = findings->statements.count;
    if (!results_keep_place(findings, &statement.place) ||
        !LS_RESERVE(&findings->statements, count + 1))
        return false;
    size_t index = results_find_statement(findings, statement.place);
    results_statement *at = &findings->statements.items[index];
    if (index < count && are_one_line(at->place, statement.place)) {
        at->is_users |= statement.is_users;
        at->has_run |= statement.has_run;
        return true;
    }
    memmove(at + 1, at, (count - index) * sizeof *at);
    *at = statement;
    findings->statements.count++;
    return true;
}

bool results_merge_statements(results_findings *findings, const results_findings *other_run) {
    for (size_t i = 0; i < other_run->statements.count; i++)
        if (!results_add_statement(findings, other_run->statements.items[i]))
            return false;
    return true;
}

bool results_add_remark(results_findings *findings, results_topic topic, results_remark remark) {
    if (findings->remarks[topic].count == RESULTS_REMARK_LIMIT) {
        findings->omitted[topic]++;
        return true;
    }
    return results_keep_place(findings, &remark.place) && keep_text(findings, &remark.text) &&
           LS_PUSH(&findings->remarks[topic], remark);
}

void results_findings_finish(results_findings *findings) {
    results_recording_finish(&findings->recording);
    ls_arena_finish(&findings->arena);
    free(findings->sources.items);
    free(findings->hazards.items);
    free(findings->lines.items);
    free(findings->statements.items);
    for (size_t topic = 0; topic < RESULTS_TOPICS; topic++)
        free(findings->remarks[topic].items);
    *findings = (results_findings){0};
}
