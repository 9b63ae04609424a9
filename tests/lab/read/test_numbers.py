"""A number that its type cannot hold is refused with its place, wherever a lab converts one."""
# One device is enough.

import re

import numpy as np
import pytest

KERNEL = """
    #version 450
    #extension GL_ARB_gpu_shader_int64 : require
    layout(local_size_x = 1) in;
    layout(constant_id = 0) const int64_t key = 0;
    layout(push_constant) uniform Params { float gain; };
    layout(binding = 0) buffer Y { float y[]; };
    void main() { y[0] = gain + float(key); }
"""
DRAW = "passes: [{draw: [a.vert, a.frag], vertices: 3, %s}]"


def run_lab(lockstep, text, *options, status):
    lockstep.write("k.comp", KERNEL)
    lockstep.write("a.vert", "#version 450\nvoid main() { gl_Position = vec4(0); }")
    lockstep.write("a.frag", "#version 450\nlayout(location = 0) out vec4 c;\n"
                   "void main() { c = vec4(1); }")
    lockstep.write("lab.yaml", text if "passes" in text else text + "\npasses: []")
    return lockstep("test", ".", "--device", "sim", *options, status=status, validate=False)


@pytest.mark.parametrize("text, words", [
    ("buffers: {x: {values: [1, 1e39]}}", "cannot hold 1e+39 (element 1)"),
    ("buffers: {x: {count: 1, fill: -3.5e38}}", "cannot hold -3.5e+38"),
    ("buffers: {x: {count: 9, series: [0, 1e38]}}", "(element 4)"),
    ("buffers: {x: {type: f64, count: 9, series: [0, 1e308]}}", "overflows 64 bits at element 2"),
    ("buffers: {x: {count: 9, random: [0, 1e39]}}", "cannot hold all of this range"),
    ("buffers: {x: {type: f32, file: large.npy}}", "cannot hold 1e+300 (element 1)"),
    ("buffers: {x: {type: f64, values: [1e999]}}", "up to about 1.8e308"),
    ("buffers: {x: {type: f64, values: [1e308 * 10]}}", "overflows a 64-bit float"),
    ("params: {p: [0.5, 9007199254740993]}", "would round 9007199254740993"),
    ("buffers: {y: {count: 1}}\npasses: [{compute: k.comp, threads: 1, set: {gain: 1e39}}]",
     "cannot hold 1e+39"),
    ("buffers: {y: {count: 1}}\n"
     "passes: [{compute: k.comp, threads: 1, set: {gain: 1, key: 9007199254740993}}]", "53 bits"),
    (DRAW % "define: {N: -3000000000}", "cannot hold -3000000000"),
    (DRAW % "clear: 1e39", "cannot hold 1e+39"),
    ("images: {h: {format: r16f}}\n" + DRAW % "target: h, clear: 70000", "r16f, which cannot"),
    ("buffers: {x: {values: [inf]}}\nexpect: [{buffer: x, equals: 1e39}]", "expected 1e+39"),
    ("buffers: {x: {values: [0, inf]}}\nexpect: [{buffer: x, equals: {file: large.npy}}]",
     "expected 1e+300 (element 1)"),
    ("buffers: {x: {type: i32, values: [3]}}\nexpect: [{buffer: x, equals: 2.6}]", "expected 2.6"),
    ("buffers: {x: {type: u32, count: 1}}\nexpect: [{buffer: x, equals: -1}]", "expected -1"),
])
def test_refused(lockstep, text, words):
    np.save(lockstep.folder / "large.npy", [0, 1e300])
    done = run_lab(lockstep, text, status=2)
    said = done.stdout + done.stderr
    assert words in said and re.search(r"(lab.yaml:\d+:\d+|large.npy): error", said), said


def test_what_fits_arrives_exactly(lockstep):
    lockstep.write("halves.txt", "2.3 3.7")
    run_lab(lockstep, """
        buffers:
          edge: {values: [3.4028235e38, inf, 1.0 / 0, 1e-50]}
          long: {type: i64, count: 2, series: [9007199254740993, 2.0]}
          small: {type: i32, values: [3]}
        images: {half: {file: halves.txt, format: r16f}}
        expect:
          - {buffer: edge, equals: [3.4028235e38, inf, inf, 0]}
          - {buffer: long, equals: [9007199254740993, 9007199254740995]}
          - {buffer: small, equals: 0.1 * 3 * 10}
          - {buffer: small, equals: 2.6, tolerance: {absolute: 0.5}}
          - {image: half, at: [0, 0], equals: 2.3}
        passes: []""", status=0)


def test_a_bound_is_not_rounded_into_reach(lockstep):
    done = run_lab(lockstep, """
        buffers:
          whole: {type: i32, values: [2]}
          real: {values: [inf]}
          parts: {type: i64, count: 4, fill: 4611686018427387904}
          total: {type: i64, count: 1}
        expect:
          - {buffer: whole, at_least: 2.4}
          - {buffer: real, at_most: 1e39}
          - {buffer: total, equals: {sum: parts}}
        passes: []""", status=1)
    assert len(re.findall(r"FAILED +(whole|real|total) is", done.stdout)) == 3, done.stdout
