#include "shader/shader.h"

#include "base/half.h"
#include "base/text.h"
#include "shader/spirv.h"
#include "shader/tokens.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *extensions[3];
} stages[] = {
    [LS_STAGE_FROM_PATH] = {"unknown"},
    [LS_STAGE_VERTEX] = {"vertex", {".vert", ".vs"}},
    [LS_STAGE_GEOMETRY] = {"geometry", {".geom", ".gs"}},
    [LS_STAGE_FRAGMENT] = {"fragment", {".frag", ".fs", ".glsl"}},
    [LS_STAGE_COMPUTE] = {"compute", {".comp"}},
};

static const struct {
    const char *name, *prefix;
    uint32_t size;
    enum { NO_NUMBER, REAL, SIGNED, UNSIGNED } kind;
} scalars[] = {
    [LS_SCALAR_OTHER] = {"?", "?", 4},
    [LS_SCALAR_BOOL] = {"bool", "b", 4},
    [LS_SCALAR_F32] = {"float", "", 4, REAL},
    [LS_SCALAR_F64] = {"double", "d", 8, REAL},
    [LS_SCALAR_I32] = {"int", "i", 4, SIGNED},
    [LS_SCALAR_U32] = {"uint", "u", 4, UNSIGNED},
    [LS_SCALAR_I64] = {"int64_t", "i64", 8, SIGNED},
    [LS_SCALAR_U64] = {"uint64_t", "u64", 8, UNSIGNED},
    [LS_SCALAR_F16] = {"float16_t", "f16", 2, REAL},
    [LS_SCALAR_I8] = {"int8_t", "i8", 1, SIGNED},
    [LS_SCALAR_U8] = {"uint8_t", "u8", 1, UNSIGNED},
    [LS_SCALAR_I16] = {"int16_t", "i16", 2, SIGNED},
    [LS_SCALAR_U16] = {"uint16_t", "u16", 2, UNSIGNED},
};

bool ls_path_has_entry_points(const char *path) {
    return ls_path_has_extension(path, ".spv") || ls_path_has_extension(path, ".hlsl");
}

ls_stage ls_stage_of_path(const char *path) {
    char inner[LS_PATH_MAX];
    if (ls_path_has_entry_points(path)) {
        snprintf(inner, sizeof inner, "%.*s", (int)(strrchr(path, '.') - path), path);
        path = ls_path_has_extension(inner, ".glsl") ? "" : inner;
    }
    for (ls_stage stage = LS_STAGE_VERTEX; stage <= LS_STAGE_COMPUTE; stage++)
        for (size_t i = 0; i < LS_COUNT(stages->extensions) && stages[stage].extensions[i]; i++)
            if (ls_path_has_extension(path, stages[stage].extensions[i]))
                return stage;
    return LS_STAGE_FROM_PATH;
}

const char *ls_stage_name(ls_stage stage) {
    return stages[stage].name;
}

size_t ls_address_count(const ls_layout *layout) {
    if (layout->kind != LS_LAYOUT_VALUE)
        return layout->kind == LS_LAYOUT_ARRAY ? layout->length * ls_address_count(layout->children)
                                               : 0;
    return layout->columns == 1 && ((layout->scalar == LS_SCALAR_U64 && layout->rows == 1) ||
                                    (layout->scalar == LS_SCALAR_U32 && layout->rows == 2));
}

bool ls_has_variable_pointers(const ls_shader *shader) {
    LS_FOR_EACH_INSTRUCTION (words, shader) {
        if (ls_spirv_opcode(words) != SpvOpCapability)
            break;
        if (words[1] == SpvCapabilityVariablePointers ||
            words[1] == SpvCapabilityVariablePointersStorageBuffer)
            return true;
    }
    return false;
}

uint32_t ls_scalar_size(ls_scalar scalar) {
    return scalars[scalar].size;
}

bool ls_scalar_is_real(ls_scalar scalar) {
    return scalars[scalar].kind == REAL;
}

bool ls_scalar_is_signed(ls_scalar scalar) {
    return scalars[scalar].kind == SIGNED;
}

ls_scalar ls_scalar_of_type(const uint32_t *instruction) {
    unsigned kind = ls_spirv_opcode(instruction) == SpvOpTypeFloat ? REAL
                    : instruction[3]                               ? SIGNED
                                                                   : UNSIGNED;
    for (size_t i = 0; i < LS_COUNT(scalars); i++)
        if (scalars[i].kind == kind && 8 * scalars[i].size == instruction[2])
            return (ls_scalar)i;
    return LS_SCALAR_OTHER;
}

uint32_t ls_varying_width(const ls_varying *varying) {
    return varying->rows * ls_scalar_size(varying->scalar) > 16 ? 2 : 1;
}

ls_constant_bits ls_convert_constant(double value, ls_scalar scalar) {
    int64_t whole = fabs(value) < 0x1p63 ? (int64_t)value : 0;
    switch (scalar) {
    case LS_SCALAR_F32: return (ls_constant_bits){.f32 = (float)value};
    case LS_SCALAR_F64: return (ls_constant_bits){.f64 = value};
    case LS_SCALAR_BOOL: return (ls_constant_bits){.word = value != 0};
    case LS_SCALAR_F16: return (ls_constant_bits){.word = ls_half_bits(value)};
    case LS_SCALAR_I64: return (ls_constant_bits){.i64 = whole};
    case LS_SCALAR_U64:
        return (ls_constant_bits){
            .i64 = value >= 0x1p63 && value < 0x1p64 ? (int64_t)(uint64_t)value : whole};
    default:
        return (ls_constant_bits){.word = (uint32_t)whole &
                                          UINT32_MAX >> (32 - 8 * scalars[scalar].size)};
    }
}

ls_glsl_type ls_glsl_type_name(ls_scalar scalar, uint32_t rows, uint32_t columns) {
    ls_glsl_type name = {""};
    if (rows == 1)
        ls_text_copy(name.text, sizeof name.text, scalars[scalar].name);
    else if (columns == 1)
        ls_text_append(name.text, sizeof name.text, "%svec%u", scalars[scalar].prefix, rows);
    else
        ls_text_append(name.text, sizeof name.text, "%smat%u", scalars[scalar].prefix, columns);
    if (columns > 1 && rows != columns)
        ls_text_append(name.text, sizeof name.text, "x%u", rows);
    return name;
}

void ls_shader_destroy(ls_shader *shader) {
    if (!shader)
        return;
    ls_arena_finish(&shader->arena);
    free(shader);
}

static const char *source_path(const ls_shader *shader) {
    return shader->source_path ? shader->source_path : shader->path;
}

ls_place ls_shader_place(const ls_shader *shader, const char *name) {
    ls_token word = ls_first_token(name);
    LS_FOR_EACH_TOKEN (token, shader->source ? shader->source : "")
        if (ls_tokens_equal(token, word))
            return ls_text_place(source_path(shader), shader->source, token.text);
    return (ls_place){.file = shader->path};
}

ls_place ls_instruction_place(const ls_shader *shader, const uint32_t *instruction) {
    const uint32_t *line = NULL;
    LS_FOR_EACH_INSTRUCTION (word, shader)
        if (word < instruction && ls_spirv_opcode(word) == SpvOpLine)
            line = word;
    ls_place place = {.file = shader->path, .line = line ? (int)line[2] : 0};
    LS_FOR_EACH_INSTRUCTION (word, shader)
        if (line && ls_spirv_opcode(word) == SpvOpString && word[1] == line[1])
            place.file = (const char *)&word[2];
    place.text = strcmp(place.file, source_path(shader)) == 0 ? shader->source : NULL;
    return place;
}
