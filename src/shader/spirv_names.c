#include "shader/spirv_names.h"

#include <stdio.h>

typedef struct row {
    uint32_t number;
    const char *name;
} row;

// clang-format off
static const row *const tables[] = {
    [LS_SPIRV_OPCODE] = (const row[]){
#include "spirv/opcodes.inc"
        {0}},
    [LS_SPIRV_CAPABILITY] = (const row[]){
#include "spirv/capabilities.inc"
        {0}},
    [LS_SPIRV_STORAGE_CLASS] = (const row[]){
#include "spirv/storage_classes.inc"
        {0}},
    [LS_SPIRV_EXECUTION_MODEL] = (const row[]){
#include "spirv/execution_models.inc"
        {0}},
};
// clang-format on

ls_spirv_name ls_name_in_spirv(ls_spirv_kind kind, uint32_t number) {
    const row *at = tables[kind];
    while (at->name && at->number != number)
        at++;
    ls_spirv_name name;
    if (at->name)
        snprintf(name.text, sizeof name.text, "%s", at->name);
    else
        snprintf(name.text, sizeof name.text, "number %u", number);
    return name;
}
