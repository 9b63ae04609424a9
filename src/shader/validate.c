#include "shader/validate.h"

// In C this header defines a global, which must not clash with another file's.
#define kDefaultMaxIdBound ls_validate_id_bound // NOLINT(readability-identifier-naming)
#include <spirv-tools/libspirv.h>

#include <string.h>

bool ls_validate_spirv(const uint32_t *words, size_t word_count, size_t *culprit, ls_error *error) {
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    spv_validator_options options = spvValidatorOptionsCreate();
    spv_diagnostic problem = NULL;
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spvValidatorOptionsSetWorkgroupScalarBlockLayout(options, true);
    bool ok = spvValidateWithOptions(context, options, &(spv_const_binary_t){words, word_count},
                                     &problem) == SPV_SUCCESS;
    *culprit = problem ? problem->position.index : 0;
    const char *text = problem ? problem->error : "";
    size_t length = strcspn(text, "\n");
    const char *list = length && text[length - 1] == ':' && text[length] ? text + length + 1 : "";
    if (!ok)
        (void)LS_FAIL(error, LS_ERROR_INPUT, "this SPIR-V is not valid for Vulkan: %.*s%s%.*s",
                      (int)length, text, list[0] ? " " : "", (int)strcspn(list, "\n"), list);
    spvDiagnosticDestroy(problem);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return ok;
}
