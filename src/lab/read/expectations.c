// The `expect` list of a lab file.
#include "lab/read/reader.h"
#include "results/run.h"

#define CONDITION_KEYS "equals at_least at_most tolerance"

static bool read_counter(lab_reader *reader, const lab_node *node, lab_quantity *quantity) {
    return lab_read_listed_word(reader, lab_get(node, "counter"), results_counter_names,
                                RESULTS_COUNTERS, &quantity->counter) &&
           lab_read_name(reader, lab_get(node, "pass"), &quantity->name) &&
           lab_read_value(reader, lab_get(node, "times"), &quantity->times);
}

static bool read_bound(lab_reader *reader, const lab_node *node, lab_quantity *bound) {
    static const char *const keys[] = {
        [LAB_IN_FILE] = "file",   [LAB_IN_BUFFER] = "buffer field",
        [LAB_IN_IMAGE] = "image", [LAB_INITIAL] = "initial field",
        [LAB_SUM] = "sum field",  [LAB_COUNTER] = "counter pass times",
    };
    if (!node || node->kind != LAB_MAP) {
        bound->kind = node ? LAB_NUMBERS : LAB_NOTHING;
        return lab_read_value(reader, node, &bound->numbers);
    }
    int picked = 0;
    const lab_node *source = NULL;
    if (!lab_check_map(reader, node, "an expected value",
                       "file buffer image initial sum counter field pass times") ||
        !lab_pick_key(reader, node, "file buffer image initial sum counter", &picked, &source))
        return false;
    if (!picked)
        return LS_FAIL_AT(reader->error, node->place,
                          "expected 'file', 'buffer', 'image', 'initial', 'sum' or 'counter' here");
    bound->kind = (lab_quantity_kind)(LAB_NUMBERS + picked);
    if (!lab_check_map(reader, node, "this expected value", keys[bound->kind]))
        return false;
    if (bound->kind == LAB_COUNTER)
        return read_counter(reader, node, bound);
    return (bound->kind == LAB_IN_FILE ? lab_read_path : lab_read_name)(reader, source,
                                                                        &bound->name) &&
           lab_read_name(reader, lab_get(node, "field"), &bound->field);
}

bool lab_read_tolerance(lab_reader *reader, const lab_node *node, lab_expectation *expectation) {
    return lab_check_map(reader, node, "'tolerance'", "absolute relative") &&
           lab_read_value(reader, lab_get(node, "absolute"), &expectation->absolute) &&
           lab_read_value(reader, lab_get(node, "relative"), &expectation->relative);
}

static bool read_conditions(lab_reader *reader, const lab_node *node,
                            lab_expectation *expectation) {
    static const char *const keys[RUNNER_RELATION_COUNT] = {"equals", "at_least", "at_most"};
    bool any = false;
    for (size_t i = 0; i < RUNNER_RELATION_COUNT; i++) {
        if (!read_bound(reader, lab_get(node, keys[i]), &expectation->bounds[i]))
            return false;
        any |= expectation->bounds[i].kind != LAB_NOTHING;
    }
    if (!any)
        return LS_FAIL_AT(reader->error, node->place,
                          "an expectation needs 'equals', 'at_least' or 'at_most'");
    return lab_read_value(reader, lab_get(node, "at"), &expectation->at) &&
           lab_read_tolerance(reader, lab_get(node, "tolerance"), expectation);
}

static bool read_expectation(lab_reader *reader, const lab_node *node,
                             lab_expectation *expectation) {
    static const struct {
        lab_quantity_kind kind;
        const char *what, *keys;
    } subjects[] = {
        {LAB_IN_BUFFER, "an expectation of a buffer", "buffer field at " CONDITION_KEYS},
        {LAB_IN_IMAGE, "an expectation of an image", "image at " CONDITION_KEYS},
        {LAB_COUNTER, "an expectation of a counter", "pass counter " CONDITION_KEYS},
        {LAB_NOTHING, "an expectation of a hazard", "hazard line"},
    };
    int picked = 0;
    const lab_node *source = NULL;
    lab_quantity *subject = &expectation->subject;
    expectation->place = node->place;
    if (!lab_check_map(reader, node, "an expectation",
                       "buffer field image at pass counter hazard line " CONDITION_KEYS) ||
        !lab_pick_key(reader, node, "buffer image counter hazard", &picked, &source))
        return false;
    if (!picked)
        return LS_FAIL_AT(reader->error, node->place,
                          "an expectation needs 'buffer', 'image', 'counter' or 'hazard'");
    subject->kind = subjects[picked - 1].kind;
    if (!lab_check_map(reader, node, subjects[picked - 1].what, subjects[picked - 1].keys))
        return false;
    expectation->is_hazard = subject->kind == LAB_NOTHING;
    if (expectation->is_hazard)
        return lab_read_listed_word(reader, source, results_hazard_names, RESULTS_HAZARD_KINDS,
                                    &expectation->hazard) &&
               lab_read_value(reader, lab_get(node, "line"), &expectation->at);
    if (subject->kind == LAB_COUNTER && !lab_get(node, "pass"))
        return LS_FAIL_AT(reader->error, node->place, "a counter needs its 'pass'");
    return (subject->kind == LAB_COUNTER ? read_counter(reader, node, subject)
                                         : lab_read_name(reader, source, &subject->name)) &&
           lab_read_name(reader, lab_get(node, "field"), &subject->field) &&
           read_conditions(reader, node, expectation);
}

bool lab_read_expectations(lab_reader *reader, const lab_node *node) {
    if (!lab_check_list(reader, node, "'expect'"))
        return false;
    for (size_t i = 0; i < lab_length(node); i++)
        if (!read_expectation(reader, node->items.items[i],
                              LS_XAPPEND(reader->arena, &reader->lab->expectations)))
            return false;
    return true;
}
