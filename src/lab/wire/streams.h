// Finds the numbers for an input of a vertex shader, by its name: in a model, a buffer or the lab.
#pragma once

#include "lab/wire/internal.h"

// An attribute's numbers, wherever they came from.
typedef struct wire_stream {
    runner_at at;
    ls_type type;
    size_t components, count, stride;
} wire_stream;

typedef struct wire_assembler {
    wired_lab *wired;
    wired_pass *pass;
    wired_input *input;
    size_t vertex_count; // SIZE_MAX until an attribute has told
} wire_assembler;

// An input whose own name finds nothing goes by its semantic, if that means something.
const char *wire_input_name(const wire_assembler *state, const ls_varying *input);

// For both, the stream comes with the type and the components that the shader takes.
bool wire_stream_of_attribute(const wire_assembler *state, const lab_attribute *attribute,
                              wire_stream *wanted);
bool wire_find_stream(wire_assembler *state, const ls_varying *input, wire_stream *found,
                      bool *per_instance);
