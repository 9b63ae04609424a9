"""Common slips: each one's cure names what mends it, and the mended kernel is clean."""
# One device is enough

import pytest

KERNEL = """#version 450
layout(local_size_x = 8) in;
layout(binding = 0) coherent buffer B { uint lock, total; };
shared uint s[2];
void main() {
    uint t = gl_LocalInvocationIndex;
    if (t < 2) s[t] = 0;
    barrier();
%s
}
"""
TAKE = "atomicCompSwap(lock, 0, 1) == 0"
WORK = "memoryBarrierBuffer(); total++; memoryBarrierBuffer();"
SPIN = "while (!({take})) {{}}\n{work}\n{release};"
TRY = "bool done = false; while (!done) if ({take}) {{ {work} {release}; done = true; }}"
ON_BUFFER = dict(take=TAKE, work=WORK, release="atomicExchange(lock, 0)")
ON_SHARED = dict(take=TAKE.replace("lock", "s[0]"), work="", release="atomicExchange(s[0], 0)")

# The slip, a part of its cure, and the kernel once that is followed.
SLIPS = {
    "a shared count": ("s[t % 2]++;", "use an atomic", "atomicAdd(s[t % 2], 1);"),
    "a count written out": ("s[t % 2] = s[t % 2] + 1;", "use an atomic", "atomicAdd(s[t % 2], 1);"),
    "a total": ("if (t == 0) total += 2;", "use an atomic", "if (t == 0) atomicAdd(total, 2);"),
    "a neighbour": ("if (t < 2) s[t] += s[1 - t];", "split the line",
                    "uint v = s[1 - t % 2]; barrier(); if (t < 2) s[t] += v;"),
    "a plain look": ("if (t == 0 && total < 9)\natomicMax(total, 9);", "read it with atomicOr",
                     "if (t == 0 && atomicOr(total, 0) < 9)\natomicMax(total, 9);"),
    "a plain release": (
        "if (t == 0) {" + SPIN.format(take=TAKE, work="", release="lock = 0") + "}",
        "write it with atomicExchange", "if (t == 0) {" + SPIN.format(**ON_BUFFER) + "}"),
    "a warp's lock": (SPIN.format(**ON_BUFFER), "for a lock", TRY.format(**ON_BUFFER)),
    "a warp's shared lock": (SPIN.format(**ON_SHARED), "for a lock", TRY.format(**ON_SHARED)),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_the_cure_fits(lockstep, slip):
    broken, cure, mended = SLIPS[slip]
    command = ["check", "k.comp", "--threads", 16, "--model", "runaway=10000", "--warp-size", 8]
    lockstep.write("k.comp", KERNEL % broken)
    assert cure in lockstep.json(*command, status=1)["hazards"][0]["message"]
    lockstep.write("k.comp", KERNEL % mended)
    assert lockstep.json(*command)["hazards"] == []
