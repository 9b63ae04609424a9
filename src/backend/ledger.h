// What the simulator notes of a run whose results will be compared with another's: which bytes the
// shaders left as results, and, on request, who is to blame for one of them.
#pragma once

#include "base/error.h"
#include "base/number.h"

// A byte's mark is 0 until a shader writes it. Then it has the size of that scalar, and these bits.
enum {
    LS_MARK_SIZE = 15,
    LS_MARK_REAL = 16,
    LS_MARK_READ_BACK = 32, // by a shader, since it was written: so it is scratch, and no result
};

// The line that lets results vary. Its strings last as long as the pipeline.
typedef struct ls_blame {
    ls_place place;
    const char *why, *cure;
} ls_blame;

// One buffer or image.
typedef struct ls_account {
    const void *resource;
    uint8_t *marks; // for each byte; NULL if it is not compared
    size_t size;    // in bytes
    bool is_written;
    bool is_vouched_for; // an expectation has found all of it right

    const char *sides[2]; // optional: its bytes after two runs, which differ at `asked`
    size_t asked;
    char element[256]; // the rest is the answer, from the last write there
    ls_digits values[2];
    ls_blame blame;
} ls_account;

typedef struct ls_ledger {
    ls_account *accounts;
    size_t count;
    bool compares_warp_sizes; // and not schedules
    ls_blame latest;          // of any shader so far
    double largest;           // of the floats that shaders loaded and stored, if it compares sizes
    bool computes_in_halves;  // some shader does, so any result may be as coarse as one
} ls_ledger;
