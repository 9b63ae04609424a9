// What an array file holds: the type of its elements, which may be one that no buffer has, and its
// shape.
#pragma once

#include "media/array/array.h"

// Each is NumPy's letter for it.
typedef enum media_kind {
    MEDIA_BOOL = 'b',
    MEDIA_SIGNED = 'i',
    MEDIA_UNSIGNED = 'u',
    MEDIA_FLOAT = 'f',
} media_kind;

typedef struct media_element {
    media_kind kind;
    size_t size; // 1, 2, 4 or 8 bytes
} media_element;

typedef struct media_layout {
    media_element element;
    size_t rank;
    size_t shape[MEDIA_MAX_RANK];
    size_t count; // the product of the shape
} media_layout;

media_element media_element_of(ls_type type);

// For bool, LS_U8.
ls_type media_element_type(media_element element);

static inline bool media_element_is(media_element element, media_kind kind, size_t size) {
    return element.kind == kind && element.size == size;
}

ls_number media_element_load(media_element element, const void *from);

// Digits that read back as the same value.
ls_digits media_element_format(media_element element, const void *from);

// As labs spell types: "f16", "u8", "bool".
ls_digits media_element_name(media_element element);

// The same elements without the dimensions of length 1.
media_layout media_layout_squeeze(const media_layout *layout);

typedef struct media_shape_text {
    char text[MEDIA_MAX_RANK * 24];
} media_shape_text;

// As Python writes it: "()", "(3,)", "(2, 3)".
media_shape_text media_layout_shape(const media_layout *layout);
