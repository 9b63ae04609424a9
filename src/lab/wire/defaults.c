// Supplies the stages that loose files leave out.
#include "base/system.h"
#include "lab/wire/internal.h"
#include "shader/opengl/dialect.h"

#include <ctype.h>

// Tells a default shader where its neighbour has each attribute, as NORMAL_AT and NORMAL_TYPE.
static bool define_varyings(wired_lab *wired, const ls_shader *neighbour, bool feeds_it,
                            ls_defines *macros) {
    const ls_varying *varyings = feeds_it ? neighbour->inputs : neighbour->outputs;
    bool taken[MEDIA_ATTRIBUTE_COUNT] = {0};
    for (size_t i = 0; i < (feeds_it ? neighbour->input_count : neighbour->output_count); i++) {
        const ls_varying *varying = &varyings[i];
        media_attribute attribute = lab_attribute_of_varying(varying);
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
    ls_defines macros = {0};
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
    ls_shader *shader = wire_compile(wired, pass, path, stage, &macros, false);
    if (shader)
        shader->is_adapted = neighbour;
    pass->shaders[stage] = shader;
    return shader;
}

bool wire_complete_stages(wired_lab *wired, wired_pass *pass) {
    const lab_draw *draw = &pass->declared->draw;
    const ls_shader **shaders = pass->shaders;
    if (draw->has_default_shaders)
        return (shaders[LS_STAGE_VERTEX] ||
                add_default(wired, pass, LS_STAGE_VERTEX, "default.vert")) &&
               (shaders[LS_STAGE_FRAGMENT] ||
                add_default(wired, pass, LS_STAGE_FRAGMENT, "default.frag"));
    if (!shaders[LS_STAGE_VERTEX] && shaders[LS_STAGE_FRAGMENT] &&
        !shaders[LS_STAGE_FRAGMENT]->entry && ls_is_shadertoy(shaders[LS_STAGE_FRAGMENT]->source))
        return add_default(wired, pass, LS_STAGE_VERTEX, "default.vert");
    if (!shaders[LS_STAGE_VERTEX])
        return LS_FAIL_AT(wired->error, pass->declared->place,
                          "'draw' needs a vertex shader, a .vert file");
    return shaders[LS_STAGE_FRAGMENT] || !draw->targets.count ||
           LS_FAIL_AT(wired->error, pass->declared->place,
                      "'draw' needs a fragment shader, a .frag file, unless its 'target' is none");
}
