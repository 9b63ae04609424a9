// How many members a shader's structs come to. The compiler visits each one, so forty structs that
// each hold the last twice would keep it busy for days.
#pragma once

#include "base/error.h"
#include "shader/tokens.h"

// Zeros are empty.
typedef struct ls_structs {
    LS_VECTOR(struct ls_struct) all;
    ls_tokens member_types;
    ls_token last[2]; // the latest first
    ls_token type;    // of the members being read
    bool is_inside;
} ls_structs;

// Takes every token of every file. Its errors have no place yet.
bool ls_structs_take(ls_structs *structs, ls_token token, ls_error *error);
bool ls_structs_check(ls_structs *structs, ls_error *error);

void ls_structs_finish(ls_structs *structs);
