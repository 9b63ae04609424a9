#include "media/array/layout.h"

#include "base/half.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

media_element media_element_of(ls_type type) {
    const ls_type_info *info = &ls_types[type];
    if (!info->is_integer)
        return (media_element){MEDIA_FLOAT, info->size};
    return (media_element){info->least < 0 ? MEDIA_SIGNED : MEDIA_UNSIGNED, info->size};
}

ls_type media_element_type(media_element element) {
    if (element.kind == MEDIA_FLOAT)
        return element.size == 8 ? LS_F64 : LS_F32;
    if (element.size == 8)
        return LS_I64;
    return media_element_is(element, MEDIA_UNSIGNED, 4) ? LS_U32 : LS_I32;
}

static uint64_t load_bits(size_t size, const void *from) {
    union {
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } bits;
    switch (size) { // constant sizes let the compiler inline the copy
    case 1: return *(const uint8_t *)from;
    case 2: memcpy(&bits, from, 2); return bits.u16;
    case 4: memcpy(&bits, from, 4); return bits.u32;
    default: memcpy(&bits, from, 8); return bits.u64;
    }
}

ls_number media_element_load(media_element element, const void *from) {
    uint64_t bits = load_bits(element.size, from), sign = (uint64_t)1 << (8 * element.size - 1);
    switch (element.kind) {
    case MEDIA_BOOL: return ls_integer(bits != 0);
    case MEDIA_SIGNED: return ls_integer((int64_t)((bits ^ sign) - sign));
    case MEDIA_UNSIGNED:
        return bits > INT64_MAX ? ls_real((double)bits) : ls_integer((int64_t)bits);
    case MEDIA_FLOAT: break;
    }
    return element.size == 2 ? ls_real(ls_half_value((uint16_t)bits))
                             : ls_number_load(media_element_type(element), from);
}

ls_digits media_element_format(media_element element, const void *from) {
    if (element.kind != MEDIA_UNSIGNED)
        return ls_number_format(media_element_type(element), media_element_load(element, from));
    ls_digits digits;
    snprintf(digits.text, sizeof digits.text, "%" PRIu64, load_bits(element.size, from));
    return digits;
}

ls_digits media_element_name(media_element element) {
    ls_digits name = {"bool"};
    if (element.kind != MEDIA_BOOL)
        snprintf(name.text, sizeof name.text, "%c%zu", (char)element.kind, 8 * element.size);
    return name;
}

media_layout media_layout_squeeze(const media_layout *layout) {
    media_layout squeezed = {.element = layout->element, .count = layout->count};
    for (size_t axis = 0; axis < layout->rank; axis++)
        if (layout->shape[axis] != 1)
            squeezed.shape[squeezed.rank++] = layout->shape[axis];
    return squeezed;
}

media_shape_text media_layout_shape(const media_layout *layout) {
    media_shape_text shape = {"("};
    for (size_t axis = 0; axis < layout->rank; axis++)
        ls_text_append(shape.text, sizeof shape.text, "%s%zu", axis ? ", " : "",
                       layout->shape[axis]);
    ls_text_append(shape.text, sizeof shape.text, "%s", layout->rank == 1 ? ",)" : ")");
    return shape;
}
