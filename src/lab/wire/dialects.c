// What follows for the whole lab from the dialects of its passes.
#include "lab/wire/internal.h"
#include "shader/opengl/dialect.h"

static bool has_own_vulkan_shader(const wired_pass *pass) {
    for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++) {
        const ls_shader *shader = pass->shaders[stage];
        if (shader && shader->dialect == LS_DIALECT_VULKAN && !shader->is_adapted)
            return true;
    }
    return false;
}

static bool can_tell_up_from_down(const ls_shader *shader) {
    for (const ls_slot *slot = shader->slots; slot < shader->slots + shader->slot_count; slot++)
        if (slot->used && slot->dimensions == 2 && !slot->cube)
            return true;
    return shader->writes_position || shader->input_count ||
           ls_shader_place(shader, "gl_FragCoord").line;
}

// Both APIs take such a shader, and each would draw the other's picture upside down. A submission
// follows its assignment, and any shader that is plainly Vulkan's speaks for its lab. Format 1 of
// labs defines it as Vulkan's, and stored labs rely on that; loose files have nothing to go by.
static bool check_no_doubt(wired_lab *wired, const wired_pass *pass) {
    for (size_t stage = 0; !pass->declared->submitted && stage < LS_COUNT(pass->shaders); stage++) {
        const ls_shader *shader = pass->shaders[stage];
        if (!shader || shader->dialect != LS_DIALECT_EITHER ||
            !ls_names_profile(shader->source, "core compatibility es") ||
            !can_tell_up_from_down(shader))
            continue;
        static const char doubt[] =
            "this could be for Vulkan, where y points down, or for OpenGL, where it points up";
        static const char cure[] = "write `#version 450` for Vulkan, or `#version 410 core` for "
                                   "OpenGL; either may use all of GLSL 4.50";
        ls_place place = ls_shader_place(shader, "version");
        if (!wired->lab->text)
            return LS_FAIL_AT(wired->error, place, "%s", doubt) ||
                   LS_HINT(wired->error, "%s", cure);
        ls_warn(wired->request->warnings, place, "%s, and a lab reads it as Vulkan's: %s", doubt,
                cure);
    }
    return true;
}

static bool writes_image(const wired_pass *pass, runner_id image) {
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++)
        if (pass->colors[i] == image)
            return true;
    for (size_t i = 0; i < pass->bindings.count; i++)
        if (pass->bindings.items[i].writes && pass->bindings.items[i].binding.image == image)
            return true;
    return false;
}

static bool opengl_writes(const wired_lab *wired, runner_id image) {
    for (size_t i = 0; i < wired->passes.count; i++)
        if (wired->passes.items[i]->has_opengl && writes_image(wired->passes.items[i], image))
            return true;
    return false;
}

bool wire_dialects(wired_lab *wired) {
    runner_id screen = wired->images.items[0].id;
    bool has_vulkan = false, is_opaque = opengl_writes(wired, screen);
    for (size_t i = 0; i < wired->passes.count; i++) {
        const wired_pass *pass = wired->passes.items[i];
        has_vulkan |= has_own_vulkan_shader(pass);
        if (pass->swaps_images && (pass->swap[0] == screen || pass->swap[1] == screen))
            is_opaque |= opengl_writes(wired, pass->swap[pass->swap[0] == screen]);
    }
    wired->resources.opaque_screen = is_opaque ? screen : 0;
    for (size_t i = 0; !has_vulkan && i < wired->passes.count; i++)
        if (!check_no_doubt(wired, wired->passes.items[i]))
            return false;
    return true;
}
