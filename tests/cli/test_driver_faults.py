"""A shader that crashes or hangs a CPU driver ends in a message, and `check` then finds why."""

import json
import os

import pytest

from conftest import SANITIZED

HEAD = """#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Y { float y[]; };
"""

ENDLESS = HEAD + """void main() {
    while (y[gl_GlobalInvocationID.x] >= 0.0)
        y[gl_GlobalInvocationID.x] += 1.0;
}
"""

FAR_OUTSIDE = HEAD + """shared float s[64];
void main() {
    s[gl_GlobalInvocationID.x * 100000u] = 1.0;
    barrier();
    y[gl_GlobalInvocationID.x] = s[gl_LocalInvocationID.x];
}
"""

HUGE_ARRAY = HEAD + """void main() {
    float own[1000000];
    own[gl_GlobalInvocationID.x] = 1.0;
    y[gl_GlobalInvocationID.x] = own[int(y[0])];
}
"""


@pytest.fixture(autouse=True)
def only_on_a_cpu_driver(device):
    if device["kind"] != "cpu":
        pytest.skip("these shaders could hang a GPU, and the simulator reports them itself")


def run(lockstep, source, threads, *options, status=3):
    lockstep.write("bad.comp", source)
    return lockstep("run", "bad.comp", "--threads", threads, "--save", "y=y.npy", *options,
                    status=status, validate=False)


def assert_offers_check(lockstep, done):
    assert done.stderr.count("error:") == 1 and "bad.comp: error: " in done.stderr
    assert "`lockstep check`" in done.stderr
    error = json.loads(done.stdout)["error"]
    assert error["file"] == "bad.comp" and error["message"] in done.stderr
    assert os.listdir(lockstep.folder) == ["bad.comp"]


def test_an_endless_loop_ends_at_the_timeout(lockstep):
    """Old lavapipe cuts loops short, but this many of them still take it minutes."""
    done = run(lockstep, ENDLESS, 1 << 21, "--timeout", 1, "--json")
    assert "did not finish within the limit of 1 s" in done.stderr
    assert_offers_check(lockstep, done)
    found = lockstep.json("check", "bad.comp", "--threads", 64, "--model", "runaway=9999",
                          "--device", "sim", status=1)
    assert [hazard["kind"] for hazard in found["hazards"]] == ["runaway"]


def test_a_crash_is_told_once(lockstep):
    if SANITIZED:
        pytest.skip("the sanitizer takes crashes for itself")
    done = run(lockstep, FAR_OUTSIDE, 4096, "--json", status=None)
    if done.returncode == 0:
        pytest.skip("this driver survives a stray write to shared memory")
    assert done.returncode == 3 and "crashed while a Vulkan driver" in done.stderr
    assert_offers_check(lockstep, done)


def test_a_compiler_that_hangs_or_exits_is_caught_too(lockstep):
    done = run(lockstep, HUGE_ARRAY, 64, "--timeout", 1, "--json", status=None)
    if done.returncode == 0:
        pytest.skip("this driver compiles a huge private array")
    assert done.returncode == 3
    assert_offers_check(lockstep, done)
