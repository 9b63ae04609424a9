#include "amber/read/types.h"

#include "backend/formats.h"
#include "base/half.h"

#include <inttypes.h>
#include <string.h>

static const struct {
    const char *name;
    amber_scalar scalar;
} scalars[] = {
    {"int8", {AMBER_SIGNED, 1}},     {"int16", {AMBER_SIGNED, 2}},
    {"int32", {AMBER_SIGNED, 4}},    {"int64", {AMBER_SIGNED, 8}},
    {"uint8", {AMBER_UNSIGNED, 1}},  {"uint16", {AMBER_UNSIGNED, 2}},
    {"uint32", {AMBER_UNSIGNED, 4}}, {"uint64", {AMBER_UNSIGNED, 8}},
    {"float16", {AMBER_FLOAT, 2}},   {"float", {AMBER_FLOAT, 4}},
    {"double", {AMBER_FLOAT, 8}},
};

static amber_type vector_of(ls_arena *arena, amber_scalar scalar, uint32_t rows) {
    amber_type type = {.size = rows * scalar.size,
                       .alignment = (rows == 3 ? 4 : rows) * scalar.size};
    for (; scalar.offset < type.size; scalar.offset += scalar.size)
        *LS_XAPPEND(arena, &type.scalars) = scalar;
    return type;
}

// Data for a format is given as it is stored: a packed texel is one integer.
static amber_type texel_of(ls_arena *arena, const char *name, ls_format format) {
    const ls_format_info *info = &ls_formats[format];
    bool is_packed = strstr(name, "_PACK");
    uint32_t rows = is_packed ? 1 : info->channels;
    bool is_signed = info->encoding == LS_ENCODING_SNORM || info->encoding == LS_ENCODING_SSCALED ||
                     info->encoding == LS_ENCODING_SINT;
    amber_kind kind = is_packed                              ? AMBER_UNSIGNED
                      : info->encoding == LS_ENCODING_SFLOAT ? AMBER_FLOAT
                      : is_signed                            ? AMBER_SIGNED
                                                             : AMBER_UNSIGNED;
    amber_type type = vector_of(arena, (amber_scalar){kind, info->size / rows}, rows);
    type.format = format;
    return type;
}

static ls_format format_of(amber_scalar scalar, uint32_t rows) {
    static const char *const endings[] = {"SINT", "UINT", "SFLOAT"};
    char name[40], *end = name;
    for (uint32_t row = 0; row < rows; row++)
        end += sprintf(end, "%c%u", "RGBA"[row], scalar.size * 8);
    sprintf(end, "_%s", endings[scalar.kind]);
    return ls_format_named(name);
}

// std140 gives each element of an array a multiple of 16 bytes.
static void make_array_element(amber_type *type, bool is_std140) {
    type->alignment = LS_MAX(type->alignment, is_std140 ? 16 : 1);
    type->size = (uint32_t)amber_stride(type);
}

static bool is_side(char digit) {
    return digit >= '2' && digit <= '4';
}

static bool take(const char **at, const char *word) {
    bool is_there = strncmp(*at, word, strlen(word)) == 0;
    *at += is_there ? strlen(word) : 0;
    return is_there;
}

bool amber_type_named(ls_arena *arena, const char *name, bool is_std140, amber_type *type) {
    if (ls_format_named(name)) {
        *type = texel_of(arena, name, ls_format_named(name));
        return true;
    }
    uint32_t rows = 1, columns = 0;
    bool is_matrix = strncmp(name, "mat", 3) == 0 && is_side(name[3]) && name[4] == 'x';
    if (is_matrix)
        columns = (uint32_t)(name[3] - '0');
    const char *at = name + (is_matrix ? 5 : 0);
    if (is_matrix || take(&at, "vec")) {
        if (!is_side(at[0]) || at[1] != '<')
            return false;
        rows = (uint32_t)(at[0] - '0');
        at += 2;
    }
    size_t i = 0;
    while (i < LS_COUNT(scalars) && !take(&at, scalars[i].name))
        i++;
    if (i == LS_COUNT(scalars) || (rows > 1 && !take(&at, ">")))
        return false;
    amber_type column = vector_of(arena, scalars[i].scalar, rows);
    if (take(&at, "[]") || is_matrix)
        make_array_element(&column, is_std140);
    column.format = format_of(scalars[i].scalar, rows);
    *type = is_matrix ? (amber_type){.columns = columns} : column;
    for (uint32_t k = 0; k < columns; k++)
        amber_add_member(arena, type, &column, (uint32_t)(k * amber_stride(&column)));
    return !*at;
}

void amber_add_member(ls_arena *arena, amber_type *whole, const amber_type *member,
                      uint32_t offset) {
    for (size_t i = 0; i < member->scalars.count; i++) {
        amber_scalar scalar = member->scalars.items[i];
        scalar.offset += offset;
        *LS_XAPPEND(arena, &whole->scalars) = scalar;
    }
    whole->size = offset + member->size;
    whole->alignment = LS_MAX(whole->alignment, member->alignment);
}

void amber_space_columns(amber_type *matrix, uint32_t stride) {
    uint32_t rows = (uint32_t)matrix->scalars.count / matrix->columns;
    for (uint32_t i = 0; i < matrix->scalars.count; i++)
        matrix->scalars.items[i].offset =
            i / rows * stride + i % rows * matrix->scalars.items[i].size;
    matrix->size = matrix->columns * stride;
}

bool amber_same_type(const amber_type *a, const amber_type *b) {
    return a->format == b->format && amber_stride(a) == amber_stride(b) &&
           a->scalars.count == b->scalars.count &&
           memcmp(a->scalars.items, b->scalars.items, a->scalars.count * sizeof(amber_scalar)) == 0;
}

amber_scalar amber_scalar_at(const amber_type *type, size_t index) {
    amber_scalar scalar = type->scalars.items[index % type->scalars.count];
    scalar.offset += (uint32_t)(index / type->scalars.count * amber_stride(type));
    return scalar;
}

// Like a GPU, every host that we run on keeps the low byte first.
bool amber_store(amber_scalar scalar, ls_number number, void *bytes) {
    char *to = (char *)bytes + scalar.offset;
    double real = ls_number_real(number);
    int64_t whole = 0, half = scalar.size < 8 ? INT64_C(1) << (8 * scalar.size - 1) : 0;
    if (scalar.kind != AMBER_FLOAT &&
        (!ls_number_whole(number, &whole) || (half && (whole < -half || whole >= 2 * half))))
        return false;
    if (scalar.kind == AMBER_FLOAT && scalar.size == 2 && !ls_number_fits(LS_F16, number))
        return false;
    memcpy(to,
           scalar.kind != AMBER_FLOAT ? (void *)&whole
           : scalar.size == 2         ? (void *)&(uint16_t){ls_half_bits(real)}
           : scalar.size == 4         ? (void *)&(float){(float)real}
                                      : (void *)&real,
           scalar.size);
    return true;
}

ls_number amber_load(amber_scalar scalar, const void *bytes) {
    union {
        uint64_t bits;
        float single;
        double real;
    } stored = {0};
    memcpy(&stored, (const char *)bytes + scalar.offset, scalar.size);
    uint64_t sign = scalar.kind == AMBER_SIGNED ? UINT64_C(1) << (8 * scalar.size - 1) : 0;
    if (scalar.kind != AMBER_FLOAT)
        return ls_integer((int64_t)((stored.bits ^ sign) - sign));
    return ls_real(scalar.size == 2   ? ls_half_value((uint16_t)stored.bits)
                   : scalar.size == 4 ? (double)stored.single
                                      : stored.real);
}

double amber_load_real(amber_scalar scalar, const void *bytes) {
    ls_number number = amber_load(scalar, bytes);
    return scalar.kind == AMBER_UNSIGNED ? (double)(uint64_t)number.integer
                                         : ls_number_real(number);
}

ls_digits amber_digits(amber_scalar scalar, const void *bytes) {
    ls_number number = amber_load(scalar, bytes);
    ls_digits digits = ls_number_format(scalar.size == 8   ? LS_F64
                                        : scalar.size == 2 ? LS_F16
                                                           : LS_F32,
                                        number);
    if (scalar.kind == AMBER_UNSIGNED)
        snprintf(digits.text, sizeof digits.text, "%" PRIu64, (uint64_t)number.integer);
    else if (scalar.kind == AMBER_SIGNED)
        snprintf(digits.text, sizeof digits.text, "%" PRId64, number.integer);
    return digits;
}
