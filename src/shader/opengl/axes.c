// OpenGL counts y upward: in clip space, on the screen and in images. Its depth runs from -1 to 1.
// Images and the pipeline stay as Vulkan has them, and the shader converts wherever it meets one.
#include "shader/opengl/translator.h"

#define TO_VULKAN                                                                                  \
    "gl_Position = vec4(gl_Position.x, -gl_Position.y, (gl_Position.z + gl_Position.w) * 0.5, "    \
    "gl_Position.w)"
#define FROM_VULKAN "(mat4(1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 2, 0, 0, 0, -1, 1) * "

#define PLACE GL_HIDDEN "place"
#define NEAREST "ls_nearest" // a specialization constant: whether any filter is nearest

enum { MOST_ARGUMENTS = 5, LONGEST_COPY = 64 };

// The second argument of each is a place in the image that is its first.
static const struct lookup {
    const char *names;
    const char *size; // where the place is in texels, the function that measures the image
    size_t offset;    // which argument is an offset, if any
} lookups[] = {
    {"texture textureLod textureGrad texture2D texture2DLod texture2DLodEXT texture2DGradEXT"},
    {"textureOffset", .offset = 2},
    {"textureLodOffset", .offset = 3},
    {"textureGradOffset", .offset = 4},
    {"texelFetch", "textureSize"},
    {"texelFetchOffset", "textureSize", 3},
    {"imageLoad imageStore imageAtomicAdd imageAtomicMin imageAtomicMax imageAtomicAnd "
     "imageAtomicOr imageAtomicXor imageAtomicExchange imageAtomicCompSwap",
     "imageSize"},
};

static const char unturned[] =
    "textureProj texture2DProj texture2DProjLod texture2DProjLodEXT texture2DProjGradEXT "
    "textureProjLod textureProjOffset textureProjLodOffset "
    "textureProjGrad textureProjGradOffset textureGather textureGatherOffset textureGatherOffsets "
    "interpolateAtOffset gl_SamplePosition";

// Notes the names after a type such as sampler2D: one parameter, or all that a declaration lists.
static void note_images(gl_translator *t, const gl_item *item, size_t type) {
    for (gl_declarator each = {0}; gl_next_declarator(t, type + 1, &each);) {
        if (t->images.count == LS_NAME_LIMIT)
            gl_refuse(t, type, "use fewer", "more samplers and images than the limit of %d",
                      LS_NAME_LIMIT);
        GL_PUSH(t, &t->images, (gl_image){type, each.name});
        if (item->body)
            break;
    }
}

// The type of `a`, `a[i]` or `a.b`, or the last token if it is unknown.
static size_t type_of_image(const gl_translator *t, gl_span image) {
    size_t name = image.first;
    while (gl_is(t, name, "("))
        name++;
    name += gl_is(t, name + 1, ".") ? 2 : 0;
    for (size_t i = t->images.count; i-- > 0;)
        if (gl_same(t, t->images.items[i].name, name))
            return t->images.items[i].type;
    return t->tokens.count;
}

static void split_arguments(const gl_translator *t, size_t bracket, gl_span *arguments) {
    size_t end = gl_at(t, bracket)->partner, at = bracket + 1;
    for (size_t i = 0; i < MOST_ARGUMENTS && at < end; i++, at++) {
        arguments[i].first = at;
        while (at < end && !gl_is(t, at, ","))
            at = gl_skip(t, at);
        arguments[i].end = LS_MIN(at, end);
    }
}

static const char *copy_argument(gl_translator *t, gl_span argument) {
    if (argument.end - argument.first > LONGEST_COPY)
        gl_refuse(t, argument.first, "put it in a variable first",
                  "this argument is past the limit of %d tokens", LONGEST_COPY);
    return gl_spell(t, argument);
}

// A nearest filter gives the border between two rows to the one of greater v, which is the upper in
// OpenGL and would be the lower here. So such a place is moved up by a thousandth of a texel.
static void turn_coordinate(gl_translator *t, gl_span image, gl_span coordinate, int length) {
    const char *place = gl_format(t, PLACE "%d", length);
    const char *rows = gl_format(t, "textureSize(%s, 0).y", copy_argument(t, image));
    const char *moved =
        gl_format(t, "max(%s.y, (floor(%s.y * %s) + 0.001) / %s)", place, place, rows, rows);
    gl_wrap(
        t, coordinate, gl_format(t, "(%s = (", place),
        gl_format(t, "), %s.y = 1 - mix(%s.y, %s, " NEAREST "), %s)", place, place, moved, place));
}

static void turn_lookup(gl_translator *t, size_t at, const struct lookup *lookup) {
    gl_span arguments[MOST_ARGUMENTS] = {{0}};
    split_arguments(t, at + 1, arguments);
    size_t type = type_of_image(t, arguments[0]);
    bool has_levels = gl_is(t, type, "sampler2D isampler2D usampler2D");
    if (gl_is(t, type, "sampler2DShadow"))
        turn_coordinate(t, arguments[0], arguments[1], 3);
    else if (!has_levels &&
             !gl_is(t, type, "image2D iimage2D uimage2D sampler2DMS isampler2DMS usampler2DMS"))
        return; // a cube's directions are the same in both
    else if (!lookup->size)
        turn_coordinate(t, arguments[0], arguments[1], 2);
    else
        gl_wrap(t, arguments[1],
                gl_format(t, "ivec2(0, %s(%s%s%s).y - 1) + ivec2(1, -1) * (", lookup->size,
                          copy_argument(t, arguments[0]), has_levels ? ", " : "",
                          has_levels ? copy_argument(t, arguments[2]) : ""),
                ")");
    if (lookup->offset)
        gl_wrap(t, arguments[lookup->offset], "ivec2(1, -1) * (", ")");
}

static void turn_input(gl_translator *t, gl_span vertex) {
    while (gl_is(t, vertex.first - 1, "(") && gl_is(t, vertex.end, ")"))
        vertex = (gl_span){vertex.first - 1, vertex.end + 1};
    if (gl_is(t, vertex.end, ".") && gl_is(t, vertex.end + 1, "gl_Position"))
        gl_wrap(t, (gl_span){vertex.first, vertex.end + 2}, FROM_VULKAN, ")");
}

static void turn_word(gl_translator *t, const gl_item *item, size_t at) {
    gl_token *token = gl_at(t, at);
    size_t end = gl_skip(t, at + 1);
    bool is_called = gl_is(t, at + 1, "(");
    if (gl_is_opaque_type(t, at) && !is_called)
        note_images(t, item, at);
    for (size_t i = 0; is_called && i < LS_COUNT(lookups); i++)
        if (gl_is(t, at, lookups[i].names))
            turn_lookup(t, at, &lookups[i]);
    if (gl_is(t, at, unturned))
        gl_refuse(t, at,
                  "use texture() or texelFetch(), dividing by the last coordinate yourself if need "
                  "be; or write the shader for Vulkan, as `#version 450`",
                  "%.*s cannot be given OpenGL's upward y", (int)token->is.length, token->is.text);
    if (gl_is(t, at, "gl_FragCoord") && !item->has_storage)
        token->instead = t->frag_coord;
    if (is_called && gl_is(t, at, "dFdy dFdyFine dFdyCoarse"))
        gl_wrap(t, (gl_span){at, end}, "(-", ")");
    if (is_called &&
        gl_is(t, at, "EmitVertex")) // drivers keep the position, and shaders count on it
        gl_wrap(t, (gl_span){at, end}, "(" PLACE "4 = gl_Position, " TO_VULKAN ", ",
                ", gl_Position = " PLACE "4)");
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
    const char *text = t->stage == LS_STAGE_GEOMETRY ? "vec4 " PLACE "4; " : "";
    if (t->is_shadertoy || gl_mentions(t, "sampler2D") || gl_mentions(t, "isampler2D") ||
        gl_mentions(t, "usampler2D") || gl_mentions(t, "sampler2DShadow"))
        text = gl_format(t,
                         "%slayout(constant_id = %d) const bool " NEAREST " = true; vec2 " PLACE
                         "2; vec3 " PLACE "3; ",
                         text, GL_NEAREST_ID);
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
    size_t outside = t->images.count;
    for (size_t at = item->first; at < item->end && !t->failed; at++)
        if (gl_at(t, at)->is.kind == LS_TOKEN_WORD)
            turn_word(t, item, at);
    bool has_parameters = item->body || gl_is(t, item->names + 1, "(");
    t->images.count = has_parameters ? outside : t->images.count;
    if (item->body && gl_is(t, item->first + 1, "main") && t->turns_position)
        turn_position(t, item);
}
