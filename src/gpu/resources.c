// Making and destroying buffers and images.
#include "gpu/stream.h"

#include <string.h>

static ls_buffer *allocate(ls_device *device, const ls_buffer_desc *desc,
                           const ls_buffer_extras *extras, ls_error *error) {
    ls_collect(device, device->submitted, false); // ended work may be all that holds some memory
    ls_buffer *buffer =
        ls_object_create(device, LS_OBJECT_BUFFER, sizeof *buffer, desc->label, error);
    if (!buffer)
        return NULL;
    buffer->size = desc->size;
    buffer->mapped = desc->mapped;
    buffer->texel_format = extras->texel_format;
    buffer->is_addressable = extras->is_addressable;
    buffer->address = extras->is_addressable ? extras->address : 0;
    if ((size_t)buffer->texel_format >= ls_format_rows)
        (void)LS_FAIL(error, LS_ERROR_INPUT, "the buffer '%s' has an unknown format",
                      buffer->object.label);
    else if (desc->size > device->info.limits.buffer_bytes)
        (void)LS_FAIL(error, LS_ERROR_OUT_OF_MEMORY,
                      "the buffer '%s' needs %zu bytes, and the device allows %llu in one",
                      buffer->object.label, desc->size,
                      (unsigned long long)device->info.limits.buffer_bytes);
    else if ((!buffer->is_addressable || ls_require_offer(device, "bufferDeviceAddress", error)) &&
             device->backend->create_buffer(device->driver, buffer, error))
        return buffer;
    ls_buffer_destroy(buffer);
    return NULL;
}

ls_buffer *ls_buffer_allocate(ls_device *device, const ls_buffer_desc *desc, ls_error *error) {
    return allocate(device, desc, &(ls_buffer_extras){0}, error);
}

static bool initialize_buffer(ls_buffer *buffer, const void *data, ls_error *error) {
    static const char zeros[4];
    ls_device *device = buffer->object.device;
    if (buffer->mapped && data)
        memcpy(buffer->mapping, data, buffer->size);
    else if (buffer->mapped)
        memset(buffer->mapping, 0, buffer->size);
    else if (data)
        return ls_buffer_write(buffer, 0, buffer->size, data, error);
    else {
        size_t odd_bytes = buffer->size % 4, whole_words = buffer->size - odd_bytes;
        ls_fill(device->transfers, (ls_buffer_at){buffer, 0}, whole_words, 0);
        return ls_buffer_write(buffer, whole_words, odd_bytes, zeros, error);
    }
    return true;
}

ls_buffer *ls_buffer_create_with(ls_device *device, const ls_buffer_desc *desc,
                                 const ls_buffer_extras *extras, ls_error *error) {
    // Uploads that have not been submitted would keep destroyed buffers alive without bound.
    if (!ls_flush_transfers(device, error))
        return NULL;
    ls_buffer *buffer = allocate(device, desc, extras, error);
    if (!buffer || initialize_buffer(buffer, desc->data, error))
        return buffer;
    ls_buffer_destroy(buffer);
    return NULL;
}

ls_buffer *ls_buffer_create(ls_device *device, const ls_buffer_desc *desc, ls_error *error) {
    return ls_buffer_create_with(device, desc, &(ls_buffer_extras){0}, error);
}

void ls_buffer_destroy(ls_buffer *buffer) {
    ls_object_release((ls_object *)buffer);
}

void *ls_buffer_mapping(ls_buffer *buffer) {
    return buffer->mapping;
}

size_t ls_buffer_size(const ls_buffer *buffer) {
    return buffer->size;
}

const char *ls_buffer_label(const ls_buffer *buffer) {
    return buffer->object.label;
}

uint64_t ls_buffer_address(const ls_buffer *buffer) {
    return buffer->address;
}

static const char *shape_problem(const ls_image_desc *desc, const ls_image_extras *extras) {
    uint32_t longest = LS_MAX(LS_MAX(desc->width, desc->height), extras->depth);
    if (extras->dimensions > 3 || (extras->dimensions < 3 && extras->depth > 1) ||
        (extras->dimensions < 2 && desc->height > 1))
        return "has a size that does not suit its number of dimensions";
    if (extras->dimensions != 2 && (desc->cube || desc->samples > 1 || desc->mipmaps))
        return "is not 2D, which rules out cube maps, multisampling and generated mipmaps";
    if (extras->levels > 32 || !(longest >> (extras->levels - 1)))
        return "has more levels than it can be halved into";
    return NULL;
}

static bool check_sides(const ls_image *image, ls_error *error) {
    const ls_device *device = image->object.device;
    const ls_image_desc *desc = &image->desc;
    uint32_t longest = LS_MAX(LS_MAX(desc->width, desc->height), image->extras.depth);
    if (longest > device->info.limits.image_size)
        return LS_FAIL(error, LS_ERROR_UNSUPPORTED,
                       "the image '%s' has a side of %u, and the device allows %u "
                       "(maxImageDimension2D)",
                       desc->label, longest, device->info.limits.image_size);
    ls_limit limit = desc->cube                      ? LS_LIMIT_CUBE_SIDE
                     : image->extras.dimensions == 3 ? LS_LIMIT_3D_IMAGE_SIDE
                                                     : LS_LIMIT_1D_IMAGE_SIDE;
    return (image->extras.dimensions == 2 && !desc->cube) ||
           ls_is_within(ls_limits_of(device), limit, longest) ||
           ls_fail_limit(ls_limits_of(device), limit, (ls_place){0}, error,
                         "the image '%s' has a side of %u", desc->label, longest);
}

static bool check_image(const ls_image *image, ls_error *error) {
    const ls_image_desc *desc = &image->desc;
    const char *problem = shape_problem(desc, &image->extras);
    if (!desc->width || !desc->height)
        problem = "needs a width and a height";
    else if ((size_t)desc->format >= ls_format_rows)
        problem = "has an unknown format";
    else if (desc->cube && desc->width != desc->height)
        problem = "is a cube map, whose faces must be square";
    else if (desc->samples > 1 &&
             (desc->cube || desc->mipmaps || image->extras.levels > 1 || desc->data))
        problem = "is multisampled, which rules out cube maps, mipmaps and data";
    else if (desc->mipmaps &&
             (ls_formats[desc->format].depth || ls_formats[desc->format].scalar != LS_SCALAR_F32))
        problem = "holds depths or integers, which cannot be averaged into mipmaps";
    if (problem)
        return LS_FAIL(error, LS_ERROR_INPUT, "the image '%s' %s", desc->label, problem);
    return check_sides(image, error);
}

static bool initialize_image(ls_image *image, const void *data, ls_error *error) {
    ls_device *device = image->object.device;
    bool has_empty_levels = image->extras.levels > 1 && !image->desc.mipmaps;
    if (!data || ls_formats[image->desc.format].stencil || has_empty_levels)
        ls_clear(device->transfers, image, (double[4]){0});
    return ls_check_transfers(device, error) &&
           (!data ||
            ls_image_write(image, ls_image_bytes(&image->desc) * image->extras.depth, data, error));
}

static void fill_defaults(ls_image_desc *desc, ls_image_extras *extras) {
    desc->format = desc->format ? desc->format : LS_FORMAT_RGBA8;
    desc->samples = LS_MAX(desc->samples, 1);
    desc->height = extras->dimensions == 1 ? LS_MAX(desc->height, 1) : desc->height;
    desc->mipmaps &= !extras->levels;
    extras->dimensions = extras->dimensions ? extras->dimensions : 2;
    extras->depth = LS_MAX(extras->depth, 1);
    extras->levels = extras->levels ? extras->levels : ls_image_levels(desc);
}

ls_image *ls_image_create_with(ls_device *device, const ls_image_desc *desc,
                               const ls_image_extras *extras, ls_error *error) {
    ls_collect(device, device->submitted, false);
    ls_image *image =
        ls_flush_transfers(device, error)
            ? ls_object_create(device, LS_OBJECT_IMAGE, sizeof *image, desc->label, error)
            : NULL;
    if (!image)
        return NULL;
    image->desc = *desc;
    image->desc.label = image->object.label;
    image->extras = *extras;
    fill_defaults(&image->desc, &image->extras);
    bool made = check_image(image, error) && ls_check_samples(device, image->desc.samples, error) &&
                device->backend->create_image(device->driver, image, error) &&
                initialize_image(image, desc->data, error);
    image->desc.data = NULL;
    if (made)
        return image;
    ls_image_destroy(image);
    return NULL;
}

ls_image *ls_image_create(ls_device *device, const ls_image_desc *desc, ls_error *error) {
    return ls_image_create_with(device, desc, &(ls_image_extras){0}, error);
}

void ls_image_destroy(ls_image *image) {
    ls_object_release((ls_object *)image);
}

bool ls_check_samples(const ls_device *device, uint32_t samples, ls_error *error) {
    return (!(samples & (samples - 1)) && samples & device->info.limits.sample_counts) ||
           LS_FAIL(error, LS_ERROR_UNSUPPORTED, "the device '%s' does not offer %u samples a pixel",
                   device->info.name, samples);
}
