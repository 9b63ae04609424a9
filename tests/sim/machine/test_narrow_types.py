"""Halves and the float controls to the bit, against NumPy; and what `check` says of narrow types.

test_instructions.py compares every instruction on these types with a driver.
"""
# One device is enough

import numpy as np
import pytest

HEADER = """#version 450
#extension GL_EXT_debug_printf : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require
layout(local_size_x = 64) in;
"""
GLSL = {"float16": "float16_t", "float32": "float", "float64": "double", "int32": "int",
        "int64": "int64_t", "uint16": "uint16_t"}
# Each execution mode, and its capability.
MODES = {"preserve": (4459, 4464), "flush": (4460, 4465), "specials": (4461, 4466),
         "nearest": (4462, 4467), "truncate": (4463, 4468)}
HALVES = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
FINITE = HALVES[np.isfinite(HALVES)]


def mode(name, bits):
    number, capability = MODES[name]
    return (f'spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], '
            f"capabilities = [{capability}], {number}, {bits});\n")


def compute(lockstep, formulas, result, controls="", **operands):
    """Each formula's values, where an operand stands for one element of its array."""
    count = len(next(iter(operands.values())))
    source, options = HEADER + controls, []
    for binding, (name, values) in enumerate(operands.items(), 1):
        np.save(lockstep.folder / f"{name}.npy", values)
        options += ["--load", f"{name}s={name}.npy"]
        source += (f"layout(binding = {binding}) buffer In{binding} "
                   f"{{ {GLSL[values.dtype.name]} {name}s[]; }};\n#define {name} {name}s[i]\n")
    np.save(lockstep.folder / "y.npy", np.zeros((len(formulas), count), result))
    lockstep.write("k.comp", source + f"""
        layout(binding = 0) buffer Y {{ {GLSL[np.dtype(result).name]} y[]; }};
        void main() {{
            uint i = gl_GlobalInvocationID.x;
            if (i >= {count}) return;
            {" ".join(f"y[{k * count} + i] = {each};" for k, each in enumerate(formulas))}
        }}""")
    lockstep("run", "k.comp", "--device", "sim", "--threads", count, *options,
             "--load", "y=y.npy", "--save", "y=out.npy")
    return np.load(lockstep.folder / "out.npy").reshape(len(formulas), count)


def assert_same(got, want):
    """To the bit, but any NaN will do for another."""
    want = np.asarray(want, got.dtype)
    np.testing.assert_array_equal(got, want)
    np.testing.assert_array_equal(np.signbit(got) | np.isnan(got), np.signbit(want) | np.isnan(got))


def rounded(exact, dtype, how):
    with np.errstate(over="ignore"):
        near = np.asarray(exact).astype(dtype)
    is_beyond = (how == "truncate") & (abs(near.astype(np.longdouble)) > np.abs(exact))
    return np.where(is_beyond, np.nextafter(near, dtype(0)), near)


def near_ties(dtype):
    """Each midpoint of two halves and its neighbours, which a second rounding would get wrong."""
    steps = np.append(np.sort(FINITE[FINITE >= 0]), np.inf).astype(dtype)
    steps[-1] = 65536
    ties = (steps[1:] + steps[:-1]) / 2
    values = np.concatenate([ties, np.nextafter(ties, dtype(0)), np.nextafter(ties, dtype(1e9)),
                             np.array([0, 1e-30, 65536, 1e30, np.inf, np.nan], dtype)])
    return np.concatenate([values, -values])


def test_every_half_widens_exactly(lockstep):
    assert_same(compute(lockstep, ["double(a)", "double(float(a))"], np.float64, a=HALVES),
                [HALVES, HALVES])


@pytest.mark.parametrize("how", ["nearest", "truncate"])
@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int32, np.int64])
def test_a_conversion_to_a_half_rounds_once(lockstep, dtype, how):
    values = near_ties(dtype) if issubclass(dtype, np.floating) else np.append(
        np.arange(-70000, 70000, 3, dtype), np.iinfo(dtype).max).astype(dtype)
    [got] = compute(lockstep, ["float16_t(a)"], np.float16, mode(how, 16), a=values)
    assert_same(got, rounded(values.astype(np.float64), np.float16, how))


@pytest.mark.parametrize("how", ["nearest", "truncate"])
def test_arithmetic_on_halves_is_correctly_rounded(lockstep, how):
    a, b, c = np.random.RandomState(1).choice(FINITE[FINITE != 0], (3, 20000))
    got = compute(lockstep, ["a + b", "a - b", "a * b", "fma(a, b, c)", "a / b", "sqrt(abs(a))"],
                  np.float16, mode(how, 16) + mode("preserve", 16) + mode("specials", 16),
                  a=a, b=b, c=c)
    a, b, c = (each.astype(np.float64) for each in (a, b, c))
    fused = a * b + c
    is_exact = (fused - c == a * b) & (fused - a * b == c)
    assert_same(got[:3], rounded([a + b, a - b, a * b], np.float16, how))
    assert_same(got[3][is_exact], rounded(fused, np.float16, how)[is_exact])
    assert_same(got[4:], rounded([a / b, np.sqrt(abs(a))], np.float16, "nearest"))


@pytest.mark.parametrize("bits, how", [(32, "truncate"), (16, "nearest"), (64, "nearest")])
def test_a_rounding_mode_governs_one_width(lockstep, bits, how):
    random = np.random.RandomState(2)
    a, b = random.uniform(-9, 9, (2, 1000)).astype(np.float32)
    n = random.randint(-2**31, 2**31, 1000, np.int32)
    got = compute(lockstep, ["a + b", "a * b", "float(n)", "roundEven(a)"], np.float32,
                  mode("truncate", bits), a=a, b=b, n=n)
    a = a.astype(np.float64)
    assert_same(got, rounded([a + b, a * b, n, np.rint(a)], np.float32, how))


@pytest.mark.parametrize("how", ["flush", "preserve"])
@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_denormals(lockstep, dtype, how):
    tiny, glsl = np.finfo(dtype).tiny, GLSL[np.dtype(dtype).name]
    a = (np.array([-4, -2, -1, -0.5, 0.25, 1, 1.5, 2]) * tiny).astype(dtype)
    got = compute(lockstep, [f"a * {glsl}(0.5)", "-a", "a"], dtype,
                  mode(how, 8 * a.itemsize), a=a)
    want = np.array([a / 2, -a, a])
    if how == "flush":  # but a copy keeps every bit
        want[:2] *= abs(want[:2]) >= tiny
    assert_same(got, want)


@pytest.mark.parametrize("how", ["nearest", "truncate", "flush"])
def test_an_atomic_addition_follows_the_float_controls(lockstep, how):
    scale = np.finfo(np.float32).tiny if how == "flush" else 1
    a, b = (np.random.RandomState(3).uniform(-9, 9, (2, 500)) * scale).astype(np.float32)
    a, b = (np.where(abs(each) < scale, np.float32(scale), each) for each in (a, b))
    [got] = compute(lockstep, ["(atomicAdd(a, b), a)"], np.float32,
                    "#extension GL_EXT_shader_atomic_float : require\n" + mode(how, 32), a=a, b=b)
    want = rounded(a.astype(np.float64) + b, np.float32, "nearest" if how == "flush" else how)
    assert_same(got, want * (abs(want) >= np.finfo(np.float32).tiny))


def test_unpacking_flushes_denormal_halves(lockstep):
    [got] = compute(lockstep, ["unpackHalf2x16(uint(a)).x"], np.float32, mode("flush", 16),
                    a=np.array([1, 1023, 1024], np.uint16))
    assert_same(got, [0, 0, 2**-14])


def check(lockstep, body, declarations="", *options, status=0):
    """One workgroup of 64 invocations. The body is on line 10."""
    lockstep.write("k.comp", HEADER + f"""layout(binding = 0) buffer Y {{ uint y[]; }};
        {declarations}
        void main() {{ uint t = gl_LocalInvocationID.x;
        {body}
        }}""")
    return lockstep.json("check", "k.comp", "--threads", 64, *options, status=status)


def test_atomics_on_halves_leave_their_neighbours_alone(lockstep):
    result = check(lockstep, """if (t < 4) h[t] = 5.0hf;
        barrier();
        atomicAdd(h[1], 0.25hf); atomicMax(h[2], float16_t(t)); atomicMin(h[3], -float16_t(t));
        barrier();
        if (t == 0) debugPrintfEXT("%v4g", vec4(h[0], h[1], h[2], h[3]));""",
                   "shared float16_t h[4];")
    assert [each["text"] for each in result["prints"]] == ["5, 21, 63, -63"]


@pytest.mark.parametrize("declaration, write, read, unset", [
    ("shared uint8_t s[65];", "s[t] = uint8_t(t);", "s[t + 1]", "s[64]"),
    ("shared uint8_t s[64];", "if (t != 41) s[t] = uint8_t(t);", "s[t]", "s[41]"),
    ("shared f16vec2 s[64];", "s[t].x = 1.0hf;", "s[t].y", "s[0].y"),
    ("shared int16_t s[64];", "int16_t v; if (t != 7) v = 1s; s[t] = v;", "s[63 - t]", "v"),
    ("struct S { uint8_t a[3]; float b; } s;", "s.a[0] = s.a[2] = uint8_t(t);", "s.a[t % 3]",
     "s.a[1]"),
])
def test_one_unset_byte_is_found(lockstep, declaration, write, read, unset):
    [hazard] = check(lockstep, f"{write} barrier(); y[t] = uint({read});", declaration,
                     status=1)["hazards"]
    assert hazard["kind"] == "uninitialized" and f" {unset}" in hazard["message"]


def test_set_bytes_beside_unset_ones_are_sound(lockstep):
    assert check(lockstep, "s[t * 3] = uint8_t(t); barrier(); y[t] = s[189 - t * 3];",
                 "shared uint8_t s[190];")["hazards"] == []


# `n` is the first argument in the kernel that is sound, and the second in the one that is not.
@pytest.mark.parametrize("formula, sound, faulty, words", [
    ("uint8_t(1) << n", 7, 8, "1 << 8"),
    ("uint8_t(1) << n", 0, 256, "1 <<"),
    ("int16_t(-4) >> n", 15, 16, "-4 >> 16"),
    ("uint8_t(9) / uint8_t(n)", 1, 256, "9 / 0"),
    ("int8_t(n) % int8_t(3)", 127, 128, "-128 % 3"),
    ("int8_t(n) / int8_t(-1)", -127, -128, "-128 / -1"),
    ("int16_t(n) / int16_t(-1)", -128, -32768, "-32768 / -1"),
    ("uint8_t(float(n) + 0.5)", 255, 256, "uint8_t(256.5)"),
    ("int8_t(float(n) - 0.5)", -128, -129, "int8_t(-129.5)"),
    ("int16_t(float16_t(n))", 32752, 32768, "int16_t(327"),
    ("uint16_t(double(n))", 65535, 65536, "uint16_t(65536)"),
    ("sqrt(float16_t(n) * 0.5hf) > 1.0hf", 0, -3, "sqrt(-1.5)"),
    ("clamp(int8_t(0), int8_t(n), int8_t(5))", -100, 100, "clamp(0, 100, 5)"),
])
def test_undefined_results_at_each_width(lockstep, formula, sound, faulty, words):
    result = check(lockstep, f"{{ int n = {sound}; y[t] = uint({formula}); }}\n"
                             f"{{ int n = {faulty}; y[t] = uint({formula}); }}")
    [hazard] = result["hazards"]
    assert (hazard["kind"], hazard["line"]) == ("undefined", 11) and words in hazard["message"]


def test_prints_and_traces_show_narrow_values(lockstep):
    result = check(lockstep, """i8vec2 a = i8vec2(-3, t); uint8_t b = uint8_t(200 + t);
        float16_t h = float16_t(t) / 10.0hf;
        if (t == 1) debugPrintfEXT("%v2d %d %x %.3f %f", a, b, b, h, a.x);""", "", "--trace", 1)
    assert [each["text"] for each in result["prints"]] == ["-3, 1 201 c9 0.100 -3.000000"]
    assert [step["text"] for step in result["trace"][1:3]] == ["a = (-3, 1); b = 201", "h = 0.1"]


def test_a_draw_passes_narrow_values_between_its_stages(lockstep):
    """A picture that is the same, to a half's precision, whether its shaders have 16 bits or 32."""
    pictures = []
    for real, whole in ("f16vec", "int16_t"), ("vec", "int"):
        start = "#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
        lockstep.write("a.vert", start + f"""
            layout(location = 0) in {real}3 position;
            layout(location = 0) out Both {{ {real}2 shade[2]; flat {whole} number; }};
            void main() {{
                gl_Position = vec4(position, 1);
                shade[0] = position.xy; shade[1] = position.yx; number = {whole}(-7);
            }}""")
        lockstep.write("a.frag", start + f"""
            layout(location = 0) in Both {{ {real}2 shade[2]; flat {whole} number; }};
            layout(location = 0) out {real}4 color;
            void main() {{ color = {real}4(shade[0], shade[1].x, number); }}""")
        lockstep.write("lab.yaml", """
            images: {canvas: {size: [16, 16], format: rgba32f}}
            passes:
              - draw: [a.vert, a.frag]
                mesh: {position: [[-1, 1, 0.5], [3, 1, 0.5], [-1, -3, 0.5]]}
                target: canvas
        """)
        lockstep("run", "lab.yaml", "--device", "sim", "--save", "canvas=out.npy")
        pictures.append(np.load(lockstep.folder / "out.npy"))
    assert np.ptp(pictures[1][..., 0]) > 1.8 and (pictures[1][..., 3] == -7).all()
    assert_same(pictures[0], pictures[1].astype(np.float16))
