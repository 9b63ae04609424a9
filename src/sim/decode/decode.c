// Walks a SPIR-V module: names and decorations, then types, constants and global variables, and
// last the entry point, into which every function is inlined.
#define SPV_ENABLE_UTILITY_CODE
#include "sim/decode/decoder.h"

#include "base/text.h"
#include "shader/spirv_names.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void ls_sim_refuse(sim_decoder *d, const char *format, ...) {
    char what[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    ls_error_set(d->error, LS_ERROR_UNSUPPORTED, d->program->lines.items[d->line],
                 "the simulator cannot run %s", what);
    ls_error_hint(d->error, "a Vulkan device may: see `lockstep devices`");
    longjmp(d->failed, 1);
}

void ls_sim_out_of_memory(sim_decoder *d) {
    (void)LS_FAIL_MEMORY(d->error);
    longjmp(d->failed, 1);
}

static void *allocate(sim_decoder *d, ls_arena *arena, size_t count, size_t size) {
    void *memory = ls_arena_try_alloc(arena, count, size);
    if (!memory)
        ls_sim_out_of_memory(d);
    return memory;
}

void *ls_sim_keep(sim_decoder *d, size_t count, size_t size) {
    return allocate(d, &d->program->arena, count, size);
}

void *ls_sim_scratch(sim_decoder *d, size_t count, size_t size) {
    return allocate(d, &d->scratch, count, size);
}

const char *ls_sim_program_text(sim_decoder *d, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(ls_sim_keep(d, size, 1), text, size);
}

const uint32_t *ls_sim_decoration(const sim_decoder *d, uint32_t id, int member,
                                  SpvDecoration kind) {
    for (const sim_annotation *note = d->ids[id].annotations; note; note = note->next) {
        const uint32_t *words = note->words;
        if (member == SIM_NO_MEMBER && ls_spirv_opcode(words) == SpvOpDecorate && words[2] == kind)
            return words + 3;
        if (ls_spirv_opcode(words) == SpvOpMemberDecorate && words[2] == (uint32_t)member &&
            words[3] == kind)
            return words + 4;
    }
    return NULL;
}

static bool has_type(const uint32_t *words) {
    bool has_result = false, is_typed = false;
    SpvHasResultAndType(ls_spirv_opcode(words), &has_result, &is_typed);
    return is_typed;
}

static void check_type(sim_decoder *d, const uint32_t *words) {
    if (has_type(words) && d->ids[words[1]].unsupported)
        ls_sim_refuse(d, "%s", d->ids[words[1]].unsupported);
}

// The validator lets a pointer or a function stand for a number in some of the instructions from
// conversions to bit counts. All their operands are ids.
static void check_operands(sim_decoder *d, const uint32_t *words) {
    if (ls_spirv_opcode(words) < SpvOpConvertFToU || ls_spirv_opcode(words) > SpvOpBitCount)
        return;
    bool has_numbers = d->ids[words[1]].scalar_count;
    for (uint32_t i = 3; i < ls_spirv_length(words); i++)
        has_numbers &= d->ids[words[i]].regs && ls_sim_count(d, words[i]);
    if (!has_numbers)
        ls_sim_refuse(d, "arithmetic on what is no number, such as a pointer");
}

void ls_sim_decode_instruction(sim_decoder *d, const uint32_t *words) {
    static bool (*const kinds[])(sim_decoder *, const uint32_t *) = {
        ls_sim_decode_memory,       ls_sim_decode_composite,       ls_sim_decode_arithmetic,
        ls_sim_decode_matrix,       ls_sim_decode_extended,        ls_sim_decode_image,
        ls_sim_decode_subgroup,     ls_sim_decode_synchronization, ls_sim_decode_constant,
        ls_sim_decode_stage,        ls_sim_decode_dot_product,     ls_sim_decode_pointer,
        ls_sim_decode_access_chain,
    };
    check_type(d, words);
    ls_sim_take_addresses(d, words);
    check_operands(d, words);
    for (size_t i = 0; i < LS_COUNT(kinds); i++)
        if (kinds[i](d, words))
            return;
    ls_sim_refuse(d, "the instruction %s",
                  ls_name_in_spirv(LS_SPIRV_OPCODE, ls_spirv_opcode(words)).text);
}

static void annotate(sim_decoder *d, const uint32_t *words) {
    sim_annotation *note = ls_sim_scratch(d, 1, sizeof *note);
    *note = (sim_annotation){words, d->ids[words[1]].annotations};
    d->ids[words[1]].annotations = note;
}

// Gives each target its own copy of the group's decorations, as if they had been written out.
static void apply_group(sim_decoder *d, const uint32_t *words) {
    uint32_t by_member = ls_spirv_opcode(words) == SpvOpGroupMemberDecorate;
    for (const sim_annotation *note = d->ids[words[1]].annotations; note; note = note->next)
        for (uint32_t i = 2; i < ls_spirv_length(words); i += 1 + by_member) {
            uint32_t length = ls_spirv_length(note->words) + by_member;
            uint32_t *copy = ls_sim_scratch(d, length, sizeof *copy);
            memcpy(copy + by_member, note->words, (length - by_member) * sizeof *copy);
            memcpy(copy + 1, words + i, (1 + by_member) * sizeof *copy);
            copy[0] =
                length << SpvWordCountShift | (by_member ? SpvOpMemberDecorate : SpvOpDecorate);
            annotate(d, copy);
        }
}

// What is declared and never used must not refuse the shader, so an unsupported type waits for
// the first value that has it.
static void decode_global(sim_decoder *d, const uint32_t *words) {
    switch (ls_spirv_opcode(words)) {
    case SpvOpString:
    case SpvOpName:
    case SpvOpExtInstImport:
        // The name of a string or of a set of functions must not replace its text.
        if (ls_spirv_opcode(words) == SpvOpName && d->ids[words[1]].name)
            break;
        d->has_names |= ls_spirv_opcode(words) == SpvOpName;
        d->ids[words[1]].name = ls_sim_program_text(d, (const char *)(words + 2));
        break;
    case SpvOpSource:
        if (ls_spirv_length(words) > 4)
            d->ids[words[3]].source = ls_sim_read_source(d, words);
        break;
    case SpvOpMemberName:
    case SpvOpDecorate:
    case SpvOpMemberDecorate: annotate(d, words); break;
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate: apply_group(d, words); break;
    case SpvOpCapability:
        d->has_non_uniform |= words[1] == SpvCapabilityShaderNonUniform;
        d->program->has_clip_distances |= words[1] == SpvCapabilityClipDistance;
        break;
    case SpvOpMemoryModel:
        d->program->has_vulkan_memory_model = words[2] == SpvMemoryModelVulkan;
        break;
    case SpvOpExecutionMode: ls_sim_decode_mode(d, words); break;
    case SpvOpVariable: ls_sim_declare(d, words); break;
    default:
        check_type(d, words);
        if (!ls_sim_decode_type(d, words))
            ls_sim_decode_constant(d, words);
    }
}

static void decode_module(sim_decoder *d) {
    const ls_shader *shader = d->shader;
    d->ids = ls_sim_scratch(d, shader->words[LS_SPIRV_BOUND_WORD], sizeof *d->ids);
    d->line_table = ls_sim_scratch(d, shader->word_count, sizeof *d->line_table);
    SIM_PUSH(d, &d->program->lines, (ls_place){.file = ls_sim_program_text(d, shader->path)});
    ls_sim_constant(d, SIM_64, 0);
    d->registers.items[0].width = SIM_32;
    ls_sim_begin_block(d, ls_sim_new_block(d));
    ls_sim_make_listing(d);

    uint32_t entry_point = 0;
    const uint32_t *previous = shader->words + LS_SPIRV_HEADER_WORDS;
    bool in_functions = false;
    LS_FOR_EACH_INSTRUCTION (words, shader) {
        SpvOp opcode = ls_spirv_opcode(words);
        if (opcode == SpvOpEntryPoint && !entry_point)
            entry_point = words[2];
        if (opcode == SpvOpFunction) {
            d->ids[words[2]].words = words;
            d->ids[words[2]].line = ls_spirv_opcode(previous) == SpvOpLine ? previous : NULL;
        }
        previous = words;
        in_functions |= opcode == SpvOpFunction;
        if (has_type(words)) // in advance, since a switch's selector decides its cases' length
            d->ids[words[2]].type = words[1];
        if (!in_functions)
            decode_global(d, words);
    }
    ls_sim_inline(d, entry_point, NULL);
    ls_sim_emit(d, (sim_op){SIM_OP_END});
    d->program->register_count = (uint32_t)d->registers.count;
    ls_sim_estimate_registers(d);
    ls_sim_sum_up_sharing(d->program);
    ls_sim_mark_unused(d);
}

static bool try_decoding(sim_decoder *d) {
    if (setjmp(d->failed))
        return false;
    decode_module(d);
    return true;
}

bool ls_sim_decode(sim_program *program, const ls_pipeline *pipeline, const ls_shader *shader,
                   const ls_constant *constants, size_t constant_count, ls_error *error) {
    sim_decoder decoder = {program, pipeline, shader, constants, constant_count, error};
    program->stage = shader->stage;
    program->invocations = 1;
    program->shared_shift = 2;
    bool ok = try_decoding(&decoder);
    ls_arena_finish(&decoder.scratch);
    free(decoder.registers.items);
    return ok;
}

void ls_sim_program_finish(sim_program *program) {
    ls_arena_finish(&program->arena);
    free(program->ops.items);
    free(program->blocks.items);
    free(program->stretches.items);
    free(program->loops.items);
    free(program->lines.items);
    free(program->constants.items);
    free(program->built_ins.items);
    free(program->inputs.items);
    free(program->outputs.items);
    free(program->variables.items);
}
