// Pipelines: shaders, and the fixed-function state around them, made ready for one device.
// What they bind is read from the shaders, so there is no layout to declare.
#ifndef LOCKSTEP_PIPELINE_H
#define LOCKSTEP_PIPELINE_H

#include <lockstep/resources.h>
#include <lockstep/shader.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ls_pipeline ls_pipeline;

enum { LS_MAX_ATTRIBUTES = 16, LS_MAX_COLOR_TARGETS = 8 };

// A specialization constant. The value is converted to the type that the shader declares.
typedef struct ls_constant {
    uint32_t id;
    double value;
} ls_constant;

typedef struct ls_compute_desc {
    const char *label;
    const ls_shader *shader;
    const ls_constant *constants;
    size_t constant_count;
} ls_compute_desc;

// Its stride, and its offset in a draw, are multiples of the size of one channel.
typedef struct ls_attribute {
    ls_format format;
    uint32_t stride; // bytes from one to the next, at most 2048; default packed
    bool per_instance;
} ls_attribute;

typedef enum ls_topology {
    LS_TOPOLOGY_TRIANGLES,
    LS_TOPOLOGY_TRIANGLE_STRIP,
    LS_TOPOLOGY_TRIANGLE_FAN,
    LS_TOPOLOGY_LINES,
    LS_TOPOLOGY_LINE_STRIP,
    LS_TOPOLOGY_POINTS,
    LS_TOPOLOGY_TRIANGLES_ADJACENCY,
    LS_TOPOLOGY_TRIANGLE_STRIP_ADJACENCY,
    LS_TOPOLOGY_LINES_ADJACENCY,
    LS_TOPOLOGY_LINE_STRIP_ADJACENCY,
} ls_topology;

// In a strip or a fan, this index starts a new one.
#define LS_RESTART_INDEX 0xFFFFFFFFU

typedef enum ls_cull { LS_CULL_NONE, LS_CULL_BACK, LS_CULL_FRONT } ls_cull;
typedef enum ls_winding { LS_WINDING_CCW, LS_WINDING_CW } ls_winding;
typedef enum ls_polygon { LS_POLYGON_FILL, LS_POLYGON_LINE, LS_POLYGON_POINT } ls_polygon;

typedef struct ls_depth_state {
    ls_compare test;
    bool write;
    float bias;       // in the smallest steps of the depth format
    float bias_slope; // times the triangle's change of depth over one pixel
} ls_depth_state;

typedef enum ls_stencil_op {
    LS_STENCIL_KEEP,
    LS_STENCIL_ZERO,
    LS_STENCIL_REPLACE,
    LS_STENCIL_INCREMENT,
    LS_STENCIL_DECREMENT,
    LS_STENCIL_INVERT,
    LS_STENCIL_INCREMENT_WRAP,
    LS_STENCIL_DECREMENT_WRAP,
} ls_stencil_op;

typedef struct ls_stencil_state {
    ls_compare test; // of `reference` against the stored value
    uint8_t reference;
    ls_stencil_op fail, depth_fail, pass;
    uint8_t ignored_bits;   // left out of the test
    uint8_t protected_bits; // never written
} ls_stencil_state;

typedef enum ls_blend_factor {
    LS_FACTOR_ZERO,
    LS_FACTOR_ONE,
    LS_FACTOR_SRC_COLOR,
    LS_FACTOR_ONE_MINUS_SRC_COLOR,
    LS_FACTOR_DST_COLOR,
    LS_FACTOR_ONE_MINUS_DST_COLOR,
    LS_FACTOR_SRC_ALPHA,
    LS_FACTOR_ONE_MINUS_SRC_ALPHA,
    LS_FACTOR_DST_ALPHA,
    LS_FACTOR_ONE_MINUS_DST_ALPHA,
    LS_FACTOR_CONSTANT_COLOR,
    LS_FACTOR_ONE_MINUS_CONSTANT_COLOR,
    LS_FACTOR_CONSTANT_ALPHA,
    LS_FACTOR_ONE_MINUS_CONSTANT_ALPHA,
    LS_FACTOR_SRC_ALPHA_SATURATE,
    // These four read a fragment shader's second colour, `layout(location = 0, index = 1)`.
    LS_FACTOR_SRC1_COLOR,
    LS_FACTOR_ONE_MINUS_SRC1_COLOR,
    LS_FACTOR_SRC1_ALPHA,
    LS_FACTOR_ONE_MINUS_SRC1_ALPHA,
} ls_blend_factor;

typedef enum ls_blend_op {
    LS_BLEND_ADD,
    LS_BLEND_SUBTRACT,
    LS_BLEND_REVERSE_SUBTRACT,
    LS_BLEND_MIN,
    LS_BLEND_MAX,
} ls_blend_op;

// result = (new value * src) op (stored value * dst)
typedef struct ls_blend_equation {
    ls_blend_factor src, dst;
    ls_blend_op op;
} ls_blend_equation;

typedef struct ls_color_state {
    ls_format format; // the first LS_FORMAT_NONE ends the list of targets
    bool blend;
    ls_blend_equation color, alpha;
    uint8_t protected_channels; // never written: 1 red, 2 green, 4 blue, 8 alpha
} ls_color_state;

// The fields follow the stages of the pipeline.
typedef struct ls_graphics_desc {
    const char *label;

    ls_attribute attributes[LS_MAX_ATTRIBUTES]; // by the vertex shader's input location
    ls_topology topology;

    const ls_shader *vertex, *geometry, *fragment; // the last two are optional
    const ls_constant *constants;
    size_t constant_count;

    ls_cull cull;
    ls_winding front;
    ls_polygon polygon;
    uint32_t samples; // default 1

    ls_format depth_format; // default no depth target
    ls_depth_state depth;
    ls_stencil_state front_stencil, back_stencil;
    ls_color_state colors[LS_MAX_COLOR_TARGETS];
    float blend_constant[4];
} ls_graphics_desc;

ls_pipeline *ls_compute_pipeline_create(ls_device *device, const ls_compute_desc *desc,
                                        ls_error *error);
ls_pipeline *ls_graphics_pipeline_create(ls_device *device, const ls_graphics_desc *desc,
                                         ls_error *error);
void ls_pipeline_destroy(ls_pipeline *pipeline);

#ifdef __cplusplus
}
#endif

#endif
