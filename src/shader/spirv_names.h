// What SPIR-V's own header calls its numbers, so that a refusal can name what it refuses.
#pragma once

#include <stdint.h>

typedef enum ls_spirv_kind {
    LS_SPIRV_OPCODE,
    LS_SPIRV_CAPABILITY,
    LS_SPIRV_STORAGE_CLASS,
    LS_SPIRV_EXECUTION_MODEL,
} ls_spirv_kind;

// One that is newer than the header goes by its number.
typedef struct ls_spirv_name {
    char text[80];
} ls_spirv_name;

ls_spirv_name ls_name_in_spirv(ls_spirv_kind kind, uint32_t number);
