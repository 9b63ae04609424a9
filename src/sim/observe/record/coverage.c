// Notes the lines that ran. Helper lanes do not count, since no hazard is looked for in them.
#include "sim/machine/machine.h"
#include "sim/program/statements.h"

typedef struct coverage {
    sim_machine *m;
    bool *blocks, *lines;
} coverage;

static bool start(void *state, sim_machine *m) {
    coverage *self = state;
    self->blocks = ls_sim_allocate(m, m->program->blocks.count, sizeof *self->blocks);
    self->lines = ls_sim_allocate(m, m->program->lines.count, sizeof *self->lines);
    return true;
}

static void block_begins(void *self, const sim_warp *warp, uint32_t block) {
    ((coverage *)self)->blocks[block] |= (warp->active & ~warp->helpers) != 0;
}

static void report(void *state) {
    const coverage *self = state;
    const sim_program *program = self->m->program;
    ls_sim_flag_lines(program, self->blocks, self->lines);
    for (size_t i = 0; i < program->lines.count; i++)
        if (self->lines[i] &&
            !results_add_statement(self->m->probe->findings,
                                   (results_statement){program->lines.items[i], .has_run = true}))
            ls_sim_fail_memory(self->m);
}

const sim_observer ls_sim_coverage_recorder = {
    .size = sizeof(coverage),
    .start = start,
    .report = report,
    .on.block_begins = block_begins,
};
