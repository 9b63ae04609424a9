// Which mixtures of float controls a device is given, by VkShaderFloatControlsIndependence. The
// software drivers offer too few of the modes to show it, so the device here is made up.
#include "shader/spirv.h"
#include "support/support.h"
#include "vulkan/driver.h"

typedef struct control {
    SpvExecutionMode mode;
    uint32_t width;
} control;

#define FREEDOM(name) VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_##name

static bool accepts(VkShaderFloatControlsIndependence denormals,
                    VkShaderFloatControlsIndependence rounding, control a, control b) {
    static ls_vk_adapter adapter;
    VkPhysicalDeviceVulkan12Properties *floats = &adapter.features.floats;
    for (VkBool32 *has = &floats->shaderSignedZeroInfNanPreserveFloat16;
         has <= &floats->shaderRoundingModeRTZFloat64; has++)
        *has = VK_TRUE;
    floats->denormBehaviorIndependence = denormals;
    floats->roundingModeIndependence = rounding;
    const uint32_t head = 4 << SpvWordCountShift | SpvOpExecutionMode;
    const uint32_t words[] = {SpvMagicNumber, 0x10400, 0,    2, 0,      head,   1,
                              a.mode,         a.width, head, 1, b.mode, b.width};
    ls_shader shader = {.path = "k.spv", .words = words, .word_count = LS_COUNT(words)};
    return ls_vk_check_capabilities(&adapter, &shader, &error);
}

// `one` and `other` are the two modes of a kind; the other kind's independence must not matter.
static void check_kind(SpvExecutionMode one, SpvExecutionMode other, bool is_rounding) {
    const struct {
        VkShaderFloatControlsIndependence freedom;
        uint32_t widths[2];
        bool may_differ;
    } rows[] = {
        {FREEDOM(ALL), {16, 64}, true},         {FREEDOM(32_BIT_ONLY), {16, 32}, true},
        {FREEDOM(32_BIT_ONLY), {32, 64}, true}, {FREEDOM(32_BIT_ONLY), {16, 64}, false},
        {FREEDOM(NONE), {16, 32}, false},       {FREEDOM(NONE), {64, 32}, false},
    };
    for (size_t i = 0; i < LS_COUNT(rows); i++) {
        VkShaderFloatControlsIndependence denormals = is_rounding ? FREEDOM(NONE) : rows[i].freedom,
                                          rounding = is_rounding ? rows[i].freedom : FREEDOM(NONE);
        control first = {one, rows[i].widths[0]};
        MUST(accepts(denormals, rounding, first, (control){one, rows[i].widths[1]}));
        bool is_accepted = accepts(denormals, rounding, first, (control){other, rows[i].widths[1]});
        if (rows[i].may_differ)
            MUST(is_accepted);
        else
            MUST_FAIL(is_accepted, LS_ERROR_UNSUPPORTED,
                      is_rounding ? "roundingModeIndependence" : "denormBehaviorIndependence");
    }
}

TEST(widths_may_differ_only_as_far_as_the_device_allows) {
    check_kind(SpvExecutionModeDenormPreserve, SpvExecutionModeDenormFlushToZero, false);
    check_kind(SpvExecutionModeRoundingModeRTZ, SpvExecutionModeRoundingModeRTE, true);
}

TEST(controls_of_different_kinds_never_clash) {
    const SpvExecutionMode others[] = {SpvExecutionModeSignedZeroInfNanPreserve,
                                       SpvExecutionModeRoundingModeRTE};
    for (size_t i = 0; i < LS_COUNT(others); i++)
        MUST(accepts(FREEDOM(NONE), FREEDOM(NONE), (control){SpvExecutionModeDenormFlushToZero, 16},
                     (control){others[i], 64}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(widths_may_differ_only_as_far_as_the_device_allows),
        cmocka_unit_test(controls_of_different_kinds_never_clash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
