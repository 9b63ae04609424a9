// Functions, blocks and branches. Blocks are decoded in the order that block_order.c gives them.
#include "sim/decode/decoder.h"

#include "base/text.h"
#include "sim/program/declarations.h"

#include <string.h>

uint32_t ls_sim_new_block(sim_decoder *d) {
    SIM_PUSH(d, &d->program->blocks, (sim_block){0});
    return (uint32_t)d->program->blocks.count - 1;
}

void ls_sim_begin_block(sim_decoder *d, uint32_t block) {
    d->block = block;
    d->program->blocks.items[block].first_op = (uint32_t)d->program->ops.count;
    d->program->blocks.items[block].first_stretch = (uint32_t)d->program->stretches.count;
    ls_sim_emit(d, (sim_op){SIM_OP_BLOCK, .number = block});
}

// Declarations and plain jumps only give the code its shape, and often have no line of their own.
// A copy is only another name for a value.
static void count_instruction(sim_decoder *d, SpvOp opcode) {
    static const SpvOp free_of_charge[] = {
        SpvOpLine,     SpvOpNoLine, SpvOpNop,         SpvOpFunctionParameter,
        SpvOpVariable, SpvOpPhi,    SpvOpLoopMerge,   SpvOpSelectionMerge,
        SpvOpBranch,   SpvOpReturn, SpvOpUnreachable, SpvOpCopyObject};
    if (d->copied > SIM_COPY_LIMIT)
        ls_sim_refuse(d, "a shader that copies over %d scalars, with every call written out",
                      SIM_COPY_LIMIT);
    for (size_t i = 0; i < LS_COUNT(free_of_charge); i++)
        if (opcode == free_of_charge[i])
            return;
    sim_program *program = d->program;
    size_t count = program->stretches.count;
    if (!count || program->stretches.items[count - 1].block != d->block ||
        program->stretches.items[count - 1].line != d->line)
        SIM_PUSH(d, &program->stretches, (sim_stretch){d->block, d->line});
    program->stretches.items[program->stretches.count - 1].instructions++;
    program->blocks.items[d->block].instructions++;
}

static const uint32_t *next(const uint32_t *words) {
    return words + ls_spirv_length(words);
}

static void move_value(sim_decoder *d, const sim_reg *to, const sim_reg *from, uint32_t type) {
    for (uint32_t i = 0; i < d->ids[type].scalar_count; i++)
        ls_sim_move(d, to[i], from[i]);
}

// Leaves, for each phi of the block `to`, its value when coming from `from`. Lanes that go
// elsewhere do no harm: they leave their own before they ever arrive.
static uint32_t lead_to(sim_decoder *d, uint32_t from, uint32_t to) {
    for (const uint32_t *words = next(d->ids[to].words);; words = next(words)) {
        SpvOp opcode = ls_spirv_opcode(words);
        if (opcode != SpvOpPhi && opcode != SpvOpLine && opcode != SpvOpNoLine)
            return d->ids[to].block;
        for (uint32_t i = 3; opcode == SpvOpPhi && i < ls_spirv_length(words); i += 2)
            if (words[i + 1] == from)
                move_value(d, d->ids[words[2]].incoming, ls_sim_value(d, words[i]), words[1]);
    }
}

static void decode_switch(sim_decoder *d, const uint32_t *words, uint32_t label) {
    sim_reg selector = d->ids[words[1]].regs[0];
    sim_width width = ls_sim_width(d, selector);
    uint32_t step = 1 + ls_sim_words(width), count = (ls_spirv_length(words) - 3) / step;
    sim_case *cases = ls_sim_keep(d, count + 1, sizeof *cases);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *entry = words + 3 + i * step;
        cases[i] = (sim_case){(entry[0] | (uint64_t)entry[1] << 32) & ls_sim_all_bits(width),
                              lead_to(d, label, entry[step - 1])};
    }
    cases[count].block = lead_to(d, label, words[2]);
    ls_sim_emit(d,
                (sim_op){SIM_OP_SWITCH, width, .in = {selector}, .number = count, .cases = cases});
}

// A variable that a loop's body declares without a value. SPIR-V declares it once for the function.
typedef struct loop_variable {
    const sim_variable *variable;
    struct loop_variable *next;
} loop_variable;

typedef struct open_loop {
    sim_loop loop;
    uint32_t depth; // from 1
    loop_variable *variables;
    struct open_loop *outer;
} open_loop;

// One use of a function.
typedef struct call_site {
    const uint32_t *arguments; // those still to be taken
    const sim_reg *result;
    uint32_t after; // the block that it returns to
    uint32_t label; // of the block being decoded
    open_loop *innermost;
    ls_place start; // its `text` begins at its line
} call_site;

static void open_a_loop(sim_decoder *d, call_site *site, uint32_t merge) {
    sim_program *program = d->program;
    open_loop *loop = ls_sim_scratch(d, 1, sizeof *loop);
    *loop = (open_loop){{d->line, d->ids[site->label].block, merge},
                        site->innermost ? site->innermost->depth + 1 : 1,
                        NULL,
                        site->innermost};
    site->innermost = loop;
    SIM_PUSH(d, &program->loops, loop->loop);
    program->blocks.items[loop->loop.first_block].begins_loop =
        program->blocks.items[merge].ends_loop = (uint32_t)program->loops.count;
}

static void notice_variable(sim_decoder *d, call_site *site, sim_id *id) {
    if (!id->is_new_variable)
        return;
    id->is_new_variable = false;
    const ls_place *here = &d->program->lines.items[d->line];
    open_loop *loop = site->innermost;
    if (!loop || !id->name || here->file != site->start.file || strcmp(id->name, "param") == 0)
        return;
    sim_declaration declared =
        ls_sim_find_declaration(site->start.text, site->start.line, id->name, here->line);
    while (loop && loop->depth != declared.loops)
        loop = loop->outer;
    int loop_line =
        loop ? d->program->lines.items[loop->loop.line].line : 0; // a `do` has that of its test
    if (!loop || declared.has_initializer || (loop_line > declared.line && loop_line < here->line))
        return;
    loop_variable *noted = ls_sim_scratch(d, 1, sizeof *noted);
    *noted = (loop_variable){id->pointer->variable, loop->variables};
    loop->variables = noted;
}

// At the end of each turn, and after the last, the body's variables are gone.
static void leave_body(sim_decoder *d, const open_loop *loop) {
    for (const loop_variable *each = loop->variables; each; each = each->next)
        ls_sim_emit(d, (sim_op){SIM_OP_FORGET, .out = each->variable->first,
                                .number = each->variable->layout.size / 4});
}

static void begin_label(sim_decoder *d, call_site *site, uint32_t label) {
    site->label = label;
    ls_sim_begin_block(d, d->ids[label].block);
    if (site->innermost && site->innermost->loop.merge_block == d->block) {
        leave_body(d, site->innermost);
        site->innermost = site->innermost->outer;
    }
}

// glslang returns an undefined value from a function that runs off its end.
static void return_value(sim_decoder *d, const call_site *site, uint32_t id) {
    const sim_id *value = &d->ids[id];
    move_value(d, site->result, ls_sim_value(d, id), value->type);
    for (uint32_t i = 0; value->words && ls_spirv_opcode(value->words) == SpvOpUndef &&
                         i < d->ids[value->type].scalar_count;
         i++)
        ls_sim_emit(d, (sim_op){SIM_OP_NO_RESULT, .out = site->result[i]});
}

// glslang passes each argument in a variable named `param`; the parameter's name says more.
static void take_argument(sim_decoder *d, call_site *site, sim_id *parameter) {
    const sim_id *given = &d->ids[*site->arguments++];
    parameter->type = given->type;
    parameter->regs = given->regs;
    parameter->pointer = given->pointer;
    if (given->pointer && parameter->name && strcmp(given->pointer->variable->name, "param") == 0) {
        given->pointer->variable->name = parameter->name;
        given->pointer->variable->is_argument = true;
    }
}

static void decode_step(sim_decoder *d, call_site *site, const uint32_t *words) {
    sim_op op = {SIM_OP_JUMP, .number = site->after};
    switch (ls_spirv_opcode(words)) {
    case SpvOpNop:
    case SpvOpNoLine:
    case SpvOpSelectionMerge: return;
    case SpvOpLine: ls_sim_follow_line(d, words); return;
    case SpvOpFunctionParameter: take_argument(d, site, &d->ids[words[2]]); return;
    case SpvOpPhi:
        move_value(d, d->ids[words[2]].regs, d->ids[words[2]].incoming, words[1]);
        return;
    case SpvOpLoopMerge: open_a_loop(d, site, d->ids[words[1]].block); return;
    case SpvOpFunctionCall: ls_sim_inline(d, words[3], words); return;
    case SpvOpSwitch: decode_switch(d, words, site->label); return;
    case SpvOpBranch: op.number = lead_to(d, site->label, words[1]); break;
    case SpvOpBranchConditional:
        op = (sim_op){SIM_OP_BRANCH, .in = {d->ids[words[1]].regs[0]},
                      .number = lead_to(d, site->label, words[2])};
        op.other_block = lead_to(d, site->label, words[3]);
        break;
    case SpvOpReturnValue: return_value(d, site, words[1]); break;
    case SpvOpReturn: break;
    case SpvOpUnreachable: ls_sim_check(d, SpvOpUnreachable, (sim_reg[3]){0}); break;
    default: ls_sim_decode_instruction(d, words); return;
    }
    if (site->innermost && op.number == site->innermost->loop.first_block)
        leave_body(d, site->innermost);
    ls_sim_emit(d, op);
}

static bool is_in_block(const uint32_t *words) {
    return ls_spirv_opcode(words) != SpvOpLabel && ls_spirv_opcode(words) != SpvOpFunctionEnd;
}

// A branch may name a block, and leave a value for a phi, that comes later.
static void prepare(sim_decoder *d, const sim_label *label) {
    d->ids[label->words[1]].words = label->words;
    d->ids[label->words[1]].block = ls_sim_new_block(d);
    for (const uint32_t *words = next(label->words); is_in_block(words); words = next(words))
        if (ls_spirv_opcode(words) == SpvOpPhi) {
            if (ls_spirv_opcode(d->ids[words[1]].words) == SpvOpTypePointer &&
                !d->ids[words[1]].scalar_count)
                ls_sim_refuse(d,
                              "a choice between pointers to what is neither a buffer nor shared");
            d->ids[words[2]].regs = ls_sim_fresh_value(d, words[1]);
            d->ids[words[2]].incoming = ls_sim_fresh_value(d, words[1]);
        }
}

// Reads from GLSL's text what glslang leaves out of the SPIR-V.
static void consult_source(sim_decoder *d, call_site *site, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    if (opcode == SpvOpLoad)
        ls_sim_recover_line(d, words);
    if (opcode == SpvOpVariable)
        d->ids[words[2]].is_new_variable = true;
    if (opcode == SpvOpLoad || opcode == SpvOpAccessChain || opcode == SpvOpStore)
        notice_variable(d, site, &d->ids[words[opcode == SpvOpStore ? 1 : 3]]);
}

static void decode_until_label(sim_decoder *d, call_site *site, const uint32_t *words) {
    for (; is_in_block(words); words = next(words)) {
        ls_sim_follow_listing(d, words);
        if (!d->listed_lines)
            consult_source(d, site, words);
        count_instruction(d, ls_spirv_opcode(words));
        decode_step(d, site, words);
    }
}

void ls_sim_inline(sim_decoder *d, uint32_t function, const uint32_t *call) {
    const uint32_t *words = d->ids[function].words;
    uint32_t line = d->line;
    call_site site = {call ? call + 4 : words, ls_sim_fresh_value(d, words[1]),
                      ls_sim_new_block(d)};
    if (!d->ids[function].labels)
        d->ids[function].labels = ls_sim_order_blocks(d, words);
    for (const sim_label *label = d->ids[function].labels; label->words; label++)
        prepare(d, label);
    ls_sim_follow_listing(d, words);
    if (d->ids[function].line)
        ls_sim_follow_line(d, d->ids[function].line);
    if (!call)
        d->program->first_line = d->line;
    site.start = d->program->lines.items[d->line];
    if (!d->ids[function].source)
        d->ids[function].source = ls_text_line(site.start.text, site.start.line);
    site.start.text = d->ids[function].source;
    // Nothing is emitted before the function's first block, so the caller runs on into it.
    decode_until_label(d, &site, next(words));
    for (const sim_label *label = d->ids[function].labels; label->words; label++) {
        begin_label(d, &site, label->words[1]);
        if (label->is_reachable) // else it may use the values of blocks that were left out
            decode_until_label(d, &site, next(label->words));
        else
            ls_sim_emit(d, (sim_op){SIM_OP_JUMP, .number = site.after});
    }
    d->line = line;
    ls_sim_begin_block(d, site.after);
    if (call)
        d->ids[call[2]].regs = site.result;
}
