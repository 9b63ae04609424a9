"""Buffers that shaders reach by address, in labs and loose, against NumPy."""

import textwrap

import numpy as np
import pytest
from PIL import Image

HEAD = """#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_ARB_gpu_shader_int64 : require
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Floats { float v[]; };
"""
X = np.arange(64, dtype=np.float32) ** 2


@pytest.fixture(autouse=True)
def with_references(lockstep, need):
    need("buffer_references", "int64")
    np.save(lockstep.folder / "x.npy", X)


def kernel(lockstep, declarations, body, name="k.comp"):
    lockstep.write(name, f"{HEAD}layout(local_size_x = 32) in;\n{textwrap.dedent(declarations)}\n"
                         f"void main() {{\nuint i = gl_GlobalInvocationID.x;\n{body}\n}}\n")


def saved(lockstep, name, *arguments):
    lockstep("run", *arguments, "--save", f"{name}=out.npy")
    return np.load(lockstep.folder / "out.npy")


def lab(lockstep, text):
    lockstep.write("lab.yaml", text)
    return "lab.yaml"


PUSHED = "layout(push_constant) uniform P { Floats x, y; };"
WAYS = {
    "pushed": (PUSHED, "y.v[i] = 2 * x.v[i];"),
    "uniform": ("layout(binding = 0) uniform U { Floats x, y; };", "y.v[i] = 2 * x.v[i];"),
    "in_a_buffer": ("layout(binding = 0) buffer Table { Floats x, y; } table;",
                    "table.y.v[i] = 2 * table.x.v[i];"),
    "behind_a_reference": ("""
        layout(buffer_reference) readonly buffer Table { Floats x, y; };
        layout(push_constant) uniform P { Table table; };""", "table.y.v[i] = 2 * table.x.v[i];"),
    "integers": ("layout(push_constant) uniform P { uint64_t x; uvec2 y; };",
                 "Floats(y).v[i] = 2 * Floats(x + 4 * i).v[0];"),
    "through_a_function": ("""
        layout(push_constant) uniform P { uint64_t x, y; };
        Floats at(uint64_t address, uint i) { return Floats(address + 4 * i); }""",
                           "at(y, i).v[0] = 2 * at(x - 4, i).v[gl_NumWorkGroups.y];"),
    "arithmetic": ("""
        layout(buffer_reference, buffer_reference_align = 4) buffer Float { float f; };
        layout(push_constant) uniform P { Float x, y; };""",
                   "Float p = x; p += i; y[i].f = 2 * p.f;"),
    "padded_blocks": ("""
        layout(buffer_reference, std430, row_major) buffer Cell { vec4 v; mat3x2 m; float f; };
        layout(push_constant) uniform P { Floats x, y; Cell cells; };""", """
        Cell p = cells + i;
        p.v.y = x.v[i]; p.m[1] = p.v.yy; p.f = p.m[i % 1 + 1].y;
        y.v[i] = p.f + p.m[1][0];"""),
    "chosen": (PUSHED, "Floats p[2] = {x, y}; Floats q = i < 99 ? x : y;"
                       "p[min(i + 1, 1)].v[i] = 2 * q.v[i];"),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_loose_kernel_takes_its_buffers_by_name(lockstep, way):
    kernel(lockstep, *WAYS[way])
    got = saved(lockstep, "y", "k.comp", "--threads", 64, "--load", "x=x.npy")
    np.testing.assert_array_equal(got, 2 * X)


def test_set_and_bind_choose_the_buffer_and_swap_is_followed(lockstep):
    kernel(lockstep, PUSHED, "y.v[i] = x.v[i] + 1;")
    path = lab(lockstep, """
        params: {skipped: 32}
        buffers: {a: {file: x.npy}, b: {count: 64}}
        passes:
          - repeat: 3
            passes:
              - {compute: k.comp, threads: 32, set: {x: a + 4 * skipped}, bind: {y: b}}
              - swap: [a, b]
        """)
    a, b = X.copy(), np.zeros_like(X)
    for _ in range(3):
        b[:32] = a[32:] + 1
        a, b = b, a
    np.testing.assert_array_equal(saved(lockstep, "a", path), a)


LIST = """
    layout(buffer_reference) buffer Node;
    layout(buffer_reference, std430) buffer Node { Node next; float value; };
    layout(push_constant) uniform P { Node nodes; Floats y; };"""
WALK = "for (Node n = nodes + i; uint64_t(n) != 0; n = n.next) y.v[i] += n.value;"


def test_a_list_that_the_lab_links(lockstep):
    kernel(lockstep, LIST, "if (i >= 4) return;" + WALK)
    path = lab(lockstep, """
        buffers:
          y: {count: 4}
          nodes:
            count: 4
            fields:
              next: {values: [nodes + 32, 0, nodes + 48, nodes + 16]}
              value: {values: [1, 10, 100, 1000]}
        passes: [{compute: k.comp, threads: 4}]
        """)
    assert saved(lockstep, "y", path).tolist() == [1111, 10, 1110, 1010]


def test_a_list_that_one_pass_links_and_the_next_walks(lockstep):
    kernel(lockstep, LIST, "nodes[i].next = i == 0 ? Node(0ul) : nodes + (i - 1);", "link.comp")
    kernel(lockstep, LIST, WALK)
    path = lab(lockstep, """
        buffers:
          y: {count: 64}
          nodes: {count: 64, fields: {value: {file: x.npy}}}
        passes: [{compute: link.comp, threads: 64}, {compute: k.comp, threads: 64}]
        """)
    np.testing.assert_array_equal(saved(lockstep, "y", path), np.cumsum(X))
    assert lockstep.json("check", path, "--quick")["hazards"] == []


@pytest.mark.parametrize("declaration, table, element", [
    ("Floats rows[];", "{type: u64, values: [b, a + 8]}", "rows[i % 2]"),
    ("Row rows[];", "{count: 2, fields: {at: {values: [b, a + 8]}}}", "Floats(rows[i % 2].at)")])
def test_a_table_of_addresses(lockstep, declaration, table, element):
    kernel(lockstep, f"""
        struct Row {{ uint pad; uvec2 at; }};
        layout(binding = 0) buffer T {{ {declaration} }};
        layout(binding = 1) buffer Y {{ float y[]; }};""", f"y[i] = {element}.v[i];")
    path = lab(lockstep, f"""
        buffers: {{rows: {table}, a: {{file: x.npy}}, b: {{count: 32, fill: 7}}, y: {{count: 32}}}}
        passes: [{{compute: k.comp, threads: 32}}]
        """)
    np.testing.assert_array_equal(saved(lockstep, "y", path),
                                  np.where(np.arange(32) % 2, X[2:34], 7))


def test_atomics_by_address_and_by_binding_meet(lockstep):
    kernel(lockstep, """
        layout(buffer_reference, std430) buffer Counts { uint v[]; };
        layout(push_constant) uniform P { Counts p; };
        layout(binding = 0) buffer B { uint counts[]; };""",
           "atomicAdd(p.v[i % 3], i); atomicAdd(counts[i % 3], 1);")
    path = lab(lockstep, """
        buffers: {counts: {type: u32, count: 3}}
        passes: [{compute: k.comp, threads: 64, set: {p: counts}}]
        """)
    i = np.arange(64)
    np.testing.assert_array_equal(saved(lockstep, "counts", path), np.bincount(i % 3, i + 1))


@pytest.mark.parametrize("block", ["push_constant", "binding = 0"])
def test_each_object_of_a_draw_has_its_own_address(lockstep, block):
    lockstep.write("k.vert", HEAD + f"""
        layout({block}) uniform P {{ Floats data; }};
        layout(location = 0) in vec2 position;
        layout(location = 0) out float red;
        void main() {{
            red = data.v[1];
            gl_Position = vec4(position + vec2(data.v[0], 0), 0, 1);
        }}""")
    lockstep.write("k.frag", """#version 460
        layout(location = 0) in float red;
        layout(location = 0) out vec4 color;
        void main() { color = vec4(red, 0, 0, 1); }""")
    path = lab(lockstep, """
        size: [8, 8]
        buffers: {both: {values: [-1, 0.2, 0, 0.6]}}
        passes:
          - draw: [k.vert, k.frag]
            cull: none
            depth: {test: always}
            objects:
              - {mesh: {position: [[0, -2], [0, 6], [8, -2]]}, set: {data: both}}
              - {mesh: {position: [[0, -2], [0, 6], [8, -2]]}, set: {data: both + 8}}
        """)
    lockstep("run", path, "-o", "out.png")
    assert np.asarray(Image.open(lockstep.folder / "out.png"))[4, [1, 6], 0].tolist() == [51, 153]


@pytest.mark.parametrize("buffers, more, words", [
    ("x: {count: 32}", "", "the lab has no buffer 'y'"),
    ("x: {count: 32}", ", set: {y: 4096}", "'y' is an address, and this is none"),
    ("x: {count: 32}", ", set: {y: x + 0.5}", "'y' is an address, and this is none"),
    ("x: {count: 32}", ", set: {y: [x, x]}", "takes 1 address"),
    ("x: {count: 32}, y: {count: 32, type: f64}", "", "reads it as f32"),
])
def test_a_wrong_address_is_refused(lockstep, buffers, more, words):
    kernel(lockstep, *WAYS["pushed"])
    path = lab(lockstep, f"buffers: {{{buffers}}}\n"
                         f"passes: [{{compute: k.comp, threads: 32{more}}}]\n")
    assert words in lockstep("run", path, status=2).stderr
