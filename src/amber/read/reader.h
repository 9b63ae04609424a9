// What the files that read a script share. Each amber_read_ function begins after its keyword.
#pragma once

#include "amber/read/scanner.h"
#include "amber/read/script.h"

#define AMBER_COMPARE_OPS "never less equal less_or_equal greater not_equal greater_or_equal always"

typedef struct amber_reader {
    amber_scanner scanner;
    amber_script *script;
    ls_arena *arena;
    size_t data_bytes, command_count;
} amber_reader;

// script.c. Takes a new name, and gives `size` zeroed bytes that begin with its amber_named.
void *amber_declare(amber_reader *reader, amber_names *names, const char *what, size_t size);
void *amber_add(amber_reader *reader, amber_names *names, const char *name, size_t size);

// Takes a name, and gives what has it; or fails and gives NULL.
void *amber_refer(amber_reader *reader, const amber_names *names, const char *what);
const char *amber_path(amber_reader *reader); // as seen from the script's folder

// shaders.c
void amber_read_virtual_file(amber_reader *reader);
void amber_read_requirement(amber_reader *reader, bool is_feature);
void amber_read_shader(amber_reader *reader);
ls_stage amber_read_stage(amber_reader *reader);

// structs.c
void amber_read_struct(amber_reader *reader);
amber_type amber_read_type(amber_reader *reader); // with the layout that may follow it

// Takes a number, and stores it at the scalar's offset.
void amber_read_scalar(amber_scanner *scanner, amber_scalar scalar, void *bytes);

// buffers.c
void amber_read_buffer(amber_reader *reader);
void amber_read_image(amber_reader *reader);
void amber_grow(amber_reader *reader, amber_buffer *buffer, uint64_t count);

// pipelines.c, bindings.c and state.c
void amber_read_pipeline(amber_reader *reader, bool is_derived);
void amber_read_bind(amber_reader *reader, amber_pipeline *pipeline);
void amber_read_vertex_data(amber_reader *reader, amber_pipeline *pipeline);
void amber_read_index_data(amber_reader *reader, amber_pipeline *pipeline);
void amber_read_sampler(amber_reader *reader);
void amber_read_viewport(amber_reader *reader, amber_pipeline *pipeline);
void amber_read_depth(amber_reader *reader, amber_pipeline *pipeline);
void amber_read_stencil(amber_reader *reader, amber_pipeline *pipeline);
void amber_read_blend(amber_reader *reader, amber_pipeline *pipeline);

// commands.c and expectations.c
#define AMBER_COMMANDS "RUN CLEAR CLEAR_COLOR CLEAR_DEPTH CLEAR_STENCIL COPY EXPECT"
void amber_read_command(amber_reader *reader); // from its keyword on
void amber_read_repeat(amber_reader *reader);
const amber_expectation *amber_read_expectation(amber_reader *reader);
