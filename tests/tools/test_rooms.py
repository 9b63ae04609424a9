"""tools/check-rooms passes the source, and names each kind of fault that is planted in a copy."""
# One device is enough

import shutil
import subprocess

import pytest

from conftest import ROOT


def check_rooms(checkout):
    done = subprocess.run([ROOT / "tools/check-rooms", checkout], capture_output=True, text=True)
    return done.returncode, done.stderr


def calling(name, other):
    return f"void {name}(void) {{\n    {other}();\n}}\n"


def test_the_source_passes():
    assert check_rooms(ROOT) == (0, "")


@pytest.mark.parametrize("planted, words", [
    ({"base/a.c": '#include "cli/b.h"\n'}, ["base/a.c includes cli/b.h, from a room above it"]),
    ({"sim/machine/a.c": '#include "sim/observe/b.h"\n'}, ["sim/machine/a.c", "a room above it"]),
    ({"vulkan/a.c": '#include "sim/machine/b.h"\n'}, ["vulkan/a.c", "must not know"]),
    ({"base/a.h": '#include "base/b.h"\n', "base/b.h": '#include "base/a.h"\n'},
     ["include each other in a cycle", "base/a.h", "base/b.h"]),
    ({"sim/machine/a.c": calling("ping", "pong"), "sim/machine/b.c": calling("pong", "ping")},
     ["call each other in a cycle", "sim/machine/a.c", "sim/machine/b.c"]),
    ({"sim/machine/a.c": calling("ping", "pong"), "sim/draw/b.c": calling("pong", "ping")},
     ["call each other in a cycle", "sim/machine/a.c", "sim/draw/b.c"]),
    ({"attic/a.c": ""}, ["src/attic is not among the rooms"]),
    ({f"base/a{i}.c": "" for i in range(51)}, ["src/base has", "divide it"]),
    ({"gpu/a.c": "#include <vulkan/vulkan.h>\n"}, ["gpu/a.c includes Vulkan's header"]),
])
def test_a_planted_fault_is_named(tmp_path, planted, words):
    shutil.copytree(ROOT / "src", tmp_path / "src")
    for name, text in planted.items():
        (tmp_path / "src" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "src" / name).write_text(text)
    status, output = check_rooms(tmp_path)
    [fault] = output.splitlines()
    assert status == 1 and all(word in fault for word in words), fault
