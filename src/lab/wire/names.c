// Catches names that would otherwise be silently ignored: in `set`, `bind`, `only` and `expect`.
#include "lab/wire/internal.h"

#include <string.h>

typedef struct collector {
    wired_lab *wired;
    LS_VECTOR(const char *) names;
} collector;

static bool add_name(void *user, const char *name, const ls_layout *leaf, uint32_t offset) {
    (void)leaf;
    (void)offset;
    collector *state = user;
    for (size_t i = 0; i < state->names.count; i++)
        if (strcmp(state->names.items[i], name) == 0)
            return true;
    if (name[0])
        *LS_XAPPEND(&state->wired->arena, &state->names) = name;
    return true;
}

static bool collect_values(collector *state, const ls_shader *shader) {
    for (size_t i = 0; i < shader->constant_count; i++)
        add_name(state, shader->constants[i].name, NULL, 0);
    for (size_t i = 0; i < shader->slot_count; i++)
        if (shader->slots[i].kind == LS_SLOT_UNIFORM_BUFFER &&
            !wire_visit_leaves(state->wired, &shader->slots[i].block, add_name, state))
            return false;
    return wire_visit_leaves(state->wired, &shader->push, add_name, state);
}

static void collect_resources(collector *state, const ls_shader *shader) {
    for (size_t i = 0; shader->stage == LS_STAGE_VERTEX && i < shader->input_count; i++)
        add_name(state, shader->inputs[i].name, NULL, 0);
    for (const ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++)
        for (uint32_t element = 0; element < LS_MIN(slot->count, 64); element++) {
            const char *names[3];
            for (size_t k = wire_slot_names(&state->wired->arena, slot, element, names); k-- > 0;)
                add_name(state, names[k], NULL, 0);
        }
}

static bool check_name(const collector *known, lab_name name, const char *what) {
    for (size_t i = 0; i < known->names.count; i++)
        if (strcmp(known->names.items[i], name.text) == 0)
            return true;
    ls_suggestion suggestion = {.wanted = name.text};
    for (size_t i = 0; i < known->names.count; i++)
        if (strcmp(known->names.items[i], LS_TARGET_SIZE) != 0) // which nobody wrote
            ls_suggestion_offer(&suggestion, known->names.items[i]);
    return LS_FAIL_SUGGESTING(&suggestion, known->wired->error, name.place,
                              "no shader of the lab has %s '%s'", what, name.text);
}

static bool check_settings(const collector *values, const lab_settings *settings) {
    for (size_t i = 0; i < settings->count; i++)
        if (!check_name(values, settings->items[i].name,
                        "a uniform, push constant or specialization constant"))
            return false;
    return true;
}

static bool check_attributes(const collector *everything, const lab_pass *pass,
                             const lab_attributes *attributes) {
    for (size_t i = 0; i < attributes->count; i++) {
        lab_name name = attributes->items[i].name;
        bool is_meant = lab_attribute_of_name(name.text) != MEDIA_ATTRIBUTE_COUNT;
        for (size_t k = 0; k < pass->binds.count; k++)
            is_meant |= strcmp(pass->binds.items[k].value.text, name.text) == 0;
        if (!is_meant && !check_name(everything, name, "an input"))
            return false;
    }
    return true;
}

static bool check_pass(const collector *values, const collector *everything, const lab_pass *pass) {
    wired_lab *wired = values->wired;
    for (size_t i = 0; i < pass->draw.objects.count; i++) {
        const lab_object *object = &pass->draw.objects.items[i];
        if (!check_settings(values, &object->settings) ||
            (object->mesh && !check_attributes(everything, pass, &object->mesh->attributes)))
            return false;
    }
    for (size_t i = 0; i < pass->binds.count; i++)
        if (!check_name(everything, pass->binds.items[i].name, "anything named"))
            return false;
    for (size_t i = 0; i < pass->only.count; i++) {
        lab_name name = pass->only.items[i];
        if (!wired_buffer_named(wired, name.text) && !wired_image_named(wired, name.text) &&
            !lab_find_variable(&wired->params, name.text))
            return wired_fail_missing(wired, name, WIRED_BUFFERS | WIRED_IMAGES);
    }
    return check_attributes(everything, pass, &pass->draw.per_instance) &&
           check_settings(values, &pass->settings);
}

bool wire_check_names(wired_lab *wired) {
    collector values = {wired}, everything = {wired};
    add_name(&everything, "indices", NULL, 0); // for the hint, when a mesh has it misspelt
    for (size_t i = 0; i < wired->shaders.count; i++) {
        const ls_shader *shader = wired->shaders.items[i].shader;
        collect_resources(&everything, shader);
        if (!collect_values(&values, shader) || !collect_values(&everything, shader))
            return false;
    }
    for (size_t i = 0; i < wired->passes.count; i++)
        if (!check_pass(&values, &everything, wired->passes.items[i]->declared))
            return false;
    return true;
}

static bool check_quantity(wired_lab *wired, const lab_quantity *quantity,
                           const lab_quantity *subject) {
    size_t pass = 0;
    lab_name name = quantity->name.text ? quantity->name : subject->name;
    switch (quantity->kind) {
    case LAB_IN_BUFFER:
    case LAB_INITIAL:
    case LAB_SUM: return wired_find_buffer(wired, name, lab_field_of(quantity, subject, wired)).id;
    case LAB_IN_IMAGE:
        return wired_image_named(wired, name.text) || wired_fail_missing(wired, name, WIRED_IMAGES);
    case LAB_COUNTER:
        return wired_find_measured(wired, name, &pass) &&
               (results_counter_applies(quantity->counter, wired->measured.items[pass].is_draw) ||
                LS_FAIL_AT(wired->error, name.place, "'%s' is a %s pass, which has no counter '%s'",
                           name.text, wired->measured.items[pass].is_draw ? "draw" : "compute",
                           results_counter_names[quantity->counter]));
    default: return true;
    }
}

lab_name lab_field_of(const lab_quantity *quantity, const lab_quantity *subject,
                      const wired_lab *wired) {
    const wired_buffer *buffer = wired_buffer_named(wired, quantity->name.text);
    return !quantity->field.text && buffer && buffer->fields.count ? subject->field
                                                                   : quantity->field;
}

bool wire_check_expectations(wired_lab *wired) {
    for (size_t i = 0; i < wired->lab->expectations.count; i++) {
        const lab_expectation *expectation = &wired->lab->expectations.items[i];
        if (!check_quantity(wired, &expectation->subject, &expectation->subject))
            return false;
        for (size_t k = 0; k < RUNNER_RELATION_COUNT; k++)
            if (!check_quantity(wired, &expectation->bounds[k], &expectation->subject))
                return false;
    }
    return true;
}
