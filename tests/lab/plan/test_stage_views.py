"""--stage, on a draw where every stage does something that the one before did not."""

import numpy as np
import pytest
from PIL import Image

LAB = """
    size: [64, 64]
    buffers: {tally: {type: u32, count: 1}}
    passes:
      - name: squares
        draw: [shift.vert, GEOMETRY paint.frag]
        mesh: # a near red square, a far green one that overlaps it, and one that faces away
          position: [[-1, -1, 0.25], [-1, 0, 0.25], [0, -1, 0.25], [0, 0, 0.25],
                     [-0.5, -1, 0.75], [-0.5, 0, 0.75], [0.5, -1, 0.75], [0.5, 0, 0.75],
                     [-1, 0.5, 0.5], [-0.5, 0.5, 0.5], [-1, 1, 0.5], [-0.5, 1, 0.5]]
          indices: [0, 1, 2, 3, -1, 4, 5, 6, 7, -1, 8, 9, 10, 11]
        topology: triangle_strip
        cull: back
        samples: SAMPLES
      - {name: later, compute: idle.comp, groups: 1}
"""


@pytest.fixture
def view(lockstep, need):
    need("graphics_stores")
    lockstep.write("idle.comp", "#version 450\nvoid main() {}")
    lockstep.write("shift.vert", """
        #version 450
        layout(location = 0) in vec3 position;
        void main() { gl_Position = vec4(position + vec3(0.25, 0, 0), 1); }
    """)
    lockstep.write("drop.geom", """
        #version 450
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        void main() {
            for (int i = 0; i < 3; i++) {
                gl_Position = gl_in[i].gl_Position + vec4(0, 0.25, 0, 0);
                EmitVertex();
            }
        }
    """)
    lockstep.write("paint.frag", """
        #version 450
        layout(early_fragment_tests) in;
        layout(binding = 0) buffer Tally { uint tally; };
        layout(location = 0) out vec4 color;
        void main() {
            atomicAdd(tally, 1);
            color = vec4(gl_FragCoord.z < 0.5, gl_FragCoord.z > 0.5, 0, 1);
        }
    """)

    def run(stage, *options, geometry="", samples="1"):
        lockstep.write("lab.yaml", LAB.replace("GEOMETRY", geometry).replace("SAMPLES", samples))
        run.stderr = lockstep("run", ".", "--stage", stage, "-o", "view.png", *options).stderr
        return np.asarray(Image.open(lockstep.folder / "view.png").convert("RGB"), int)
    return run


def extent(image):
    rows, columns = np.nonzero(image.any(axis=2))
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def test_the_vertex_view_has_every_face_where_the_vertex_shader_put_it(view):
    image = view("vertex")
    assert abs(extent(image) - [8, 0, 56, 64]).max() <= 1
    assert image[6, 14].argmax() == 2 and image[52, 11].argmax() == 0  # front blue, back orange
    assert (view("geometry") == image).all() and "No geometry shader" in view.stderr


def test_the_geometry_view_has_what_was_emitted(view, need):
    need("geometry_shader")
    assert abs(extent(view("geometry", geometry="drop.geom,")) - [8, 8, 56, 64]).max() <= 1
    assert extent(view("vertex", geometry="drop.geom,"))[1] == 0


def test_the_input_view_ignores_the_shaders(view, lockstep):
    before = view("input")
    lockstep.write("shift.vert", "layout(location = 0) in vec3 position;\nvoid main() {}")
    assert before.any() and (view("input") == before).all()
    view("vertex")
    assert "never writes gl_Position" in view.stderr


def test_the_raster_view_counts_fragments_after_culling(view):
    lightness = view("raster").sum(axis=2)
    counts = np.zeros((64, 64), int)
    counts[:32, 8:40] += 1
    counts[:32, 24:56] += 1
    assert (np.unique(lightness, return_inverse=True)[1].reshape(64, 64) == counts).all()


@pytest.mark.parametrize("samples", ["1", "4"])
def test_the_fragment_view_comes_before_the_depth_test_and_merge_after(view, samples):
    assert view("fragment", samples=samples)[16, 32].tolist() == [0, 255, 0]
    merged = view("merge", samples=samples)
    assert merged.shape == (64, 128, 3) and merged[16, 32].tolist() == [255, 0, 0]
    near, far, nothing = merged[16, 64 + 32, 0], merged[16, 64 + 48, 0], merged[48, 64 + 48, 0]
    assert near == 255 and near > far > nothing == 0


def test_looking_changes_nothing(view, lockstep):
    view("all", "--frames", 2, "--save", "tally=tally.npy")
    assert np.load(lockstep.folder / "tally.npy") == 2 * 32 * 48


def test_the_sheet_holds_the_views_and_the_counters_between_them(view):
    sheet = view("all")
    for color in [0, 255, 0], [255, 0, 0]:  # the fragment and merge panels
        assert (sheet == color).all(axis=2).sum() > 20000
    arrows = (sheet == [0xFF, 0xB4, 0x54]).all(axis=2)
    assert (np.diff(arrows.any(axis=0).astype(int)) == 1).sum() == 4  # one run for each gutter


def test_the_pass_must_be_a_draw(view, lockstep):
    view("raster", "--pass", "squares")
    for name, words in ("later", "compute pass"), ("square", "'squares'"):
        done = lockstep("run", ".", "--stage", "all", "-o", "a.png", "--pass", name, status=2)
        assert words in done.stderr
    assert "-o" in lockstep("run", ".", "--stage", "all", status=2).stderr


def test_the_labs_own_names_do_not_reach_the_input_view(view, lockstep):
    plain = view("input")
    lab = (lockstep.folder / "lab.yaml").read_text().replace("position:", "corner:")
    lockstep.write("lab.yaml", "params: {view: 2, model: 1}\n" + lab)
    vertex = lockstep.folder / "shift.vert"
    vertex.write_text(vertex.read_text().replace("position", "corner"))
    lockstep("run", ".", "--stage", "input", "-o", "view.png")
    assert (np.asarray(Image.open(lockstep.folder / "view.png").convert("RGB")) == plain).all()
