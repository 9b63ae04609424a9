"""Workgroups that overlap: what each schedule does, and what must not depend on it."""
# One device is enough

import numpy as np
import pytest

GROUPS = 40  # more than are resident


def kernel(lockstep, body, size=1):
    """A kernel over the buffers c and y, whose body starts on line 8."""
    lockstep.write("k.comp", f"""#version 450
layout(local_size_x = {size}) in;
layout(binding = 0) coherent buffer C {{ uint c[]; }};
layout(binding = 1) coherent buffer Y {{ uint y[]; }};
shared uint s[{size}];
void main() {{
uint i = gl_GlobalInvocationID.x, t = gl_LocalInvocationID.x, g = gl_WorkGroupID.x;
{body}
}}""")
    return "k.comp"


def results(lockstep, threads, schedule):
    lockstep("run", "k.comp", "--threads", threads, "--schedule", schedule, "--save", "y=y.npy")
    return np.load(lockstep.folder / "y.npy")


def test_tickets_go_in_order_in_reverse_and_then_shuffled(lockstep):
    kernel(lockstep, "y[i] = atomicAdd(c[0], 1);", size=64)
    in_order = np.arange(GROUPS * 64)
    tickets = {schedule: results(lockstep, len(in_order), schedule) for schedule in (0, 1, 3, 9)}
    assert (tickets[0] == in_order).all() and (tickets[1] == in_order[::-1]).all()
    assert (np.sort(tickets[3]) == in_order).all() and (np.sort(tickets[9]) == in_order).all()
    assert len({each.tobytes() for each in tickets.values()}) == 4
    assert (results(lockstep, len(in_order), 9) == tickets[9]).all()


@pytest.mark.parametrize("schedule, between", [(0, 0), (2, 7)])
def test_lock_step_switches_at_every_atomic(lockstep, schedule, between):
    kernel(lockstep, "uint first = atomicAdd(c[0], 1); y[i] = atomicAdd(c[0], 1) - first - 1;")
    assert list(results(lockstep, 8, schedule)) == [between] * 8


@pytest.mark.parametrize("schedule", [2, 4, 7])
def test_each_resident_workgroup_has_its_own_shared_memory_and_trace(lockstep, schedule):
    kernel(lockstep, """s[t] = i; atomicAdd(c[0], 1); barrier(); atomicAdd(c[0], 1);
           y[i] = s[63 - t];""", size=64)
    expected = np.arange(GROUPS * 64).reshape(GROUPS, 64)[:, ::-1].ravel()
    assert (results(lockstep, len(expected), schedule) == expected).all()
    plain, other = (lockstep.json("check", "k.comp", "--threads", len(expected), "--trace", 700,
                                  "--schedule", each) for each in (0, schedule))
    assert not other["hazards"] and len(other["trace"]) == len(plain["trace"])
    assert other["trace"][-1] == plain["trace"][-1]
    for counter in ("warp_instructions", "barriers", "atomics"):
        assert other["passes"][0]["counters"][counter] == plain["passes"][0]["counters"][counter]


CHAINED = """uint tile = %s;
while (tile > 0 && atomicOr(c[tile], 0) == 0) {}
memoryBarrierBuffer();
y[tile] = (tile > 0 ? y[tile - 1] : 0) + tile;
memoryBarrierBuffer();
atomicExchange(c[min(tile + 1, c.length() - 1)], 1);"""


@pytest.mark.parametrize("tile, groups, warns", [
    ("g", GROUPS, True), ("g", 4, False), ("atomicAdd(c[0], 1)", GROUPS, False)])
def test_a_wait_for_an_earlier_workgroup_ends_in_every_order(lockstep, tile, groups, warns):
    kernel(lockstep, CHAINED % tile)
    lockstep.write("lab.yaml", f"""
        buffers: {{c: {{type: u32, count: {groups + 1}}}, y: {{type: u32, count: {groups}}}}}
        passes: [{{compute: k.comp, groups: {groups}}}]
        expect: [{{buffer: y, at: {groups - 1}, equals: {groups * (groups - 1) // 2}}}]""")
    report = lockstep.json("check", ".", "--schedules", 8)
    assert report["schedules"] == 8
    assert [(each["kind"], each["line"], each["schedule"]) for each in report["hazards"]] == (
        [("order_dependent", 9, 1)] if warns else [])


@pytest.mark.parametrize("schedule", [0, 2])
def test_a_wait_for_all_the_others_never_ends(lockstep, schedule):
    kernel(lockstep, "atomicAdd(c[0], 1);\nwhile (atomicOr(c[0], 0) < gl_NumWorkGroups.x) {}")
    report = lockstep.json("check", "k.comp", "--threads", GROUPS, "--schedule", schedule,
                           "--model=runaway=100000", status=1)
    assert [(each["kind"], each["line"]) for each in report["hazards"]] == [("runaway", 9)]


def test_a_long_wait_that_gives_up_is_no_starvation(lockstep):
    kernel(lockstep, "for (uint k = 0; k < 9000 && atomicOr(c[0], 0) == 0; k++) {}")
    assert not lockstep.json("check", "k.comp", "--threads", GROUPS, "--schedule", 1)["hazards"]
