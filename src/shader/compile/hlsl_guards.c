// A side of ?:, && or || that calls a function with branches spans several blocks, which
// hlsl_branches.c cannot move. This puts an `if` around them where they are, so long as they have
// no effect and nothing else needs what they compute.
#include "shader/compile/hlsl_steps.h"

// There is one for each step.
typedef struct guard {
    const step *first_user, *last_user_but_one, *last_user; // of the step's result
    uint32_t sides[2];          // of a choice: the ids that replace its guarded operands
    const struct guard *closes; // after this step
    const step *choice;         // if a guard opens after this step; the rest is of that
    uint32_t side;              // the operand of the choice
    uint32_t labels;            // of its inside, of the way around, and of their merge
    uint32_t value;             // that comes out of it
} guard;

static SpvOp opcode(const step *at) {
    return ls_spirv_opcode(at->words);
}

static bool is_parent(const step *at, uint32_t operand) {
    return opcode(at) == SpvOpPhi && operand > 3 && operand % 2 == 0;
}

// A literal that looks like an id only keeps a guard from being made.
static void find_users(const brancher *self, guard *guards) {
    for (const step *at = self->steps + 1; at <= self->steps + self->count; at++)
        for (uint32_t i = opcode(at) == SpvOpExtInst ? 5 : 1; i < ls_spirv_length(at->words); i++) {
            const step *used = step_of(self, at->words[i]);
            guard *of = &guards[used - self->steps];
            if (used == at || is_parent(at, i))
                continue;
            of->first_user = of->first_user ? of->first_user : at;
            of->last_user_but_one = of->last_user;
            of->last_user = at;
        }
}

static bool is_flow(SpvOp op) {
    return (op >= SpvOpPhi && op <= SpvOpSwitch) || op == SpvOpUnreachable || op == SpvOpUndef;
}

static const step *after_phis(const step *at) {
    while (opcode(at + 1) == SpvOpPhi)
        at++;
    return at;
}

// The last step of the side that gives `value`: a loop goes on after the phi that is its result.
// NULL if the side has an effect, has no branches, or branches out.
static const step *find_end(const brancher *self, const step *start, const step *value,
                            const step *choice) {
    const step *last = after_phis(value);
    bool has_blocks = false;
    for (const step *at = start + 1; at <= last; at++) {
        SpvOp op = opcode(at);
        if (at->arm && !is_flow(op))
            return NULL;
        has_blocks |= op == SpvOpLabel;
        for (const step *in = at + 1; op == SpvOpLabel && in < choice && opcode(in) != op; in++)
            last = opcode(in) == SpvOpLoopMerge ? LS_MAX(last, in) : last;
        for (uint32_t i = 1; is_flow(op) && op != SpvOpPhi && i < ls_spirv_length(at->words); i++) {
            const step *target = step_of(self, at->words[i]);
            if (!target->words || opcode(target) != SpvOpLabel)
                continue;
            if (target <= start || target > choice)
                return NULL;
            last = LS_MAX(last, after_phis(target));
        }
    }
    return has_blocks ? last : NULL;
}

// Nothing outside uses the side's blocks or results, but that the choice uses `value`.
static bool is_closed(const brancher *self, const guard *guards, const step *start,
                      const step *value, const step *last) {
    for (const step *at = start + 1; at <= last; at++) {
        const guard *of = &guards[at - self->steps];
        const step *user = at == value ? of->last_user_but_one : of->last_user;
        if (user && (of->first_user <= start || user > last))
            return false;
    }
    return true;
}

// The condition and the sides are computed in the order in which they are written.
static void place_guards(const brancher *self, guard *guards, const step *choice) {
    const step *start = after_phis(step_of(self, choice->condition));
    for (uint32_t side = 4; side < ls_spirv_length(choice->words); side++) {
        const step *value = step_of(self, choice->words[side]);
        if (value <= start)
            continue;
        const step *last = find_end(self, start, value, choice);
        guard *it = &guards[start - self->steps];
        if (last && !it->choice && !guards[last - self->steps].closes &&
            guards[value - self->steps].last_user == choice &&
            is_closed(self, guards, start, value, last)) {
            it->choice = choice;
            it->side = side;
            it->labels = self->out->next_id;
            it->value = guards[choice - self->steps].sides[side - 4] = it->labels + 3;
            self->out->next_id += 4;
            guards[last - self->steps].closes = it;
        }
        start = last ? last : after_phis(value);
    }
}

static void open_guard(brancher *self, const guard *it) {
    bool if_true = it->side == 4 && opcode(it->choice) != SpvOpLogicalOr;
    put_line(self, it->choice);
    LS_SPIRV_EMIT(self->out, SpvOpSelectionMerge, it->labels + 2, SpvSelectionControlMaskNone);
    LS_SPIRV_EMIT(self->out, SpvOpBranchConditional, it->choice->condition, it->labels + !if_true,
                  it->labels + if_true);
    begin_block(self, it->labels);
}

// The way around gives a value that the choice will not take.
static void close_guard(brancher *self, const guard *it) {
    uint32_t inside = self->label, type = it->choice->words[1], other = it->choice->condition;
    LS_SPIRV_EMIT(self->out, SpvOpBranch, it->labels + 2);
    begin_block(self, it->labels + 1);
    put_line(self, it->choice);
    if (opcode(it->choice) == SpvOpSelect) {
        other = self->out->next_id++;
        LS_SPIRV_EMIT(self->out, SpvOpUndef, type, other);
    }
    LS_SPIRV_EMIT(self->out, SpvOpBranch, it->labels + 2);
    begin_block(self, it->labels + 2);
    put_line(self, it->choice);
    LS_SPIRV_EMIT(self->out, SpvOpPhi, type, it->value, it->choice->words[it->side], inside, other,
                  it->labels + 1);
}

static void find_last_labels(const brancher *self, const guard *guards) {
    step *block = self->steps;
    for (size_t i = 1; i <= self->count; i++) {
        if (opcode(&self->steps[i]) == SpvOpLabel) {
            block = &self->steps[i];
            block->last_label = block->words[1];
        }
        if (guards[i].closes)
            block->last_label = guards[i].closes->labels + 2;
        if (guards[i].choice)
            block->last_label = guards[i].labels;
    }
}

static void write_steps(brancher *self, const guard *guards) {
    const uint32_t *line = NULL;
    for (size_t i = 1; i <= self->count; i++) {
        const step *at = &self->steps[i];
        if (at->line != line)
            put_line(self, at);
        line = guards[i].closes || guards[i].choice ? NULL : at->line;
        self->label = opcode(at) == SpvOpLabel ? at->words[1] : self->label;
        size_t written = self->out->words.count;
        ls_put_hlsl_step(self, at);
        for (size_t side = 0; side < 2; side++)
            if (guards[i].sides[side] && !self->out->out_of_memory)
                self->out->words.items[written + 4 + side] = guards[i].sides[side];
        if (guards[i].closes)
            close_guard(self, guards[i].closes);
        if (guards[i].choice)
            open_guard(self, &guards[i]);
    }
}

bool ls_guard_hlsl_calls(const ls_shader *module, ls_spirv_writer *out) {
    brancher self = {module, out};
    guard *guards = ls_list_hlsl_steps(&self) ? calloc(self.count + 1, sizeof *guards) : NULL;
    bool ok = guards;
    if (ok) {
        find_users(&self, guards);
        for (step *at = self.steps + 1; at <= self.steps + self.count; at++) {
            at->condition = ls_find_hlsl_condition(&self, at->words);
            if (at->condition)
                place_guards(&self, guards, at);
        }
        find_last_labels(&self, guards);
        write_steps(&self, guards);
    }
    free(guards);
    free(self.steps);
    free(self.step_of);
    return ok && ls_spirv_end(out);
}
