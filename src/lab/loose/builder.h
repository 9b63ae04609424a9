// A lab of loose files, while it is being made.
#pragma once

#include "lab/loose/loose.h"

typedef struct loose_builder {
    const lab_loose_files *files;
    const lab_request *request;
    lab_description *lab;
    lab_pass *pass;
    ls_error *error;
    const char *texture; // a picture among the files, until a sampler takes it
    const char *vertex_shader;
    bool wants_mesh, makes_own_vertices, draws_on_screen;
    int64_t thread_count;
    LS_VECTOR(const ls_slot *) declared; // the first at each binding
    LS_VECTOR(ls_shader *) shaders;
} loose_builder;

void loose_append_number(loose_builder *state, lab_value *value, int64_t number);

// resources.c
void loose_add_resources(loose_builder *state, const ls_shader *shader);
