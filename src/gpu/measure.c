// Spans: timestamps and counters around a run of commands.
#include "gpu/stream.h"

size_t ls_measure_begin(ls_stream *stream, ls_measure what) {
    if (stream->in_span)
        (void)LS_STREAM_FAIL(stream, LS_ERROR_INPUT, "ls_measure_begin: spans do not nest");
    if ((unsigned)what > LS_MEASURE_TIME_AND_COUNTERS)
        (void)LS_STREAM_FAIL(stream, LS_ERROR_INPUT, "ls_measure_begin: %d is not an ls_measure",
                             (int)what);
    stream->in_span = true;
    stream->span_counts = what == LS_MEASURE_TIME_AND_COUNTERS;
    ls_command command = {LS_COMMAND_BEGIN_SPAN, .span = {stream->span_count, stream->span_counts}};
    ls_stream_append(stream, command, NULL);
    return stream->span_count++;
}

void ls_measure_end(ls_stream *stream) {
    if (!stream->in_span)
        (void)LS_STREAM_FAIL(stream, LS_ERROR_INPUT, "ls_measure_end: no span was begun");
    stream->in_span = false;
    ls_command command = {LS_COMMAND_END_SPAN,
                          .span = {stream->span_count - 1, stream->span_counts}};
    ls_stream_append(stream, command, NULL);
}

static const ls_measurement *await_span(ls_stream *stream, size_t span, ls_error *error) {
    if (stream->last_ticket && !ls_wait(stream->object.device, stream->last_ticket, error))
        return NULL;
    if (span < stream->measured_count)
        return &stream->spans[span];
    (void)LS_FAIL(error, LS_ERROR_INPUT, "the stream's last submit has no span %zu", span);
    return NULL;
}

static bool read_clock(ls_stream *stream, size_t span, bool is_start, double *seconds,
                       ls_error *error) {
    const ls_measurement *measured = await_span(stream, span, error);
    if (!measured)
        return false;
    *seconds = is_start ? measured->start : measured->seconds;
    return measured->timed || LS_FAIL(error, LS_ERROR_UNSUPPORTED, "the device has no timestamps");
}

bool ls_measured_time(ls_stream *stream, size_t span, double *seconds, ls_error *error) {
    return read_clock(stream, span, false, seconds, error);
}

bool ls_measured_start(ls_stream *stream, size_t span, double *seconds, ls_error *error) {
    return read_clock(stream, span, true, seconds, error);
}

bool ls_measured_count(ls_stream *stream, size_t span, ls_counter counter, uint64_t *count,
                       ls_error *error) {
    const ls_measurement *measured = await_span(stream, span, error);
    if (!measured)
        return false;
    if ((unsigned)counter >= LS_COUNTER_COUNT || !(measured->counted >> counter & 1))
        return LS_FAIL(error, LS_ERROR_UNSUPPORTED,
                       "the span did not ask for counters, or the device lacks this one");
    *count = measured->counts[counter];
    return true;
}
