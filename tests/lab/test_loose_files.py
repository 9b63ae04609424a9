"""Models and shaders run without a lab file."""

import numpy as np
import pytest
from PIL import Image

QUAD = "mtllib quad.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n" \
       "usemtl paint\nf 1/1 2/2 3/3 4/4\n"


def picture(lockstep, *arguments):
    lockstep("run", *arguments, "-o", "out.png", "--size", "160x120")
    return np.asarray(Image.open(lockstep.folder / "out.png").convert("RGB"), int)


def covered(image):
    return (image != image[0, 0]).any(axis=2)


def write_quad(lockstep, material):
    lockstep.write("quad.obj", QUAD)
    lockstep.write("quad.mtl", f"newmtl paint\n{material}\n")
    red_over_blue = np.zeros((16, 16, 3), np.uint8)
    red_over_blue[:8, :, 0] = red_over_blue[8:, :, 2] = 255
    Image.fromarray(red_over_blue).save(lockstep.folder / "paint.png")


def assert_red_over_blue(image):
    assert image[45, 80].argmax() == 0 and image[75, 80].argmax() == 2
    assert image[45, 80, 1] == image[75, 80, 1] == 0


def test_a_model_shows_its_texture_upright(lockstep):
    write_quad(lockstep, "Kd 1 1 1\nmap_Kd paint.png")
    assert_red_over_blue(picture(lockstep, "quad.obj"))


def test_a_picture_beside_a_model_is_its_texture(lockstep):
    write_quad(lockstep, "Kd 1 1 1")
    assert_red_over_blue(picture(lockstep, "quad.obj", "paint.png"))


def test_a_missing_texture_is_a_warning_and_the_colour_stays(lockstep):
    write_quad(lockstep, "Kd 0 1 0\nmap_Kd gone.png")
    assert "warning" in lockstep("run", "quad.obj").stderr
    assert (picture(lockstep, "quad.obj")[60, 80] > 0).tolist() == [False, True, False]


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_the_camera_frames_a_model_of_any_size(lockstep, scale):
    points = np.array([[10, 10, 10], [12, 10, 10], [11, 12, 10]]) * scale
    lockstep.write("a.obj", "".join(f"v {x} {y} {z}\n" for x, y, z in points) + "f 1 2 3\n")
    mask = covered(picture(lockstep, "a.obj"))
    rows = mask.sum(axis=1)[mask.any(axis=1)]
    assert len(rows) > 60 and rows[5] < rows[len(rows) // 2]  # large, with its tip up
    assert not (mask[0].any() or mask[-1].any() or mask[:, 0].any() or mask[:, -1].any())


def test_stl_stands_on_z(lockstep):
    lockstep.write("a.stl", "solid a\nfacet normal 0 -1 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\n"
                            "vertex 1 0 5\nendloop\nendfacet\nendsolid a\n")
    rows = covered(picture(lockstep, "a.stl")).sum(axis=1)
    assert np.count_nonzero(rows) > 80 and rows[30] < rows[90]


def test_a_point_cloud_draws_as_points(lockstep):
    lockstep.write("a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
                            "property float y\nproperty float z\nend_header\n0 0 0\n1 0 0\n0 1 1\n")
    assert covered(picture(lockstep, "a.ply")).sum() == 3 * 2 * 2


def test_the_default_vertex_shader_writes_what_a_fragment_shader_names(lockstep):
    write_quad(lockstep, "Kd 1 1 1")
    lockstep.write("own.frag", """
        #version 450
        layout(location = 0) in vec2 TexCoord;
        layout(location = 5) in vec3 vNormal;
        layout(location = 0) out vec4 color;
        layout(binding = 0) uniform U { float green; };
        void main() { color = vec4(TexCoord.y < 0.5, green, vNormal.z, 1); }
    """)
    image = picture(lockstep, "quad.obj", "own.frag", "--set", "green=0.2")
    assert (image[45, 80].tolist(), image[75, 80].tolist()) == ([255, 51, 255], [0, 51, 255])
    assert "--set green=" in lockstep("run", "quad.obj", "own.frag", status=2).stderr
    assert "did you mean 'green'" in lockstep("run", "own.frag", "--set", "gren=1", status=2).stderr


def test_a_fragment_shader_alone_covers_the_screen(lockstep):
    lockstep.write("waves.frag", """
        #version 450
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 color;
        layout(push_constant) uniform P { vec2 resolution; float time; };
        void main() { color = vec4(uv.y, gl_FragCoord.x / resolution.x, time, 1); }
    """)
    y, x = np.mgrid[0:120, 0:160] + 0.5
    want = np.stack([y / 120, x / 160, np.full_like(x, 0.4)], axis=2) * 255
    assert abs(picture(lockstep, "waves.frag", "--time", 0.4) - want).max() <= 1


def test_a_kernel_takes_its_types_from_the_shader(lockstep):
    lockstep.write("k.comp", """
        #version 450
        layout(local_size_x = 4) in;
        layout(binding = 0) readonly buffer In { int x[]; };
        layout(binding = 1) buffer Out { vec2 y[]; };
        layout(binding = 2) buffer Log { uint count; float halves[]; };
        layout(push_constant) uniform P { uint n; };
        void main() {
            uint i = gl_GlobalInvocationID.x;
            if (i >= n) return;
            y[i] = vec2(x[i], x.length());
            halves[i] = x[i] / 2.0;
            atomicAdd(count, 1);
        }
    """)
    lockstep.write("x.csv", "1\n2\n3\n4\n5\n6\n7\n")
    lockstep("run", "k.comp", "--threads", 6, "--set", "n=6", "--load", "x=x.csv",
             "--save", "y=y.npy", "--save", "count=count.npy", "--save", "halves=halves.npy")
    y, count, halves = (np.load(lockstep.folder / f"{n}.npy") for n in ("y", "count", "halves"))
    assert (y.dtype, y.tolist()) == (np.float32, [[i, 7] for i in range(1, 7)])
    assert (count.dtype, count.tolist()) == (np.uint32, [6])
    assert halves.tolist() == [i / 2 for i in range(1, 7)]
    assert "--threads" in lockstep("run", "k.comp", "--set", "n=6", status=2).stderr


def test_a_kernel_that_stores_an_image_makes_the_picture(lockstep):
    lockstep.write("k.comp", """
        #version 450
        layout(local_size_x = 8, local_size_y = 8) in;
        layout(binding = 0, rgba32f) writeonly uniform image2D result;
        void main() { imageStore(result, ivec2(gl_GlobalInvocationID), vec4(0.2, 2, -1, 1)); }
    """)
    assert (picture(lockstep, "k.comp") == [51, 255, 0]).all()


@pytest.mark.parametrize("text, words", [
    ("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n", "a.obj:4"),
    ("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2", "a.obj:4")])
def test_a_broken_model_is_an_error_with_its_line(lockstep, text, words):
    lockstep.write("a.obj", text)
    assert lockstep("run", "a.obj", status=2).stderr.startswith(words)


@pytest.mark.parametrize("name, triangles", [
    ("spot_triangulated.obj", 5856), ("spot_quadrangulated.obj", 5856), ("BoxTextured.glb", 12),
    ("Spider_binary.stl", 1368), ("cube_binary.ply", 12)])
def test_real_models_come_out_whole_and_framed(lockstep, shared, device, name, triangles):
    mask = covered(picture(lockstep, shared / "models" / name))
    assert mask.mean() > 0.03 and mask[2:-2, 2:-2].sum() == mask.sum()
    if device["features"]["statistics"]:
        counters = lockstep.json("run", shared / "models" / name)["passes"][0]["counters"]
        assert counters["input_primitives"] == triangles


def test_a_kernel_over_a_loaded_picture_takes_its_size(lockstep):
    lockstep.write("k.comp", """
        layout(binding = 0, rgba8) readonly uniform image2D from;
        layout(binding = 1, rgba8) writeonly uniform image2D to;
        void main() { ivec2 p = ivec2(gl_WorkGroupID); imageStore(to, p, imageLoad(from, p).bgra); }
    """)
    pixels = np.random.default_rng(0).integers(256, size=(3, 700, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(lockstep.folder / "in.png")
    lockstep("run", "k.comp", "--load", "from=in.png", "-o", "out.png")
    assert (np.asarray(Image.open(lockstep.folder / "out.png"))[..., :3] == pixels[..., ::-1]).all()


def test_one_error_lists_every_value_that_a_kernel_lacks(lockstep):
    lockstep.write("k.comp", """
        #version 450
        layout(binding = 0) buffer Y { vec3 y; };
        layout(binding = 1) uniform U { vec3 wind; float dt, drag; };
        layout(push_constant) uniform P { uint n; };
        void main() { y = wind * dt * drag * n; }""")
    said = lockstep("run", "k.comp", "--threads", 1, "--set", "drag=1", status=2).stderr
    assert "k.comp:4:40: error: nothing gives 'n' a value" in said
    assert "hint: give --set n=N --set wind=X,Y,Z\n" in said
