#include "shader/limits/structs.h"

#include "shader/shader.h"

#include <stdlib.h>

typedef struct ls_struct {
    ls_token name;
    size_t first, end; // among the member types
    size_t size;       // with the members of its members; 0 until it is asked
} ls_struct;

static bool take_member(ls_structs *structs, ls_token token) {
    structs->is_inside = !ls_token_is(token, "}");
    if (ls_token_among(structs->last[0], "{ ; lowp mediump highp"))
        structs->type = token;
    if (ls_token_among(token, ", ;") && !LS_PUSH(&structs->member_types, structs->type))
        return false;
    structs->all.items[structs->all.count - 1].end = structs->member_types.count;
    return true;
}

bool ls_structs_take(ls_structs *structs, ls_token token, ls_error *error) {
    bool ok = !structs->is_inside || take_member(structs, token);
    if (ls_token_is(token, "{") && ls_token_is(structs->last[1], "struct")) {
        if (structs->all.count == LS_STRUCT_LIMIT)
            return LS_FAIL(error, LS_ERROR_INPUT, "more structs than the limit of %d",
                           LS_STRUCT_LIMIT);
        ok = ok &&
             LS_PUSH(&structs->all, (ls_struct){structs->last[0], structs->member_types.count});
        structs->is_inside = true;
    }
    structs->last[1] = structs->last[0];
    structs->last[0] = token;
    return ok || LS_FAIL_MEMORY(error);
}

static size_t measure(ls_structs *structs, ls_struct *subject) {
    if (subject->size)
        return subject->size;
    size_t size = subject->size = 1; // for one that holds itself, which the compiler will refuse
    for (size_t i = subject->first; i < subject->end && size <= LS_MEMBER_LIMIT; i++) {
        size_t largest = 1;
        for (size_t k = 0; k < structs->all.count; k++)
            if (ls_tokens_equal(structs->all.items[k].name, structs->member_types.items[i])) {
                size_t inner = measure(structs, &structs->all.items[k]);
                largest = LS_MAX(largest, inner);
            }
        size += largest;
    }
    return subject->size = size;
}

bool ls_structs_check(ls_structs *structs, ls_error *error) {
    for (size_t i = 0; i < structs->all.count; i++) {
        ls_struct *subject = &structs->all.items[i];
        if (measure(structs, subject) > LS_MEMBER_LIMIT)
            return LS_FAIL(
                error, LS_ERROR_INPUT,
                "with the structs inside it, '%.*s' has more members than the limit of %d",
                (int)subject->name.length, subject->name.text, LS_MEMBER_LIMIT);
    }
    return true;
}

void ls_structs_finish(ls_structs *structs) {
    free(structs->all.items);
    free(structs->member_types.items);
}
