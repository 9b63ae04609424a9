// An AmberScript file as it was read. Nothing is compiled yet, and no device is needed.
#pragma once

#include "amber/read/types.h"
#include "backend/extras.h"
#include "shader/compile/compile.h"
#include "shader/shader.h"

#include <lockstep/stream.h>

enum {
    AMBER_FILE_LIMIT = 16 << 20,
    AMBER_NAME_LIMIT = 1024,       // of each kind, and RUNs, members and bindings too
    AMBER_COMMAND_LIMIT = 100000,  // with every REPEAT written out
    AMBER_ELEMENT_LIMIT = 1 << 16, // bytes of a struct
    AMBER_DATA_MIB = 512,          // all buffers together
};

// The first member of all that a script names.
typedef struct amber_named {
    const char *name;
    ls_place place;
    size_t index; // among its kind
} amber_named;

typedef LS_VECTOR(void *) amber_names;

typedef struct amber_virtual_file {
    amber_named named;
    const char *path, *text;
} amber_virtual_file;

typedef struct amber_struct {
    amber_named named;
    amber_type layouts[2]; // std430, std140
} amber_struct;

typedef enum amber_language { AMBER_GLSL, AMBER_ASSEMBLY, AMBER_HEX, AMBER_BINARY } amber_language;

typedef struct amber_shader {
    amber_named named;
    ls_stage stage; // 0 for `multi`
    amber_language language;
    uint32_t minor_version; // of SPIR-V 1
    const char *path;
    const char *text; // NULL if it is a file of its own
    int first_line;
} amber_shader;

// An image too: it is one as soon as it has a width.
typedef struct amber_buffer {
    amber_named named;
    amber_type type;
    size_t count; // of elements, in the first level
    void *data;   // the first `data_count` of them; the rest are zeros
    size_t data_count;
    uint32_t width, height, depth, dimensions, levels, samples;
    bool is_texel_buffer, is_target;
} amber_buffer;

typedef struct amber_sampler {
    amber_named named;
    ls_sampler_state state;
} amber_sampler;

typedef struct amber_constant {
    uint32_t id, bits;
} amber_constant;

typedef struct amber_stage {
    const amber_shader *shader;
    ls_place place;
    const char *entry_point;
    LS_VECTOR(amber_constant) constants;
    LS_VECTOR(const char *) optimizations;
    int extreme_subgroups; // requires the least size if 1, and the greatest if 2
} amber_stage;

typedef struct amber_binding {
    uint32_t set, binding, element;
    amber_buffer *buffer;
    const amber_sampler *sampler;
    ls_slot_kind kind;
    bool is_image, is_written;
    size_t offset, size;
    uint32_t level;
    ls_place place;
} amber_binding;

typedef struct amber_pipeline {
    amber_named named;
    bool is_compute;
    amber_stage stages[LS_STAGE_COMPUTE + 1];
    LS_VECTOR(amber_binding) bindings;
    const amber_buffer *push;

    uint32_t width, height;
    amber_binding colors[LS_MAX_COLOR_TARGETS], depth, resolves[LS_MAX_COLOR_TARGETS];
    amber_binding attributes[LS_MAX_ATTRIBUTES], indices;
    ls_graphics_desc state; // blending is in its first colour
    bool tests_depth, tests_stencil;
    ls_pipeline_extras extras;
} amber_pipeline;

typedef enum amber_comparison {
    AMBER_EQ,
    AMBER_NE,
    AMBER_LT,
    AMBER_LE,
    AMBER_GT,
    AMBER_GE,
    AMBER_EQ_RGB,
    AMBER_EQ_RGBA,
    AMBER_EQ_BUFFER,
    AMBER_RMSE_BUFFER,
    AMBER_EMD_BUFFER,
} amber_comparison;

typedef struct amber_tolerance {
    double amount;
    bool is_percent;
} amber_tolerance;

typedef struct amber_expectation {
    amber_comparison comparison;
    const amber_buffer *buffer, *other;
    amber_tolerance tolerances[4];
    size_t tolerance_count;

    size_t offset;              // in bytes, of the element in which the values begin...
    size_t first_scalar;        // ...at this one of its scalars
    LS_VECTOR(uint64_t) values; // each as the buffer would hold it

    ls_rect area;
    uint32_t color[4];
} amber_expectation;

typedef enum amber_action {
    AMBER_DISPATCH,
    AMBER_DRAW_RECT,
    AMBER_DRAW_GRID,
    AMBER_DRAW_ARRAY,
    AMBER_CLEAR,
    AMBER_CLEAR_COLOR,
    AMBER_CLEAR_DEPTH,
    AMBER_CLEAR_STENCIL,
    AMBER_COPY,
    AMBER_EXPECT,
    AMBER_REPEAT,
} amber_action;

typedef struct amber_command {
    amber_action action;
    ls_place place;
    const amber_pipeline *pipeline;
    size_t pass; // each RUN is one
    union {
        uint32_t groups[3];
        struct {
            float x, y, width, height;
            uint32_t columns, rows;
        } grid;
        struct {
            ls_topology topology;
            bool is_indexed;
            uint32_t first, count, first_instance, instances;
        } array;
        double clear[4];
        struct {
            amber_buffer *from, *to;
        } copy;
        const amber_expectation *expectation;
        struct {
            uint32_t times;
            size_t length; // of the commands after this one
        } repeat;
    };
} amber_command;

typedef struct amber_script {
    ls_arena arena;
    const char *path, *text;
    LS_VECTOR(amber_named) requirements; // as ls_device_offers takes them
    amber_names virtual_files, structs, shaders, buffers, samplers, pipelines;
    LS_VECTOR(amber_command) commands;
    size_t pass_count;
    ls_compiler_options compiler; // for its GLSL; the caller may set them once it is read
} amber_script;

// What Lockstep does not support is LS_ERROR_UNSUPPORTED. Finish the script even if this fails.
bool amber_read(const char *path, amber_script *script, ls_error *error);
void amber_finish(amber_script *script);

void *amber_find(const amber_names *names, const char *name);
