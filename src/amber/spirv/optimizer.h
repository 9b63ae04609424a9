// SPIRV-Tools' optimizer, which has no interface in C.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// `flags` are as spirv-opt takes them. The result is for the caller to free; if there is none,
// `message` says why.
uint32_t *amber_optimize(const uint32_t *words, size_t *count, const char *const *flags,
                         size_t flag_count, char *message, size_t message_size);

#ifdef __cplusplus
}
#endif
