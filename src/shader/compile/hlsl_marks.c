// glslang's sign() of a float is a float, and it compiles `a * b` of matrices as it does mul(),
// where Direct3D multiplies element by element. This gives the preprocessed text a sign() of its
// own, and moves each mul() to a line by which hlsl_products.c knows it.
#include "shader/compile/hlsl.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#define ONE "ls_one"

typedef struct marker {
    FILE *to;
    const char *copied; // up to here
    int line_offset;    // from the text's lines to the source's
    bool out_of_memory;
    ls_tokens constants; // the names of constants and types that hold a matrix
    ls_tokens integers;  // the names of constant ones
    ls_tokens buffers;   // the names of structured ones
    ls_token structure;  // that is being declared
    int braces, brackets, parentheses;
    LS_VECTOR(int) calls; // of mul() that are open: the depth of each one's arguments
    struct {
        bool declares_constants, is_of_integers, has_matrix, uses_matrix;
    } statement; // so far
} marker;

LS_PRINTF(3) static void insert(marker *self, const char *at, const char *format, ...) {
    fwrite(self->copied, 1, (size_t)(at - self->copied), self->to);
    self->copied = at;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(self->to, format, arguments);
    va_end(arguments);
}

static bool is_matrix_type(ls_token token) {
    const char *end = token.text + token.length;
    return ls_token_is(token, "matrix") ||
           (token.kind == LS_TOKEN_WORD && token.length > 3 && strchr("1234", end[-3]) &&
            end[-2] == 'x' && strchr("1234", end[-1]));
}

static bool is_listed(const ls_tokens *names, ls_token token) {
    for (size_t i = 0; i < names->count; i++)
        if (ls_tokens_equal(names->items[i], token))
            return true;
    return false;
}

static bool holds_matrix(const marker *self, ls_token token) {
    return is_matrix_type(token) || is_listed(&self->constants, token);
}

static void note_constant(marker *self, ls_token name) {
    self->out_of_memory |= !holds_matrix(self, name) && !LS_PUSH(&self->constants, name);
}

static void follow_declarations(marker *self, ls_token before, ls_token token, ls_token next) {
    self->braces += ls_token_is(token, "{") - ls_token_is(token, "}");
    self->brackets += ls_token_is(token, "[") - ls_token_is(token, "]");
    if (ls_token_is(before, "struct")) {
        self->structure = token;
        self->braces = 0;
    } else if (!self->braces && ls_token_is(token, ";"))
        self->structure.kind = LS_TOKEN_END;
    if (ls_token_is(token, ";"))
        memset(&self->statement, 0, sizeof self->statement);
    self->statement.declares_constants |= ls_token_among(token, "const typedef");
    if (token.kind != LS_TOKEN_WORD)
        return;
    self->statement.is_of_integers |=
        ls_token_among(token, "int uint bool") && !self->parentheses && next.kind == LS_TOKEN_WORD;
    if (self->statement.declares_constants && self->statement.is_of_integers &&
        ls_token_among(before, "int uint bool ,") && ls_token_is(next, "="))
        self->out_of_memory |= !LS_PUSH(&self->integers, token);
    if (holds_matrix(self, token)) {
        self->statement.has_matrix = true;
        self->statement.uses_matrix |= next.kind != LS_TOKEN_WORD;
        if (self->structure.kind)
            note_constant(self, self->structure);
    } else if (self->statement.declares_constants && self->statement.has_matrix &&
               ls_token_among(next, "= [ ;") &&
               (before.kind == LS_TOKEN_WORD || ls_token_among(before, ", >")))
        note_constant(self, token);
}

static bool is_call(ls_token before, ls_token token, ls_token next, const char *name) {
    return ls_token_is(token, name) && ls_token_is(next, "(") && !ls_token_among(before, ". }") &&
           (before.kind != LS_TOKEN_WORD || ls_token_among(before, "return else do"));
}

// glslang makes zeros of `(float2x2)3`, where it should fill the matrix. This finds an operand
// that is a constant scalar, which a cast to float first cannot harm.
static bool fills_with_integer(const marker *self, ls_token type, ls_token token, ls_token value) {
    if (!ls_token_is(token, ")") || !is_matrix_type(type) || !strchr("fhd", *type.text))
        return false;
    for (int depth = 0; value.kind; value = ls_token_after(value)) {
        bool is_operand = value.kind == LS_TOKEN_NUMBER || is_listed(&self->integers, value) ||
                          ls_token_among(value, "true false");
        if (value.kind == LS_TOKEN_WORD && !is_operand &&
            !ls_token_among(value, "int uint min max abs"))
            return false;
        if (ls_token_among(value, ". [ ;"))
            return false;
        depth += ls_token_is(value, "(") - ls_token_is(value, ")");
        ls_token next = ls_token_after(value);
        bool ends_cast =
            ls_token_is(value, ")") &&
            (next.kind == LS_TOKEN_NUMBER || next.kind == LS_TOKEN_WORD || ls_token_is(next, "("));
        if (!depth && !ends_cast && (is_operand || ls_token_is(value, ")")))
            return !ls_token_among(next, ". [");
    }
    return false;
}

static void insert_marked(marker *self, ls_token token, const char *text) {
    int line = token.line + self->line_offset;
    insert(self, token.text, "\n#line %d\n%s\n#line %d\n", LS_HLSL_MARKED_LINE + line, text, line);
}

// glslang's stride counts padding. So b.GetDimensions(n, stride) is followed by a marked
// b.GetDimensions(stride), whose length hlsl_products.c replaces.
static void mark_stride(marker *self, ls_token buffer) {
    static const char *const call[] = {".", "GetDimensions", "("};
    ls_token token = buffer;
    for (size_t i = 0; i < LS_COUNT(call); i++)
        if (!ls_token_is(token = ls_token_after(token), call[i]))
            return;
    const char *stride = NULL;
    for (int depth = 1; depth && (token = ls_token_after(token)).kind;) {
        depth += ls_token_is(token, "(") - ls_token_is(token, ")");
        stride = depth == 1 && ls_token_is(token, ",") ? token.text + 1 : stride;
    }
    if (stride && token.kind)
        insert(self, token.text + 1, ",\n#line %d\n%.*s.GetDimensions(%.*s)\n#line %d\n",
               LS_HLSL_MARKED_LINE + buffer.line + self->line_offset, (int)buffer.length,
               buffer.text, (int)(token.text - stride), stride, token.line + self->line_offset);
}

// An operation gets its own line, or in older glslang that of the last variable that was read for
// it, which for mul() is in the first argument. So mul(a, b) becomes (mul((a) * 1, b) * 1), with
// the name and the first 1 marked.
static void mark(marker *self, ls_token before, ls_token token, ls_token next) {
    self->parentheses += ls_token_is(token, "(") - ls_token_is(token, ")");
    int call = self->calls.count ? self->calls.items[self->calls.count - 1] : INT_MIN;
    if (is_call(before, token, next, "mul")) {
        insert(self, token.text, "(");
        insert_marked(self, token, "mul(");
        self->copied += token.length;
        self->out_of_memory |= !LS_PUSH(&self->calls, self->parentheses + 1);
    } else if (self->parentheses == call && ls_token_is(token, ","))
        insert_marked(self, token, ") * " ONE);
    else if (self->parentheses < call) {
        insert(self, token.text, ") * " ONE);
        self->calls.count--;
    } else if (is_listed(&self->buffers, token))
        mark_stride(self, token);
    else if (fills_with_integer(self, before, token, next))
        insert(self, next.text, *before.text == 'd' ? "(double)" : "(float)");
    else if (ls_token_is(token, "*") && self->statement.uses_matrix && !self->brackets &&
             before.kind != LS_TOKEN_NUMBER && !ls_token_is(next, "="))
        insert(self, token.text, "* " ONE " "); // or glslang would multiply two constants itself
}

// Overloads come before glslang's own. One of doubles would ask the device for them, used or not.
static void define_sign(FILE *to, bool has_doubles) {
    static const char *const types[] = {"float", "uint", "double"}, *const sizes[] = {"", "2", "3",
                                                                                      "4"};
    for (size_t type = 0; type < LS_COUNT(types) - !has_doubles; type++)
        for (size_t i = 0; i < LS_COUNT(sizes); i++)
            fprintf(to, "int%s sign(%s%s x) { return (int%s)(x > 0) - (int%s)(x < 0); } ", sizes[i],
                    types[type], sizes[i], sizes[i], sizes[i]);
}

bool ls_mark_hlsl(const char *text, char **marked) {
    bool has_matrix = false, has_doubles = false, has_sign = false, has_own_sign = false;
    ls_token before = {.text = ""};
    LS_FOR_EACH_TOKEN (token, text) {
        ls_token next = ls_token_after(token);
        has_matrix |= is_matrix_type(token);
        has_doubles |= ls_token_among(token, "double double2 double3 double4");
        if (ls_token_is(token, "sign") && ls_token_is(next, "("))
            *(is_call(before, token, next, "sign") ? &has_sign : &has_own_sign) = true;
        before = token;
    }
    has_sign &= !has_own_sign;
    *marked = NULL;
    if (!has_sign && !has_matrix && !strstr(text, "GetDimensions"))
        return true;

    size_t size = 0;
    marker self = {open_memstream(marked, &size), text};
    if (!self.to)
        return false;
    self.out_of_memory = !ls_find_declared_with(
        text, "StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConsumeStructuredBuffer",
        &self.buffers);
    fprintf(self.to, "#line %d\nstatic int " ONE " = 1; ", LS_HLSL_MARKED_LINE);
    if (has_sign)
        define_sign(self.to, has_doubles);
    fputs("\n#line 1\n", self.to);
    before = (ls_token){.text = ""};
    for (ls_token token = ls_first_token(text), next; token.kind; token = next) {
        next = ls_token_after(token);
        if (ls_token_opens(token, "line"))
            self.line_offset = (int)strtol(ls_token_after(next).text, NULL, 10) - token.line - 1;
        if (ls_token_opens_directive(token)) {
            next = ls_token_below(token);
            continue;
        }
        follow_declarations(&self, before, token, next);
        mark(&self, before, token, next);
        before = token;
    }
    fputs(self.copied, self.to);
    free(self.constants.items);
    free(self.integers.items);
    free(self.buffers.items);
    free(self.calls.items);
    bool ok = !ferror(self.to) && !self.out_of_memory;
    return fclose(self.to) == 0 && ok;
}
