// A lab as it was written: the first of its four stages. Reading gives this description; wiring
// (lab/wire) joins it to its shaders; planning (lab/plan) turns each frame into plain steps; and
// the runner gives those to a device.
#pragma once

#include "base/files.h"
#include "lab/expression/expression.h"
#include "media/mesh/mesh.h"
#include "runner/steps.h"

#include <lockstep/pipeline.h>

enum { LAB_FORMAT = 1, LAB_FILE_LIMIT = 16 << 20, LAB_PASS_LIMIT = 512 };

enum { LAB_DEFAULT_WIDTH = 640, LAB_DEFAULT_HEIGHT = 480 };

// A name or a path, and where it was written. `text` is NULL if it was not given.
typedef struct lab_name {
    const char *text;
    ls_place place;
} lab_name;

typedef LS_VECTOR(lab_name) lab_names;

typedef struct lab_setting {
    lab_name name;
    lab_value value;
} lab_setting;

typedef LS_VECTOR(lab_setting) lab_settings;

// An entry of `bind:` or `define:`.
typedef struct lab_pair {
    lab_name name, value;
} lab_pair;

typedef LS_VECTOR(lab_pair) lab_pairs;

typedef struct lab_param {
    lab_name name;
    lab_value value, least, greatest;
} lab_param;

typedef enum lab_contents_kind {
    LAB_ZEROS,
    LAB_VALUES,
    LAB_FILL,
    LAB_SERIES,
    LAB_RANDOM,
    LAB_FILE
} lab_contents_kind;

// What a buffer, or a field of one, holds at the start.
typedef struct lab_contents {
    lab_contents_kind kind;
    lab_value value;
    lab_name path;
} lab_contents;

typedef struct lab_field {
    lab_name name;
    LS_VECTOR(lab_contents) contents; // one for all its components, or one for each
} lab_field;

typedef struct lab_buffer {
    lab_name name, like;
    bool has_type, has_fields;
    ls_type type;
    lab_value shape; // `count` is a shape of one number
    lab_contents contents;
    LS_VECTOR(lab_field) fields;
} lab_buffer;

typedef struct lab_image {
    lab_name name;
    lab_names paths; // one, or a cube's six
    lab_value size;
    ls_format format;
    bool mipmaps, srgb, cube, has_filter;
    ls_filter filter;
    ls_wrap wrap;
} lab_image;

typedef struct lab_camera {
    lab_name name;
    lab_value eye, target, up, fov, ortho, near, far;
    bool faces_clip_space; // its default is to look along z with y down, for a flat mesh
} lab_camera;

// A vertex attribute, or the indices: written out, or taken from a buffer.
typedef struct lab_attribute {
    lab_name name;
    lab_value value;
    lab_name buffer, field;
} lab_attribute;

typedef LS_VECTOR(lab_attribute) lab_attributes;

typedef struct lab_mesh {
    ls_place place;
    lab_name path;
    bool has_shape;
    media_shape shape;
    lab_value detail;
    lab_attributes attributes;
    lab_attribute indices;
} lab_mesh;

typedef struct lab_object {
    const lab_mesh *mesh; // NULL in a draw of bare `vertices`
    lab_value translate, rotate, scale;
    lab_settings settings;
} lab_object;

typedef struct lab_stencil {
    lab_value reference, compare_mask, write_mask;
} lab_stencil;

typedef enum lab_blend_preset { LAB_BLEND_NONE, LAB_BLEND_ALPHA, LAB_BLEND_ADD } lab_blend_preset;

extern const ls_color_state lab_blend_presets[LAB_BLEND_ADD + 1];

typedef struct lab_draw {
    LS_VECTOR(lab_object) objects; // `mesh` or `vertices` gives one
    lab_attributes per_instance;
    lab_value vertices, instances;
    lab_name indirect;

    ls_graphics_desc state; // the parts that are words; the numbers follow
    bool has_topology, has_stencil;
    lab_value viewport, scissor, samples, depth_bias, depth_clear, blend_constant;
    lab_stencil front_stencil, back_stencil;

    lab_names targets; // empty for `target: none`
    lab_name depth_image, camera;
    lab_value clear;
    bool keeps_depth;         // `depth: {clear: none}`
    bool keeps_target;        // `clear: none`
    bool has_default_shaders; // for the stages that are not given
} lab_draw;

typedef enum lab_pass_kind { LAB_COMPUTE, LAB_DRAW, LAB_REPEAT, LAB_SWAP } lab_pass_kind;

typedef struct lab_pass lab_pass;
typedef LS_VECTOR(lab_pass) lab_passes;

struct lab_pass {
    lab_pass_kind kind;
    ls_place place;
    lab_name name;
    bool once, has_only;
    bool ignores_lab_values; // its shaders are ours, and get only the built-in ones
    lab_names swap, only;

    lab_names shaders;
    lab_names entries;    // which entry points, where a file has several of one stage
    ls_stage last_stage;  // if set, a file of several stages gives none after it
    uint32_t submitted;   // bits, for those of them that a student wrote...
    lab_names may_change; // ...which get only a copy of anything else
    lab_settings settings;
    lab_pairs binds, defines;

    lab_value groups, threads;
    lab_name indirect_groups;

    lab_draw draw;

    lab_value repeat;
    lab_name index;
    lab_passes body;
};

typedef enum lab_quantity_kind {
    LAB_NOTHING,
    LAB_NUMBERS,
    LAB_IN_FILE,
    LAB_IN_BUFFER,
    LAB_IN_IMAGE,
    LAB_INITIAL,
    LAB_SUM,
    LAB_COUNTER,
} lab_quantity_kind;

// Either side of an expectation.
typedef struct lab_quantity {
    lab_quantity_kind kind;
    lab_value numbers;
    lab_name name, field; // of the file, buffer, image or pass
    unsigned counter;
    lab_value times;
} lab_quantity;

typedef struct lab_expectation {
    ls_place place;
    bool is_hazard;
    results_hazard_kind hazard;
    lab_quantity subject, bounds[RUNNER_RELATION_COUNT];
    lab_value at, absolute, relative;
} lab_expectation;

typedef struct lab_description {
    ls_arena arena;
    const char *path, *text; // of the lab file; a lab of loose files has no text
    const char *title, *about;
    lab_name device;
    lab_value size, frames;
    ls_format screen_format; // none means rgba8; only a loose kernel has another
    LS_VECTOR(lab_param) params;
    LS_VECTOR(lab_settings) cases;
    LS_VECTOR(lab_camera) cameras; // the first is the nameless one
    LS_VECTOR(lab_buffer) buffers;
    LS_VECTOR(lab_image) images;
    lab_passes passes;
    LS_VECTOR(lab_expectation) expectations;
    lab_names written_paths; // every path in the file, as written
} lab_description;

// Paths in the description have been joined to the file's folder. Finish it even if this fails.
bool lab_read(ls_files *files, const char *path, lab_description *lab, ls_error *error);

void lab_finish(lab_description *lab);
