// OpenGL counts an image's rows from the bottom, and so too the screen's in a derivative. Images
// stay as Vulkan has them, and each instruction that meets a 2D one is given a turned coordinate.
#include "shader/opengl/editor.h"

#include <spirv/unified1/GLSL.std.450.h>

enum { IMAGE_DIMENSIONS = 3, IMAGE_IS_ARRAYED = 5, IMAGE_IS_MULTISAMPLED = 6, IMAGE_USE = 7 };
enum { SAMPLED = 1, LEAST_OFFSET = -8 };

// `words` is the instruction's copy, which may be changed.
typedef struct access {
    uint32_t *words;
    uint32_t image, coordinate, mask; // which of its words; the last may be past its end
    const uint32_t *type;             // the OpTypeImage
} access;

// A module may declare a type only once.
static uint32_t int_constant(gl_editor *e, uint32_t value) {
    if (!e->int_type)
        LS_SPIRV_EMIT(&e->globals, SpvOpTypeInt, e->int_type = e->globals.next_id++, 32, 1);
    return GL_EMIT(e, globals, SpvOpConstant, e->int_type, value);
}

static uint32_t float_constant(gl_editor *e, uint32_t type, double value) {
    return GL_EMIT(e, globals, SpvOpConstant, type, ls_convert_constant(value, LS_SCALAR_F32).word);
}

static uint32_t count_rows(gl_editor *e, access at, uint32_t level) {
    if (!e->ivec2_type)
        LS_SPIRV_EMIT(&e->globals, SpvOpTypeVector, e->ivec2_type = e->globals.next_id++,
                      e->int_type, 2);
    uint32_t image = at.words[at.image];
    SpvOp kind = ls_spirv_opcode(e->ids[gl_type_of(e, image)].words);
    if (kind != SpvOpTypeImage)
        image =
            GL_EMIT(e, code, kind == SpvOpTypePointer ? SpvOpLoad : SpvOpImage, at.type[1], image);
    uint32_t size = at.type[IMAGE_USE] == SAMPLED && !at.type[IMAGE_IS_MULTISAMPLED]
                        ? GL_EMIT(e, code, SpvOpImageQuerySizeLod, e->ivec2_type, image, level)
                        : GL_EMIT(e, code, SpvOpImageQuerySize, e->ivec2_type, image);
    return GL_EMIT(e, code, SpvOpCompositeExtract, e->int_type, size, 1);
}

static uint32_t mask_of(access at) {
    return at.mask < ls_spirv_length(at.words) ? at.words[at.mask] : 0;
}

// rows - 1 - y
static uint32_t turn_row(gl_editor *e, access at, uint32_t y) {
    uint32_t level = mask_of(at) & SpvImageOperandsLodMask ? at.words[at.mask + 1] : 0;
    uint32_t one = int_constant(e, 1), rows = count_rows(e, at, level);
    uint32_t last = GL_EMIT(e, code, SpvOpISub, e->int_type, rows, one);
    return GL_EMIT(e, code, SpvOpISub, e->int_type, last, y);
}

// 1 - v. A nearest filter gives the border between two rows to the one of greater v, which is the
// upper in OpenGL and would be the lower here. So for such a filter v is first moved up, to
// max(v, (floor(v * rows) + 0.001) / rows).
static uint32_t turn_v(gl_editor *e, access at, uint32_t type, uint32_t v) {
    uint32_t margin = float_constant(e, type, 0.001), one = float_constant(e, type, 1);
    uint32_t whole_rows = count_rows(e, at, int_constant(e, 0));
    uint32_t rows = GL_EMIT(e, code, SpvOpConvertSToF, type, whole_rows);
    uint32_t moved = GL_EMIT(e, code, SpvOpFMul, type, v, rows);
    moved = GL_EMIT(e, code, SpvOpExtInst, type, e->glsl, GLSLstd450Floor, moved);
    moved = GL_EMIT(e, code, SpvOpFAdd, type, moved, margin);
    moved = GL_EMIT(e, code, SpvOpFDiv, type, moved, rows);
    moved = GL_EMIT(e, code, SpvOpExtInst, type, e->glsl, GLSLstd450FMax, v, moved);
    moved = GL_EMIT(e, code, SpvOpSelect, type, e->nearest, moved, v);
    return GL_EMIT(e, code, SpvOpFSub, type, one, moved);
}

static void turn_coordinate(gl_editor *e, access at) {
    uint32_t coordinate = at.words[at.coordinate], vector = gl_type_of(e, coordinate);
    uint32_t scalar = e->ids[vector].words[2];
    uint32_t y = GL_EMIT(e, code, SpvOpCompositeExtract, scalar, coordinate, 1);
    y = scalar == e->int_type ? turn_row(e, at, y) : turn_v(e, at, scalar, y);
    at.words[at.coordinate] = GL_EMIT(e, code, SpvOpCompositeInsert, vector, y, coordinate, 1);
}

// False if the offset is no plain constant, or has no opposite in range.
static bool turn_offset(gl_editor *e, access at) {
    if (!(mask_of(at) & SpvImageOperandsConstOffsetMask))
        return true;
    uint32_t *offset = &at.words[at.mask + ls_spirv_offset_operand(mask_of(at))];
    const uint32_t *vector = e->ids[*offset].words;
    if (ls_spirv_opcode(vector) != SpvOpConstantComposite)
        return false;
    uint32_t y = e->ids[vector[4]].words[3], opposite = int_constant(e, -y);
    *offset = GL_EMIT(e, globals, SpvOpConstantComposite, vector[1], vector[3], opposite);
    return (int32_t)y != LEAST_OFFSET;
}

static bool refuse(gl_editor *e, const uint32_t *words, const char *what) {
    (void)LS_FAIL_AT(e->error, ls_instruction_place(&e->compiled, words), "%s " GL_UNTURNED, what);
    return LS_HINT(e->error, GL_UNTURNED_HINT);
}

// Its type is NULL unless the instruction takes a place in a 2D image.
static access find_access(const gl_editor *e, const uint32_t *words) {
    SpvOp op = ls_spirv_opcode(words);
    if (op != SpvOpImageTexelPointer && (op < SpvOpImageSampleImplicitLod || op > SpvOpImageWrite))
        return (access){0};
    bool compares = op == SpvOpImageSampleDrefImplicitLod || op == SpvOpImageSampleDrefExplicitLod;
    access at = op == SpvOpImageWrite
                    ? (access){NULL, 1, 2, 4}
                    : (access){NULL, 3, 4, compares || op == SpvOpImageTexelPointer ? 6 : 5};
    const uint32_t *type = e->ids[gl_type_of(e, words[at.image])].words;
    if (ls_spirv_opcode(type) != SpvOpTypeImage) // a pointer to one, or one with a sampler
        type = e->ids[type[ls_spirv_length(type) - 1]].words;
    at.type = type[IMAGE_DIMENSIONS] == SpvDim2D && !type[IMAGE_IS_ARRAYED] ? type : NULL;
    return at;
}

bool gl_copy_upright(gl_editor *e, const uint32_t *words) {
    SpvOp op = ls_spirv_opcode(words);
    if (op == SpvOpDPdy || op == SpvOpDPdyFine || op == SpvOpDPdyCoarse) {
        uint32_t downward = GL_EMIT(e, code, op, words[1], words[3]);
        LS_SPIRV_EMIT(&e->code, SpvOpFNegate, words[1], words[2], downward);
        return true;
    }
    if (op == SpvOpExtInst && words[3] == e->glsl && words[4] == GLSLstd450InterpolateAtOffset)
        return refuse(e, words, "interpolateAtOffset");
    access at = find_access(e, words);
    if (!at.type) {
        ls_spirv_put(&e->code, words, ls_spirv_length(words));
        return true;
    }
    if (op >= SpvOpImageSampleProjImplicitLod && op <= SpvOpImageSampleProjDrefExplicitLod)
        return refuse(e, words, "textureProj");
    if (op == SpvOpImageGather || op == SpvOpImageDrefGather)
        return refuse(e, words, "textureGather");
    uint32_t copy[32]; // more than one can take, with every optional operand
    at.words = memcpy(copy, words, ls_spirv_length(words) * sizeof *words);
    turn_coordinate(e, at);
    if (!turn_offset(e, at))
        return refuse(e, words, "this texel offset, which must be from -7 to 7 in y,");
    ls_spirv_put(&e->code, copy, ls_spirv_length(copy));
    return true;
}
