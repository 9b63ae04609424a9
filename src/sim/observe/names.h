// The machine's addresses and bits, as the shader's author would write them.
#pragma once

#include "base/text.h"
#include "sim/machine/machine.h"

typedef struct sim_text {
    char text[256];
} sim_text;

#define SIM_WRITE_ON(array, ...) ls_text_append(array, sizeof(array), __VA_ARGS__)

enum { SIM_ALL_THE_WAY = UINT16_MAX };

// The element at `offset`, down to `depth` indices and members. `region` may be NULL.
sim_text ls_sim_name_element(const sim_machine *m, const sim_variable *variable,
                             const sim_region *region, uint32_t offset, uint32_t depth);
// The buffer or the shared variable into which a pointer has led.
sim_text ls_sim_name_destination(const sim_machine *m, const sim_variable *through,
                                 const sim_region *region, uint32_t offset);
sim_text ls_sim_name_invocation(const sim_machine *m, uint32_t who);
sim_text ls_sim_name_line(const sim_machine *m, uint32_t line, uint32_t seen_from);
ls_number ls_sim_number(ls_scalar scalar, uint64_t bits);
ls_scalar ls_sim_at_width(ls_scalar scalar, sim_width width); // of the same kind
ls_digits ls_sim_name_scalar(ls_scalar scalar, uint64_t bits);
sim_text ls_sim_name_value(const sim_warp *warp, const sim_part *parts, uint32_t count,
                           uint64_t lane);

// The four registers of an image request's texel, as parts to name.
void ls_sim_texel_parts(const sim_request *request, sim_part parts[4]);

// `spelling` has a $ for each operand, and `scalar` is their type at 32 bits.
sim_text ls_sim_name_operation(const sim_warp *warp, const sim_op *op, const char *spelling,
                               ls_scalar scalar, uint64_t lane);

// The compiler's own variables have no names; the block of gl_Position has only its members'.
static inline bool ls_sim_is_named(const sim_variable *variable) {
    return variable->name[0] || variable->layout.kind == LS_LAYOUT_STRUCT;
}

// The member of a struct that holds this byte, or whose padding does.
const ls_layout *ls_sim_member_at(const ls_layout *layout, uint32_t offset);
