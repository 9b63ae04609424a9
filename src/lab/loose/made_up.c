// Zeros would send every invocation the same way, and hide whatever depends on the data. But not
// any number will do: it should be one that the shader's author might have given, so the range
// follows what the shader does.
#include "lab/loose/made_up.h"

#include "base/random.h"
#include "gpu/unstable.h"
#include "lab/loose/habits.h"
#include "lab/loose/reference_list.h"
#include "lab/wire/internal.h"

enum { INTEGERS = 256, SHIFTS = 32 }; // how many values: any may be a count of turns, or a shift

typedef struct maker {
    loose_data kind;
    loose_habits habits;
    uint64_t stream;
    uint32_t least, choices; // of integers
    char *bytes;
    size_t size;
    uint64_t made; // scalars so far
} maker;

// A lone integer is most likely a count, and the greatest lets the most happen.
static uint64_t make_integer(const maker *from, bool is_alone) {
    if (from->kind == LOOSE_ASCENDING)
        return from->made;
    uint64_t choice = is_alone ? from->choices - 1 : ls_random_bits(from->stream, from->made);
    return from->least + choice % from->choices;
}

// Never near 0, so as to be a divisor; and no long product of them overflows.
static double make_real(const maker *from) {
    if (from->kind == LOOSE_ASCENDING)
        return 1 - 0.5 / (double)(from->made + 1);
    double unit = ls_random_unit(from->stream, from->made);
    if (from->habits.needs_positive_reals)
        return (1 + 30 * unit) / 32;
    double magnitude = (1 + 63 * unit) / 32;
    return ls_random_bits(from->stream, from->made) & 1 ? -magnitude : magnitude;
}

static void fill_value(maker *from, const ls_layout *value, size_t offset, bool is_in_array) {
    ls_type type = LS_F32;
    bool is_number = wire_type_of_scalar(value->scalar, &type) && !value->referent;
    size_t count = is_number ? wire_scalar_count(value) : 0;
    for (size_t i = 0; i < count; i++, from->made++) {
        size_t at = offset + wire_scalar_offset(value, i);
        if (at + ls_types[type].size > from->size)
            return;
        ls_number number = ls_integer(0);
        if (from->kind != LOOSE_ZEROS)
            number = ls_types[type].is_integer
                         ? ls_integer((int64_t)(make_integer(from, !is_in_array) &
                                                ls_types[type].greatest))
                         : ls_real(make_real(from));
        (void)ls_number_store(type, number, from->bytes + at); // it fits
    }
}

static void fill(maker *from, const ls_layout *layout, size_t offset, bool is_in_array) {
    if (layout->kind == LS_LAYOUT_VALUE)
        fill_value(from, layout, offset, is_in_array);
    for (size_t i = 0; layout->kind == LS_LAYOUT_STRUCT && i < layout->child_count; i++)
        fill(from, &layout->children[i], offset + layout->children[i].offset, is_in_array);
    for (size_t i = 0, at = offset; layout->kind == LS_LAYOUT_ARRAY && layout->stride &&
                                    at < from->size && (!layout->length || i < layout->length);
         i++, at += layout->stride)
        fill(from, layout->children, at, true);
}

// Also if only one of its fields is.
static bool is_loaded(const wired_lab *wired, const wired_buffer *buffer) {
    for (size_t i = 0; i < wired->request->loads.count; i++)
        if (wired_find_resource(wired, wired->request->loads.items[i].name).id == buffer->id)
            return true;
    return false;
}

// Several declarations may share the binding. NULL if any of them is written, or none is read.
static const ls_slot *find_reader(const wired_pass *pass, const runner_binding *binding) {
    const ls_slot *reader = NULL;
    for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++) {
        const ls_shader *shader = pass->shaders[stage];
        for (size_t i = 0; shader && i < shader->slot_count; i++) {
            const ls_slot *slot = &shader->slots[i];
            if (slot->set != binding->set || slot->binding != binding->binding || !slot->used)
                continue;
            if (slot->kind != LS_SLOT_STORAGE_BUFFER || slot->is_written)
                return NULL;
            reader = reader ? reader : slot;
        }
    }
    return reader;
}

// Each integer may be an index, into the shortest array or the shortest buffer.
static maker begin_making(wired_lab *wired, const wired_pass *pass, loose_data kind) {
    maker from = {kind, {.shortest_array = INTEGERS}};
    for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++)
        if (pass->shaders[stage])
            loose_learn_habits(&wired->arena, pass->shaders[stage], &from.habits);
    uint64_t end = LS_MIN(from.habits.shortest_array, from.habits.shifts ? SHIFTS : INTEGERS);
    for (size_t i = 0; i < wired->buffers.count; i++) {
        const wired_buffer *buffer = &wired->buffers.items[i];
        int64_t shape[MEDIA_MAX_RANK] = {(int64_t)buffer->accessor.shape[0]}; // if a file gives it
        (void)lab_evaluate_integers(&buffer->declared->shape, &wired->params,
                                    (lab_expected){"count", 1, MEDIA_MAX_RANK, 0, INT64_MAX},
                                    shape);
        end = shape[0] > 1 ? LS_MIN(end, (uint64_t)shape[0]) : end;
    }
    from.least = from.habits.divides;
    from.choices = (uint32_t)LS_MAX(end, from.least + 1) - from.least;
    return from;
}

// A buffer is either bound or reached by its address. NULL if it may be written, or is not read.
static const ls_slot *find_use(wired_lab *wired, const wired_pass *pass,
                               const wired_buffer *buffer) {
    for (size_t i = 0; i < pass->bindings.count; i++)
        if (pass->bindings.items[i].binding.at.buffer == buffer->id &&
            pass->bindings.items[i].binding.set != LS_BY_ADDRESS)
            return find_reader(pass, &pass->bindings.items[i].binding);
    const ls_slot *reader = NULL;
    for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++) {
        loose_references all = pass->shaders[stage]
                                   ? loose_list_references(&wired->arena, pass->shaders[stage])
                                   : (loose_references){0};
        for (size_t i = 0; i < all.count; i++) {
            const ls_referent *referent = all.items[i].referent;
            if (!referent || wired_buffer_named(wired, all.items[i].name) != buffer)
                continue;
            if (referent->one.writes)
                return NULL;
            reader = referent->is_indexed ? &referent->many : &referent->one;
        }
    }
    return reader;
}

// An array that is read and written may be data that is worked on in place. But it may as well be
// scratch or flags, which any other start than zeros would spoil.
static bool may_be_worked_in_place(wired_lab *wired, const wired_pass *pass,
                                   const wired_buffer *buffer) {
    const ls_shader *shader = pass->shaders[LS_STAGE_COMPUTE];
    for (size_t i = 0; shader && i < pass->bindings.count; i++) {
        const runner_binding *binding = &pass->bindings.items[i].binding;
        for (const ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++)
            if (binding->at.buffer == buffer->id && slot->set == binding->set &&
                slot->binding == binding->binding && slot->block.child_count &&
                slot->block.children[slot->block.child_count - 1].kind == LS_LAYOUT_ARRAY &&
                loose_loads_from(&wired->arena, shader, slot))
                return true;
    }
    return false;
}

bool loose_make_up_data(wired_lab *wired, loose_data kind, results_run *results) {
    if (wired->lab->text)
        return true;
    const wired_pass *pass = wired->passes.items[0];
    maker from = begin_making(wired, pass, kind);
    for (size_t i = 0; i < wired->buffers.count; i++) {
        const wired_buffer *buffer = &wired->buffers.items[i];
        const char *name = buffer->declared->name.text;
        if (is_loaded(wired, buffer))
            continue;
        const ls_slot *slot = find_use(wired, pass, buffer);
        if (results && !slot && may_be_worked_in_place(wired, pass, buffer))
            *LS_XAPPEND(&results->arena, &results->zeros) = ls_xstrdup(&results->arena, name);
        ls_buffer_desc *desc = wired_buffer_desc(wired, buffer->id);
        if (!slot || !desc->size)
            continue;
        from.stream = ls_random_stream(wired->request->seed, name);
        from.made = 0;
        from.size = desc->size;
        desc->data = from.bytes = desc->data ? (char *)desc->data : wire_alloc(wired, desc->size);
        if (!from.bytes)
            return false;
        fill(&from, &slot->block, 0, false);
        if (results && from.made)
            *LS_XAPPEND(&results->arena, &results->made_up) = ls_xstrdup(&results->arena, name);
    }
    return true;
}
