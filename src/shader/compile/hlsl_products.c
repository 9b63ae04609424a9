// In a module made of the text of hlsl_marks.c, a product of matrices on a line that is not marked
// was written `*`. This makes it element by element, and gives the marked lines their numbers back.
// A buffer's length on a marked line stands for its stride.
#define SPV_ENABLE_UTILITY_CODE
#include "shader/compile/hlsl.h"

typedef struct mender {
    const ls_shader *module;
    const ls_sources *sources;
    ls_spirv_writer *out;
    const uint32_t **definitions; // by id
    const uint32_t *line;
    bool has_strides; // they are written
} mender;

static bool fail_shapes(const mender *self, ls_error *error) {
    ls_place place = {.file = self->module->path};
    if (self->line) {
        const char *path = (const char *)&self->definitions[self->line[1]][2];
        const ls_source *source = ls_sources_find(self->sources, path);
        source = source ? source : self->sources->items;
        place = (ls_place){source->path, (int)self->line[2], 0, source->text};
    }
    return LS_FAIL_AT(error, place, "the two sides of `*` have different shapes") ||
           LS_HINT(error, "in HLSL `*` works element by element; for a product, write mul(a, b)");
}

static bool multiply_elements(const mender *self, const uint32_t *words, ls_error *error) {
    if (self->definitions[words[3]][1] != words[1] || self->definitions[words[4]][1] != words[1])
        return fail_shapes(self, error);
    const uint32_t *type = self->definitions[words[1]];
    uint32_t matrix[2 + 4] = {words[1], words[2]};
    for (uint32_t i = 0; i < type[3]; i++) {
        uint32_t left = self->out->next_id++, right = self->out->next_id++;
        matrix[2 + i] = self->out->next_id++;
        LS_SPIRV_EMIT(self->out, SpvOpCompositeExtract, type[2], left, words[3], i);
        LS_SPIRV_EMIT(self->out, SpvOpCompositeExtract, type[2], right, words[4], i);
        LS_SPIRV_EMIT(self->out, SpvOpFMul, type[2], matrix[2 + i], left, right);
    }
    ls_spirv_emit(self->out, SpvOpCompositeConstruct, matrix, 2 + type[3]);
    return true;
}

// The marks multiply by 1, which is to cost nothing.
static bool scales_by_one(const mender *self, const uint32_t *words) {
    SpvOp op = ls_spirv_opcode(words);
    if (op != SpvOpVectorTimesScalar && op != SpvOpMatrixTimesScalar)
        return false;
    const uint32_t *factor = self->definitions[words[4]], one = 0x3F800000;
    return factor[0] == (4 << SpvWordCountShift | SpvOpConstant) && factor[3] == one;
}

// In bytes and with no padding, as Direct3D counts. Of an unsized array, that of an element.
static uint32_t packed_size(const mender *self, uint32_t id) {
    const uint32_t *type = self->definitions[id];
    uint32_t size = 0;
    switch (ls_spirv_opcode(type)) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat: return type[2] / 8;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: return type[3] * packed_size(self, type[2]);
    case SpvOpTypeArray: return self->definitions[type[3]][3] * packed_size(self, type[2]);
    case SpvOpTypeRuntimeArray: return packed_size(self, type[2]);
    case SpvOpTypePointer: return packed_size(self, type[3]);
    case SpvOpTypeStruct:
        for (uint32_t i = 2; i < ls_spirv_length(type); i++)
            size += packed_size(self, type[i]);
        return size;
    default: return 0;
    }
}

static bool is_stride(const mender *self, const uint32_t *words, const uint32_t *line) {
    const uint32_t *buffer =
        ls_spirv_opcode(words) == SpvOpArrayLength ? self->definitions[words[3]] : NULL;
    return buffer && ls_spirv_opcode(buffer) == SpvOpVariable && line &&
           line[2] > LS_HLSL_MARKED_LINE;
}

// They are constants, which come before the functions.
static void write_strides(mender *self) {
    const uint32_t *line = NULL;
    LS_FOR_EACH_INSTRUCTION (words, self->module) {
        line = ls_spirv_opcode(words) == SpvOpLine ? words : line;
        if (is_stride(self, words, line))
            LS_SPIRV_EMIT(self->out, SpvOpConstant, words[1], words[2],
                          packed_size(self, self->definitions[words[3]][1]));
    }
    self->has_strides = true;
}

static bool mend(mender *self, const uint32_t *words, ls_error *error) {
    SpvOp op = ls_spirv_opcode(words);
    bool has_result = false, has_type = false;
    SpvHasResultAndType(op, &has_result, &has_type);
    if (has_result)
        self->definitions[words[1 + has_type]] = words;
    self->line = op == SpvOpLine ? words : self->line;
    if (op == SpvOpFunction && !self->has_strides)
        write_strides(self);
    if (is_stride(self, words, self->line))
        return true;
    bool is_marked = self->line && self->line[2] >= LS_HLSL_MARKED_LINE;
    if (op >= SpvOpVectorTimesMatrix && op <= SpvOpMatrixTimesMatrix && !is_marked)
        return multiply_elements(self, words, error);
    if (scales_by_one(self, words))
        ls_spirv_emit(self->out, SpvOpCopyObject, &words[1], 3);
    else if (op != SpvOpLine || !is_marked)
        ls_spirv_put(self->out, words, ls_spirv_length(words));
    else if (words[2] > LS_HLSL_MARKED_LINE) // the added functions count as their callers' lines
        LS_SPIRV_EMIT(self->out, op, words[1], words[2] - LS_HLSL_MARKED_LINE, words[3]);
    return true;
}

bool ls_mend_hlsl_products(const ls_shader *module, const ls_sources *sources, ls_spirv_writer *out,
                           ls_error *error) {
    mender self = {module, sources, out,
                   calloc(module->words[LS_SPIRV_BOUND_WORD], sizeof *self.definitions)};
    if (!self.definitions)
        return LS_FAIL_MEMORY(error);
    bool ok = true;
    ls_spirv_begin(out, module);
    LS_FOR_EACH_INSTRUCTION (words, module)
        ok = ok && mend(&self, words, error);
    free(self.definitions);
    return ok && (ls_spirv_end(out) || LS_FAIL_MEMORY(error));
}
