"""Seeded random shaders give the same bits on the simulator, at any warp size, as on a driver.

LOCKSTEP_RANDOM_SHADERS=N tries N seeds. No shader has undefined behaviour, and every float is a
multiple of 1/8 within +-256, so that sums and products are exact whether or not a driver fuses
them.
"""
# One device is enough

import functools
import os
import random

import numpy as np
import pytest
import yaml

from conftest import Lockstep

SEEDS = int(os.environ.get("LOCKSTEP_RANDOM_SHADERS", 40))
SHADERS_A_LAB = 10
# Workgroups of 40 leave the last warp part empty at sizes 32 and 64.
GROUP, THREADS, WORDS = 40, 80, 20
WARP_SIZES = [1, 4, 32, 64]
SCALARS = ["int", "uint", "float"]

HEADER = f"""#version 450
layout(local_size_x = {GROUP}) in;
layout(binding = 0) readonly buffer Data {{ uint data[]; }};
layout(binding = 1) writeonly buffer Result {{ uint result[]; }};
uint path = 0u; // a hash of the blocks that ran, in order
bool visit(uint place, bool answer) {{ path = path * 31u + place; return answer; }}
#define TAME(v) clamp(trunc((v) * 8.0) * 0.125, -256.0, 256.0)
"""

# <type> stands for any expression of that type.
INTEGER_FORMS = [
    "(<T> + <T>)", "(<T> - <T>)", "(<T> * <T>)", "(<T> ^ <T>)", "(<T> & <T>)", "(<T> | <T>)",
    "(~<T>)", "(<T> << (<uint> & 31u))", "(<T> >> (<uint> & 31u))", "min(<T>, <T>)",
    "max(<T>, <T>)", "(<bool> ? <T> : <T>)",
]
FORMS = {
    "int": INTEGER_FORMS + [
        "(<int> / ((<int> & 15) + 1))", "((<int> & 0xffff) % ((<int> & 15) + 1))", "(-(<int>))",
        "abs(<int> >> 1)", "clamp(<int>, -99, 99)", "int(<uint>)", "int(<float>)", "int(<bool>)",
        "bitCount(<uint>)", "findMSB(<uint>)", "<ivec3>.y", "<ivec3>[<uint> % 3u]"],
    "uint": INTEGER_FORMS + [
        "(<uint> / (<uint> | 1u))", "(<uint> % ((<uint> & 255u) + 1u))", "uint(<int>)",
        "uint(abs(<float>))", "bitfieldExtract(<uint>, <int> & 15, 9)"],
    "float": [
        "TAME(<float> + <float>)", "TAME(<float> - <float>)", "TAME(<float> * <float>)",
        "TAME(<float> * 0.25)", "(-(<float>))", "abs(<float>)", "floor(<float>)", "fract(<float>)",
        "min(<float>, <float>)", "max(<float>, <float>)", "float(<int> >> 24)",
        "(float(<uint> & 255u) * 0.125)", "(<bool> ? <float> : <float>)", "<vec2>.x",
        "TAME(dot(<vec2>, <vec2>))"],
    "ivec3": [
        "(<T> + <T>)", "(<T> * <int>)", "(<T> ^ <T>)", "max(<T>, <T>)", "<T>.zxy",
        "ivec3(<int>, <int>, <int>)", "ivec3(<vec2>, <int>)", "(<bool> ? <T> : <T>)",
        "mix(<T>, <T>, lessThan(<T>, <T>))"],
    "vec2": [
        "TAME(<T> + <T>)", "TAME(<T> * <float>)", "<T>.yx", "min(<T>, <T>)",
        "vec2(<float>, <float>)", "vec2(<ivec3>.xz >> 24)"],
    "bool": [
        "(<bool> && <bool>)", "(<bool> || <bool>)", "(<bool> ^^ <bool>)", "(!<bool>)",
        "(<bool> && visit(<uint>, <bool>))", "(<bool> || visit(<uint>, <bool>))",
        "(<int> < <int>)", "(<uint> >= <uint>)", "(<float> <= <float>)", "(<float> > <float>)",
        "((<int> & 3) == (<int> & 3))", "any(greaterThan(<ivec3>, <ivec3>))", "(<vec2> != <vec2>)"],
}


class Generator:
    """Writes one shader. Every function has the same variables: one or two of each type."""

    VARIABLES = {"int": ["i", "j"], "uint": ["u", "w"], "float": ["f", "g"], "ivec3": ["iv"],
                 "vec2": ["fv"]}

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.functions = []
        self.serial = 0

    def pick(self, choices):
        # Only random() is promised to give the same numbers in every version of Python.
        return choices[int(self.random.random() * len(choices))]

    def fresh(self):
        self.serial += 1
        return self.serial

    def variable(self, kind):
        parts = {"int": ["iv.x", "iv[w % 3u]", "table[u % 5u]", "table[j & 3]"], "float": ["fv.y"]}
        return self.pick(self.VARIABLES[kind] * 2 + parts.get(kind, []))

    def leaf(self, kind):
        if kind == "bool":
            return f"(({self.variable('uint')} & {1 << self.pick(range(12))}u) != 0u)"
        if kind in SCALARS and self.pick(range(5)) == 0:
            number = self.pick(range(1, 100))
            return {"int": f"({number - 50})", "uint": f"{number}u", "float": f"{number / 8}"}[kind]
        return self.variable(kind)

    def expression(self, kind, depth=2):
        if depth == 0:
            return self.leaf(kind)
        form = self.pick(FORMS[kind]).replace("<T>", f"<{kind}>")
        for operand in FORMS:
            while f"<{operand}>" in form:
                inner = self.expression(operand, self.pick([0, depth - 1, depth - 1]))
                form = form.replace(f"<{operand}>", inner, 1)
        return form

    def block(self, depth, exits):
        """`exits` are the jumps that are allowed here."""
        lines = [f"path = path * 31u + {self.fresh()}u;"]
        for _ in range(self.pick([1, 2, 2])):
            lines += self.statement(depth, exits)
        if self.pick(range(3)) == 0:
            jump = self.pick(exits)
            lines.append(f"if ({self.leaf('bool')} && {self.expression('bool', 1)}) {{ {jump} }}")
        return ["    " + line for line in lines]

    def statement(self, depth, exits):
        if depth > 0 and self.pick(range(3)):
            return self.pick([self.branch, self.branch, self.switch, self.loop, self.loop])(
                depth - 1, exits)
        if self.functions and self.pick(range(6)) == 0:
            return self.call(self.pick(self.functions))
        kind = self.pick(list(self.VARIABLES))
        # Unsigned values steer most branches, so they are stirred rather than replaced.
        operators = {"int": ["=", "+=", "^="], "uint": ["+=", "^=", "-="], "ivec3": ["=", "-="]}
        operator = self.pick(operators.get(kind, ["="]))
        return [f"{self.variable(kind)} {operator} {self.expression(kind)};"]

    def call(self, function):
        name, returns, (given, written, changed) = function
        return [f"{self.variable(returns)} = {name}(u + w, {self.expression(given, 1)}, "
                f"{self.variable(written)}, {self.variable(changed)});"]

    def branch(self, depth, exits):
        lines = [f"if ({self.expression('bool')}) {{", *self.block(depth, exits)]
        if self.pick([False, True]):
            lines += ["} else {", *self.block(depth, exits)]
        return lines + ["}"]

    def switch(self, depth, exits):
        labels = ["case 0u:", "case 1u: case 4u:"]
        labels.insert(self.pick(range(3)), self.pick(["default:", "case 2u:"]))
        lines = [f"switch ((w + {self.expression('uint', 1)}) % 5u) {{"]
        for label in labels:
            lines += [label, *self.block(max(depth - 1, 0), exits + ["break;"])]
            lines += self.pick([["    break;"], []])
        return lines + ["}"]

    def loop(self, depth, exits):
        # The body cannot name the counter, so no loop goes round more than four times.
        k = f"k{self.fresh()}"
        limit = f"({self.variable('uint')} % 5u)"
        body = [f"    w += {k};", *self.block(depth, exits + ["break;", "continue;"] * 2)]
        return self.pick([
            [f"for (uint {k} = 0u; {k} < {limit}; {k}++) {{", *body, "}"],
            [f"uint {k} = 0u;", f"while ({k}++ < {limit}) {{", *body, "}"],
            # Software drivers get some values wrong after a do loop whose only exit is its test.
            [f"uint {k} = 0u;", "do {", f"    if ({self.leaf('bool')} && {k} == 2u) break;", *body,
             f"}} while (++{k} < {limit});"],
        ])

    @staticmethod
    def declarations(seed):
        return [
            f"uint u = {seed}, w = u * 2654435761u >> 7;",
            "int i = int(u ^ w << 9), j = int(w % 41u) - 20;",
            "float f = float(i >> 21) * 0.125, g = float(j) * 0.5;",
            "ivec3 iv = ivec3(j, i, u >> 20);",
            "vec2 fv = vec2(g, float(w & 7u));",
            "int table[5] = int[](j, 1, i, -7, iv.z);",
        ]

    def function(self):
        name = f"function{self.fresh()}"
        returns, given, written, changed = (self.pick(list(self.VARIABLES)) for _ in range(4))
        leave = (f"written = {self.variable(written)}; changed = {self.variable(changed)}; "
                 f"return {self.expression(returns, 1)};")
        body = self.declarations("seed") + [
            f"{self.variable(given)} = given;", f"{self.variable(changed)} = changed;",
            *self.pick([self.branch, self.loop])(self.pick([0, 1]), [leave]), leave]
        self.functions.append((name, returns, (given, written, changed)))
        return [f"{returns} {name}(uint seed, in {given} given, out {written} written, "
                f"inout {changed} changed) {{", *("    " + line for line in body), "}"]

    def shader(self):
        lines = self.function() + self.function()
        words = ["path", "i", "j", "u", "w", "iv.x", "iv.y", "iv.z"]
        words += [f"table[{k}]" for k in range(5)]
        words += [f"int({name} * 8.0)" for name in ["f", "g", "fv.x", "fv.y"]]
        leave = ["result[at] = path; result[at + 1u] = u ^ w ^ uint(i); return;"]
        body = [f"uint at = (SLOT * {THREADS}u + gl_GlobalInvocationID.x) * {WORDS}u;",
                *self.declarations("data[gl_GlobalInvocationID.x]"),
                *self.loop(2, leave), *self.call(self.functions[1]), *self.branch(1, leave),
                *self.switch(1, leave),
                *(f"result[at + {k}u] = uint({word});" for k, word in enumerate(words))]
        lines += ["void main() {", *("    " + line for line in body), "}"]
        return HEADER + "\n".join(lines) + "\n"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """One shader's output and hazards, out of a lab that has it as one of its passes."""
    lockstep = Lockstep(tmp_path_factory.mktemp("random"))

    @functools.cache
    def write_lab(first):
        passes = []
        for seed in range(first, min(first + SHADERS_A_LAB, SEEDS)):
            lockstep.write(f"seed{seed}.comp", Generator(seed).shader())
            passes.append({"compute": f"seed{seed}.comp", "threads": THREADS,
                           "define": {"SLOT": seed - first}})
        return lockstep.write(f"from{first}.yaml", yaml.safe_dump({"passes": passes, "buffers": {
            "data": {"type": "u32", "count": THREADS, "random": [0, 2**32 - 1]},
            "result": {"type": "u32", "shape": [SHADERS_A_LAB, THREADS, WORDS]}}}))

    @functools.cache
    def run_lab(first, *options):
        report = lockstep.json("run", write_lab(first), "--seed", first, "--save", "result=out.npy",
                               *options, status=None, validate=False)
        return report, None if "error" in report else np.load(lockstep.folder / "out.npy")

    def one(seed, *options):
        slot = seed % SHADERS_A_LAB
        report, result = run_lab(seed - slot, *options)
        assert "error" not in report, report["error"]
        return result[slot], [hazard for hazard in report["hazards"]
                              if hazard["file"].endswith(f"seed{seed}.comp")]
    return one


@pytest.mark.parametrize("seed", range(SEEDS))
def test_agrees_with_a_driver(run, seed):
    want, _ = run(seed, "--device", 0)
    assert len(set(want[:, 0])) > 1, "the invocations should take different paths"
    for size in WARP_SIZES:
        got, hazards = run(seed, "--device", "sim", "--warp-size", size)
        assert hazards == [], f"warp size {size}"
        np.testing.assert_array_equal(got, want, f"seed{seed}.comp at warp size {size}")
