// A stream is a list of plain commands that knows no backend.
#pragma once

#include "gpu/device.h"

struct ls_stream {
    ls_object object;
    ls_queue queue;

    uint64_t recording;
    LS_VECTOR(ls_command) commands;
    ls_arena arena; // what the commands point to
    ls_holds holds;
    uint32_t span_count;
    bool in_span, span_counts;
    ls_error failure; // the first of this recording

    ls_buffer *scratch;
    ls_ticket last_ticket;
    ls_measurement *spans; // of that ticket, once it has been collected
    uint32_t measured_count;
};

// The resources of one command, gathered while it is checked.
typedef struct ls_uses {
    ls_use items[LS_MAX_BINDINGS + LS_MAX_ADDRESSED +
                 LS_MAX_SERIES_MESHES * (LS_MAX_ATTRIBUTES + 1) + LS_MAX_COLOR_TARGETS + 2];
    size_t count;
} ls_uses;

#define LS_STREAM_FAIL(stream, ...)                                                                \
    ((stream)->failure.status != LS_OK ? false : LS_FAIL(&(stream)->failure, __VA_ARGS__))

// Each of these fails the stream when it returns false or NULL. `what` names the caller.
bool ls_stream_hold(ls_stream *stream, const char *what, ls_object *object);
bool ls_stream_use(ls_stream *stream, const char *what, ls_uses *uses, ls_object *resource,
                   uint32_t access, ls_image_layout layout);
bool ls_stream_use_range(ls_stream *stream, const char *what, ls_uses *uses, ls_buffer_at at,
                         size_t size, uint32_t access);
void *ls_stream_keep(ls_stream *stream, const void *data, size_t size);
bool ls_stream_append(ls_stream *stream, ls_command command, const ls_uses *uses);

// Matches a dispatch's or a draw's arguments to its pipeline's slots.
bool ls_stream_bind(ls_stream *stream, ls_pipeline *pipeline, const ls_arguments *given,
                    ls_series series, ls_uses *uses, ls_bound_arguments *bound);

void ls_record_rows(ls_stream *stream, ls_command_kind kind, ls_rows_command rows);

// Forgets the recording, and lets go of whatever it still holds.
void ls_stream_reset(ls_stream *stream);
void ls_stream_free_memory(ls_stream *stream);

// ls_buffer_create without contents.
ls_buffer *ls_buffer_allocate(ls_device *device, const ls_buffer_desc *desc, ls_error *error);

// Submits the uploads that have gathered, if any.
bool ls_flush_transfers(ls_device *device, ls_error *error);

// Moves an error from recording an upload out to the caller, leaving earlier uploads in place.
bool ls_check_transfers(ls_device *device, ls_error *error);

bool ls_check_ticket(const ls_device *device, ls_ticket ticket, ls_error *error);
