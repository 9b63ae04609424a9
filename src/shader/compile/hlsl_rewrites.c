// Rewrites what glslang refuses or mistranslates. It knows no `unsigned int`, drops
// InterlockedCompareStore, and leaves the operands of a byte-address buffer's atomics signed, which
// is invalid. No line moves.
#include "shader/compile/hlsl.h"

#define UNUSED_RESULT "ls_unused_result"

typedef struct rewriter {
    LS_VECTOR(char) text;
    const char *copied; // up to here
    bool out_of_memory;
    int depth, argument; // within the call; the depth is 0 outside one
    int last_cast;       // the arguments from 1 to this become uints
    bool only_stores;
} rewriter;

static void put(rewriter *self, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        self->out_of_memory |= !LS_PUSH(&self->text, text[i]);
}

static void insert(rewriter *self, const char *at, const char *text) {
    put(self, self->copied, (size_t)(at - self->copied));
    put(self, text, strlen(text));
    self->copied = at;
}

static void begin_call(rewriter *self, ls_token name, bool is_method) {
    self->only_stores = ls_token_is(name, "InterlockedCompareStore");
    bool compares = self->only_stores || ls_token_is(name, "InterlockedCompareExchange");
    self->last_cast = is_method ? 1 + compares : 0;
    self->argument = 0;
    self->depth = 1;
    if (self->only_stores) {
        insert(self, name.text, "InterlockedCompareExchange");
        self->copied += name.length;
    }
}

static void go_on_in_call(rewriter *self, ls_token token) {
    self->depth += ls_token_is(token, "(") - ls_token_is(token, ")");
    if (self->depth && (self->depth > 1 || !ls_token_is(token, ",")))
        return;
    if (self->argument && self->argument <= self->last_cast)
        insert(self, token.text, ")");
    if (self->depth && self->argument++ < self->last_cast)
        insert(self, token.text + 1, "(uint)(");
    if (!self->depth && self->only_stores)
        insert(self, token.text, ", " UNUSED_RESULT);
}

static void respell_unsigned(rewriter *self, ls_token word) {
    ls_token next = ls_token_after(word);
    bool has_type = !next.starts_line && ls_token_among(next, "int int1 int2 int3 int4");
    insert(self, word.text, has_type ? "u" : "uint");
    self->copied = has_type ? next.text : word.text + word.length;
}

const char *ls_rewrite_hlsl(const char *text, ls_arena *arena) {
    static const char calls[] = "InterlockedAdd InterlockedAnd InterlockedOr InterlockedXor "
                                "InterlockedMin InterlockedMax InterlockedExchange "
                                "InterlockedCompareExchange InterlockedCompareStore";
    rewriter self = {.copied = text};
    if (strstr(text, "InterlockedCompareStore"))
        insert(&self, text,
               "#ifndef LS_HAS_RESULT\n#define LS_HAS_RESULT\nstatic uint " UNUSED_RESULT
               ";\n#endif\n#line 1\n");
    ls_token name = {.text = ""}, before = name;
    LS_FOR_EACH_TOKEN (token, text) {
        if (ls_token_is(token, "unsigned"))
            respell_unsigned(&self, token);
        else if (self.depth)
            go_on_in_call(&self, token);
        else if (ls_token_is(token, "(") && ls_token_among(name, calls))
            begin_call(&self, name, ls_token_is(before, "."));
        before = name;
        name = token;
    }
    put(&self, self.copied, strlen(self.copied) + 1);
    const char *kept =
        self.out_of_memory ? NULL : ls_arena_try_copy(arena, self.text.items, self.text.count);
    free(self.text.items);
    return kept;
}
