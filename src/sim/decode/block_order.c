// Puts a function's blocks in the order that warp.c needs to bring lanes back together: a branch's
// arms before the place where they meet, and a loop's body before its continue and merge blocks.
// SPIR-V promises only that a block follows those that dominate it.
//
// The order is the reverse of that in which a depth-first search finishes the blocks, so what the
// search enters first comes last. It leaves glslang's order as it is.
#include "sim/decode/decoder.h"

#include <stdlib.h>

typedef struct sim_node {
    sim_label label;
    const uint32_t *merge, *branch; // the instructions that end the block
    uint32_t *targets;              // as places among the nodes, in the order to be searched
    uint32_t target_count, searched;
    uint32_t first_arm; // the targets before it are only named by `merge`
    bool is_entered;
    const struct sim_node *owner; // the switch whose case this is
} node;

static node *list_nodes(sim_decoder *d, const uint32_t *function, uint32_t *count) {
    const uint32_t *end = function;
    for (*count = 0; ls_spirv_opcode(end) != SpvOpFunctionEnd; end += ls_spirv_length(end))
        if (ls_spirv_opcode(end) == SpvOpLabel)
            d->ids[end[1]].block = (*count)++;
    node *nodes = ls_sim_scratch(d, *count, sizeof *nodes), *last = nodes;
    for (const uint32_t *words = function; words < end; words += ls_spirv_length(words))
        switch (ls_spirv_opcode(words)) {
        case SpvOpLabel:
            last = &nodes[d->ids[words[1]].block];
            last->label.words = words;
            break;
        case SpvOpLoopMerge:
        case SpvOpSelectionMerge: last->merge = words; break;
        case SpvOpBranch:
        case SpvOpBranchConditional:
        case SpvOpSwitch: last->branch = words; break;
        default: break;
        }
    return nodes;
}

static int latest_first(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first < second) - (first > second);
}

static void find_targets(sim_decoder *d, node *from) {
    const uint32_t *branch = from->branch;
    if (!branch)
        return;
    uint32_t *to = from->targets = ls_sim_scratch(d, 2 + ls_spirv_length(branch), sizeof *to);
    if (from->merge)
        *to++ = d->ids[from->merge[1]].block;
    if (from->merge && ls_spirv_opcode(from->merge) == SpvOpLoopMerge)
        *to++ = d->ids[from->merge[2]].block;
    from->first_arm = (uint32_t)(to - from->targets);
    SpvOp opcode = ls_spirv_opcode(branch);
    uint32_t step =
        opcode == SpvOpSwitch ? 2 + (ls_sim_type_of(d, branch[1])->layout.size == 8) : 1;
    uint32_t end = opcode == SpvOpBranchConditional ? 4 : ls_spirv_length(branch);
    for (uint32_t i = opcode == SpvOpBranch ? 1 : 2; i < end; i += step)
        *to++ = d->ids[branch[i]].block;
    from->target_count = (uint32_t)(to - from->targets);
    qsort(from->targets + from->first_arm, from->target_count - from->first_arm, sizeof *to,
          latest_first);
}

static void find_reachable(sim_decoder *d, node *nodes, uint32_t *stack) {
    nodes[0].label.is_reachable = true;
    stack[0] = 0;
    for (uint32_t depth = 1; depth;) {
        node *from = &nodes[stack[--depth]];
        find_targets(d, from);
        for (uint32_t i = from->first_arm; i < from->target_count; i++)
            if (!nodes[from->targets[i]].label.is_reachable) {
                nodes[from->targets[i]].label.is_reachable = true;
                stack[depth++] = from->targets[i];
            }
    }
}

// Cases keep the module's order, whichever falls through into which: lanes need not meet there.
static void enter(node *nodes, node *block) {
    block->is_entered = true;
    if (block->branch && ls_spirv_opcode(block->branch) == SpvOpSwitch)
        for (uint32_t i = block->first_arm; i < block->target_count; i++)
            if (!nodes[block->targets[i]].owner)
                nodes[block->targets[i]].owner = block;
}

const sim_label *ls_sim_order_blocks(sim_decoder *d, const uint32_t *function) {
    uint32_t count = 0;
    node *nodes = list_nodes(d, function, &count);
    uint32_t *stack = ls_sim_scratch(d, count, sizeof *stack);
    find_reachable(d, nodes, stack);
    sim_label *first = (sim_label *)ls_sim_scratch(d, count + 1, sizeof *first) + count;
    stack[0] = 0;
    enter(nodes, nodes);
    for (uint32_t depth = 1; depth;) {
        node *from = &nodes[stack[depth - 1]];
        if (from->searched == from->target_count) {
            *--first = from->label;
            depth--;
            continue;
        }
        node *to = &nodes[from->targets[from->searched++]];
        if (!to->is_entered && (!to->owner || to->owner == from)) {
            enter(nodes, to);
            stack[depth++] = (uint32_t)(to - nodes);
        }
    }
    return first;
}
