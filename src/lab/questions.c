#include "lab/questions.h"

bool lab_find_subject(const wired_lab *wired, const wired_pass **subject) {
    lab_name name = {wired->request->pass, {wired->lab->path}};
    size_t result = 0;
    if (name.text && !wired_find_measured(wired, name, &result))
        return false;
    *subject = NULL;
    for (size_t i = 0; i < wired->passes.count; i++) {
        const wired_pass *pass = wired->passes.items[i];
        lab_pass_kind kind = pass->declared->kind;
        bool has_draw = *subject && (*subject)->declared->kind == LAB_DRAW;
        if ((kind == LAB_DRAW || kind == LAB_COMPUTE) &&
            (name.text ? pass->result == result : kind == LAB_DRAW || !has_draw))
            *subject = pass;
    }
    return true;
}

void lab_ask_for_pixels(const wired_lab *wired, const wired_pass *subject, ls_pixels pixels,
                        runner_questions *questions) {
    questions->pixels = pixels;
    for (size_t i = 0; i < wired->passes.count; i++) {
        const wired_pass *pass = wired->passes.items[i];
        if (pass->declared->kind == LAB_DRAW && lab_target_of(pass) == lab_target_of(subject))
            questions->of_pass[pass->result].tells_pixels = true;
    }
}
