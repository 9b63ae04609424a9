// Memory on the device: buffers, images, and the samplers that read images.
//
// The write and read functions here take effect after all work submitted so far and before any
// submitted later. They move data through one ring buffer of fixed size, so a transfer of any
// length needs no more host memory than that.
#ifndef LOCKSTEP_RESOURCES_H
#define LOCKSTEP_RESOURCES_H

#include <lockstep/device.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ls_buffer ls_buffer;
typedef struct ls_image ls_image;
typedef struct ls_sampler ls_sampler;

typedef struct ls_buffer_desc {
    const char *label; // names the object in errors
    size_t size;       // in bytes; may be 0
    const void *data;  // `size` bytes, or NULL for zeros
    bool mapped;       // lives in host memory, which the device reaches over the bus
} ls_buffer_desc;

ls_buffer *ls_buffer_create(ls_device *device, const ls_buffer_desc *desc, ls_error *error);
void ls_buffer_destroy(ls_buffer *buffer);

// The bytes of a mapped buffer, else NULL. Wait for the work that uses them before touching them.
void *ls_buffer_mapping(ls_buffer *buffer);

// Returns once `data` has been copied; it blocks only while the ring is full.
bool ls_buffer_write(ls_buffer *buffer, size_t offset, size_t size, const void *data,
                     ls_error *error);

// Blocks until the bytes have arrived, and reports failed work as ls_wait does.
bool ls_buffer_read(ls_buffer *buffer, size_t offset, size_t size, void *data, ls_error *error);

// The layout of a texel or a vertex attribute. 8-bit channels stand for 0 to 1.
typedef enum ls_format {
    LS_FORMAT_NONE,
    LS_FORMAT_R8,
    LS_FORMAT_RG8,
    LS_FORMAT_RGBA8,
    LS_FORMAT_RGBA8_SRGB,
    LS_FORMAT_R16F,
    LS_FORMAT_RG16F,
    LS_FORMAT_RGBA16F,
    LS_FORMAT_R32F,
    LS_FORMAT_RG32F,
    LS_FORMAT_RGB32F,
    LS_FORMAT_RGBA32F,
    LS_FORMAT_R32U,
    LS_FORMAT_RG32U,
    LS_FORMAT_RGB32U,
    LS_FORMAT_RGBA32U,
    LS_FORMAT_R32I,
    LS_FORMAT_RG32I,
    LS_FORMAT_RGB32I,
    LS_FORMAT_RGBA32I,
    LS_FORMAT_D32,
    // Depth and stencil; the host reads and writes the depth alone, as floats. A device that lacks
    // this format keeps 24 bits of each depth.
    LS_FORMAT_D32_S8,
} ls_format;

typedef struct ls_image_desc {
    const char *label;
    uint32_t width, height;
    ls_format format; // default LS_FORMAT_RGBA8
    uint32_t samples; // default 1
    bool mipmaps;     // every level down to 1x1, made from the first
    bool cube;        // six square faces: +x, -x, +y, -y, +z, -z
    const void *data; // packed rows from the top, face after face, or NULL for zeros
} ls_image_desc;

ls_image *ls_image_create(ls_device *device, const ls_image_desc *desc, ls_error *error);
void ls_image_destroy(ls_image *image);

// Both move the whole first level, laid out as `data` above; `size` must be exactly its bytes.
bool ls_image_write(ls_image *image, size_t size, const void *data, ls_error *error);
bool ls_image_read(ls_image *image, size_t size, void *data, ls_error *error);

typedef enum ls_filter { LS_FILTER_LINEAR, LS_FILTER_NEAREST } ls_filter;

typedef enum ls_wrap {
    LS_WRAP_REPEAT,
    LS_WRAP_CLAMP,
    LS_WRAP_MIRROR,
    LS_WRAP_BORDER, // transparent black; for a depth image 1, the far plane
} ls_wrap;

// A new value passes when `new COMPARE stored` holds.
typedef enum ls_compare {
    LS_COMPARE_NONE, // no test at all
    LS_COMPARE_NEVER,
    LS_COMPARE_LESS,
    LS_COMPARE_EQUAL,
    LS_COMPARE_LESS_EQUAL,
    LS_COMPARE_GREATER,
    LS_COMPARE_NOT_EQUAL,
    LS_COMPARE_GREATER_EQUAL,
    LS_COMPARE_ALWAYS,
} ls_compare;

typedef struct ls_sampler_desc {
    const char *label;
    ls_filter filter; // within a level and between levels
    ls_wrap wrap;
    ls_compare compare; // for a shadow sampler
    ls_format format;   // optional: of the images that it will read; sets the border
} ls_sampler_desc;

ls_sampler *ls_sampler_create(ls_device *device, const ls_sampler_desc *desc, ls_error *error);
void ls_sampler_destroy(ls_sampler *sampler);

#ifdef __cplusplus
}
#endif

#endif
