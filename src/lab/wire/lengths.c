// A specialization constant may size a block or an array of bindings, so a shader that has such
// is resized before anything is wired to it.
#include "shader/reflect/lengths.h"
#include "lab/wire/internal.h"

// A value that does not fit its constant is reported when the pass is planned.
const ls_shader *wire_resize(ls_arena *arena, const ls_shader *shader, const wired_pass *pass,
                             ls_error *error) {
    if (!shader->is_resizable || pass->declared->ignores_lab_values)
        return shader;
    const lab_scope scope = {pass->names, error};
    ls_constant *constants = ls_xalloc(arena, shader->constant_count + 1, sizeof *constants);
    size_t count = 0;
    for (size_t i = 0; i < shader->constant_count; i++) {
        const ls_specialization *constant = &shader->constants[i];
        const lab_value *value = wired_setting(&pass->declared->settings, constant->name);
        lab_expression name = {LAB_VARIABLE, .name = wire_renamed(pass, constant->name)};
        const lab_value variable = {.items = {&(const lab_expression *){&name}, 1}};
        if (!value && lab_find_variable(&scope, name.name))
            value = &variable;
        ls_number number;
        if (!value || lab_value_length(value, &scope) != 1 || !lab_value_is_fixed(value, &scope))
            continue;
        if (!lab_evaluate(value, &scope, &number))
            return NULL;
        constants[count++] = (ls_constant){constant->id, ls_number_real(number)};
    }
    return ls_shader_resize(shader, constants, count, arena, error);
}

bool wire_lengths(wired_lab *wired, wired_pass *pass) {
    for (size_t stage = 0; stage < LS_COUNT(pass->shaders); stage++)
        if (pass->shaders[stage] && !(pass->shaders[stage] = wire_resize(
                                          &wired->arena, pass->shaders[stage], pass, wired->error)))
            return false;
    return true;
}
