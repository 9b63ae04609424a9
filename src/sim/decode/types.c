// Types and constants. A type that says nothing of its layout, as in shared memory, gets std430's.
#include "sim/decode/decoder.h"

#include <string.h>

enum { LARGEST_TYPE = 1 << 30 };

// Each scalar takes `size` bytes.
static void lay_value(sim_id *type, ls_scalar scalar, uint32_t size, uint32_t rows,
                      uint32_t columns) {
    type->alignment = size * (rows == 3 ? 4 : rows);
    type->scalar_count = rows * columns;
    type->unsupported =
        scalar == LS_SCALAR_OTHER ? "numbers in a format of their own, such as bfloat16" : NULL;
    type->layout = (ls_layout){.size = columns > 1 ? type->alignment * columns : size * rows,
                               .scalar = scalar,
                               .rows = rows,
                               .columns = columns,
                               .row_stride = size,
                               .column_stride = type->alignment};
}

static void make_value(sim_id *type, ls_scalar scalar, uint32_t rows, uint32_t columns) {
    lay_value(type, scalar, ls_scalar_size(scalar), rows, columns);
}

// While `type` is being made as the spread form of another, so are its parts.
static const sim_id *part_of(const sim_decoder *d, const sim_id *type, uint32_t part) {
    return type->spread ? ls_sim_in_registers(d, part) : &d->ids[part];
}

static const uint32_t *placement(const sim_decoder *d, const sim_id *type, int member,
                                 SpvDecoration kind) {
    return type->spread ? NULL : ls_sim_decoration(d, type->words[1], member, kind);
}

static uint32_t checked_size(sim_decoder *d, uint64_t size) {
    if (size > LARGEST_TYPE)
        ls_sim_refuse(d, "an array or a struct of over %d MiB", LARGEST_TYPE >> 20);
    return (uint32_t)size;
}

static void make_array(sim_decoder *d, const uint32_t *words, sim_id *type) {
    const sim_id *element = part_of(d, type, words[2]);
    const uint32_t *given = placement(d, type, SIM_NO_MEMBER, SpvDecorationArrayStride);
    uint32_t length = ls_spirv_opcode(words) == SpvOpTypeArray ? ls_sim_literal(d, words[3]) : 0;
    uint32_t stride =
        given ? *given : (uint32_t)ls_round_up(element->layout.size, element->alignment);
    ls_layout *child = ls_sim_keep(d, 1, sizeof *child);
    *child = element->layout;
    type->layout =
        (ls_layout){LS_LAYOUT_ARRAY,   .size = checked_size(d, (uint64_t)length * stride),
                    .length = length,  .stride = stride,
                    .children = child, .child_count = 1};
    type->alignment = element->alignment;
    type->scalar_count = length * element->scalar_count;
    type->unsupported = !length && ls_spirv_opcode(words) == SpvOpTypeArray ? "an array of length 0"
                                                                            : element->unsupported;
}

// The struct says how its matrices lie, even those deep in arrays.
static void lay_matrices(sim_decoder *d, ls_layout *layout, uint32_t stride, bool by_rows) {
    for (; layout->kind == LS_LAYOUT_ARRAY; layout = layout->children)
        layout->children =
            memcpy(ls_sim_keep(d, 1, sizeof *layout), layout->children, sizeof *layout);
    layout->size = stride * (by_rows ? layout->rows : layout->columns);
    layout->row_stride = by_rows ? stride : ls_scalar_size(layout->scalar);
    layout->column_stride = by_rows ? ls_scalar_size(layout->scalar) : stride;
}

static void make_struct(sim_decoder *d, const uint32_t *words, sim_id *type) {
    uint32_t count = ls_spirv_length(words) - 2;
    ls_layout *members = ls_sim_keep(d, count, sizeof *members);
    uint64_t end = 0;
    bool is_laid_out = false;
    for (int i = 0; i < (int)count; i++) {
        const sim_id *member = part_of(d, type, words[2 + i]);
        const uint32_t *offset = placement(d, type, i, SpvDecorationOffset);
        const uint32_t *stride = placement(d, type, i, SpvDecorationMatrixStride);
        members[i] = member->layout;
        members[i].offset = offset ? *offset : (uint32_t)ls_round_up(end, member->alignment);
        if (stride)
            lay_matrices(d, &members[i], *stride, placement(d, type, i, SpvDecorationRowMajor));
        end = checked_size(d, LS_MAX(end, (uint64_t)members[i].offset + members[i].size));
        is_laid_out = offset;
        type->alignment = LS_MAX(type->alignment, member->alignment);
        type->scalar_count += member->scalar_count;
        type->unsupported = member->unsupported ? member->unsupported : type->unsupported;
    }
    for (const sim_annotation *note = type->annotations; note; note = note->next)
        if (ls_spirv_opcode(note->words) == SpvOpMemberName)
            members[note->words[2]].name = ls_sim_program_text(d, (const char *)(note->words + 3));
    type->layout =
        (ls_layout){LS_LAYOUT_STRUCT, .children = members, .child_count = count,
                    .size = (uint32_t)ls_round_up(end, is_laid_out ? 1 : type->alignment)};
}

// A local variable lies in registers, and there even a narrow scalar takes four bytes.
static void make_spread(sim_decoder *d, const uint32_t *words, sim_id *type) {
    const ls_layout *layout = &type->layout;
    uint32_t end = layout->kind == LS_LAYOUT_VALUE ? 0 : 2 + (uint32_t)layout->child_count;
    bool is_narrow = layout->kind == LS_LAYOUT_VALUE && layout->rows && layout->row_stride < 4;
    for (uint32_t i = 2; i < end; i++)
        is_narrow |= d->ids[words[i]].spread != NULL;
    if (!is_narrow)
        return;
    sim_id *spread = ls_sim_scratch(d, 1, sizeof *spread);
    *spread = (sim_id){words, .annotations = type->annotations, .spread = spread, .alignment = 1};
    if (layout->kind == LS_LAYOUT_VALUE)
        lay_value(spread, layout->scalar, 4, layout->rows, layout->columns);
    else
        (layout->kind == LS_LAYOUT_ARRAY ? make_array : make_struct)(d, words, spread);
    type->spread = spread;
}

const sim_id *ls_sim_in_registers(const sim_decoder *d, uint32_t type) {
    return d->ids[type].spread ? d->ids[type].spread : &d->ids[type];
}

static const char *exotic_feature(SpvOp opcode) {
    switch (opcode) {
    case SpvOpTypeRayQueryKHR: return "ray queries";
    case SpvOpTypeAccelerationStructureKHR: return "acceleration structures";
    case SpvOpTypeCooperativeMatrixNV: return "cooperative matrices";
    default: return NULL;
    }
}

bool ls_sim_decode_type(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    const char *exotic = exotic_feature(opcode);
    if (!exotic && (opcode < SpvOpTypeVoid || opcode > SpvOpTypeForwardPointer))
        return false;
    sim_id *type = &d->ids[words[1]];
    type->words = words;
    type->alignment = 1;
    switch (opcode) {
    case SpvOpTypeVoid:
    case SpvOpTypeFunction: break;
    case SpvOpTypeForwardPointer:
    case SpvOpTypePointer:
        if (ls_sim_is_address_type(words))
            make_value(type, LS_SCALAR_U64, 1, 1);
        break;
    case SpvOpTypeBool: make_value(type, LS_SCALAR_BOOL, 1, 1); break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: make_value(type, ls_scalar_of_type(words), 1, 1); break;
    case SpvOpTypeVector: make_value(type, d->ids[words[2]].layout.scalar, words[3], 1); break;
    case SpvOpTypeMatrix:
        make_value(type, d->ids[words[2]].layout.scalar, d->ids[words[2]].layout.rows, words[3]);
        break;
    // An image or a sampler is the number of its slot, and the two together are both numbers.
    case SpvOpTypeImage:
    case SpvOpTypeSampler: make_value(type, LS_SCALAR_U32, 1, 1); break;
    case SpvOpTypeSampledImage: make_value(type, LS_SCALAR_U32, 2, 1); break;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray: make_array(d, words, type); break;
    case SpvOpTypeStruct: make_struct(d, words, type); break;
    default: type->unsupported = exotic ? exotic : "OpenCL's types";
    }
    make_spread(d, words, type);
    d->program->has_halves |= type->layout.scalar == LS_SCALAR_F16;
    return true;
}

// Only counts when there is no list.
static uint32_t list_parts(const ls_layout *layout, uint32_t offset, sim_part *parts) {
    uint32_t count = 0;
    if (!layout->size) // such as an array of empty structs, however long
        return 0;
    if (layout->kind == LS_LAYOUT_ARRAY && !parts)
        return layout->length * list_parts(layout->children, 0, NULL);
    for (uint32_t i = 0; layout->kind == LS_LAYOUT_ARRAY && i < layout->length; i++)
        count += list_parts(layout->children, offset + i * layout->stride, parts + count);
    for (size_t i = 0; layout->kind == LS_LAYOUT_STRUCT && i < layout->child_count; i++)
        count += list_parts(&layout->children[i], offset + layout->children[i].offset,
                            parts ? parts + count : NULL);
    if (layout->kind != LS_LAYOUT_VALUE)
        return count;
    uint32_t size = ls_scalar_size(layout->scalar), rows = layout->rows;
    uint32_t together = layout->row_stride == size ? 16 / size : 1;
    for (uint32_t i = 0; parts && rows && i < rows * layout->columns; i++) {
        uint32_t row = i % rows;
        parts[i] = (sim_part){offset + i / rows * layout->column_stride + row * layout->row_stride,
                              0, layout->scalar, (uint8_t)size,
                              (uint8_t)(row % together ? 0 : size * LS_MIN(together, rows - row))};
    }
    return rows * layout->columns;
}

sim_part *ls_sim_parts(sim_decoder *d, const ls_layout *layout, uint32_t *count) {
    if (layout->size / 4 > SIM_REGISTER_LIMIT)
        ls_sim_refuse(d, "a copy of a whole array of %u bytes", layout->size);
    *count = list_parts(layout, 0, NULL);
    d->copied += *count;
    sim_part *parts = ls_sim_keep(d, *count, sizeof *parts);
    list_parts(layout, 0, parts);
    return parts;
}

static const sim_reg *make_registers(sim_decoder *d, uint32_t type, bool as_zeros) {
    uint32_t count = 0;
    const sim_part *parts = ls_sim_parts(d, &d->ids[type].layout, &count);
    sim_reg *regs = ls_sim_scratch(d, count, sizeof *regs);
    for (uint32_t i = 0; i < count; i++)
        regs[i] = as_zeros ? ls_sim_constant(d, ls_sim_width_of(parts[i].size), 0)
                           : ls_sim_register(d, ls_sim_width_of(parts[i].size));
    return regs;
}

const sim_reg *ls_sim_fresh_value(sim_decoder *d, uint32_t type) {
    return make_registers(d, type, false);
}

static void leave_unset(sim_decoder *d, uint32_t type, const sim_reg *regs) {
    uint32_t count = 0;
    ls_sim_parts(d, &d->ids[type].layout, &count);
    for (uint32_t i = 0; i < count; i++)
        ls_sim_emit(d, (sim_op){SIM_OP_NO_RESULT, .out = regs[i], .number = SpvOpUndef});
}

static void make_scalar(sim_decoder *d, const uint32_t *words, uint64_t bits) {
    ls_scalar scalar = d->ids[words[1]].layout.scalar;
    sim_width width = ls_sim_width_of(ls_scalar_size(scalar));
    const uint32_t *id = ls_sim_decoration(d, words[2], SIM_NO_MEMBER, SpvDecorationSpecId);
    for (size_t i = 0; id && i < d->constant_count; i++)
        if (d->constants[i].id == *id) {
            ls_constant_bits given = ls_convert_constant(d->constants[i].value, scalar);
            bits = width == SIM_64 ? (uint64_t)given.i64 : given.word;
        }
    ls_sim_result(d, words)[0] = ls_sim_constant(d, width, bits);
}

// It wraps an ordinary instruction, so that is put together and decoded.
static void fold(sim_decoder *d, const uint32_t *words) {
    uint32_t length = ls_spirv_length(words) - 1, *plain = ls_sim_scratch(d, length, sizeof *plain);
    memcpy(plain, words + 1, length * sizeof *plain);
    plain[0] = length << SpvWordCountShift | words[3];
    plain[1] = words[1];
    plain[2] = words[2];
    d->is_folding = true;
    ls_sim_decode_instruction(d, plain);
    d->is_folding = false;
}

bool ls_sim_decode_constant(sim_decoder *d, const uint32_t *words) {
    switch (ls_spirv_opcode(words)) {
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue: make_scalar(d, words, 1); return true;
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse: make_scalar(d, words, 0); return true;
    case SpvOpConstant:
    case SpvOpSpecConstant:
        make_scalar(d, words,
                    words[3] | (ls_spirv_length(words) > 4 ? (uint64_t)words[4] << 32 : 0));
        return true;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: return ls_sim_decode_composite(d, words);
    case SpvOpSpecConstantOp: fold(d, words); return true;
    case SpvOpConstantNull:
    case SpvOpUndef:
        d->ids[words[2]].words = words;
        d->ids[words[2]].regs = make_registers(d, words[1], true);
        if (ls_spirv_opcode(words) == SpvOpUndef)
            leave_unset(d, words[1], d->ids[words[2]].regs);
        return true;
    default: return false;
    }
}
