"""The simulator's counters, against an H100's (tools/bench/counters) and against hand counts."""
# One device is enough.

import functools
import json
import math
import re
from pathlib import Path
from typing import NamedTuple

import pytest

from conftest import Lockstep

WARP = 32
# Each type's scalar, as a lab spells it, and its bytes.
TYPES = {"float": ("f32", 4), "vec2": ("f32", 8), "double": ("f64", 8), "vec4": ("f32", 16),
         "uint8_t": ("u8", 1), "u8vec2": ("u8", 2), "u8vec4": ("u8", 4),
         "float16_t": ("f16", 2), "f16vec2": ("f16", 4), "f16vec4": ("f16", 8)}
COST = {"global": ("sectors", 32), "shared": ("wavefronts", 128)}

# An index is a GLSL expression of the invocation t. A negative one leaves the lane idle.

# Sectors that 1,024 invocations load.
GLOBAL_STRIDES = [("float", "0", 32), ("float", "t", 128), ("float", "t + 1", 160),
                  ("float", "t * 2", 256), ("float", "t * 32", 1024),
                  ("double", "t", 256), ("vec4", "t", 512)]

# Wavefronts that one warp loads.
SHARED_STRIDES = [("float", "0", 1), ("float", "t", 1), ("float", "t * 2", 2),
                  ("float", "t * 32", 32), ("float", "t * 33", 1),
                  ("double", "t", 2), ("vec4", "t", 4)]

# What one warp's load costs, and its store.
ONE_WARP = [
    ("global", "float", "t", 4, 4),
    ("global", "float", "t + 1", 5, 5),
    ("global", "float", "t * 2", 8, 8),
    ("global", "float", "t * 3", 12, 12),
    ("global", "float", "31 - t", 4, 4),
    ("global", "float", "t * 5 % 32", 4, 4),
    ("global", "float", "t / 2", 2, 2),
    ("global", "float", "t % 8", 1, 1),
    ("global", "float", "t < 16 ? t : -1", 2, 2),
    ("global", "float", "t % 2 == 0 ? t : -1", 4, 4),
    ("global", "vec2", "t", 8, 8),
    ("global", "double", "t + 1", 9, 9),
    ("global", "double", "t * 2", 16, 16),
    ("global", "double", "t % 16", 4, 4),
    ("global", "vec4", "t + 1", 17, 17),
    ("global", "vec4", "t * 2", 32, 32),
    ("global", "vec4", "t / 2", 8, 8),
    ("global", "vec4", "t % 8", 4, 4),
    ("global", "vec4", "0", 1, 1),
    ("shared", "float", "t", 1, 1),
    ("shared", "float", "t * 3", 1, 1),
    ("shared", "float", "t * 16", 16, 16),
    ("shared", "float", "t / 2", 1, 1),
    ("shared", "float", "t * 4", 4, 4),
    ("shared", "float", "t / 2 * 32", 16, 16),
    ("shared", "float", "t % 2 * 32", 2, 2),
    ("shared", "float", "t < 5 ? t * 32 : -1", 5, 5),
    ("shared", "float", "t % 2 == 0 ? t * 2 : -1", 2, 2),
    ("shared", "vec2", "t", 2, 2),
    ("shared", "vec2", "t / 2", 1, 2),
]

# Wavefronts of a double's load and store, then a vec4's. Shared memory serves them by half and by
# quarter warps, and skips those that are idle. A load, but never a store, serves twice as many
# lanes at once if no two active lanes t and t ^ 1 differ in address, or no two t and t ^ 2.
WIDE = {
    "t": (2, 2, 4, 4),
    "0": (1, 2, 2, 4),
    "t * 2": (4, 4, 8, 8),
    "t * 3": (2, 2, 4, 4),
    "t * 16": (32, 32, 32, 32),
    "31 - t": (2, 2, 4, 4),
    "t / 2": (1, 2, 2, 4),
    "t / 4": (1, 2, 2, 4),
    "t / 8": (1, 2, 2, 4),
    "t / 16": (1, 2, 2, 4),
    "t % 2": (1, 2, 2, 4),
    "t % 4": (2, 2, 4, 4),
    "t % 8": (2, 2, 4, 4),
    "t % 16": (2, 2, 4, 4),
    "t / 4 * 2 + t % 2": (1, 2, 2, 4),
    "t / 8 * 4 + t % 4": (2, 2, 4, 4),
    "(t + 1) / 2 % 16": (2, 2, 4, 4),
    "t / 4 * 2 + (t + 1) / 2 % 2": (2, 2, 4, 4),
    "t % 4 == 3 ? 1 : 0": (2, 2, 4, 4),
    "t < 16 ? t / 2 : t / 4 * 2 + t % 2": (2, 2, 4, 4),
    "t % 8 < 4 ? t / 2 : t / 4 * 2 + t % 2": (2, 2, 4, 4),
    "t < 16 ? t / 2 : t": (2, 2, 4, 4),
    "t == 31 ? 14 : t / 2": (2, 2, 4, 4),
    "t == 31 ? 16 : t / 2": (2, 2, 4, 4),
    "t / 2 * 2": (2, 2, 4, 4),
    "t / 2 * 16": (16, 16, 16, 16),
    "t % 2 * 16": (2, 4, 4, 8),
    "t / 8 * 16": (4, 4, 4, 4),
    "t / 16 * 16": (2, 2, 2, 4),
    "t / 2 % 4 * 16": (4, 8, 8, 16),
    "t < 8 ? t * 16 : t": (9, 9, 11, 11),
    "t < 8 ? t / 2 * 16 : t / 2": (4, 5, 5, 7),
    "t < 16 ? t : -1": (1, 1, 2, 2),
    "t >= 16 ? t : -1": (1, 1, 2, 2),
    "t < 8 ? t : -1": (1, 1, 1, 1),
    "t < 24 ? t : -1": (2, 2, 3, 3),
    "t < 3 ? t : -1": (1, 1, 1, 1),
    "t < 2 ? t : -1": (1, 1, 1, 1),
    "t == 0 ? 0 : -1": (1, 1, 1, 1),
    "t % 16 < 8 ? t : -1": (2, 2, 2, 2),
    "t % 8 == 0 ? t / 8 : -1": (1, 2, 2, 4),
    "t % 16 == 0 ? t / 16 : -1": (1, 2, 2, 2),
    "t % 2 == 0 ? t : -1": (2, 2, 4, 4),
    "t % 2 == 0 ? t / 2 : -1": (1, 2, 2, 4),
    "t % 4 < 2 ? t / 4 * 2 + t % 2 : -1": (1, 2, 2, 4),
    "t % 4 % 3 == 0 ? t / 2 : -1": (1, 2, 2, 4),
    "t % 4 < 3 ? t % 4 : -1": (2, 2, 4, 4),
    "t < 16 ? t / 2 : -1": (1, 1, 1, 2),
    "t < 2 ? t * 16 : -1": (2, 2, 2, 2),
    "t < 3 ? t * 16 : -1": (3, 3, 3, 3),
    "t < 8 ? t * 16 : -1": (8, 8, 8, 8),
    "t < 16 ? t * 2 : -1": (2, 2, 4, 4),
    "t < 16 ? t / 2 * 16 : -1": (8, 8, 8, 8),
    "(t * t) % 37": (4, 4, 10, 10),
    "t / 2 * (t / 2) * 7 % 41": (3, 5, 7, 7),
}

# For elements of 1, 2, 4 and 8 bytes that are made of narrow scalars: sectors, and wavefronts.
# A store costs what a load does, except in shared memory at 8 bytes, which is the last number.
NARROW_TYPES = [["uint8_t"], ["float16_t", "u8vec2"], ["f16vec2", "u8vec4"], ["f16vec4"]]
ALIKE = {"u8vec4", "f16vec2", "f16vec4"}  # in size to types above, so they wait for a release
NARROW = {
    "t": ((1, 2, 4, 8), (1, 1, 1, 2), 2),
    "0": ((1, 1, 1, 1), (1, 1, 1, 1), 2),
    "t + 1": ((2, 3, 5, 9), (1, 1, 1, 2), 2),
    "t + 31": ((2, 3, 5, 9), (1, 1, 1, 2), 2),
    "31 - t": ((1, 2, 4, 8), (1, 1, 1, 2), 2),
    "t / 2": ((1, 1, 2, 4), (1, 1, 1, 1), 2),
    "t * 2": ((2, 4, 8, 16), (1, 1, 2, 4), 4),
    "t * 3": ((3, 6, 12, 24), (1, 2, 1, 2), 2),
    "t * 4": ((4, 8, 16, 32), (1, 2, 4, 8), 8),
    "t * 5": ((5, 10, 20, 32), (2, 2, 1, 2), 2),
    "t * 8": ((8, 16, 32, 32), (2, 4, 8, 16), 16),
    "t * 16": ((16, 32, 32, 32), (4, 8, 16, 32), 32),
    "t * 17": ((17, 32, 32, 32), (2, 2, 1, 2), 2),
    "t * 32": ((32, 32, 32, 32), (8, 16, 32, 32), 32),
    "t * 33": ((32, 32, 32, 32), (1, 1, 1, 2), 2),
    "t * 64": ((32, 32, 32, 32), (16, 32, 32, 32), 32),
    "t * 66": ((32, 32, 32, 32), (1, 1, 2, 4), 4),
    "t * 128": ((32, 32, 32, 32), (32, 32, 32, 32), 32),
    "t / 2 * 128 + t % 2": ((16, 16, 16, 16), (16, 16, 16, 16), 16),
    "t / 4 * 128 + t % 4": ((8, 8, 8, 8), (8, 8, 8, 8), 8),
    "t % 8 * 128 + t / 8": ((8, 8, 8, 8), (8, 8, 8, 16), 16),
    "t % 16 * 128 + t / 16": ((16, 16, 16, 16), (16, 16, 16, 32), 32),
    "t * 129 % 512": ((4, 8, 16, 32), (4, 2, 1, 2), 2),
    "t < 5 ? t * 128 : -1": ((5, 5, 5, 5), (5, 5, 5, 5), 5),
    "t % 2 == 0 ? t : -1": ((1, 2, 4, 8), (1, 1, 1, 2), 2),
    "(t * t) % 37": ((2, 3, 5, 10), (1, 1, 2, 4), 4),
    "(t * t) * 7 % 1021": ((19, 24, 29, 31), (3, 3, 3, 6), 6),
}


class Access(NamedTuple):
    space: str
    kind: str
    type: str
    index: str
    cost: int
    warps: int = 1

    def __str__(self):
        return f"{self.space} {self.kind} {self.type}[{self.index}] x{self.warps}"

    def elements(self):
        """The elements that each warp's active lanes reach."""
        python = re.sub(r"(.*) \? (.*) : (.*)", r"\2 if \1 else \3", self.index).replace("/", "//")
        indices = [eval(python, {"t": t}) for t in range(self.warps * WARP)]
        return [[i for i in indices[first:first + WARP] if i >= 0]
                for first in range(0, len(indices), WARP)]

    def counters(self):
        unit, size = COST[self.space]
        name = f"{self.space}_{self.kind}"
        ideal = sum(math.ceil(len(set(warp)) * TYPES[self.type][1] / size)
                    for warp in self.elements())
        return {f"{name}_requests": self.warps, f"{name}_{unit}": self.cost,
                f"{name}_{unit}_ideal": ideal}

    def statement(self):
        array = "x" if self.space == "global" else "s"
        return f"y[t] = {array}[i];" if self.kind == "load" else f"{array}[i] = {self.type}(1);"

    def source(self):
        length = max(self.elements()[0]) + 1
        fill = f"for (int k = t; k < {length}; k += 32) s[k] = {self.type}(k); barrier();"
        return f"""
            #version 450
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            layout(local_size_x = 32) in;
            layout(binding = 0) buffer X {{ {self.type} x[]; }};
            layout(binding = 1) buffer Y {{ {self.type} y[]; }};
            shared {self.type} s[{length}];
            void main() {{
                int t = int(gl_GlobalInvocationID.x);
                {fill if (self.space, self.kind) == ("shared", "load") else ""}
                int i = {self.index};
                if (i < 0)
                    return;
                {self.statement()}
            }}
        """


def all_accesses():
    yield from (Access("global", "load", *row, warps=32) for row in GLOBAL_STRIDES)
    yield from (Access("shared", "load", *row) for row in SHARED_STRIDES)
    wide = [("shared", type, index, *costs) for index, row in WIDE.items()
            for type, costs in (("double", row[:2]), ("vec4", row[2:]))]
    narrow = [(space, type, index, cost, store if (space, type) == ("shared", "f16vec4") else cost)
              for index, (sectors, wavefronts, store) in NARROW.items()
              for space, costs in (("global", sectors), ("shared", wavefronts))
              for types, cost in zip(NARROW_TYPES, costs) for type in types]
    for space, type, index, load, store in ONE_WARP + wide + narrow:
        yield Access(space, "load", type, index, load)
        yield Access(space, "store", type, index, store)


ACCESSES = {access: f"access{k}" for k, access in enumerate(dict.fromkeys(all_accesses()))}

TRANSPOSE = """
    #version 450
    layout(local_size_x = 32, local_size_y = 32) in;
    layout(binding = 0) readonly buffer X { float x[]; };
    layout(binding = 1) writeonly buffer Y { float y[]; };
    #ifdef WIDTH
    shared float tile[32][WIDTH];
    #endif
    void main() {
        uvec2 t = gl_LocalInvocationID.xy, corner = gl_WorkGroupID.xy * 32;
        float value = x[(corner.y + t.y) * 256 + corner.x + t.x];
    #ifdef WIDTH
        tile[t.y][t.x] = value;
        barrier();
        y[(corner.x + t.y) * 256 + corner.y + t.x] = tile[t.x][t.y];
    #else
        y[(corner.x + t.x) * 256 + corner.y + t.y] = value;
    #endif
    }
"""
TRANSPOSES = {"naive": {}, "tiled": {"WIDTH": 32}, "padded": {"WIDTH": 33}}

# Each runs as one workgroup of two warps, unless it says otherwise.
PRELUDE = """
    #version 450
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(local_size_x_id = 0) in;
    layout(binding = 0) buffer Bins { uint bins[]; };
    shared uint tally[4];
    struct Triple { uint8_t a, b, c; };
    shared Triple triples[44];
    void main() {
        uint t = gl_LocalInvocationID.x, v = 0;
"""
BY_HAND = {
    "barriers": """
        barrier(); // once
        for (int k = 0; k < 3; k++) {
            barrier(); // thrice
        }
    """,
    "atomics": """
        atomicAdd(bins[0], 1);
        atomicAdd(bins[t % 4], 1);
        atomicAdd(bins[t], 1);
        if (t < 5)
            atomicAdd(bins[1], 1);
        if (t < 4)
            tally[t] = 0;
        barrier();
        atomicMax(tally[t / 16], t);
    """,
    "branches": """
        if (t < 32)
            v += 1;
        if (t < 40)
            v += 2;
        if (t % 4 == 0)
            v += 3;
        else
            v += 4;
        for (uint k = 0; k < t % 4; k++)
            v += 5;
        bins[t] = v;
    """,
    "triples": """
        if (t < 2)
            triples[t * 42] = Triple(uint8_t(1), uint8_t(2), uint8_t(3));
    """,
    "nested": """
        if (t % 2 == 1) {
            if (t % 4 == 1) {
                if (t % 8 == 1)
                    v += 1;
                v += 2;
            }
            v += 3;
        }
        bins[t] = v;
    """,
}


class Report:
    """What `check` says of one lab, whose passes each have a shader of their own name."""

    def __init__(self, folder, buffers, passes):
        self.folder = folder
        lockstep = Lockstep(folder)
        for name, (source, _) in passes.items():
            lockstep.write(f"{name}.comp", source)
        lockstep.write("lab.yaml", json.dumps({
            "buffers": buffers,
            "passes": [{"compute": f"{name}.comp", **keys} for name, (_, keys) in passes.items()]}))
        result = lockstep.json("check", "lab.yaml")
        self.passes = {each["name"]: each for each in result["passes"]}
        self.all_hazards = result["hazards"]

    def total(self, name):
        return self.passes[name]["counters"]

    def line(self, name, text):
        """The counters of the one line that holds the text."""
        source = (self.folder / f"{name}.comp").read_text().splitlines()
        [number] = [k for k, line in enumerate(source, 1) if text in line]
        [line] = [line for line in self.passes[name]["lines"] if line["line"] == number]
        return line["counters"]

    def hazards(self, name):
        return [(each["kind"], each["severity"]) for each in self.all_hazards
                if Path(each["file"]).stem == name]


def pick(counters, names):
    """A line may leave out what it never does."""
    return {name: counters.get(name, 0) for name in names}


@pytest.fixture(scope="module")
def accesses(tmp_path_factory):
    """The report on every access of one type."""
    @functools.cache
    def of_type(type):
        buffers = {name: {"type": TYPES[type][0], "count": 32768} for name in "xy"}
        passes = {name: (access.source(), {"groups": access.warps})
                  for access, name in ACCESSES.items() if access.type == type}
        return Report(tmp_path_factory.mktemp("accesses"), buffers, passes)
    return of_type


@pytest.fixture(scope="module")
def transposes(tmp_path_factory):
    buffers = {"x": {"shape": [256, 256], "series": [0, 1]}, "y": {"shape": [256, 256]}}
    passes = {name: (TRANSPOSE, {"groups": [8, 8], "define": macros})
              for name, macros in TRANSPOSES.items()}
    return Report(tmp_path_factory.mktemp("transposes"), buffers, passes)


@pytest.fixture(scope="module")
def by_hand(tmp_path_factory):
    def kernel(name, groups=1, size=64):
        return PRELUDE + BY_HAND[name] + "}", {"groups": groups, "set": {"local_size_x": size}}

    passes = {name: kernel(name) for name in BY_HAND}
    passes["ragged"] = kernel("barriers", groups=5, size=72)
    passes["half_warp"] = kernel("nested", size=16)
    return Report(tmp_path_factory.mktemp("by_hand"), {"bins": {"type": "u32", "count": 64}},
                  passes)


@pytest.mark.parametrize("access", [
    pytest.param(each, marks=[pytest.mark.release] if each.type in ALIKE else [])
    for each in ACCESSES], ids=str)
def test_access(accesses, access):
    report, name, want = accesses(access.type), ACCESSES[access], access.counters()
    assert pick(report.total(name), want) == want
    assert pick(report.line(name, access.statement()), want) == want
    overlaps = access.kind == "store" and any(len(set(w)) < len(w) for w in access.elements())
    assert report.hazards(name) == ([("race", "warning")] if overlaps else [])


@pytest.mark.parametrize("name, load_sectors, store_sectors, load_wavefronts, store_wavefronts", [
    ("naive", 8192, 65536, 0, 0),
    ("tiled", 8192, 8192, 65536, 2048),
    ("padded", 8192, 8192, 2048, 2048),
])
def test_transpose(transposes, name, load_sectors, store_sectors, load_wavefronts,
                   store_wavefronts):
    want = {"global_load_sectors": load_sectors, "global_store_sectors": store_sectors,
            "shared_load_wavefronts": load_wavefronts, "shared_store_wavefronts": store_wavefronts}
    warps = 256 * 256 // WARP
    for kind in ("load", "store"):
        want[f"global_{kind}_requests"] = warps
        want[f"global_{kind}_sectors_ideal"] = 4 * warps
        want[f"shared_{kind}_requests"] = 0 if name == "naive" else warps
        want[f"shared_{kind}_wavefronts_ideal"] = 0 if name == "naive" else warps
    assert pick(transposes.total(name), want) == want
    assert transposes.hazards(name) == []


def test_the_kernels_counted_by_hand_are_sound(by_hand):
    assert by_hand.all_hazards == []


# Five workgroups of 72 have three warps each, the last with only 8 lanes.
@pytest.mark.parametrize("name, warps", [("barriers", 2), ("ragged", 15)])
def test_barriers_count_warps(by_hand, name, warps):
    assert by_hand.line(name, "// once")["barriers"] == warps
    assert by_hand.line(name, "// thrice")["barriers"] == 3 * warps
    assert by_hand.total(name)["barriers"] == 4 * warps


def test_each_byte_of_a_struct_is_in_its_own_word(by_hand):
    """Lane 0 stores bytes 0 to 2 and lane 1 bytes 126 to 128. Only the last two share a bank."""
    assert by_hand.line("triples", "triples[t")["shared_store_wavefronts"] == 1 + 1 + 2


ATOMICS = [
    ("bins[0]", 64, 2 * 31),
    ("bins[t % 4]", 64, 2 * 4 * 7),
    ("bins[t]", 64, 0),
    ("bins[1]", 5, 4),
    ("tally[t / 16]", 64, 2 * 2 * 15),
]


@pytest.mark.parametrize("text, lanes, collisions", ATOMICS)
def test_atomics_count_lanes(by_hand, text, lanes, collisions):
    want = {"atomics": lanes, "atomic_collisions": collisions}
    assert pick(by_hand.line("atomics", text), want) == want


def test_atomics_add_up(by_hand):
    want = {"atomics": sum(row[1] for row in ATOMICS),
            "atomic_collisions": sum(row[2] for row in ATOMICS)}
    assert pick(by_hand.total("atomics"), want) == want


@pytest.mark.parametrize("name, text, count", [
    ("branches", "if (t < 32)", 0),  # the warps differ, but each agrees with itself
    ("branches", "if (t < 40)", 1),
    ("branches", "if (t % 4 == 0)", 2),
    ("branches", "for (", 2 * 3),  # some lanes leave at k = 0, 1 and 2, and all the rest at 3
    ("nested", "if (t % 2 == 1)", 2),
    ("nested", "if (t % 4 == 1)", 2),
    ("nested", "if (t % 8 == 1)", 2),
])
def test_divergent_branches(by_hand, name, text, count):
    assert by_hand.line(name, text).get("divergent_branches", 0) == count


@pytest.mark.parametrize("name, count", [("barriers", 0), ("branches", 9), ("nested", 6)])
def test_divergent_branches_add_up(by_hand, name, count):
    assert by_hand.total(name)["divergent_branches"] == count


@pytest.mark.parametrize("name, text, lanes", [
    ("branches", "v += 1", 32),  # a warp that skips a line does not count against it
    ("branches", "v += 2", (32 + 8) / 2),
    ("branches", "v += 3", 8),
    ("branches", "v += 4", 24),
    ("branches", "v += 5", (24 + 16 + 8) / 3),
    ("branches", "bins[t] = v", 32),
    ("nested", "v += 1", 4),
    ("nested", "v += 2", 8),
    ("nested", "v += 3", 16),
    ("nested", "bins[t] = v", 32),
    ("half_warp", "bins[t] = v", 16),
])
def test_lane_efficiency(by_hand, name, text, lanes):
    assert by_hand.line(name, text)["lane_efficiency"] == pytest.approx(lanes / WARP)
