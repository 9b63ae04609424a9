#include "sim/program/statements.h"

void ls_sim_flag_lines(const sim_program *program, const bool *blocks, bool *lines) {
    for (size_t i = 0; i < program->stretches.count; i++) {
        const sim_stretch *stretch = &program->stretches.items[i];
        lines[stretch->line] |= !blocks || blocks[stretch->block];
    }
    // `break`, `continue` and `return` cost nothing, so they have no stretch. They are the jumps
    // with a line of their own; any other keeps that of whatever was decoded before it.
    uint32_t block = 0;
    for (size_t i = 1; i < program->ops.count; i++) {
        const sim_op *op = &program->ops.items[i];
        block = op->kind == SIM_OP_BLOCK ? op->number : block;
        if (op->kind == SIM_OP_JUMP && op->line != op[-1].line)
            lines[op->line] |= !blocks || blocks[block];
    }
    lines[0] = false;
}
