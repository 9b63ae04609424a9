// What wiring, planning and loose files share about buffers that are reached by address.
#pragma once

#include "lab/wire/internal.h"

// Two steps of lab_wire. The first follows a pass's references to the buffers that they lay out;
// the second, once every address has been given out, lists those that the pass may reach.
bool wire_references(wired_lab *wired, wired_pass *pass);
bool wire_reach(wired_lab *wired, wired_pass *pass);

// The scope, and in it a made-up address for each buffer that the value names.
lab_scope wire_address_scope(const wired_lab *wired, ls_arena *arena, const lab_value *value,
                             lab_scope scope);

// What a number that was worked out in such a scope stands for; no buffer if it is no address.
runner_address wire_address_of(const wired_lab *wired, int64_t number, size_t place);

// The `x` of `x + 64`, or NULL.
const char *wire_base_name(const lab_expression *address);

// The address of the buffer `name` or, for an array, those of `name[0]` and on. NULL if the lab
// lacks one, or if the leaf cannot hold addresses. The second is for a field that the lab leaves
// out.
const lab_value *wire_namesakes(wired_lab *wired, const char *name, const ls_layout *leaf,
                                ls_place place);
const lab_value *wire_implied_addresses(wired_lab *wired, const wired_buffer *holder,
                                        const char *field, const ls_layout *leaf);

// Notes whether this value of the member, which may be NULL, has addresses in it.
bool wire_take_addresses(wired_lab *wired, const wired_pass *pass, wired_member *member,
                         const lab_value *value);

// wire_fill, for contents that may name buffers.
bool wire_fill_buffer(wired_lab *wired, runner_id id, const lab_contents *contents, wire_span span);
