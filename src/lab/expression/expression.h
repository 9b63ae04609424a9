// Any number in a lab may be an expression. Reading parses it; it is evaluated later, once the
// parameters, the loop indices and the time are known.
#pragma once

#include "base/error.h"
#include "base/number.h"
#include "base/xalloc.h"

typedef enum lab_operation {
    LAB_LITERAL,
    LAB_VARIABLE,
    LAB_NEGATE,
    LAB_ADD,
    LAB_SUBTRACT,
    LAB_MULTIPLY,
    LAB_DIVIDE,
    LAB_REMAINDER,
    LAB_MIN,
    LAB_MAX,
    LAB_POW,
    LAB_CEIL_DIV,
    LAB_LOG2,
    LAB_CEIL,
    LAB_FLOOR,
    LAB_SIN,
    LAB_COS,
} lab_operation;

typedef struct lab_expression {
    lab_operation operation;
    ls_place place;
    ls_number number;
    const char *name;
    const struct lab_expression *left, *right;
} lab_expression;

enum { LAB_EXPRESSION_LENGTH_LIMIT = 4096, LAB_EXPRESSION_DEPTH_LIMIT = 64 };

// One number or a list of them. Zeros stand for a key that was not given.
typedef struct lab_value {
    bool given;
    ls_place place;
    LS_VECTOR(const lab_expression *) items; // nested lists are flattened
    size_t width;                            // of the inner lists, if it had any
    size_t terms;                            // numbers, names and operations parsed for it
} lab_value;

// Appends the comma-separated expressions of `text`, whose first character is at `place`.
bool lab_value_parse(ls_arena *arena, const char *text, ls_place place, lab_value *value,
                     ls_error *error);

lab_value lab_value_of(ls_arena *arena, ls_number number);

// A parameter or a loop index.
typedef struct lab_variable {
    const char *name;
    const ls_number *numbers;
    size_t count;
    const struct lab_variable *outer;
    bool is_index;
    bool *was_read; // optional: set whenever an expression reads it
} lab_variable;

// What an expression may name, and where its mistakes are reported.
typedef struct lab_scope {
    const lab_variable *innermost;
    ls_error *error;
    bool has_clock; // whether `time` and `frame` may be used
    double time;
    int64_t frame;
} lab_scope;

const lab_variable *lab_find_variable(const lab_scope *scope, const char *name);

// Whether the value needs nothing but the parameters of `scope`: no loop index and no clock.
bool lab_value_is_fixed(const lab_value *value, const lab_scope *scope);

// How many numbers it gives: a vector parameter counts for all of its own.
size_t lab_value_length(const lab_value *value, const lab_scope *scope);

bool lab_evaluate_expression(const lab_expression *node, const lab_scope *scope, ls_number *result);

// A copy whose fixed parts are worked out, and whose nodes lie together in memory, for one that
// will be evaluated in every frame. NULL if a fixed part is wrong.
const lab_expression *lab_simplify(ls_arena *arena, const lab_expression *node,
                                   const lab_scope *scope);

// `numbers` has room for lab_value_length of them.
bool lab_evaluate(const lab_value *value, const lab_scope *scope, ls_number *numbers);

// What a key accepts, for the functions below.
typedef struct lab_expected {
    const char *key;
    size_t fewest, most;     // numbers, up to 16
    int64_t least, greatest; // for integers
} lab_expected;

// These leave alone whatever the value does not give, so the caller fills in the defaults first.
bool lab_evaluate_reals(const lab_value *value, const lab_scope *scope, lab_expected expected,
                        double *reals);
bool lab_evaluate_floats(const lab_value *value, const lab_scope *scope, lab_expected expected,
                         double *reals); // each of which must fit an f32
bool lab_evaluate_integers(const lab_value *value, const lab_scope *scope, lab_expected expected,
                           int64_t *integers);
