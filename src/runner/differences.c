#include "runner/differences.h"

#include "backend/texels.h"
#include "base/half.h"
#include "base/text.h"
#include "gpu/unstable.h"
#include "runner/merge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// What rounding may change: this much of the largest result, and of the largest term, since a sum
// may cancel.
#define OF_A_RESULT 0x1p-10
#define OF_A_HALF 0x1p-6
#define OF_A_TERM 0x1p-16

#define NOWHERE SIZE_MAX

size_t runner_count_accounts(const runner_resources *resources) {
    return resources->buffers.count + resources->images.count;
}

// NULL if it is a buffer.
static const ls_image_desc *image_of(const runner_resources *resources, size_t index) {
    size_t buffers = resources->buffers.count;
    return index < buffers ? NULL : &resources->images.items[index - buffers].desc;
}

bool runner_open_ledger(const runner_state *first, const runner_difference *differences,
                        ls_ledger *ledger) {
    const runner_resources *resources = first->resources;
    ledger->accounts = calloc(runner_count_accounts(resources) + 1, sizeof *ledger->accounts);
    if (!ledger->accounts)
        return LS_FAIL_MEMORY(first->error);
    ledger->count = runner_count_accounts(resources);
    for (size_t i = 0; i < ledger->count; i++) {
        const runner_difference *difference = &differences[i];
        const ls_image_desc *image = image_of(resources, i);
        ls_account *account = &ledger->accounts[i];
        if (difference->interest == RUNNER_IGNORES || (image && image->samples > 1))
            continue; // the host cannot read samples
        account->size = image ? ls_image_bytes(image) : resources->buffers.items[i].desc.size;
        if (!(account->marks = calloc(account->size + 1, 1)))
            return LS_FAIL_MEMORY(first->error);
        account->asked = difference->offset;
        for (size_t side = 0; side < 2 && !difference->is_told; side++)
            account->sides[side] = difference->sides[side];
    }
    return true;
}

void runner_close_ledger(ls_ledger *ledger) {
    for (size_t i = 0; i < ledger->count; i++)
        free(ledger->accounts[i].marks);
    free(ledger->accounts);
}

static char *read_back(runner_state *runner, size_t index) {
    size_t buffers = runner->resources->buffers.count;
    if (index < buffers)
        return runner_read_bytes(runner, (runner_id)index + 1);
    media_image image = {0};
    if (runner_read_texels(runner, (runner_id)(index - buffers) + 1, &image))
        return image.data;
    media_image_finish(&image);
    return NULL;
}

// One resource after two runs.
typedef struct comparison {
    const ls_ledger *ledger;
    const ls_account *account;
    const ls_format_info *format; // NULL for a buffer
    ls_format format_id;
    char *sides[2];
    double largest; // of its floats; negative until that is needed
} comparison;

// The floats at `offset`: a texel's channels, or one scalar. Returns their size, or 0 for integers.
static size_t load_reals(const comparison *c, size_t side, size_t offset, double reals[4]) {
    uint8_t mark = c->account->marks[offset];
    size_t size = c->format ? c->format->size : mark & LS_MARK_SIZE;
    if (c->format ? !ls_scalar_is_real(c->format->scalar) : !(mark & LS_MARK_REAL))
        return 0;
    const char *bytes = c->sides[side] + offset - offset % size;
    uint16_t half = 0;
    reals[1] = reals[2] = reals[3] = 0;
    if (c->format)
        ls_texel_load(c->format_id, bytes, reals);
    else if (size == sizeof half)
        reals[0] = ls_half_value(*(uint16_t *)memcpy(&half, bytes, size));
    else
        reals[0] = ls_number_real(ls_number_load(size == sizeof(float) ? LS_F32 : LS_F64, bytes));
    return size;
}

static double find_largest(const comparison *c) {
    double largest = 0, reals[4];
    for (size_t offset = 0, size = 0; offset < c->account->size; offset += size ? size : 2) {
        size = load_reals(c, 0, offset, reals);
        for (size_t i = 0; size && i < 4; i++)
            largest = isfinite(reals[i]) ? LS_MAX(largest, fabs(reals[i])) : largest;
    }
    return largest;
}

static bool only_rounds(comparison *c, size_t offset) {
    double a[4], b[4];
    size_t size = load_reals(c, 0, offset, a);
    if (!size || !load_reals(c, 1, offset, b))
        return false;
    c->largest = c->largest < 0 ? find_largest(c) : c->largest;
    bool in_halves = c->ledger->computes_in_halves;
    bool is_coarse = in_halves || size < sizeof(float) * (c->format ? c->format->channels : 1);
    double allowed = c->largest * (is_coarse ? OF_A_HALF : OF_A_RESULT) +
                     c->ledger->largest * (in_halves ? OF_A_HALF : OF_A_TERM);
    for (size_t i = 0; i < 4; i++)
        if (a[i] != b[i] && !(fabs(a[i] - b[i]) <= allowed) && !(isnan(a[i]) && isnan(b[i])))
            return false;
    return true;
}

// A byte that a shader wrote in this run is the better example. Another may be only a copy.
static size_t find_difference(comparison *c, runner_interest interest) {
    size_t unwritten = NOWHERE, size = c->account->size;
    for (size_t at = memcmp(c->sides[0], c->sides[1], size) ? 0 : size; at < size; at++) {
        uint8_t mark = c->account->marks[at];
        if (c->sides[0][at] == c->sides[1][at] ||
            (mark & LS_MARK_READ_BACK && interest != RUNNER_COMPARES_ALL) ||
            (c->ledger->compares_warp_sizes && only_rounds(c, at)))
            continue;
        if (mark || c->format)
            return at;
        unwritten = LS_MIN(unwritten, at);
    }
    return unwritten;
}

bool runner_compare(runner_state *first, runner_state *later, runner_order order,
                    runner_difference *differences) {
    const ls_ledger *ledger = later->ledger;
    bool ok = true;
    for (size_t i = 0; ok && i < ledger->count; i++) {
        const ls_account *account = &ledger->accounts[i];
        const ls_image_desc *image = image_of(first->resources, i);
        runner_difference *known = &differences[i];
        if (!account->marks || (account->is_vouched_for && ledger->compares_warp_sizes))
            continue;
        comparison c = {ledger,
                        account,
                        image ? &ls_formats[image->format] : NULL,
                        image ? image->format : LS_FORMAT_NONE,
                        {read_back(first, i), read_back(later, i)},
                        -1};
        ok = c.sides[0] && c.sides[1];
        size_t offset = ok ? find_difference(&c, known->interest) : NOWHERE;
        if (offset != NOWHERE && !known->sides[0]) {
            *known = (runner_difference){
                known->interest, {c.sides[0], c.sides[1]}, offset, order, .is_vouched_for = true};
        } else {
            free(c.sides[0]);
            free(c.sides[1]);
        }
        if (offset != NOWHERE) {
            known->warp_sizes |= order.warp_size;
            known->is_vouched_for &= account->is_vouched_for;
        }
    }
    return ok;
}

typedef struct example {
    char element[256], values[2][160];
} example;

static example name_texel(const ls_image_desc *image, const runner_difference *difference) {
    const ls_format_info *format = &ls_formats[image->format];
    size_t texel = difference->offset / format->size;
    example named = {""};
    ls_text_append(named.element, sizeof named.element, "%s[%zu, %zu]", image->label,
                   texel % image->width, texel / image->width);
    for (size_t side = 0; side < 2; side++) {
        double channels[4];
        ls_texel_load(image->format, difference->sides[side] + texel * format->size, channels);
        for (size_t i = 0; i < format->channels; i++)
            ls_text_append(named.values[side], sizeof named.values[side], "%s%.*g%s",
                           i ? ", " : "(", format->size == format->channels ? 3 : 10, channels[i],
                           i + 1 == format->channels ? ")" : "");
    }
    return named;
}

static example name_scalar(const ls_account *account) {
    example named = {""};
    ls_text_append(named.element, sizeof named.element, "%s", account->element);
    for (size_t side = 0; side < 2; side++)
        ls_text_append(named.values[side], sizeof named.values[side], "%s",
                       account->values[side].text);
    return named;
}

static bool tell(runner_state *first, const runner_difference *difference, const example *named,
                 ls_blame blame, bool is_of_warp_size) {
    char what[1024] = "";
    if (is_of_warp_size)
        ls_text_append(what, sizeof what, "%s is %s with warps of %u, but %s with warps of %u",
                       named->element, named->values[0],
                       ls_device_get_info(first->device)->subgroup_size, named->values[1],
                       difference->order.warp_size);
    else
        ls_text_append(what, sizeof what,
                       "the result depends on the order: %s is %s under schedule 0, and %s under "
                       "schedule %llu",
                       named->element, named->values[0], named->values[1],
                       (unsigned long long)difference->order.schedule);
    results_hazard hazard = runner_dependence(what, difference->order,
                                              is_of_warp_size ? difference->warp_sizes : 0, blame);
    hazard.is_expected = difference->is_vouched_for;
    return results_merge_hazard(&first->results->findings, hazard) || LS_FAIL_MEMORY(first->error);
}

// No shader need have written a draw's target, so that is put down to the latest that could vary.
bool runner_tell_differences(runner_state *first, const runner_state *later, runner_order order,
                             runner_difference *differences) {
    const ls_ledger *ledger = later->ledger;
    bool is_first_order = order.schedule == ls_device_probe(first->device)->schedule &&
                          order.warp_size == ls_device_get_info(first->device)->subgroup_size;
    for (size_t i = 0; i < ledger->count; i++) {
        const ls_account *account = &ledger->accounts[i];
        const ls_image_desc *image = image_of(first->resources, i);
        runner_difference *difference = &differences[i];
        bool is_its_order = order.schedule == difference->order.schedule &&
                            order.warp_size == difference->order.warp_size;
        if (!account->sides[0] || !(is_its_order || is_first_order) ||
            (!image && !account->element[0]))
            continue;
        difference->is_told = true;
        ls_blame blame = account->blame.why ? account->blame : ledger->latest;
        bool is_scratch = account->marks[difference->offset] & LS_MARK_READ_BACK &&
                          difference->interest != RUNNER_COMPARES_ALL;
        example named = image ? name_texel(image, difference) : name_scalar(account);
        if (blame.why && !is_scratch &&
            !tell(first, difference, &named, blame, ledger->compares_warp_sizes))
            return false;
    }
    return true;
}
