"""Buffers and members of 8, 16 and unsigned 64 bits. NumPy says what each must hold."""

import numpy as np
import pytest

HEAD = """#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 1) in;
"""
TYPES = {"f16": ("float16_t", np.float16), "i8": ("int8_t", np.int8), "u8": ("uint8_t", np.uint8),
         "i16": ("int16_t", np.int16), "u16": ("uint16_t", np.uint16),
         "u64": ("uint64_t", np.uint64)}


@pytest.fixture(autouse=True)
def has_types(need):
    need("float16", "int16", "int8", "int64", "storage16", "storage8")


def write_reverser(lockstep, glsl):
    lockstep.write("k.comp", HEAD + f"""
        layout(binding = 0) readonly buffer X {{ {glsl} x[]; }};
        layout(binding = 1) writeonly buffer Y {{ {glsl} y[]; }};
        void main() {{ uint i = gl_GlobalInvocationID.x; y[i] = x[x.length() - 1 - i]; }}""")


def extremes(dtype):
    """Seven, so that they fill no whole number of words."""
    if dtype == np.float16:
        return np.array([65504, -2.0**-24, 0.1, 1001, np.inf, -0.0, 1 / 3], dtype)
    info = np.iinfo(dtype)
    return np.array([info.min, info.max, info.max - 1, info.max // 2 + 2, 0, 1, 100], dtype)


@pytest.mark.parametrize("name", TYPES)
def test_loose_buffers_keep_every_bit_through_files(lockstep, name):
    glsl, dtype = TYPES[name]
    write_reverser(lockstep, glsl)
    x = extremes(dtype)
    np.save(lockstep.folder / "x.npy", x)
    lockstep("run", "k.comp", "--threads", 7, "--load", "x=x.npy", "--save", "y=y.csv")
    assert np.array_equal(np.loadtxt(lockstep.folder / "y.csv", dtype), x[::-1])
    lockstep("run", "k.comp", "--threads", 7, "--load", "x=y.csv", "--save", "y=y.npy")
    y = np.load(lockstep.folder / "y.npy")
    assert y.dtype == dtype and y.tobytes() == x.tobytes()


@pytest.mark.parametrize("glsl, stated", [("uint8_t", "u8"), ("int", "i32")])
def test_a_file_of_bytes_is_widened_unless_the_shader_reads_bytes(lockstep, glsl, stated):
    write_reverser(lockstep, glsl)
    np.save(lockstep.folder / "x.npy", np.array([1, 2, 255], np.uint8))
    lockstep.write("lab.yaml", f"""
        buffers: {{x: {{file: x.npy}}, y: {{type: {stated}, count: 3}}}}
        passes: [{{compute: k.comp, threads: 3}}]
        expect: [{{buffer: y, equals: [255, 2, 1]}}]""")
    lockstep("test", ".")


def test_members_of_every_kind_of_block(lockstep):
    lockstep.write("k.comp", HEAD + """
        layout(constant_id = 0) const float16_t a = 0.0hf;
        layout(constant_id = 1) const int8_t b = int8_t(0);
        layout(constant_id = 2) const uint16_t c = 0us;
        layout(push_constant) uniform P { uint8_t d; int16_t e; uint64_t f; int8_t g; };
        layout(binding = 0) uniform U { f16vec3 h; };
        struct Item { uint8_t tag; float16_t weight; };
        layout(binding = 1) buffer Items { Item items[]; };
        layout(binding = 2) buffer Y { float y[]; };
        layout(binding = 3) buffer Z { uint64_t z[]; };
        void main() {
            y[0] = a; y[1] = b; y[2] = c; y[3] = d; y[4] = e; y[5] = g; y[6] = h.z;
            y[7] = items[2].tag; y[8] = items[2].weight;
            z[0] = f;
        }""")
    lockstep.write("lab.yaml", f"""
        params: {{f: 0xFFFFFFFFFFFFFFFE}}
        buffers:
          items: {{count: 3, fields: {{tag: {{series: [253, 1]}}, weight: 0.3}}}}
          y: {{count: 9}}
          z: {{type: u64, count: 1}}
        passes:
          - compute: k.comp
            threads: 1
            set: {{a: 0.1, b: -128, c: 65535, d: 200, e: -300, g: -2, h: [1, 2, 2049]}}
        expect:
          - buffer: y
            equals: [{float(np.float16(0.1))}, -128, 65535, 200, -300, -2, 2048, 255,
                     {float(np.float16(0.3))}]
          - {{buffer: items, field: weight, equals: 0.3}}
          - {{buffer: z, equals: 18446744073709551614}}""")
    lockstep("test", ".")
    said = lockstep("test", ".", "--set", "f=18446744073709551615", status=1).stdout
    assert "is 18446744073709551615, expected 18446744073709551614" in said


def test_contents_are_rounded_as_numpy_does_and_stay_in_range(lockstep):
    halves = np.arange(0x7BFF, dtype=np.uint16).view(np.float16).astype(np.float64)
    middles = (halves[1:] + halves[:-1]) / 2
    reals = np.concatenate([middles, np.nextafter(middles, 0), -np.nextafter(middles, np.inf)])
    np.save(lockstep.folder / "reals.npy", reals)
    lockstep.write("lab.yaml", """
        buffers:
          rounded: {type: f16, file: reals.npy}
          below: {type: f16, count: 999, random: [-1.002, -1]}
          bytes: {type: i8, count: 9999, random: [-128, 127]}
          top: {type: u64, count: 99, random: [0xFFFFFFFFFFFFFFFD, 0xFFFFFFFFFFFFFFFF]}
          across: {type: u64, count: 3, series: [0x7FFFFFFFFFFFFFFF, 1]}
        passes: []""")
    names = ["rounded", "below", "bytes", "top", "across"]
    lockstep("run", ".", *(f"--save={name}={name}.npy" for name in names))
    rounded, below, signed, top, across = (np.load(lockstep.folder / f"{n}.npy") for n in names)
    assert rounded.tobytes() == reals.astype(np.float16).tobytes()
    assert set(below.tolist()) == {-1 - 2**-10, -1 - 2**-9}
    assert set(signed.tolist()) == set(range(-128, 128))
    assert set(top.tolist()) == {2**64 - 3, 2**64 - 2, 2**64 - 1}
    assert across.tolist() == [2**63 - 1, 2**63, 2**63 + 1]


@pytest.mark.parametrize("glsl, x, words", [
    ("float16_t", "{count: 4}", "is f32, and k.comp reads it as f16"),
    ("float", "{type: f16, count: 4}", "is f16, and k.comp reads it as f32"),
    ("uint8_t", "{file: x.npy}", "say `type: u8`"),
    ("uint8_t", "{type: u8, file: x.npy}", "'x' is u8, which cannot hold -1 (element 2)"),
    ("float16_t", "{type: f16, values: [65519, 65520]}", "cannot hold 65520 (element 1)"),
    ("int8_t", "{type: i8, count: 4, series: [126, 1]}", "cannot hold 128 (element 2)"),
    ("uint64_t", "{type: u64, count: 4, fill: 0x8000000000000001 + 1}", "ends at 2^63 - 1"),
])
def test_what_would_be_misread_or_changed_is_refused(lockstep, glsl, x, words):
    write_reverser(lockstep, glsl)
    np.save(lockstep.folder / "x.npy", np.array([1, 2, -1, 4], np.int8))
    lockstep.write("lab.yaml", f"buffers: {{x: {x}, y: {{like: x}}}}\n"
                   "passes: [{compute: k.comp, threads: 1}]")
    assert words in lockstep("run", ".", status=2).stderr


def test_halves_beside_other_members_are_not_read_from_floats(lockstep):
    lockstep.write("k.comp", HEAD + """
        layout(binding = 0) buffer X { float scale; float16_t rest[]; } x;
        void main() { x.rest[0] = float16_t(x.scale); }""")
    lockstep.write("lab.yaml", "buffers: {x: {count: 4}}\npasses: [{compute: k.comp, threads: 1}]")
    assert "give it 'fields'" in lockstep("run", ".", status=2).stderr


def test_who_wrote_one_half_of_a_word(lockstep):
    lockstep.write("k.comp", HEAD + """
        layout(binding = 0) buffer X { uint8_t tag; float16_t rest[]; };
        void main() { uint i = gl_GlobalInvocationID.x; rest[i] = float16_t(i / 10.0); }""")
    said = lockstep("check", "k.comp", "--threads", 5, "--who", "rest[3]").stdout
    assert said.count(" sets ") == 1 and "workgroup 3 sets rest[3] to 0.3\n" in said
