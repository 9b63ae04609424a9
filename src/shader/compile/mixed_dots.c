#include "shader/compile/mixed_dots.h"

enum {
    HALVES_TO_FLOAT = 6912, // the capabilities
    HALVES_TO_HALF = 6913,
    OTHER_TYPES = 6914,
    DOT_TO_FLOAT = 6916, // the instructions
    DOT_TO_HALF = 6917,
};

static bool is(const uint32_t *words, uint32_t opcode, uint32_t length) {
    return words[0] == (length << SpvWordCountShift | opcode);
}

static bool is_of_halves(const uint32_t *words) {
    return is(words, SpvOpCapability, 2) &&
           (words[1] == HALVES_TO_FLOAT || words[1] == HALVES_TO_HALF);
}

static bool is_the_extension(const uint32_t *words) {
    static const char name[] = "SPV_VALVE_mixed_float_dot_product";
    return is(words, SpvOpExtension, 2 + (sizeof name - 1) / 4) &&
           memcmp(&words[1], name, sizeof name) == 0;
}

static void expand(const uint32_t *words, uint32_t pair_type, ls_spirv_writer *out) {
    uint32_t vectors[2] = {words[3], words[4]}, product = out->next_id++;
    for (size_t i = 0; is(words, DOT_TO_FLOAT, 6) && i < 2; i++) {
        vectors[i] = out->next_id++;
        LS_SPIRV_EMIT(out, SpvOpFConvert, pair_type, vectors[i], words[3 + i]);
    }
    LS_SPIRV_EMIT(out, SpvOpDot, words[1], product, vectors[0], vectors[1]);
    LS_SPIRV_EMIT(out, SpvOpFAdd, words[1], words[2], product, words[5]);
}

bool ls_expand_mixed_dots(const ls_shader *module, ls_spirv_writer *out) {
    bool has_any = false;
    uint32_t float_type = 0, pair_type = 0;
    LS_FOR_EACH_INSTRUCTION (words, module) {
        if (is(words, SpvOpCapability, 2) && words[1] - OTHER_TYPES < 2)
            return true; // so it is refused, by the extension's name
        has_any |= is_of_halves(words);
        if (is(words, SpvOpTypeFloat, 3) && words[2] == 32)
            float_type = words[1];
        if (is(words, SpvOpTypeVector, 4) && words[2] == float_type && words[3] == 2)
            pair_type = words[1];
    }
    if (!has_any)
        return true;
    ls_spirv_begin(out, module);
    LS_FOR_EACH_INSTRUCTION (words, module) {
        if (is_of_halves(words))
            LS_SPIRV_EMIT(out, SpvOpCapability, SpvCapabilityFloat16);
        else if (is(words, DOT_TO_FLOAT, 6) || is(words, DOT_TO_HALF, 6))
            expand(words, pair_type, out);
        else if (!is_the_extension(words))
            ls_spirv_put(out, words, ls_spirv_length(words));
        if (!pair_type && is(words, SpvOpTypeFloat, 3) && words[1] == float_type) {
            pair_type = out->next_id++;
            LS_SPIRV_EMIT(out, SpvOpTypeVector, pair_type, float_type, 2);
        }
    }
    return ls_spirv_end(out);
}
