// A lab joined to its shaders. Wiring loads the files, fills the buffers, and decides by name what
// each declaration in each shader receives. It needs no device.
#pragma once

#include "lab/wire/camera.h"
#include "results/run.h"
#include "results/stages.h"
#include "runner/steps.h"
#include "shader/compile/compile.h"

// NAME=VALUE from the command line.
typedef struct lab_override {
    const char *name, *value;
} lab_override;

// What the user asks for beyond the lab itself. Zeros leave the lab as it is.
typedef struct lab_request {
    ls_files *files;
    ls_files *submission;    // the source of submitted shaders
    struct lab_cache *cache; // optional; it must outlive the wired lab
    ls_warnings warnings;
    const lab_settings *chosen_case;
    LS_VECTOR(lab_override) sets, loads;
    ls_compiler_options compiler; // its macros outrank a pass's own
    ls_shader_names entries;      // of loose files
    uint32_t width, height;
    int64_t frames;
    double time;
    uint64_t seed;
    bool shows_stages, may_lack_stages;
    bool skips_resized_checks;    // of pixels and counts that hold only at the lab's own size
    bool prefers_meshes;          // when `pass` is not given, so as to skip backdrops and captions
    const char *pass;             // whose stages; default the last draw
    const ls_device_info *device; // its features define macros, and its limits refuse early
} lab_request;

typedef struct wired_field {
    const char *name;
    runner_accessor accessor;
} wired_field;

typedef struct wired_buffer {
    const lab_buffer *declared;
    runner_id id;
    runner_accessor accessor; // of all its scalars; no components if its fields differ in type
    ls_type file_type;        // if it has a file and no type; LS_F32 otherwise
    bool keeps_file_type, is_bound;
    bool is_one_struct;     // a block of several members, rather than an array
    size_t length;          // of an array of structs
    const ls_layout *array; // as the first shader to bind it declares that
    LS_VECTOR(wired_field) fields;
    LS_VECTOR(const ls_referent *) referents; // the types of reference that lead to it
} wired_buffer;

typedef struct wired_image {
    const char *name;
    runner_id id;
    ls_sampler_desc sampler;
    bool has_filter, shows_stage;
    runner_id depth; // the depth image that goes with it as a target, once one is needed
} wired_image;

typedef enum wired_source {
    WIRED_NOTHING, // every object gives it
    WIRED_VALUE,
    WIRED_INITIAL, // a loose uniform's initialiser
    WIRED_MODEL,
    WIRED_VIEW,
    WIRED_PROJECTION,
    WIRED_CAMERA_POSITION,
    WIRED_TIME,
    WIRED_DT,
    WIRED_FRAME,
    WIRED_RESOLUTION,
    WIRED_MOUSE,
    WIRED_ALPHA_MODE, // from here on, of the material of the part that is drawn
    WIRED_ALPHA_CUTOFF,
    WIRED_IS_UNLIT,
    WIRED_EMISSION,
} wired_source;

typedef enum wired_home { WIRED_PUSH, WIRED_UNIFORM, WIRED_CONSTANT } wired_home;

// A member of a push-constant or uniform block, or a specialization constant.
typedef struct wired_member {
    const char *name;
    const ls_shader *shader;
    wired_home home;
    uint32_t offset;  // in the push constants or the pass's uniforms; a constant's id
    ls_layout layout; // a value, or an array of values
    wired_source source;
    const lab_value *value;
    const double *initial;
    size_t camera;
    bool per_object, holds_addresses;
} wired_member;

typedef struct wired_binding {
    runner_binding binding; // a uniform block's offset is within the pass's uniforms
    const char *name;
    bool writes;
    runner_id copy_of;     // the lab's buffer that this one stands in for
    runner_id backup;      // from which one that is reached by address is put back afterwards
    bool is_model_texture; // differs from one part of a model to the next
    media_map_kind map;
} wired_binding;

typedef struct wired_texture {
    runner_id image, sampler;
} wired_texture;

// A model or a generated shape, loaded once however many objects use it.
typedef struct wired_mesh {
    const char *key;
    media_mesh data;
    bool is_borrowed;                                     // from the cache
    runner_id attributes[MEDIA_ATTRIBUTE_COUNT], indices; // made when first wanted
    runner_id upward_uvs[MEDIA_ATTRIBUTE_COUNT];          // likewise, for OpenGL's shaders
    wired_texture *maps[MEDIA_MAP_COUNT]; // likewise, by part; zeros for one that has none
} wired_mesh;

// Where a mesh's positions are, for the camera that frames it. No components means none.
typedef struct wired_position {
    runner_at at;
    size_t components, count, stride;
    const char *name;
} wired_position;

// A mesh as one pass's vertex shader takes it.
typedef struct wired_input {
    const lab_mesh *declared;
    wired_mesh *mesh; // NULL for a mesh written in the lab
    ls_topology topology;
    ls_attribute formats[LS_MAX_ATTRIBUTES];
    runner_at attributes[LS_MAX_ATTRIBUTES], indices;
    size_t count;     // of indices or vertices; SIZE_MAX if there is no mesh
    size_t instances; // that the per-instance attributes have; SIZE_MAX if there are none
    wired_position position;
    bool is_in_parts; // each part of the model takes a draw of its own
} wired_input;

typedef struct wired_object {
    lab_placement placement;
    wired_input *input;
    const lab_object *declared;
    const lab_value **overrides; // for each of the pass's members; NULL if it has no `set`
} wired_object;

// Neighbouring objects that one pipeline and one set of bindings can draw.
typedef struct wired_series {
    const wired_object *objects;
    LS_VECTOR(const wired_input *) inputs;
    LS_VECTOR(uint8_t) input_of; // for each object
    size_t number;               // among all of the lab's series
    bool has_fixed_push;         // then planning works it out only once
} wired_series;

typedef struct wired_pass {
    const lab_pass *declared;
    size_t body_length;        // the passes after a loop that are inside it, at any depth
    const lab_variable *names; // the loop indices and parameters that it can see
    size_t result;             // its place among the measured passes
    runner_id swap[2];
    bool swaps_images;
    bool shows_stage; // of another pass's stage; it is not measured
    bool has_opengl;  // among the dialects of its shaders, or of those of the pass that it shows

    const ls_shader *shaders[LS_STAGE_COMPUTE + 1];
    LS_VECTOR(wired_binding) bindings;
    LS_VECTOR(wired_member) members;
    uint32_t push_size, uniform_size;
    runner_at indirect;

    LS_VECTOR(wired_object) objects;
    LS_VECTOR(wired_series) series;
    bool culls_parts, blends_parts; // as their materials say
    size_t camera;
    uint32_t width, height, samples;
    runner_id colors[LS_MAX_COLOR_TARGETS], depth;
    runner_id multisampled[LS_MAX_COLOR_TARGETS]; // drawn to, and then resolved into `colors`
} wired_pass;

typedef struct wired_stages {
    const wired_pass *subject;             // NULL unless pictures were asked for
    LS_VECTOR(const wired_pass *) before;  // run just before it, to see what it will see
    const wired_pass *last;                // run when the frame is done
    runner_id images[RESULTS_STAGE_COUNT]; // none where there is only a note
    const char *notes[RESULTS_STAGE_COUNT];
} wired_stages;

typedef struct wired_camera {
    const lab_camera *declared;
    double aspect; // 0 follows each pass's target
} wired_camera;

typedef struct wired_shader {
    const char *key;
    ls_shader *shader;
} wired_shader;

typedef struct wired_lab {
    ls_arena arena;
    const lab_description *lab;
    const lab_request *request;
    ls_error *error; // where wiring and the functions below report

    lab_scope params; // `was_read` tells which of them wiring has depended on
    uint32_t width, height;
    float own_aspect; // of the lab's `size`, whatever the request's
    bool is_resized;  // from that, by the request
    int64_t frames;
    uint32_t needs;      // ls_feature bits
    bool may_move_world; // no shader or value of the user's could tell where its origin is

    runner_resources resources; // with no pipelines: planning finds those
    LS_VECTOR(wired_buffer) buffers;
    LS_VECTOR(wired_image) images; // the first is `screen`
    LS_VECTOR(wired_camera) cameras;
    LS_VECTOR(wired_pass *) passes; // each loop, then its body
    LS_VECTOR(results_pass) measured;
    const wired_pass *chosen; // by the request; else the last draw, else the last pass, else NULL
    size_t series_count;
    runner_id white_texture;
    wired_stages stages;

    LS_VECTOR(wired_shader) shaders;
    LS_VECTOR(wired_mesh *) meshes;
} wired_lab;

enum { LAB_FRAME_LIMIT = 10000000 };
enum { LAB_TOTAL_GIB = 16 }; // of all the buffers, and again of all the images

// The description, the request and the error must outlive the result. Finish it even on failure.
bool lab_wire(const lab_description *lab, const lab_request *request, wired_lab *wired,
              ls_error *error);
void wired_finish(wired_lab *wired);

// NULL if there is none.
wired_buffer *wired_buffer_named(const wired_lab *wired, const char *name);
wired_image *wired_image_named(const wired_lab *wired, const char *name);

typedef enum wired_kinds { WIRED_BUFFERS = 1, WIRED_IMAGES = 2 } wired_kinds;

// Fails with "there is no ...", and suggests the nearest name of those kinds.
bool wired_fail_missing(const wired_lab *wired, lab_name name, unsigned kinds);

// An image, a buffer, or one field of a buffer.
typedef struct wired_resource {
    runner_id id;
    const runner_accessor *accessor; // NULL for an image
} wired_resource;

// Where there is none, these set the error and give the id 0. `field` need not have a text.
wired_resource wired_find_buffer(const wired_lab *wired, lab_name buffer, lab_name field);
wired_resource wired_find_resource(const wired_lab *wired, const char *name); // or NAME.FIELD

// Gives a run the lab's passes, with nothing measured yet.
void lab_list_passes(const wired_lab *wired, results_run *results);

const lab_value *wired_setting(const lab_settings *settings, const char *name); // or NULL

// The place of a pass among the measured ones.
bool wired_find_measured(const wired_lab *wired, lab_name name, size_t *result);

// The pass's pipeline for one of its meshes, but for the numbers that planning works out.
ls_graphics_desc wired_graphics_desc(const wired_lab *wired, const wired_pass *pass,
                                     const wired_input *input);

// The image that a draw leaves its picture in.
static inline runner_id wired_target_of(const wired_pass *draw) {
    return draw->colors[0] ? draw->colors[0] : draw->depth;
}

static inline ls_buffer_desc *wired_buffer_desc(const wired_lab *wired, runner_id id) {
    return &wired->resources.buffers.items[id - 1].desc;
}

static inline ls_image_desc *wired_image_desc(const wired_lab *wired, runner_id id) {
    return &wired->resources.images.items[id - 1].desc;
}

// Whether the shader, which may be NULL, is from one of the files that the pass lists.
bool wire_lists_shader(const lab_pass *pass, const ls_shader *shader);
