// Reflection of what a shader binds: buffers and their layouts, images, samplers, push constants.
#include "shader/reflect/reflect.h"
#include "shader/spirv.h"

static const struct {
    spvc_resource_type resource;
    ls_slot_kind kind;
} slot_kinds[] = {
    {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, LS_SLOT_UNIFORM_BUFFER},
    {SPVC_RESOURCE_TYPE_STORAGE_BUFFER, LS_SLOT_STORAGE_BUFFER},
    {SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, LS_SLOT_IMAGE_AND_SAMPLER},
    {SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, LS_SLOT_IMAGE},
    {SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, LS_SLOT_SAMPLER},
    {SPVC_RESOURCE_TYPE_STORAGE_IMAGE, LS_SLOT_STORAGE_IMAGE},
};

// Nothing can be bound to these.
static const struct {
    spvc_resource_type resource;
    const char *what, *hint;
} unbindable[] = {
    {SPVC_RESOURCE_TYPE_SUBPASS_INPUT, "input attachments (subpassInput)",
     "make it a sampler2D, and read it with texelFetch at ivec2(gl_FragCoord.xy)"},
    {SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE, "acceleration structures",
     "Lockstep has no ray tracing"},
    {SPVC_RESOURCE_TYPE_ATOMIC_COUNTER, "atomic counters", "use atomicAdd on a buffer's uint"},
};

static const ls_format storage_formats[] = {
    [SpvImageFormatR8] = LS_FORMAT_R8,           [SpvImageFormatRg8] = LS_FORMAT_RG8,
    [SpvImageFormatRgba8] = LS_FORMAT_RGBA8,     [SpvImageFormatR16f] = LS_FORMAT_R16F,
    [SpvImageFormatRg16f] = LS_FORMAT_RG16F,     [SpvImageFormatRgba16f] = LS_FORMAT_RGBA16F,
    [SpvImageFormatR32f] = LS_FORMAT_R32F,       [SpvImageFormatRg32f] = LS_FORMAT_RG32F,
    [SpvImageFormatRgba32f] = LS_FORMAT_RGBA32F, [SpvImageFormatR32ui] = LS_FORMAT_R32U,
    [SpvImageFormatRg32ui] = LS_FORMAT_RG32U,    [SpvImageFormatRgba32ui] = LS_FORMAT_RGBA32U,
    [SpvImageFormatR32i] = LS_FORMAT_R32I,       [SpvImageFormatRg32i] = LS_FORMAT_RG32I,
    [SpvImageFormatRgba32i] = LS_FORMAT_RGBA32I,
};

static bool reflect_struct(ls_reflector *reflector, spvc_type_id id, ls_layout *layout);

static void reflect_value(const ls_reflector *reflector, spvc_type_id parent, unsigned member,
                          spvc_type type, ls_layout *layout) {
    spvc_compiler compiler = reflector->compiler;
    layout->scalar = ls_reflect_scalar(type);
    layout->rows = spvc_type_get_vector_size(type);
    layout->columns = spvc_type_get_columns(type);
    uint32_t scalar_size = spvc_type_get_bit_width(type) / 8;
    unsigned matrix_stride = 0;
    if (layout->columns > 1)
        spvc_compiler_type_struct_member_matrix_stride(
            compiler, spvc_compiler_get_type_handle(compiler, parent), member, &matrix_stride);
    bool row_major = layout->columns > 1 && spvc_compiler_has_member_decoration(
                                                compiler, parent, member, SpvDecorationRowMajor);
    layout->row_stride = row_major ? matrix_stride : scalar_size;
    layout->column_stride = row_major ? scalar_size : matrix_stride;
    layout->size = (layout->rows - 1) * layout->row_stride +
                   (layout->columns - 1) * layout->column_stride + scalar_size;
}

static SpvId element_of(const ls_shader *shader, SpvId array) {
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        SpvOp op = ls_spirv_opcode(word);
        if ((op == SpvOpTypeArray || op == SpvOpTypeRuntimeArray) && word[1] == array)
            return word[2];
    }
    return array;
}

static bool reflect_member(ls_reflector *reflector, spvc_type_id parent, unsigned member,
                           ls_layout *layout) {
    spvc_compiler compiler = reflector->compiler;
    spvc_type_id id =
        spvc_type_get_member_type(spvc_compiler_get_type_handle(compiler, parent), member);
    spvc_type type = spvc_compiler_get_type_handle(compiler, id);
    layout->name =
        ls_reflect_name(reflector, spvc_compiler_get_member_name(compiler, parent, member));
    layout->offset =
        spvc_compiler_get_member_decoration(compiler, parent, member, SpvDecorationOffset);
    if (!layout->name)
        return false;

    // Peel the dimensions from the outside in.
    SpvId reference = ls_reflect_reference_in(reflector, id);
    for (unsigned dimension = reference == id ? 0 : spvc_type_get_num_array_dimensions(type);
         dimension-- > 0;) {
        if (!spvc_type_array_dimension_is_literal(type, dimension)) {
            layout->sized_by = spvc_type_get_array_dimension(type, dimension);
            reflector->shader->is_resizable = true;
        }
        layout->kind = LS_LAYOUT_ARRAY;
        layout->length = ls_reflect_array_length(reflector, type, dimension);
        layout->stride = spvc_compiler_get_decoration(compiler, id, SpvDecorationArrayStride);
        layout->size = layout->length * layout->stride;
        layout->child_count = 1;
        layout->children = ls_reflect_alloc(reflector, 1, sizeof *layout);
        if (!layout->children)
            return false;
        layout->children->name = layout->name;
        id = dimension ? element_of(reflector->shader, id) : id;
        layout = layout->children;
    }
    if (reference)
        return ls_reflect_reference(reflector, reference, layout);
    if (spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT)
        return reflect_struct(reflector, spvc_type_get_base_type_id(type), layout);
    reflect_value(reflector, parent, member, type, layout);
    return ls_reflect_cast(reflector, parent, member, layout);
}

static bool reflect_struct(ls_reflector *reflector, spvc_type_id id, ls_layout *layout) {
    spvc_type type = spvc_compiler_get_type_handle(reflector->compiler, id);
    layout->kind = LS_LAYOUT_STRUCT;
    layout->child_count = spvc_type_get_num_member_types(type);
    layout->children = ls_reflect_alloc(reflector, layout->child_count, sizeof *layout);
    for (unsigned i = 0; layout->children && i < layout->child_count; i++) {
        ls_layout *member = &layout->children[i];
        if (!reflect_member(reflector, id, i, member))
            return false;
        layout->size = LS_MAX(layout->size, member->offset + member->size);
    }
    return layout->children;
}

static bool reflect_block(ls_reflector *reflector, const spvc_reflected_resource *resource,
                          ls_layout *block) {
    block->name = ls_reflect_name(
        reflector, spvc_compiler_get_name(reflector->compiler, resource->base_type_id));
    return block->name && reflect_struct(reflector, resource->base_type_id, block);
}

static uint32_t unformatted_uses(const ls_shader *shader, const ls_slot *slot) {
    uint32_t uses = 0;
    LS_FOR_EACH_INSTRUCTION (word, shader) {
        if (ls_spirv_opcode(word) != SpvOpCapability)
            break;
        if (slot->reads && word[1] == SpvCapabilityStorageImageReadWithoutFormat)
            uses |= LS_UNFORMATTED_READ;
        if (slot->writes && word[1] == SpvCapabilityStorageImageWriteWithoutFormat)
            uses |= LS_UNFORMATTED_WRITE;
    }
    return uses;
}

static bool reflect_image(ls_reflector *reflector, spvc_type type, ls_slot *slot) {
    SpvDim dimensions = spvc_type_get_image_dimension(type);
    SpvImageFormat format = spvc_type_get_image_storage_format(type);
    slot->cube = dimensions == SpvDimCube;
    slot->shadow = spvc_type_get_image_is_depth(type);
    slot->multisampled = spvc_type_get_image_multisampled(type);
    slot->texel_format =
        format < LS_COUNT(storage_formats) ? storage_formats[format] : LS_FORMAT_NONE;
    slot->texel_scalar = ls_reflect_scalar(
        spvc_compiler_get_type_handle(reflector->compiler, spvc_type_get_image_sampled_type(type)));
    bool is_storage = slot->kind == LS_SLOT_STORAGE_IMAGE;
    slot->has_format = is_storage && format != SpvImageFormatUnknown;
    if (is_storage && !slot->has_format)
        slot->unformatted = unformatted_uses(reflector->shader, slot);
    slot->dimensions = dimensions == SpvDim3D ? 3 : dimensions == SpvDim2D || slot->cube ? 2 : 1;
    if (dimensions == SpvDimBuffer)
        slot->kind = is_storage ? LS_SLOT_STORAGE_TEXELS : LS_SLOT_UNIFORM_TEXELS;
    if (!slot->used || (dimensions != SpvDimRect && !spvc_type_get_image_arrayed(type)))
        return true;
    ls_error_set(reflector->error, LS_ERROR_UNSUPPORTED,
                 ls_shader_place(reflector->shader, slot->name), "'%s': %s are not supported",
                 slot->name,
                 dimensions == SpvDimRect ? "rectangle images (sampler2DRect)"
                                          : "layered images (such as sampler2DArray)");
    return false;
}

static bool is_decorated(const ls_reflector *reflector, const spvc_reflected_resource *resource,
                         SpvDecoration decoration) {
    spvc_compiler compiler = reflector->compiler;
    if (spvc_compiler_has_decoration(compiler, resource->id, decoration))
        return true;
    spvc_type type = spvc_compiler_get_type_handle(compiler, resource->base_type_id);
    unsigned member_count = spvc_type_get_num_member_types(type);
    for (unsigned i = 0; i < member_count; i++)
        if (!spvc_compiler_has_member_decoration(compiler, resource->base_type_id, i, decoration))
            return false;
    return member_count > 0;
}

bool ls_reflect_pointee(ls_reflector *reflector, SpvId type, ls_slot *slot) {
    ls_layout *block = &slot->block;
    SpvOp kind = ls_spirv_opcode(reflector->definitions[type]);
    *block = (ls_layout){LS_LAYOUT_STRUCT, slot->name};
    if (kind == SpvOpTypeStruct) {
        slot->writes &= !is_decorated(reflector, &(spvc_reflected_resource){type, type},
                                      SpvDecorationNonWritable);
        return reflect_struct(reflector, type, block);
    }
    if (kind != SpvOpTypeInt && kind != SpvOpTypeFloat && kind != SpvOpTypeVector)
        return true;
    block->children = ls_reflect_alloc(reflector, 1, sizeof *block);
    if (!block->children)
        return false;
    block->child_count = 1;
    block->children->name = slot->name;
    reflect_value(reflector, 0, 0, spvc_compiler_get_type_handle(reflector->compiler, type),
                  block->children);
    block->size = block->children->size;
    return true;
}

static bool fail_read_only(const ls_reflector *reflector, const ls_slot *slot) {
    return LS_FAIL_AT(reflector->error, ls_shader_place(reflector->shader, slot->name),
                      "'%s' is declared read-only, and the shader writes it", slot->name) ||
           LS_HINT(reflector->error,
                   "in HLSL, give its type RW, as in RWStructuredBuffer; in "
                   "SPIR-V, make it a storage buffer or image without NonWritable");
}

static bool reflect_slot(ls_reflector *reflector, const spvc_reflected_resource *resource,
                         ls_slot *slot) {
    spvc_compiler compiler = reflector->compiler;
    spvc_type type = spvc_compiler_get_type_handle(compiler, resource->type_id);
    const char *name = spvc_compiler_get_name(compiler, resource->id);
    slot->name = ls_reflect_name(reflector, name[0] ? name : resource->name);
    if (!slot->name)
        return false;
    slot->variable = resource->id;
    slot->set = spvc_compiler_get_decoration(compiler, resource->id, SpvDecorationDescriptorSet);
    slot->binding = spvc_compiler_get_decoration(compiler, resource->id, SpvDecorationBinding);
    slot->count = 1;
    for (unsigned i = 0; i < spvc_type_get_num_array_dimensions(type); i++) {
        slot->is_resizable |= !spvc_type_array_dimension_is_literal(type, i);
        slot->count = (uint32_t)LS_MIN(
            (uint64_t)slot->count * ls_reflect_array_length(reflector, type, i), UINT32_MAX);
    }
    reflector->shader->is_resizable |= slot->is_resizable;
    if (slot->count == 0)
        return LS_FAIL_AT(reflector->error, ls_shader_place(reflector->shader, slot->name),
                          "'%s': an array of bindings needs a size", slot->name);

    bool is_storage = slot->kind == LS_SLOT_STORAGE_BUFFER || slot->kind == LS_SLOT_STORAGE_IMAGE;
    slot->reads = !is_decorated(reflector, resource, SpvDecorationNonReadable);
    slot->writes = is_storage && !is_decorated(reflector, resource, SpvDecorationNonWritable);
    slot->is_written = reflector->is_written[slot->variable];
    if (slot->is_written && !slot->writes) {
        if (!ls_has_variable_pointers(reflector->shader))
            return fail_read_only(reflector, slot);
        slot->writes = true; // to be safe: only a run can tell where such a pointer leads
    }
    if (slot->used && slot->writes && reflector->shader->stage != LS_STAGE_COMPUTE)
        reflector->shader->needs |= LS_FEATURE_GRAPHICS_STORES;
    if (ls_slot_is_buffer(slot->kind))
        return reflect_block(reflector, resource, &slot->block);
    return slot->kind == LS_SLOT_SAMPLER || reflect_image(reflector, type, slot);
}

static bool check_bindable(const ls_reflector *reflector) {
    for (size_t k = 0; k < LS_COUNT(unbindable); k++) {
        ls_resource_list list = ls_reflect_list(reflector->used, unbindable[k].resource);
        if (!list.count)
            continue;
        ls_error_set(reflector->error, LS_ERROR_UNSUPPORTED,
                     ls_shader_place(reflector->shader, list.items->name),
                     "'%s': %s are not supported", list.items->name, unbindable[k].what);
        return LS_HINT(reflector->error, "%s", unbindable[k].hint);
    }
    return true;
}

bool ls_reflect_slots(ls_reflector *reflector) {
    ls_shader *shader = reflector->shader;
    if (!check_bindable(reflector))
        return false;
    size_t count = 0;
    for (size_t k = 0; k < LS_COUNT(slot_kinds); k++)
        count += ls_reflect_list(reflector->declared, slot_kinds[k].resource).count;
    shader->slots = ls_reflect_alloc(reflector, count, sizeof *shader->slots);
    if (!shader->slots)
        return false;
    for (size_t k = 0; k < LS_COUNT(slot_kinds); k++) {
        ls_resource_list list = ls_reflect_list(reflector->declared, slot_kinds[k].resource);
        for (size_t i = 0; i < list.count; i++) {
            ls_slot *slot = &shader->slots[shader->slot_count++];
            slot->kind = slot_kinds[k].kind;
            slot->used = ls_reflect_is_used(reflector, slot_kinds[k].resource, list.items[i].id);
            if (!reflect_slot(reflector, &list.items[i], slot))
                return false;
        }
    }
    ls_resource_list push = ls_reflect_list(reflector->declared, SPVC_RESOURCE_TYPE_PUSH_CONSTANT);
    return push.count == 0 || reflect_block(reflector, push.items, &shader->push);
}
