// Compares a picture with the solution's. Only pixels that either of them covers count, or a small
// object on a large background would pass whatever it looked like.
#include "course/trial.h"

#include "report/canvas.h"

#include <stdlib.h>
#include <string.h>

static int difference_at(const media_image *got, const media_image *wanted, size_t pixel) {
    const uint8_t *a = (const uint8_t *)got->data + 4 * pixel,
                  *b = (const uint8_t *)wanted->data + 4 * pixel;
    int greatest = 0;
    for (size_t c = 0; c < 4; c++)
        greatest = LS_MAX(greatest, abs(a[c] - b[c]));
    return greatest;
}

results_expectation course_compare_pictures(course_trial *trial,
                                            const course_comparison *comparison,
                                            const media_image *got, const media_image *wanted) {
    ls_arena *arena = &trial->results.arena;
    const char *name = comparison->expectation.subject.name.text;
    if (got->width != wanted->width || got->height != wanted->height ||
        wanted->format != LS_FORMAT_RGBA8)
        return (results_expectation){RESULTS_SKIPPED,
                                     ls_xasprintf(arena, "%s has not the expected size", name)};
    const uint8_t *a = got->data, *b = wanted->data; // the top left is taken for the background
    size_t covered = 0, wrong = 0, worst = 0;
    for (size_t i = 0; i < (size_t)got->width * got->height; i++) {
        int difference = difference_at(got, wanted, i);
        covered += difference || memcmp(b + 4 * i, b, 4) != 0;
        wrong += difference > comparison->within;
        worst = difference > difference_at(got, wanted, worst) ? i : worst;
    }
    a += 4 * worst;
    b += 4 * worst;
    return (results_expectation){
        (double)(covered - wrong) >= comparison->share * (double)covered ? RESULTS_PASSED
                                                                         : RESULTS_FAILED,
        ls_xasprintf(arena,
                     "%s: %zu of the %zu pixels covered are off by more than %g/255, and at most "
                     "%.3g%% may be. "
                     "The worst, at %zu,%zu, is (%d, %d, %d, %d), expected (%d, %d, %d, %d)",
                     name, wrong, covered, comparison->within, 100 - 100 * comparison->share,
                     worst % got->width, worst / got->width, a[0], a[1], a[2], a[3], b[0], b[1],
                     b[2], b[3])};
}

// Black where it is right, and from grey to white by how wrong it is. Where it is reduced, a pixel
// shows the worst of those that it stands for, since their average could hide a wrong one.
bool course_mark_differences(const media_image *got, const media_image *wanted, double within,
                             uint32_t side, media_image *difference) {
    uint32_t longest = LS_MAX(LS_MAX(got->width, got->height), side);
    if (!report_canvas_init(difference, LS_MAX(got->width * side / longest, 1),
                            LS_MAX(got->height * side / longest, 1), 0, NULL))
        return false;
    for (size_t i = 0; i < (size_t)got->width * got->height; i++) {
        size_t x = i % got->width * difference->width / got->width,
               y = i / got->width * difference->height / got->height;
        uint8_t *pixel = (uint8_t *)difference->data + 4 * (y * difference->width + x);
        int off = difference_at(got, wanted, i);
        if (off > within)
            memset(pixel, LS_MAX(pixel[0], LS_MIN(96 + 2 * off, UINT8_MAX)), 3);
    }
    return true;
}
