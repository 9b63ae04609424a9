// What the user asked to see: debugPrintfEXT's lines, and who wrote a watched element.
#include "sim/observe/record/record.h"

#include <stdlib.h>
#include <string.h>

typedef struct remark {
    uint64_t rank, sequence; // what they are sorted by
    uint32_t line, invocation[3];
    char text[496];
} remark;

typedef struct recorder {
    sim_machine *m;
    bool are_writes; // else prints
    LS_VECTOR(remark) remarks;
    uint64_t made;
    bool is_full; // then the first RESULTS_REMARK_LIMIT are sorted, and the best so far
} recorder;

static int compare_remarks(const void *left, const void *right) {
    const remark *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

static void keep_first(recorder *self) {
    if (self->remarks.count)
        qsort(self->remarks.items, self->remarks.count, sizeof(remark), compare_remarks);
    if (self->remarks.count > RESULTS_REMARK_LIMIT) {
        self->is_full = true;
        self->remarks.count = RESULTS_REMARK_LIMIT;
    }
}

// NULL if there are too many already.
static remark *add_remark(recorder *self, uint64_t rank, uint32_t who, uint32_t line) {
    remark made = {rank, self->made++, line};
    if (self->remarks.count == (size_t)2 * RESULTS_REMARK_LIMIT)
        keep_first(self);
    if (self->is_full && rank >= self->remarks.items[RESULTS_REMARK_LIMIT - 1].rank)
        return NULL;
    ls_sim_global_id(self->m, who, made.invocation);
    return SIM_APPEND(self->m, &self->remarks, made) ? &self->remarks.items[self->remarks.count - 1]
                                                     : NULL;
}

// Prints are ranked by workgroup and invocation, so that the same ones are kept, in the same order,
// under any schedule and warp size.
static void print(void *self, const sim_warp *warp, const sim_op *op) {
    const sim_machine *m = ((recorder *)self)->m;
    uint64_t group = m->group_order ? m->group_order[m->turn] : m->turn;
    SIM_FOR_EACH_LANE (lane, warp->active & ~warp->helpers) {
        uint32_t who = ls_sim_who(m, warp, lane);
        remark *line =
            add_remark(self, group * m->invocations + who % m->invocations, who, op->line);
        if (line)
            ls_sim_format(warp, op->print, lane, line->text, sizeof line->text);
    }
}

// Writes are all of one rank, and so stay in the order that they ran.
static void note_writes(recorder *self, const sim_request *request, const sim_part *parts,
                        uint32_t count, uint32_t extent) {
    const sim_machine *m = self->m;
    const ls_watch *watch = &m->probe->watch;
    const sim_region *region = request->region;
    SIM_FOR_EACH_LANE (lane, request->writes && watch->resource == region->resource ? request->lanes
                                                                                    : 0) {
        size_t start = region->start + request->offsets[lane];
        if (start >= watch->offset + watch->size || start + extent <= watch->offset)
            continue;
        uint32_t who = ls_sim_who(m, request->warp, lane);
        remark *write = add_remark(self, 0, who, request->op->line);
        if (write)
            SIM_WRITE_ON(write->text, "%s %s %s %s %s", ls_sim_name_invocation(m, who).text,
                         request->is_atomic ? "atomically updates" : "sets",
                         ls_sim_name_element(m, request->pointer->variable, region,
                                             request->offsets[lane], request->pointer->depth)
                             .text,
                         request->is_atomic ? "with" : "to",
                         ls_sim_name_value(request->warp, parts, count, lane).text);
    }
}

static void memory_request(void *self, const sim_request *request) {
    const sim_access *access = request->op->access;
    note_writes(self, request, access->parts, access->part_count, access->extent);
}

static void image_request(void *self, const sim_request *request) {
    const ls_format_info *format = &ls_formats[request->region->image->desc.format];
    sim_part parts[4];
    ls_sim_texel_parts(request, parts);
    note_writes(self, request, parts, format->channels, format->size);
}

static bool start_writes(void *self, sim_machine *m) {
    ((recorder *)self)->are_writes = true;
    return m->probe->watch.resource;
}

static void report(void *state) {
    recorder *self = state;
    sim_machine *m = self->m;
    results_topic topic = self->are_writes ? RESULTS_WRITES : RESULTS_PRINTS;
    keep_first(self);
    for (size_t i = 0; i < self->remarks.count; i++) {
        const remark *made = &self->remarks.items[i];
        results_remark kept = {m->probe->pass, m->program->lines.items[made->line],
                               .text = made->text};
        memcpy(kept.invocation, made->invocation, sizeof kept.invocation);
        if (!results_add_remark(m->probe->findings, topic, kept))
            ls_sim_fail_memory(m);
    }
    m->probe->findings->omitted[topic] += self->made - self->remarks.count;
}

static void finish(void *self) {
    free(((recorder *)self)->remarks.items);
}

const sim_observer ls_sim_print_recorder = {
    .size = sizeof(recorder),
    .report = report,
    .finish = finish,
    .on.print = print,
};

const sim_observer ls_sim_write_recorder = {
    .size = sizeof(recorder),
    .start = start_writes,
    .report = report,
    .finish = finish,
    .on.memory_request = memory_request,
    .on.image_request = image_request,
};
