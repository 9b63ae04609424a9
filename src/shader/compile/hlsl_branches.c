// glslang computes both sides of HLSL's ?:, && and ||, so `i < n ? x[i] : 0` would read past the
// end. Since HLSL 2021 they skip the side that is not needed. This makes a branch of each, and
// moves into it what only that side uses. Nothing is moved past a store, a barrier or a call.
#define SPV_ENABLE_UTILITY_CODE
#include "shader/compile/hlsl.h"

#include <spirv/unified1/GLSL.std.450.h>

enum { IN_PLACE = 1, DEEPEST = 64 }; // arm 0 stands for no use so far

typedef struct step {
    const uint32_t *words, *line;
    size_t first_movable; // the earliest step that may be moved to this one
    size_t next;          // in the same arm
    uint32_t arm;         // the innermost that holds all its uses
    uint32_t condition;   // if it chooses by one bool
    uint32_t arms;        // the first of its two: for true, and for false
    uint32_t labels;      // if it becomes a branch: of its two arms, and of their merge
    uint32_t last_label;  // of a label: that of the last piece of its block
} step;

typedef struct arm {
    uint32_t outer, depth;
    size_t first; // step
} arm;

typedef struct brancher {
    const ls_shader *module;
    ls_spirv_writer *out;
    step *steps; // from 1: the functions' instructions, but for OpLine
    size_t count;
    size_t *step_of; // by id
    arm *arms;
    uint32_t arm_count, bool_type, label; // the last is of the block being written
} brancher;

// It has no effect, and does not depend on which other lanes run it.
static bool is_movable(const uint32_t *words, uint32_t glsl_set) {
    SpvOp op = ls_spirv_opcode(words);
    if (op == SpvOpExtInst)
        return words[3] == glsl_set && words[4] != GLSLstd450Modf && words[4] != GLSLstd450Frexp;
    return op == SpvOpLoad || op == SpvOpAccessChain || op == SpvOpArrayLength ||
           op == SpvOpImage || op == SpvOpImageFetch || op == SpvOpImageRead ||
           op == SpvOpImageSampleExplicitLod ||
           (op >= SpvOpVectorExtractDynamic && op <= SpvOpTranspose) ||
           (op >= SpvOpConvertFToU && op <= SpvOpBitCount);
}

static void list_steps(brancher *self) {
    const uint32_t *line = NULL;
    uint32_t glsl_set = 0;
    size_t first_movable = 1;
    LS_FOR_EACH_INSTRUCTION (words, self->module) {
        SpvOp op = ls_spirv_opcode(words);
        if (op == SpvOpExtInstImport && strcmp((const char *)&words[2], "GLSL.std.450") == 0)
            glsl_set = words[1];
        self->bool_type = op == SpvOpTypeBool ? words[1] : self->bool_type;
        if (op == SpvOpLine || op == SpvOpNoLine || op == SpvOpLabel)
            line = op == SpvOpLine ? words : NULL;
        if (op == SpvOpLine || op == SpvOpNoLine || (!self->count && op != SpvOpFunction))
            continue;
        bool moves = is_movable(words, glsl_set), has_result = false, has_type = false;
        SpvHasResultAndType(op, &has_result, &has_type);
        first_movable = moves ? first_movable : self->count + 2;
        self->steps[++self->count] =
            (step){words, line, first_movable, .arm = moves ? 0 : IN_PLACE};
        if (has_result)
            self->step_of[words[1 + has_type]] = self->count;
    }
}

static step *step_of(const brancher *self, uint32_t id) {
    return &self->steps[id < self->module->words[LS_SPIRV_BOUND_WORD] ? self->step_of[id] : 0];
}

// Vectors are chosen between by a vector of copies of the bool.
static uint32_t find_condition(const brancher *self, const uint32_t *words) {
    SpvOp op = ls_spirv_opcode(words);
    const uint32_t *test = op == SpvOpSelect || op == SpvOpLogicalAnd || op == SpvOpLogicalOr
                               ? step_of(self, words[3])->words
                               : NULL;
    if (test && op == SpvOpSelect && ls_spirv_opcode(test) == SpvOpCompositeConstruct) {
        for (uint32_t i = 4; i < ls_spirv_length(test); i++)
            if (test[i] != test[3])
                return 0;
        test = step_of(self, test[3])->words;
    }
    return test && test[1] == self->bool_type ? test[2] : 0;
}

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
        at->condition = heads_loop || home->depth == DEEPEST ? 0 : find_condition(self, at->words);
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

static void put_line(const brancher *self, const step *at) {
    if (at->line)
        ls_spirv_put(self->out, at->line, ls_spirv_length(at->line));
}

static void begin_block(brancher *self, uint32_t label) {
    LS_SPIRV_EMIT(self->out, SpvOpLabel, label);
    self->label = label;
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
        bool is_phi = ls_spirv_opcode(at->words) == SpvOpPhi;
        for (uint32_t i = 0; i < ls_spirv_length(at->words); i++)
            ls_spirv_put(self->out,
                         is_phi && i > 3 && i % 2 == 0 ? &step_of(self, at->words[i])->last_label
                                                       : &at->words[i],
                         1);
    }
}

bool ls_branch_hlsl_choices(const ls_shader *module, ls_spirv_writer *out) {
    brancher self = {module,
                     out,
                     calloc(module->word_count, sizeof(step)),
                     .step_of = calloc(module->words[LS_SPIRV_BOUND_WORD], sizeof(size_t)),
                     .arms = calloc(module->word_count, sizeof(arm)),
                     .arm_count = IN_PLACE + 1};
    bool ok = self.steps && self.step_of && self.arms;
    if (ok) {
        list_steps(&self);
        place_steps(&self);
        ls_spirv_begin(out, module);
        choose_labels(&self);
        const uint32_t *first = module->words + LS_SPIRV_HEADER_WORDS;
        ls_spirv_put(out, first, (size_t)(self.steps[1].words - first));
        write_arm(&self, IN_PLACE);
    }
    free(self.steps);
    free(self.step_of);
    free(self.arms);
    return ok && ls_spirv_end(out);
}
