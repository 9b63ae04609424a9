// What the files that wire a lab share, and lend to planning and to loose files.
// Each function reports to `wired->error`.
#pragma once

#include "base/text.h"
#include "lab/wire/wire.h"

// resources.c
runner_id wire_add_buffer(wired_lab *wired, ls_buffer_desc desc, ls_place place);
runner_id wire_add_image(wired_lab *wired, ls_image_desc desc, ls_place place);
runner_id wire_sampler(wired_lab *wired, ls_sampler_desc desc);
void *wire_alloc(wired_lab *wired, size_t size); // for a user's data: NULL if memory is out
const char *wire_load_of(const lab_request *request, const char *name); // --load's file, or NULL

// Passes on whether a file loaded. An error with no line in it moves to where the lab names it.
bool wire_found(const wired_lab *wired, lab_name path, bool loaded);

// The steps of lab_wire, in their order.
bool wire_params(wired_lab *wired);
bool wire_images(wired_lab *wired);
bool wire_buffers(wired_lab *wired);
bool wire_targets(wired_lab *wired, wired_pass *pass);
bool wire_dialects(wired_lab *wired);
bool wire_shaders(wired_lab *wired, wired_pass *pass);
bool wire_check_names(wired_lab *wired);
bool wire_bindings(wired_lab *wired, wired_pass *pass);
bool wire_release_sampled_depth(wired_lab *wired, wired_pass *pass); // it cannot test it as well
bool wire_struct_buffers(wired_lab *wired);
bool wire_inputs(wired_lab *wired, wired_pass *pass);
bool wire_members(wired_lab *wired, wired_pass *pass);
bool wire_check_expectations(wired_lab *wired);
bool wire_stage_pictures(wired_lab *wired);

// defaults.c
bool wire_complete_stages(wired_lab *wired, wired_pass *pass);

// shaders.c: compiles each variant once, and the wired lab keeps it.
ls_shader *wire_compile(wired_lab *wired, const wired_pass *pass, lab_name path, ls_stage stage,
                        const ls_defines *macros, bool is_submitted);

// images.c: a file's image that states no format takes one that suits its first declaration.
bool wire_suit_image(wired_lab *wired, const wired_image *image, const ls_slot *slot);

// contents.c: writes the scalars first, first + step, ... of the accessor. `name` seeds them.
typedef struct wire_span {
    const char *name;
    const runner_accessor *accessor;
    char *bytes;
    size_t first, step;
} wire_span;

bool wire_load_numbers(const wired_lab *wired, lab_name path, ls_type type, media_array *array);
bool wire_fill(wired_lab *wired, const lab_contents *contents, wire_span span);
bool wire_fill_from_array(wired_lab *wired, const media_array *array, const char *path,
                          wire_span span);

// buffers.c: checks that a buffer suits the block that reads it, and learns its structs.
bool wire_scalar_buffer(wired_lab *wired, wired_buffer *buffer); // also to make one again
bool wire_buffer_to_block(wired_lab *wired, wired_buffer *buffer, const ls_shader *shader,
                          const ls_slot *slot);

bool wire_check_size(wired_lab *wired, const lab_buffer *buffer, double bytes);

// structs.c
bool wire_learn_struct(wired_lab *wired, wired_buffer *buffer, const ls_shader *shader,
                       const ls_slot *slot);

// lengths.c
const ls_shader *wire_resize(ls_arena *arena, const ls_shader *shader, const wired_pass *pass,
                             ls_error *error);
bool wire_lengths(wired_lab *wired, wired_pass *pass);

// layouts.c. The type in which a lab holds a shader's scalar; false if it is no number.
bool wire_type_of_scalar(ls_scalar scalar, ls_type *type);

// The scalars in a value or an array of values, and the offset of each, in column-major order.
size_t wire_scalar_count(const ls_layout *layout);
uint32_t wire_scalar_offset(const ls_layout *layout, size_t scalar);
const ls_layout *wire_innermost(const ls_layout *layout);

// Calls `visit` for each value, or array of values, in a struct; names are as in `lights[0].color`.
typedef bool wire_visitor(void *user, const char *name, const ls_layout *leaf, uint32_t offset);
bool wire_visit_leaves(wired_lab *wired, const ls_layout *layout, wire_visitor *visit, void *user);

// bindings.c: the name in the lab, after `bind:`.
const char *wire_renamed(const wired_pass *pass, const char *name);
bool wire_may_use(const wired_pass *pass, const char *name);

// The names by which a slot may be known: its instance's, its block's and its only member's.
// In an array of bindings, each has its [element] after it.
size_t wire_slot_names(ls_arena *arena, const ls_slot *slot, uint32_t element,
                       const char *names[3]);

// names.c: a buffer of structs that is compared with a field stands for its own such field.
lab_name lab_field_of(const lab_quantity *quantity, const lab_quantity *subject,
                      const wired_lab *wired);

// meshes.c
wired_mesh *wire_mesh(wired_lab *wired, const lab_mesh *declared);
runner_id wire_mesh_attribute(wired_lab *wired, wired_mesh *mesh, media_attribute attribute,
                              ls_place place);
runner_id wire_mesh_upward_uv(wired_lab *wired, wired_mesh *mesh, media_attribute attribute,
                              ls_place place); // as OpenGL has it
void wire_mesh_textures(wired_lab *wired, wired_mesh *mesh, media_map_kind kind, ls_place place);
extern const char *const wire_map_names[MEDIA_MAP_COUNT]; // of their samplers in a shader

// parts.c: whether the pass culls and blends as a model's materials say, and whether the world may
// move to a far model; and, for an input that is a model or a shape, whether each part needs a draw
// of its own.
void wire_material_state(wired_lab *wired, wired_pass *pass);
bool wire_parts(wired_lab *wired, const wired_pass *pass, wired_input *input);

// series.c
void wire_series(wired_lab *wired, wired_pass *pass);
bool wire_same_formats(const wired_input *a, const wired_input *b);

// spellings.c: the attribute that a name such as aPos or inTexCoord means, else
// MEDIA_ATTRIBUTE_COUNT.
media_attribute lab_attribute_of_name(const char *name);
media_attribute lab_attribute_of_varying(const ls_varying *varying); // or else of its semantic

#define WIRE_MODEL_TEXTURE "base_color"

// Whatever the pass would write, and is not among those that it `may_change`, it writes to a
// stand-in. So neither a stage's picture nor a submitted shader can alter the lab's inputs.
void wire_divert_writes(wired_lab *wired, wired_pass *pass);
