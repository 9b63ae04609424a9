"""The fixed-function stages. Every expected pixel is worked out from the Vulkan specification."""

import json
import operator

import numpy as np
import pytest
from PIL import Image

FLAT_VERT = """
    #version 450
    layout(location = 0) in vec4 position;
    void main() { gl_Position = position; gl_PointSize = 1; }
"""
FLAT_FRAG = """
    #version 450
    layout(push_constant) uniform P { vec4 tint; };
    layout(location = 0) out vec4 color;
    void main() { color = tint; }
"""
WHITE = [1, 1, 1, 1]


def clip(x, y, z=0.0, w=1.0, size=8):
    """The clip-space position that lands on the framebuffer point (x, y) at depth z."""
    return [(2 * x / size - 1) * w, (2 * y / size - 1) * w, z * w, w]


def flat(points, tint=WHITE, indices=None, **keys):
    mesh = {"position": [clip(*point) for point in points]}
    mesh.update({"indices": indices} if indices else {})
    return {"draw": ["flat.vert", "flat.frag"], "mesh": mesh, "set": {"tint": tint}, **keys}


def box(left=0, top=0, right=8, bottom=8, z=0.0, tint=WHITE, **keys):
    corners = [(left, top, z), (left, bottom, z), (right, top, z), (right, bottom, z)]
    return flat(corners, tint, topology="triangle_strip", **keys)


def summed(points, **keys):
    """Adds 1 to red at each covered pixel of the float image `sum`."""
    return flat(points, [1, 0, 0, 0], target="sum", blend="add", depth={"test": "always"}, **keys)


@pytest.fixture
def draw(lockstep):
    """Runs passes on 8x8 targets, and returns one image as (row, column, channel)."""
    lockstep.write("flat.vert", FLAT_VERT)
    lockstep.write("flat.frag", FLAT_FRAG)

    def run(*passes, read="screen", images=None, **keys):
        blank = {"sum": {"format": "r16f"}, "exact": {"format": "rgba16f"}}
        lab = {"size": [8, 8], "images": {**blank, **(images or {})}, "passes": passes, **keys}
        lockstep.write("lab.yaml", json.dumps(lab))
        result = lockstep.json("run", "lab.yaml", "--save", f"{read}=out.npy")
        run.counters = result["passes"][-1]["counters"]
        return np.load(lockstep.folder / "out.npy")
    return run


def rectangle(left, top, right, bottom):
    covered = np.zeros((8, 8))
    covered[top:bottom, left:right] = 1
    return covered


def test_y_points_down_in_arrays_and_in_pictures(draw, lockstep):
    assert (draw(box(0, 0, 3, 2))[..., 0] == rectangle(0, 0, 3, 2)).all()
    lockstep("run", "lab.yaml", "-o", "out.png")
    picture = Image.open(lockstep.folder / "out.png")
    assert (picture.getpixel((2, 1)), picture.getpixel((2, 6))) == ((255,) * 4, (0, 0, 0, 255))


def test_a_pixel_on_shared_edges_belongs_to_exactly_one_triangle(draw):
    # Every spoke of this fan runs through pixel centres, and its hub is one.
    rim = [(-3.5, -3.5), (4.5, -3.5), (12.5, -3.5), (12.5, 4.5), (12.5, 12.5), (4.5, 12.5),
           (-3.5, 12.5), (-3.5, 4.5), (-3.5, -3.5)]
    assert (draw(summed([(4.5, 4.5)] + rim, topology="triangle_fan"), read="sum") == 1).all()


def test_coverage_is_decided_at_pixel_centres(draw):
    assert (draw(box(1.4, 1.6, 5.4, 5.6))[..., 0] == rectangle(1, 2, 5, 6)).all()


@pytest.mark.parametrize("front", ["ccw", "cw"])
@pytest.mark.parametrize("cull", ["none", "back", "front"])
def test_facing_follows_the_sign_of_the_area(draw, cull, front):
    triangles = [[(0, 0), (0, 8), (4, 4)], [(8, 0), (8, 8), (4, 4)]]
    image = draw(flat(sum(triangles, []), cull=cull, front=front))
    for corners, column in zip(triangles, (0, 7)):
        area = -sum(a[0] * b[1] - b[0] * a[1] for a, b in zip(corners, corners[1:] + corners[:1]))
        facing = "front" if (area > 0) == (front == "ccw") else "back"
        assert image[4, column, 0] == (cull != facing)


def test_interpolation_is_perspective_correct_unless_told_otherwise(draw, lockstep):
    lockstep.write("t.vert", """
        #version 450
        layout(location = 0) in vec4 position;
        layout(location = 1) in float t;
        layout(location = 0) out float corrected;
        layout(location = 1) noperspective out float linear;
        layout(location = 2) flat out float first;
        void main() { gl_Position = position; corrected = linear = t; first = t + 0.5; }
    """)
    lockstep.write("t.frag", """
        #version 450
        layout(location = 0) in float corrected;
        layout(location = 1) noperspective in float linear;
        layout(location = 2) flat in float first;
        layout(location = 0) out vec4 color;
        void main() { color = vec4(corrected, linear, first, gl_FragCoord.w); }
    """)
    mesh = {"position": [clip(0, -8), clip(0, 16), clip(8, 4, w=4)], "t": [0, 0, 1]}
    row = draw({"draw": ["t.vert", "t.frag"], "mesh": mesh, "target": "exact"}, read="exact")[3]
    share = (np.arange(8) + 0.5) / 8
    inverse_w = (1 - share) / 1 + share / 4
    want = np.stack([share / 4 / inverse_w, share, np.full(8, 0.5), inverse_w], axis=1)
    assert np.allclose(row, want, atol=2e-3)


def test_clipping_keeps_depths_from_0_to_1(draw):
    corners = [(0, 0, -0.5), (0, 8, -0.5), (8, 0, 1.5), (8, 8, 1.5)]
    image = draw(flat(corners, topology="triangle_strip", depth={"test": "always"}))
    assert (image[..., 0] == rectangle(2, 0, 6, 8)).all()


def test_a_triangle_that_reaches_behind_the_eye_is_cut_at_the_near_plane(draw):
    # A floor at y = 1 from w = 2 to w = -2, with z = w - 1. What is left has 1/2 <= y/w <= 1.
    floor = [[-40, 1, 1, 2], [40, 1, 1, 2], [0, 1, -3, -2]]
    image = draw({**flat([]), "mesh": {"position": floor}})
    assert (image[..., 0] == rectangle(0, 6, 8, 8)).all()


TESTS = {"never": lambda a, b: False, "less": operator.lt, "equal": operator.eq,
         "less_equal": operator.le, "greater": operator.gt, "not_equal": operator.ne,
         "greater_equal": operator.ge, "always": lambda a, b: True}


@pytest.mark.parametrize("test", TESTS)
def test_each_depth_test(draw, test):
    depths = [0.25, 0.5, 0.75]
    passes = [box(z=0.5, tint=[0, 0, 0, 1], depth={"image": "z"})] + [
        box(i, 0, i + 1, 8, z, depth={"test": test, "image": "z"}) for i, z in enumerate(depths)]
    passed = [TESTS[test](z, 0.5) for z in depths]
    assert draw(*passes)[0, :3, 0].tolist() == passed
    assert draw(*passes, read="z")[0, :3].tolist() == np.where(passed, depths, 0.5).tolist()


def test_depth_writes_and_clears(draw):
    red, green = [1, 0, 0, 1], [0, 1, 0, 1]
    unwritten = box(z=0.25, tint=red, depth={"write": False})
    assert draw(unwritten, box(z=0.5, tint=green))[0, 0].tolist() == green
    assert draw(box(z=0.25, tint=red), box(z=0.5, tint=green))[0, 0].tolist() == red
    cleared = draw(box(z=0.25, tint=red), box(0, 0, 1, 1, 0.5, green, clear=[0, 0, 1, 0]))
    assert (cleared[0, 0].tolist(), cleared[1, 1].tolist()) == (green, [0, 0, 1, 0])


def test_each_frame_clears_unless_told_not_to(draw):
    everywhere = [(0, 0), (0, 16), (16, 0)]
    assert draw(summed(everywhere), read="sum", frames=3)[0, 0] == 1
    assert draw(summed(everywhere, clear="none"), read="sum", frames=3)[0, 0] == 3


def test_depth_bias_is_a_constant_and_a_slope(draw):
    ramp = [(0, 0, 0.5), (0, 16, 0.5), (16, 0, 0.75)]  # 1/64 a pixel, with steps of 2^-24
    plain, biased = (draw(flat(ramp, depth={"image": "z", "bias": bias}), read="z")
                     for bias in ([0, 0], [2**16, 2]))
    assert np.allclose(biased - plain, 2**16 * 2.0**-24 + 2 / 64, atol=1e-5)


def test_a_depth_only_pass_feeds_a_shadow_sampler(draw, lockstep):
    lockstep.write("lit.frag", """
        #version 450
        layout(binding = 0) uniform sampler2DShadow shadow;
        layout(location = 0) out vec4 color;
        void main() { color = vec4(texture(shadow, vec3(gl_FragCoord.xy / 8, 0.5))); }
    """)
    casters = [{**box(i, 0, i + 1, 8, z), "draw": ["flat.vert"], "set": {}, "target": "none",
                "depth": {"image": "shadow"}} for i, z in enumerate([0.25, 0.5, 0.75])]
    image = draw(*casters, {**box(), "draw": ["flat.vert", "lit.frag"], "set": {}},
                 images={"shadow": {"format": "d32", "filter": "nearest"}})
    assert image[0, :4, 0].tolist() == [0, 1, 1, 1]


SOURCE, STORED, CONSTANT, SECOND = np.array([
    [0.5, 0.25, 0.875, 0.75], [0.25, 0.625, 0.125, 0.5], [0.125, 0.75, 0.5, 0.375],
    [0.75, 0.5, 0.25, 0.125]])
FACTORS = {"zero": np.zeros(4), "one": np.ones(4),
           "src_alpha_saturate": np.append([min(SOURCE[3], 1 - STORED[3])] * 3, 1)}
for name, rgba in {"src": SOURCE, "dst": STORED, "constant": CONSTANT, "src1": SECOND}.items():
    FACTORS |= {f"{name}_color": rgba, f"one_minus_{name}_color": 1 - rgba,
                f"{name}_alpha": np.full(4, rgba[3]),
                f"one_minus_{name}_alpha": np.full(4, 1 - rgba[3])}
OPERATIONS = {"add": lambda s, d: s + d, "subtract": lambda s, d: s - d,
              "reverse_subtract": lambda s, d: d - s,
              "min": lambda s, d: np.minimum(SOURCE, STORED),
              "max": lambda s, d: np.maximum(SOURCE, STORED)}


def check_blends(draw, equations, fragment="flat.frag"):
    passes = [box(tint=STORED.tolist(), target="exact")]
    for i, (color, alpha) in enumerate(equations):
        blend = {"color": color, "alpha": alpha, "constant": CONSTANT.tolist()}
        passes.append({**box(tint=SOURCE.tolist(), target="exact", depth={"test": "always"},
                             scissor=[i % 8, i // 8, 1, 1], blend=blend),
                       "draw": ["flat.vert", fragment]})
    pixels = draw(*passes, read="exact").reshape(-1, 4)
    for got, pair in zip(pixels, equations):
        color, alpha = (OPERATIONS[e["op"]](SOURCE * FACTORS[e["src"]], STORED * FACTORS[e["dst"]])
                        for e in pair)
        assert np.allclose(got, np.append(color[:3], alpha[3]), atol=2e-3), pair


def test_every_blend_factor_and_operation(draw):
    factors = [name for name in FACTORS if "src1" not in name]
    equations = [{"src": src, "dst": dst, "op": "add"} for src, dst in zip(factors, factors[::-1])]
    equations += [{"src": "src_alpha", "dst": "dst_color", "op": op} for op in OPERATIONS]
    check_blends(draw, list(zip(equations, equations[1:] + equations[:1])))


def test_blending_with_a_second_colour(draw, lockstep, device):
    if "SwiftShader" in device["name"]:
        pytest.skip("SwiftShader cannot blend with a second colour")
    lockstep.write("two.frag", FLAT_FRAG.replace("void main() {", f"""
    layout(location = 0, index = 1) out vec4 second;
    void main() {{ second = vec4{tuple(SECOND.tolist())};"""))
    equations = [{"src": "one", "dst": dst, "op": "add"} for dst in FACTORS if "src1" in dst]
    check_blends(draw, list(zip(equations, equations)), "two.frag")


def test_the_blend_presets_and_the_write_mask(draw):
    def over(**keys):
        return draw(box(tint=SOURCE.tolist(), clear=STORED.tolist(), target="exact", **keys),
                    read="exact")[0, 0]
    alpha = SOURCE[3]
    mixed = SOURCE * [alpha, alpha, alpha, 1] + STORED * (1 - alpha)
    assert np.allclose(over(blend="alpha"), mixed)
    assert np.allclose(over(blend="add"), SOURCE + STORED)
    assert np.allclose(over(color_mask="ga"), np.where([0, 1, 0, 1], SOURCE, STORED))
    assert np.allclose(over(color_mask="none"), STORED)


def stencil_row(draw, *passes):
    """Reads the first row's stencil values back, one bit at a time."""
    probes = [box(tint=[1 << bit, 0, 0, 0], target="sum", blend="add",
                  depth={"test": "always", "write": False, "image": "z"},
                  stencil={"test": "equal", "reference": 255, "compare_mask": 1 << bit})
              for bit in range(8)]
    return draw(*passes, *probes, read="sum")[0].tolist()


def mark(column, z=0.0, test="always", **stencil):
    return box(column, 0, column + 1, 8, z, depth={"test": test, "image": "z"}, stencil=stencil)


def test_each_stencil_operation(draw):
    results = {"keep": (0, 255), "zero": (0, 0), "replace": (9, 9), "increment": (1, 255),
               "decrement": (0, 254), "invert": (255, 0), "increment_wrap": (1, 0),
               "decrement_wrap": (255, 254)}
    for which, start in enumerate((0, 255)):
        first = [mark(i, reference=start, **{"pass": "replace"}) for i in range(8)]
        then = [mark(i, reference=9, **{"pass": op}) for i, op in enumerate(results)]
        assert stencil_row(draw, *first, *then) == [pair[which] for pair in results.values()]


def test_which_stencil_operation_applies(draw):
    outcomes = {"fail": "increment", "depth_fail": "invert", "pass": "replace", "reference": 7}
    back_face = flat([(4, 0), (5, 0), (4, 8), (5, 8)], topology="triangle_strip",
                     depth={"test": "always", "image": "z"},
                     stencil={**outcomes, "back": {"reference": 40}})
    failing = {**mark(0, **outcomes), "stencil": {**outcomes, "test": "less"}}  # 7 < 0 is false
    row = stencil_row(draw, failing, mark(1, test="never", **outcomes), mark(2, **outcomes),
                      mark(3, write_mask=5, **outcomes), back_face)
    assert row[:6] == [1, 255, 7, 5, 40, 0]


def test_viewport_and_scissor(draw):
    assert (draw(box(0, 0, 4, 8, viewport=[2, 1, 4, 6]))[..., 0] == rectangle(2, 1, 4, 7)).all()
    assert (draw(box(scissor=[-2, 5, 5, 99]))[..., 0] == rectangle(0, 5, 3, 8)).all()
    assert not draw(box(scissor=[0, 0, 0, 0]))[..., 0].any()


def test_multisampling_uses_the_standard_sample_positions(draw):
    sample_x = np.array([0.375, 0.875, 0.125, 0.625])
    edges = [0.25, 0.5, 0.75]
    image = draw(*[box(0, row, 2 + edge, row + 1, samples=4) for row, edge in enumerate(edges)])
    assert np.allclose(image[:3, 2, 0], [(sample_x < edge).mean() for edge in edges], atol=0.005)
    assert draw.counters["samples_passed"] == 2 * 4 + 3


@pytest.mark.parametrize("topology, primitives", [
    ("points", 12), ("lines", 6), ("line_strip", 11), ("triangles", 4), ("triangle_strip", 10),
    ("triangle_fan", 10), ("lines_adjacency", 3), ("line_strip_adjacency", 9),
    ("triangles_adjacency", 2), ("triangle_strip_adjacency", 4)])
def test_each_topology_assembles_its_primitives(draw, need, topology, primitives):
    need("statistics", "geometry_shader")
    draw(flat([(i // 2, i % 2) for i in range(12)], topology=topology))
    assert (draw.counters["input_vertices"], draw.counters["input_primitives"]) == (12, primitives)


def test_points_lines_and_polygon_modes(draw):
    assert (draw(flat([(2.5, 5.5)], topology="points"))[..., 0] == rectangle(2, 5, 3, 6)).all()
    assert (draw(flat([(-1, 3.5), (9, 3.5)], topology="lines"))[..., 0]
            == rectangle(0, 3, 8, 4)).all()
    triangle = [(0.5, 0.5), (0.5, 7.5), (7.5, 0.5)]
    outline = draw(flat(triangle, polygon="line"))[..., 0]
    assert outline[0, 1:7].all() and outline[1:7, 0].all() and not outline[2, 2]
    corners = draw(flat(triangle, polygon="point"))[..., 0]
    assert np.argwhere(corners).tolist() == [[0, 0], [0, 7], [7, 0]]


def test_an_index_of_minus_one_restarts_a_strip(draw):
    columns = [(x, y) for x in (0, 2, 5, 8) for y in (0, 8)]
    image = draw(flat(columns, indices=[0, 1, 2, 3, -1, 4, 5, 6, 7], topology="triangle_strip"))
    assert (image[..., 0] == rectangle(0, 0, 2, 8) + rectangle(5, 0, 8, 8)).all()


def test_a_geometry_shader_sees_the_neighbours(draw, lockstep, need):
    need("geometry_shader")
    lockstep.write("ears.geom", """
        #version 450
        layout(triangles_adjacency) in;
        layout(points, max_vertices = 3) out;
        void main() {
            for (int i = 1; i < 6; i += 2) {
                gl_Position = gl_in[i].gl_Position;
                gl_PointSize = 1;
                EmitVertex();
            }
        }
    """)
    points = flat([(i + 0.5, 0.5) for i in range(6)], topology="triangles_adjacency")
    image = draw({**points, "draw": ["flat.vert", "ears.geom", "flat.frag"]})
    assert image[0, :, 0].tolist() == [0, 1, 0, 1, 0, 1, 0, 0]


def test_geometry_amplification_and_its_counters(draw, lockstep, need):
    need("geometry_shader", "statistics")
    lockstep.write("quads.geom", """
        #version 450
        layout(points) in;
        layout(triangle_strip, max_vertices = 12) out;
        void main() { // point k gives k squares of 2x2 pixels
            for (int square = 0; square < gl_PrimitiveIDIn; square++) {
                for (int i = 0; i < 4; i++) {
                    gl_Position = gl_in[0].gl_Position + vec4(i % 2, square + i / 2, 0, 0) / 2;
                    EmitVertex();
                }
                EndPrimitive();
            }
        }
    """)
    points = flat([(2 * k, 0) for k in range(4)], topology="points")
    image = draw({**points, "draw": ["flat.vert", "quads.geom", "flat.frag"]})
    assert (image[..., 0] == sum(rectangle(2 * k, 0, 2 * k + 2, 2 * k) for k in range(4))).all()
    assert [draw.counters[name] for name in (
        "input_primitives", "geometry_invocations", "geometry_primitives", "samples_passed")] == [
        4, 4, 2 * 6, 4 * 6]


def test_instances_computed_vertices_and_indirect_counts(draw, lockstep):
    lockstep.write("moved.vert", """
        #version 450
        layout(location = 0) in vec2 aPos;
        layout(location = 1) in mat2 stretch;
        layout(location = 3) in int column;
        void main() { gl_Position = vec4((stretch * aPos + vec2(column, 0)) / 4 - 1, 0, 1); }
    """)
    lockstep.write("make.comp", """
        #version 450
        struct Corner { uint unused; vec2 at; };
        layout(binding = 0) buffer Corners { Corner corners[]; };
        layout(binding = 1) buffer Counts { uvec4 counts; };
        void main() {
            for (int i = 0; i < 4; i++) corners[i].at = vec2(i / 2, i % 2);
            counts = uvec4(4, 2, 0, 1); // two instances, from the second
        }
    """)
    buffers = {"corners": {"count": 4, "fields": {}}, "counts": {"type": "u32", "count": 4},
               "columns": {"type": "i32", "series": [0, 3], "count": 3}}
    bars = {"draw": ["moved.vert", "flat.frag"], "set": {"tint": WHITE},
            "topology": "triangle_strip",
            "mesh": {"position": {"buffer": "corners", "field": "at"}},
            "per_instance": {"stretch": [[1, 0, 0, 2], [2, 0, 0, 4], [1, 0, 0, 6]],
                             "column": {"buffer": "columns"}}}
    make = {"compute": "make.comp", "groups": 1}
    later = rectangle(3, 0, 5, 4) + rectangle(6, 0, 7, 6)
    assert (draw(make, bars, buffers=buffers)[..., 0] == rectangle(0, 0, 1, 2) + later).all()
    indirect = {**bars, "indirect": {"buffer": "counts"}}
    assert (draw(make, indirect, buffers=buffers)[..., 0] == later).all()


def test_several_targets_in_float_integer_and_srgb_formats(draw, lockstep):
    lockstep.write("three.frag", """
        #version 450
        layout(location = 0) out vec4 wide;
        layout(location = 1) out uint id;
        layout(location = 2) out vec4 encoded;
        void main() { wide = vec4(-1e20, 0.1, 7, 1); id = 4000000000u; encoded = vec4(0.2); }
    """)
    images = {"wide": {"format": "rgba32f"}, "id": {"format": "r32u"}, "encoded": {"srgb": True}}
    three = {**box(), "draw": ["flat.vert", "three.frag"], "set": {}, "target": list(images)}
    wide, number, encoded = (draw(three, images=images, read=name)[0, 0] for name in images)
    assert (wide.tolist(), number) == (np.float32([-1e20, 0.1, 7, 1]).tolist(), 4000000000)
    assert np.allclose(encoded, [1.055 * 0.2**(1 / 2.4) - 0.055] * 3 + [0.2], atol=1 / 255)


def sample(draw, lockstep, expression, texture, kind="sampler2D", before=()):
    """Evaluates GLSL with `x` and `y` as the pixel's centre and `t` as the texture."""
    lockstep.write("sample.frag", f"""
        #version 450
        layout(binding = 0) uniform {kind} t;
        layout(location = 0) out vec4 color;
        void main() {{ float x = gl_FragCoord.x, y = gl_FragCoord.y; color = {expression}; }}
    """)
    sampling = {**box(), "draw": ["flat.vert", "sample.frag"], "set": {}, "target": "exact"}
    return draw(*before, sampling, images={"t": texture}, read="exact")


def save_grey(lockstep, name, values):
    Image.fromarray(np.uint8(values)).save(lockstep.folder / name)
    return name


@pytest.mark.parametrize("wrap, texels", [
    ("repeat", [0, 1, 0, 1, 0, 1, 0, 1]), ("clamp", [0, 0, 0, 1, 1, 1, 1, 1]),
    ("mirror", [1, 0, 0, 1, 1, 0, 0, 1]), ("border", [2, 2, 0, 1, 2, 2, 2, 2])])
def test_wrap_modes(draw, lockstep, wrap, texels):
    texture = {"file": save_grey(lockstep, "t.png", [[51, 255]]), "filter": "nearest", "wrap": wrap}
    image = sample(draw, lockstep, "texture(t, vec2(x / 2 - 1, 0.5))", texture)
    assert np.allclose(image[0, :, 0], np.array([0.2, 1, 0])[texels], atol=2e-3)


def test_linear_filtering_with_uv_0_at_the_top_left(draw, lockstep):
    texture = {"file": save_grey(lockstep, "t.png", [[0, 255], [0, 0]]), "wrap": "clamp"}
    image = sample(draw, lockstep, "texture(t, vec2(x, y) / 8)", texture)
    share = np.clip((np.arange(8) + 0.5) / 8 * 2 - 0.5, 0, 1)
    assert np.allclose(image[..., 0], np.outer(1 - share, share), atol=0.01)


def test_srgb_textures_are_decoded(draw, lockstep):
    texture = {"file": save_grey(lockstep, "t.png", [[128]]), "srgb": True}
    assert np.allclose(sample(draw, lockstep, "texture(t, vec2(0))", texture)[0, 0, 0],
                       ((128 / 255 + 0.055) / 1.055)**2.4, atol=3e-3)


@pytest.mark.parametrize("texels_a_pixel, level", [(0.5, 0), (1, 0), (2, 1), (4, 2), (64, 3)])
def test_the_mip_level_is_log2_of_the_texels_a_pixel(draw, lockstep, texels_a_pixel, level):
    stripe = np.zeros((8, 8))
    stripe[:, 0] = 255  # so that the first texel of level k is 1 / 2^k
    texture = {"file": save_grey(lockstep, "t.png", stripe), "filter": "nearest", "mipmaps": True}
    image = sample(draw, lockstep, f"texture(t, vec2(0.01, y * {texels_a_pixel} / 8))", texture)
    assert np.allclose(image[..., 0], 0.5**level, atol=0.01)


def test_a_target_is_sampled_later_with_its_mipmaps_made(draw, lockstep):
    image = sample(draw, lockstep, "vec4(texelFetch(t, ivec2(0), 0).r, textureLod(t, vec2(0), 3))",
                   {"mipmaps": True}, before=[box(0, 0, 2, 8, target="t")])
    assert np.allclose(image[0, 0, :2], [1, 0.25], atol=0.01)


def test_cube_faces_and_their_orientation(draw, lockstep):
    faces = [save_grey(lockstep, f"{i}.png", [[40 * i + 10, 40 * i], [40 * i, 40 * i]])
             for i in range(6)]
    # Toward the texel (0, 0) of each face, by the specification's table of major axes.
    corners = "vec3[](vec3(2, 1, 1), vec3(-2, 1, -1), vec3(-1, 2, -1), vec3(-1, -2, 1), " \
              "vec3(-1, 1, 2), vec3(1, 1, -2))"
    image = sample(draw, lockstep, f"textureLod(t, {corners}[int(x) % 6], 0)",
                   {"file": faces, "filter": "nearest"}, "samplerCube")
    assert np.allclose(image[0, :6, 0] * 255, 40 * np.arange(6) + 10, atol=0.5)


def test_a_draw_goes_over_what_a_kernel_stored_in_the_screen(draw, lockstep):
    lockstep.write("paint.comp", """
        #version 450
        layout(binding = 0, rgba8) writeonly uniform image2D screen;
        void main() { imageStore(screen, ivec2(gl_WorkGroupID), vec4(0, 1, 0, 1)); }
    """)
    image = draw({"compute": "paint.comp", "groups": [8, 8]}, box(0, 0, 3, 3))
    assert image[..., 1].all() and (image[..., 0] == rectangle(0, 0, 3, 3)).all()


@pytest.mark.parametrize("fragment, words", [
    ("layout(location = 9) in vec2 uv;", "does not write the input 'uv' at location 9"),
    ("layout(location = 1) in vec2 uv;", "does not write the input 'uv' at location 1"),
    ("layout(location = 2) in B { vec2 written, uv; };", "not write the input 'uv' at location 3"),
    ("layout(location = 0) in vec4 uv;", "is vec4, but the vertex shader writes 'a' there"),
    ("layout(push_constant) uniform P { vec2 uv; };", "same bytes as 'shift'"),
])
def test_stages_that_do_not_fit_each_other(lockstep, fragment, words):
    lockstep.write("a.vert", """
        #version 450
        layout(location = 0) out vec2 a;
        layout(location = 1) out vec2 declared_only;
        layout(location = 2) out B { vec2 written, forgotten; };
        layout(push_constant) uniform P { vec2 shift; };
        void main() { a = written = shift; gl_Position = vec4(0); }
    """)
    lockstep.write("a.frag", f"#version 450\n{fragment}\nlayout(location = 0) out vec4 color;\n"
                             "void main() { color = vec4(uv.x); }")
    lockstep.write("lab.yaml", "params: {shift: [0, 0], uv: [0, 0]}\n"
                               "passes: [{draw: [a.vert, a.frag], vertices: 3}]")
    message = lockstep("run", ".", status=2).stderr
    assert message.startswith("./a.frag:2:") and words in message


def test_an_index_out_of_range_is_an_error(lockstep):
    lockstep.write("flat.vert", FLAT_VERT)
    lockstep.write("flat.frag", FLAT_FRAG)
    lockstep.write("lab.yaml", json.dumps({"passes": [flat([(0, 0)] * 3, indices=[0, 1, 3])]}))
    assert "index 3 is out of range" in lockstep("run", ".", status=2).stderr


def test_many_objects_keep_their_order_meshes_and_settings(draw):
    # More distinct meshes than one series of draws holds, each used twice and over the others.
    meshes = [box(k % 8, 0, k % 8 + 1, 1 + k // 8)["mesh"] for k in range(40)]
    objects = [{"mesh": meshes[k], "set": {"tint": [turn, 0, 0, 0]}}
               for turn, k in enumerate(list(range(39, -1, -1)) + list(range(0, 40, 3)))]
    want = np.zeros((8, 8))
    for turn, k in enumerate(list(range(39, -1, -1)) + list(range(0, 40, 3))):
        want[:1 + k // 8, k % 8] = turn
    image = draw({"draw": ["flat.vert", "flat.frag"], "objects": objects, "target": "sum",
                  "topology": "triangle_strip", "depth": {"test": "always"}}, read="sum")
    assert (image == want).all()


def test_depth_is_read_through_a_plain_sampler(draw, lockstep):
    caster = box(0, 0, 4, 8, 0.25, depth={"image": "t"})
    image = sample(draw, lockstep, "texture(t, vec2(x, y) / 8)", {"format": "d32"}, before=[caster])
    assert image[0, :, 0].tolist() == [0.25] * 4 + [1] * 4


def test_a_long_loop_in_any_stage_is_right_or_refused(draw, lockstep, need):
    need("graphics_stores")
    loop = "float sum = 0; for (int i = 0; i < int(turns); i++) sum += sign(turns - sum);"
    block = "layout(binding = 0) uniform U { float turns; };"
    lockstep.write("long.vert", f"""{block} layout(location = 0) in vec4 position;
        void main() {{ {loop} gl_Position = sum == turns ? position : vec4(0); }}""")
    lockstep.write("long.frag", f"""{block} layout(location = 0) out vec4 color;
        void main() {{ {loop} if (sum != turns) discard; color = vec4(1); }}""")
    for stages in ["long.vert", "flat.frag"], ["flat.vert", "long.frag"]:
        lab = {"size": [2, 2], "params": {"turns": 100000, "tint": WHITE},
               "passes": [{**box(), "draw": stages, "set": {}}],
               "expect": [{"image": "screen", "equals": 1}]}
        lockstep.write("lab.yaml", json.dumps(lab))
        lockstep("test", ".", "--set", "turns=1000")
        done = lockstep("test", ".", status=None)
        assert done.returncode == 0 or (done.returncode == 3 and "loop limit" in done.stderr)


def test_a_named_depth_image_stays_with_its_target_until_it_is_sampled(draw, lockstep):
    near = box(z=0.25, tint=[1, 0, 0, 1], depth={"image": "z"})
    assert draw(near, box(z=0.5))[0, 0].tolist() == [1, 0, 0, 1]
    lockstep.write("show.frag", "layout(binding = 0) uniform sampler2D z;\nlayout(location = 0) "
                                "out vec4 color; void main() { color = texture(z, vec2(0)); }")
    show = {**box(z=0.5), "draw": ["flat.vert", "show.frag"], "set": {}}
    assert abs(draw(near, show)[0, 0, 0] - 0.25) < 0.005


def test_colour_can_be_cleared_after_a_depth_pass(draw):
    depth_only = {**box(0, 0, 4, 8, 0.5), "draw": ["flat.vert"], "set": {}, "target": "none"}
    image = draw(depth_only, box(z=0.5, clear=[0, 0, 1], depth={"test": "equal", "clear": "none"}))
    assert (image[..., 0] == rectangle(0, 0, 4, 8)).all() and image[..., 2].all()


@pytest.mark.parametrize("passes, words", [
    ([{**box(), "mesh": {"position": [[0, 0]], "indicies": [0]}}], "did you mean 'indices'"),
    ([{**box(), "mesh": "cube"}], "{shape: cube}"),
    ([{**box(), "draw": ["flat.vert", "rgb.frag"], "blend": "alpha"}], "must be a vec4"),
    ([{"compute": "paint.comp", "groups": 1}, box(samples=4)], "would erase"),
    ([box(), box(samples=4)], "same 'samples'"),
])
def test_draws_that_would_silently_go_wrong(draw, lockstep, passes, words):
    lockstep.write("rgb.frag", FLAT_FRAG.replace("vec4", "vec3"))
    lockstep.write("paint.comp", "layout(binding = 0, rgba8) uniform image2D screen;\n"
                                 "void main() { imageStore(screen, ivec2(0), vec4(1)); }")
    lockstep.write("lab.yaml", json.dumps({"passes": passes}))
    assert words in lockstep("run", ".", status=2).stderr
