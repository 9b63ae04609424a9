// From a recording to a ticket, and from an ended ticket to freed objects and measurements.
#include "gpu/barriers.h"
#include "gpu/queues.h"
#include "gpu/stream.h"

#include <stdlib.h>

static ls_batch *hand_to_backend(ls_stream *stream, ls_queue *queue, ls_error *error) {
    ls_device *device = stream->object.device;
    ls_holds *holds = &stream->holds;
    ls_command_list list = {.commands = stream->commands.items,
                            .count = stream->commands.count,
                            .span_count = stream->span_count};
    for (size_t i = 0; i < holds->count; i++) {
        ls_object *object = holds->items[i].object;
        holds->items[i] = (ls_hold){object, object->history, object->visits};
    }
    *queue = list.queue = ls_choose_queue(&list, stream->queue);
    ls_derive_waits(&list, device->submitted + 1);
    ls_derive_barriers(&list);
    ls_batch *batch = device->backend->submit(device->driver, &list, device->submitted + 1, error);
    for (size_t i = 0; !batch && i < holds->count; i++) {
        holds->items[i].object->history = holds->items[i].history;
        holds->items[i].object->visits = holds->items[i].visits;
    }
    return batch;
}

// Leaves the recording in place if it fails.
static bool submit_recording(ls_stream *stream, ls_error *error) {
    ls_device *device = stream->object.device;
    if (device->failure.status == LS_ERROR_DEVICE_LOST)
        return ls_pass_on(&device->failure, error);
    ls_submission *submission = calloc(1, sizeof *submission);
    ls_measurement *spans = calloc(stream->span_count + 1, sizeof *spans);
    ls_queue queue = LS_QUEUE_MAIN;
    ls_batch *batch = submission && spans ? hand_to_backend(stream, &queue, error) : NULL;
    if (!batch) {
        if (!submission || !spans)
            (void)LS_FAIL_MEMORY(error);
        free(submission);
        free(spans);
        return false;
    }
    *submission = (ls_submission){.ticket = ++device->submitted,
                                  .queue = queue,
                                  .batch = batch,
                                  .stream = stream,
                                  .holds = stream->holds,
                                  .ring_head = device->ring.head,
                                  .spans = spans,
                                  .span_count = stream->span_count};
    *(device->oldest ? &device->newest->next : &device->oldest) = submission;
    device->newest = submission;
    stream->object.references++;
    stream->last_ticket = submission->ticket;
    stream->holds = (ls_holds){0};
    ls_stream_reset(stream);
    return true;
}

bool ls_flush_transfers(ls_device *device, ls_error *error) {
    return device->transfers->commands.count == 0 || submit_recording(device->transfers, error);
}

bool ls_check_transfers(ls_device *device, ls_error *error) {
    ls_error *failure = &device->transfers->failure;
    if (failure->status == LS_OK)
        return true;
    ls_pass_on(failure, error);
    failure->status = LS_OK;
    return false;
}

ls_ticket ls_submit(ls_stream *stream, ls_error *error) {
    ls_device *device = stream->object.device;
    ls_collect(device, device->submitted, false);
    if (stream->in_span)
        (void)LS_STREAM_FAIL(stream, LS_ERROR_INPUT, "ls_submit: a span was begun and not ended");
    bool recorded = stream->failure.status == LS_OK || ls_pass_on(&stream->failure, error);
    if (recorded && ls_flush_transfers(device, error) && submit_recording(stream, error))
        return stream->last_ticket;
    ls_stream_reset(stream);
    return 0;
}

static void collect_oldest(ls_device *device) {
    ls_submission *done = device->oldest;
    device->oldest = done->next;
    device->collected = done->ticket;
    device->ring.tail = done->ring_head;

    ls_error failure;
    if (!device->backend->collect(device->driver, done->batch, done->spans, &failure) &&
        (device->failure.status == LS_OK || failure.status == LS_ERROR_DEVICE_LOST)) {
        device->failed_ticket =
            device->failure.status == LS_OK ? done->ticket : device->failed_ticket;
        device->failure = failure;
    }
    free(done->stream->spans);
    done->stream->spans = done->spans;
    done->stream->measured_count = done->span_count;
    ls_object_release(&done->stream->object);
    for (size_t i = 0; i < done->holds.count; i++)
        ls_object_release(done->holds.items[i].object);
    free(done->holds.items);
    free(done);
}

static bool has_ended(ls_device *device, const ls_submission *work, bool wait) {
    if (wait)
        device->on_busy(true);
    bool ended = device->backend->has_ended(device->driver, work->queue, work->ticket, wait);
    if (wait)
        device->on_busy(false);
    return ended;
}

void ls_collect(ls_device *device, ls_ticket ticket, bool wait) {
    while (device->oldest && device->oldest->ticket <= ticket &&
           has_ended(device, device->oldest, wait))
        collect_oldest(device);
}

bool ls_check_ticket(const ls_device *device, ls_ticket ticket, ls_error *error) {
    return (ticket && ticket <= device->submitted) ||
           LS_FAIL(error, LS_ERROR_INPUT, "no submit on this device gave the ticket %llu",
                   (unsigned long long)ticket);
}

bool ls_wait(ls_device *device, ls_ticket ticket, ls_error *error) {
    if (!ls_check_ticket(device, ticket, error))
        return false;
    ls_collect(device, ticket, true);
    if (device->failure.status == LS_OK || device->failed_ticket > ticket)
        return true;
    ls_pass_on(&device->failure, error);
    if (device->failure.status != LS_ERROR_DEVICE_LOST)
        device->failure.status = LS_OK;
    return false;
}

bool ls_poll(ls_device *device, ls_ticket ticket) {
    ls_collect(device, ticket, false);
    return ticket <= device->collected || ticket > device->submitted;
}
