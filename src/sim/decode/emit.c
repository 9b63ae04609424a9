// Hands out registers and appends operations. No register is used for two values, so a lane that
// sits out an operation finds its old result there again.
#include "sim/decode/decoder.h"

#include <string.h>

sim_reg ls_sim_registers(sim_decoder *d, uint32_t count) {
    size_t first = d->registers.count;
    if (first + count > SIM_REGISTER_LIMIT)
        ls_sim_refuse(d, "a shader whose variables and values take over %d MiB an invocation",
                      SIM_REGISTER_LIMIT >> 18);
    if (!LS_RESERVE(&d->registers, first + count))
        ls_sim_out_of_memory(d);
    memset(d->registers.items + first, 0, count * sizeof *d->registers.items);
    d->registers.count += count;
    return (sim_reg)first;
}

sim_reg ls_sim_register(sim_decoder *d, sim_width width) {
    sim_reg reg = ls_sim_registers(d, ls_sim_words(width));
    d->registers.items[reg].width = width;
    return reg;
}

sim_reg ls_sim_constant(sim_decoder *d, sim_width width, uint64_t bits) {
    sim_reg reg = ls_sim_register(d, width);
    bits &= ls_sim_all_bits(width); // SPIR-V extends the sign of a narrow literal
    d->registers.items[reg].is_constant = true;
    d->registers.items[reg].bits = bits;
    SIM_PUSH(d, &d->program->constants, (sim_constant){reg, width, bits});
    return reg;
}

sim_reg ls_sim_real(sim_decoder *d, sim_width width, double value) {
    ls_constant_bits bits = ls_convert_constant(value, width == SIM_64   ? LS_SCALAR_F64
                                                       : width == SIM_32 ? LS_SCALAR_F32
                                                                         : LS_SCALAR_F16);
    return ls_sim_constant(d, width, width == SIM_64 ? (uint64_t)bits.i64 : bits.word);
}

void ls_sim_touch(sim_decoder *d, sim_reg reg) {
    sim_register *used = &d->registers.items[reg];
    used->last_use = (uint32_t)d->program->ops.count + 1;
    used->first_use = used->first_use ? used->first_use : used->last_use;
}

// A compiler moves a load up past the arithmetic before it, but not past a store or a branch.
static void hoist_load(sim_program *program, const sim_op *load) {
    bool is_slow = load->kind == SIM_OP_IMAGE
                       ? load->image->verb < SIM_WRITE
                       : load->kind == SIM_OP_MEMORY && !load->access->writes &&
                             load->access->pointer.variable->space == SIM_BUFFER;
    for (size_t i = program->ops.count; is_slow && i-- > 0;) {
        sim_op *op = &program->ops.items[i];
        bool is_plain = (op->kind >= SIM_OP_COMPUTE && op->kind <= SIM_OP_LOCAL) ||
                        (op->kind == SIM_OP_MEMORY && !op->access->writes) ||
                        (op->kind == SIM_OP_IMAGE && op->image->verb != SIM_WRITE);
        if (!is_plain || op->precedes_load)
            return;
        op->precedes_load = true;
    }
}

void ls_sim_emit(sim_decoder *d, sim_op op) {
    if (d->program->ops.count == SIM_OPERATION_LIMIT)
        ls_sim_refuse(d, "a shader of over %d scalar operations", SIM_OPERATION_LIMIT);
    op.line = d->line;
    op.ordinal = d->program->blocks.items[d->block].instructions;
    for (size_t i = 0; i < LS_COUNT(op.in); i++)
        ls_sim_touch(d, op.in[i]);
    if (op.kind != SIM_OP_FORGET)
        ls_sim_touch(d, op.out);
    hoist_load(d->program, &op);
    SIM_PUSH(d, &d->program->ops, op);
}

sim_reg ls_sim_emit_value(sim_decoder *d, sim_op op) {
    op.out = ls_sim_register(d, op.width);
    ls_sim_emit(d, op);
    return op.out;
}

void ls_sim_move(sim_decoder *d, sim_reg to, sim_reg from) {
    ls_sim_emit(d, (sim_op){SIM_OP_MOVE, ls_sim_width(d, to), .out = to, .in = {from}});
}

sim_reg ls_sim_select(sim_decoder *d, sim_reg condition, sim_reg if_true, sim_reg if_false) {
    if (d->is_folding)
        return d->registers.items[condition].bits ? if_true : if_false;
    return ls_sim_emit_value(
        d, (sim_op){SIM_OP_SELECT, ls_sim_width(d, if_true), .in = {condition, if_true, if_false}});
}

static sim_reg fold(sim_decoder *d, const sim_op *op) {
    const sim_register *known = d->registers.items;
    uint64_t bits = 0;
    ls_sim_run_kernel(op, op->kernel, 1, &bits, &known[op->in[0]].bits, &known[op->in[1]].bits,
                      &known[op->in[2]].bits);
    return ls_sim_constant(d, op->width, bits);
}

// A rounding mode governs only the operations that Vulkan requires to be correctly rounded.
static bool is_correctly_rounded(uint32_t opcode) {
    return opcode == SpvOpFAdd || opcode == SpvOpFSub || opcode == SpvOpFMul ||
           opcode == SpvOpFConvert || opcode == SpvOpConvertSToF || opcode == SpvOpConvertUToF ||
           opcode == SIM_GLSL(Fma) || opcode == SIM_GLSL(Fract) || opcode == SIM_GLSL(Ldexp);
}

static sim_reg run(sim_decoder *d, const sim_operation *how, sim_width width, const sim_reg in[3]) {
    sim_op op = {SIM_OP_COMPUTE,
                 width,
                 .truncates = d->truncates[width] && is_correctly_rounded(how->opcode),
                 .may_overflow = how->gives_real && (how->takes_reals || width == SIM_16),
                 .is_real = how->gives_real && !how->converts,
                 .in = {in[0], in[1], in[2]},
                 .number = how->opcode,
                 .kernel = how->kernels[ls_sim_width(d, in[0])][width]};
    if (!op.kernel)
        ls_sim_refuse(d, "this operation from %u bits to %u", ls_sim_bits(ls_sim_width(d, in[0])),
                      ls_sim_bits(width));
    return d->is_folding ? fold(d, &op) : ls_sim_emit_value(d, op);
}

sim_reg ls_sim_flush(sim_decoder *d, sim_reg real) {
    sim_width width = ls_sim_width(d, real);
    return real && d->flushes[width]
               ? run(d, ls_sim_operation(SIM_FLUSH), width, (sim_reg[3]){real})
               : real;
}

static sim_reg apply(sim_decoder *d, uint32_t opcode, sim_width width, const sim_reg given[3]) {
    const sim_operation *how = ls_sim_operation(opcode);
    sim_reg in[3];
    for (size_t i = 0; i < 3; i++)
        in[i] = how->takes_reals ? ls_sim_flush(d, given[i]) : given[i];
    sim_reg out = run(d, how, width, in);
    return how->gives_real ? ls_sim_flush(d, out) : out;
}

sim_reg ls_sim_convert(sim_decoder *d, uint32_t opcode, sim_width width, sim_reg a) {
    return apply(d, opcode, width, (sim_reg[3]){a});
}

sim_reg ls_sim_compute(sim_decoder *d, uint32_t opcode, sim_reg a, sim_reg b, sim_reg c) {
    sim_width width = ls_sim_width(d, a);
    bool gives_bool = !ls_sim_kernel(opcode, width, width);
    return apply(d, opcode, gives_bool ? SIM_32 : width, (sim_reg[3]){a, b, c});
}

void ls_sim_check(sim_decoder *d, uint32_t opcode, const sim_reg in[3]) {
    const sim_rule *rule = ls_sim_rule(opcode);
    if (rule && !d->is_folding)
        ls_sim_emit(d, (sim_op){SIM_OP_CHECK, ls_sim_width(d, in[0]), .in = {in[0], in[1], in[2]},
                                .rule = rule});
}

void ls_sim_check_uniform(sim_decoder *d, uint32_t opcode, sim_reg value, uint32_t lanes) {
    if (d->registers.items[value].is_constant)
        return;
    sim_reg leaders = ls_sim_register(d, ls_sim_width(d, value));
    ls_sim_check(d, opcode, (sim_reg[3]){value, leaders});
    d->program->ops.items[d->program->ops.count - 1].number = lanes;
}

sim_reg ls_sim_checked(sim_decoder *d, uint32_t opcode, sim_width width, const sim_reg in[3]) {
    ls_sim_check(d,
                 opcode == SpvOpConvertFToU   ? SIM_FITS_U + (uint32_t)width
                 : opcode == SpvOpConvertFToS ? SIM_FITS_S + (uint32_t)width
                                              : opcode,
                 in);
    return apply(d, opcode, width, in);
}

sim_reg ls_sim_resize(sim_decoder *d, uint32_t opcode, sim_width width, sim_reg a) {
    return ls_sim_width(d, a) == width ? a : ls_sim_convert(d, opcode, width, a);
}

sim_reg ls_sim_resize_count(sim_decoder *d, sim_width width, sim_reg count) {
    sim_register known = d->registers.items[count];
    uint64_t most = ls_sim_all_bits(width);
    if (known.width != width && known.is_constant)
        return ls_sim_constant(d, width, LS_MIN(known.bits, most));
    if (ls_sim_all_bits(known.width) > most)
        count = ls_sim_compute(d, SIM_GLSL(UMin), count, ls_sim_constant(d, known.width, most), 0);
    return ls_sim_resize(d, SpvOpUConvert, width, count);
}

sim_reg *ls_sim_result(sim_decoder *d, const uint32_t *words) {
    uint32_t count = d->ids[words[1]].scalar_count;
    d->copied += count;
    sim_reg *regs = ls_sim_scratch(d, count, sizeof *regs);
    d->ids[words[2]].regs = regs;
    return regs;
}

// A value needs a real register from its first use to its last, and to the end of any loop that
// it enters. The most that are needed at once is the estimate.
void ls_sim_estimate_registers(sim_decoder *d) {
    enum { FOR_ADDRESSES = 8, MOST = 255 };
    sim_program *program = d->program;
    size_t places = program->ops.count + 2;
    int32_t *changes = ls_sim_scratch(d, places, sizeof *changes);
    uint32_t *innermost = ls_sim_scratch(d, places, sizeof *innermost);
    uint32_t *outer = ls_sim_scratch(d, program->loops.count + 1, sizeof *outer);
    const sim_block *blocks = program->blocks.items;
    const sim_loop *loops = program->loops.items;
    for (uint32_t at = 0, loop = 0; at < program->ops.count; at++) {
        const sim_op *op = &program->ops.items[at];
        if (op->kind == SIM_OP_BLOCK && blocks[op->number].ends_loop)
            loop = outer[blocks[op->number].ends_loop];
        if (op->kind == SIM_OP_BLOCK && blocks[op->number].begins_loop) {
            outer[blocks[op->number].begins_loop] = loop;
            loop = blocks[op->number].begins_loop;
        }
        innermost[at + 1] = loop;
    }
    for (size_t reg = 0; reg < d->registers.count; reg++) {
        const sim_register *value = &d->registers.items[reg];
        uint32_t end = value->last_use;
        for (uint32_t loop = innermost[end];
             loop && blocks[loops[loop - 1].first_block].first_op >= value->first_use;
             loop = outer[loop])
            end = blocks[loops[loop - 1].merge_block].first_op;
        if (!value->is_constant) {
            changes[value->first_use] += (int32_t)ls_sim_words(value->width);
            changes[end] -= (int32_t)ls_sim_words(value->width);
        }
    }
    int32_t live = 0, most = 0;
    for (size_t at = 0; at < places; at++) {
        live += changes[at];
        most = LS_MAX(most, live);
    }
    program->hardware_registers = (uint32_t)LS_MIN(most + FOR_ADDRESSES, MOST);
}
