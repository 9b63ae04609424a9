#include "shader/compile/hlsl.h"

#include "shader/compile/binary.h"
#include "shader/compile/compiler.h"
#include "shader/validate.h"

#include <stdlib.h>

// With no entry point in sight, a slip in the text is the likelier cause, and the compiler finds
// it.
static bool fail_no_entry(ls_compilation *state, ls_error *error) {
    ls_error slip = {0};
    ls_shader module = {0};
    ls_make_module(state, state->sources.items->text, &module, &slip);
    free((void *)module.words);
    if (slip.line && error)
        *error = slip;
    return !slip.line &&
           (LS_FAIL_IN(error, state->desc->path, "cannot tell this shader's stage") ||
            LS_HINT(error,
                    "give a function [numthreads], or an output of SV_Position or SV_Target; "
                    "or call it main, and name the file like k.frag.hlsl"));
}

static bool choose_function(ls_compilation *state, const char *text, ls_shader *module,
                            ls_error *error) {
    const ls_shader_names *wanted = &state->extras->entries;
    ls_entries entries = {0};
    bool ok =
        ls_find_hlsl_entries(text, state->desc, wanted, &state->sources.arena, &entries, error) &&
        (entries.count || fail_no_entry(state, error));
    const ls_entry *entry =
        ok ? ls_choose_entry(&entries, state->desc, wanted, &module->stages_of_file, error) : NULL;
    module->has_other_entries = entries.count > 1;
    if (entry) {
        state->entry = entry->name;
        state->stage = entry->stage;
    }
    free(entries.items);
    return entry != NULL;
}

// The text compiled without its marks.
static bool explain_marks(ls_error *error) {
    if (!error || error->status != LS_ERROR_INPUT)
        return false;
    error->line %= LS_HLSL_MARKED_LINE;
    return LS_HINT(error, "Lockstep rewrites mul, sign and `*` of matrices, to give Direct3D's "
                          "results. If a function of your own is called mul, rename it; else "
                          "compile with `dxc -spirv`, and give the .spv file");
}

// glslang knows HLSL less well than GLSL, so what it makes is validated. The text is first compiled
// as it is written, for the sake of the errors' lines.
static bool make_module(ls_compilation *state, const char *text, ls_shader *module,
                        ls_error *error) {
    char *marked = NULL;
    ls_spirv_writer edited = {0};
    bool ok = ls_make_module(state, state->sources.items->text, module, error) &&
              (ls_mark_hlsl(text, &marked) || LS_FAIL_MEMORY(error)) &&
              (!marked || ls_make_module(state, marked, module, error) || explain_marks(error)) &&
              ls_validate_spirv(module->words, module->word_count, &(size_t){0}, error) &&
              (!marked ||
               ls_spirv_take(module, &edited,
                             ls_mend_hlsl_products(module, &state->sources, &edited, error))) &&
              ((ls_spirv_take(module, &edited, ls_guard_hlsl_calls(module, &edited)) &&
                ls_spirv_take(module, &edited, ls_branch_hlsl_choices(module, &edited))) ||
               LS_FAIL_MEMORY(error));
    free(marked);
    return ok;
}

// glslang's byte-address buffers are not valid after SPIR-V 1.3.
ls_shader *ls_shader_from_hlsl(const ls_shader_desc *desc, const ls_shader_extras *extras,
                               ls_files *files, ls_error *error) {
    ls_compilation state = {
        desc, extras, files, 3, .stage = LS_STAGE_COMPUTE, .entry = "main", .is_hlsl = true};
    ls_shader module = {0}, *shader = NULL;
    char *text = ls_read_sources(&state, desc->path, error) ? ls_preprocess(&state, error) : NULL;
    if (text && choose_function(&state, text, &module, error) &&
        make_module(&state, text, &module, error))
        shader = ls_shader_import(
            &module, &(ls_import){{state.entry, state.stage}, true, extras->is_wired_by_name, text},
            error);
    if (!shader)
        ls_error_locate(error, (ls_place){.file = desc->path});
    free((void *)module.words);
    free(text);
    ls_sources_finish(&state.sources);
    return shader;
}
