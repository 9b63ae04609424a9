// OpenGL counts y upward, in clip space and on the screen, and its depth runs from -1 to 1. The
// pipeline stays as Vulkan has it, and the shader converts. images.c does the same for images.
#include "shader/opengl/translator.h"

#define TO_VULKAN                                                                                  \
    "gl_Position = vec4(gl_Position.x, -gl_Position.y, (gl_Position.z + gl_Position.w) * 0.5, "    \
    "gl_Position.w)"
#define FROM_VULKAN "(mat4(1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 2, 0, 0, 0, -1, 1) * "

#define KEPT GL_HIDDEN "position"

static void turn_input(gl_translator *t, gl_span vertex) {
    while (gl_is(t, vertex.first - 1, "(") && gl_is(t, vertex.end, ")"))
        vertex = (gl_span){vertex.first - 1, vertex.end + 1};
    if (gl_is(t, vertex.end, ".") && gl_is(t, vertex.end + 1, "gl_Position"))
        gl_wrap(t, (gl_span){vertex.first, vertex.end + 2}, FROM_VULKAN, ")");
}

static void turn_word(gl_translator *t, const gl_item *item, size_t at) {
    gl_token *token = gl_at(t, at);
    size_t end = gl_skip(t, at + 1);
    if (gl_is(t, at, "gl_SamplePosition"))
        gl_refuse(t, at, GL_UNTURNED_HINT, "gl_SamplePosition " GL_UNTURNED);
    if (gl_is(t, at, "gl_FragCoord") && !item->has_storage)
        token->instead = t->frag_coord;
    // Drivers keep the position, and shaders count on it.
    if (gl_is(t, at, "EmitVertex") && gl_is(t, at + 1, "(") && gl_is(t, at + 2, ")"))
        gl_wrap(t, (gl_span){at, end}, "(" KEPT " = gl_Position, " TO_VULKAN ", ",
                ", gl_Position = " KEPT ")");
    if (gl_is(t, at, "gl_in"))
        turn_input(t, (gl_span){at, end});
}

// Each stage hands on a position in Vulkan's clip space, so it need not know what follows it.
static void turn_position(gl_translator *t, const gl_item *main) {
    for (size_t at = main->body; at < main->end; at++)
        if (gl_is(t, at, "return") && gl_is(t, at + 1, ";"))
            gl_wrap(t, (gl_span){at, at + 2}, "{ " TO_VULKAN "; ", " }");
    if (gl_is(t, main->end - 1, "}"))
        gl_wrap(t, (gl_span){main->end - 1, main->end}, "{ " TO_VULKAN "; } ", "");
}

// Vulkan has no choice of origin and centre, so a declaration that makes one is left out.
static bool declares_frag_coord(const gl_translator *t, const gl_item *item) {
    return item->has_storage && gl_is(t, item->names, "gl_FragCoord");
}

static bool frag_coord_has(const gl_translator *t, const char *layout) {
    for (gl_item item = {0}; gl_next_item(t, &item);)
        if (declares_frag_coord(t, &item) &&
            gl_find(t, (gl_span){item.first, item.end}, ls_first_token(layout)) < item.end)
            return true;
    return false;
}

const char *gl_prepare_axes(gl_translator *t) {
    const char *text = t->stage == LS_STAGE_GEOMETRY ? "vec4 " KEPT "; " : "";
    if (t->is_shadertoy || gl_mentions(t, "sampler2D") || gl_mentions(t, "isampler2D") ||
        gl_mentions(t, "usampler2D") || gl_mentions(t, "sampler2DShadow"))
        text = gl_format(t, "%slayout(constant_id = %d) const bool " GL_NEAREST " = true; ", text,
                         GL_NEAREST_ID);
    t->turns_position = t->stage == LS_STAGE_VERTEX && gl_mentions(t, "gl_Position");
    if (t->stage != LS_STAGE_FRAGMENT || !(t->is_shadertoy || gl_mentions(t, "gl_FragCoord")))
        return text;
    bool is_upward = !frag_coord_has(t, "origin_upper_left");
    t->frag_coord = is_upward ? "vec4(gl_FragCoord.x, " LS_TARGET_SIZE
                                ".y - gl_FragCoord.y, gl_FragCoord.zw)"
                              : "gl_FragCoord";
    if (frag_coord_has(t, "pixel_center_integer"))
        t->frag_coord = gl_format(t, "(%s - vec4(0.5, 0.5, 0, 0))", t->frag_coord);
    return is_upward ? gl_format(t,
                                 "%slayout(set = %d, binding = %u) uniform Target" GL_MARK
                                 " { vec2 " LS_TARGET_SIZE "; };",
                                 text, GL_SET, gl_binding(t, GL_SIZE_BINDING))
                     : text;
}

void gl_turn_upright(gl_translator *t, const gl_item *item) {
    for (size_t at = item->first; declares_frag_coord(t, item) && at < item->end; at++)
        gl_at(t, at)->is_left_out = true;
    for (size_t at = item->first; at < item->end && !t->failed; at++)
        if (gl_at(t, at)->is.kind == LS_TOKEN_WORD)
            turn_word(t, item, at);
    if (item->body && gl_is(t, item->first + 1, "main") && t->turns_position)
        turn_position(t, item);
}
