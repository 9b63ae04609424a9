"""Arrays whose lengths are specialization constants, longer and shorter than their defaults."""

import numpy as np
import pytest

HEAD = """#version 450
layout(local_size_x = 1) in;
layout(constant_id = 0) const int N = 3;
layout(binding = 0) buffer Y { float y[]; };
"""


def run_lab(lockstep, kernel, settings, buffers="", status=0):
    lockstep.write("k.comp", HEAD + kernel)
    lockstep.write("lab.yaml", f"""
        buffers: {{y: {{count: 2}}, {buffers}}}
        passes: [{settings}]""")
    return lockstep("run", ".", "--save", "y=-", status=status)


@pytest.mark.parametrize("n", [1, 3, 5])
def test_every_kind_of_array_follows_its_constant(lockstep, n):
    taps, pushed = list(range(1, 4 * n + 1)), list(range(100, 100 + 2 * n + 1))
    settings = f"{{N: {n}, first: 0, taps: {taps}, pushed: {pushed}}}"
    many = ", ".join(f"'many[{i}]': {{values: [{10000 * i}]}}" for i in range(n))
    kernel = """
        layout(binding = 1) uniform U { float first; vec4 taps[N]; };
        layout(push_constant) uniform P { float pushed[2 * N + 1]; };
        layout(binding = 2) buffer S { float scale; float stored[N + 1]; } s;
        layout(binding = 3) buffer Many { float value; } many[N];
        shared float tile[N * N];
        void main() {
            float own[N + 2];
            own[N + 1] = taps[N - 1].w;
            tile[N * N - 1] = pushed[2 * N];
            y[0] = own[N + 1] + tile[N * N - 1] + s.stored[N] + many[N - 1].value;
            y[1] = taps.length() + pushed.length() + s.stored.length() + tile.length();
        }"""
    done = run_lab(lockstep, kernel, f"{{compute: k.comp, threads: 1, set: {settings}}}",
                   "s: {fields: {stored: {series: [1000, 1000]}}}, " + many)
    assert np.array(done.stdout.split(), float).tolist() == [
        taps[-1] + pushed[-1] + 1000 * (n + 1) + 10000 * (n - 1), n + 2 * n + 1 + n + 1 + n * n]


def test_a_loose_buffer_is_as_long_as_its_constant(lockstep):
    lockstep.write("k.comp", HEAD + """
        layout(binding = 1) buffer Z { uint z[N]; };
        void main() { z[N - 1] = 7; }""")
    done = lockstep("run", "k.comp", "--threads", 1, "--set", "N=5", "--save", "z=-")
    assert done.stdout.split() == ["0", "0", "0", "0", "7"]


def test_members_after_a_shorter_array_stay_where_they_were(lockstep):
    done = run_lab(lockstep, """
        layout(binding = 1) buffer X { float grid[N][2]; float after; } x;
        void main() { y[0] = x.grid[1][0]; y[1] = x.after; }""",
                   "{compute: k.comp, threads: 1, set: {N: 2}}", "x: {count: 7, series: [0, 1]}")
    assert done.stdout.split() == ["2.0", "6.0"]


@pytest.mark.parametrize("members, passes, words", [
    ("float a[N]; float b;", "{%s, set: {N: 4}}", "'a' takes 16 bytes and would lie over 'b'"),
    ("float a[N + 1]; float b;", "{%s}", "'a' takes 16 bytes and would lie over 'b'"),
    ("float b; Row a[2];", "{%s, set: {N: 4}}", "16 bytes and would lie over the next"),
    ("float b; float a[N];", "{%s, set: {N: 0}}", "length is 0 or less"),
    ("float b; float a[N];", "{repeat: 2, index: i, passes: [{%s, set: {N: 3 + i, b: 0, "
     "a: [1, 2, 3]}}]}", "cannot follow a loop"),
])
def test_lengths_that_cannot_be_are_refused(lockstep, members, passes, words):
    kernel = f"""
        struct Row {{ float cells[N]; }};
        layout(push_constant) uniform P {{ {members} }};
        void main() {{ y[0] = b; }}"""
    assert words in run_lab(lockstep, kernel, passes % "compute: k.comp, threads: 1",
                            status=2).stderr
