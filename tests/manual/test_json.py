"""Every key is a promise, so the program prints those of docs/reference/json.md, and no others."""
# One device is enough

import re

import numpy as np
import pytest
from conftest import ROOT

KEYED_BY_USERS = {"counters", "params", "inputs", "outputs"}

NOISY = """
    #version 450
    #extension GL_EXT_debug_printf : require
    layout(location = 0) out vec4 color;
    void main() { debugPrintfEXT("here"); color = vec4(sqrt(-gl_FragCoord.x)); }
"""

RACY = """
    #version 450
    layout(local_size_x = 4) in;
    layout(binding = 0) buffer Y { uint y[]; };
    void main() { y[0] = gl_LocalInvocationID.x; }
"""


def promised(command):
    """For each object of the command, the keys that it must have and those that it may."""
    objects = {}
    for section in (ROOT / "docs/reference/json.md").read_text().split("\n## ")[1:]:
        if not {command, "Any command"} & set(section.partition("\n")[0].split(", ")):
            continue
        for names, keys in re.findall(r"^\| (`.*?`|outermost) \| (.*) \|$", section, re.M):
            for name in re.findall(r"`(.*?)`", names) or [""]:
                always = set(re.findall(r"(?<!\*)`(\w+)`", keys))
                objects[name] = always, set(re.findall(r"`(\w+)`", keys))
    objects[""][0].add("format")
    objects[""][1].add("format")
    return objects


def assert_as_promised(value, path, objects):
    if isinstance(value, list):
        for item in value:
            assert_as_promised(item, path, objects)
    elif isinstance(value, dict) and path.rpartition(".")[2] not in KEYED_BY_USERS:
        always, allowed = objects[path]
        assert always <= set(value) <= allowed, path
        for key, inner in value.items():
            assert_as_promised(inner, f"{path}.{key}".lstrip("."), objects)


@pytest.mark.parametrize("command", [
    "devices", "list", "new triangle mine", "run triangle", "test triangle",
    "check racy.comp --threads 4 --trace 1 --who y[0]", "check divergence --quick",
    "explain noisy.frag --size 4x4 --pixel 1,1", "daxpy -a 1 x.npy x.npy -o z.npy", "reduce x.npy",
    "transpose x.npy -o z.npy", "bench reduce/strided --device sim", "bench atomics --device sim",
    "grade course/daxpy racy.comp", "course verify course/template",
])
def test_keys(lockstep, device, command):
    if "--quick" in command and device["kind"] == "sim":
        pytest.skip("--quick needs a Vulkan device")
    lockstep.write("noisy.frag", NOISY)
    lockstep.write("racy.comp", RACY)
    np.save(lockstep.folder / "x.npy", np.ones((2, 2)))
    printed = lockstep.json(*command.split(), status=None)
    assert_as_promised(printed, "", promised(command.split()[0]))


def test_keys_of_an_error(lockstep):
    lockstep.write("wrong.frag", "#version 450\nvoid main() { nothing; }")
    printed = lockstep.json("run", "wrong.frag", status=2)
    assert set(printed) == {"format", "error"}
    assert_as_promised(printed["error"], "error", promised("run"))
