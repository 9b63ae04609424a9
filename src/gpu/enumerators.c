// Checks that each enumerator in a descriptor is one of ours. C lets any integer stand there, such
// as OpenGL's GL_LESS, and the backends look these values up in tables.
#include "gpu/device.h"

static bool check(const char *field, unsigned value, const char *type, size_t last,
                  ls_error *error) {
    if (value <= last)
        return true;
    (void)LS_FAIL(error, LS_ERROR_INPUT, "`%s` is %d, which is not an %s", field, (int)value, type);
    return LS_HINT(error, "use the names that begin with LS_, not those of OpenGL or Vulkan");
}

#define CHECK(owner, field, type, last) check(#field, (owner)->field, #type, last, error)
#define CHECK_FORMAT(owner, field) CHECK(owner, field, ls_format, ls_format_rows - 1)

static bool check_stencil(const ls_stencil_state *stencil, ls_error *error) {
    return CHECK(stencil, test, ls_compare, LS_COMPARE_ALWAYS) &&
           CHECK(stencil, fail, ls_stencil_op, LS_STENCIL_DECREMENT_WRAP) &&
           CHECK(stencil, depth_fail, ls_stencil_op, LS_STENCIL_DECREMENT_WRAP) &&
           CHECK(stencil, pass, ls_stencil_op, LS_STENCIL_DECREMENT_WRAP);
}

static bool check_color(const ls_color_state *target, ls_error *error) {
    return CHECK_FORMAT(target, format) &&
           CHECK(target, color.src, ls_blend_factor, LS_FACTOR_ONE_MINUS_SRC1_ALPHA) &&
           CHECK(target, color.dst, ls_blend_factor, LS_FACTOR_ONE_MINUS_SRC1_ALPHA) &&
           CHECK(target, color.op, ls_blend_op, LS_BLEND_MAX) &&
           CHECK(target, alpha.src, ls_blend_factor, LS_FACTOR_ONE_MINUS_SRC1_ALPHA) &&
           CHECK(target, alpha.dst, ls_blend_factor, LS_FACTOR_ONE_MINUS_SRC1_ALPHA) &&
           CHECK(target, alpha.op, ls_blend_op, LS_BLEND_MAX);
}

bool ls_check_graphics_enumerators(const ls_graphics_desc *desc, ls_error *error) {
    for (size_t i = 0; i < LS_MAX_ATTRIBUTES; i++)
        if (!CHECK_FORMAT(&desc->attributes[i], format))
            return false;
    for (size_t i = 0; i < LS_MAX_COLOR_TARGETS; i++)
        if (!check_color(&desc->colors[i], error))
            return false;
    return CHECK(desc, topology, ls_topology, LS_TOPOLOGY_LINE_STRIP_ADJACENCY) &&
           CHECK(desc, cull, ls_cull, LS_CULL_FRONT) &&
           CHECK(desc, front, ls_winding, LS_WINDING_CW) &&
           CHECK(desc, polygon, ls_polygon, LS_POLYGON_POINT) && CHECK_FORMAT(desc, depth_format) &&
           CHECK(desc, depth.test, ls_compare, LS_COMPARE_ALWAYS) &&
           check_stencil(&desc->front_stencil, error) && check_stencil(&desc->back_stencil, error);
}

bool ls_check_sampler_enumerators(const ls_sampler_desc *desc, ls_error *error) {
    return CHECK(desc, filter, ls_filter, LS_FILTER_NEAREST) &&
           CHECK(desc, wrap, ls_wrap, LS_WRAP_BORDER) &&
           CHECK(desc, compare, ls_compare, LS_COMPARE_ALWAYS) && CHECK_FORMAT(desc, format);
}
