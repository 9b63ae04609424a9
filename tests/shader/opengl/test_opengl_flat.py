"""Which vertex gives a flat input, and in what order a geometry shader sees a triangle's.

The values are from OpenGL 4.6's section 10.1 and its table of provoking vertices, counted from 0.
"""

import json

import numpy as np
import pytest
from conftest import WARP_SIZE

# By topology: how many vertices are drawn, then each primitive's as a geometry shader gets them.
PRIMITIVES = {
    "triangles": (6, [[0, 1, 2], [3, 4, 5]]),
    "triangle_strip": (5, [[0, 1, 2], [2, 1, 3], [2, 3, 4]]),
    "triangle_fan": (5, [[0, 1, 2], [0, 2, 3], [0, 3, 4]]),
    "lines": (4, [[0, 1], [2, 3]]),
    "line_strip": (3, [[0, 1], [1, 2]]),
    "lines_adjacency": (8, [[0, 1, 2, 3], [4, 5, 6, 7]]),
    "line_strip_adjacency": (5, [[0, 1, 2, 3], [1, 2, 3, 4]]),
    "triangles_adjacency": (12, [[0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11]]),
    "triangle_strip_adjacency": (10, [[0, 1, 2, 6, 4, 3], [4, 0, 2, 5, 6, 8], [4, 2, 6, 9, 8, 7]]),
}
LAST = {2: 1, 3: 2, 4: 2, 6: 4}  # by a primitive's size: the place of its last own vertex
SIZE = 32

# Vertices lie on a spiral that enters the view, so no primitive hides another and some are clipped.
PLACE = "vec4((1.15 - 0.08 * float(i)) * vec2(cos(1.1 * float(i)), sin(1.1 * float(i))), 0, 1)"
VERTEX = f"""
    #version 330 core
    flat out int number;
    void main() {{ int i = number = gl_VertexID; gl_Position = {PLACE}; }}
"""
FRAGMENT = """
    #version 330 core
    flat in int number;
    out vec4 color;
    void main() { color = vec4(number, 1, 0, 1); }
"""


def numbers_drawn(lockstep, passes):
    """For each pass, the set of numbers that its fragments were given."""
    names = [f"image{i}" for i in range(len(passes))]
    lockstep.write("lab.yaml", json.dumps({
        "size": [SIZE, SIZE], "images": {name: {"format": "rgba32f"} for name in names},
        "passes": [{**each, "target": name, "depth": {"test": "always"}}
                   for each, name in zip(passes, names)]}))
    done = lockstep("run", "lab.yaml", *(f"--save={name}={name}.npy" for name in names))
    assert "warning" not in done.stderr
    images = [np.load(lockstep.folder / f"{name}.npy") for name in names]
    return [set(image[image[..., 1] == 1][:, 0].astype(int)) for image in images]


def draw_each(lockstep, topologies):
    lockstep.write("a.vs", VERTEX)
    lockstep.write("a.fs", FRAGMENT)
    got = numbers_drawn(lockstep, [
        {"draw": ["a.vs", "a.fs"], "topology": name, "vertices": PRIMITIVES[name][0]}
        for name in topologies])
    assert dict(zip(topologies, got)) == {
        name: {each[LAST[len(each)]] for each in PRIMITIVES[name][1]} for name in topologies}


def test_a_flat_input_is_the_last_vertexs(lockstep):
    draw_each(lockstep, [name for name in PRIMITIVES if "adjacency" not in name])


def test_neighbours_give_no_flat_input(lockstep, need):
    need("geometry_shader")
    draw_each(lockstep, [name for name in PRIMITIVES if "adjacency" in name])


def test_each_dialect_keeps_its_own_rule_on_one_target(lockstep):
    block = "Data { flat float number; }"
    lockstep.write("a.vs", f"#version 330\nout {block};\n"
                   f"void main() {{ int i = gl_VertexID; number = i; gl_Position = {PLACE}; }}")
    lockstep.write("a.fs", f"#version 330\nin {block};\n"
                   "out vec4 color; void main() { color = vec4(number + 1); }")
    lockstep.write("a.frag", "#version 450\nlayout(location = 0) flat in float number;\n"
                   "layout(location = 0) out vec4 color; void main() { color = vec4(number + 1); }")
    lockstep.write("b.vs", "#version 330\nlayout(location = 0) flat out float number;\n"
                   f"void main() {{ int i = gl_VertexID; number = i; gl_Position = {PLACE}; }}")
    common = {"vertices": 3, "target": "out", "depth": {"test": "always"}}
    lockstep.write("lab.yaml", json.dumps({
        "size": [SIZE, SIZE], "images": {"out": {"format": "rgba32f"}},
        "passes": [{"draw": ["a.vs", "a.fs"], "color_mask": "r", **common},
                   {"draw": ["b.vs", "a.frag"], "color_mask": "g", **common}]}))
    lockstep("run", "lab.yaml", "--save", "out=out.npy")
    assert list(np.load(lockstep.folder / "out.npy").max(axis=(0, 1))[:2]) == [3, 1]


def test_what_a_geometry_shader_emits_follows_the_rule(lockstep, need):
    need("geometry_shader")
    lockstep.write("a.vs", "#version 330 core\nvoid main() {}")
    lockstep.write("a.fs", FRAGMENT)
    lockstep.write("a.gs", f"""
        #version 330 core
        layout(points) in;
        layout(STRIP, max_vertices = 5) out;
        flat out int number;
        void main() {{
            for (int i = 0; i < 5; i++) {{ number = i; gl_Position = {PLACE}; EmitVertex(); }}
        }}""")
    assert numbers_drawn(lockstep, [
        {"draw": ["a.vs", "a.gs", "a.fs"], "topology": "points", "vertices": 1,
         "define": {"STRIP": strip}} for strip in ["triangle_strip", "line_strip"]
    ]) == [{2, 3, 4}, {1, 2, 3, 4}]


def test_a_geometry_shader_gets_vertices_in_opengls_order(lockstep, need):
    need("geometry_shader")
    lockstep.write("a.vs", "#version 330 core\nout float id; void main() { id = gl_VertexID; }")
    lockstep.write("a.fs", FRAGMENT.replace("flat in int", "in float"))
    lockstep.write("a.gs", """
        #version 330 core
        layout(INPUT) in;
        layout(points, max_vertices = 1) out;
        in float id[];
        out float number;
        void main() {
            number = 0.0;
            for (int i = 0; i < id.length(); i++)
                number = 10.0 * number + id[i];
            gl_PointSize = 1.0;
            gl_Position = vec4(0.01 + 0.2 * float(gl_PrimitiveIDIn), 0.01, 0, 1);
            EmitVertex();
        }""")
    inputs = {"triangle_strip": "triangles", "triangle_fan": "triangles",
              "triangle_strip_adjacency": "triangles_adjacency"}
    assert numbers_drawn(lockstep, [
        {"draw": ["a.vs", "a.gs", "a.fs"], "topology": name, "vertices": PRIMITIVES[name][0],
         "define": {"INPUT": kind}} for name, kind in inputs.items()
    ]) == [{int("".join(map(str, each))) for each in PRIMITIVES[name][1]} for name in inputs]


@pytest.mark.skipif(bool(WARP_SIZE), reason="a warp size names the simulator")
def test_a_device_without_the_rule_is_passed_over_or_refused(lockstep, other_device):
    lockstep.write("a.vs", VERTEX)
    lockstep.write("a.fs", FRAGMENT.replace("number, 1", "number / 10.0, 1"))
    command = ["run", "a.vs", "a.fs", "--size", "8x8", "--save", "screen=out.npy"]
    env = other_device("first-vertex")
    assert "on sim" in lockstep(*command, env=env).stdout
    assert round(float(np.load(lockstep.folder / "out.npy")[..., 0].max()), 2) == 0.2
    said = lockstep(*command, "--device", "Other", env=env, status=3).stderr
    assert "'Other' lacks" in said and "VK_EXT_provoking_vertex" in said
