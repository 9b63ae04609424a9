// The push constants and uniforms that hold buffers' addresses.
#include "lab/wire/addresses.h"
#include "lab/plan/internal.h"

#include <string.h>

static bool plan_member(lab_planner *planner, const wired_member *member, const lab_value *value,
                        plan_blocks blocks, size_t start) {
    const ls_layout *layout = &member->layout;
    lab_scope scope = wire_address_scope(planner->wired, &planner->arena, value, planner->scope);
    size_t count = ls_address_count(layout), given = lab_value_length(value, &scope);
    size_t scalars = wire_scalar_count(layout) / count; // 2 in a uvec2
    ls_number *numbers = ls_xalloc(&planner->arena, given, sizeof *numbers);
    if (!lab_evaluate(value, &scope, numbers))
        return false;
    if (given != count)
        return LS_FAIL_AT(planner->error, value->place, "'%s' takes %zu address(es) in %s, not %zu",
                          member->name, count, ls_path_name(member->shader->path), given);
    for (size_t i = 0; i < count; i++) {
        size_t place = start + member->offset + wire_scalar_offset(layout, i * scalars);
        int64_t number = 0;
        bool is_whole = ls_number_whole(numbers[i], &number);
        runner_address address = wire_address_of(planner->wired, number, place);
        if (!is_whole || (number && !address.buffer))
            return LS_FAIL_AT(planner->error, value->place, "'%s' is an address, and this is none",
                              member->name) ||
                   LS_HINT(planner->error, "give a buffer's name, perhaps plus a whole number of "
                                           "bytes; or 0 for null");
        memset(blocks.bytes + place, 0, sizeof number);
        address.buffer = planner->buffer_now[address.buffer];
        if (address.buffer)
            *LS_XAPPEND(&planner->arena, blocks.addresses) = address;
    }
    return true;
}

bool plan_addresses(lab_planner *planner, const wired_pass *pass, const wired_object *objects,
                    plan_blocks blocks) {
    for (const wired_member *member = pass->members.items;
         member < pass->members.items + pass->members.count; member++)
        for (size_t k = 0;
             member->holds_addresses && member->home == blocks.home && k < blocks.count; k++) {
            const lab_value *value = plan_value_for(pass, member, objects ? &objects[k] : NULL);
            if (value &&
                !plan_member(planner, member, value, blocks, blocks.start + k * blocks.stride))
                return false;
        }
    return true;
}
