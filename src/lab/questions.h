// Aims the runner's questions at a lab's passes.
#pragma once

#include "lab/wire/wire.h"
#include "runner/questions.h"

// The pass that `--pass` names; else the last draw, else the last pass. It may be NULL.
bool lab_find_subject(const wired_lab *wired, const wired_pass **subject);

// Asks for the history of `pixels` in each draw that has the same target as `subject`.
void lab_ask_for_pixels(const wired_lab *wired, const wired_pass *subject, ls_pixels pixels,
                        runner_questions *questions);

// The image that a draw leaves its picture in.
static inline runner_id lab_target_of(const wired_pass *draw) {
    return draw->colors[0] ? draw->colors[0] : draw->depth;
}
