#include "viewer/painter.h"

#include "base/system.h"
#include "gpu/unstable.h"

static ls_shader *load_shader(const char *folder, const char *name, ls_error *error) {
    char path[LS_PATH_MAX + 64];
    snprintf(path, sizeof path, "%s/shaders/viewer/%s", folder, name);
    return ls_shader_create(&(ls_shader_desc){.path = path}, error);
}

bool viewer_painter_init(viewer_painter *painter, ls_device *device, const ls_image_desc *font,
                         ls_error *error) {
    char folder[LS_PATH_MAX];
    *painter = (viewer_painter){.device = device};
    ls_shader *vertex =
        ls_find_data_folder(folder, error) ? load_shader(folder, "panels.vert", error) : NULL;
    ls_shader *fragment = vertex ? load_shader(folder, "panels.frag", error) : NULL;
    ls_graphics_desc desc = {
        .attributes = {{LS_FORMAT_RG32F, sizeof(ui_vertex)},
                       {LS_FORMAT_RG32F, sizeof(ui_vertex)},
                       {LS_FORMAT_RGBA8, sizeof(ui_vertex)}},
        .vertex = vertex,
        .fragment = fragment,
        .colors[0] = {LS_FORMAT_RGBA8,
                      true,
                      {LS_FACTOR_SRC_ALPHA, LS_FACTOR_ONE_MINUS_SRC_ALPHA},
                      {LS_FACTOR_ZERO, LS_FACTOR_ONE}},
    };
    painter->pipeline = fragment ? ls_graphics_pipeline_create(device, &desc, error) : NULL;
    ls_shader_destroy(vertex);
    ls_shader_destroy(fragment);
    if (!painter->pipeline)
        return false;
    painter->stream = ls_stream_create(device, error);
    painter->font = ls_image_create(device, font, error);
    painter->sampler = ls_sampler_create(
        device, &(ls_sampler_desc){"panels", LS_FILTER_NEAREST, LS_WRAP_BORDER}, error);
    return painter->stream && painter->font && painter->sampler;
}

static bool upload(ls_device *device, ls_buffer **buffer, const void *data, size_t size,
                   ls_error *error) {
    if (!*buffer || ls_buffer_size(*buffer) < size) {
        ls_buffer_destroy(*buffer);
        *buffer = ls_buffer_create(device, &(ls_buffer_desc){"panels", 2 * size}, error);
    }
    return *buffer && ls_buffer_write(*buffer, 0, size, data, error);
}

static void draw(viewer_painter *painter, const ui_mesh *mesh, const ui_draw *part) {
    float scale = (float)painter->width / mesh->width; // above 1 on a high-DPI screen
    const ui_box *clip = &part->clip;
    struct {
        float width, height;
        uint32_t look;
    } push = {mesh->width, mesh->height, part->picture.look};
    ls_binding picture = {.image = part->picture.image ? part->picture.image : painter->font,
                          .sampler = painter->sampler};
    if (clip->width < 1 || clip->height < 1)
        return;
    ls_draw(painter->stream,
            &(ls_draw_desc){
                .pipeline = painter->pipeline,
                .arguments = {&picture, 1, &push, sizeof push},
                .attributes = {{painter->vertices, offsetof(ui_vertex, x)},
                               {painter->vertices, offsetof(ui_vertex, u)},
                               {painter->vertices, offsetof(ui_vertex, color)}},
                .indices = {painter->indices},
                .first = part->first,
                .count = part->count,
                .colors = {painter->canvas},
                .scissor = {(int32_t)(clip->x * scale), (int32_t)(clip->y * scale),
                            (uint32_t)(clip->width * scale), (uint32_t)(clip->height * scale)},
            });
}

bool viewer_paint(viewer_painter *painter, const ui_mesh *mesh, uint32_t width, uint32_t height,
                  ls_error *error) {
    if (!painter->canvas || painter->width != width || painter->height != height) {
        ls_image_destroy(painter->canvas);
        painter->canvas =
            ls_image_create(painter->device, &(ls_image_desc){"window", width, height}, error);
        painter->width = width;
        painter->height = height;
    }
    if (!painter->canvas ||
        !upload(painter->device, &painter->vertices, mesh->vertices,
                mesh->vertex_count * sizeof *mesh->vertices, error) ||
        !upload(painter->device, &painter->indices, mesh->indices,
                mesh->index_count * sizeof *mesh->indices, error))
        return false;
    ls_clear(painter->stream, painter->canvas, (double[4]){0, 0, 0, 1});
    for (size_t i = 0; i < mesh->draw_count; i++)
        draw(painter, mesh, &mesh->draws[i]);
    return true;
}

bool viewer_show(viewer_painter *painter, ls_image *picture, bool vsync, ls_error *error) {
    ls_present(painter->stream, picture, vsync);
    ls_ticket older = painter->shown[0];
    painter->shown[0] = painter->shown[1];
    painter->shown[1] = ls_submit(painter->stream, error);
    return painter->shown[1] && (!older || ls_wait(painter->device, older, error));
}
