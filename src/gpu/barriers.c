// A GPU overlaps commands unless it is told not to. Two commands need a barrier between them when
// they touch the same resource and
//   - the later one reads what the earlier one wrote,
//   - the later one writes what the earlier one read or wrote, or
//   - the later one wants an image in another layout, which is itself a kind of write.
// Reads never wait for reads.
#include "gpu/barriers.h"

#include "gpu/queues.h"

#include <string.h>

// The barrier that one use needs, given the resource's past.
static ls_barrier barrier_for(const ls_use *use) {
    const ls_history *history = &use->resource->history;
    uint32_t past = history->written_by | history->read_by;
    if (use->layout != history->layout || (use->access & LS_ACCESS_WRITES && past))
        return (ls_barrier){.after = past, .before = use->access};
    uint32_t unordered_reads = history->written_by ? use->access & ~history->read_by : 0;
    return (ls_barrier){.after = unordered_reads ? history->written_by : 0,
                        .before = unordered_reads};
}

static void remember(ls_use *use) {
    ls_history *history = &use->resource->history;
    use->old_layout = history->layout;
    if (use->access & LS_ACCESS_WRITES)
        *history = (ls_history){.written_by = use->access, .layout = use->layout};
    else if (use->layout != history->layout) // other kinds of read must wait for the change too
        *history = (ls_history){use->access | history->written_by, use->access, use->layout};
    else
        history->read_by |= use->access;
}

// Draws onto the same targets keep their order there without a barrier: that is what the output
// merge stage is for. Only their other resources can come between them.
static bool continues(const ls_command *previous, const ls_command *command) {
    if (!previous || previous->kind != LS_COMMAND_DRAW || command->kind != LS_COMMAND_DRAW)
        return false;
    const ls_draw_desc *a = &previous->draw->desc, *b = &command->draw->desc;
    if (a->depth != b->depth || memcmp(a->colors, b->colors, sizeof a->colors) != 0 ||
        previous->draw->width != command->draw->width ||
        previous->draw->height != command->draw->height)
        return false;
    if (a->pipeline->provokes_last != b->pipeline->provokes_last) // some devices cannot mix them
        return false;
    for (size_t i = 0; i < command->use_count; i++)
        if (!(command->uses[i].access & LS_ACCESS_TARGETS) && barrier_for(&command->uses[i]).before)
            return false;
    return true;
}

void ls_derive_barriers(ls_command_list *list) {
    list->closing = (ls_barrier){0};
    for (size_t c = 0; c < list->count; c++) {
        ls_command *command = &list->commands[c];
        bool continued = continues(c ? command - 1 : NULL, command);
        if (command->kind == LS_COMMAND_DRAW)
            command->draw->continues = continued;
        command->barrier = (ls_barrier){0};
        for (size_t i = 0; i < command->use_count; i++) {
            ls_use *use = &command->uses[i];
            ls_barrier needed = continued ? (ls_barrier){0} : barrier_for(use);
            // What this queue cannot do was done on another, which a wait has covered.
            command->barrier.after |= needed.after & ls_queue_accesses[list->queue];
            command->barrier.before |= needed.before;
            remember(use);

            bool mapped =
                use->resource->kind == LS_OBJECT_BUFFER && ((ls_buffer *)use->resource)->mapped;
            if (mapped && use->access & LS_ACCESS_WRITES)
                list->closing =
                    (ls_barrier){list->closing.after | use->access, LS_ACCESS_HOST_READ};
        }
    }
}
