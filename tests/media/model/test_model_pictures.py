"""Models are drawn as their materials say, on the default device and on the simulator."""
# One device is enough

import base64
import json

import numpy as np
import pytest
from PIL import Image

BACKGROUND = np.array([0.1, 0.11, 0.14]) * 255
RED, GREEN, BLUE = np.eye(3) * 255
both_devices = pytest.mark.parametrize("where", [(), ("--device", "sim")], ids=["default", "sim"])

FLAT_VERT = """
    #version 450
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec2 uv;
    layout(location = 2) in vec4 color;
    layout(location = 0) out vec2 out_uv;
    layout(location = 1) out vec4 out_color;
    layout(binding = 0) uniform U { mat4 model, view, projection; };
    void main() {
        gl_Position = vec4(position.x / 4 - 1, 2 * position.y - 1, 0.5 - position.z / 8, 1);
        out_uv = uv;
        out_color = color;
    }
"""
WHITE_FRAG = "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1); }\n"
WORLD_FRAG = """
    #version 450
    layout(location = 0) in vec3 position;
    layout(location = 0) out vec4 c;
    void main() { c = vec4(position - vec3(2000, 0, 0), 1); }
"""
PLACE_VERT = """
    #version 450
    layout(location = 0) in vec3 position;
    layout(binding = 0) uniform U { mat4 model, view, projection; };
    void main() { gl_Position = projection * view * model * vec4(position, 1); }
"""


def square(x, color=(1, 1, 1, 1), z=0, uv=(0.5, 0.5), sampler=None, flipped=False, **material):
    """One wide; unlit unless it emits. With a sampler it shows a single point of `paint.png`."""
    return {"x": x, "z": z, "uv": uv, "sampler": sampler, "flipped": flipped, "material": material,
            "colors": {"baseColorFactor": color}}


def write_gltf(lockstep, squares):
    corners = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]], "<f4")
    gltf = {"asset": {"version": "2.0"}, "scenes": [{"nodes": list(range(len(squares)))}],
            "images": [{"uri": "paint.png"}]}

    def add(kind, item):
        gltf.setdefault(kind, []).append(item)
        return len(gltf[kind]) - 1

    def accessor(array):
        uri = "data:application/octet-stream;base64," + base64.b64encode(array.tobytes()).decode()
        buffer = add("buffers", {"byteLength": array.nbytes, "uri": uri})
        view = add("bufferViews", {"buffer": buffer, "byteLength": array.nbytes})
        return add("accessors", {"bufferView": view, "componentType": 5126, "count": len(array),
                                 "type": f"VEC{array.shape[1]}"})

    for one in squares:
        if one["sampler"] is not None:
            texture = add("textures", {"source": 0, "sampler": add("samplers", one["sampler"])})
            one["colors"]["baseColorTexture"] = {"index": texture}
        extensions = {} if "emissiveFactor" in one["material"] else {"KHR_materials_unlit": {}}
        material = add("materials", {"pbrMetallicRoughness": one["colors"], **one["material"],
                                     "extensions": extensions})
        attributes = {"POSITION": accessor(corners[::-1] if one["flipped"] else corners),
                      "TEXCOORD_0": accessor(np.array([one["uv"]] * 4, "<f4")),
                      "TEXCOORD_1": accessor(np.full((4, 2), 5 / 6, "<f4"))}
        mesh = add("meshes", {"primitives": [
            {"attributes": attributes, "material": material, "mode": 6}]})
        add("nodes", {"mesh": mesh, "translation": [one["x"], 0, one["z"]]})
    lockstep.write("a.gltf", json.dumps(gltf))
    texels = np.array([[[255, 0, 0, 0], [0, 255, 0, 102], [0, 0, 255, 255]]], np.uint8)
    Image.fromarray(texels).save(lockstep.folder / "paint.png")


def draw(lockstep, *arguments, size="48x48"):
    lockstep("run", *arguments, "-o", "out.png", "--size", size)
    return np.asarray(Image.open(lockstep.folder / "out.png").convert("RGBA"), int)


def assert_row(lockstep, where, squares, colors):
    """A pixel for each of eight squares that stand side by side."""
    write_gltf(lockstep, squares)
    lockstep.write("flat.vert", FLAT_VERT)
    row = draw(lockstep, "a.gltf", "flat.vert", *where, size="8x1")[0]
    assert abs(row[:, :3] - colors).max() <= 1.5 and (row[:, 3] == 255).all()


@both_devices
def test_alpha_modes(lockstep, where):
    half_red, half_blue = (1, 0, 0, 0.5), (0, 0, 1, 0.5)
    assert_row(lockstep, where, [
        square(0, (1, 1, 1, 0), uv=(1 / 6, 0), sampler={}),
        square(1, sampler={}, alphaMode="MASK"),
        square(2, sampler={}, alphaMode="MASK", alphaCutoff=0.3),
        square(3, (1, 1, 1, 0.5), sampler={}, alphaMode="MASK", alphaCutoff=0.3),
        square(4, sampler={}, alphaMode="BLEND"),
        square(5, half_red, z=1, alphaMode="BLEND"), square(5, (0, 1, 0, 1)),
        square(6, half_red, z=1, alphaMode="BLEND"), square(6, half_blue, alphaMode="BLEND"),
        square(7, half_red, alphaMode="BLEND"), square(7, (0, 0, 1, 1), z=1, alphaMode="BLEND"),
    ], [RED, BACKGROUND, GREEN, BACKGROUND, 0.4 * GREEN + 0.6 * BACKGROUND, (RED + GREEN) / 2,
        RED / 2 + BLUE / 4 + BACKGROUND / 4, BLUE])


@both_devices
def test_each_part_has_its_sampler(lockstep, where):
    clamp, mirror, nearest = 33071, 33648, 9728
    assert_row(lockstep, where, [
        square(0, uv=(7 / 6, 0), sampler={}),
        square(1, uv=(1.5, 0), sampler={"wrapS": clamp}),
        square(2, uv=(1.5, 0), sampler={"wrapT": clamp}),
        square(3, uv=(11 / 6, 0), sampler={"wrapS": mirror}),
        square(4, uv=(0.4, 0), sampler={}),
        square(5, uv=(0.4, 0), sampler={"magFilter": nearest}),
        square(6, uv=(0.4, 0), sampler={"minFilter": nearest}),
        square(7),
    ], [RED, BLUE, GREEN, RED, 0.3 * RED + 0.7 * GREEN, GREEN, 0.3 * RED + 0.7 * GREEN, [255] * 3])


def colors_of(picture):
    return {tuple(color) for color in picture[..., :3].reshape(-1, 3)} - {tuple(picture[0, 0, :3])}


@both_devices
def test_only_a_double_sided_face_shows_its_back(lockstep, where):
    write_gltf(lockstep, [square(0, (1, 0, 0, 1)), square(1, (0, 1, 0, 1), flipped=True),
                          square(2, (0, 0, 1, 1), flipped=True, doubleSided=True)])
    assert colors_of(draw(lockstep, "a.gltf", *where)) == {(255, 0, 0), (0, 0, 255)}


@both_devices
def test_emission_has_its_own_texture_and_uvs(lockstep, where):
    black = (0, 0, 0, 1)
    write_gltf(lockstep, [
        square(0, black, emissiveFactor=[0.6 ** 2.2, 0, 0]),
        square(1, black, sampler={"magFilter": 9728}, emissiveFactor=[1, 1, 1],
               emissiveTexture={"index": 0, "texCoord": 1}),
        square(2, black, emissiveFactor=[0, 0, 0], emissiveTexture={"index": 0})])
    assert colors_of(draw(lockstep, "a.gltf", *where)) == {(153, 0, 0), (0, 0, 255), (0, 0, 0)}


MIXED = ("v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nv 2 0 0 0 1 0\nv 2 1 0 0 1 0\n"
         "v 3 1 0 0 0 1\np 6\nl 4 5\nf 1 2 3\n")


@both_devices
def test_lines_and_points_show_beside_faces(lockstep, where):
    lockstep.write("a.obj", MIXED)
    assert {np.argmax(color) for color in colors_of(draw(lockstep, "a.obj", *where))} == {0, 1, 2}


def write_lab(lockstep, draw_keys, more="", frag=WHITE_FRAG):
    lockstep.write("place.vert", PLACE_VERT)
    lockstep.write("own.frag", frag)
    lockstep.write("lab.yaml", f"{more}\npasses: [{{draw: [place.vert, own.frag], {draw_keys}}}]")


def test_points_without_a_size_are_left_out(lockstep):
    lockstep.write("a.obj", MIXED)
    write_lab(lockstep, "mesh: a.obj")
    done = lockstep("run", "lab.yaml", "--device", "sim", "--size", "8x8", "--json")
    assert "not given the points of a.obj" in done.stderr
    assert json.loads(done.stdout)["passes"][0]["counters"]["input_vertices"] == 3 + 2
    write_lab(lockstep, "mesh: a.obj, topology: triangles")
    assert lockstep.json("run", "lab.yaml", "--device", "sim", "--size", "8x8")[
        "passes"][0]["counters"]["input_vertices"] == 3


def test_an_opaque_material_gives_any_shader_an_alpha_of_1(lockstep):
    faint = {"color": (1, 1, 1, 0.5), "sampler": {}}
    write_gltf(lockstep, [square(0, **faint), square(1, **faint, alphaMode="BLEND")])
    lockstep.write("flat.vert", FLAT_VERT)
    lockstep.write("own.frag", """
        #version 450
        layout(location = 0) in vec2 uv;
        layout(location = 1) in vec4 color;
        layout(binding = 1) uniform sampler2D base_color;
        layout(location = 0) out vec4 c;
        void main() { c = color * texture(base_color, uv); }""")
    row = draw(lockstep, "a.gltf", "flat.vert", "own.frag", size="8x1")[0]
    assert row[:2].tolist() == [[0, 255, 0, 255], [0, 255, 0, 51]]


def test_an_indirect_draw_cannot_change_textures(lockstep):
    write_gltf(lockstep, [square(0, sampler={}), square(1)])
    write_lab(lockstep, "mesh: a.gltf, indirect: {buffer: b}",
              "buffers: {b: {type: u32, values: [12, 1, 0, 0, 0]}}", WHITE_FRAG.replace(
                  "void main() { c = vec4(1)", "layout(binding = 1) uniform sampler2D base_color;"
                  "void main() { c = texture(base_color, vec2(0))"))
    assert "an indirect draw has one texture" in lockstep("run", "lab.yaml", status=2).stderr


def test_far_models_keep_their_shape_and_their_places(lockstep):
    pictures = []
    for origin in np.zeros(3), np.array([512345.6, 5412347.2, 310]):
        for name, shift in ("a.obj", 0), ("b.obj", 0.13):
            corners = origin + [[shift, 0, 0], [shift + 0.1, 0.02, 0], [shift, 0.1, 0]]
            lockstep.write(name, "".join(f"v {x} {y} {z}\n" for x, y, z in corners) + "f 1 2 3\n")
        moved = {"translate": (-origin.round()).tolist()}
        rest = origin - origin.round()
        write_lab(lockstep, "objects: " + json.dumps([{"mesh": "a.obj", **moved},
                                                      {"mesh": "b.obj", **moved}]),
                  "camera: " + json.dumps({"eye": (rest + [0.1, 0, 0.5]).tolist(),
                                           "target": (rest + [0.1, 0, 0]).tolist()}))
        pictures.append([draw(lockstep, "a.obj", "b.obj"), draw(lockstep, "lab.yaml")])
    for near, far in zip(*pictures):
        assert (near != near[0, 0]).any(axis=2).sum() > 100
        assert (abs(near - far) > 2).any(axis=2).sum() <= 3

    write_lab(lockstep, "mesh: a.obj")
    assert "translate: [-512346, -5412347, -310]" in lockstep("run", "lab.yaml", status=2).stderr
    write_lab(lockstep, "objects: [{mesh: a.obj, translate: [-512346, -5412347, -310]}]")
    lockstep.write("place.vert", PLACE_VERT.replace("model, ", "").replace("model * ", ""))
    assert "multiply by 'model'" in lockstep("run", "lab.yaml", status=2).stderr
    lockstep.write("flat.vert", FLAT_VERT)
    lockstep.write("world.frag", WORLD_FRAG)
    for shader in "flat.vert", "world.frag":
        assert "would lose its shape" in lockstep("run", "a.obj", shader, status=2).stderr


def test_shaders_see_the_coordinates_of_a_far_model_that_floats_can_hold(lockstep):
    lockstep.write("a.obj", "v 2000 0 0\nv 2001 0 0\nv 2001 1 0\nv 2000 1 0\nf 1 2 3 4\n")
    lockstep.write("own.vert", """
        #version 450
        layout(location = 0) in vec3 position;
        layout(location = 0) out vec3 world;
        void main() {
            world = position;
            gl_Position = vec4(2 * position.xy - vec2(4001, 1), 0, 1);
        }""")
    lockstep.write("world.frag", WORLD_FRAG)
    for shaders in ["own.vert", "world.frag"], ["world.frag"]:
        pixel = draw(lockstep, "a.obj", *shaders, size="1x1")[0, 0]
        assert abs(pixel - [127.5, 127.5, 0, 255]).max() < 2


@pytest.mark.parametrize("model", ["a.gltf", "a.obj"])
def test_no_output_replaces_a_picture_that_a_model_names_and_does_not_show(lockstep, model):
    write_gltf(lockstep, [square(0)])
    lockstep.write("a.obj", "mtllib a.mtl\n" + MIXED)
    lockstep.write("a.mtl", "newmtl a\nmap_Bump -bm 2 paint.png\n")
    before = (lockstep.folder / "paint.png").read_bytes()
    assert "inputs" in lockstep("run", model, "-o", "paint.png", status=2).stderr
    assert (lockstep.folder / "paint.png").read_bytes() == before
