// Keeps the ledger of backend/ledger.h.
#include "sim/observe/hazards/orders.h"
#include "sim/observe/names.h"

#include <math.h>
#include <string.h>

typedef struct bookkeeper {
    sim_machine *m;
    ls_ledger *ledger;
    const sim_op **writers; // for each account: of the byte that was asked about
} bookkeeper;

static bool start(void *self, sim_machine *m) {
    bookkeeper *keeper = self;
    keeper->ledger = m->probe->ledger;
    if (!keeper->ledger)
        return false;
    for (size_t i = 0; i < m->program->ops.count; i++) {
        const sim_op *op = &m->program->ops.items[i];
        keeper->ledger->computes_in_halves |=
            op->width == SIM_16 && (op->kind == SIM_OP_SUBGROUP ? op->may_overflow : op->is_real);
    }
    keeper->writers = ls_sim_allocate(m, keeper->ledger->count, sizeof(sim_op *));
    return keeper->writers;
}

static ls_account *account_of(const ls_ledger *ledger, const sim_region *region) {
    for (size_t i = 0; region->resource && i < ledger->count; i++)
        if (ledger->accounts[i].resource == region->resource)
            return ledger->accounts[i].marks ? &ledger->accounts[i] : NULL;
    return NULL;
}

static void answer(const bookkeeper *keeper, ls_account *account, const sim_request *request,
                   const sim_part *part, uint32_t offset) {
    sim_text name = ls_sim_name_element(keeper->m, request->pointer->variable, request->region,
                                        offset, SIM_ALL_THE_WAY);
    snprintf(account->element, sizeof account->element, "%s", name.text);
    for (size_t side = 0; side < 2 && !request->region->image; side++) {
        uint64_t bits = 0;
        memcpy(&bits, account->sides[side] + request->region->start + offset, part->size);
        account->values[side] = ls_sim_name_scalar(part->scalar, bits);
    }
    keeper->writers[account - keeper->ledger->accounts] = request->op;
}

static void mark(const bookkeeper *keeper, ls_account *account, const sim_request *request,
                 const sim_part *part, sim_mask writers, sim_mask readers) {
    uint8_t written = part->size | (ls_scalar_is_real(part->scalar) ? LS_MARK_REAL : 0);
    account->is_written |= writers != 0;
    SIM_FOR_EACH_LANE (lane, account->is_written ? writers | readers : 0) {
        uint32_t offset = request->offsets[lane] + part->offset;
        size_t at = request->region->start + offset;
        bool writes = writers >> lane & 1;
        uint8_t *marks = account->marks;
        for (size_t i = at, end = LS_MIN(at + part->size, account->size); i < end; i++)
            marks[i] = writes ? written : marks[i] ? marks[i] | LS_MARK_READ_BACK : 0;
        if (writes && account->sides[0] && account->asked - at < part->size)
            answer(keeper, account, request, part, offset);
    }
}

// Past MOST, a number is likelier to stand for "none" than to be added to anything.
static void measure(ls_ledger *ledger, const sim_request *request, const sim_part *part) {
    static const double MOST = 1e9;
    sim_width width = ls_sim_width_of(part->size);
    SIM_FOR_EACH_LANE (lane,
                       ls_scalar_is_real(part->scalar) && width != SIM_64 ? request->lanes : 0) {
        double size = fabs(
            ls_sim_number(part->scalar, ls_sim_get(request->warp, part->reg, width, lane)).real);
        ledger->largest = size < MOST ? LS_MAX(ledger->largest, size) : ledger->largest;
    }
}

// An atomic that changes nothing is a way to read, unless it was an attempt to write.
static void memory_request(void *self, const sim_request *request) {
    const bookkeeper *keeper = self;
    const sim_access *access = request->op->access;
    ls_account *account = account_of(keeper->ledger, request->region);
    bool exchanges = access->atomic == SIM_ATOMIC_EXCHANGE;
    sim_mask writers = !request->writes                   ? 0
                       : request->is_atomic && !exchanges ? request->changes
                                                          : request->lanes;
    bool reads = request->is_atomic ? access->atomic != SIM_ATOMIC_COMPARE : !request->writes;
    for (const sim_part *part = access->parts; part < access->parts + access->part_count; part++) {
        if (account)
            mark(keeper, account, request, part, writers,
                 reads && !part->is_unused ? request->lanes : 0);
        if (keeper->ledger->compares_warp_sizes)
            measure(keeper->ledger, request, part);
    }
}

static void image_request(void *self, const sim_request *request) {
    const bookkeeper *keeper = self;
    sim_image_verb verb = request->op->image->verb;
    ls_account *account =
        verb == SIM_READ || verb == SIM_WRITE ? account_of(keeper->ledger, request->region) : NULL;
    if (!account)
        return;
    sim_part texel = {.size = (uint8_t)ls_formats[request->region->image->desc.format].size};
    mark(keeper, account, request, &texel, verb == SIM_WRITE ? request->lanes : 0, request->lanes);
}

// A shader with nothing to blame has passed on what an earlier one left.
static ls_blame blame_for(const bookkeeper *keeper, const sim_op *writer) {
    ls_blame own = keeper->ledger->compares_warp_sizes ? ls_sim_blame_subgroups(keeper->m, writer)
                                                       : ls_sim_blame_order(keeper->m, writer);
    return own.why ? own : keeper->ledger->latest;
}

static void report(void *self) {
    const bookkeeper *keeper = self;
    for (size_t i = 0; i < keeper->ledger->count; i++)
        if (keeper->writers[i])
            keeper->ledger->accounts[i].blame = blame_for(keeper, keeper->writers[i]);
    keeper->ledger->latest = blame_for(keeper, NULL);
}

const sim_observer ls_sim_bookkeeper = {
    .size = sizeof(bookkeeper),
    .start = start,
    .report = report,
    .on.memory_request = memory_request,
    .on.image_request = image_request,
};
