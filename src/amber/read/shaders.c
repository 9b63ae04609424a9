// SHADER and VIRTUAL_FILE.
#include "amber/read/reader.h"

static const char passthrough[] = "#version 450\n"
                                  "layout(location = 0) in vec4 position; "
                                  "void main() { gl_Position = position; gl_PointSize = 1; }\n";

void amber_read_virtual_file(amber_reader *reader) {
    amber_scanner before = reader->scanner;
    amber_virtual_file *file =
        amber_declare(reader, &reader->script->virtual_files, "virtual file", sizeof *file);
    if (reader->scanner.failed)
        return;
    reader->scanner = before;
    file->path = amber_path(reader);
    file->text = amber_text(&reader->scanner, &(int){0});
}

ls_stage amber_read_stage(amber_reader *reader) {
    int stage = amber_pick(&reader->scanner,
                           "multi vertex geometry fragment compute tessellation_control "
                           "tessellation_evaluation ray_generation any_hit closest_hit miss "
                           "intersection callable");
    if (stage <= LS_STAGE_COMPUTE)
        return (ls_stage)stage;
    amber_refuse(&reader->scanner, stage <= LS_STAGE_COMPUTE + 2 ? "tessellation" : "ray tracing");
    return LS_STAGE_COMPUTE;
}

static uint32_t read_target(amber_scanner *scanner) {
    static const uint32_t of_vulkan[] = {0, 3, 4, 5, 6};
    enum { VERSIONS = 7 };
    int target = amber_pick(scanner, "spv1.0 spv1.1 spv1.2 spv1.3 spv1.4 spv1.5 spv1.6 vulkan1.0 "
                                     "vulkan1.1 vulkan1.1spv1.4 vulkan1.2 vulkan1.3");
    return target < VERSIONS ? (uint32_t)target : of_vulkan[target - VERSIONS];
}

void amber_read_shader(amber_reader *reader) {
    enum { PASSTHROUGH = AMBER_BINARY + 1, HLSL, OPENCL };
    amber_scanner *scanner = &reader->scanner;
    ls_stage stage = amber_read_stage(reader);
    amber_shader *shader =
        amber_declare(reader, &reader->script->shaders, "shader", sizeof *shader);
    shader->stage = stage;
    shader->path = reader->script->path;
    int language =
        amber_pick(scanner, "GLSL SPIRV-ASM SPIRV-HEX SPIRV-BIN PASSTHROUGH HLSL OPENCL-C");
    if (language >= HLSL)
        amber_refuse(scanner, language == OPENCL ? "OpenCL C" : "HLSL");
    if (language == PASSTHROUGH) {
        if (stage != LS_STAGE_VERTEX)
            amber_fail(scanner, "only a vertex shader can be PASSTHROUGH");
        shader->text = passthrough;
        shader->first_line = scanner->place.line - 1; // which puts its code on this line
        return;
    }
    if (language == AMBER_GLSL && !stage)
        amber_fail(scanner, "a multi shader must be SPIR-V");
    shader->language = (amber_language)language;
    if (amber_accept(scanner, "TARGET_ENV"))
        shader->minor_version = read_target(scanner);
    if (amber_accept(scanner, "VIRTUAL_FILE")) {
        const amber_virtual_file *file =
            amber_refer(reader, &reader->script->virtual_files, "virtual file");
        shader->path = file ? file->path : NULL;
    } else if (amber_accept(scanner, "FILE")) {
        shader->path = amber_path(reader);
    } else if (language == AMBER_BINARY) {
        amber_pick(scanner, "FILE");
    } else {
        shader->text = amber_text(scanner, &shader->first_line);
    }
}
