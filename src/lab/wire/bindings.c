// Gives each buffer, image and sampler that a pass's shaders declare the lab's one of that name.
#include "backend/formats.h"
#include "gpu/unstable.h"
#include "lab/wire/internal.h"
#include "shader/lookups.h"

#include <string.h>

static const lab_pair *find_bind(const wired_pass *pass, const char *name) {
    const lab_pairs *binds = &pass->declared->binds;
    for (size_t i = 0; i < binds->count; i++)
        if (strcmp(binds->items[i].name.text, name) == 0)
            return &binds->items[i];
    return NULL;
}

const char *wire_renamed(const wired_pass *pass, const char *name) {
    const lab_pair *bind = find_bind(pass, name);
    return bind ? bind->value.text : name;
}

bool wire_may_use(const wired_pass *pass, const char *name) {
    for (size_t i = 0; i < pass->declared->only.count; i++)
        if (strcmp(pass->declared->only.items[i].text, name) == 0)
            return true;
    return !pass->declared->has_only;
}

size_t wire_slot_names(ls_arena *arena, const ls_slot *slot, uint32_t element,
                       const char *names[3]) {
    size_t count = 0;
    names[count++] = slot->name;
    if (ls_slot_is_buffer(slot->kind) && slot->block.name[0] &&
        strcmp(slot->block.name, slot->name) != 0)
        names[count++] = slot->block.name;
    if (slot->block.child_count == 1 && strcmp(slot->block.children[0].name, slot->name) != 0 &&
        !slot->block.children[0].referent) // whose name is that of what it leads to
        names[count++] = slot->block.children[0].name;
    for (size_t i = 0; (slot->count > 1 || slot->is_resizable) && i < count; i++)
        names[i] = ls_xasprintf(arena, "%s[%u]", names[i], element);
    return count;
}

// One element of one declaration, on its way to being bound.
typedef struct request {
    wired_lab *wired;
    wired_pass *pass;
    const ls_shader *shader;
    const ls_slot *slot;
    uint32_t element;
    const char *names[3];
    size_t name_count;
} request;

static bool is_on_offer(const request *wanted, const char *name) {
    return wire_may_use(wanted->pass, name) &&
           (ls_slot_is_buffer(wanted->slot->kind) ? wired_buffer_named(wanted->wired, name) != NULL
                                                  : wired_image_named(wanted->wired, name) != NULL);
}

// A name in `bind:` outranks the declaration's other names.
static const char *find_in_lab(const request *wanted) {
    if (wanted->slot->is_loose)
        return NULL;
    for (size_t i = 0; i < wanted->name_count; i++) {
        const lab_pair *bind = find_bind(wanted->pass, wanted->names[i]);
        if (bind)
            return is_on_offer(wanted, bind->value.text) ? bind->value.text : NULL;
    }
    for (size_t i = 0; i < wanted->name_count; i++)
        if (is_on_offer(wanted, wanted->names[i]))
            return wanted->names[i];
    return NULL;
}

// A sampler that names no image takes the state of the one that it is used with.
static const char *find_for_sampler(const request *wanted) {
    const ls_slot *image =
        wanted->slot->kind == LS_SLOT_SAMPLER && !find_bind(wanted->pass, wanted->names[0])
            ? ls_image_of_sampler(wanted->shader, wanted->slot)
            : NULL;
    return image ? find_in_lab(&(request){
                       wanted->wired, wanted->pass, wanted->shader, image, 0, {image->name}, 1})
                 : NULL;
}

static bool fail_unwired(const request *wanted) {
    wired_lab *wired = wanted->wired;
    bool is_buffer = ls_slot_is_buffer(wanted->slot->kind);
    const char *last = wanted->names[wanted->name_count - 1];
    ls_place place = ls_shader_place(wanted->shader, wanted->names[0]);
    char tried[256] = "";
    for (size_t i = 0; i < wanted->name_count; i++)
        ls_text_append(tried, sizeof tried, "%s'%s'", i ? " or " : "", wanted->names[i]);
    for (size_t i = wanted->name_count; i-- > 0;) {
        const lab_pair *bind = find_bind(wanted->pass, wanted->names[i]);
        if (bind) {
            last = bind->value.text;
            place = bind->value.place;
            snprintf(tried, sizeof tried, "'%s'", last);
        }
    }
    ls_suggestion suggestion = {.wanted = last};
    for (size_t i = 0; i < (is_buffer ? wired->buffers.count : wired->images.count); i++) {
        const char *name =
            is_buffer ? wired->buffers.items[i].declared->name.text : wired->images.items[i].name;
        if (wire_may_use(wanted->pass, name))
            ls_suggestion_offer(&suggestion, name);
    }
    (void)LS_FAIL_SUGGESTING(&suggestion, wired->error, place,
                             "the lab offers this pass no %s named %s",
                             is_buffer ? "buffer" : "image", tried);
    if (!is_buffer && !wired->lab->text)
        ls_error_hint(wired->error, "give it one with --load %s=FILE", last);
    return false;
}

static bool bind_image(const request *wanted, const wired_image *image, wired_binding *bound) {
    wired_lab *wired = wanted->wired;
    const ls_slot *slot = wanted->slot;
    const ls_image_desc *desc = wired_image_desc(wired, image->id);
    if (slot->kind != LS_SLOT_SAMPLER && !wire_suit_image(wired, image, slot))
        return false;
    if (slot->kind != LS_SLOT_SAMPLER && !ls_check_image_fits_slot(desc, slot, wired->error)) {
        ls_error_locate(wired->error, ls_shader_place(wanted->shader, slot->name));
        return false;
    }
    ls_sampler_desc sampler = image->sampler;
    const ls_format_info *format = &ls_formats[desc->format];
    if (!image->has_filter && !slot->shadow && (format->depth || format->scalar != LS_SCALAR_F32))
        sampler.filter = LS_FILTER_NEAREST; // no device need be able to blend these
    sampler.format = desc->format;
    sampler.compare = slot->shadow ? LS_COMPARE_LESS_EQUAL : LS_COMPARE_NONE;
    bound->binding.image = image->id;
    bound->binding.sampler = wire_sampler(wired, sampler);
    return true;
}

// Stands in for a model's texture wherever the model has none.
static wired_image white_texture(wired_lab *wired) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    if (!wired->white_texture)
        wired->white_texture = wire_add_image(
            wired, (ls_image_desc){WIRE_MODEL_TEXTURE, 1, 1, LS_FORMAT_RGBA8, .data = white},
            (ls_place){0});
    return (wired_image){WIRE_MODEL_TEXTURE, wired->white_texture};
}

static wired_binding *find_binding(const request *wanted) {
    for (size_t i = 0; i < wanted->pass->bindings.count; i++) {
        wired_binding *known = &wanted->pass->bindings.items[i];
        if (known->binding.set == wanted->slot->set &&
            known->binding.binding == wanted->slot->binding &&
            known->binding.element == wanted->element)
            return known;
    }
    return NULL;
}

static bool add_binding(const request *wanted, const wired_binding *bound) {
    wired_binding *known = find_binding(wanted);
    if (!known) {
        *LS_XAPPEND(&wanted->wired->arena, &wanted->pass->bindings) = *bound;
        return true;
    }
    known->writes |= bound->writes;
    known->binding.size = LS_MAX(known->binding.size, bound->binding.size);
    if (known->binding.at.buffer == bound->binding.at.buffer &&
        known->binding.image == bound->binding.image)
        return true;
    (void)LS_FAIL_AT(wanted->wired->error, ls_shader_place(wanted->shader, bound->name),
                     "'%s' and '%s' are both at binding %u", bound->name, known->name,
                     wanted->slot->binding);
    return LS_HINT(wanted->wired->error,
                   "give each a number of its own, across all the stages of the pass");
}

// Declarations that find their name go first. Of the rest, one may be an alias of a buffer
// that is already bound there, and a uniform block is filled member by member.
static bool wire_element(const request *wanted, bool named_round) {
    wired_lab *wired = wanted->wired;
    const ls_slot *slot = wanted->slot;
    if (slot->used && ls_slot_is_texel_buffer(slot->kind)) {
        (void)LS_FAIL_AT(wired->error, ls_shader_place(wanted->shader, slot->name),
                         "'%s': a lab cannot bind a buffer of texels (samplerBuffer, imageBuffer)",
                         slot->name);
        return LS_HINT(wired->error,
                       "declare a `buffer` block that holds an array; in HLSL, write "
                       "StructuredBuffer for Buffer, and RWStructuredBuffer for RWBuffer");
    }
    const char *name = find_in_lab(wanted);
    name = name ? name : find_for_sampler(wanted);
    wired_binding bound = {
        {slot->set, slot->binding, wanted->element}, slot->name, slot->used && slot->writes};
    if ((name != NULL) != named_round)
        return true;
    if (name && ls_slot_is_buffer(slot->kind)) {
        wired_buffer *buffer = wired_buffer_named(wired, name);
        bound.binding.at.buffer = buffer->id;
        return wire_buffer_to_block(wired, buffer, wanted->shader, slot) &&
               add_binding(wanted, &bound);
    }
    if (name)
        return bind_image(wanted, wired_image_named(wired, name), &bound) &&
               add_binding(wanted, &bound);

    const wired_binding *known = find_binding(wanted);
    if (slot->kind == LS_SLOT_STORAGE_BUFFER && known && known->binding.at.buffer &&
        known->binding.at.buffer != RUNNER_UNIFORMS) {
        bound.binding = known->binding;
        return add_binding(wanted, &bound);
    }
    if (slot->kind == LS_SLOT_UNIFORM_BUFFER && slot->count == 1 &&
        !find_bind(wanted->pass, slot->name)) {
        bound.binding.at.buffer = RUNNER_UNIFORMS;
        bound.binding.size = ls_round_up(slot->block.size, 16);
        return add_binding(wanted, &bound);
    }
    const char *renamed = wire_renamed(wanted->pass, slot->name);
    bool is_opengl = wanted->shader->dialect == LS_DIALECT_OPENGL;
    for (media_map_kind map = 0; map < MEDIA_MAP_COUNT; map++)
        bound.map = strcmp(renamed, wire_map_names[map]) == 0 ? map : bound.map;
    bound.is_model_texture = slot->kind == LS_SLOT_IMAGE_AND_SAMPLER &&
                             wanted->pass->declared->kind == LAB_DRAW &&
                             (strcmp(renamed, wire_map_names[bound.map]) == 0 ||
                              (is_opengl && strcmp(renamed, "texture_diffuse1") == 0));
    if (!bound.is_model_texture) // OpenGL forgets what a shader declares and does not use
        return (!slot->used && is_opengl) || fail_unwired(wanted);
    wired_image white = white_texture(wired);
    return bind_image(wanted, &white, &bound) && add_binding(wanted, &bound);
}

static bool wire_round(wired_lab *wired, wired_pass *pass, const ls_shader *shader,
                       bool named_round) {
    for (size_t i = 0; shader && i < shader->slot_count; i++)
        for (uint32_t element = 0; element < shader->slots[i].count; element++) {
            request wanted = {wired, pass, shader, &shader->slots[i], element};
            wanted.name_count = wire_slot_names(&wired->arena, wanted.slot, element, wanted.names);
            if (!wire_element(&wanted, named_round))
                return false;
        }
    return true;
}

bool wire_bindings(wired_lab *wired, wired_pass *pass) {
    for (int named_round = 1; named_round >= 0; named_round--)
        for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++)
            if (!wire_round(wired, pass, pass->shaders[stage], named_round))
                return false;
    for (size_t i = 0; i < pass->bindings.count; i++) {
        runner_binding *binding = &pass->bindings.items[i].binding;
        if (binding->at.buffer != RUNNER_UNIFORMS)
            continue;
        const ls_device_info *device = wired->request->device;
        binding->at.offset = pass->uniform_size;
        pass->uniform_size += (uint32_t)ls_round_up(
            binding->size,
            device ? LS_MAX(device->limits.binding_alignment, LS_SIM_BINDING_ALIGNMENT) : 256);
    }
    return true;
}

static bool may_change(const wired_lab *wired, const wired_pass *pass,
                       const runner_binding *binding) {
    const lab_names *names = &pass->declared->may_change;
    for (size_t i = 0; i < names->count; i++) {
        const wired_image *image = wired_image_named(wired, names->items[i].text);
        const wired_buffer *buffer = wired_buffer_named(wired, names->items[i].text);
        if ((image && image->id == binding->image) || (buffer && buffer->id == binding->at.buffer))
            return true;
    }
    return false;
}

void wire_divert_writes(wired_lab *wired, wired_pass *pass) {
    for (wired_binding *bound = pass->bindings.items;
         bound < pass->bindings.items + pass->bindings.count; bound++) {
        runner_binding *binding = &bound->binding;
        bool is_diverted = bound->writes && !may_change(wired, pass, binding);
        if (is_diverted && binding->image) {
            binding->image = wire_add_image(wired, *wired_image_desc(wired, binding->image),
                                            pass->declared->place);
        } else if (is_diverted && binding->set == LS_BY_ADDRESS) { // which a copy would not have
            ls_buffer_desc copy = {"backup", wired_buffer_desc(wired, binding->at.buffer)->size};
            bound->backup = wire_add_buffer(wired, copy, pass->declared->place);
        } else if (is_diverted) {
            ls_buffer_desc copy = {"stand-in", wired_buffer_desc(wired, binding->at.buffer)->size};
            bound->copy_of = binding->at.buffer;
            binding->at.buffer = wire_add_buffer(wired, copy, pass->declared->place);
        }
    }
}
