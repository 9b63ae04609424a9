// glslang computes both sides of HLSL's ?:, && and ||, so `i < n ? x[i] : 0` would read past the
// end. Since HLSL 2021 they skip the side that is not needed. This makes a branch of each, and
// moves into it what only that side uses. Nothing is moved past a store, a barrier or a call.
#include "shader/compile/hlsl_steps.h"

// Arms are numbered from the outside in.
static void add_use(const brancher *self, step *used, uint32_t in) {
    while (used->arm && used->arm != in) {
        uint32_t *inner = used->arm > in ? &used->arm : &in;
        *inner = self->arms[*inner].outer;
    }
    used->arm = in;
}

// A literal that looks like an id only keeps that value from moving.
static void add_uses(const brancher *self, const step *user) {
    const uint32_t *words = user->words;
    SpvOp op = ls_spirv_opcode(words);
    for (uint32_t i = op == SpvOpExtInst ? 5 : 1; i < ls_spirv_length(words); i++) {
        step *used = step_of(self, words[i]);
        uint32_t in = user->arm;
        if (used >= user)
            continue;
        if (user->arms && i > 3 && used > step_of(self, user->condition)) // as it is written
            in = user->arms + (i == 5 || op == SpvOpLogicalOr);
        add_use(self, used, used >= self->steps + user->first_movable ? in : IN_PLACE);
    }
}

// From the last step to the first, so that each is placed after all that use it.
static void place_steps(brancher *self) {
    for (step *at = self->steps + self->count; at > self->steps; at--)
        for (uint32_t i = 3;
             ls_spirv_opcode(at->words) == SpvOpPhi && i < ls_spirv_length(at->words); i++)
            step_of(self, at->words[i])->arm = IN_PLACE;
    bool heads_loop = false; // such a block must stay whole
    for (step *at = self->steps + self->count; at > self->steps; at--) {
        SpvOp op = ls_spirv_opcode(at->words);
        heads_loop = op == SpvOpLoopMerge || (heads_loop && op != SpvOpLabel);
        at->arm = at->arm ? at->arm : IN_PLACE;
        arm *home = &self->arms[at->arm];
        at->next = home->first;
        home->first = (size_t)(at - self->steps);
        at->condition =
            heads_loop || home->depth == DEEPEST ? 0 : ls_find_hlsl_condition(self, at->words);
        if (at->condition) {
            at->arms = self->arm_count;
            self->arms[at->arms] = self->arms[at->arms + 1] = (arm){at->arm, home->depth + 1};
            self->arm_count += 2;
        }
        add_uses(self, at);
    }
}

static void choose_labels(const brancher *self) {
    step *block = self->steps;
    for (step *at = self->steps + 1; at <= self->steps + self->count; at++) {
        if (ls_spirv_opcode(at->words) == SpvOpLabel) {
            block = at;
            block->last_label = at->words[1];
        }
        if (!at->arms || (!self->arms[at->arms].first && !self->arms[at->arms + 1].first))
            continue;
        at->labels = self->out->next_id;
        self->out->next_id += 3;
        block->last_label = at->arm == IN_PLACE ? at->labels + 2 : block->last_label;
    }
}

static void write_arm(brancher *self, uint32_t index);

static void write_branch(brancher *self, const step *at) {
    const uint32_t *words = at->words;
    SpvOp op = ls_spirv_opcode(words);
    uint32_t merge = at->labels + 2, ends[2];
    LS_SPIRV_EMIT(self->out, SpvOpSelectionMerge, merge, SpvSelectionControlMaskNone);
    LS_SPIRV_EMIT(self->out, SpvOpBranchConditional, at->condition, at->labels, at->labels + 1);
    for (uint32_t i = 0; i < 2; i++) {
        begin_block(self, at->labels + i);
        write_arm(self, at->arms + i);
        ends[i] = self->label;
        put_line(self, at);
        LS_SPIRV_EMIT(self->out, SpvOpBranch, merge);
    }
    begin_block(self, merge);
    put_line(self, at);
    uint32_t if_true = words[op == SpvOpLogicalOr ? 3 : 4],
             if_false = words[op == SpvOpLogicalAnd ? 3 : ls_spirv_length(words) - 1];
    LS_SPIRV_EMIT(self->out, SpvOpPhi, words[1], words[2], if_true, ends[0], if_false, ends[1]);
}

static void write_arm(brancher *self, uint32_t index) {
    const uint32_t *line = NULL;
    for (const step *at = self->steps + self->arms[index].first; at > self->steps;
         at = self->steps + at->next) {
        if (at->line != line)
            put_line(self, at);
        line = at->line;
        if (at->labels) {
            write_branch(self, at);
            continue;
        }
        ls_put_hlsl_step(self, at);
    }
}

bool ls_branch_hlsl_choices(const ls_shader *module, ls_spirv_writer *out) {
    brancher self = {module, out, .arms = calloc(module->word_count, sizeof(arm)),
                     .arm_count = IN_PLACE + 1};
    bool ok = self.arms && ls_list_hlsl_steps(&self);
    if (ok) {
        place_steps(&self);
        choose_labels(&self);
        write_arm(&self, IN_PLACE);
    }
    free(self.steps);
    free(self.step_of);
    free(self.arms);
    return ok && ls_spirv_end(out);
}
