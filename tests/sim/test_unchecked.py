"""What `check` says of its own limits: the lines that never ran, and the data that it made up."""
# One device is enough

import re
from pathlib import Path

import numpy as np
import pytest

HEAD = """#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Y { uint y[]; };
#define I gl_GlobalInvocationID.x
"""


def assert_marked_lines_are_unreached(lockstep, *arguments):
    """Those of the folder's shaders that end in `// never`, and no others."""
    marked = [(path.name, number) for path in sorted(lockstep.folder.iterdir())
              for number, line in enumerate(path.read_text().splitlines(), 1)
              if line.endswith("// never")]
    found = lockstep.json("check", *arguments)["unreached"]
    assert [(Path(each["file"]).name, each["line"]) for each in found] == marked


def test_each_kind_of_statement_that_never_ran_is_listed(lockstep):
    lockstep.write("lib.glsl", """
        uint halve(uint n) {
            if (n > 99)
                return 0; // never
            return n / 2;
        }
        uint on_offer() {
            return 1;
        }
    """)
    lockstep.write("k.comp", HEAD + """#include "lib.glsl"
        void forgotten() {
            y[0] = 1; // never
        #if 0
            y[0] = 2;
        #endif
        }
        void called_in_vain()
        {
            y[1] = 1; // never
        }
        void main() {
            bool is_far = I > 99;
            if (I >= 32) return;
            for (uint k = 0; k < 3; k++) {
                if (k < 9) {
                    if (k > 5)
                        break; // never
                }
                if (k == 1)
                    continue;
                if (is_far)
                {
                    called_in_vain(); // never
                    y[I] = halve(k); // never
                    return; // never
                }
                else
                    y[I] = halve(I);
            }
            switch (I / 16) {
            case 0: y[I]++; break;
            case 1:
                break;
            default:
                y[I]--; // never
            }
        }""")
    assert_marked_lines_are_unreached(lockstep, "k.comp", "--threads", 32)
    out = lockstep("check", "k.comp", "--threads", 32).stdout
    assert "not checked: 8 lines never ran: k.comp:10-17, 25, 31-33, 43; lib.glsl:3\n" in out


def test_lines_add_up_over_passes_frames_and_variants(lockstep):
    lockstep.write("a.comp", HEAD + """layout(push_constant) uniform P { uint frame; };
        void of_a_variant() { y[I] = 9; }
        void main() {
            if (frame == 0)
                y[I] = 1;
            if (frame == 5)
                y[I] = 2; // never
        #ifdef VARIANT
            of_a_variant();
        #endif
        }""")
    for name in "idle", "skipped":
        lockstep.write(f"{name}.comp", HEAD + "void main() {\ny[I] = 3; // never\n}")
    lockstep.write("lab.yaml", """
        frames: 2
        buffers: {y: {type: u32, count: 32}}
        passes:
          - {compute: a.comp, threads: 32}
          - {compute: a.comp, threads: 32, name: variant, define: {VARIANT: 1}}
          - {compute: idle.comp, threads: 0}
          - {repeat: 0, passes: [{compute: skipped.comp, threads: 32}]}
    """)
    assert_marked_lines_are_unreached(lockstep, "lab.yaml")


def test_a_line_that_only_another_schedule_reaches_has_run(lockstep):
    lockstep.write("k.comp", HEAD + """void main() {
        if (I % 32 == 0 && atomicAdd(y[0], 1) != I / 32)
            atomicMax(y[1], 0);
        }""")
    assert lockstep.json("check", "k.comp", "--threads", 128)["unreached"] == []
    in_order = lockstep.json("check", "k.comp", "--threads", 128, "--schedule", 0)
    assert len(in_order["unreached"]) == 1


def test_quick_lists_what_it_left_out(lockstep):
    lockstep.write("k.comp", HEAD + "void main() {\nif (I == 40)\ny[I] = 1; // never\n}")
    assert_marked_lines_are_unreached(lockstep, "k.comp", "--threads", 96, "--quick")
    assert "not checked" not in lockstep("check", "k.comp", "--threads", 96).stdout


@pytest.mark.parametrize("name, text", [
    ("a.vert", """#version 330 core
        layout(location = 0) in vec3 position;
        void main() {
            gl_Position = vec4(0, 0, 9, 1) + position.x;
        }"""),
    ("a.glsl", """void mainImage(out vec4 color, in vec2 at) {
            color = vec4(1);
            if (at.x > iResolution.x)
                color = vec4(0); // never
        }"""),
])
def test_locksteps_own_shaders_are_not_listed(lockstep, name, text):
    lockstep.write(name, text)
    assert_marked_lines_are_unreached(lockstep, name, "--size", "8x8")


def loose(lockstep, declaration, body):
    lockstep.write("k.comp", f"{HEAD}layout(binding = 1) {declaration}\nvoid main() {{\n{body}\n}}")
    return "k.comp", "--threads", 64


def data_of(lockstep, command, *arguments, name="x"):
    lockstep(command, *arguments, "--save", f"{name}=out.npy")
    return np.load(lockstep.folder / "out.npy")


@pytest.mark.parametrize("element, body, least, greatest, distinct", [
    ("float", "y[I] = floatBitsToUint(1 / x[I]);", -2, 2, 60),
    ("f16vec2", "y[I] = floatBitsToUint(log(x[I].x) + asin(x[I].y));", 1 / 32, 1, 60),
    ("double", "y[I] = uint(16 * x[I]);", 1 / 32, 1, 60),
    ("uint", "y[I] = x[x[I]];", 0, 63, 30),
    ("int8_t", "y[I] = 100 % x[I];", 1, 63, 30),
    ("uint64_t", "y[I] = 1u << x[I];", 0, 31, 20),
    ("int", "uint table[5] = uint[](1, 2, 3, 4, 5); y[I] = table[x[I]];", 0, 4, 5),
])
def test_made_up_data_is_varied_and_suits_its_use(lockstep, element, body, least, greatest,
                                                  distinct):
    arguments = loose(lockstep, f"buffer X {{ {element} x[]; }};", body)
    x = data_of(lockstep, "check", *arguments)
    assert least <= x.min() and x.max() <= greatest and len(np.unique(x)) >= distinct
    assert (x.min() < 0) == (least < 0)
    report = lockstep.json("check", *arguments)
    assert report["made_up"] == ["x"] and report["hazards"] == []


def test_made_up_data_is_seeded_and_only_for_checking(lockstep):
    arguments = loose(lockstep, "readonly buffer X { uint x[]; };", "y[I] = x[I];")
    first = data_of(lockstep, "check", *arguments)
    assert (data_of(lockstep, "check", *arguments, name="y") == first).all()
    assert (data_of(lockstep, "check", *arguments, "--seed", 1) != first).any()
    assert not data_of(lockstep, "run", *arguments, "--device", "sim").any()
    assert "made-up data: x; give your own with --load x=" in lockstep("check", *arguments).stdout
    np.save(lockstep.folder / "x.npy", np.zeros(64, np.uint32))
    assert "made_up" not in lockstep.json("check", *arguments, "--load", "x=x.npy")


@pytest.mark.parametrize("declaration, body, made_up", [
    ("buffer X { uint x[]; };", "x[I] += y[I];", ["y"]),
    ("buffer X { uint x[]; };", "y[I] = atomicAdd(x[I], 1);", None),
    ("buffer X { uint x[]; }; layout(binding = 1) buffer W { uint w[]; };", "w[I] = x[I];", None),
    ("buffer X { uint n; float x[]; };", "y[I] = uint(I < n && x[I] > 0);", ["X"]),
    ("buffer Unused { uint u; }; layout(buffer_reference) readonly buffer F { uint v[]; };"
     "layout(push_constant) uniform P { F x; };", "y[I] = x.v[I];", ["x"]),
])
def test_only_what_is_just_read_is_made_up(lockstep, declaration, body, made_up):
    assert lockstep.json("check", *loose(lockstep, declaration, body)).get("made_up") == made_up


def test_each_field_of_a_struct_is_made_up_as_its_type(lockstep):
    lockstep.write("k.comp", HEAD + """struct Body { vec3 at; uint next; float mass; };
        layout(binding = 1) buffer B { Body x[]; };
        void main() { y[I] = uint(length(x[x[I].next].at) > x[I].mass); }""")
    at, links = (data_of(lockstep, "check", "k.comp", "--threads", 64, name=f"x.{field}")
                 for field in ("at", "next"))
    assert (abs(at) >= 1 / 32).all() and (abs(at) <= 2).all()
    assert links.max() < 64 and len(np.unique(links)) > 30


@pytest.mark.parametrize("body, rests", [
    ("if (x[I] > y[0])\ny[0] = x[I];", True),  # not on zeros
    ("y[x[I]] = I;", True),  # not on a permutation
    ("y[I] = y[(I + 1) % 64] + x[I];", False),
    ("y[I + 1] = x[I];", False),
])
def test_a_hazard_says_whether_it_rests_on_made_up_data(lockstep, body, rests):
    arguments = loose(lockstep, "readonly buffer X { uint x[]; };", body)
    hazards = lockstep.json("check", *arguments, status=1)["hazards"]
    assert {(each.get("made_up_data", False), "made-up" in each["message"])
            for each in hazards} == {(rests, rests)}
    told = lockstep("check", *arguments, status=1).stderr
    assert bool(re.search("rests on made-up data.*--load", told)) == rests


@pytest.mark.parametrize("body, is_told", [("y[I] *= 2;", True), ("y[I] = 2;", False),
                                           ("atomicAdd(y[0], 1);", False)])
def test_an_array_that_is_worked_on_in_place_is_said_to_be_zeros(lockstep, body, is_told):
    lockstep.write("k.comp", HEAD + f"void main() {{ {body} }}")
    command = ["check", "k.comp", "--threads", 32]
    assert ("started as zeros: y; give" in lockstep(*command).stdout) == is_told
    assert lockstep.json(*command).get("zeros") == (["y"] if is_told else None)
    np.save(lockstep.folder / "y.npy", np.ones(32, np.uint32))
    assert "zeros" not in lockstep.json(*command, "--load", "y=y.npy")
