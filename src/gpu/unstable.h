// The part of the device API that Lockstep itself uses but does not yet promise to others.
#pragma once

#include "backend/extras.h"
#include "backend/formats.h"

#include <lockstep/stream.h>

ls_device *ls_device_open_with(const ls_device_desc *desc, const ls_device_extras *extras,
                               ls_error *error);

// Whether the device has, turned on, a feature or an extension by Vulkan's name for it, such as
// "shaderFloat16" or "VK_KHR_16bit_storage". Subgroups are asked about as "subgroup.ballot" and
// "subgroup.fragment".
bool ls_device_offers(const ls_device *device, const char *name);

// The least and the greatest size that a pipeline can require.
void ls_device_subgroup_sizes(const ls_device *device, uint32_t sizes[2]);

ls_buffer *ls_buffer_create_with(ls_device *device, const ls_buffer_desc *desc,
                                 const ls_buffer_extras *extras, ls_error *error);
ls_image *ls_image_create_with(ls_device *device, const ls_image_desc *desc,
                               const ls_image_extras *extras, ls_error *error);
ls_sampler *ls_sampler_create_with(ls_device *device, const char *label,
                                   const ls_sampler_state *state, ls_error *error);

// These two also take what Vulkan allows and the public ones refuse as a likely mistake: types that
// differ from a format's, tests without a target, gaps among the colour targets, inputs that nobody
// writes, points with no size, too few push constants, attributes past the end of their buffers,
// and an image that is both sampled and stored to.
ls_pipeline *ls_compute_pipeline_create_with(ls_device *device, const ls_compute_desc *desc,
                                             const ls_pipeline_extras *extras, ls_error *error);
ls_pipeline *ls_graphics_pipeline_create_with(ls_device *device, const ls_graphics_desc *desc,
                                              const ls_pipeline_extras *extras, ls_error *error);

// The offset is a multiple of 4 and of the texel's size. The image is not multisampled.
void ls_copy_to_image(ls_stream *stream, ls_buffer_at from, ls_image *to, ls_image_plane plane);
void ls_copy_from_image(ls_stream *stream, ls_image *from, ls_image_plane plane, ls_buffer_at to);

// The descriptor's `select`, else the environment's, else "".
const char *ls_device_selection(const ls_device_desc *desc);

// The simulator's, to be changed between submits; NULL for any other device.
ls_probe *ls_device_probe(ls_device *device);

// Shows the image in the device's window, scaled to fit, once the submit has run. Once a submit.
void ls_present(ls_stream *stream, ls_image *image, bool vsync);

ls_device *ls_stream_device(const ls_stream *stream);
size_t ls_buffer_size(const ls_buffer *buffer);
const char *ls_buffer_label(const ls_buffer *buffer);

// What a buffer reference to its first byte holds; 0 unless it was made addressable.
uint64_t ls_buffer_address(const ls_buffer *buffer);

// Nobody can tell where an address leads before the shader runs. So the arguments of a dispatch or
// a draw list each buffer that it may reach in that way, as a binding with this `set`. Such a
// buffer is kept alive and given barriers like any other, and the simulator lets the work reach no
// more.
#define LS_BY_ADDRESS UINT32_MAX

// The registers that one invocation of a compute pipeline takes, or 0 if the driver does not tell.
uint32_t ls_pipeline_registers(const ls_pipeline *pipeline);

// Makes the next ls_submit fail with this error, unless an earlier one is already waiting.
void ls_stream_fail(ls_stream *stream, const ls_error *error);

bool ls_stream_has_failed(const ls_stream *stream);

// Whether `buffer` exists, belongs to the stream's device and holds `size` bytes from `offset`.
// If not, the stream fails with a message that starts with `what`.
bool ls_stream_check_range(ls_stream *stream, const char *what, ls_buffer_at at, size_t size);

// A buffer of at least `size` bytes, of unknown contents, that the stream owns and reuses. It is
// valid until the next call. On failure the stream fails and this is NULL.
ls_buffer *ls_stream_scratch(ls_stream *stream, size_t size);

// SPIR-V that was compiled into the program.
typedef struct ls_embedded_shader {
    const char *name;
    const uint32_t *words;
    size_t word_count;
} ls_embedded_shader;

enum { LS_MAX_CACHED_CONSTANTS = 12 };

// The compute pipeline whose constant `i` is constants[i]. It is made on first use, and the device
// owns it. On failure the stream fails and this is NULL.
ls_pipeline *ls_cached_pipeline(ls_stream *stream, const ls_embedded_shader *shader,
                                const uint32_t *constants, size_t constant_count);

// Many draws for the cost of recording one. Draw k takes its push constants from
// `push + k * push_size`, and adds `k * stride` to the offset of each uniform binding of `buffer`.
// With more than one draw, the push constants are not copied, and must last until the submit.
typedef struct ls_series {
    uint32_t count;
    ls_buffer *buffer;
    uint32_t stride;
    uint32_t mesh_count;    // from 1 to LS_MAX_SERIES_MESHES
    const uint8_t *mesh_of; // for each draw; not needed with one mesh
} ls_series;

enum { LS_MAX_SERIES_MESHES = 16 };

// There is a descriptor for each mesh. They differ only in attributes, indices, first and count.
void ls_draw_series(ls_stream *stream, const ls_draw_desc *meshes, ls_series series);
