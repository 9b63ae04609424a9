#include "media/array/layout.h"

#include "base/text.h"

#include <stdio.h>

media_element media_element_of(ls_type type) {
    const ls_type_info *info = &ls_types[type];
    if (!info->is_integer)
        return (media_element){MEDIA_FLOAT, info->size};
    return (media_element){info->least < 0 ? MEDIA_SIGNED : MEDIA_UNSIGNED, info->size};
}

ls_type media_element_type(media_element element) {
    bool is_real = element.kind == MEDIA_FLOAT, is_signed = element.kind == MEDIA_SIGNED;
    switch (element.size) {
    case 1: return is_signed ? LS_I8 : LS_U8;
    case 2: return is_real ? LS_F16 : is_signed ? LS_I16 : LS_U16;
    case 4: return is_real ? LS_F32 : is_signed ? LS_I32 : LS_U32;
    default: return is_real ? LS_F64 : is_signed ? LS_I64 : LS_U64;
    }
}

ls_type media_plain_type(ls_type type) {
    return type == LS_U64             ? LS_I64
           : ls_types[type].size >= 4 ? type
           : type == LS_F16           ? LS_F32
                                      : LS_I32;
}

ls_number media_element_load(media_element element, const void *from) {
    return element.kind == MEDIA_BOOL ? ls_integer(*(const uint8_t *)from != 0)
                                      : ls_number_load(media_element_type(element), from);
}

ls_digits media_element_format(media_element element, const void *from) {
    return ls_number_format(media_element_type(element), media_element_load(element, from));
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
