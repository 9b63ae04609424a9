"""What the simulator tells of a draw: hazards, blank screens and pixels' histories."""
# One device is enough.

import numpy as np
import pytest
import yaml
from PIL import Image

NO_DRIVER = {"VK_DRIVER_FILES": "/nonexistent"}
POSITIONS = [[-1, 1, 0.5], [1, 1, 0.5], [-1, -1, 0.5]]  # the lower left half, counter-clockwise
SHADERS = {
    "a.vert": """
        layout(location = 0) in vec3 position;
        layout(location = 0) out float shade;
        layout(binding = 0) uniform U { mat4 view, projection; };
        void main() {
            gl_Position = vec4(position, 1);
            shade = position.x;
        }""",
    "a.geom": """
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        layout(location = 0) in float given[];
        layout(location = 0) out float shade;
        void main() {
            for (int i = 0; i < 3; i++) {
                gl_Position = gl_in[i].gl_Position;
                shade = given[i];
                EmitVertex();
            }
        }""",
    "a.frag": """
        layout(location = 0) in float shade;
        layout(location = 0) out vec4 color;
        layout(binding = 1) buffer Cells { uint cells[]; };
        layout(binding = 2) uniform sampler2D picture;
        void main() {
            color = vec4(1, shade, 0, 1);
        }""",
}
PLACE, COLOR = "gl_Position = vec4(position, 1);", "color = vec4(1, shade, 0, 1);"


def make(lockstep, *edits, positions=POSITIONS, passes=(), **state):
    """A 16x16 lab of one triangle, with each (text, replacement) made in its shaders."""
    assert all(any(text in source for source in SHADERS.values()) for text, _ in edits)
    for name, source in SHADERS.items():
        for text, replacement in edits:
            source = source.replace(text, replacement)
        lockstep.write(name, "        #version 450" + source)
    draw = {"name": "a", "draw": list(SHADERS), "mesh": {"position": positions}, **state}
    lockstep.write("lab.yaml", yaml.safe_dump({
        "size": [16, 16], "camera": {"eye": [0, 0, 5], "target": [0, 0, 0], "near": 1, "far": 10},
        "buffers": {"cells": {"type": "u32", "count": 256}},
        "images": {"picture": {"size": [8, 8], "format": "rgba8", "mipmaps": True}},
        "passes": [draw, *({**draw, **more} for more in passes)]}))


def seen(where):
    return PLACE, f"gl_Position = projection * view * vec4(position + vec3({where}), 1);"


BLANKS = [
    ("behind_camera", [seen("0, 0, 20")], {}),
    ("outside_frustum", [seen("50, 0, 0")], {}),
    ("outside_frustum", [seen("0, 0, -50")], {}),
    ("outside_frustum", [seen("0, 0, 4")], {}),
    ("culled", [], {"cull": "back", "front": "cw"}),
    ("zero_area", [(PLACE, "gl_Position = vec4(position.x, 0, 0, 1);")], {}),
    ("no_vertex_emitted", [("EmitVertex();", "")], {}),
    ("no_vertex_emitted", [("EmitVertex();", "EmitVertex(); EndPrimitive();")], {}),
    ("discarded", [(COLOR, "if (shade < 2) discard; " + COLOR)], {}),
    ("failed_depth", [], {"depth": {"test": "greater"}}),
    ("alpha_zero", [(COLOR, "color = vec4(1, shade, 0, 0);")], {"blend": "alpha"}),
    ("alpha_zero", [(COLOR, "color = vec4(1, shade, 0, 0);")], {}),
    ("zero_w", [(PLACE, "gl_Position = vec4(position, 0);")], {}),
    ("position_not_finite", [(PLACE, "gl_Position = vec4(normalize(0 * position), 1);")], {}),
    ("no_pixel_covered", [(PLACE, "gl_Position = vec4(position / 100, 1);")], {}),
    ("nan_color", [(COLOR, "color = vec4(normalize(vec3(0 * shade)), 1);")], {}),
    ("same_color", [(COLOR, "color = vec4(0, 0, 0, 1);")], {}),
    ("no_primitive", [], {"positions": POSITIONS[:2]}),
    ("position_not_set", [("gl_Position = gl_in[i].gl_Position;", "")], {}),
    ("scissored", [], {"scissor": [12, 0, 4, 4]}),
    ("outside_frustum", [], {"positions": [[0.5, 2, 0], [2, 0.5, 0], [2, 2, 0]]}),
    ("no_color_written", [], {"color_mask": "none", "depth": {"write": False}}),
    # Half is culled, but the other half got further.
    ("discarded", [(COLOR, "discard;")],
     {"cull": "back", "positions": POSITIONS + POSITIONS[::-1]}),
]


@pytest.mark.parametrize("reason, edits, state", BLANKS)
def test_a_blank_screen_gets_its_reason(lockstep, reason, edits, state):
    make(lockstep, *edits, **state)
    report = lockstep.json("check", "lab.yaml", "-o", "out.png", env=NO_DRIVER)
    blank = report["passes"][0]["blank"]
    assert blank["reason"] == reason
    red, alpha = np.asarray(Image.open(lockstep.folder / "out.png"), dtype=int).T[[0, 3]]
    assert not (red * alpha).any()
    assert blank["hint"] in lockstep("check", "lab.yaml").stdout


def test_a_sound_draw_is_not_blank_and_has_no_hazard(lockstep):
    make(lockstep, cull="back")
    report = lockstep.json("check", "lab.yaml")
    counters = report["passes"][0]["counters"]
    assert "blank" not in report["passes"][0] and report["hazards"] == []
    # The diagonal is a right edge, so its 16 pixels are left out; and helpers are not counted.
    assert counters["fragment_invocations"] == counters["samples_passed"] == 15 * 16 // 2
    assert {line["file"] for line in report["passes"][0]["lines"]} == set(SHADERS)


@pytest.mark.parametrize("edits, state", [
    ([], {"color_mask": "none"}), ([(COLOR, "color = vec4(0 / (shade - shade), 1, 0, 1);")], {})])
def test_a_depth_pass_or_one_nan_channel_is_no_blank_screen(lockstep, edits, state):
    make(lockstep, *edits, **state)
    assert "blank" not in lockstep.json("check", "lab.yaml")["passes"][0]


def test_each_distinct_index_is_shaded_once_an_instance(lockstep):
    make(lockstep, instances=5, mesh={"position": POSITIONS + [[1, -1, 0]] * 2,
                                      "indices": [0, 1, 2, 2, 1, 4]})
    counters = lockstep.json("check", "lab.yaml")["passes"][0]["counters"]
    assert (counters["input_vertices"], counters["vertex_invocations"]) == (30, 20)


OWN_CELL = "cells[int(gl_FragCoord.y) * 16 + int(gl_FragCoord.x)]"
SAMPLE = "color = texture(picture, vec2(shade));"
HAZARDS = {  # the kind, file and line; the fault; and its cure
    "fragments race": (("race", "a.frag", 7), (COLOR, COLOR + "cells[0]++;"),
                       (COLOR, COLOR + "atomicAdd(cells[0], 1);")),
    "past the end": (("out_of_bounds", "a.frag", 7), (COLOR, COLOR + OWN_CELL[:-1] + " + 16] = 1;"),
                     (COLOR, COLOR + OWN_CELL + " = 1;")),
    "no alpha": (("uninitialized", "a.frag", 6), (COLOR, "color.rgb = vec3(1);"), (COLOR, COLOR)),
    "output on one path": (("uninitialized", "a.vert", 5),
                           ("shade = position.x", "if (position.x > 0) shade = 1"), (PLACE, PLACE)),
    "output not set again": (("uninitialized", "a.geom", 10),
                             ("shade = given", "if (i == 0) shade = given"), (PLACE, PLACE)),
    "too many vertices": (("undefined", "a.geom", 10), ("max_vertices = 3", "max_vertices = 2"),
                          (PLACE, PLACE)),
    "mipmaps in a branch": (("undefined", "a.frag", 7),
                            (COLOR, f"color = vec4(1); if (int(gl_FragCoord.x) % 2 == 0) {SAMPLE}"),
                            (COLOR, f"color = vec4(1); if (gl_FragCoord.x < 8) {SAMPLE}")),
    # Only a helper, outside the triangle, would take the root of a negative number.
    "negative root": (("undefined", "a.frag", 7), (COLOR, "color = vec4(sqrt(shade));"),
                      (COLOR, "color = vec4(sqrt(gl_FragCoord.y - gl_FragCoord.x - 0.5));")),
    "endless fragment": (("runaway", "a.frag", 7), (COLOR, COLOR + "while (shade < 2) color += 1;"),
                         (PLACE, PLACE)),
    "endless vertex": (("runaway", "a.vert", 6),
                       (PLACE, PLACE + "while (position.x < 2) shade = 1;"), (PLACE, PLACE)),
}


@pytest.mark.parametrize("name", HAZARDS)
@pytest.mark.parametrize("warp_size", [1, 32])
def test_hazards_are_found_in_every_stage(lockstep, name, warp_size):
    wanted, fault, cure = HAZARDS[name]
    options = "check", "lab.yaml", "--warp-size", warp_size, "--model", "runaway=10000"
    make(lockstep, fault)
    found = lockstep.json(*options, status=int(wanted[0] != "undefined"))["hazards"]
    assert [(each["kind"], each["file"], each["line"]) for each in found] == [wanted]
    make(lockstep, cure)
    assert lockstep.json(*options)["hazards"] == []


def test_helpers_give_derivatives_and_leave_no_mark(lockstep):
    make(lockstep, (COLOR, COLOR + OWN_CELL + " = uint(round(1000 * fwidth(shade)));"))
    lockstep("check", "lab.yaml", "--save", "cells=cells.npy")
    want = np.tril(np.full((16, 16), 1000 * 2 // 16), -1)
    np.testing.assert_array_equal(np.load(lockstep.folder / "cells.npy").reshape(16, 16), want)


def test_an_input_can_be_taken_elsewhere_in_the_pixel(lockstep):
    make(lockstep, (COLOR, "color = vec4(interpolateAtOffset(shade, vec2(0.25, 0)), shade, 0, 1);"))
    fragment, = lockstep.json("explain", "lab.yaml", "--pixel", "4,12")["pixel"]["fragments"]
    assert fragment["outputs"]["color"] == f"({4.75 / 8 - 1}, {4.5 / 8 - 1}, 0, 1)"


@pytest.mark.parametrize("layout, runs", [("", 120), ("layout(early_fragment_tests) in;", 0)])
def test_early_tests_spare_the_shader(lockstep, layout, runs):
    make(lockstep, ("out vec4 color;", "out vec4 color;" + layout), depth={"test": "greater"})
    counters = lockstep.json("check", "lab.yaml")["passes"][0]["counters"]
    assert counters["fragment_invocations"] == runs


def test_a_history_keeps_rejected_fragments_in_order_and_changes_no_cost(lockstep):
    layers = [[x, y, depth] for depth in (0.5, 0.7, 0.3) for x, y, _ in POSITIONS]
    make(lockstep, ("out vec4 color;", "out vec4 color; layout(early_fragment_tests) in;"),
         positions=layers)
    explained = lockstep.json("explain", "lab.yaml", "--pixel", "3,14")
    assert [each["written"] for each in explained["pixel"]["fragments"]] == [True, False, True]
    checked = lockstep.json("check", "lab.yaml")
    assert explained["passes"][0]["lines"] == checked["passes"][0]["lines"]


def test_a_pixels_history_follows_the_formulas(lockstep):
    """The second vertex is twice as far, so its weight is halved before they are normalised."""
    make(lockstep, (PLACE, "gl_Position = vec4(position, 1) * (position.x > 0 ? 2 : 1);"),
         (COLOR, "color = vec4(1, 0, 0, 0.25);"),
         passes=[{"name": "hidden"},
                 {"name": "glass", "depth": {"test": "less_equal"}, "blend": "alpha"}])
    pixel = lockstep.json("explain", "lab.yaml", "--pixel", "3,11")["pixel"]
    first, hidden, glass = pixel["fragments"]
    across, up = 3.5 / 16, 1 - 11.5 / 16
    weights = np.array([1 - across - up, across / 2, up])
    weights /= weights.sum()
    np.testing.assert_allclose(first["barycentrics"], weights, 1e-6)
    assert float(first["inputs"]["shade"]) == pytest.approx(weights @ [-1, 1, -1])
    assert first["depth"] == 0.5 and first["front"]
    assert [(line["line"], line["text"]) for line in first["lines"]] == [
        (7, "color = (1, 0, 0, 0.25)")]
    assert [each["written"] for each in pixel["fragments"]] == [True, False, True]
    assert "`less` of 0.5 against 0.5 fails" in hidden["merge"] and hidden["pass"] == "hidden"
    np.testing.assert_allclose(glass["after"], [1, 0, 0, 0.25 + 0.75 * 0.25], atol=1 / 255)
    assert pixel["color"] == glass["after"] and glass["before"] == first["after"]
    assert lockstep.json("explain", "lab.yaml", "--pixel", "11,3")["pixel"]["fragments"] == []


@pytest.mark.parametrize("edit, file, line, words", [
    ((COLOR, "float root = sqrt(shade - 2);\nfloat unused = log(-shade * shade);\n"
             "color = vec4(root * 2);"),
     "a.frag", 7, "computes sqrt(-2.5625)"),
    (("shade = position.x", "shade = normalize(0 * position).x"), "a.vert", 7,
     "computes 0 / 0, as normalize()"),
    (("shade = given[i]", "shade = float(sqrt(-1.0lf - given[i] * given[i]))"), "a.geom", 9,
     "sqrt(-2)"),
])
def test_a_nan_is_traced_to_the_line_that_made_it(lockstep, edit, file, line, words):
    make(lockstep, edit)
    fragment, = lockstep.json("explain", "lab.yaml", "--pixel", "3,11")["pixel"]["fragments"]
    assert (fragment["nan"]["file"], fragment["nan"]["line"]) == (file, line)
    assert words in fragment["nan"]["message"].replace("-0", "0")


def test_a_trace_in_a_draw_follows_a_vertex(lockstep):
    make(lockstep)
    steps = lockstep.json("check", "lab.yaml", "--trace", 1)["trace"]
    assert [step["text"] for step in steps] == ["gl_Position = (1, 1, 0.5, 1)", "shade = 1"]


@pytest.mark.parametrize("options, words", [
    (["--pixel", "16,0"], "outside the picture's 16x16"), (["--pixel", "3"], "X,Y"),
    ([], "needs -o FILE.html"), (["-o", "page.png"], "must end in .html"),
    (["-o", "no/page.html"], "no/page.html")])
def test_explain_names_a_mistake(lockstep, options, words):
    make(lockstep)
    assert words in lockstep("explain", "lab.yaml", *options, status=2).stderr


def test_a_device_without_geometry_shaders_falls_back(lockstep):
    swiftshader = "/usr/lib/chromium/vk_swiftshader_icd.json"
    make(lockstep)
    devices = lockstep.json("devices", env={"VK_DRIVER_FILES": swiftshader})["devices"]
    if len(devices) < 2:
        pytest.skip("SwiftShader is not installed")
    for driver in swiftshader, "/nonexistent":
        report = lockstep.json("run", "lab.yaml", env={"VK_DRIVER_FILES": driver}, validate=False)
        assert report["device"]["kind"] == "sim"
        assert report["passes"][0]["counters"]["samples_passed"] == 120


@pytest.mark.parametrize("query, pragma", [
    ("gl_HelperInvocation", ""), ("helperInvocationEXT()", ""),
    ("gl_HelperInvocation", "#pragma use_vulkan_memory_model")])
def test_a_lane_knows_that_it_was_demoted(lockstep, query, pragma):
    """The left pixel of each quad is demoted, and its neighbour sees that in a derivative."""
    lockstep.write("a.frag", f"""
        #version 450
        #extension GL_EXT_demote_to_helper_invocation : require
        #extension GL_KHR_memory_scope_semantics : require
        {pragma}
        layout(location = 0) out vec4 color;
        void main() {{
            float before = float({query});
            if (gl_FragCoord.x < 1)
                demote;
            float after = float({query});
            color = vec4(abs(dFdx(before)), abs(dFdx(after)), after, 1);
        }}""")
    lockstep("run", "a.frag", "--size", "2x2", "--device", "sim", "-o", "a.png")
    assert Image.open(lockstep.folder / "a.png").getpixel((1, 0))[:3] == (0, 255, 0)


@pytest.mark.parametrize("faulty, mended, text, file, kind, words", [
    ("color = vec4(1 / floor(abs(shade)));", "color = vec4(min(1 / floor(abs(shade)), 1));",
     COLOR, "a.frag", "not_finite", "reaches color"),
    ("color = vec4(1 / floor(abs(shade)));", "color = vec4(1 / floor(abs(shade))); discard;",
     COLOR, "a.frag", "not_finite", "1 / 0"),
    ("shade = 1 / (position.x - 1)", "shade = 1 / (position.x - 2)", "shade = position.x",
     "a.vert", "not_finite", "reaches shade"),
    ("shade = exp(99 * given[i])", "shade = exp(9 * given[i])", "shade = given[i]", "a.geom",
     "not_finite", "exp(99)"),
    ("color = vec4(textureSize(picture, 4), 0, 1);", "color = vec4(textureSize(picture, 3), 0, 1);",
     COLOR, "a.frag", "undefined", "level 4 of an image with 4 level"),
    ("color = textureGatherOffset(picture, vec2(0), ivec2(cells[0] + 32));",
     "color = textureGatherOffset(picture, vec2(0), ivec2(cells[0] + 31));",
     COLOR, "a.frag", "undefined", "offset of 32"),
])
def test_a_draws_doubtful_values_are_warned_of(lockstep, faulty, mended, text, file, kind, words):
    make(lockstep, (text, faulty))
    hazard, = lockstep.json("check", "lab.yaml")["hazards"]
    assert (hazard["file"], hazard["kind"]) == (file, kind) and words in hazard["message"]
    make(lockstep, (text, mended))
    assert lockstep.json("check", "lab.yaml")["hazards"] == []


def test_an_infinity_is_traced_after_more_have_been_made_than_are_kept(lockstep):
    lockstep.write("a.frag", """#version 450
        layout(location = 0) out vec4 color;
        void main() {
            float infinite = 1 / (gl_FragCoord.x - gl_FragCoord.x);
            color = vec4(ivec2(gl_FragCoord) / 8 == ivec2(35) ? infinite : 0);
        }""")
    hazard, = lockstep.json("check", "a.frag", "--size", "288x288")["hazards"]
    assert (hazard["kind"], hazard["line"], hazard["count"]) == ("not_finite", 4, 8 * 8 * 4)
