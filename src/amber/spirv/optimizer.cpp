#include "amber/spirv/optimizer.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <spirv-tools/optimizer.hpp>

uint32_t *amber_optimize(const uint32_t *words, size_t *count, const char *const *flags,
                         size_t flag_count, char *message, size_t message_size) {
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_3);
    optimizer.SetMessageConsumer(
        [=](spv_message_level_t, const char *, const spv_position_t &, const char *text) {
            std::snprintf(message, message_size, "%s", text);
        });
    spvtools::OptimizerOptions options;
    options.set_run_validator(false); // the caller's has the device's rules for layouts
    std::vector<uint32_t> result;
    if (!optimizer.RegisterPassesFromFlags({flags, flags + flag_count}) ||
        !optimizer.Run(words, *count, &result, options))
        return nullptr;
    *count = result.size();
    auto *copy = static_cast<uint32_t *>(std::malloc(*count * sizeof *words));
    if (copy)
        std::copy(result.begin(), result.end(), copy);
    return copy;
}
