// SPIR-V from assembly and from hex, through SPIRV-Tools. Nothing invalid gets past here.
#include "amber/spirv/module.h"
#include "base/text.h"
#include "shader/validate.h"

// In C this header defines a global, which must not clash with another file's.
#define kDefaultMaxIdBound amber_default_id_bound // NOLINT(readability-identifier-naming)
#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

void amber_set_words(ls_arena *arena, amber_module *module, const uint32_t *words, size_t count) {
    module->words = memcpy(ls_xalloc(arena, count, sizeof *words), words, count * sizeof *words);
    module->word_count = count;
}

// `origins` has one for each instruction, if the module came from assembly.
static bool validate(const amber_module *module, const amber_origin *origins, ls_error *error) {
    size_t culprit = 0;
    if (ls_validate_spirv(module->words, module->word_count, &culprit, error))
        return true;
    ls_place place = module->place;
    if (origins && culprit - 1 < module->word_count)
        place.line = origins[culprit - 1].line;
    ls_error_locate(error, place);
    return false;
}

bool amber_validate(const amber_module *module, ls_error *error) {
    return (module->word_count && module->words[0] == SpvMagicNumber)
               ? validate(module, NULL, error)
               : LS_FAIL_AT(error, module->place, "SPIR-V begins with the bytes 03 02 23 07");
}

bool amber_assemble(ls_arena *arena, amber_module *module, uint32_t minor_version,
                    ls_error *error) {
    static const spv_target_env targets[] = {
        SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2, SPV_ENV_UNIVERSAL_1_3,
        SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5, SPV_ENV_UNIVERSAL_1_6};
    spv_context context = spvContextCreate(targets[minor_version]);
    spv_binary binary = NULL;
    spv_diagnostic problem = NULL;
    ls_place place = module->place;
    bool ok =
        spvTextToBinary(context, place.text, strlen(place.text), &binary, &problem) == SPV_SUCCESS;
    if (ok) {
        amber_set_words(arena, module, binary->code, binary->wordCount);
    } else {
        place.line = problem ? (int)problem->position.line + 1 : place.line;
        place.column = problem ? (int)problem->position.column + 1 : 0;
        (void)LS_FAIL_AT(error, place, "%s", problem ? problem->error : "this does not assemble");
    }
    spvBinaryDestroy(binary);
    spvDiagnosticDestroy(problem);
    spvContextDestroy(context);
    if (!ok)
        return false;
    const amber_origin *origins = amber_find_origins(arena, module);
    return validate(module, origins, error) &&
           (amber_add_origins(arena, module, origins) || LS_FAIL_MEMORY(error));
}

// Byte by byte, the low one first.
bool amber_decode_hex(ls_arena *arena, amber_module *module, ls_error *error) {
    const char *text = module->place.text, *blanks = " \t\r\n";
    uint8_t *bytes = ls_xalloc(arena, strlen(text) / 4 + 1, sizeof(uint32_t));
    size_t count = 0;
    for (const char *at = text + strspn(text, blanks); *at;) {
        char *end = NULL;
        unsigned long byte = strtoul(at, &end, 16);
        if (end == at || byte > UINT8_MAX || !strchr(blanks, *end))
            return LS_FAIL_AT(error, ls_text_place(module->place.file, text, at),
                              "expected a byte in hex, such as 0x07");
        bytes[count++] = (uint8_t)byte;
        at = end + strspn(end, blanks);
    }
    module->words = (const void *)bytes;
    module->word_count = ls_ceil_div(count, sizeof(uint32_t));
    return amber_validate(module, error);
}
