// Compiles each pass's shaders with its macros, and supplies the stages that loose files leave out.
#include "base/system.h"
#include "lab/wire/internal.h"
#include "shader/opengl/dialect.h"

#include <ctype.h>
#include <string.h>

typedef LS_VECTOR(ls_define) defines;

static const char *with_macros(wired_lab *wired, const char *text, const defines *macros) {
    size_t size = strlen(text) + 1;
    for (size_t i = 0; i < macros->count; i++)
        size += strlen(macros->items[i].name) + strlen(macros->items[i].value) + strlen("\n=");
    char *whole = ls_xalloc(&wired->arena, size, 1), *end = stpcpy(whole, text);
    for (size_t i = 0; i < macros->count; i++)
        end += sprintf(end, "\n%s=%s", macros->items[i].name, macros->items[i].value);
    return whole;
}

static ls_shader *compile(wired_lab *wired, const wired_pass *pass, lab_name path,
                          const defines *macros, bool is_submitted) {
    ls_stage stage = pass->declared->kind == LAB_DRAW ? LS_STAGE_FROM_PATH : LS_STAGE_COMPUTE;
    const char *key = with_macros(wired,
                                  ls_xasprintf(&wired->arena, "%d %d %d %s", (int)stage,
                                               pass->has_opengl, is_submitted, path.text),
                                  macros);
    for (size_t i = 0; i < wired->shaders.count; i++)
        if (strcmp(wired->shaders.items[i].key, key) == 0)
            return wired->shaders.items[i].shader;

    const lab_request *request = wired->request;
    ls_shader_desc desc = {path.text,     NULL,
                           stage,         macros->items,
                           macros->count, request->device ? request->device->features : 0};
    ls_shader *shader = (pass->has_opengl ? ls_shader_compile_beside_opengl : ls_shader_compile)(
        &desc, is_submitted ? request->submission : request->files, wired->error);
    if (wire_found(wired, path, shader))
        *LS_XAPPEND(&wired->arena, &wired->shaders) = (wired_shader){key, shader};
    return shader;
}

// An expression of the parameters becomes its value. Anything else is GLSL, and stays as written.
static bool define(wired_lab *wired, const wired_pass *pass, const lab_pair *pair,
                   defines *macros) {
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
        if (is_ours && number.is_integer && !ls_number_fits(LS_I32, number) &&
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

// Tells a default shader where its neighbour has each attribute, as NORMAL_AT and NORMAL_TYPE.
static bool define_varyings(wired_lab *wired, const ls_shader *neighbour, bool feeds_it,
                            defines *macros) {
    const ls_varying *varyings = feeds_it ? neighbour->inputs : neighbour->outputs;
    bool taken[MEDIA_ATTRIBUTE_COUNT] = {0};
    for (size_t i = 0; i < (feeds_it ? neighbour->input_count : neighbour->output_count); i++) {
        const ls_varying *varying = &varyings[i];
        media_attribute attribute = lab_attribute_of_name(varying->name);
        bool usable =
            attribute != MEDIA_ATTRIBUTE_COUNT && !taken[attribute] &&
            (varying->used || feeds_it) && varying->scalar == LS_SCALAR_F32 &&
            varying->part_count == 1 &&
            varying->rows >= (media_attributes[attribute].components == 2 || feeds_it ? 2 : 3);
        if (!usable && feeds_it) {
            (void)LS_FAIL_AT(wired->error, ls_shader_place(neighbour, varying->name),
                             "the default vertex shader does not write '%s'", varying->name);
            return LS_HINT(wired->error,
                           "it offers the float vectors position, normal, uv, color and "
                           "tangent; for more, give a .vert file too");
        }
        if (!usable)
            continue;
        taken[attribute] = true;
        char *upper = ls_xstrdup(&wired->arena, media_attributes[attribute].name);
        for (char *c = upper; *c; c++)
            *c = (char)toupper((unsigned char)*c);
        *LS_XAPPEND(&wired->arena, macros) =
            (ls_define){ls_xasprintf(&wired->arena, "%s_AT", upper),
                        ls_xasprintf(&wired->arena, "%u", varying->location)};
        *LS_XAPPEND(&wired->arena, macros) =
            (ls_define){ls_xasprintf(&wired->arena, "%s_TYPE", upper),
                        ls_xasprintf(&wired->arena, "vec%u", varying->rows)};
    }
    return true;
}

static bool add_default(wired_lab *wired, wired_pass *pass, ls_stage stage, const char *file) {
    const ls_shader *geometry = pass->shaders[LS_STAGE_GEOMETRY];
    bool is_vertex = stage == LS_STAGE_VERTEX;
    const ls_shader *neighbour =
        geometry ? geometry : pass->shaders[is_vertex ? LS_STAGE_FRAGMENT : LS_STAGE_VERTEX];
    defines macros = {0};
    char folder[LS_PATH_MAX];
    if (!pass->declared->draw.objects.items[0].mesh)
        *LS_XAPPEND(&wired->arena, &macros) = (ls_define){"NO_MESH", "1"};
    if (neighbour)
        *LS_XAPPEND(&wired->arena, &macros) = (ls_define){"ADAPTED", "1"};
    if (neighbour && neighbour->dialect == LS_DIALECT_OPENGL)
        *LS_XAPPEND(&wired->arena, &macros) = (ls_define){"BESIDE_OPENGL", "1"};
    if (!ls_find_data_folder(folder, wired->error) ||
        (neighbour && !define_varyings(wired, neighbour, is_vertex, &macros)))
        return false;
    lab_name path = {ls_xasprintf(&wired->arena, "%s/shaders/defaults/%s", folder, file)};
    ls_shader *shader = compile(wired, pass, path, &macros, false);
    if (shader)
        shader->is_adapted = neighbour;
    pass->shaders[stage] = shader;
    return shader;
}

static bool complete_stages(wired_lab *wired, wired_pass *pass) {
    const lab_draw *draw = &pass->declared->draw;
    const ls_shader **shaders = pass->shaders;
    if (draw->has_default_shaders)
        return (shaders[LS_STAGE_VERTEX] ||
                add_default(wired, pass, LS_STAGE_VERTEX, "default.vert")) &&
               (shaders[LS_STAGE_FRAGMENT] ||
                add_default(wired, pass, LS_STAGE_FRAGMENT, "default.frag"));
    if (!shaders[LS_STAGE_VERTEX] && shaders[LS_STAGE_FRAGMENT] &&
        ls_is_shadertoy(shaders[LS_STAGE_FRAGMENT]->source))
        return add_default(wired, pass, LS_STAGE_VERTEX, "default.vert");
    if (!shaders[LS_STAGE_VERTEX])
        return LS_FAIL_AT(wired->error, pass->declared->place,
                          "'draw' needs a vertex shader, a .vert file");
    return shaders[LS_STAGE_FRAGMENT] || !draw->targets.count ||
           LS_FAIL_AT(wired->error, pass->declared->place,
                      "'draw' needs a fragment shader, a .frag file, unless its 'target' is none");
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

static bool compile_stages(wired_lab *wired, wired_pass *pass, const defines *macros) {
    const lab_pass *declared = pass->declared;
    bool is_draw = declared->kind == LAB_DRAW;
    memset(pass->shaders, 0, sizeof pass->shaders);
    for (size_t i = 0; i < declared->shaders.count; i++) {
        lab_name path = declared->shaders.items[i];
        ls_stage stage = ls_stage_of_path(path.text);
        stage = !is_draw && (!stage || ls_path_has_extension(path.text, ".glsl")) ? LS_STAGE_COMPUTE
                                                                                  : stage;
        if (!stage || is_draw == (stage == LS_STAGE_COMPUTE))
            return LS_FAIL_AT(wired->error, path.place, "%s, and '%s' is not one",
                              is_draw
                                  ? "a draw takes .vert, .geom and .frag files, or .vs, .gs and .fs"
                                  : "'compute' takes a .comp file",
                              ls_path_name(path.text));
        if (pass->shaders[stage])
            return LS_FAIL_AT(wired->error, path.place, "'%s' is a second %s shader for this draw",
                              ls_path_name(path.text), ls_stage_name(stage));
        pass->shaders[stage] = compile(wired, pass, path, macros, declared->submitted >> i & 1);
        if (!pass->shaders[stage])
            return false;
        wired->needs |= pass->shaders[stage]->needs;
    }
    return true;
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
        const char *text = pass->shaders[stage] ? pass->shaders[stage]->source : "";
        leans |= ls_glsl_version(text) < 450 && ls_names_profile(text, "core");
    }
    return leans && !has_dialect(pass, LS_DIALECT_VULKAN) && !pass->declared->submitted &&
           !pass->shows_stage;
}

bool wire_shaders(wired_lab *wired, wired_pass *pass) {
    const lab_pass *declared = pass->declared;
    defines macros = {0};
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
    if (!pass->shows_stage)
        wired->measured.items[pass->result].has_geometry_shader = pass->shaders[LS_STAGE_GEOMETRY];
    warn_of_unwritten_targets(wired, pass);
    return declared->kind != LAB_DRAW || complete_stages(wired, pass);
}
