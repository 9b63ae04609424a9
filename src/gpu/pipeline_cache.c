// Pipelines for embedded shaders, made on first use and kept until the device closes.
#include "gpu/stream.h"

#include <assert.h>
#include <string.h>

static ls_pipeline *create(ls_device *device, const ls_cached *key, size_t constant_count,
                           ls_error *error) {
    const ls_embedded_shader *embedded = key->shader;
    ls_shader *shader =
        ls_shader_from_spirv(embedded->name, NULL, embedded->words, embedded->word_count, error);
    if (!shader)
        return NULL;
    ls_constant constants[LS_MAX_CACHED_CONSTANTS];
    for (uint32_t i = 0; i < constant_count; i++)
        constants[i] = (ls_constant){i, key->constants[i]};
    ls_compute_desc desc = {
        .shader = shader, .constants = constants, .constant_count = constant_count};
    ls_pipeline *pipeline = ls_compute_pipeline_create(device, &desc, error);
    ls_shader_destroy(shader);
    return pipeline;
}

ls_pipeline *ls_cached_pipeline(ls_stream *stream, const ls_embedded_shader *shader,
                                const uint32_t *constants, size_t constant_count) {
    assert(constant_count <= LS_MAX_CACHED_CONSTANTS);
    ls_device *device = stream->object.device;
    ls_cached key = {.shader = shader};
    for (size_t i = 0; i < constant_count; i++)
        key.constants[i] = constants[i];
    for (size_t i = 0; i < device->cache.count; i++) {
        const ls_cached *cached = &device->cache.items[i];
        if (cached->shader == shader &&
            !memcmp(cached->constants, key.constants, sizeof key.constants))
            return cached->pipeline;
    }
    ls_error error;
    key.pipeline = create(device, &key, constant_count, &error);
    if (key.pipeline && (LS_PUSH(&device->cache, key) || LS_FAIL_MEMORY(&error)))
        return key.pipeline;
    ls_pipeline_destroy(key.pipeline);
    ls_stream_fail(stream, &error);
    return NULL;
}
