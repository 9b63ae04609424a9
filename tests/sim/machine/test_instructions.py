"""Each instruction gives on the simulator what it gives on a driver, or what NumPy says.

A family is one shader. Each of its cases is a line of GLSL whose last expression is recorded for
all 64 invocations. Operands come from buffers, so that the compiler cannot fold them. Integers must
be equal; floats must be within tolerance * (1 + |want|).
"""
# One device is enough

import functools
import re
from dataclasses import dataclass, field

import numpy as np
import pytest
import yaml
from PIL import Image

from conftest import Lockstep

THREADS, SCALARS = 64, 16
NOTHING, INTEGER, FLOAT, DOUBLE = range(4)

EXACT = 0
ROUNDING = 2e-5  # a few roundings, with some cancellation
ROUNDING_64 = 1e-12
APPROXIMATED = 1e-3  # Vulkan allows sin and cos an error of 2^-11, and their kin more
ROUNDING_16 = 0.02  # a few roundings of 2^-11 each, of numbers up to 32
FILTERED = 0.015  # drivers blend 8-bit texels with 8-bit weights, once for each axis and level

HEADER = """#version 450
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_atomic_float : enable
#extension GL_EXT_shader_atomic_int64 : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_shader_subgroup_extended_types_float16 : enable
#extension GL_EXT_shader_subgroup_extended_types_int16 : enable
#extension GL_EXT_shader_subgroup_extended_types_int8 : enable
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : enable
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
layout(set = 1, binding = 0) readonly buffer Reals { vec4 reals[]; };
layout(set = 1, binding = 1) readonly buffer Bits { uvec4 bits[]; };
layout(set = 1, binding = 2) writeonly buffer Result { uvec4 result[]; };
uint t, at;
void put(uint v) { result[at++] = uvec4(v, 0, 1, 0); }
void put(int v) { put(uint(v)); }
void put(bool v) { put(v ? 1u : 0u); }
void put(float v) { result[at++] = uvec4(floatBitsToUint(v), 0, 2, 0); }
#define VECTORS(T) \\
    void put(T##2 v) { put(v.x); put(v.y); } \\
    void put(T##3 v) { put(v.xy); put(v.z); } \\
    void put(T##4 v) { put(v.xyz); put(v.w); }
VECTORS(uvec) VECTORS(ivec) VECTORS(bvec) VECTORS(vec)
"""
MATRICES = "".join(
    f"void put(mat{columns}x{rows} m) {{ {' '.join(f'put(m[{k}]);' for k in range(columns))} }}\n"
    for columns in (2, 3, 4) for rows in (2, 3, 4))
OVERLOADS = {
    "float64": "void put(double v) { result[at++] = uvec4(unpackDouble2x32(v), 3, 0); }\n"
               "VECTORS(dvec)\n" + MATRICES.replace("mat", "dmat"),
    "int64": "void put(uint64_t v) { result[at++] = uvec4(unpackUint2x32(v), 1, 0); }\n"
             "void put(int64_t v) { put(uint64_t(v)); }\nVECTORS(u64vec) VECTORS(i64vec)\n",
    "float16": "void put(float16_t v) { put(float(v)); }\nVECTORS(f16vec)\n"
               + MATRICES.replace("mat", "f16mat"),
    **{f"int{n}": f"void put(uint{n}_t v) {{ put(uint(v)); }}\nVECTORS(u{n}vec)\n"
                  f"void put(int{n}_t v) {{ put(int(v)); }}\nVECTORS(i{n}vec)\n" for n in (8, 16)},
}
# a, b and c lie within +-4, and p within 0.25 to 4.25. u, v, i and j are any bits; s is 0 to 31.
OPERANDS = """
    vec4 a = reals[t], b = reals[t + 64], c = reals[t + 128], p = abs(c) + 0.25;
    uvec4 u = bits[t], v = bits[t + 64], s = bits[t + 128] % 32;
    ivec4 i = ivec4(u), j = ivec4(v);
"""


def operands():
    random = np.random.RandomState(1)
    reals = random.uniform(-4, 4, (3 * THREADS, 4)).astype(np.float32)
    bits = random.randint(0, 2**32, (3 * THREADS, 4), np.uint32)
    # The edges of the integers, and operands that are equal.
    bits[0], bits[1] = [0, 1, 2**31 - 1, 2**32 - 1], [2**31, 2**16, 2**32 - 2, 255]
    bits[THREADS + 2], reals[THREADS + 2, 0] = bits[2], reals[2, 0]
    return reals, bits


REALS, BITS = operands()


@dataclass
class Family:
    cases: dict  # from a line of GLSL to its tolerance
    declarations: str = ""
    setup: str = ""
    needs: tuple = ()
    buffers: dict = field(default_factory=dict)
    images: dict = field(default_factory=dict)
    step: dict = field(default_factory=lambda: {"groups": 1})
    size: str = "local_size_x = 64"
    index: str = "gl_LocalInvocationIndex"

    def shader(self):
        lines = [HEADER, MATRICES, *(OVERLOADS.get(need, "") for need in self.needs),
                 f"layout({self.size}) in;", self.declarations,
                 f"void main() {{\n    t = {self.index};", OPERANDS, self.setup]
        for number, case in enumerate(self.cases):
            before, semicolon, last = case.rpartition(";")
            lines.append(f"    {{ at = ({number * THREADS} + t) * {SCALARS}; "
                         f"{before}{semicolon} put({last}); }}")
        return "\n".join(lines) + "\n}\n"


def within(tolerance, text):
    """Cases are parted by new lines, or by two spaces."""
    return {case.strip(): tolerance for line in text.splitlines() for case in line.split("  ")
            if case.strip()}


def each(tolerance, form, names):
    return {form.replace("@", name): tolerance for name in names.split()}


def doubled(cases):
    """The same cases in doubles, on operands that use all 53 bits."""
    return {case.replace("bvec", "BVEC").replace("ivec", "IVEC").replace("vec", "dvec")
            .replace("BVEC", "bvec").replace("IVEC", "ivec").replace("mat", "dmat")
            .replace("dmatrix", "matrix"): tolerance and ROUNDING_64
            for case, tolerance in cases.items()}


DOUBLE_OPERANDS = """
    dvec4 A = a + b * 1e-9LF, B = b + a * 1e-9LF, C = c + a * 1e-9LF, P = p + a * 1e-9LF;
    #define a A
    #define b B
    #define c C
    #define p P
"""

ARITHMETIC = within(EXACT, """
    -a  abs(a)  sign(a)  floor(a)  ceil(a)  trunc(a)  round(a)  roundEven(floor(a) + 0.5)
    min(a, b)  max(a, b.x)  clamp(a, -p, p)  clamp(a, -1.0, 2.0)  step(a, b)  step(a.x, b)
    mix(a, b, lessThan(c, b))  a.x < 0.0 ? b : c  faceforward(a, b, c)  ldexp(a, ivec4(s) - 19)
    vec4 whole; modf(a, whole); whole  ivec4 e; frexp(a, e)  ivec4 e; frexp(a * 100.0, e); e
    isnan(a)  isinf(a)  a.x == b.x  a.x != b.x  a == b  a.xy != a.xy
    a.wzyx  a[s.x % 4]  vec4 r = a; r[s.x % 4] = b.x; r  vec4 r = a; r.zx = b.xy; r
    vec4(a.xy, b.z, 1)
""") | each(EXACT, "@(a, b)", "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual"
            ) | within(ROUNDING, """
    a + b  a - b  a * b  a / p  a * b.x  mod(a, p)  mod(a, -p.x)  fract(a)  fma(a, b, c)
    vec4 whole; modf(a, whole)  mix(a, b, fract(c))  mix(a, b, c.x)  smoothstep(-p, p, a)
    sqrt(p)  inversesqrt(p)  length(a)  length(a.x)  distance(a.xyz, b.xyz)  dot(a, b)
    dot(a.xy, b.xy)  cross(a.xyz, b.xyz)  normalize(a)  reflect(a, normalize(b))
    refract(normalize(a.xyz), normalize(b.xyz), p.x * 0.4)
""")

FUNCTIONS = each(APPROXIMATED, "@(a)", "sin cos atan sinh cosh tanh asinh exp exp2") | within(
    APPROXIMATED, """
    tan(a * 0.3)  asin(a * 0.25)  acos(a * 0.25)  atan(a, b)  acosh(p + 1.0)  atanh(a * 0.24)
    log(p)  log2(p)  pow(p, a)
""") | within(ROUNDING, "radians(a)  degrees(a)")
TRANSCENDENTAL = FUNCTIONS | within(EXACT, """
    isinf(uintBitsToFloat(u & 0x80000000u | 0x7f800000u))  isnan(uintBitsToFloat(u | 0x7fc00000u))
    lessThan(a, uintBitsToFloat(u | 0x7fc00000u))  notEqual(a, uintBitsToFloat(u | 0x7fc00000u))
""")

# m is far from singular, so that its inverse is well conditioned.
MATRIX_SETUP = "mat4 n = mat4(a, b, c, p), m = n * 0.25 + mat4(5);"
MATRIX = within(EXACT, """
    transpose(n)  transpose(mat2x3(n))  mat4(mat3x2(n))  mat3(a.x)  n[s.x % 4]  -mat2(n)
    n[s.x % 4][s.y % 4]  mat3 r = mat3(n); r[s.x % 3] = p.xyz; r  mat2(a) == mat2(a.xyz, b.x)
""") | within(ROUNDING, """
    m * n  m * a  a * m  mat2x3(n) * a.xy  a.xyz * mat2x3(n)  mat2x3(n) * mat4x2(m)
    mat3x2(n) * a.x  mat2(m) + mat2(n)  mat2(n) / p.x  matrixCompMult(mat3x2(m), mat3x2(n))
    outerProduct(a.xyz, b.xy)  outerProduct(a.xy, b)
    determinant(mat2(m))  determinant(mat3(m))  determinant(m)
    inverse(mat2(m))  inverse(mat3(m))  inverse(m)
""")

INTEGERS = within(EXACT, """
    u + v  u - v  u * v  u / (v >> s | 1u)  u % (v >> s | 1u)  i + j  i - j  i * j  -i
    i / (ivec4(s) + 1)  i / (-2 - ivec4(s))  abs(i >> 1) % (ivec4(s) + 1)  u & v  u | v  u ^ v  ~u
    u << s  u >> s  i << s  i >> s  abs(i >> 1)  sign(i)  min(u, v)  max(u, v)  min(i, j)  max(i, j)
    clamp(u, v >> 2, v)  clamp(i, -abs(j >> 1), abs(j >> 1))  mix(i, j, lessThan(a, b))
    equal(u, v)  notEqual(i, j)  u == v
""") | each(EXACT, "@(u, v)", "lessThan lessThanEqual greaterThan greaterThanEqual") | each(
    EXACT, "@(i, j)", "lessThan lessThanEqual greaterThan greaterThanEqual")

BITS_AND_BOOLEANS = within(EXACT, """
    uvec4 carry; put(uaddCarry(u, v, carry)); carry  uvec4 less; put(usubBorrow(u, v, less)); less
    uvec4 high, low; umulExtended(u, v, high, low); put(high); low
    ivec4 high, low; imulExtended(i, j, high, low); put(high); low
    bitfieldExtract(u, int(s.x) / 2, int(s.y) / 2)  bitfieldExtract(i, int(s.x) / 2, int(s.y) / 2)
    bitfieldInsert(u, v, int(s.x) / 2, int(s.y) / 2)  bitfieldExtract(i, int(s.x), 32 - int(s.x))
    bitfieldInsert(u, v, int(s.x), 32 - int(s.x))
    bitfieldReverse(u)  bitCount(u)  findLSB(u << s)  findMSB(u >> s)  findMSB(i >> s)
    any(lessThan(a, b))  all(lessThan(a.xy, b.xy))  not(lessThan(a, b))  a.x < 0.0 ^^ b.x < 0.0
    a.x < 0.0 && b.x < 0.0  a.x < 0.0 || b.x < 0.0  equal(lessThan(a, b), lessThan(a, c))
""")

CONVERSIONS = within(EXACT, """
    ivec4(a * 1000.0)  uvec4(p * 1e9)  vec4(i >> 8)  vec4(u >> 8)  bvec4(s & 1u)  bvec4(trunc(a))
    vec4(lessThan(a, b))  ivec4(lessThan(a, b))  floatBitsToInt(a)  floatBitsToUint(a)
    intBitsToFloat(i & 0x807fffff | 0x40000000)
    packUnorm4x8(a * 0.5)  packSnorm4x8(a * 0.5)  packUnorm2x16(a.xy * 0.5)
    packSnorm2x16(a.xy * 0.5)
    packHalf2x16(floor(a.xy * 256.0) / 64.0)  unpackHalf2x16(u.x & 0xbfffbfffu | 0x04000400u)
""") | within(ROUNDING, """
    vec4(i)  vec4(u)  unpackUnorm4x8(u.x)  unpackSnorm4x8(u.x)  unpackUnorm2x16(u.x)
    unpackSnorm2x16(u.x)
""") | within(APPROXIMATED, "unpackHalf2x16(packHalf2x16(a.xy))")

WIDE_OPERANDS = """
    u64vec4 U = u64vec4(u) << 32 | u64vec4(v.yzwx), V = u64vec4(v) << 32 | u64vec4(u.yzwx);
    i64vec4 I = i64vec4(U), J = i64vec4(V);
    u64vec4 S = u64vec4(s * 2 + u % 2);
"""
WIDE_CONVERSIONS = within(EXACT, """
    i64vec4(i)  u64vec4(u)  u64vec4(i)  ivec4(I)  uvec4(U)  i64vec4(a * 1e15)  u64vec4(p * 4e18)
    bvec4(S & 1ul)  i64vec4(lessThan(a, b))  packInt2x32(i.xy)  unpackInt2x32(I.x)
    packUint2x32(u.xy)  dvec4(a)  dvec4(i)  dvec4(u)
    ivec4(dvec4(a) * 1e8LF)  uvec4(dvec4(p) * 1e9LF)
    i64vec4(dvec4(a) * 1e18LF)  u64vec4(dvec4(p) * 4e18LF)  doubleBitsToInt64(dvec4(a))
    uint64BitsToDouble(U >> 12 | 0x4000000000000000ul)
    packDouble2x32(uvec2(u.x, v.x >> 12 | 1u << 30))
    isinf(packDouble2x32(uvec2(0, u.x & 1u << 31 | 0x7ff00000u)))
    isnan(packDouble2x32(uvec2(u.x, 0x7ff80000u)))
""") | within(ROUNDING, "vec4(I)  vec4(U)  vec4(dvec4(a) / 3.0LF)") | within(
    ROUNDING_64, "dvec4(I)  dvec4(U)")

NARROW = ("float16", "int16", "int8", "storage16", "storage8")
HALF_OPERANDS = """
    f16vec4 A = f16vec4(a), B = f16vec4(b), C = f16vec4(c), P = f16vec4(p);
""" + "".join(f"#define {name} {name.upper()}\n" for name in "abcp")


def halved(cases):
    """The same cases in halves."""
    return {re.sub(r"\d+\.\d+", r"\g<0>hf", re.sub(r"\b(vec|mat)(?=\d)", r"f16\1", case)):
            tolerance and ROUNDING_16 for case, tolerance in cases.items()}


def narrow_integers(n):
    """The integers' cases at n bits. A plain literal would make them ints again."""
    cases = [re.sub(r"\b(\d)\b", rf"int{n}_t(\1)", case).replace("1u", f"uint{n}_t(1)")
             .replace("ivec4", f"i{n}vec4") for case in INTEGERS]
    return Family(dict.fromkeys(cases, EXACT), needs=(f"int{n}",), setup=f"""
        u{n}vec4 U = u{n}vec4(u), V = u{n}vec4(v), S = u{n}vec4(s % {n});
        i{n}vec4 I = i{n}vec4(i), J = i{n}vec4(j);
    """ + "".join(f"#define {name} {name.upper()}\n" for name in "uvijs"))


NARROW_INTEGERS = ["u8vec4", "i8vec4", "u16vec4", "i16vec4"]
NARROW_CONVERSIONS = {
    f"{to}({source}(u))": EXACT for source in NARROW_INTEGERS
    for to in (*NARROW_INTEGERS, "i64vec4", "u64vec4", "vec4", "dvec4", "bvec4") if to != source
} | each(EXACT, "@(p * 25.0)", " ".join(NARROW_INTEGERS)) | within(EXACT, """
    i8vec4(f16vec4(floor(a * 30.0)))  i16vec4(dvec4(a) * 8e3LF)  ivec4(f16vec4(floor(a * 99.0)))
    f16vec4(i8vec4(i))  f16vec4(u8vec4(u))  f16vec4(i >> 21)  f16vec4(lessThan(a, b))
    unpack8(u.x)  unpack8(i.x)  unpack8(uint16_t(u.x))  unpack16(u.x)  unpack16(pack64(u.xy))
    pack16(u8vec2(u))  pack32(u8vec4(u))  pack32(i8vec4(i))  pack32(i16vec2(i))  pack64(u16vec4(u))
    packFloat2x16(f16vec2(i8vec2(i)))  unpackFloat2x16(u.x & 0xbfffbfffu | 0x04000400u)
    float16BitsToInt16(f16vec4(i8vec4(i)))  uint16BitsToFloat16(u16vec4(u & 0xbfffu | 0x400u))
    u8vec4(u) << s % 8  i16vec4(i) >> u8vec4(s % 16)  u << u8vec4(s)  a[uint8_t(s.x % 4)]
    int r = 9; switch (int(int8_t(i.x) >> 6)) { case -2: r = 1; break; case 1: r = 2; break; }; r
    texelFetch(picture, i16vec2(s.xy % 8), 0).x > 0.5
""") | within(APPROXIMATED, "f16vec4(a)  f16vec4(dvec4(a))  f16vec4(i16vec4(i))")

# No two of their bytes make a half that is NaN or denormal.
NARROW_WORDS = np.resize(BITS.ravel()[8:], 900) & 0xb7b7b7b7 | 0x08080808


def narrow_layouts(rules):
    """Narrow members between wide ones, in each kind of memory."""
    return Family(within(EXACT, """
        block.first  block.bytes[t % 5]  block.triple  block.word  block.halves[t % 3]  block.turn
        block.turn[t % 2][t % 3]  block.rest.length()  show(block.rest[t % 9]); t
        Mixed own[3]; for (int k = 0; k < 3; k++) own[k] = block.rest[k]; show(own[t % 3]); t
        Mixed own = made; own.tail[t % 3] = int8_t(j.x); own.pair[t % 2] = 2.0hf; show(own); t
        written[t] = made; written[t].tail[t % 3]++; show(written[t]); t
        tile[t] = made; barrier(); show(tile[63 - t]); t
        bytes[t] = uint8_t(u.x); barrier(); bytes[t ^ 1]
        shorts[t] = i16vec3(i); barrier(); shorts[t ^ 1]
        block.rest[uint8_t(t + 100)].word
    """), f"""
        struct Mixed {{ uint8_t head; f16vec2 pair; int8_t tail[3]; uint word; int16_t last; }};
        layout(binding = 0, {rules}) readonly buffer Block {{
            int8_t first; uint8_t bytes[5]; u8vec3 triple; uint word; float16_t halves[3];
            f16mat2x3 turn; Mixed rest[];
        }} block;
        layout(binding = 1, {rules}) buffer Written {{ Mixed written[]; }};
        shared uint8_t bytes[64];
        shared i16vec3 shorts[64];
        shared Mixed tile[64];
        void show(Mixed m) {{
            put(m.head); put(m.pair); put(m.tail[0]); put(m.tail[1]); put(m.tail[2]); put(m.word);
            put(m.last);
        }}
    """, """
        Mixed made = Mixed(uint8_t(u.x), f16vec2(i.xy >> 24),
                           int8_t[](int8_t(i.y), int8_t(i.z), int8_t(i.w)), v.x, int16_t(j.y));
    """, NARROW, buffers={
        "block": {"type": "u32", "values": NARROW_WORDS.tolist()},
        "written": {"count": THREADS, "fields": {"head": 0}}})


def layouts(rules):
    """One block under some layout rules; each word of its buffer holds its own number."""
    # A lab refuses padded arrays of numbers at the top of a block, so these lie in a struct.
    block = """{ float first; vec3 triple; float after; Arrays arrays; mat3 columns;
                 layout(row_major) mat2x3 rows; Inner inner[2]; Inner rest[]; }"""
    return Family(within(EXACT, """
        block.first  block.triple  block.after  block.arrays.pairs[t % 3]  block.columns
        block.columns[t % 3]  block.columns[t % 3][t / 3 % 3]  block.rows  block.rows[t % 2]
        block.rows[t % 2][t % 3]  block.rows * vec2(t, 1)  block.inner[t % 2].tail[t / 2 % 2]
        block.arrays.grid[t % 2][t % 3]  block.rest[t % 4].middle  block.rest.length()
        block.arrays.pairs.length()
        Inner copy = block.rest[t % 4]; put(copy.head); put(copy.middle); copy.tail[1]
        float copy[2][3] = block.arrays.grid; copy[t % 2][t % 3]
        block.inner[0] == block.inner[t % 2]
        written[t].inner = Inner(a.x, b.xyz, float[](c.x, c.y)); written[t].inner.tail[t % 2]
        written[t].rows = mat2x3(a.xyz, b.xyz); written[t].rows[t % 2] = c.xyz; written[t].rows
        written[t].inner.middle.zx = p.xy; written[t].inner.middle
    """), f"""
        struct Inner {{ float head; vec3 middle; float tail[2]; }};
        struct Arrays {{ vec2 pairs[3]; float grid[2][3]; }};
        struct Outer {{ Inner inner; mat2x3 rows; }};
        layout(binding = 0, {rules}) readonly buffer Block {block} block;
        layout(binding = 1, {rules}, row_major) buffer Written {{ Outer written[]; }};
    """, buffers={"block": {"type": "f32", "count": 256, "series": [1, 1]},
                  "written": {"type": "f32", "count": THREADS * 32}})


def atomics(form, names, cell, operand):
    """On a cell of its own, an invocation sees the old value and the new."""
    return each(EXACT, f"{cell} = {operand}.x; put({form}({cell}, {operand}.y)); {cell}", names)


def contended(names, cells, operand):
    """Eight invocations to a cell; these operations give one result in any order."""
    return each(EXACT, f"meet(); {cells}[t] = {operand}.x; meet(); atomic@({cells}[t % 8], "
                f"{operand}.y); meet(); put({cells}[t]); meet(); t", names)


def atomics_on(types, names):
    cases, declarations = {}, "void meet() { memoryBarrierBuffer(); barrier(); }\n"
    buffers = {}
    for number, (glsl, in_lab, operand) in enumerate(types):
        declarations += (f"shared {glsl} shared_{glsl}[64];\nlayout(binding = {number}) coherent "
                         f"buffer Cells{number} {{ {glsl} buffer_{glsl}[]; }};\n")
        buffers[f"buffer_{glsl}"] = {"type": in_lab, "count": THREADS}
        for cells in f"buffer_{glsl}", f"shared_{glsl}":
            cell = f"{cells}[t]"
            cases |= atomics("atomic@", names + " Exchange", cell, operand)
            if glsl != "float":
                cases[f"{cell} = {operand}.x; put(atomicCompSwap({cell}, {operand}[t % 2], "
                      f"{operand}.z)); {cell}"] = EXACT
            cases |= contended(names, cells, operand)
    return {"cases": cases, "declarations": declarations, "buffers": buffers}


ATOMICS = "Add Min Max And Or Xor"
IMAGE_ATOMICS = {}
for image, value in ("unsigned_cells", "u"), ("signed_cells", "i"):
    IMAGE_ATOMICS |= each(EXACT, f"imageStore({image}, own, {value}); put(imageAtomic@({image}, own"
                          f", {value}.y)); imageLoad({image}, own).x", ATOMICS + " Exchange")
    IMAGE_ATOMICS[f"imageStore({image}, own, {value}); put(imageAtomicCompSwap({image}, own, "
                  f"{value}[t % 2], {value}.z)); imageLoad({image}, own).x"] = EXACT

# The lab's name of a format, GLSL's, a value to store, and a tolerance of one step of the format.
FORMATS = [
    ("rgba8", "rgba8", "a * 0.4", 1 / 255), ("r8", "r8", "a * 0.4", 1 / 255),
    ("rg8", "rg8", "a * 0.4", 1 / 255), ("r16f", "r16f", "a", 2**-10),
    ("rgba16f", "rgba16f", "a", 2**-10), ("r32f", "r32f", "a", EXACT),
    ("rg32f", "rg32f", "a", EXACT), ("rgba32f", "rgba32f", "a", EXACT),
    ("r32u", "r32ui", "u", EXACT), ("rgba32u", "rgba32ui", "u", EXACT),
    ("r32i", "r32i", "i", EXACT), ("rg32i", "rg32i", "i", EXACT),
]


def storage_images(formats):
    cases, declarations, images = {}, "", {}
    for number, (name, glsl, value, tolerance) in enumerate(formats):
        prefix = value if value in ("u", "i") else ""
        declarations += f"layout(binding = {number}, {glsl}) uniform {prefix}image2D as_{name};\n"
        images[f"as_{name}"] = {"size": [16, 4], "format": name}
        cases[f"imageStore(as_{name}, own, {value}); imageLoad(as_{name}, own)"] = tolerance
    cases[f"imageSize(as_{name})"] = EXACT
    return Family(cases, declarations, "ivec2 own = ivec2(t % 16, t / 16);", images=images)


# uv runs from -2 to 2, and keeps clear of the edges and centres of texels, where a nearest texel
# or a gathered four would hang on rounding.
SAMPLING = """
    vec2 uv = (floor(a.xy * 16.0) + 0.37) / 32.0;
    ivec2 texel = ivec2(s.xy % 8);
    float level = float(s.z % 4);
"""


def samplers(cases, images, kind="sampler2D"):
    return Family(cases, "".join(f"layout(binding = {number}) uniform {kind} {name};\n"
                                 for number, name in enumerate(images)), SAMPLING, images=images)


WRAPPED = {f"{how}_{wrap}": {"file": "face0.png", "filter": how, "wrap": wrap}
           for how in ("nearest", "linear") for wrap in ("repeat", "clamp", "mirror", "border")}
FACES = [f"face{k}.png" for k in range(6)]

SUBGROUP_SETUP = """
    uint lane = gl_SubgroupInvocationID;
    bool odd = u.x % 2 == 1;
    uvec4 ballot = subgroupBallot(odd);
"""
SCANS = ["subgroup", "subgroupInclusive", "subgroupExclusive"]
REDUCTIONS = {
    f"{scan}{name}({operand})": ROUNDING for scan in SCANS for operand, names in [
        ("u.x", "Add Mul Min Max And Or Xor"), ("i.xy", "Add Min Max"), ("a.x", "Add Mul Min Max"),
        ("odd", "And Or Xor")] for name in names.split()}

FAMILIES = {
    "float": Family(ARITHMETIC | TRANSCENDENTAL),
    "double": Family(doubled(ARITHMETIC), setup=DOUBLE_OPERANDS, needs=("float64",)),
    "matrix": Family(MATRIX, setup=MATRIX_SETUP),
    "double_matrix": Family(doubled(MATRIX), needs=("float64",),
                            setup=DOUBLE_OPERANDS + MATRIX_SETUP.replace("mat", "dmat")),
    "integer": Family(INTEGERS | BITS_AND_BOOLEANS | CONVERSIONS),
    "int64": Family(
        {case.replace("ivec4", "i64vec4"): EXACT for case in INTEGERS}, needs=("int64",),
        setup=WIDE_OPERANDS + "".join(f"#define {name} {name.upper()}\n" for name in "uvijs")),
    "wide_conversion": Family(WIDE_CONVERSIONS, setup=WIDE_OPERANDS, needs=("float64", "int64")),
    "half": Family(halved(ARITHMETIC | FUNCTIONS), setup=HALF_OPERANDS, needs=NARROW),
    "half_matrix": Family(halved(MATRIX), needs=NARROW, setup=HALF_OPERANDS + MATRIX_SETUP.replace(
        "mat", "f16mat").replace("0.25", "0.25hf")),
    "int8": narrow_integers(8),
    "int16": narrow_integers(16),
    "narrow_conversion": Family(
        NARROW_CONVERSIONS, "layout(binding = 0) uniform sampler2D picture;",
        needs=(*NARROW, "float64", "int64"), images={"picture": {"file": "face0.png"}}),
    **{f"narrow_{rules}": narrow_layouts(rules) for rules in ("std430", "scalar")},
    "narrow_wiring": Family(within(EXACT, """
        SMALL  SHORT  HALF  WRAPPED  WIDENED  int own[SIZE]; own.length()  tiny  tint  step16
    """), """
        layout(constant_id = 1) const int8_t SMALL = int8_t(-2);
        layout(constant_id = 2) const uint16_t SHORT = 2us;
        layout(constant_id = 3) const float16_t HALF = 1.0hf;
        const uint16_t WRAPPED = SHORT * SHORT;
        const int WIDENED = int(SMALL), SIZE = int(SHORT >> 13);
        layout(binding = 0) uniform Look { uint8_t tiny; f16vec3 tint; };
        layout(push_constant) uniform Push { i16vec2 step16; };
    """, needs=NARROW, step={"groups": 1, "set": {
        "SMALL": -100, "SHORT": 60000, "HALF": 0.1, "tiny": 200, "tint": [0.5, -3, 1000],
        "step16": [-300, 7]}}),
    **{rules: layouts(rules) for rules in ("std140", "std430", "scalar")},
    "wiring": Family(within(EXACT, """
        COUNT  TWICE  SCALE  FLIP ? a : b  KEPT  gl_WorkGroupSize  tile.length()
        COUNT > 4 && !FLIP  -COUNT / 2 + (COUNT << 3 ^ 1) % 7
        int own[TWICE]; for (int k = 0; k < TWICE; k++) own[k] = i.x + k; own[s.x % TWICE]
        tile[t * COUNT + 4] = u.x; barrier(); tile[(63 - t) * COUNT + 4]
        turn  tint  weights[t % 3]  enabled  shift  offsets[t % 2]
        parts[0].part[t]  parts[1].part[t]  parts[COUNT - 4].part.length()
    """) | within(FILTERED, """
        textureLod(pictures[0], vec2(0.3), 0)  texelFetch(pictures[1], ivec2(s.xy % 8), 0)
    """), """
        layout(constant_id = 1) const int COUNT = 2;
        layout(constant_id = 2) const float SCALE = 1.0;
        layout(constant_id = 3) const bool FLIP = false;
        layout(constant_id = 4) const uint KEPT = 9;
        const int TWICE = 2 * COUNT;
        shared uint tile[gl_WorkGroupSize.x * COUNT];
        layout(binding = 0) uniform Look { mat2 turn; vec3 tint; float weights[3]; bool enabled; };
        layout(push_constant) uniform Push { int shift; vec2 offsets[2]; };
        layout(binding = 1) readonly buffer Part { float part[]; } parts[2];
        layout(binding = 2) uniform sampler2D pictures[2];
    """, size="local_size_x_id = 0", buffers={
        "low": {"count": 64, "series": [0, 1]}, "high": {"count": 70, "series": [100, 1]},
    }, images={"one": {"file": "face0.png"}, "two": {"file": "face1.png"}}, step={
        "groups": 1,
        "bind": {"parts[0]": "low", "parts[1]": "high", "pictures[0]": "one", "pictures[1]": "two"},
        "set": {"local_size_x": 64, "COUNT": 5, "SCALE": 2.5, "FLIP": True, "enabled": True,
                "turn": [[1, 2], [3, 4]], "tint": [5, 6, 7], "weights": [8, 9, 10], "shift": -3,
                "offsets": [[11, 12], [13, 14]]}}),
    "indirect": Family(
        each(EXACT, "gl_@", "NumWorkGroups WorkGroupID WorkGroupSize LocalInvocationID "
             "GlobalInvocationID LocalInvocationIndex"),
        size="local_size_x = 4, local_size_y = 2, local_size_z = 2",
        index="(gl_WorkGroupID.z * 2 + gl_WorkGroupID.y) * 16 + gl_LocalInvocationIndex",
        buffers={"counts": {"type": "u32", "values": [1, 2, 2]}},
        step={"groups": {"buffer": "counts"}}),
    "atomic": Family(**atomics_on([("uint", "u32", "u"), ("int", "i32", "i")], ATOMICS)),
    "atomic_64": Family(
        **atomics_on([("uint64_t", "i64", "U"), ("int64_t", "i64", "I")], ATOMICS),
        setup=WIDE_OPERANDS, needs=("int64", "int64_atomics")),
    # Whole numbers add exactly in any order.
    "atomic_float": Family(**atomics_on([("float", "f32", "whole")], "Add"),
                           setup="vec4 whole = floor(a * 100.0);", needs=("float_atomics",)),
    "atomic_image": Family(IMAGE_ATOMICS, """
        layout(binding = 0, r32ui) coherent uniform uimage2D unsigned_cells;
        layout(binding = 1, r32i) coherent uniform iimage2D signed_cells;
    """, "ivec2 own = ivec2(t % 8, t / 8);", images={
        "unsigned_cells": {"size": [8, 8], "format": "r32u"},
        "signed_cells": {"size": [8, 8], "format": "r32i"}}),
    "atomic_float_image": Family(within(EXACT, """
        imageStore(sums, own, whole); put(imageAtomicAdd(sums, own, whole.y)); imageLoad(sums, own)
        put(imageAtomicExchange(sums, own, whole.z)); imageLoad(sums, own)
    """), """
        layout(binding = 0, r32f) coherent uniform image2D sums;
    """, "ivec2 own = ivec2(t % 8, t / 8); vec4 whole = floor(a * 100.0);", images={
        "sums": {"size": [8, 8], "format": "r32f"}}, needs=("float_atomics",)),
    "image": storage_images(FORMATS),
    "wrap": samplers(each(FILTERED, "textureLod(@, uv * 0.7, 0)", " ".join(list(WRAPPED)[4:]))
                     | each(ROUNDING, "textureLod(@, uv, 0)", " ".join(list(WRAPPED)[:4])),
                     WRAPPED),
    "texture": samplers(within(EXACT, """
        textureSize(mipped, 0)  textureSize(mipped, 2)  textureSize(mipped, 4)
        textureQueryLevels(mipped)  textureQueryLevels(plain)
    """) | within(ROUNDING, """
        texelFetch(plain, texel, 0)  texelFetchOffset(plain, texel, 0, ivec2(3, 0))
        textureGather(plain, uv)  textureGather(plain, uv, 2)
        textureGatherOffset(plain, uv, ivec2(-2, 1), 3)
    """) | within(FILTERED, """
        texture(plain, uv)  textureOffset(plain, uv, ivec2(1, -2))
        textureLodOffset(mipped, uv, 1.0, ivec2(-1, 1))  textureProj(plain, vec3(uv, 1) * p.x)
        textureProj(plain, vec4(uv, 9, 1) * p.x)  textureProjLod(mipped, vec3(uv, 1) * p.x, 1.0)
        texelFetch(mipped, texel / 2, 1)  textureLod(mipped, uv, level)
        textureLod(mipped, uv, level + 0.5)  textureLod(mipped, uv, p.x + 20.0)
        textureLod(mipped, uv, -p.x)  textureLod(blocky, uv, level)
        textureGrad(mipped, uv, vec2(exp2(level) / 16.0, 0), vec2(0, 0.01))
        textureGrad(mipped, uv, vec2(0.01, 0), vec2(0, exp2(level) / 8.0))
        texelFetch(encoded, texel, 0)  textureLod(encoded, uv, 0)
    """), {"plain": {"file": "wide.png"}, "mipped": {"file": "wide.png", "mipmaps": True},
           "blocky": {"file": "wide.png", "mipmaps": True, "filter": "nearest"},
           "encoded": {"file": "wide.png", "srgb": True}}),
    "cube": samplers(within(FILTERED, """
        textureLod(blocky, a.xyz, 0)  textureLod(sky, a.xyz, 0)  textureLod(sky, b.xyz, 1.0)
        textureSize(sky, 1)
    """), {"blocky": {"file": FACES, "filter": "nearest"}, "sky": {"file": FACES, "mipmaps": True}},
        "samplerCube"),
    # Depth is 0 inside a blank image and 1 on its border, so both answers occur.
    "shadow": samplers(within(FILTERED, """
        textureLod(hard, vec3(uv, p.x * 0.2), 0)  textureLod(soft, vec3(uv * 0.7, p.x * 0.2), 0)
        textureLod(hard, vec3(uv, step(0.0, a.z)), 0)  textureGather(soft, uv, p.x * 0.2)
        textureProjLod(hard, vec4(uv, 0.5, 1) * p.x, 0)
    """), {name: {"size": [2, 2], "format": "d32", "wrap": "border", "filter": how}
           for name, how in [("hard", "nearest"), ("soft", "linear")]}, "sampler2DShadow"),
    "subgroup": Family(within(EXACT, """
        lane  gl_SubgroupSize  gl_SubgroupID  gl_NumSubgroups  subgroupElect()  ballot
        subgroupAll(s.x > 2)  subgroupAny(s.x < 2)  subgroupAllEqual(s.x > 2)  subgroupAllEqual(a.x)
        subgroupBroadcast(a, 3)  subgroupBroadcastFirst(u)  subgroupInverseBallot(ballot)
        subgroupBallotBitExtract(ballot, s.x % gl_SubgroupSize)  subgroupBallotBitCount(ballot)
        subgroupBallotInclusiveBitCount(ballot)  subgroupBallotExclusiveBitCount(ballot)
        subgroupBallotFindLSB(ballot | 8u)  subgroupBallotFindMSB(ballot | uvec4(1, 0, 0, 0))
        subgroupShuffle(a, s.x % gl_SubgroupSize)  subgroupShuffleXor(u.xy, 3)
        uint r = subgroupShuffleUp(u.x, 2); lane >= 2 ? r : 0
        uint r = subgroupShuffleDown(u.x, 3); lane + 3 < gl_SubgroupSize ? r : 0
        subgroupQuadBroadcast(a.x, 2)  subgroupQuadSwapHorizontal(u.x)
        subgroupQuadSwapVertical(u.x)  subgroupQuadSwapDiagonal(a.xy)
        bool r = false; if (odd) r = subgroupElect(); r
        uint r = 0; if (odd) r = subgroupBroadcastFirst(u.y); r
        uvec4 r = uvec4(0); if (odd) r = subgroupBallot(true); r
        uint r; if (odd) r = subgroupAdd(u.y); else r = subgroupExclusiveAdd(u.z); r
        uint r = 0; for (uint k = 0; k < s.x % 4; k++) r += subgroupAdd(u.y); r
    """) | each(EXACT, "gl_Subgroup@Mask.x & ~0u >> 32 - gl_SubgroupSize", "Eq Ge Gt Le Lt")
        | REDUCTIONS, setup=SUBGROUP_SETUP, needs=("subgroup_operations",)),
    "narrow_subgroup": Family({
        f"{scan}{name}({operand})": EXACT for scan in SCANS for operand, names in [
            ("uint8_t(u.x)", "Add Mul Min And"), ("int8_t(i.x)", "Min Max"),
            ("i16vec2(i)", "Add Min Max"), ("float16_t(i.x >> 28)", "Add Min Max")]
        for name in names.split()} | within(EXACT, """
        subgroupShuffleXor(u8vec4(u), 3)  subgroupBroadcastFirst(i16vec2(i))
        subgroupAllEqual(uint8_t(t << 8))  subgroupAllEqual(t % 2 == 0 ? 0.0hf : -0.0hf)
    """), needs=("subgroup_operations", *NARROW)),
}


def by_rows(function):
    """Applies a function to the rows of `size` lanes each, and gives each lane its answer."""
    def apply(size):
        rows = BITS[:THREADS, 0].reshape(-1, size)
        return np.broadcast_to(function(rows), rows.shape).ravel()
    return apply


def reduced(ufunc, cluster=None):
    return lambda size: by_rows(lambda rows: ufunc.reduce(rows, 1, np.uint32, keepdims=True))(
        cluster or size)


def ballot_word(word):
    return by_rows(lambda rows: [[sum(int(bits) % 2 << lane for lane, bits in enumerate(row))
                                  >> 32 * word & 2**32 - 1] for row in rows])


# What lavapipe cannot judge: clusters, and subgroups of other sizes than its own.
UFUNCS = {"Add": np.add, "Mul": np.multiply, "Min": np.minimum, "Max": np.maximum,
          "And": np.bitwise_and, "Or": np.bitwise_or, "Xor": np.bitwise_xor}
BY_NUMPY = {
    **{f"subgroupClustered{name}(u.x, {cluster})": reduced(ufunc, cluster)
       for name, ufunc in UFUNCS.items() for cluster in (1, 2, 4)},
    **{f"subgroup{name}(u.x)": reduced(ufunc) for name, ufunc in UFUNCS.items()},
    **{f"ballot[{word}]": ballot_word(word) for word in range(3)},
    "subgroupInclusiveAdd(u.x)": by_rows(lambda rows: rows.cumsum(1, np.uint32)),
    "subgroupExclusiveAdd(u.x)": by_rows(lambda rows: rows.cumsum(1, np.uint32) - rows),
    "subgroupBallotInclusiveBitCount(ballot)": by_rows(lambda rows: (rows % 2).cumsum(1)),
    "subgroupInverseBallot(ballot)": by_rows(lambda rows: rows % 2),
    "subgroupShuffle(u.x, gl_SubgroupSize - 1 - lane)": by_rows(lambda rows: rows[:, ::-1]),
    "subgroupBallotBitCount(gl_SubgroupLtMask)": lambda size: np.arange(THREADS) % size,
    "subgroupBallotFindMSB(gl_SubgroupGeMask)": lambda size: np.full(THREADS, size - 1),
    "int(roundEven(gl_LocalInvocationIndex - 0.5lf)) + 2":
        lambda size: np.rint(np.arange(THREADS) - 0.5) + 2,
    "gl_SubgroupID": lambda size: np.arange(THREADS) // size,
    "gl_NumSubgroups": lambda size: np.full(THREADS, THREADS // size),
}
SHADERS = {**FAMILIES, "numpy": Family(dict.fromkeys(BY_NUMPY, EXACT), setup=SUBGROUP_SETUP)}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """A family's report, and for each case its records: (low word, high word, type, 0)."""
    lockstep = Lockstep(tmp_path_factory.mktemp("instructions"))
    np.save(lockstep.folder / "reals.npy", REALS)
    np.save(lockstep.folder / "bits.npy", BITS)
    random = np.random.RandomState(2)
    for name, height, width in [("wide.png", 8, 16), *((face, 8, 8) for face in FACES)]:
        texels = random.randint(0, 256, (height, width, 4), np.uint8)
        Image.fromarray(texels).save(lockstep.folder / name)

    @functools.cache
    def run_once(name, *options):
        family = SHADERS[name]
        shape = [len(family.cases), THREADS, SCALARS, 4]
        lockstep.write(f"{name}.comp", family.shader())
        lockstep.write(f"{name}.yaml", yaml.safe_dump({
            "buffers": {"reals": {"file": "reals.npy"}, "bits": {"file": "bits.npy"},
                        "result": {"type": "u32", "shape": shape}, **family.buffers},
            "images": family.images, "passes": [{"compute": f"{name}.comp", **family.step}]}))
        report = lockstep.json("run", f"{name}.yaml", "--save", "result=out.npy", *options,
                               status=None, validate=False)
        if "error" in report:
            return report, None
        return report, dict(zip(family.cases, np.load(lockstep.folder / "out.npy")))

    def checked(name, *options):
        report, records = run_once(name, *options)
        assert "error" not in report, report["error"]
        return report, records
    return checked


def numbers(records, kind):
    words = np.ascontiguousarray(records[records[..., 2] == kind][:, :2])
    if kind == FLOAT:
        return words.view(np.float32)[:, 0].astype(float)
    return words.view(np.float64 if kind == DOUBLE else np.uint64)[:, 0]


@pytest.mark.parametrize("name, case", [(name, case) for name, family in FAMILIES.items()
                                        for case in family.cases])
def test_agrees_with_a_driver(run, device, need, name, case):
    need(*FAMILIES[name].needs)
    want = run(name, "--device", 0)[1][case]
    got = run(name, "--device", "sim", "--warp-size", device["subgroup_size"])[1][case]
    assert (want[:, 0, 2] != NOTHING).all(), "every invocation records something"
    np.testing.assert_array_equal(got[..., 2], want[..., 2], "the types recorded")
    np.testing.assert_array_equal(numbers(got, INTEGER), numbers(want, INTEGER))
    tolerance = FAMILIES[name].cases[case]
    for kind in FLOAT, DOUBLE:
        np.testing.assert_allclose(numbers(got, kind), numbers(want, kind), tolerance, tolerance,
                                   equal_nan=False)


@pytest.mark.parametrize("size", [4, 8, 32, 64])
@pytest.mark.parametrize("case", BY_NUMPY)
def test_agrees_with_numpy(run, case, size):
    got = run("numpy", "--device", "sim", "--warp-size", size)[1][case]
    np.testing.assert_array_equal(numbers(got, INTEGER), BY_NUMPY[case](size))


@pytest.mark.parametrize("name", SHADERS)
def test_no_hazard(run, device, name):
    assert run(name, "--device", "sim", "--warp-size", device["subgroup_size"])[0]["hazards"] == []
