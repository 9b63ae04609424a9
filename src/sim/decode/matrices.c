// Linear algebra, written out as scalar products and sums. A matrix's registers run down its
// columns.
#include "sim/decode/decoder.h"

sim_reg ls_sim_dot(sim_decoder *d, uint32_t count, const sim_reg *a, uint32_t a_step,
                   const sim_reg *b, uint32_t b_step) {
    sim_reg sum = 0;
    for (size_t i = 0; i < count; i++) {
        sim_reg product = ls_sim_compute(d, SpvOpFMul, a[i * a_step], b[i * b_step], 0);
        sum = i ? ls_sim_compute(d, SpvOpFAdd, sum, product, 0) : product;
    }
    return sum;
}

// Every product is that of a matrix of `rows` by `inner` and one of `inner` by what is left.
static void multiply(sim_decoder *d, const uint32_t *words, uint32_t rows) {
    const sim_reg *left = d->ids[words[3]].regs, *right = d->ids[words[4]].regs;
    size_t inner = ls_sim_count(d, words[3]) / rows;
    sim_reg *out = ls_sim_result(d, words);
    for (size_t i = 0; i < ls_sim_count(d, words[2]); i++)
        out[i] = ls_sim_dot(d, (uint32_t)inner, left + i % rows, rows, right + i / rows * inner, 1);
}

static void transpose(sim_decoder *d, const uint32_t *words) {
    const ls_layout *shape = &d->ids[words[1]].layout;
    sim_reg *out = ls_sim_result(d, words);
    for (uint32_t i = 0; i < shape->rows * shape->columns; i++)
        out[i] = d->ids[words[3]].regs[i % shape->rows * shape->columns + i / shape->rows];
}

// Of the rows and columns whose bits are set, by expanding along the first of those columns.
static sim_reg determinant(sim_decoder *d, const sim_reg *matrix, uint32_t size, uint32_t rows,
                           uint32_t columns) {
    uint32_t column = (uint32_t)__builtin_ctz(columns), rest = columns & (columns - 1), terms = 0;
    sim_reg sum = 0;
    for (uint32_t row = 0; row < size; row++) {
        if (!(rows >> row & 1))
            continue;
        sim_reg term = matrix[column * size + row];
        if (rest)
            term = ls_sim_compute(d, SpvOpFMul, term,
                                  determinant(d, matrix, size, rows & ~(1U << row), rest), 0);
        sum = terms ? ls_sim_compute(d, terms % 2 ? SpvOpFSub : SpvOpFAdd, sum, term, 0) : term;
        terms++;
    }
    return sum;
}

void ls_sim_decode_inverse(sim_decoder *d, const uint32_t *words, bool determinant_only) {
    const sim_reg *matrix = d->ids[words[5]].regs;
    uint32_t size = ls_sim_type_of(d, words[5])->layout.rows, all = (1U << size) - 1;
    sim_reg *out = ls_sim_result(d, words), whole = determinant(d, matrix, size, all, all);
    out[0] = whole;
    if (!determinant_only)
        ls_sim_check(d, SIM_GLSL(MatrixInverse), (sim_reg[3]){whole});
    for (uint32_t column = 0; !determinant_only && column < size; column++)
        for (uint32_t row = 0; row < size; row++) {
            sim_reg minor = determinant(d, matrix, size, all & ~(1U << column), all & ~(1U << row));
            if ((row + column) % 2)
                minor = ls_sim_compute(d, SpvOpFNegate, minor, 0, 0);
            out[column * size + row] = ls_sim_compute(d, SpvOpFDiv, minor, whole, 0);
        }
}

bool ls_sim_decode_matrix(sim_decoder *d, const uint32_t *words) {
    switch (ls_spirv_opcode(words)) {
    case SpvOpDot:
    case SpvOpVectorTimesMatrix: multiply(d, words, 1); return true;
    case SpvOpOuterProduct:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix: multiply(d, words, d->ids[words[1]].layout.rows); return true;
    case SpvOpTranspose: transpose(d, words); return true;
    default: return false;
    }
}
