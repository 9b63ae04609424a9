// The header of NumPy's `.npy` format: a magic string, a version, a length, and a Python
// dictionary such as `{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }`.
#pragma once

#include "media/array/layout.h"

typedef struct media_npy_header {
    media_layout layout;
    bool fortran_order; // the first index runs fastest
    bool swapped;       // the byte order is not the host's
    size_t size;        // in bytes, and so where the elements start
} media_npy_header;

// Leaves the file at its first element. Eight bytes for each element are sure to fit a size_t.
bool media_npy_read_header(FILE *file, const char *path, media_npy_header *header, ls_error *error);

// Declares row-major elements in the host's byte order.
void media_npy_write_header(FILE *file, const media_layout *layout);
