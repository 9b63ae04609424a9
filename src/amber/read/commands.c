// RUN, the CLEARs, COPY and REPEAT.
#include "amber/read/reader.h"

enum { CELL_LIMIT = 1 << 20 };

static void read_grid(amber_reader *reader, amber_command *command) {
    amber_scanner *scanner = &reader->scanner;
    amber_pick(scanner, "POS");
    command->grid.x = amber_real(scanner);
    command->grid.y = amber_real(scanner);
    amber_pick(scanner, "SIZE");
    command->grid.width = amber_real(scanner);
    command->grid.height = amber_real(scanner);
    command->grid.columns = command->grid.rows = 1;
    if (command->action == AMBER_DRAW_RECT)
        return;
    amber_pick(scanner, "CELLS");
    command->grid.columns = amber_whole(scanner, 1, CELL_LIMIT);
    command->grid.rows = amber_whole(scanner, 1, CELL_LIMIT / command->grid.columns);
    amber_buffer corners = {.type = {.size = 12 * sizeof(float), .alignment = 1}};
    amber_grow(reader, &corners, (uint64_t)command->grid.columns * command->grid.rows);
}

// How many indices there are, or whole vertices in the shortest of the attributes.
static size_t count_on_offer(const amber_pipeline *pipeline, bool is_indexed) {
    const amber_buffer *indices = pipeline->indices.buffer;
    if (is_indexed)
        return indices
                   ? indices->count * amber_stride(&indices->type) / pipeline->extras.index_bytes
                   : 0;
    size_t fewest = UINT32_MAX;
    for (size_t i = 0; i < LS_MAX_ATTRIBUTES; i++) {
        const amber_binding *source = &pipeline->attributes[i];
        const ls_attribute *attribute = &pipeline->state.attributes[i];
        size_t bytes =
            source->buffer ? source->buffer->count * amber_stride(&source->buffer->type) : 0;
        if (source->buffer && !attribute->per_instance)
            fewest = LS_MIN(fewest,
                            ls_ceil_div(bytes - LS_MIN(source->offset, bytes), attribute->stride));
    }
    return fewest;
}

static void read_array(amber_scanner *scanner, amber_command *command) {
    enum { INDEXED, FIRST, COUNT, FIRST_INSTANCE };
    amber_pick(scanner, "AS");
    if (amber_accept(scanner, "PATCH_LIST"))
        amber_refuse(scanner, "tessellation");
    command->array.topology =
        amber_accept(scanner, "TRIANGLE_fan") // as the document has it
            ? LS_TOPOLOGY_TRIANGLE_FAN
            : (ls_topology)amber_pick(
                  scanner,
                  "TRIANGLE_LIST TRIANGLE_STRIP TRIANGLE_FAN LINE_LIST LINE_STRIP POINT_LIST "
                  "TRIANGLE_LIST_WITH_ADJACENCY TRIANGLE_STRIP_WITH_ADJACENCY "
                  "LINE_LIST_WITH_ADJACENCY LINE_STRIP_WITH_ADJACENCY");
    command->array.instances = 1;
    while (amber_has_more(scanner))
        switch (amber_pick(scanner, "INDEXED START_IDX COUNT START_INSTANCE INSTANCE_COUNT")) {
        case INDEXED: command->array.is_indexed = true; break;
        case FIRST: command->array.first = amber_whole(scanner, 0, INT32_MAX); break;
        case COUNT: command->array.count = amber_whole(scanner, 1, INT32_MAX); break;
        case FIRST_INSTANCE:
            command->array.first_instance = amber_whole(scanner, 0, INT32_MAX);
            break;
        default: command->array.instances = amber_whole(scanner, 1, INT32_MAX);
        }
    if (command->array.is_indexed && !command->pipeline->indices.buffer)
        amber_fail(scanner, "INDEXED needs INDEX_DATA in the pipeline");
    if (scanner->failed)
        return;
    size_t on_offer = count_on_offer(command->pipeline, command->array.is_indexed);
    if (on_offer == UINT32_MAX && !command->array.count)
        amber_fail(scanner, "this needs a COUNT, or VERTEX_DATA in the pipeline");
    if ((size_t)command->array.first + LS_MAX(command->array.count, 1) > on_offer)
        amber_fail(scanner, "this draws past the %zu %s that there are", on_offer,
                   command->array.is_indexed ? "indices" : "vertices");
    if (!command->array.count)
        command->array.count = (uint32_t)on_offer - command->array.first;
}

// Every RUN is timed.
static void read_run(amber_reader *reader, amber_command *command) {
    amber_scanner *scanner = &reader->scanner;
    amber_accept(scanner, "TIMED_EXECUTION");
    if (!(command->pipeline = amber_refer(reader, &reader->script->pipelines, "pipeline")))
        return;
    if ((command->pass = reader->script->pass_count++) >= AMBER_NAME_LIMIT)
        amber_fail(scanner, "more RUNs than the limit of %d", AMBER_NAME_LIMIT);
    if (command->pipeline->is_compute) {
        for (size_t axis = 0; axis < 3; axis++)
            command->groups[axis] = amber_whole(scanner, 0, UINT32_MAX);
        return;
    }
    command->action =
        (amber_action)(AMBER_DRAW_RECT + amber_pick(scanner, "DRAW_RECT DRAW_GRID DRAW_ARRAY"));
    if (command->action == AMBER_DRAW_ARRAY)
        read_array(scanner, command);
    else
        read_grid(reader, command);
}

static void read_clear(amber_reader *reader, amber_command *command) {
    amber_scanner *scanner = &reader->scanner;
    command->pipeline = amber_refer(reader, &reader->script->pipelines, "pipeline");
    if (command->pipeline && command->pipeline->is_compute)
        amber_fail(scanner, "only a graphics pipeline has targets to clear");
    for (size_t i = 0; command->action == AMBER_CLEAR_COLOR && i < 4; i++)
        command->clear[i] = amber_whole(scanner, 0, UINT8_MAX);
    if (command->action == AMBER_CLEAR_DEPTH)
        command->clear[0] = ls_number_real(amber_number(scanner));
    if (command->action == AMBER_CLEAR_STENCIL)
        command->clear[0] = amber_whole(scanner, 0, UINT8_MAX);
}

static void read_copy(amber_reader *reader, amber_command *command) {
    amber_scanner *scanner = &reader->scanner;
    amber_buffer *from = amber_refer(reader, &reader->script->buffers, "buffer");
    amber_pick(scanner, "TO");
    amber_buffer *to = amber_refer(reader, &reader->script->buffers, "buffer");
    if (!from || !to)
        return;
    if (from == to || amber_stride(&from->type) != amber_stride(&to->type) ||
        from->samples + to->samples > 2)
        amber_fail(scanner, "COPY takes two buffers of one type, neither of them multisampled");
    if (!to->width) {
        to->width = from->width;
        to->height = from->height;
        to->depth = from->depth;
    }
    amber_grow(reader, to, from->count);
    command->copy.from = from;
    command->copy.to = to;
}

static void count_commands(amber_reader *reader, uint64_t count) {
    if ((reader->command_count += count) > AMBER_COMMAND_LIMIT)
        amber_fail(&reader->scanner, "more commands than the limit of %d, counting each repeat",
                   AMBER_COMMAND_LIMIT);
}

void amber_read_command(amber_reader *reader) {
    int keyword = amber_pick(&reader->scanner, AMBER_COMMANDS);
    amber_command command = {keyword ? (amber_action)(AMBER_CLEAR + keyword - 1) : AMBER_DISPATCH,
                             reader->scanner.place};
    count_commands(reader, 1);
    if (command.action == AMBER_DISPATCH)
        read_run(reader, &command);
    else if (command.action == AMBER_COPY)
        read_copy(reader, &command);
    else if (command.action == AMBER_EXPECT)
        command.expectation = amber_read_expectation(reader);
    else
        read_clear(reader, &command);
    *LS_XAPPEND(reader->arena, &reader->script->commands) = command;
}

void amber_read_repeat(amber_reader *reader) {
    amber_scanner *scanner = &reader->scanner;
    amber_script *script = reader->script;
    amber_command repeat = {AMBER_REPEAT, scanner->place,
                            .repeat = {amber_whole(scanner, 1, AMBER_COMMAND_LIMIT)}};
    size_t index = script->commands.count;
    (void)LS_XAPPEND(reader->arena, &script->commands);
    amber_end_line(scanner);
    for (; amber_in_block(scanner, repeat.place); amber_end_line(scanner))
        amber_read_command(reader);
    repeat.repeat.length = script->commands.count - index - 1;
    script->commands.items[index] = repeat;
    count_commands(reader, (uint64_t)(repeat.repeat.times - 1) * LS_MAX(repeat.repeat.length, 1));
}
