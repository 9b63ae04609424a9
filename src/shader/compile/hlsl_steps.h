// The instructions of a module's functions, for the two passes that make branches of ?:, && and ||.
#pragma once

#include "shader/compile/hlsl.h"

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

// Also writes what comes before the functions. False when memory is out. The caller frees `steps`
// and `step_of`. A step that may be moved starts in arm 0.
bool ls_list_hlsl_steps(brancher *self);

// The one bool by which the instruction chooses, or 0.
uint32_t ls_find_hlsl_condition(const brancher *self, const uint32_t *words);

// A phi names the last piece of each block.
void ls_put_hlsl_step(const brancher *self, const step *at);

static inline step *step_of(const brancher *self, uint32_t id) {
    return &self->steps[id < self->module->words[LS_SPIRV_BOUND_WORD] ? self->step_of[id] : 0];
}

static inline void put_line(const brancher *self, const step *at) {
    if (at->line)
        ls_spirv_put(self->out, at->line, ls_spirv_length(at->line));
}

static inline void begin_block(brancher *self, uint32_t label) {
    LS_SPIRV_EMIT(self->out, SpvOpLabel, label);
    self->label = label;
}
