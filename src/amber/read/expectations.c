// EXPECT, of values, of pixels, or of one buffer against another.
#include "amber/read/reader.h"

static void read_tolerances(amber_scanner *scanner, amber_expectation *expectation, size_t most) {
    do {
        amber_tolerance *tolerance = &expectation->tolerances[expectation->tolerance_count++];
        tolerance->amount = ls_number_real(amber_number(scanner));
        if (!(tolerance->amount >= 0))
            amber_fail(scanner, "a tolerance cannot be negative");
        tolerance->is_percent = most > 1 && amber_accept(scanner, "%");
    } while (expectation->tolerance_count < most && amber_has_number(scanner));
}

static void read_pixels(amber_scanner *scanner, amber_expectation *expectation, uint32_t x) {
    ls_rect *area = &expectation->area;
    area->x = (int32_t)x;
    area->y = (int32_t)amber_whole(scanner, 0, INT32_MAX);
    amber_pick(scanner, "SIZE");
    area->width = amber_whole(scanner, 1, INT32_MAX);
    area->height = amber_whole(scanner, 1, INT32_MAX);
    bool has_alpha = amber_pick(scanner, "EQ_RGB EQ_RGBA");
    expectation->comparison = has_alpha ? AMBER_EQ_RGBA : AMBER_EQ_RGB;
    for (size_t i = 0; i < 3U + has_alpha; i++)
        expectation->color[i] = amber_whole(scanner, 0, UINT8_MAX);
    if (amber_accept(scanner, "TOLERANCE"))
        read_tolerances(scanner, expectation, 3U + has_alpha);
    if (!expectation->buffer->type.format)
        amber_fail(scanner, "'%s' has no image format", expectation->buffer->named.name);
}

static void read_values(amber_reader *reader, amber_expectation *expectation, uint32_t offset) {
    amber_scanner *scanner = &reader->scanner;
    const amber_type *type = &expectation->buffer->type;
    size_t within = offset % amber_stride(type), next = 0;
    while (next < type->scalars.count && type->scalars.items[next].offset != within)
        next++;
    if (next == type->scalars.count)
        amber_fail(scanner, "IDX counts bytes, and no value of '%s' begins at byte %u",
                   expectation->buffer->named.name, offset);
    expectation->offset = offset - within;
    expectation->first_scalar = next;
    if (amber_accept(scanner, "TOLERANCE"))
        read_tolerances(scanner, expectation, 4);
    expectation->comparison = (amber_comparison)amber_pick(
        scanner, expectation->tolerance_count ? "EQ" : "EQ NE LT LE GT GE");
    do {
        amber_scalar scalar = amber_scalar_at(type, next++);
        scalar.offset = 0;
        amber_read_scalar(scanner, scalar, LS_XAPPEND(reader->arena, &expectation->values));
    } while (amber_has_more(scanner));
}

const amber_expectation *amber_read_expectation(amber_reader *reader) {
    amber_scanner *scanner = &reader->scanner;
    amber_expectation *expectation = LS_XNEW(reader->arena, amber_expectation);
    if (!(expectation->buffer = amber_refer(reader, &reader->script->buffers, "buffer")))
        return NULL;
    int kind = amber_pick(scanner, "IDX EQ_BUFFER RMSE_BUFFER EQ_HISTOGRAM_EMD_BUFFER");
    if (kind == 0) {
        uint32_t index = amber_whole(scanner, 0, INT32_MAX);
        ls_place at_index = scanner->place;
        bool is_of_pixels = amber_has_number(scanner);
        scanner->place = at_index;
        if (is_of_pixels)
            read_pixels(scanner, expectation, index);
        else
            read_values(reader, expectation, index);
        return expectation;
    }
    expectation->comparison = (amber_comparison)(AMBER_EQ_BUFFER + kind - 1);
    expectation->other = amber_refer(reader, &reader->script->buffers, "buffer");
    if (expectation->comparison != AMBER_EQ_BUFFER) {
        amber_pick(scanner, "TOLERANCE");
        read_tolerances(scanner, expectation, 1);
    }
    return expectation;
}
