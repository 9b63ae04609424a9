"""Shaders as OpenGL's tutorials and Shadertoy have them.

Expected pictures follow from OpenGL's own rules, or are those of a twin written for Vulkan.
"""

import json

import numpy as np
import pytest
from PIL import Image

SIZE = 8
CENTRES = (np.arange(SIZE) + 0.5) / SIZE
RIGHTWARD, UPWARD = np.meshgrid(CENTRES, CENTRES[::-1])  # by (row, column), row 0 at the top
TEXELS = np.random.default_rng(1).integers(0, 256, (SIZE, SIZE, 3), dtype=np.uint8)

COVER = """
    #version 330 core
    out vec2 TexCoords;
    void main() {
        TexCoords = vec2(gl_VertexID == 1 ? 2 : 0, gl_VertexID == 2 ? 2 : 0);
        gl_Position = vec4(2.0 * TexCoords - 1.0, 0.0, 1.0);
    }
"""


def fragment(declarations, colour):
    return (f"#version 330 core\nin vec2 TexCoords;\nout vec4 FragColor;\n{declarations}\n"
            f"void main() {{ FragColor = {colour}; }}\n")


def close(got, want, tolerance=2e-3):
    np.testing.assert_allclose(got, np.broadcast_to(want, got.shape), atol=tolerance)


@pytest.fixture
def draw(lockstep):
    """Runs passes on a float image, and returns it."""
    lockstep.write("cover.vs", COVER)
    Image.fromarray(TEXELS).save(lockstep.folder / "texels.png")

    def run(*passes, images=None, status=0, **keys):
        passes = [{"target": "out", **each} if "draw" in each else each for each in passes]
        images = {"out": {"format": "rgba32f"}, **(images or {})}
        lab = {"size": [SIZE, SIZE], "images": images, "passes": passes, **keys}
        lockstep.write("lab.yaml", json.dumps(lab))
        run.said = lockstep("run", "lab.yaml", "--save", "out=out.npy", status=status).stderr
        return None if status else np.load(lockstep.folder / "out.npy")
    return run


def over(shader, **keys):
    return {"draw": ["cover.vs", shader], "vertices": 3, **keys}


def loose(lockstep, *arguments):
    lockstep("run", *arguments, "--size", f"{SIZE}x{SIZE}", "-o", "out.png")
    return np.asarray(Image.open(lockstep.folder / "out.png")) / 255


@pytest.mark.parametrize("version", [
    "", "#version 150", "#version 330 core", "#version 410", "#version 430", "#version 460 core",
    "#version 300 es\nprecision mediump float;", "// not #version 450\n#version 330"])
def test_the_first_triangle_points_up(lockstep, draw, version):
    # The vertex shader alone would be good GLSL for Vulkan too.
    lockstep.write("a.VS", version + "\nlayout (location = 0) in vec3 aPos;\n"
                   "void main() { gl_Position = vec4(aPos, 1.0); }")
    lockstep.write("a.Fs", version + "\nout vec4 FragColor; uniform vec4 ourColor;\n"
                   "void main() { FragColor = ourColor; }")
    mesh = {"position": [[-1, -1, -0.5], [1, -1, -0.5], [0, 1, -0.5]]}
    got = draw({"draw": ["a.VS", "a.Fs"], "mesh": mesh, "cull": "back",
                "set": {"ourColor": [0.1234, 0, 0, 1]}})
    close(got[..., 0], 0.1234 * (abs(2 * RIGHTWARD - 1) < 1 - UPWARD), 1e-6)


@pytest.mark.parametrize("version", ["", "#version 430", "#version 450"])
def test_a_shader_for_vulkan_keeps_its_axes(lockstep, version):
    lockstep.write("a.frag", version + "\nlayout(location = 0) out vec4 color;\n"
                   f"void main() {{ color = gl_FragCoord / {SIZE}; }}")
    close(loose(lockstep, "a.frag")[..., 1], 1 - UPWARD)


def test_depth_runs_from_minus_one_and_y_from_the_bottom(lockstep, draw):
    lockstep.write("a.vs", COVER.replace("0.0, 1.0);", "2.0 * TexCoords.x - 1.0, 1.0);\n"
                                         "if (gl_InstanceID == 0) return; gl_Position.x = 9.0;"))
    lockstep.write("a.fs", fragment("", "vec4(gl_FragCoord.xyz, dFdy(TexCoords.y))"))
    got = draw({"draw": ["a.vs", "a.fs"], "vertices": 3})
    close(got, np.dstack([RIGHTWARD * SIZE, UPWARD * SIZE, RIGHTWARD, 0 * UPWARD + 1 / SIZE]))


@pytest.mark.parametrize("layout, y, centre", [
    ("origin_upper_left", 1 - UPWARD, 0), ("pixel_center_integer", UPWARD, 0.5),
    ("pixel_center_integer, origin_upper_left", 1 - UPWARD, 0.5)])
def test_a_shader_may_choose_its_origin_and_centres(lockstep, draw, layout, y, centre):
    lockstep.write("a.fs", fragment(f"layout({layout}) in vec4 gl_FragCoord;",
                                    "vec4(gl_FragCoord.xyz, dFdy(TexCoords.y))"))
    close(draw(over("a.fs")),
          np.dstack([RIGHTWARD * SIZE - centre, y * SIZE - centre, 0 * y + 0.5, 0 * y + 1 / SIZE]))


def test_vulkan_has_no_integer_centres(lockstep):
    lockstep.write("a.frag", "#version 450\nlayout(pixel_center_integer) in vec4 gl_FragCoord;\n"
                   "layout(location = 0) out vec4 c; void main() { c = gl_FragCoord; }")
    assert "a.frag:2:8: error: Vulkan has no" in lockstep("run", "a.frag", status=2).stderr


def test_a_points_own_coordinates_count_from_the_top(lockstep, draw):
    lockstep.write("a.vs", "#version 330\n"
                   f"void main() {{ gl_Position = vec4(0, 0, 0, 1); gl_PointSize = {SIZE}.0; }}")
    lockstep.write("a.fs", fragment("", "vec4(gl_PointCoord, 0, 1)"))
    got = draw({"draw": ["a.vs", "a.fs"], "vertices": 1, "topology": "points"})
    close(got[..., :2], np.dstack([RIGHTWARD, 1 - UPWARD]))


def test_an_instances_number_leaves_out_the_first_instance(lockstep, draw):
    lockstep.write("a.vs", COVER.replace("1.0);", "1.0); TexCoords = vec2(gl_InstanceID + 1);"))
    lockstep.write("a.fs", fragment("", "TexCoords.xyxy"))
    close(draw({"draw": ["a.vs", "a.fs"], "indirect": {"buffer": "counts"}},
               buffers={"counts": {"type": "u32", "values": [3, 1, 0, 5]}}), 1)


@pytest.mark.parametrize("wrap, index", [("repeat", lambda i: i % SIZE),
                                         ("clamp", lambda i: i.clip(0, SIZE - 1))])
def test_a_nearest_filter_gives_a_border_to_the_texel_above(lockstep, draw, wrap, index):
    # The texel is floor(v * height), for v from -1/2 to 5/4 in steps of two texels.
    lockstep.write("a.fs", fragment(
        "uniform sampler2D s; vec4 at(sampler2D from, vec2 uv) { return texture(from, uv); }",
        "at(s, vec2(TexCoords.x, floor(gl_FragCoord.y) / 4.0 - 0.5))"))
    got = draw(over("a.fs"),
               images={"s": {"file": "texels.png", "filter": "nearest", "wrap": wrap}})
    close(got[::-1, :, :3], TEXELS[::-1][index(2 * np.arange(SIZE) - 4)] / 255)


def test_a_linear_filter_weighs_both_sides_of_a_border_alike(lockstep, draw):
    np.save(lockstep.folder / "rows.npy", np.float32([[4096], [0]]))
    lockstep.write("a.fs", fragment("uniform sampler2D s;", "texture(s, vec2(0.5))"))
    close(draw(over("a.fs"), images={"s": {"file": "rows.npy"}})[..., 0], 2048, 0.1)


@pytest.mark.parametrize("lookup", [
    "texture(image, TexCoords)",
    "textureLod(image, TexCoords, 0.0)",
    "textureOffset(image, TexCoords - vec2(0, 0.125), ivec2(0, 1))",
    "texelFetch(image, ivec2(gl_FragCoord.xy), 0)",
    "texelFetchOffset(image, ivec2(gl_FragCoord.xy) - 1, 0, ivec2(1))",
    "look(image)"])
def test_images_are_sampled_from_the_bottom_left(lockstep, draw, lookup):
    lockstep.write("a.fs", fragment("uniform sampler2D unused, image;\nvec4 look(sampler2D sampler)"
                                    "{ return texture(sampler, TexCoords); }", lookup))
    close(draw(over("a.fs"), images={"image": {"file": "texels.png"}})[..., :3], TEXELS / 255)


WEBGL = ("uniform sampler2D s; {0}\n"
         "void main() {{ vec2 p = gl_FragCoord.xy / 8.; gl_FragColor = {1}; }}")
SHADERTOY = "uniform sampler2D s; {0}\nvoid mainImage(out vec4 O, vec2 p) {{ p /= 8.; O = {1}; }}"
DESKTOP = "#version 330\n" + WEBGL
OWN_LOOKUPS = [
    (WEBGL, "texture(sampler2D t, vec2 p) { return texture2D(t, p); }", "texture(s, p)"),
    (WEBGL, "texelFetch(sampler2D t, vec2 p, vec2 n) { return texture2D(t, p / n); }",
     "texelFetch(s, p * 8., vec2(8))"),
    (WEBGL, "textureLod(sampler2D t, vec2 p, int l) { return texture2D(t, p); }",
     "textureLod(s, p, 0)"),
    (WEBGL, "texture2DLodEXT(sampler2D t, vec2 p, float l) { return texture2D(t, p); }",
     "texture2DLodEXT(s, p, 0.)"),
    (WEBGL, "texture2D(sampler2D t, float y) { return texture2D(t, vec2(gl_FragCoord.x / 8., y));}",
     "texture2D(s, p.y)"),
    (SHADERTOY, "texture2D(sampler2D t, vec2 p) { return texture(t, p); }", "texture2D(s, p)"),
    (SHADERTOY, "textureLod(sampler2D t, vec2 p) { return textureLod(t, p, 0.); }",
     "textureLod(s, p)"),
    (SHADERTOY, "textureGather(sampler2D t, vec2 p) { return texture(t, p); }",
     "textureGather(s, p)"),
    (DESKTOP, "texture(sampler2D t, ivec2 p) { return texture(t, (vec2(p) + .5) / 8.); }",
     "texture(s, ivec2(p * 8.))"),
    (DESKTOP, "dFdy(sampler2D t, vec2 p) { return texture(t, p) * dFdy(p.y) * 8.; }", "dFdy(s, p)"),
]


def test_a_function_of_the_users_may_have_a_lookups_name(lockstep, draw):
    for i, (form, function, call) in enumerate(OWN_LOOKUPS):
        lockstep.write(f"{i}.fs", form.format(f"vec4 {function}", call))
    names = [f"image{i}" for i in range(len(OWN_LOOKUPS))]
    draw(*(over(f"{i}.fs", target=name) for i, name in enumerate(names)),
         images={"s": {"file": "texels.png"}, **{name: {"format": "rgba32f"} for name in names}})
    lockstep("run", "lab.yaml", *(f"--save={name}={name}.npy" for name in names))
    for name in names:
        close(np.load(lockstep.folder / f"{name}.npy")[..., :3], TEXELS / 255)


def test_an_atomic_counts_rows_from_the_bottom(lockstep):
    lockstep.write("a.comp", """
        #version 430 core
        layout(r32ui) uniform uimage2D counts;
        void main() { imageAtomicAdd(counts, ivec2(1, 0), 5u); }""")
    lockstep.write("lab.yaml", "images: {counts: {format: r32u, size: [2, 3]}}\n"
                   "passes: [{compute: a.comp, groups: 1}]")
    lockstep("run", "lab.yaml", "--save", "counts=out.npy")
    assert np.load(lockstep.folder / "out.npy").ravel().tolist() == [0, 0, 0, 0, 0, 5]


@pytest.mark.parametrize("function, arguments", [
    ("texture", "vec3(0)"), ("texelFetch", "ivec3(0), 0"), ("textureOffset", "vec2(0), ivec3(0)"),
    ("texture", "0.5"), ("texture", "mat2(1)"), ("textureLod", "0.5, 0.0"), ("texelFetch", "1, 0"),
    ("textureOffset", "vec2(0), 1")])
def test_a_wrong_argument_is_told_in_the_users_own_words(lockstep, function, arguments):
    lockstep.write("a.fs", fragment("uniform sampler2D s;", f"{function}(s, {arguments})"))
    said = lockstep("run", "a.fs", status=2).stderr
    assert f"a.fs:5:27: error: '{function}' : no matching overloaded function" in said


@pytest.mark.parametrize("y, status", [(-8, 2), (-7, 0), (7, 0), (8, 2)])
def test_an_offset_in_y_is_within_seven_texels(lockstep, y, status):
    lookup = f"textureOffset(s, vec2(0), ivec2(-8, {y}))"
    lockstep.write("a.fs", fragment("uniform sampler2D s;", lookup))
    Image.fromarray(TEXELS).save(lockstep.folder / "texels.png")
    said = lockstep("run", "a.fs", "--size", "4x4", "--load", "s=texels.png", "-o", "a.png",
                    status=status).stderr
    assert ("a.fs:5" in said and "texel offset" in said) == bool(status)


def test_what_one_pass_draws_the_next_samples_upright(lockstep, draw):
    lockstep.write("a.fs", fragment("", "vec4(TexCoords, 0, 1)"))
    lockstep.write("b.fs", fragment("uniform sampler2D first;", "texture(first, TexCoords)"))
    got = draw(over("a.fs", target="first"), over("b.fs"), images={"first": {"format": "rgba16f"}})
    close(got[..., 1], UPWARD)


def test_a_kernel_stores_from_the_bottom_left(lockstep):
    lockstep.write("a.comp", """
        #version 430 core
        layout (local_size_x = 4, local_size_y = 4) in;
        layout(rgba32f, binding = 0) uniform image2D imgOutput;
        layout (location = 0) uniform float t;
        void main() {
            ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
            imageStore(imgOutput, texel, vec4((vec2(texel) + 0.5) / 8.0, t, 1));
        }""")
    lockstep("run", "a.comp", "--size", "8x8", "--set", "t=0.25", "--save", "screen=out.npy")
    close(np.load(lockstep.folder / "out.npy")[..., 1:3], np.dstack([UPWARD, 0 * UPWARD + 0.25]))


UNIFORMS = """
    #define LIGHTS 2
    uniform float gain = 0.5, bias = -2.0;
    float scaled(float x) { return gain * x; }
    const int N = 3;
    struct Light { vec3 color; bool on; };
    uniform Light lights[LIGHTS];
    uniform Light spare = Light(vec3(1, 2, 3), true);
    uniform float weights[N] = float[](0.25, 0.5, 0.75);
    uniform highp mat2 turn = mat2(1, 2, 3, 4);
    uniform ivec2 steps = ivec2(-3, 4);
    uniform vec3 never_read;
    layout(std140) uniform Block { float in_block; };
"""


def test_loose_uniforms_take_settings_parameters_or_their_initialisers(lockstep, draw):
    lockstep.write("a.fs", fragment(UNIFORMS, """vec4(scaled(weights[2]) + bias,
        lights[1].on ? lights[1].color.g : 0.0, spare.on ? spare.color.b + in_block : 0.0,
        turn[1].x * float(steps.x))"""))
    lights = [{"color": [0, 0, 0], "on": False}, {"color": [5, 6, 7], "on": True}]
    got = draw(over("a.fs", set={"lights": lights, "in_block": 10}), params={"gain": 4})
    close(got, [4 * 0.75 - 2, 6, 3 + 10, 3 * -3])


def test_a_uniform_that_is_read_and_has_no_value_is_an_error(lockstep, draw):
    lockstep.write("a.fs", fragment("uniform vec4 tint;", "tint"))
    draw(over("a.fs"), status=2)
    assert "a.fs:4:14: error: nothing gives 'tint' a value" in draw.said


def test_stages_share_a_uniform_and_a_sampler_by_name(lockstep):
    lockstep.write("a.vs", COVER.replace("out vec2", "uniform float first, k; uniform sampler2D s;"
                                         "out float top; out vec2").replace(
        "gl_Position =", "top = k * texelFetch(s, ivec2(0, 7), 0).r; gl_Position ="))
    lockstep.write("a.fs", fragment("uniform sampler2D s; uniform float k; in float top;",
                                    "vec4(top, k, texture(s, TexCoords).b, 1)"))
    Image.fromarray(TEXELS).save(lockstep.folder / "texels.png")
    got = loose(lockstep, "a.vs", "a.fs", "--set", "k=0.4", "--load", "s=texels.png")
    close(got[..., :2], [0.4 * TEXELS[0, 0, 0] / 255, 0.4], 0.004)
    close(got[..., 2], TEXELS[..., 2] / 255, 0.004)


def test_a_material_holds_samplers(lockstep):
    lockstep.write("cover.vs", COVER)
    lockstep.write("a.fs", fragment(
        "struct Material { sampler2D diffuse, specular; float shininess; };\n"
        "struct Maps { sampler2D glow; };\nuniform Material material; uniform Maps maps;",
        "vec4(texture(material.diffuse, TexCoords).r, texture(maps.glow, TexCoords).g,"
        " material.shininess, 1)"))
    Image.fromarray(TEXELS).save(lockstep.folder / "texels.png")
    got = loose(lockstep, "cover.vs", "a.fs", "texels.png", "--load", "maps.glow=texels.png",
                "--set", "material.shininess=0.2")
    close(got[..., :2], TEXELS[..., :2] / 255, 0.004)
    close(got[..., 2], 0.2)


def test_varyings_are_matched_by_name(lockstep, draw):
    lockstep.write("a.vs", COVER.replace(
        "out vec2", "out float a, b; out mat2 m; layout(location = 1) out float fixed_at;"
        "out Data { float x; vec2 y[2]; } data; out vec2").replace(
        "gl_Position =", "a = 1.0; b = 2.0; m = mat2(3, 4, 5, 6); fixed_at = 7.0; data.x = 8.0;"
        "data.y[1] = vec2(9, 10); data.y[0] = vec2(0); gl_Position ="))
    lockstep.write("a.fs", fragment(
        "in Data { float x; vec2 y[2]; } got; in float fixed_at; in vec3 never_read;"
        "in mat2 m; layout(location = 0) in float b; in float a;",
        "vec4(a + 10.0 * b, m[1].x, fixed_at, got.x + 10.0 * got.y[1].y)"))
    close(draw({"draw": ["a.vs", "a.fs"], "vertices": 3}), [21, 5, 7, 108])


def test_a_geometry_shader_sees_opengls_clip_space(lockstep, draw, need):
    need("geometry_shader")
    lockstep.write("a.vs", """
        #version 330 core
        out float other;
        out VS_OUT { vec3 color; } vs_out;
        void main() {
            other = 4.0; vs_out.color = vec3(1, 2, 3); gl_Position = vec4(-1, -1, -1, 2);
        }
    """)
    lockstep.write("a.gs", """
        #version 330 core
        layout (points) in;
        layout (triangle_strip, max_vertices = 4) out;
        in VS_OUT { vec3 color; } gs_in[];
        in float other[];
        out vec2 TexCoords;
        out vec3 fColor;
        void main() {
            for (int i = 0; i < 4; i++) {
                fColor = gs_in[0].color * other[0];
                gl_Position = (i < 2 ? gl_in[0].gl_Position : (gl_in[0]).gl_Position) +
                              vec4(i % 2, 3 * (i / 2), 0, 0);
                EmitVertex();
            }
        }""")
    lockstep.write("a.fs", fragment("in vec3 fColor;", "vec4(fColor, gl_FragCoord.z)"))
    got = draw({"draw": ["a.vs", "a.gs", "a.fs"], "vertices": 1, "topology": "points"})
    inside = (RIGHTWARD > 0.25) & (RIGHTWARD < 0.5) & (UPWARD > 0.25)
    close(got, np.where(inside[..., None], [4, 8, 12, 0.25], [0, 0, 0, 1]))


def test_a_position_is_still_opengls_after_it_is_emitted(lockstep, draw, need):
    need("geometry_shader")
    lockstep.write("a.gs", """
        #version 330 core
        layout (triangles) in;
        layout (triangle_strip, max_vertices = 4) out;
        void main() {
            gl_Position = vec4(-1, 0.5, 0, 1); EmitVertex();
            gl_Position.x = 1.0; EmitVertex();
            gl_Position.xy = vec2(-1, 1); EmitVertex();
            gl_Position.x = 1.0; EmitVertex();
        }""")
    lockstep.write("a.fs", fragment("", "gl_FragCoord.zzzz"))
    close(draw({"draw": ["cover.vs", "a.gs", "a.fs"], "vertices": 3})[..., 0], (UPWARD > 0.75) / 2)


LIT = {
    "a.vs": """
        #version 330 core
        layout (location = 0) in vec3 aPos;
        in vec2 aTexCoords;
        out vec2 TexCoords;
        uniform mat4 model, view, projection;
        void main() {
            TexCoords = aTexCoords;
            gl_Position = projection * view * model * vec4(aPos, 1.0);
        }""",
    "a.fs": fragment("uniform sampler2D base_color;", "texture(base_color, TexCoords)"),
    "twin.frag": """
        #version 450
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 color;
        layout(binding = 0) uniform sampler2D base_color;
        void main() { color = texture(base_color, uv); }""",
    "twin.vert": """
        #version 450
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec2 uv;
        layout(location = 0) out vec2 TexCoords;
        layout(binding = 1) uniform Camera { mat4 model, view, projection; };
        void main() {
            TexCoords = uv;
            gl_Position = projection * view * model * vec4(position, 1.0);
        }""",
    "roof.obj": "v -1 -1 0\nv 1 -1 0\nv 0 1 1\nvt 0 0\nvt 1 0\nvt 0.5 1\nf 1/1 2/2 3/3\n",
}


@pytest.mark.parametrize("files, twins", [
    (["a.vs", "a.fs"], ["twin.frag"]), (["a.fs"], ["twin.frag"]), (["a.vs"], ["twin.vert"])])
def test_a_textured_model_looks_as_with_vulkans_shaders(lockstep, files, twins):
    for name, text in LIT.items():
        lockstep.write(name, text)
    Image.fromarray(TEXELS).save(lockstep.folder / "texels.png")
    want = loose(lockstep, "roof.obj", "texels.png", *twins)
    assert len(np.unique(want[..., 0])) > 5
    close(loose(lockstep, "roof.obj", "texels.png", *files), want, 0.02)


def test_a_shadow_map_is_read_as_the_tutorials_read_it(lockstep, draw):
    lockstep.write("a.vs", """
        #version 330 core
        in vec3 aPos;
        out vec4 inLight;
        uniform mat4 model, view, projection, light_view, light_projection;
        void main() {
            inLight = light_projection * light_view * model * vec4(aPos, 1);
            gl_Position = projection * view * model * vec4(aPos, 1);
        }""")
    lockstep.write("a.fs", fragment(
        "in vec4 inLight; uniform sampler2DShadow shadowMap;",
        "vec4(texture(shadowMap, inLight.xyz / inLight.w * 0.5 + vec3(0.5, 0.5, 0.49)))"))
    camera = {"eye": [0, 0, 5], "target": [0, 0, 0], "ortho": 2, "near": 1, "far": 9}
    roof = {"mesh": {"shape": "cube"}, "translate": [0, 1, 2]}
    floor = {"mesh": {"shape": "cube"}, "translate": [0, 0, -2]}
    got = draw({"draw": ["a.vs"], "objects": [roof, floor], "camera": "light", "target": "none",
                "depth": {"image": "shadowMap"}},
               {"draw": ["a.vs", "a.fs"], "objects": [floor]},
               camera=camera, cameras={"light": camera})
    close(got[..., 0], UPWARD < 0.5)


def test_the_oldest_forms_work(lockstep, draw):
    lockstep.write("a.vs", "attribute vec2 position; varying vec2 uv;\n"
                   "void main() { uv = position * 0.5 + 0.5; gl_Position = vec4(position, 0, 1); }")
    lockstep.write("a.fs", "#ifdef GL_ES\nprecision mediump float;\n#endif\n"
                   "varying vec2 uv; uniform sampler2D texture;\n"
                   "void main() { vec4 sample = texture2D(texture, uv); gl_FragColor = sample; }")
    got = draw({"draw": ["a.vs", "a.fs"], "mesh": {"position": [[-1, -1], [3, -1], [-1, 3]]}},
               images={"texture": {"file": "texels.png"}})
    close(got[..., :3], TEXELS / 255)


TOY = """
    void mainImage(out vec4 fragColor, in vec2 fragCoord) {
        vec2 uv = fragCoord / iResolution.xy;
        fragColor = vec4(uv, iTime + float(iFrame) * iTimeDelta + length(iMouse), 0.0);
    }
"""


@pytest.mark.parametrize("name, above", [
    ("toy.frag", ""), ("toy.fs", "uniform float iTime;"), ("toy.GLSL", "#version 450\n")])
def test_shadertoy_is_upright_and_opaque(lockstep, name, above):
    lockstep.write(name, above + TOY)
    got = loose(lockstep, name, "--time", "0.3", "--frames", "4")
    close(got, np.dstack([RIGHTWARD, UPWARD, 0 * UPWARD + 0.3 + 6 / 60, 0 * UPWARD + 1]), 0.004)


def test_shadertoys_triangle_lies_at_a_depth_of_one_half(lockstep, draw):
    lockstep.write("toy.glsl", "void mainImage(out vec4 O, vec2 U) { O = gl_FragCoord; }")
    close(draw({"draw": ["toy.glsl"], "vertices": 3})[..., 2], 0.5)


def test_shadertoys_channels_are_images(lockstep, draw):
    lockstep.write("toy.glsl", "void mainImage(out vec4 O, vec2 U) {\n"
                   "O = texture(iChannel1, U / iResolution.xy); }")
    close(loose(lockstep, "toy.glsl", "texels.png")[..., :3], TEXELS / 255)
    got = draw({"draw": ["toy.glsl"], "vertices": 3}, images={"iChannel1": {"file": "texels.png"}})
    close(got[..., :3], TEXELS / 255)
    said = lockstep("run", "toy.glsl", status=2).stderr
    assert "toy.glsl:2:13: error" in said and "--load iChannel1=FILE" in said


@pytest.mark.parametrize("declarations, place, status", [
    ("", "TexCoords", 2),
    ("vec2 kept; vec2 get() { return kept; } void put(vec2 v, out vec2 to) { to.yx = v; }",
     "(put(TexCoords, kept), get())", 2),
    ("", "gl_FragCoord.xy / 8.0", 0)])
def test_no_texture_coordinate_passes_between_dialects(lockstep, draw, declarations, place, status):
    lockstep.write("a.vert", COVER.replace("330 core", "450").replace("ID", "Index").replace(
        "out vec2", "layout(location = 3) out vec2"))
    lockstep.write("a.fs", fragment("uniform sampler2D s;" + declarations,
                                    f"vec4(texture(s, {place}).rgb, TexCoords.x)"))
    got = draw({"draw": ["a.vert", "a.fs"], "vertices": 3}, images={"s": {"file": "texels.png"}},
               status=status)
    if status:
        assert "a.fs:2:9: error: 'TexCoords' would turn its image upside down" in draw.said
    else:
        close(got, np.dstack([TEXELS / 255, RIGHTWARD]))


def test_a_stage_view_keeps_the_dialect_of_the_whole_draw(lockstep):
    lockstep.write("a.vs", "#version 460 core\nlayout(location = 0) in vec3 aPos;\n"
                   "void main() { gl_Position = vec4(aPos, 1); }")
    lockstep.write("a.fs", "#version 460 core\nout vec4 c; void main() { c = vec4(1); }")
    lockstep.write("top.obj", "v -3 0 0\nv 3 0 0\nv 0 3 0\nf 1 2 3\n")
    got = loose(lockstep, "top.obj", "a.vs", "a.fs", "--stage", "raster")
    close(got[..., :3].sum(axis=2) > got[-1, 0, :3].sum(), UPWARD > 0.5)


RAMP = ("\nlayout(location = 0) out vec4 c;\n"
        f"void main() {{ c = vec4(gl_FragCoord.y / {SIZE}.0); }}")


@pytest.mark.parametrize("version", ["410 core", "420 core", "460 compatibility"])
def test_a_profile_that_vulkans_shaders_do_not_name_is_opengls(lockstep, version):
    lockstep.write("a.fs", f"#version {version}{RAMP}")
    close(loose(lockstep, "a.fs")[..., 0], UPWARD, 3e-3)


@pytest.mark.parametrize("version", ["450 core", "460 core", "310 es\nprecision highp float;"])
def test_the_dialect_is_not_guessed(lockstep, version):
    lockstep.write("a.fs", f"#version {version}{RAMP}")
    assert "a.fs:1:2: error: this could be for Vulkan" in lockstep("run", "a.fs", status=2).stderr
    lockstep.write("full.vert", "#version 450 core\nvoid main() { gl_Position = vec4(0); }")
    lockstep.write("stored.yaml", "passes: [{draw: [full.vert, a.fs], vertices: 3}]")
    assert "a lab reads it as Vulkan's" in lockstep("run", "stored.yaml").stderr


def test_a_shader_in_doubt_runs_where_that_is_settled_or_does_not_matter(lockstep, draw):
    lockstep.write("a.fs", "#version 450 core" + RAMP.replace("gl_FragCoord.y", "4.0"))
    close(loose(lockstep, "a.fs")[..., 0], 0.5, 3e-3)
    lockstep.write("b.fs", "#version 450 core" + RAMP)
    lockstep.write("b.vert", COVER.replace("330 core", "450").replace("ID", "Index").replace(
        "out vec2", "vec2"))
    close(draw({"draw": ["b.vert", "b.fs"], "vertices": 3})[..., 0], 1 - UPWARD)


@pytest.mark.parametrize("entry", ["void main() { gl_FragColor",
                                   "void mainImage(out vec4 c, vec2 at) { c"])
def test_an_old_shader_has_its_own_round_and_inverse(lockstep, entry):
    lockstep.write("a.fs", "float round(float x) { return x + 0.2; }\n"
                   "mat2 inverse(mat2 m) { return m * round(0.2); }\n"
                   f"{entry} = vec4(round(0.0), inverse(mat2(1))[0][0], trunc(1.5), 1); }}")
    close(loose(lockstep, "a.fs"), [0.2, 0.4, 1, 1], 3e-3)


def test_a_loose_picture_goes_to_the_sampler_that_is_declared_first(lockstep, draw):
    lockstep.write("a.fs", fragment("uniform sampler2D first, second;",
                                    "texture(second, TexCoords) + texture(first, TexCoords)"))
    assert "'second'" in lockstep("run", "cover.vs", "a.fs", "texels.png", status=2).stderr


def test_texture_diffuse1_is_a_models_own_texture(lockstep, draw):
    lockstep.write("a.mtl", "newmtl paint\nmap_Kd texels.png\n")
    lockstep.write("a.obj", "mtllib a.mtl\nusemtl paint\nv -1 -1 0\nv 3 -1 0\nv -1 3 0\n"
                   "vt 0 0\nvt 2 0\nvt 0 2\nf 1/1 2/2 3/3\n")
    lockstep.write("a.vs", "#version 330\nin vec3 aPos; in vec2 aTexCoords; out vec2 TexCoords;\n"
                   "void main() { TexCoords = aTexCoords; gl_Position = vec4(aPos, 1); }")
    lockstep.write("a.fs", fragment("uniform sampler2D texture_diffuse1;",
                                    "texture(texture_diffuse1, TexCoords)"))
    close(loose(lockstep, "a.obj", "a.vs", "a.fs")[..., :3], TEXELS / 255, 5e-3)
    assert "draws a sphere" in lockstep("run", "a.vs", "a.fs", "--size", "2x2").stderr
