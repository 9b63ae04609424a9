// Buffers' addresses, for shaders that have buffer references. Where a lab gives 64 bits a value, a
// buffer's name stands for its address, so `x + 64` is 64 bytes into `x`.
//
// No device has picked the addresses yet. An expression is worked out with made-up ones that lie
// far apart, and its result is then told as a buffer and an offset, for the runner to fill in.
#include "lab/wire/addresses.h"
#include "gpu/unstable.h"

#include <string.h>

// Low enough that a double keeps a fraction of a byte, for that to be refused.
#define FIRST_ADDRESS ((int64_t)1 << 48)
#define SPACING ((int64_t)1 << 35)

static void add_buffers(const wired_lab *wired, ls_arena *arena, const lab_expression *node,
                        lab_scope *scope) {
    if (!node)
        return;
    add_buffers(wired, arena, node->left, scope);
    add_buffers(wired, arena, node->right, scope);
    const wired_buffer *buffer =
        node->operation == LAB_VARIABLE && !lab_find_variable(scope, node->name)
            ? wired_buffer_named(wired, node->name)
            : NULL;
    if (!buffer)
        return;
    ls_number *address = LS_XNEW(arena, ls_number);
    lab_variable *variable = LS_XNEW(arena, lab_variable);
    *address = ls_integer(FIRST_ADDRESS + buffer->id * SPACING);
    *variable = (lab_variable){node->name, address, 1, scope->innermost};
    scope->innermost = variable;
}

lab_scope wire_address_scope(const wired_lab *wired, ls_arena *arena, const lab_value *value,
                             lab_scope scope) {
    for (size_t i = 0; value && i < value->items.count; i++)
        add_buffers(wired, arena, value->items.items[i], &scope);
    return scope;
}

runner_address wire_address_of(const wired_lab *wired, int64_t number, size_t place) {
    int64_t id = number > FIRST_ADDRESS ? (number - FIRST_ADDRESS + SPACING / 2) / SPACING : 0;
    for (size_t i = 0; i < wired->buffers.count; i++)
        if (wired->buffers.items[i].id == id)
            return (runner_address){place, (runner_id)id, number - FIRST_ADDRESS - id * SPACING};
    return (runner_address){0};
}

static bool *is_addressable(const wired_lab *wired, runner_id id) {
    return &wired->resources.buffers.items[id - 1].extras.is_addressable;
}

const lab_value *wire_namesakes(wired_lab *wired, const char *name, const ls_layout *leaf,
                                ls_place place) {
    size_t count = ls_address_count(leaf);
    lab_value *value = LS_XNEW(&wired->arena, lab_value);
    *value = (lab_value){.given = true, .place = place};
    for (size_t i = 0; i < count; i++) {
        lab_expression *each = LS_XNEW(&wired->arena, lab_expression);
        *each = (lab_expression){LAB_VARIABLE, place, .name = name};
        if (leaf->kind == LS_LAYOUT_ARRAY)
            each->name = ls_xasprintf(&wired->arena, "%s[%zu]", name, i);
        if (!wired_buffer_named(wired, each->name))
            return NULL;
        *LS_XAPPEND(&wired->arena, &value->items) = each;
    }
    return count ? value : NULL;
}

bool wire_take_addresses(wired_lab *wired, const wired_pass *pass, wired_member *member,
                         const lab_value *value) {
    if (member->home == WIRED_CONSTANT || !ls_address_count(&member->layout))
        return true;
    member->holds_addresses |= wire_innermost(&member->layout)->is_reference;
    lab_scope scope = wire_address_scope(wired, &wired->arena, value, (lab_scope){pass->names});
    for (const lab_variable *named = scope.innermost; named != pass->names; named = named->outer) {
        if (!wire_may_use(pass, named->name))
            return LS_FAIL_AT(wired->error, value->place,
                              "the lab offers this pass no buffer named '%s'", named->name);
        member->holds_addresses = true;
        *is_addressable(wired, wired_buffer_named(wired, named->name)->id) = true;
    }
    return true;
}

bool wire_fill_buffer(wired_lab *wired, runner_id id, const lab_contents *contents,
                      wire_span span) {
    runner_accessor whole = *span.accessor;
    const ls_type_info *type = &ls_types[whole.type];
    bool is_pair = type->size == 4 && whole.components == 2 && span.step == 1 && // a uvec2
                   whole.offsets[1] == whole.offsets[0] + 4;
    lab_scope params = wired->params;
    if (type->is_integer && (type->size == 8 || is_pair) && contents->kind != LAB_RANDOM)
        wired->params = wire_address_scope(wired, &wired->arena, &contents->value, params);
    bool has_addresses = wired->params.innermost != params.innermost;
    if (has_addresses && is_pair) {
        whole = (runner_accessor){LS_I64, .count = whole.count / 2, whole.stride, 1, whole.offsets};
        span.accessor = &whole;
    }
    bool ok = wire_fill(wired, contents, span);
    wired->params = params;
    for (size_t i = span.first; ok && has_addresses && i < whole.count; i += span.step) {
        int64_t number = 0;
        memcpy(&number, span.bytes + runner_offset_of(&whole, i), sizeof number);
        runner_address address = wire_address_of(wired, number, runner_offset_of(&whole, i));
        if (!address.buffer)
            continue;
        *LS_XAPPEND(&wired->arena, &wired->resources.buffers.items[id - 1].addresses) = address;
        *is_addressable(wired, address.buffer) = true;
    }
    return ok;
}

// A name's address is that of whichever buffer has the name at the time.
static void follow_swaps(const wired_lab *wired) {
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (size_t i = 0; i < wired->passes.count; i++) {
            const wired_pass *pass = wired->passes.items[i];
            if (!pass->swap[0] || pass->swaps_images)
                continue;
            bool *a = is_addressable(wired, pass->swap[0]),
                 *b = is_addressable(wired, pass->swap[1]);
            has_spread |= *a != *b;
            *a = *b = *a || *b;
        }
    }
}

// An earlier pass may have stored any address that the lab gives out, so a pass may reach them all.
bool wire_reach(wired_lab *wired, wired_pass *pass) {
    bool uses = false, writes = false;
    for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++) {
        uses |= pass->shaders[stage] && pass->shaders[stage]->uses_addresses;
        writes |= pass->shaders[stage] && pass->shaders[stage]->writes_by_address;
    }
    if (!uses)
        return true;
    follow_swaps(wired);
    for (size_t i = 0; i < wired->buffers.count; i++) {
        const wired_buffer *buffer = &wired->buffers.items[i];
        const char *name = buffer->declared->name.text;
        if (*is_addressable(wired, buffer->id) && wire_may_use(pass, name))
            *LS_XAPPEND(&wired->arena, &pass->bindings) =
                (wired_binding){{LS_BY_ADDRESS, .at.buffer = buffer->id}, name, writes};
    }
    return true;
}
