// Gives each push constant, uniform and specialization constant its source: the object's `set`,
// the pass's `set`, a parameter, or a built-in value, in that order.
#include "lab/wire/addresses.h"
#include "shader/tokens.h"

#include <string.h>

static const struct {
    const char *name;
    wired_source source;
    size_t fewest, most;   // scalars; a vector may be declared longer or shorter than it is
    const char *in_opengl; // what Shadertoy and the tutorials call it
} builtins[] = {
    {"model", WIRED_MODEL, 16, 16},
    {"view", WIRED_VIEW, 16, 16},
    {"projection", WIRED_PROJECTION, 16, 16},
    {"camera_position", WIRED_CAMERA_POSITION, 3, 4, "viewPos cameraPos"},
    {"time", WIRED_TIME, 1, 1, "iTime u_time"},
    {"dt", WIRED_DT, 1, 1, "iTimeDelta"},
    {"frame", WIRED_FRAME, 1, 1, "iFrame"},
    {"resolution", WIRED_RESOLUTION, 2, 3, "iResolution u_resolution " LS_TARGET_SIZE},
    {"mouse", WIRED_MOUSE, 2, 4, "iMouse u_mouse"},
    {"material_alpha_mode", WIRED_ALPHA_MODE, 1, 1},
    {"material_alpha_cutoff", WIRED_ALPHA_CUTOFF, 1, 1},
    {"material_is_unlit", WIRED_IS_UNLIT, 1, 1},
    {"material_emission", WIRED_EMISSION, 3, 3},
};

typedef struct lack {
    lab_name name; // the first
    const char *hint;
} lack;

typedef struct block {
    wired_lab *wired;
    wired_pass *pass;
    const ls_shader *shader;
    lack *missing;
    wired_home home;
    uint32_t base;
    const ls_layout *uniform; // the loose one whose parts are being added, if any
    size_t scalars_done;      // of that
} block;

const lab_value *wired_setting(const lab_settings *settings, const char *name) {
    for (size_t i = 0; i < settings->count; i++)
        if (strcmp(settings->items[i].name.text, name) == 0)
            return &settings->items[i].value;
    return NULL;
}

static const char *camera_value_name(wired_lab *wired, size_t camera, size_t builtin) {
    wired_source source = builtins[builtin].source;
    if (camera == 0)
        return builtins[builtin].name;
    if (source != WIRED_VIEW && source != WIRED_PROJECTION)
        return NULL;
    return ls_xasprintf(&wired->arena, "%s_%s", wired->cameras.items[camera].declared->name.text,
                        builtins[builtin].name);
}

static bool is_opengl_name(const block *from, const char *name, size_t builtin) {
    return from->shader->dialect == LS_DIALECT_OPENGL && builtins[builtin].in_opengl &&
           ls_token_among((ls_token){name, (uint32_t)strlen(name)}, builtins[builtin].in_opengl);
}

// Leaves the source at WIRED_NOTHING if the name is not a built-in one.
static bool find_builtin(const block *from, const char *name, wired_member *member,
                         ls_suggestion *suggestion) {
    wired_lab *wired = from->wired;
    for (size_t camera = 0; camera < wired->lab->cameras.count; camera++)
        for (size_t b = 0; b < LS_COUNT(builtins); b++) {
            const char *offered = camera_value_name(wired, camera, b);
            if (offered)
                ls_suggestion_offer(suggestion, offered);
            if (!offered || (strcmp(offered, name) != 0 && !is_opengl_name(from, name, b)))
                continue;
            member->source = builtins[b].source;
            member->camera = camera ? camera : from->pass->camera;
            size_t count = wire_scalar_count(&member->layout);
            return (count >= builtins[b].fewest && count <= builtins[b].most) ||
                   LS_FAIL_AT(
                       wired->error, ls_shader_place(from->shader, member->name),
                       "the built-in value '%s' is a %s", name,
                       builtins[b].fewest == 16 ? "mat4"
                       : builtins[b].most == 1
                           ? "single number"
                           : ls_glsl_type_name(LS_SCALAR_F32, (uint32_t)builtins[b].fewest, 1)
                                 .text);
        }
    return true;
}

static const lab_value *value_of_variable(wired_lab *wired, const char *name, ls_place place) {
    lab_expression *variable = LS_XNEW(&wired->arena, lab_expression);
    lab_value *value = LS_XNEW(&wired->arena, lab_value);
    *variable = (lab_expression){LAB_VARIABLE, place, .name = name};
    *value = (lab_value){.given = true, .place = place};
    *LS_XAPPEND(&wired->arena, &value->items) = variable;
    return value;
}

// A model's parts bring samplers of their own, which are those that have a whole state.
static bool may_filter_nearest(const wired_lab *wired, const wired_binding *bound) {
    for (size_t i = 0; i < wired->resources.samplers.count; i++) {
        const runner_sampler_resource *sampler = &wired->resources.samplers.items[i];
        if (sampler->state
                ? bound->is_model_texture && (sampler->state->magnify == LS_FILTER_NEAREST ||
                                              sampler->state->minify == LS_FILTER_NEAREST)
                : bound->binding.sampler == i + 1 && sampler->desc.filter == LS_FILTER_NEAREST)
            return true;
    }
    return false;
}

static const lab_value *has_nearest_filter(wired_lab *wired, const wired_pass *pass) {
    bool has = false;
    for (size_t i = 0; i < pass->bindings.count; i++)
        has |= may_filter_nearest(wired, &pass->bindings.items[i]);
    lab_value *value = LS_XNEW(&wired->arena, lab_value);
    *value = lab_value_of(&wired->arena, ls_integer(has));
    return value;
}

static bool fail_unaddressed(const block *from, const wired_member *member, const char *name) {
    wired_lab *wired = from->wired;
    if (member->layout.kind == LS_LAYOUT_ARRAY)
        for (size_t i = ls_address_count(&member->layout); i-- > 0;) {
            const char *each =
                ls_xasprintf(&wired->arena, "%s[%zu]", wire_renamed(from->pass, member->name), i);
            name = wired_buffer_named(wired, each) ? name : each;
        }
    wired_fail_missing(wired, (lab_name){name, ls_shader_place(from->shader, member->name)},
                       WIRED_BUFFERS);
    ls_text_append(wired->error->hint, sizeof wired->error->hint,
                   ". Or say in the pass's 'set' which buffer '%s' leads to", member->name);
    return false;
}

// A loose kernel goes on, so that one error can list all that it lacks.
static bool note_missing(const block *from, const wired_member *member) {
    static const char *const forms[] = {"", "N", "X,Y", "X,Y,Z", "X,Y,Z,W"};
    lack *missing = from->missing;
    ls_arena *arena = &from->wired->arena;
    size_t count = wire_scalar_count(&member->layout);
    if (!missing->hint) {
        missing->name = (lab_name){member->name, ls_shader_place(from->shader, member->name)};
        missing->hint = "give";
    }
    if (strlen(missing->hint) < sizeof from->wired->error->hint)
        missing->hint = ls_xasprintf(
            arena, "%s --set %s=%s", missing->hint, member->name,
            count < LS_COUNT(forms) ? forms[count] : ls_xasprintf(arena, "<%zu numbers>", count));
    return true;
}

static bool find_source(const block *from, wired_member *member) {
    wired_lab *wired = from->wired;
    const lab_pass *declared = from->pass->declared;
    const char *name = wire_renamed(from->pass, member->name);
    ls_place place = ls_shader_place(from->shader, member->name);
    ls_suggestion suggestion = {.wanted = name};
    if (from->shader->dialect == LS_DIALECT_OPENGL && from->home == WIRED_CONSTANT) {
        member->source = WIRED_VALUE; // its only constant is the translation's own
        member->value = has_nearest_filter(wired, from->pass);
        return true;
    }
    if (declared->ignores_lab_values) {
        member->per_object = strcmp(name, "model") == 0;
        return find_builtin(from, name, member, &suggestion);
    }
    bool is_unread = from->uniform && from->uniform->is_unread; // so it may be left at zero
    member->value = wired_setting(&declared->settings, member->name);
    if (!member->value && lab_find_variable(&(lab_scope){from->pass->names}, name))
        member->value = value_of_variable(wired, name, place);
    if (!member->value && from->shader->uses_addresses && member->home != WIRED_CONSTANT)
        member->value = wire_namesakes(wired, name, &member->layout, place);
    for (size_t i = 0; !member->value && i < declared->settings.count; i++)
        ls_suggestion_offer(&suggestion, declared->settings.items[i].name.text);
    for (const lab_variable *variable = from->pass->names; !member->value && variable;
         variable = variable->outer)
        ls_suggestion_offer(&suggestion, variable->name);
    if (member->value)
        member->source = WIRED_VALUE;
    else if (!is_unread && !find_builtin(from, name, member, &suggestion))
        return false;
    if (!member->source && member->initial)
        member->source = WIRED_INITIAL;

    size_t givers = 0;
    for (size_t i = 0; i < declared->draw.objects.count; i++)
        givers += wired_setting(&declared->draw.objects.items[i].settings, member->name) != NULL;
    member->per_object =
        member->source == WIRED_MODEL || (givers && (member->source || !is_unread));
    if (member->source || is_unread || member->home == WIRED_CONSTANT ||
        (declared->kind == LAB_DRAW && givers == declared->draw.objects.count))
        return true;
    if (wire_innermost(&member->layout)->referent)
        return fail_unaddressed(from, member, name);
    if (!wired->lab->text && declared->kind == LAB_COMPUTE)
        return note_missing(from, member);
    (void)LS_FAIL_SUGGESTING(&suggestion, wired->error, place, "nothing gives '%s' a value%s", name,
                             givers ? " for some of the objects" : "");
    ls_text_append(wired->error->hint, sizeof wired->error->hint,
                   wired->lab->text
                       ? ". Or add '%s' to 'params' or to the pass's 'set', or rename it by 'bind'"
                       : ". Or give --set %s=VALUE",
                   name);
    return false;
}

// The stages of a draw share one block of push constants, and one uniform block at each binding.
static bool check_overlap(const block *from, const wired_member *member, bool *known) {
    for (size_t i = 0; member->home != WIRED_CONSTANT && i < from->pass->members.count; i++) {
        const wired_member *other = &from->pass->members.items[i];
        if (other->home != member->home || other->offset >= member->offset + member->layout.size ||
            member->offset >= other->offset + other->layout.size)
            continue;
        *known = other->offset == member->offset && other->layout.size == member->layout.size &&
                 other->layout.scalar == member->layout.scalar &&
                 strcmp(other->name, member->name) == 0;
        if (*known)
            return true;
        (void)LS_FAIL_AT(from->wired->error, ls_shader_place(from->shader, member->name),
                         "'%s' lies on the same bytes as '%s' in %s", member->name, other->name,
                         ls_path_name(other->shader->path));
        return LS_HINT(
            from->wired->error, "%s",
            member->home == WIRED_PUSH
                ? "all stages share one block of push constants: declare the same block in each"
                : "declare the same block in each stage, or give each block its own binding");
    }
    return true;
}

static bool add_member(void *user, const char *name, const ls_layout *leaf, uint32_t offset) {
    block *from = user;
    wired_member member = {name, from->shader, from->home, from->base + offset, *leaf};
    if (from->uniform && from->uniform->initial)
        member.initial = from->uniform->initial + from->scalars_done;
    from->scalars_done += wire_scalar_count(leaf);
    bool known = false;
    if (!check_overlap(from, &member, &known) || !find_source(from, &member))
        return false;
    const lab_draw *draw = &from->pass->declared->draw;
    for (size_t i = 0; i <= draw->objects.count; i++)
        if (!wire_take_addresses(from->wired, from->pass, &member,
                                 i ? wired_setting(&draw->objects.items[i - 1].settings, name)
                                   : member.value))
            return false;
    if (!known && (member.source || member.per_object))
        *LS_XAPPEND(&from->wired->arena, &from->pass->members) = member;
    return true;
}

static bool add_uniforms(block from, const ls_slot *slot) {
    if (!slot->is_loose)
        return wire_visit_leaves(from.wired, &slot->block, add_member, &from);
    for (size_t i = 0; i < slot->block.child_count; i++) {
        ls_layout alone = slot->block;
        from.uniform = alone.children += i;
        from.scalars_done = 0;
        alone.child_count = 1;
        if (!wire_visit_leaves(from.wired, &alone, add_member, &from))
            return false;
    }
    return true;
}

static bool add_members_of(wired_lab *wired, wired_pass *pass, const ls_shader *shader) {
    lack missing = {0};
    pass->push_size = LS_MAX(pass->push_size, (uint32_t)ls_round_up(shader->push.size, 4));
    if (!wire_visit_leaves(wired, &shader->push, add_member,
                           &(block){wired, pass, shader, &missing, WIRED_PUSH}))
        return false;
    for (const ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++)
        for (size_t i = 0; i < pass->bindings.count; i++) {
            const runner_binding *binding = &pass->bindings.items[i].binding;
            if (binding->at.buffer == RUNNER_UNIFORMS && binding->set == slot->set &&
                binding->binding == slot->binding &&
                !add_uniforms((block){wired, pass, shader, &missing, WIRED_UNIFORM,
                                      (uint32_t)binding->at.offset},
                              slot))
                return false;
        }
    for (size_t i = 0; i < shader->constant_count; i++) {
        const ls_specialization *constant = &shader->constants[i];
        ls_layout scalar = {.scalar = constant->scalar, .rows = 1, .columns = 1};
        if (constant->name[0] &&
            !add_member(&(block){wired, pass, shader, &missing, WIRED_CONSTANT}, constant->name,
                        &scalar, constant->id))
            return false;
    }
    return !missing.hint ||
           LS_FAIL_AT(wired->error, missing.name.place, "nothing gives '%s' a value",
                      missing.name.text) ||
           LS_HINT(wired->error, "%s", missing.hint);
}

static void find_overrides(wired_lab *wired, const wired_pass *pass, wired_object *object) {
    if (!object->declared->settings.count || pass->declared->ignores_lab_values)
        return;
    object->overrides = ls_xalloc(&wired->arena, pass->members.count, sizeof *object->overrides);
    for (size_t i = 0; i < pass->members.count; i++)
        object->overrides[i] =
            wired_setting(&object->declared->settings, pass->members.items[i].name);
}

bool wire_members(wired_lab *wired, wired_pass *pass) {
    for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++)
        if (pass->shaders[stage] && !add_members_of(wired, pass, pass->shaders[stage]))
            return false;
    for (size_t i = 0; i < pass->objects.count; i++)
        find_overrides(wired, pass, &pass->objects.items[i]);
    wire_series(wired, pass);
    return true;
}
