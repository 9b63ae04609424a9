// Making and destroying buffers, images and samplers.
#include "gpu/stream.h"

#include <string.h>

ls_buffer *ls_buffer_allocate(ls_device *device, const ls_buffer_desc *desc, ls_error *error) {
    ls_collect(device, device->submitted, false); // ended work may be all that holds some memory
    ls_buffer *buffer =
        ls_object_create(device, LS_OBJECT_BUFFER, sizeof *buffer, desc->label, error);
    if (!buffer)
        return NULL;
    buffer->size = desc->size;
    buffer->mapped = desc->mapped;
    if (desc->size > device->info.limits.buffer_bytes)
        (void)LS_FAIL(error, LS_ERROR_OUT_OF_MEMORY,
                      "the buffer '%s' needs %zu bytes, and the device allows %llu in one",
                      buffer->object.label, desc->size,
                      (unsigned long long)device->info.limits.buffer_bytes);
    else if (device->backend->create_buffer(device->driver, buffer, error))
        return buffer;
    ls_buffer_destroy(buffer);
    return NULL;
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

ls_buffer *ls_buffer_create(ls_device *device, const ls_buffer_desc *desc, ls_error *error) {
    // Uploads that have not been submitted would keep destroyed buffers alive without bound.
    if (!ls_flush_transfers(device, error))
        return NULL;
    ls_buffer *buffer = ls_buffer_allocate(device, desc, error);
    if (!buffer || initialize_buffer(buffer, desc->data, error))
        return buffer;
    ls_buffer_destroy(buffer);
    return NULL;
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

static bool check_image(const ls_image_desc *desc, const ls_device_limits *limits,
                        ls_error *error) {
    const char *problem = NULL;
    if (!desc->width || !desc->height)
        problem = "needs a width and a height";
    else if ((unsigned)desc->format >= LS_FORMAT_COUNT)
        problem = "has an unknown format";
    else if (desc->cube && desc->width != desc->height)
        problem = "is a cube map, whose faces must be square";
    else if (desc->samples > 1 && (desc->cube || desc->mipmaps || desc->data))
        problem = "is multisampled, which rules out cube maps, mipmaps and data";
    else if (desc->mipmaps &&
             (ls_formats[desc->format].depth || ls_formats[desc->format].scalar != LS_SCALAR_F32))
        problem = "holds depths or integers, which cannot be averaged into mipmaps";
    if (problem)
        return LS_FAIL(error, LS_ERROR_INPUT, "the image '%s' %s", desc->label, problem);
    return LS_MAX(desc->width, desc->height) <= limits->image_size ||
           LS_FAIL(error, LS_ERROR_UNSUPPORTED,
                   "the image '%s' is %ux%u, and the device allows %u a side", desc->label,
                   desc->width, desc->height, limits->image_size);
}

static bool initialize_image(ls_image *image, const void *data, ls_error *error) {
    ls_device *device = image->object.device;
    if (!data || ls_formats[image->desc.format].stencil)
        ls_clear(device->transfers, image, (double[4]){0});
    return ls_check_transfers(device, error) &&
           (!data || ls_image_write(image, ls_image_bytes(&image->desc), data, error));
}

ls_image *ls_image_create(ls_device *device, const ls_image_desc *desc, ls_error *error) {
    ls_collect(device, device->submitted, false);
    ls_image *image =
        ls_flush_transfers(device, error)
            ? ls_object_create(device, LS_OBJECT_IMAGE, sizeof *image, desc->label, error)
            : NULL;
    if (!image)
        return NULL;
    image->desc = *desc;
    image->desc.label = image->object.label;
    image->desc.format = desc->format ? desc->format : LS_FORMAT_RGBA8;
    image->desc.samples = LS_MAX(desc->samples, 1);
    bool made = check_image(&image->desc, &device->info.limits, error) &&
                ls_check_samples(device, image->desc.samples, error) &&
                device->backend->create_image(device->driver, image, error) &&
                initialize_image(image, desc->data, error);
    image->desc.data = NULL;
    if (made)
        return image;
    ls_image_destroy(image);
    return NULL;
}

void ls_image_destroy(ls_image *image) {
    ls_object_release((ls_object *)image);
}

bool ls_check_samples(const ls_device *device, uint32_t samples, ls_error *error) {
    return (!(samples & (samples - 1)) && samples & device->info.limits.sample_counts) ||
           LS_FAIL(error, LS_ERROR_UNSUPPORTED, "the device '%s' does not offer %u samples a pixel",
                   device->info.name, samples);
}

ls_sampler *ls_sampler_create(ls_device *device, const ls_sampler_desc *desc, ls_error *error) {
    ls_sampler *sampler =
        ls_object_create(device, LS_OBJECT_SAMPLER, sizeof *sampler, desc->label, error);
    if (!sampler)
        return NULL;
    sampler->desc = *desc;
    sampler->desc.label = sampler->object.label;
    if (device->backend->create_sampler(device->driver, sampler, error))
        return sampler;
    ls_sampler_destroy(sampler);
    return NULL;
}

void ls_sampler_destroy(ls_sampler *sampler) {
    ls_object_release((ls_object *)sampler);
}
