// Draws a triangle into a small image, and prints the image as text.
#include <lockstep/lockstep.h>

enum { WIDTH = 48, HEIGHT = 16 };

static const char vertex_glsl[] = "#version 450\n"
                                  "layout(location = 0) in vec2 position;\n"
                                  "void main() { gl_Position = vec4(position, 0, 1); }";
static const char fragment_glsl[] = "#version 450\n"
                                    "layout(location = 0) out vec4 color;\n"
                                    "void main() { color = vec4(1, 0.5, 0, 1); }";
static const float corners[3][2] = {{0, -1}, {-1, 1}, {1, 1}}; // y points down

static ls_pipeline *make_pipeline(ls_device *device, ls_error *error) {
    ls_shader *vertex =
        ls_shader_create(&(ls_shader_desc){.path = "a.vert", .source = vertex_glsl}, error);
    ls_shader *fragment =
        ls_shader_create(&(ls_shader_desc){.path = "a.frag", .source = fragment_glsl}, error);
    ls_graphics_desc desc = {.attributes[0].format = LS_FORMAT_RG32F,
                             .vertex = vertex,
                             .fragment = fragment,
                             .colors[0].format = LS_FORMAT_RGBA8};
    ls_pipeline *made =
        vertex && fragment ? ls_graphics_pipeline_create(device, &desc, error) : NULL;
    ls_shader_destroy(vertex);
    ls_shader_destroy(fragment);
    return made;
}

static bool draw(ls_device *device, void *pixels, size_t size, ls_error *error) {
    ls_buffer_desc mesh = {.size = sizeof corners, .data = corners};
    ls_draw_desc desc = {.pipeline = make_pipeline(device, error), .count = 3};
    desc.attributes[0].buffer = ls_buffer_create(device, &mesh, error);
    desc.colors[0] =
        ls_image_create(device, &(ls_image_desc){.width = WIDTH, .height = HEIGHT}, error);
    ls_stream *stream = ls_stream_create(device, error);
    if (!desc.pipeline || !desc.attributes[0].buffer || !desc.colors[0] || !stream)
        return false;
    ls_draw(stream, &desc);
    return ls_submit(stream, error) && ls_image_read(desc.colors[0], size, pixels, error);
}

int main(void) {
    ls_error error;
    uint8_t pixels[WIDTH * HEIGHT][4];
    ls_device *device = ls_device_open(&(ls_device_desc){0}, &error);
    bool ok = device && draw(device, pixels, sizeof pixels, &error);
    ls_device_close(device);
    if (!ok)
        ls_error_print(&error, stderr);
    for (int i = 0; ok && i < WIDTH * HEIGHT; i++)
        printf("%c%s", pixels[i][0] ? '#' : '.', (i + 1) % WIDTH ? "" : "\n");
    return !ok;
}
