// Accesses through a buffer reference or a variable pointer that leads where it must not. A driver
// guards none of these, as it may a binding.
#include "sim/machine/addresses.h"
#include "sim/observe/hazards/log.h"

#include <inttypes.h>

static void say_outside(const sim_machine *m, sim_hazard *hazard, const sim_access *access,
                        const sim_destination *to) {
    int64_t offset = to->offset - to->first;
    SIM_SAY(hazard, " at byte %" PRId64 " of %s, which has %u bytes", offset,
            ls_sim_name_destination(m, access->pointer.variable, to->region, to->first).text,
            to->size);
    hazard->why = "nothing checks an address, so a GPU may overwrite other memory, or stop";
    hazard->cure = offset < 0 ? "an index or an offset went below 0: test before subtracting"
                              : "a pointer knows no length: pass the count along with it, and "
                                "guard the access with `if (i < n)`";
}

static void say_misaligned(const sim_machine *m, sim_hazard *hazard, const sim_access *access,
                           const sim_destination *to) {
    SIM_SAY(hazard, " at byte %" PRId64 " of %s, which is not a multiple of %u",
            to->offset - to->first,
            ls_sim_name_destination(m, access->pointer.variable, to->region, to->first).text,
            LS_MAX(access->pointer.alignment, access->parts[0].size));
    hazard->why = "the reference's type promises that alignment, and a GPU that relies on it "
                  "reaches other bytes, or stops";
    hazard->cure = to->fault == SIM_ADDRESS_MISALIGNED
                       ? "promise less, as in `layout(buffer_reference, buffer_reference_align = "
                         "4)`: the default is 16"
                       : "an address counts bytes, not elements: multiply by the element's size";
}

static void bad_address(void *self, const sim_warp *warp, const sim_op *op, sim_mask lanes) {
    sim_machine *m = self;
    lanes &= ~warp->helpers;
    sim_hazard *hazard = lanes ? ls_sim_note_hazard(m, RESULTS_OUT_OF_BOUNDS, op->line, NULL,
                                                    SIM_GRAVE_ERROR, ls_sim_lane_count(lanes))
                               : NULL;
    if (!hazard)
        return;
    const sim_access *access = op->access;
    const sim_variable *through = access->pointer.variable;
    sim_destination to = ls_sim_follow_address(m, warp, access, ls_sim_first_lane(lanes));
    hazard->can_stop_a_driver = true;
    SIM_SAY(hazard, "%s %s %u byte%s",
            ls_sim_name_invocation(m, ls_sim_who(m, warp, ls_sim_first_lane(lanes))).text,
            access->writes ? "writes" : "reads", access->extent, access->extent == 1 ? "" : "s");
    if (to.fault == SIM_ADDRESS_OUTSIDE) {
        say_outside(m, hazard, access, &to);
    } else if (to.fault == SIM_ADDRESS_NULL) {
        SIM_SAY(hazard, " through a null %s", through->is_logical ? "pointer" : "reference");
        hazard->why = "nothing lies at address 0, so a GPU stops there";
        hazard->cure = "test it before following it, as in `uint64_t(node) != 0`; or see that "
                       "something gives it an address";
    } else if (to.fault == SIM_ADDRESS_WILD) {
        SIM_SAY(hazard, " at the address 0x%" PRIx64 ", where it has no buffer", to.address);
        hazard->why = "a GPU may stop there, or reach whatever now lies at that address";
        hazard->cure =
            "an address is good only while its buffer lasts, and only on its device; "
            "see that all its 64 bits are kept, and that other data is not taken for one";
    } else {
        say_misaligned(m, hazard, access, &to);
    }
}

const sim_observer ls_sim_address_checker = {.on.bad_address = bad_address};
