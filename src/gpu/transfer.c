// Moving data between the host and the device, through the ring. A large transfer goes in pieces,
// so that the host fills one while the device empties another, and waits only when it is ahead by
// a whole ring.
#include "backend/texels.h"
#include "gpu/stream.h"

#include <string.h>

enum { PIECE_BYTES = LS_RING_BYTES / 4 };

// A piece of a buffer, or whole rows of one layer of an image.
typedef struct piece {
    ls_buffer *buffer;
    ls_image *image;
    size_t offset, size;
} piece;

static bool take_from_ring(ls_device *device, piece part, ls_buffer_at *at, ls_error *error) {
    // Texels must begin at a multiple of their size, which the ring does not see to if it is odd.
    size_t texel = part.image ? ls_formats[part.image->desc.format].size : 1;
    size_t alignment = LS_RING_ALIGNMENT % texel ? 4 * texel : 1, size = part.size + alignment - 1;
    at->buffer = device->ring_buffer;
    while (!ls_ring_take(&device->ring, size, &at->offset)) {
        if (!ls_flush_transfers(device, error))
            return false;
        if (device->oldest)
            ls_collect(device, device->oldest->ticket, true);
        else // only transfers that failed to record can still hold space
            device->ring.tail = device->ring.head;
    }
    at->offset = ls_round_up(at->offset, alignment);
    return true;
}

static size_t row_bytes(const ls_image *image) {
    return (size_t)image->desc.width * ls_formats[image->desc.format].size;
}

static piece first_piece(piece rest) {
    size_t most = PIECE_BYTES;
    if (rest.image) {
        size_t row = row_bytes(rest.image), face = row * rest.image->desc.height;
        most = LS_MIN(most / row * row, face - rest.offset % face);
    }
    rest.size = LS_MIN(rest.size, most);
    return rest;
}

static bool record(ls_device *device, piece part, ls_buffer_at staged, bool upload,
                   ls_error *error) {
    if (part.image) {
        size_t row = row_bytes(part.image), height = part.image->desc.height;
        ls_rows_command rows = {part.image,
                                (uint32_t)(part.offset / row / height),
                                (uint32_t)(part.offset / row % height),
                                (uint32_t)(part.size / row),
                                staged,
                                1};
        ls_record_rows(device->transfers, upload ? LS_COMMAND_WRITE_ROWS : LS_COMMAND_READ_ROWS,
                       rows);
    } else {
        ls_buffer_at at = {part.buffer, part.offset};
        ls_copy(device->transfers, upload ? staged : at, upload ? at : staged, part.size);
    }
    return ls_check_transfers(device, error);
}

static char *ring_bytes(ls_buffer_at at) {
    return (char *)at.buffer->mapping + at.offset;
}

// The host has floats, where an image that stands in for one of floats has 24-bit fractions.
static void convert(const ls_image *image, char *to, const char *from, size_t size,
                    bool is_upload) {
    if (!image || !image->stand_in) {
        memcpy(to, from, size);
        return;
    }
    ls_format formats[] = {image->stand_in, image->desc.format};
    double texel[4];
    for (size_t at = 0; at < size; at += sizeof(float)) {
        ls_texel_load(formats[is_upload], from + at, texel);
        ls_texel_store(formats[!is_upload], to + at, texel);
    }
}

static bool upload(ls_device *device, piece rest, const char *from, ls_error *error) {
    while (rest.size) {
        piece part = first_piece(rest);
        ls_buffer_at staged;
        if (!take_from_ring(device, part, &staged, error))
            return false;
        convert(part.image, ring_bytes(staged), from, part.size, true);
        if (!record(device, part, staged, true, error) ||
            (part.size > PIECE_BYTES / 2 && !ls_flush_transfers(device, error)))
            return false;
        from += part.size;
        rest.offset += part.size;
        rest.size -= part.size;
    }
    return true;
}

// Asks for each piece before it copies out the one before. The ring cannot come round to that one
// meanwhile: two pieces and the stub skipped between them are less than its size.
static bool download(ls_device *device, piece rest, char *to, ls_error *error) {
    ls_buffer_at arriving = {0};
    size_t arriving_size = 0;
    ls_ticket arrival = device->submitted;
    do {
        piece part = first_piece(rest);
        ls_buffer_at staged = {0};
        if (part.size &&
            !(take_from_ring(device, part, &staged, error) &&
              record(device, part, staged, false, error) && ls_flush_transfers(device, error)))
            return false;
        if (arrival && !ls_wait(device, arrival, error))
            return false;
        if (arriving_size)
            convert(rest.image, to, ring_bytes(arriving), arriving_size, false);
        to += arriving_size;
        arriving = staged;
        arriving_size = part.size;
        arrival = device->submitted;
        rest.offset += part.size;
        rest.size -= part.size;
    } while (arriving_size);
    return true;
}

static bool check_range(const char *what, ls_buffer *buffer, size_t offset, size_t size,
                        ls_error *error) {
    if (!buffer)
        return LS_FAIL(error, LS_ERROR_INPUT, "%s: the buffer is NULL", what);
    ls_device *device = buffer->object.device;
    ls_stream_check_range(device->transfers, what, (ls_buffer_at){buffer, offset}, size);
    return ls_check_transfers(device, error);
}

bool ls_buffer_write(ls_buffer *buffer, size_t offset, size_t size, const void *data,
                     ls_error *error) {
    return check_range("ls_buffer_write", buffer, offset, size, error) &&
           upload(buffer->object.device, (piece){buffer, NULL, offset, size}, data, error);
}

bool ls_buffer_read(ls_buffer *buffer, size_t offset, size_t size, void *data, ls_error *error) {
    return check_range("ls_buffer_read", buffer, offset, size, error) &&
           download(buffer->object.device, (piece){buffer, NULL, offset, size}, data, error);
}

static bool check_image(const ls_image *image, size_t size, ls_error *error) {
    if (!image)
        return LS_FAIL(error, LS_ERROR_INPUT, "the image is NULL");
    if (image->desc.samples > 1)
        return LS_FAIL(error, LS_ERROR_INPUT,
                       "the host cannot reach the multisampled image '%s'; resolve it first",
                       image->object.label);
    size_t held = ls_image_bytes(&image->desc) * image->extras.depth;
    return size == held || LS_FAIL(error, LS_ERROR_INPUT, "the image '%s' holds %zu bytes, not %zu",
                                   image->object.label, held, size);
}

bool ls_image_write(ls_image *image, size_t size, const void *data, ls_error *error) {
    if (!check_image(image, size, error) ||
        !upload(image->object.device, (piece){NULL, image, 0, size}, data, error))
        return false;
    ls_device *device = image->object.device;
    ls_generate_mipmaps(device->transfers, image);
    return ls_check_transfers(device, error);
}

bool ls_image_read(ls_image *image, size_t size, void *data, ls_error *error) {
    return check_image(image, size, error) &&
           download(image->object.device, (piece){NULL, image, 0, size}, data, error);
}
