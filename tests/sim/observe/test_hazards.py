"""The simulator finds exactly the faults marked in kernels/, and none once they are mended.

Each kernel is faulty as it stands and sound with MENDED defined. Those named sound_* have no fault,
only the look of one. These comments in a kernel are read:

    // <- KIND on NAME    a hazard on this line, whose message names NAME (or one of A|B)
    // <- race A on NAME  one end of race A; without a letter, the line races with itself
    // lab: {...}         more keys for the pass, which is otherwise one workgroup
    // mended: {...}      more keys for the lab of the sound form, such as what it must compute
"""
# One device is enough

import functools
import re
from pathlib import Path

import pytest
import yaml

from conftest import Lockstep

KERNELS = {path.stem: path for path in sorted(Path(__file__).with_name("kernels").glob("*.comp"))}
FAULTY = [name for name in KERNELS if not name.startswith("sound_")]
SCHEDULES = range(5)
WARP_SIZES = [1, 4, 32, 64]
MARKER = re.compile(r"(\w+)(?: ([A-Z]))?(?: on ([\w|]+))?")
MARKED_KINDS = {
    "race": ("race", "error"),
    "same_value_race": ("race", "warning"),
    "out_of_bounds": ("out_of_bounds", "error"),
    "uninitialized": ("uninitialized", "error"),
    "divergent_barrier": ("divergent_barrier", "error"),
    "runaway": ("runaway", "error"),
    "undefined": ("undefined", "warning"),
    "not_finite": ("not_finite", "warning"),
}
MEMORY = {
    "buffers": {
        "data": {"type": "u32", "count": 256, "series": [0, 1]},
        "result": {"type": "u32", "count": 256},
        "scratch": {"type": "u32", "count": 256},
        "finished": {"type": "u32", "count": 1},
    },
    "images": {"canvas": {"size": [64, 8], "format": "r32u"}},
}


def marked(name):
    """Maps each (kind, severity, line, other_line) of a kernel to the variable at fault."""
    faults = {}
    for number, line in enumerate(KERNELS[name].read_text().splitlines(), 1):
        if "// <- " in line:
            kind, letter, variable = MARKER.fullmatch(line.split("// <- ")[1]).groups()
            faults.setdefault((MARKED_KINDS[kind], letter or number, variable), []).append(number)
    return {(kind, severity, max(lines), min(lines) if kind == "race" else None): variable
            for ((kind, severity), _, variable), lines in faults.items()}


def key(hazard):
    return hazard["kind"], hazard["severity"], hazard["line"], hazard.get("other_line")


def write_lab(lockstep, name, form):
    source = KERNELS[name].read_text()

    def keys(label):
        found = re.search(rf"^// {label}: (.*)", source, re.MULTILINE)
        return yaml.safe_load(found[1]) if found else {}

    step = {"compute": f"{name}.comp", "groups": 1, **keys("lab")}
    lab = {**MEMORY, "passes": [step]}
    if form == "mended":
        step["define"] = {"MENDED": 1}
        lab.update(keys("mended"))
    lockstep.write(f"{form}/{name}/{name}.comp", source)
    lockstep.write(f"{form}/{name}/lab.yaml", yaml.safe_dump(lab))


@pytest.fixture(scope="module")
def labs(tmp_path_factory):
    lockstep = Lockstep(tmp_path_factory.mktemp("hazards"))
    for name in FAULTY:
        write_lab(lockstep, name, "faulty")
    for name in KERNELS:
        write_lab(lockstep, name, "mended")
    return lockstep


@pytest.fixture(scope="module")
def report(labs):
    """One kernel's report, out of a single process that runs them all."""
    @functools.cache
    def run_all(form, *options):
        whole = labs.json("test", form, *options, status=None, validate=False)
        assert "labs" in whole, whole
        return {re.search(rf"{form}/(\w+)", lab["lab"])[1]: lab for lab in whole["labs"]}

    def one(form, name, schedule=0, warp_size=32, device="sim"):
        options = ("--schedule", schedule, "--warp-size", warp_size) if device == "sim" else ()
        lab = run_all(form, "--device", device, *options)[name]
        assert "error" not in lab, lab["error"]
        return lab
    return one


def assert_sound(lab, when):
    assert lab["hazards"] == [], when
    assert [each for each in lab["expectations"] if not each["passed"]] == [], when


def test_the_kernels_cover_every_kind():
    assert len(FAULTY) >= 44
    assert [name for name in KERNELS if marked(name)] == FAULTY
    assert {fault[:2] for name in FAULTY for fault in marked(name)} == set(MARKED_KINDS.values())


@pytest.mark.parametrize("name", FAULTY)
def test_faulty(report, name):
    want = marked(name)
    for schedule in SCHEDULES:
        hazards = report("faulty", name, schedule)["hazards"]
        assert {key(hazard) for hazard in hazards} == set(want), (schedule, hazards)
        assert len(hazards) == len(want), "each is told once"
        for hazard in hazards:
            assert Path(hazard["file"]).name == f"{name}.comp"
            assert ("other_file" in hazard) == (hazard["kind"] == "race")
            assert hazard["count"] >= 1
            if variable := want[key(hazard)]:
                assert re.search(rf"\b({variable})\b", hazard["message"]), hazard["message"]


@pytest.mark.parametrize("name", KERNELS)
def test_mended(report, name):
    for schedule in SCHEDULES:
        assert_sound(report("mended", name, schedule), f"schedule {schedule}")
    for size in WARP_SIZES:
        assert_sound(report("mended", name, warp_size=size), f"warp size {size}")


@pytest.mark.parametrize("name", [name for name, path in KERNELS.items()
                                  if "// mended:" in path.read_text()])
def test_a_driver_computes_what_the_mended_kernel_expects(report, name):
    assert [each["passed"] for each in report("mended", name, device="0")["expectations"]] == [True]


@pytest.mark.parametrize("form, name, status", [
    ("faulty", "scan_in_place", 1),
    ("mended", "scan_in_place", 0),
    ("faulty", "same_value_in_shared", 0),
    ("faulty", "log_of_zero", 0),
])
def test_check_fails_on_errors_but_not_on_warnings(labs, form, name, status):
    hazards = labs.json("check", f"{form}/{name}", status=status)["hazards"]
    assert {key(hazard) for hazard in hazards} == (set(marked(name)) if form == "faulty" else set())
