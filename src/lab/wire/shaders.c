// Compiles each pass's shaders with its macros.
#include "lab/wire/internal.h"
#include "shader/opengl/dialect.h"

#include <string.h>

bool wire_lists_shader(const lab_pass *pass, const ls_shader *shader) {
    for (size_t i = 0; shader && i < pass->shaders.count; i++)
        if (strcmp(pass->shaders.items[i].text, shader->path) == 0)
            return true;
    return false;
}

static const char *key_of(wired_lab *wired, const char *text, const ls_defines *macros,
                          const ls_shader_names *entries) {
    size_t size = strlen(text) + 1;
    for (size_t i = 0; i < macros->count; i++)
        size += strlen(macros->items[i].name) + strlen(macros->items[i].value) + strlen("\n=");
    for (size_t i = 0; i < entries->count; i++)
        size += strlen(entries->items[i]) + strlen("\n");
    char *whole = ls_xalloc(&wired->arena, size, 1), *end = stpcpy(whole, text);
    for (size_t i = 0; i < macros->count; i++)
        end += sprintf(end, "\n%s=%s", macros->items[i].name, macros->items[i].value);
    for (size_t i = 0; i < entries->count; i++)
        end += sprintf(end, "\n%s", entries->items[i]);
    return whole;
}

ls_shader *wire_compile(wired_lab *wired, const wired_pass *pass, lab_name path, ls_stage stage,
                        const ls_defines *macros, bool is_submitted) {
    const lab_request *request = wired->request;
    ls_shader_extras extras = {request->compiler.folders, .is_beside_opengl = pass->has_opengl,
                               .is_wired_by_name = true};
    for (size_t i = 0; i < pass->declared->entries.count; i++)
        *LS_XAPPEND(&wired->arena, &extras.entries) = pass->declared->entries.items[i].text;
    const char *key = key_of(wired,
                             ls_xasprintf(&wired->arena, "%d %d %d %s", (int)stage,
                                          pass->has_opengl, is_submitted, path.text),
                             macros, &extras.entries);
    for (size_t i = 0; i < wired->shaders.count; i++)
        if (strcmp(wired->shaders.items[i].key, key) == 0)
            return wired->shaders.items[i].shader;

    ls_shader_desc desc = {path.text,     NULL,
                           stage,         macros->items,
                           macros->count, request->device ? request->device->features : 0};
    ls_shader *shader = ls_shader_compile(
        &desc, &extras, is_submitted ? request->submission : request->files, wired->error);
    if (wire_found(wired, path, shader))
        *LS_XAPPEND(&wired->arena, &wired->shaders) = (wired_shader){key, shader};
    return shader;
}

// An expression of the parameters becomes its value. Anything else is GLSL, and stays as written.
static bool define(wired_lab *wired, const wired_pass *pass, const lab_pair *pair,
                   ls_defines *macros) {
    lab_value value = {0};
    ls_number number = {0};
    const lab_scope scope = {pass->names, wired->error};
    const char *text = pair->value.text;
    if (lab_value_parse(&wired->arena, text, pair->value.place, &value, NULL) &&
        lab_value_length(&value, &scope) == 1) {
        bool is_fixed = lab_value_is_fixed(&value, &scope),
             is_ours = lab_evaluate(&value, &scope, &number);
        if (is_fixed != is_ours)
            return is_ours && LS_FAIL_AT(wired->error, pair->value.place,
                                         "a shader is compiled once, so a macro cannot "
                                         "follow a loop's index; 'set' a constant instead");
        ls_digits digits = ls_number_format(LS_F64, number);
        if (is_ours && (number.is_integer || number.is_huge) && !ls_number_fits(LS_I32, number) &&
            !ls_number_fits(LS_U32, number))
            return LS_FAIL_AT(wired->error, pair->value.place,
                              "a macro's integer has 32 bits, which cannot hold %s", digits.text) ||
                   LS_HINT(wired->error, "write it as a real, or 'set' a push constant instead");
        const char *suffix = number.is_integer            ? (number.integer > INT32_MAX ? "u" : "")
                             : strpbrk(digits.text, ".e") ? ""
                                                          : ".0";
        text = is_ours ? ls_xasprintf(&wired->arena, digits.text[0] == '-' ? "(%s%s)" : "%s%s",
                                      digits.text, suffix)
                       : text;
    }
    *LS_XAPPEND(&wired->arena, macros) = (ls_define){pair->name.text, text};
    return true;
}

static void warn_of_unwritten_targets(wired_lab *wired, const wired_pass *pass) {
    const ls_shader *fragment = pass->shaders[LS_STAGE_FRAGMENT];
    const lab_names *targets = &pass->declared->draw.targets;
    for (uint32_t location = 0; fragment && !pass->shows_stage && location < targets->count;
         location++) {
        bool written =
            fragment->needs & LS_FEATURE_GRAPHICS_STORES; // then it may be run only for that
        for (size_t i = 0; i < fragment->output_count; i++)
            written |= fragment->outputs[i].location == location && fragment->outputs[i].used;
        if (!written && pass->declared->draw.state.colors[location].protected_channels != 0xF)
            ls_warn(
                wired->request->warnings, ls_shader_place(fragment, "main"),
                "nothing is written to an output at location %u, so this draws no colour on '%s'",
                location, targets->items[location].text);
    }
}

// The shaders that show a draw's stages are ours, and -D is not meant for them.
static ls_shader *compile_listed(wired_lab *wired, const wired_pass *pass, size_t index,
                                 ls_stage stage, const ls_defines *own) {
    lab_name path = pass->declared->shaders.items[index];
    const ls_defines *given = &wired->request->compiler.defines;
    bool is_users = !pass->shows_stage || wire_lists_shader(wired->stages.subject->declared,
                                                            &(ls_shader){.path = path.text});
    ls_defines macros = {0};
    for (size_t i = 0; is_users && i < given->count; i++)
        *LS_XAPPEND(&wired->arena, &macros) = given->items[i];
    for (size_t i = 0; i < own->count; i++)
        if (!is_users || !ls_find_define(given, own->items[i].name))
            *LS_XAPPEND(&wired->arena, &macros) = own->items[i];
    return wire_compile(wired, pass, path, stage, &macros, pass->declared->submitted >> index & 1);
}

static bool fail_stage(wired_lab *wired, const lab_pass *declared, lab_name path) {
    return LS_FAIL_AT(wired->error, path.place, "%s, and '%s' is not one",
                      declared->kind == LAB_DRAW
                          ? "a draw takes .vert, .geom and .frag files, or .vs, .gs and .fs"
                          : "'compute' takes a .comp file",
                      ls_path_name(path.text));
}

// A file of several stages is left until the others have given theirs.
static bool compile_file(wired_lab *wired, wired_pass *pass, size_t index, const ls_defines *macros,
                         uint32_t *stages_left) {
    lab_name path = pass->declared->shaders.items[index];
    bool is_draw = pass->declared->kind == LAB_DRAW;
    ls_stage named = ls_stage_of_path(path.text);
    bool is_wrong =
        is_draw ? !named || named == LS_STAGE_COMPUTE
                : named && named != LS_STAGE_COMPUTE && !ls_path_has_extension(path.text, ".glsl");
    if (is_wrong && !ls_path_has_entry_points(path.text))
        return fail_stage(wired, pass->declared, path);
    const ls_shader *shader =
        compile_listed(wired, pass, index, is_draw ? LS_STAGE_FROM_PATH : LS_STAGE_COMPUTE, macros);
    if (!shader)
        return false;
    if (is_draw && shader->stage == LS_STAGE_COMPUTE)
        return LS_FAIL_AT(wired->error, path.place, "'%s' is a compute shader, and this is a draw",
                          ls_path_name(path.text));
    if (is_draw && shader->stages_of_file & ~(1U << shader->stage | 1U << LS_STAGE_COMPUTE)) {
        *stages_left = shader->stages_of_file;
        return true;
    }
    if (pass->shaders[shader->stage])
        return LS_FAIL_AT(wired->error, path.place, "'%s' is a second %s shader for this draw",
                          ls_path_name(path.text), ls_stage_name(shader->stage));
    pass->shaders[shader->stage] = shader;
    return true;
}

static bool compile_stages(wired_lab *wired, wired_pass *pass, const ls_defines *macros) {
    const lab_pass *declared = pass->declared;
    uint32_t *stages_left = ls_xalloc(&wired->arena, declared->shaders.count + 1, sizeof(uint32_t));
    memset(pass->shaders, 0, sizeof pass->shaders);
    for (size_t i = 0; i < declared->shaders.count; i++)
        if (!compile_file(wired, pass, i, macros, &stages_left[i]))
            return false;
    ls_stage last = declared->last_stage ? declared->last_stage : LS_STAGE_FRAGMENT;
    for (size_t i = 0; i < declared->shaders.count; i++)
        for (ls_stage stage = LS_STAGE_VERTEX; stage <= last; stage++)
            if (stages_left[i] >> stage & 1 && !pass->shaders[stage] &&
                !(pass->shaders[stage] = compile_listed(wired, pass, i, stage, macros)))
                return false;
    for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++)
        wired->needs |= pass->shaders[stage] ? pass->shaders[stage]->needs : 0;
    return true;
}

static bool check_entries(wired_lab *wired, const wired_pass *pass) {
    const lab_names *names = &pass->declared->entries;
    for (const lab_name *name = names->items; name < names->items + names->count; name++) {
        ls_suggestion suggestion = {.wanted = name->text};
        bool is_taken = false;
        for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++)
            if (pass->shaders[stage]) {
                const char *entry =
                    pass->shaders[stage]->entry ? pass->shaders[stage]->entry : "main";
                is_taken |= strcmp(entry, name->text) == 0;
                ls_suggestion_offer(&suggestion, entry);
            }
        if (!is_taken)
            return LS_FAIL_SUGGESTING(&suggestion, wired->error, name->place,
                                      "no stage of this pass has the entry point '%s'", name->text);
    }
    return true;
}

static void warn_of_idle_macros(wired_lab *wired, const wired_pass *pass) {
    const lab_names *files = &pass->declared->shaders;
    size_t compiled = 0;
    for (size_t i = 0; i < files->count; i++)
        compiled += ls_path_has_extension(files->items[i].text, ".spv");
    if (compiled && compiled == files->count &&
        (pass->declared->defines.count || wired->request->compiler.defines.count))
        ls_warn(wired->request->warnings, (ls_place){.file = files->items->text},
                "this is compiled already, so macros do nothing to it");
}

static bool has_dialect(const wired_pass *pass, ls_dialect dialect) {
    for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++)
        if (pass->shaders[stage] && pass->shaders[stage]->dialect == dialect)
            return true;
    return false;
}

// GLSL for Vulkan is all but always 4.50 or later.
static bool leans_to_opengl(const wired_pass *pass) {
    bool leans = false;
    for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++) {
        const char *text = pass->shaders[stage] && pass->shaders[stage]->source
                               ? pass->shaders[stage]->source
                               : "";
        leans |= ls_glsl_version(text) < 450 && ls_names_profile(text, "core");
    }
    return leans && !has_dialect(pass, LS_DIALECT_VULKAN) && !pass->declared->submitted &&
           !pass->shows_stage;
}

bool wire_shaders(wired_lab *wired, wired_pass *pass) {
    const lab_pass *declared = pass->declared;
    ls_defines macros = {0};
    for (size_t i = 0; i < declared->defines.count; i++)
        if (!define(wired, pass, &declared->defines.items[i], &macros))
            return false;
    if (!compile_stages(wired, pass, &macros))
        return false;
    // One stage that is plainly OpenGL's decides for those that could be either.
    pass->has_opengl |= has_dialect(pass, LS_DIALECT_OPENGL) || leans_to_opengl(pass);
    if (pass->has_opengl && has_dialect(pass, LS_DIALECT_EITHER) &&
        !compile_stages(wired, pass, &macros))
        return false;
    if (!pass->shows_stage) {
        if (!check_entries(wired, pass))
            return false;
        warn_of_idle_macros(wired, pass);
        wired->measured.items[pass->result].has_geometry_shader = pass->shaders[LS_STAGE_GEOMETRY];
    }
    warn_of_unwritten_targets(wired, pass);
    return declared->kind != LAB_DRAW || wire_complete_stages(wired, pass);
}
