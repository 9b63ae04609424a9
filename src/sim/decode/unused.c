// Finds the parts of loads that the shader has no use for. glslang loads all of a vector for
// `v.xyz`, and all of a struct for a copy of it, though only some components may ever matter.
//
// A value is used if it steers the shader or leaves it, or if a used value is made of it. The order
// of a variable's stores is not looked at, so a value may be taken for used when it is not.
#include "sim/decode/decoder.h"

// Each round follows values one more turn back around the loops. Past this, all count as used.
enum { MOST_ROUNDS = 16 };

typedef struct usage {
    bool *is_used;  // by register
    bool *is_any;   // by a local variable's first register: some of it is used
    bool *is_whole; // likewise: it is read at an index that only the run will tell
    bool has_grown;
} usage;

static void mark(usage *found, bool *flag) {
    found->has_grown |= !*flag;
    *flag = true;
}

static void use(usage *found, const sim_reg *regs, size_t count) {
    for (size_t i = 0; i < count; i++)
        mark(found, &found->is_used[regs[i]]);
}

static void use_parts(usage *found, const sim_part *parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        use(found, &parts[i].reg, 1);
}

static void follow_local(usage *found, const sim_access *access) {
    const sim_pointer *pointer = &access->pointer;
    sim_reg first = pointer->variable->first;
    for (const sim_part *part = access->parts; part < access->parts + access->part_count; part++) {
        bool *home = &found->is_used[first + (pointer->offset + part->offset) / 4];
        if (access->writes) {
            if (*home || found->is_whole[first] || (pointer->moved && found->is_any[first]))
                use(found, &part->reg, 1);
        } else if (found->is_used[part->reg]) {
            mark(found, pointer->moved ? &found->is_whole[first] : home);
            mark(found, &found->is_any[first]);
        }
    }
}

static void follow_image(usage *found, const sim_image_use *image) {
    const sim_reg single[] = {image->level, image->reference, image->sample, image->sampler};
    use(found, single, LS_COUNT(single));
    use(found, image->gradients[0], LS_COUNT(image->gradients[0]));
    use(found, image->gradients[1], LS_COUNT(image->gradients[1]));
    use(found, image->offsets, LS_COUNT(image->offsets));
    use(found, image->texel, LS_COUNT(image->texel));
}

static void follow(usage *found, const sim_op *op) {
    switch (op->kind) {
    case SIM_OP_CHECK: return; // the operation that it guards comes next
    case SIM_OP_COMPUTE:
    case SIM_OP_SELECT:
    case SIM_OP_MOVE:
        if (!found->is_used[op->out])
            return;
        break;
    case SIM_OP_LOCAL: follow_local(found, op->access); break;
    case SIM_OP_MEMORY:
        use_parts(found, op->access->parts, op->access->writes ? op->access->part_count : 0);
        break;
    case SIM_OP_IMAGE: follow_image(found, op->image); break;
    case SIM_OP_SUBGROUP: use(found, &op->subgroup->high_word, 1); break;
    case SIM_OP_PRINT:
        for (uint32_t i = 0; i < op->print->value_count; i++)
            use_parts(found, op->print->values[i].parts, op->print->values[i].count);
        break;
    default: break;
    }
    use(found, op->in, LS_COUNT(op->in));
}

void ls_sim_mark_unused(sim_decoder *d) {
    const sim_program *program = d->program;
    size_t count = d->registers.count;
    usage found = {ls_sim_scratch(d, count, sizeof(bool)), ls_sim_scratch(d, count, sizeof(bool)),
                   ls_sim_scratch(d, count, sizeof(bool)), true};
    for (size_t i = 0; i < program->outputs.count; i++)
        found.is_whole[program->outputs.items[i].variable->first] = true;
    for (int round = 0; found.has_grown && round < MOST_ROUNDS; round++) {
        found.has_grown = false;
        for (size_t i = program->ops.count; i-- > 0;)
            follow(&found, &program->ops.items[i]);
    }
    for (size_t i = 0; !found.has_grown && i < program->ops.count; i++) {
        const sim_op *op = &program->ops.items[i];
        if (op->kind != SIM_OP_MEMORY || (op->access->writes && !op->access->atomic))
            continue;
        sim_part *parts = op->access->parts;
        for (uint32_t k = 0; k < op->access->part_count; k++)
            parts[k].is_unused = !found.is_used[op->access->atomic ? op->out : parts[k].reg];
    }
}
