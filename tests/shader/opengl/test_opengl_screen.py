"""OpenGL's alpha is kept in a buffer and ignored on the screen."""

import json

import numpy as np
import pytest
from PIL import Image

COVER = """
    #version 330 core
    void main() {
        gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
    }
"""
PAINT = "#version 330 core\nuniform vec4 paint; out vec4 c; void main() { c = paint; }"
TOY = "uniform vec4 paint; void mainImage(out vec4 c, vec2 at) { c = paint; }"


def paint(colour, shaders=("cover.vs", "a.fs"), **keys):
    return {"draw": shaders, "vertices": 3, "set": {"paint": colour}, "depth": {"test": "always"},
            **keys}


@pytest.fixture
def lab(lockstep):
    for name, text in {"cover.vs": COVER, "a.fs": PAINT, "toy.glsl": TOY}.items():
        lockstep.write(name, text)

    def write(passes, expect=None, **keys):
        lockstep.write("lab.yaml", json.dumps({
            "size": [2, 2], "passes": passes, **keys,
            "expect": [{"image": name, "equals": colour, "tolerance": {"absolute": 0.005}}
                       for name, colour in (expect or {}).items()]}))
    return write


def pixel(lockstep, name):
    return np.asarray(Image.open(lockstep.folder / name).convert("RGBA"))[0, 0].tolist()


@pytest.mark.parametrize("options", [[], ["--stage", "fragment"], ["--stage", "merge"]])
def test_a_saved_screen_is_opaque(lockstep, lab, options):
    lockstep("run", "a.fs", "--size", "2x2", "--set", "paint=1,0,0,0", "-o", "a.png",
             "--save", "screen=a.npy", *options)
    assert pixel(lockstep, "a.png") == [255, 0, 0, 255]
    assert np.load(lockstep.folder / "a.npy")[0, 0].tolist() == [1, 0, 0, 1]


def test_a_clear_colours_alpha_is_ignored_too(lockstep, lab):
    lab([paint([1, 1, 1, 1], clear=[0, 0, 1, 0], scissor=[1, 1, 1, 1])])
    lockstep("run", "lab.yaml", "-o", "a.png")
    assert pixel(lockstep, "a.png") == [0, 0, 255, 255]


def test_vulkans_screen_keeps_its_alpha(lockstep):
    lockstep.write("a.frag", "#version 450\nlayout(location = 0) out vec4 c;\n"
                   "void main() { c = vec4(1, 0, 0, 0.2); }")
    lockstep("run", "a.frag", "--size", "2x2", "-o", "a.png")
    assert pixel(lockstep, "a.png") == [255, 0, 0, 51]


@pytest.mark.parametrize("shaders", [["cover.vs", "a.fs"], ["toy.glsl"]])
def test_blending_has_both_alphas(lockstep, lab, shaders):
    by_stored = {"color": {"src": "dst_alpha", "dst": "one"}}
    lab([paint([1, 0, 0, 0.2], shaders), paint([0, 0, 1, 0], shaders, blend=by_stored),
         paint([0, 1, 0, 0.5], shaders, blend="alpha")], {"screen": [0.5, 0.5, 0.1, 1]})
    lockstep("test", "lab.yaml")


def test_a_buffer_keeps_its_alpha(lockstep, lab):
    lockstep.write("count.glsl", "void mainImage(out vec4 c, vec2 at) {\n"
                   "    c.a += texelFetch(iChannel0, ivec2(at), 0).a - 1.5; }")
    lab([{"draw": ["count.glsl"], "vertices": 3, "target": "next", "bind": {"iChannel0": "A"},
          "swap": ["A", "next"]}, paint([1, 0, 0, 0.2], target="bytes")],
        {"A": [0, 0, 0, -6], "bytes": [1, 0, 0, 0.2]}, frames=4,
        images={"A": {"format": "rgba32f"}, "next": {"format": "rgba32f"}, "bytes": {}})
    lockstep("test", "lab.yaml")


@pytest.mark.parametrize("frames", [2, 3])
@pytest.mark.parametrize("target", ["screen", "other"])
def test_the_name_decides_when_images_trade_names(lockstep, lab, frames, target):
    lab([paint([1, 0, 0, 0.2], target=target, swap=["screen", "other"])],
        {"screen": [1, 0, 0, 1], "other": [1, 0, 0, 0.2]}, frames=frames, images={"other": {}})
    lockstep("test", "lab.yaml")


def test_check_does_not_call_the_screen_transparent(lockstep, lab):
    done = lockstep("check", "a.fs", "--size", "2x2", "--set", "paint=1,0,0,0")
    assert "transparent" not in done.stdout + done.stderr


def test_explain_says_what_became_of_the_alpha(lockstep, lab):
    said = lockstep("explain", "a.fs", "--size", "2x2", "--set", "paint=1,0,0,0", "--pixel", "0,0")
    assert "ends as (1, 0, 0, 1)" in said.stdout and "ignores that alpha" in said.stdout
