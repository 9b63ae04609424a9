// Reflection of buffer references: what each type of reference leads to, and how it is used.
// SPIR-V records neither `buffer_reference_align` nor that an integer is meant as an address, so
// both are read off the instructions.
#define SPV_ENABLE_UTILITY_CODE
#include "shader/spirv.h" // before SPIRV-Cross brings its own copy

#include "shader/reflect/reflect.h"

enum { USUAL_ALIGNMENT = 16, LONGEST_TRAIL = 16 };

static SpvOp maker_of(const ls_reflector *reflector, SpvId id) {
    return reflector->definitions[id] ? ls_spirv_opcode(reflector->definitions[id]) : SpvOpNop;
}

static bool is_reference_type(const ls_reflector *reflector, SpvId type) {
    return maker_of(reflector, type) == SpvOpTypePointer &&
           reflector->definitions[type][2] == SpvStorageClassPhysicalStorageBuffer;
}

static SpvId type_of(const ls_reflector *reflector, SpvId value) {
    return reflector->definitions[value] ? reflector->definitions[value][1] : 0;
}

static uint32_t constant_or_zero(const ls_reflector *reflector, SpvId id) {
    return maker_of(reflector, id) == SpvOpConstant ? reflector->definitions[id][3] : 0;
}

static bool is_cast_to_reference(const ls_reflector *reflector, const uint32_t *word) {
    return (ls_spirv_opcode(word) == SpvOpConvertUToPtr || ls_spirv_opcode(word) == SpvOpBitcast) &&
           is_reference_type(reflector, word[1]);
}

// The access chain that loaded the integer to which offsets were then added, if it is of a member.
static const uint32_t *member_behind(const ls_reflector *reflector, SpvId value) {
    for (size_t step = 0; step < LONGEST_TRAIL; step++) {
        SpvOp op = maker_of(reflector, value);
        const uint32_t *word = reflector->definitions[value];
        if (op == SpvOpAccessChain)
            return ls_spirv_length(word) == 5 && maker_of(reflector, word[3]) == SpvOpVariable
                       ? word
                       : NULL;
        if (op != SpvOpIAdd && op != SpvOpBitcast && op != SpvOpLoad)
            break;
        value = word[3];
    }
    return NULL;
}

bool ls_reflect_addresses(ls_reflector *reflector, ls_arena *scratch) {
    ls_shader *shader = reflector->shader;
    shader->uses_addresses = shader->needs & LS_FEATURE_BUFFER_REFERENCES;
    if (!shader->uses_addresses)
        return true;
    size_t ids = shader->words[LS_SPIRV_BOUND_WORD];
    reflector->definitions = ls_arena_try_alloc(scratch, ids, sizeof *reflector->definitions);
    reflector->referents = ls_arena_try_alloc(scratch, ids, sizeof(ls_referent *));
    if (!reflector->definitions || !reflector->referents)
        return LS_FAIL_MEMORY(reflector->error);
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        bool has_result = false, has_type = false;
        SpvHasResultAndType(ls_spirv_opcode(word), &has_result, &has_type);
        if (has_result)
            reflector->definitions[word[1 + has_type]] = word;
        shader->writes_by_address |=
            is_reference_type(reflector, type_of(reflector, ls_written_through(word)));
    }
    if (shader->writes_by_address && shader->stage != LS_STAGE_COMPUTE)
        shader->needs |= LS_FEATURE_GRAPHICS_STORES;
    return true;
}

// Its block is filled in later, since it may lead back to the one that is being reflected.
static const ls_referent *referent_of(ls_reflector *reflector, SpvId type) {
    if (!reflector->referents[type])
        reflector->referents[type] = ls_reflect_alloc(reflector, 1, sizeof(ls_referent));
    return reflector->referents[type];
}

SpvId ls_reflect_reference_in(const ls_reflector *reflector, SpvId type) {
    if (!reflector->definitions)
        return 0;
    while (maker_of(reflector, type) == SpvOpTypeArray ||
           maker_of(reflector, type) == SpvOpTypeRuntimeArray)
        type = reflector->definitions[type][2];
    return is_reference_type(reflector, type) ? type : 0;
}

bool ls_reflect_reference(ls_reflector *reflector, SpvId type, ls_layout *layout) {
    layout->scalar = LS_SCALAR_U64;
    layout->size = layout->row_stride = sizeof(uint64_t);
    layout->rows = layout->columns = 1;
    layout->is_reference = true;
    layout->referent = referent_of(reflector, type);
    return layout->referent;
}

bool ls_reflect_cast(ls_reflector *reflector, SpvId parent, unsigned member, ls_layout *layout) {
    if (!reflector->definitions || !ls_address_count(layout))
        return true;
    LS_FOR_EACH_INSTRUCTION (word, reflector->shader) {
        const uint32_t *chain =
            is_cast_to_reference(reflector, word) ? member_behind(reflector, word[3]) : NULL;
        if (chain && reflector->definitions[type_of(reflector, chain[3])][3] == parent &&
            constant_or_zero(reflector, chain[4]) == member) {
            layout->referent = referent_of(reflector, word[1]);
            return layout->referent;
        }
    }
    return true;
}

// glslang writes `p + i` as an integer sum, with a product of `i` and the size that it pads to.
static uint32_t stride_in_sum(const ls_reflector *reflector, const uint32_t *cast) {
    const uint32_t *sum = reflector->definitions[cast[3]];
    bool is_sum = maker_of(reflector, cast[3]) == SpvOpIAdd &&
                  maker_of(reflector, sum[3]) == SpvOpConvertPtrToU &&
                  type_of(reflector, reflector->definitions[sum[3]][3]) == cast[1] &&
                  maker_of(reflector, sum[4]) == SpvOpIMul;
    return is_sum ? constant_or_zero(reflector, reflector->definitions[sum[4]][4]) : 0;
}

// An access to a member promises the block's alignment, unless the member's offset allows less.
static uint32_t alignment_shown(const ls_reflector *reflector, SpvId type, const ls_layout *block,
                                const uint32_t *word) {
    bool loads = ls_spirv_opcode(word) == SpvOpLoad;
    if ((!loads && ls_spirv_opcode(word) != SpvOpStore) || ls_spirv_length(word) < 5U + loads ||
        !(word[3 + loads] & SpvMemoryAccessAlignedMask))
        return 0;
    SpvId pointer = word[loads ? 3 : 1];
    const uint32_t *chain = reflector->definitions[pointer];
    if (maker_of(reflector, pointer) != SpvOpAccessChain || ls_spirv_length(chain) != 5 ||
        type_of(reflector, chain[3]) != type)
        return 0;
    uint32_t member = constant_or_zero(reflector, chain[4]), promised = word[4 + loads];
    return member < block->child_count && !(block->children[member].offset & (2 * promised - 1))
               ? promised
               : 0;
}

static bool is_given_as_it_is(const ls_reflector *reflector, SpvId value) {
    return maker_of(reflector, value) == SpvOpLoad && member_behind(reflector, value);
}

// From one block to the next, where there are several.
static uint32_t find_stride(const ls_reflector *reflector, SpvId type, ls_referent *referent) {
    const ls_layout *block = &referent->one.block;
    uint32_t stride =
        spvc_compiler_get_decoration(reflector->compiler, type, SpvDecorationArrayStride);
    uint32_t alignment = USUAL_ALIGNMENT;
    referent->is_indexed = stride;
    LS_FOR_EACH_INSTRUCTION (word, reflector->shader) {
        uint32_t shown = alignment_shown(reflector, type, block, word);
        alignment = shown ? shown : alignment;
        if (!is_cast_to_reference(reflector, word) || word[1] != type)
            continue;
        referent->is_indexed |= !is_given_as_it_is(reflector, word[3]);
        stride = stride >= block->size ? stride : stride_in_sum(reflector, word);
    }
    return stride >= block->size ? stride : (uint32_t)ls_round_up(block->size, alignment);
}

// A block whose only member is an unsized array of the referent, or of that one's only member.
static bool see_as_array(ls_reflector *reflector, ls_referent *referent, uint32_t stride) {
    ls_layout *array = ls_reflect_alloc(reflector, 1, sizeof *array);
    ls_layout *block = &referent->one.block;
    if (!array)
        return false;
    bool is_bare = block->child_count == 1 && block->children->kind == LS_LAYOUT_VALUE &&
                   block->children->size == stride;
    ls_layout *element = is_bare ? block->children : block;
    *array = (ls_layout){LS_LAYOUT_ARRAY, element->name, .stride = stride, .children = element,
                         .child_count = 1};
    referent->many.block =
        (ls_layout){LS_LAYOUT_STRUCT, block->name, .children = array, .child_count = 1};
    return true;
}

static bool reflect_referent(ls_reflector *reflector, SpvId type, ls_referent *referent) {
    SpvId seen = reflector->definitions[type][3];
    ls_slot *slot = &referent->one;
    *slot = (ls_slot){LS_SLOT_STORAGE_BUFFER, .count = 1, .used = true, .reads = true};
    slot->name = ls_reflect_name(reflector, spvc_compiler_get_name(reflector->compiler, seen));
    slot->writes = reflector->shader->writes_by_address;
    if (!slot->name || !ls_reflect_pointee(reflector, seen, slot))
        return false;
    referent->many = *slot;
    return !slot->block.child_count || ls_layout_is_unsized(&slot->block) ||
           see_as_array(reflector, referent, find_stride(reflector, type, referent));
}

// Reflecting one may name another, anywhere in the module.
bool ls_reflect_referents(ls_reflector *reflector) {
    ls_shader *shader = reflector->shader;
    LS_FOR_EACH_INSTRUCTION (word, shader)
        if (shader->uses_addresses && !shader->first_cast &&
            is_cast_to_reference(reflector, word) &&
            !(shader->first_cast = referent_of(reflector, word[1])))
            return false;
    for (bool has_more = reflector->definitions; has_more;) {
        has_more = false;
        LS_FOR_EACH_INSTRUCTION (word, reflector->shader) {
            ls_referent *referent =
                ls_spirv_opcode(word) == SpvOpTypePointer ? reflector->referents[word[1]] : NULL;
            if (!referent || referent->one.name)
                continue;
            if (!reflect_referent(reflector, word[1], referent))
                return false;
            has_more = true;
        }
    }
    return true;
}
