// What only the stages of a draw have: inputs and outputs, derivatives, discarding and emitting.
#include "sim/decode/decoder.h"

#include "base/text.h"

// What a variable or a member of a block says about all the vectors within it.
static void read_qualifiers(const sim_decoder *d, uint32_t id, int member, sim_port *port) {
    const uint32_t *built_in = ls_sim_decoration(d, id, member, SpvDecorationBuiltIn);
    const uint32_t *location = ls_sim_decoration(d, id, member, SpvDecorationLocation);
    const uint32_t *component = ls_sim_decoration(d, id, member, SpvDecorationComponent);
    const uint32_t *index = ls_sim_decoration(d, id, member, SpvDecorationIndex);
    if (built_in || location)
        port->key = built_in ? SIM_BUILT_IN(*built_in) : 4 * *location;
    port->key += component ? *component : 0;
    port->is_second_color |= index && *index;
    port->is_flat |= ls_sim_decoration(d, id, member, SpvDecorationFlat) != NULL;
    port->is_linear |= ls_sim_decoration(d, id, member, SpvDecorationNoPerspective) != NULL;
    port->is_centroid |= ls_sim_decoration(d, id, member, SpvDecorationCentroid) != NULL;
    port->is_per_sample |= ls_sim_decoration(d, id, member, SpvDecorationSample) != NULL;
}

// Each vector takes the next location, or two if it is large; a built-in array's scalars are
// packed.
static void add_vectors(sim_decoder *d, const ls_layout *value, sim_port *next, uint32_t offset,
                        sim_ports *ports) {
    for (uint32_t column = 0; column < value->columns; column++) {
        next->scalar = value->scalar;
        next->width = ls_sim_width_of(ls_scalar_size(value->scalar));
        next->rows = value->rows;
        next->offset = offset + column * value->column_stride;
        next->reg = next->variable->first + next->offset / 4;
        sim_port port = *next;
        port.depth += value->columns > 1;
        if (ports->count == SIM_MOST_PORTS)
            ls_sim_refuse(d, "a shader with over %d vectors of inputs or outputs", SIM_MOST_PORTS);
        SIM_PUSH(d, ports, port);
        uint32_t words = ls_sim_port_words(&port);
        next->key += next->key >= SIM_BUILT_IN(0) ? words : (uint32_t)ls_round_up(words, 4);
    }
}

static void add_ports(sim_decoder *d, uint32_t type, sim_port *next, uint32_t offset,
                      sim_ports *ports) {
    const sim_id *id = ls_sim_in_registers(d, type);
    if (id->layout.kind == LS_LAYOUT_VALUE) {
        add_vectors(d, &id->layout, next, offset, ports);
        return;
    }
    bool is_array = id->layout.kind == LS_LAYOUT_ARRAY;
    for (uint32_t i = 0; i < (is_array ? id->layout.length : id->layout.child_count); i++) {
        sim_port part = *next;
        part.depth++;
        if (!is_array)
            read_qualifiers(d, type, (int)i, &part);
        add_ports(d, id->words[is_array ? 2 : 2 + i], &part,
                  offset + (is_array ? i * id->layout.stride : id->layout.children[i].offset),
                  ports);
        next->key = is_array || part.key >= SIM_BUILT_IN(0) ? part.key : part.key / 4 * 4;
    }
}

// Those that describe the warp are the same in every stage, and built_ins.c fills them.
static bool is_of_the_stage(uint32_t key) {
    static const SpvBuiltIn known[] = {
        SpvBuiltInPosition,         SpvBuiltInPointSize,      SpvBuiltInClipDistance,
        SpvBuiltInCullDistance,     SpvBuiltInVertexIndex,    SpvBuiltInInstanceIndex,
        SpvBuiltInBaseVertex,       SpvBuiltInBaseInstance,   SpvBuiltInDrawIndex,
        SpvBuiltInPrimitiveId,      SpvBuiltInInvocationId,   SpvBuiltInLayer,
        SpvBuiltInViewportIndex,    SpvBuiltInFragCoord,      SpvBuiltInPointCoord,
        SpvBuiltInFrontFacing,      SpvBuiltInSampleId,       SpvBuiltInSampleMask,
        SpvBuiltInHelperInvocation, SpvBuiltInSamplePosition,
    };
    for (size_t i = 0; i < LS_COUNT(known); i++)
        if (key == SIM_BUILT_IN(known[i]))
            return true;
    return key < SIM_BUILT_IN(0);
}

bool ls_sim_declare_ports(sim_decoder *d, uint32_t id, uint32_t type, sim_variable *variable,
                          bool is_input) {
    sim_program *program = d->program;
    sim_port first = {variable};
    read_qualifiers(d, id, SIM_NO_MEMBER, &first);
    if (program->stage == LS_STAGE_COMPUTE || (is_input && !is_of_the_stage(first.key)))
        return false;
    const ls_layout *layout = &variable->layout;
    bool is_by_vertex =
        is_input && program->stage == LS_STAGE_GEOMETRY && layout->kind == LS_LAYOUT_ARRAY;
    for (uint32_t vertex = 0; vertex < (is_by_vertex ? layout->length : 1); vertex++) {
        sim_port next = first;
        next.vertex = vertex;
        next.depth = is_by_vertex;
        add_ports(d, is_by_vertex ? d->ids[type].words[2] : type, &next, vertex * layout->stride,
                  is_input ? &program->inputs : &program->outputs);
    }
    return true;
}

void ls_sim_decode_mode(sim_decoder *d, const uint32_t *words) {
    sim_program *program = d->program;
    switch (words[2]) {
    case SpvExecutionModeEarlyFragmentTests: program->tests_early = true; break;
    case SpvExecutionModeInvocations: program->invocations = words[3]; break;
    case SpvExecutionModeOutputVertices: program->most_vertices = words[3]; break;
    case SpvExecutionModeOutputPoints: program->emitted_corners = 1; break;
    case SpvExecutionModeOutputLineStrip: program->emitted_corners = 2; break;
    case SpvExecutionModeOutputTriangleStrip: program->emitted_corners = 3; break;
    case SpvExecutionModeDenormFlushToZero: d->flushes[ls_sim_width_of(words[3] / 8)] = true; break;
    case SpvExecutionModeRoundingModeRTZ: d->truncates[ls_sim_width_of(words[3] / 8)] = true; break;
    default: break;
    }
}

static sim_reg derivative(sim_decoder *d, sim_reg value, uint32_t how) {
    return ls_sim_flush(
        d, ls_sim_emit_value(d, (sim_op){SIM_OP_DERIVATIVE, .in = {value}, .number = how}));
}

// SPIR-V lists dx, dy and width three times: as the device likes, fine, and coarse.
static void differentiate(sim_decoder *d, const uint32_t *words) {
    uint32_t which = ls_spirv_opcode(words) - SpvOpDPdx, coarse = which >= 6 ? SIM_COARSE : 0;
    sim_reg *out = ls_sim_result(d, words);
    for (uint32_t i = 0; i < ls_sim_count(d, words[3]); i++) {
        sim_reg value = d->ids[words[3]].regs[i];
        if (which % 3 < 2) {
            out[i] = derivative(d, value, which % 3 | coarse);
            continue;
        }
        sim_reg sizes[2];
        for (uint32_t axis = 0; axis < 2; axis++)
            sizes[axis] =
                ls_sim_compute(d, SIM_GLSL(FAbs), derivative(d, value, axis | coarse), 0, 0);
        out[i] = ls_sim_compute(d, SpvOpFAdd, sizes[0], sizes[1], 0);
    }
}

void ls_sim_decode_interpolation(sim_decoder *d, const uint32_t *words) {
    enum { FUNCTION = 4, INPUT, WHERE };
    const sim_pointer *input = ls_sim_pointer(d, words[INPUT]);
    if (input->moved)
        ls_sim_refuse(d, "interpolateAt... of an element that is chosen as the shader runs");
    if (input->layout.scalar != LS_SCALAR_F32)
        ls_sim_refuse(d, "interpolateAt... of a half");
    sim_reg *out = ls_sim_result(d, words), where[2] = {0};
    for (uint32_t i = 0; ls_spirv_length(words) > WHERE && i < 2; i++)
        where[i] = ls_sim_component(d, words[WHERE], i);
    for (uint32_t i = 0; i < input->layout.rows; i++)
        out[i] = ls_sim_emit_value(
            d, (sim_op){SIM_OP_INTERPOLATE,
                        .in = {input->variable->first + input->offset / 4 + i, where[0], where[1]},
                        .number = words[FUNCTION]});
}

bool ls_sim_decode_stage(sim_decoder *d, const uint32_t *words) {
    SpvOp opcode = ls_spirv_opcode(words);
    if (opcode >= SpvOpDPdx && opcode <= SpvOpFwidthCoarse) {
        differentiate(d, words);
    } else if (opcode == SpvOpEmitVertex || opcode == SpvOpEndPrimitive) {
        ls_sim_emit(d, (sim_op){SIM_OP_EMIT, .number = opcode});
    } else if (opcode == SpvOpIsHelperInvocationEXT) {
        ls_sim_result(d, words)[0] = ls_sim_emit_value(d, (sim_op){SIM_OP_IS_HELPER});
    } else if (opcode == SpvOpKill || opcode == SpvOpTerminateInvocation ||
               opcode == SpvOpDemoteToHelperInvocation) {
        ls_sim_emit(d, (sim_op){SIM_OP_DISCARD});
        if (opcode != SpvOpDemoteToHelperInvocation)
            ls_sim_emit(d, (sim_op){SIM_OP_END});
    } else {
        return false;
    }
    return true;
}
