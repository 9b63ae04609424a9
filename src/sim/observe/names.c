// Turns offsets, lane numbers and bits back into what the shader's author would write.
#include "sim/observe/names.h"

#include "base/half.h"

#include <string.h>

#define APPEND(name, ...) ls_text_append((name).text, sizeof(name).text, __VA_ARGS__)

const ls_layout *ls_sim_member_at(const ls_layout *layout, uint32_t offset) {
    const ls_layout *found = layout->children;
    for (size_t i = 0; i < layout->child_count; i++)
        if (layout->children[i].offset <= offset &&
            (layout->children[i].offset > found->offset || found->offset > offset ||
             (layout->children[i].offset == found->offset && !found->size)))
            found = &layout->children[i];
    return found;
}

static void append_component(sim_text *name, const ls_layout *value, uint32_t offset,
                             uint32_t depth) {
    bool by_rows = value->columns > 1 && value->row_stride > value->column_stride;
    uint32_t column =
        by_rows ? offset % value->row_stride / value->column_stride : offset / value->column_stride;
    uint32_t row = (offset - column * value->column_stride) / value->row_stride;
    if (value->columns > 1 && depth)
        APPEND(*name, "[%u]", column);
    if (value->columns > 1 && depth > 1)
        APPEND(*name, "[%u]", row);
    if (value->columns == 1 && value->rows > 1 && depth)
        APPEND(*name, ".%c", "xyzw"[row % 4]);
}

// The declared variable that a variable pointer has led into; NULL for a buffer reference.
static const sim_variable *variable_at(const sim_machine *m, const sim_variable *through,
                                       const sim_region *region, uint32_t offset) {
    for (size_t i = 0; through->is_logical && i < m->program->variables.count; i++) {
        const sim_variable *each = m->program->variables.items[i];
        if (region == &m->shared
                ? each->space == SIM_SHARED && offset - each->first < each->layout.size
                : (uint32_t)(region - m->slots) - each->first < each->binding_count)
            return each;
    }
    return NULL;
}

sim_text ls_sim_name_destination(const sim_machine *m, const sim_variable *through,
                                 const sim_region *region, uint32_t offset) {
    const sim_variable *declared = variable_at(m, through, region, offset);
    const ls_buffer *buffer = region->resource;
    sim_text name = {""};
    APPEND(name, "%s",
           buffer                          ? buffer->object.label
           : declared && declared->name[0] ? declared->name
                                           : "shared memory");
    return name;
}

sim_text ls_sim_name_element(const sim_machine *m, const sim_variable *variable,
                             const sim_region *region, uint32_t offset, uint32_t depth) {
    bool is_by_address = variable->is_by_address && region;
    const sim_variable *declared = is_by_address ? variable_at(m, variable, region, offset) : NULL;
    if (declared)
        return ls_sim_name_element(m, declared, region, offset, SIM_ALL_THE_WAY);
    sim_text name = {""};
    APPEND(name, "%s",
           is_by_address ? ls_sim_name_destination(m, variable, region, offset).text
                         : variable->name);
    if (is_by_address && (region->is_out_of_step || variable->is_logical)) {
        APPEND(name, " (byte %u)", offset);
        return name;
    }
    if (is_by_address && !ls_layout_is_unsized(&variable->layout) && variable->stride &&
        region->size > variable->stride) {
        APPEND(name, "[%u]", offset / variable->stride);
        offset %= variable->stride;
    }
    if (region && variable->binding_count > 1)
        APPEND(name, "[%td]", region - &m->slots[variable->first]);
    if (region && region->image) {
        const ls_image_desc *desc = &region->image->desc;
        uint32_t width = LS_MAX(desc->width, 1); // a texel buffer may be empty
        uint32_t texel = offset / ls_formats[desc->format].size, row = texel / width;
        APPEND(name, "[%u", texel % width);
        if (region->image->extras.dimensions > 1)
            APPEND(name, ", %u", row % desc->height);
        if (desc->cube || region->image->extras.dimensions > 2)
            APPEND(name, ", %u", row / desc->height);
        APPEND(name, "]");
        return name;
    }
    const ls_layout *layout = &variable->layout;
    offset -= region == &m->shared ? variable->first : 0;
    for (; depth && layout->child_count; depth--)
        if (layout->kind == LS_LAYOUT_ARRAY) {
            uint32_t stride = LS_MAX(layout->stride, 1); // a struct may be empty
            APPEND(name, "[%u]", offset / stride);
            offset %= stride;
            layout = layout->children;
        } else {
            const ls_layout *member = ls_sim_member_at(layout, offset);
            if (member->name)
                APPEND(name, "%s%s", name.text[0] && member->name[0] ? "." : "", member->name);
            else
                APPEND(name, ".%td", member - layout->children);
            offset -= member->offset;
            layout = member;
        }
    if (layout->kind == LS_LAYOUT_VALUE)
        append_component(&name, layout, offset, depth);
    return name;
}

static void append_id(sim_text *name, const uint32_t id[3], const uint32_t counts[3]) {
    if (counts[2] > 1)
        APPEND(*name, "(%u, %u, %u)", id[0], id[1], id[2]);
    else if (counts[1] > 1)
        APPEND(*name, "(%u, %u)", id[0], id[1]);
    else
        APPEND(*name, "%u", id[0]);
}

static sim_text name_in_draw(const sim_machine *m, uint32_t who) {
    sim_text name = {""};
    uint32_t id[3];
    ls_sim_global_id(m, who, id);
    bool is_fragment = m->program->stage == LS_STAGE_FRAGMENT;
    if (is_fragment)
        APPEND(name, "the fragment at (%u, %u)", id[0], id[1]);
    else
        APPEND(name, "%s %u", m->program->stage == LS_STAGE_VERTEX ? "vertex" : "primitive", id[0]);
    if (!is_fragment && id[1])
        APPEND(name, " of instance %u", id[1]);
    if (id[2])
        APPEND(name, " of object %u", id[2]);
    return name;
}

sim_text ls_sim_name_invocation(const sim_machine *m, uint32_t who) {
    if (m->draw)
        return name_in_draw(m, who);
    sim_text name = {"invocation "};
    uint32_t id[3];
    ls_sim_local_id(m, who % m->invocations, id);
    append_id(&name, id, m->group_size);
    APPEND(name, " of workgroup ");
    ls_sim_group_of(m, who / m->invocations, id);
    append_id(&name, id, m->group_counts);
    return name;
}

sim_text ls_sim_name_line(const sim_machine *m, uint32_t line, uint32_t seen_from) {
    const ls_place *place = &m->program->lines.items[line];
    sim_text name = {""};
    APPEND(name, "line %d", place->line);
    if (place->file != m->program->lines.items[seen_from].file)
        APPEND(name, " of %s", ls_path_name(place->file));
    return name;
}

ls_number ls_sim_number(ls_scalar scalar, uint64_t bits) {
    uint32_t unused = 64 - 8 * ls_scalar_size(scalar);
    switch (scalar) {
    case LS_SCALAR_F16: return ls_real(ls_half_value((uint16_t)bits));
    case LS_SCALAR_F32: return ls_real((double)(ls_constant_bits){.word = (uint32_t)bits}.f32);
    case LS_SCALAR_F64: return ls_real((ls_constant_bits){.i64 = (int64_t)bits}.f64);
    default:
        return ls_integer(ls_scalar_is_signed(scalar) ? (int64_t)(bits << unused) >> unused
                                                      : (int64_t)bits);
    }
}

ls_scalar ls_sim_at_width(ls_scalar scalar, sim_width width) {
    static const ls_scalar reals[SIM_WIDTHS] = {LS_SCALAR_F32, LS_SCALAR_F64, LS_SCALAR_F16};
    static const ls_scalar integers[2][SIM_WIDTHS] = {
        {LS_SCALAR_U32, LS_SCALAR_U64, LS_SCALAR_U16, LS_SCALAR_U8},
        {LS_SCALAR_I32, LS_SCALAR_I64, LS_SCALAR_I16, LS_SCALAR_I8}};
    return ls_scalar_is_real(scalar) ? reals[width] : integers[ls_scalar_is_signed(scalar)][width];
}

ls_digits ls_sim_name_scalar(ls_scalar scalar, uint64_t bits) {
    ls_number number = ls_sim_number(scalar, bits);
    switch (scalar) {
    case LS_SCALAR_BOOL: return bits ? (ls_digits){"true"} : (ls_digits){"false"};
    case LS_SCALAR_F16: return ls_number_format(LS_F16, number);
    case LS_SCALAR_F32: return ls_number_format(LS_F32, number);
    case LS_SCALAR_F64: return ls_number_format(LS_F64, number);
    case LS_SCALAR_U64: return ls_number_format(LS_U64, ls_unsigned(bits));
    default: return ls_number_format(LS_I64, number);
    }
}

sim_text ls_sim_name_value(const sim_warp *warp, const sim_part *parts, uint32_t count,
                           uint64_t lane) {
    enum { MOST_SHOWN = 16 };
    sim_text name = {""};
    for (uint32_t i = 0; i < LS_MIN(count, MOST_SHOWN); i++)
        APPEND(name, "%s%s",
               i           ? ", "
               : count > 1 ? "("
                           : "",
               ls_sim_name_scalar(parts[i].scalar, ls_sim_get(warp, parts[i].reg,
                                                              ls_sim_width_of(parts[i].size), lane))
                   .text);
    APPEND(name, "%s", count > MOST_SHOWN ? ", ...)" : count > 1 ? ")" : "");
    return name;
}

void ls_sim_texel_parts(const sim_request *request, sim_part parts[4]) {
    ls_scalar scalar = ls_formats[request->region->image->desc.format].scalar;
    for (size_t c = 0; c < 4; c++)
        parts[c] = (sim_part){0, request->op->image->texel[c], scalar, 4};
}

sim_text ls_sim_name_operation(const sim_warp *warp, const sim_op *op, const char *spelling,
                               ls_scalar scalar, uint64_t lane) {
    sim_text name = {""};
    for (const sim_reg *operand = op->in; *spelling; spelling++)
        if (*spelling == '$')
            APPEND(name, "%s",
                   ls_sim_name_scalar(ls_sim_at_width(scalar, op->width),
                                      ls_sim_get(warp, *operand++, op->width, lane))
                       .text);
        else
            APPEND(name, "%c", *spelling);
    return name;
}
