// Finding things in a wired lab, and adding to its resources.
#include "lab/wire/internal.h"

#include <string.h>

wired_buffer *wired_buffer_named(const wired_lab *wired, const char *name) {
    for (size_t i = 0; i < wired->buffers.count; i++)
        if (strcmp(wired->buffers.items[i].declared->name.text, name) == 0)
            return &wired->buffers.items[i];
    return NULL;
}

wired_image *wired_image_named(const wired_lab *wired, const char *name) {
    for (size_t i = 0; i < wired->images.count; i++)
        if (strcmp(wired->images.items[i].name, name) == 0)
            return &wired->images.items[i];
    return NULL;
}

bool wired_fail_missing(const wired_lab *wired, lab_name name, unsigned kinds) {
    static const char *const words[] = {"", "buffer", "image", "buffer or image"};
    ls_suggestion suggestion = {.wanted = name.text};
    for (size_t i = 0; kinds & WIRED_BUFFERS && i < wired->buffers.count; i++)
        ls_suggestion_offer(&suggestion, wired->buffers.items[i].declared->name.text);
    for (size_t i = 0; kinds & WIRED_IMAGES && i < wired->images.count; i++)
        ls_suggestion_offer(&suggestion, wired->images.items[i].name);
    return LS_FAIL_SUGGESTING(&suggestion, wired->error, name.place, "the lab has no %s '%s'",
                              words[kinds], name.text);
}

wired_resource wired_find_buffer(const wired_lab *wired, lab_name buffer, lab_name field) {
    const wired_buffer *found = wired_buffer_named(wired, buffer.text);
    if (!found) {
        wired_fail_missing(wired, buffer, WIRED_BUFFERS);
        return (wired_resource){0};
    }
    if (!field.text && found->accessor.components)
        return (wired_resource){found->id, &found->accessor};
    ls_suggestion suggestion = {.wanted = field.text ? field.text : ""};
    for (size_t i = 0; i < found->fields.count; i++) {
        if (strcmp(found->fields.items[i].name, suggestion.wanted) == 0)
            return (wired_resource){found->id, &found->fields.items[i].accessor};
        ls_suggestion_offer(&suggestion, found->fields.items[i].name);
    }
    if (field.text) {
        (void)LS_FAIL_SUGGESTING(&suggestion, wired->error, field.place, "'%s' has no field '%s'",
                                 buffer.text, field.text);
    } else {
        (void)LS_FAIL_AT(wired->error, buffer.place,
                         "the fields of '%s' differ in type, so name one of them", buffer.text);
        ls_error_hint(wired->error, "its fields are: %s", suggestion.offered);
    }
    return (wired_resource){0};
}

wired_resource wired_find_resource(const wired_lab *wired, const char *name) {
    const wired_image *image = wired_image_named(wired, name);
    if (image)
        return (wired_resource){image->id};
    char stem[256];
    const char *dot = wired_buffer_named(wired, name) ? NULL : strchr(name, '.');
    snprintf(stem, sizeof stem, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    ls_place place = {.file = wired->lab->path};
    if (wired_buffer_named(wired, stem))
        return wired_find_buffer(wired, (lab_name){stem, place},
                                 (lab_name){dot ? dot + 1 : NULL, place});
    wired_resource found = {0}; // a field's name will do alone, if only one buffer has it
    size_t matches = 0;
    for (const wired_buffer *buffer = wired->buffers.items;
         buffer < wired->buffers.items + wired->buffers.count; buffer++)
        for (size_t i = 0; i < buffer->fields.count; i++)
            if (strcmp(buffer->fields.items[i].name, name) == 0) {
                found = (wired_resource){buffer->id, &buffer->fields.items[i].accessor};
                matches++;
            }
    if (matches == 1)
        return found;
    wired_fail_missing(wired, (lab_name){name, place}, WIRED_BUFFERS | WIRED_IMAGES);
    return (wired_resource){0};
}

bool wired_find_measured(const wired_lab *wired, lab_name name, size_t *result) {
    ls_suggestion suggestion = {.wanted = name.text};
    for (*result = 0; *result < wired->measured.count; ++*result) {
        if (strcmp(wired->measured.items[*result].name, name.text) == 0)
            return true;
        ls_suggestion_offer(&suggestion, wired->measured.items[*result].name);
    }
    return LS_FAIL_SUGGESTING(&suggestion, wired->error, name.place,
                              "the lab has no compute or draw pass '%s'", name.text);
}

runner_id wire_add_buffer(wired_lab *wired, ls_buffer_desc desc, ls_place place) {
    *LS_XAPPEND(&wired->arena, &wired->resources.buffers) = (runner_buffer_resource){desc, place};
    return (runner_id)wired->resources.buffers.count;
}

runner_id wire_add_image(wired_lab *wired, ls_image_desc desc, ls_place place) {
    desc.samples = LS_MAX(desc.samples, 1);
    *LS_XAPPEND(&wired->arena, &wired->resources.images) = (runner_image_resource){desc, place};
    return (runner_id)wired->resources.images.count;
}

runner_id wire_sampler(wired_lab *wired, ls_sampler_desc desc) {
    for (size_t i = 0; i < wired->resources.samplers.count; i++) {
        const ls_sampler_desc *known = &wired->resources.samplers.items[i].desc;
        if (known->filter == desc.filter && known->wrap == desc.wrap &&
            known->compare == desc.compare && known->format == desc.format)
            return (runner_id)i + 1;
    }
    *LS_XAPPEND(&wired->arena, &wired->resources.samplers) = (runner_sampler_resource){desc};
    return (runner_id)wired->resources.samplers.count;
}

void *wire_alloc(wired_lab *wired, size_t size) {
    void *memory = ls_arena_try_alloc(&wired->arena, 1, size);
    if (!memory)
        (void)LS_FAIL(wired->error, LS_ERROR_OUT_OF_MEMORY, "the host has no room for %zu bytes",
                      size);
    return memory;
}

const char *wire_load_of(const lab_request *request, const char *name) {
    for (size_t i = request->loads.count; i-- > 0;)
        if (strcmp(request->loads.items[i].name, name) == 0)
            return request->loads.items[i].value;
    return NULL;
}

void wired_finish(wired_lab *wired) {
    for (size_t i = 0; i < wired->shaders.count; i++)
        ls_shader_destroy(wired->shaders.items[i].shader);
    for (size_t i = 0; i < wired->meshes.count; i++)
        if (!wired->meshes.items[i]->is_borrowed)
            media_mesh_finish(&wired->meshes.items[i]->data);
    ls_arena_finish(&wired->arena);
    *wired = (wired_lab){0};
}

bool wire_found(const wired_lab *wired, lab_name path, bool loaded) {
    ls_error *error = wired->error;
    if (loaded || error->line || !path.place.line || strcmp(error->file, path.text) != 0)
        return loaded;
    ls_error cause = *error;
    ls_error_set(error, cause.status, path.place, "%s: %s", cause.file, cause.message);
    return LS_HINT(error, "%s", cause.hint);
}

ls_graphics_desc wired_graphics_desc(const wired_lab *wired, const wired_pass *pass,
                                     const wired_input *input) {
    ls_graphics_desc desc = pass->declared->draw.state;
    memcpy(desc.attributes, input->formats, sizeof desc.attributes);
    desc.topology = input->topology;
    desc.vertex = pass->shaders[LS_STAGE_VERTEX];
    desc.geometry = pass->shaders[LS_STAGE_GEOMETRY];
    desc.fragment = pass->shaders[LS_STAGE_FRAGMENT];
    desc.samples = pass->samples;
    desc.depth_format = wired_image_desc(wired, pass->depth)->format;
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS && pass->colors[i]; i++)
        desc.colors[i].format = wired_image_desc(wired, pass->colors[i])->format;
    return desc;
}

void lab_list_passes(const wired_lab *wired, results_run *results) {
    for (size_t i = 0; i < wired->measured.count; i++) {
        results_pass *pass = LS_XAPPEND(&results->arena, &results->passes);
        *pass = wired->measured.items[i];
        pass->name = ls_xstrdup(&results->arena, pass->name);
    }
}
