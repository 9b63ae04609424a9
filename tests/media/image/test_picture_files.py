"""Picture files arrive as they were saved. Pillow and NumPy are the references."""
# One device is enough.

import struct
import zlib

import numpy as np
import pytest
import yaml
from PIL import Image, ImageOps

FETCH = """
    #version 450
    layout(local_size_x = 1) in;
    layout(binding = 0) uniform %ssampler2D src;
    layout(binding = 1) buffer Y { %svec4 y[]; };
    void main() { y[gl_WorkGroupID.x] = texelFetch(src, ivec2(gl_WorkGroupID.x, 0), 0); }
"""


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def write_deep_png(path, array):
    """Pillow writes 16 bits only for grey."""
    height, width, channels = array.shape
    header = struct.pack(">IIBBBBB", width, height, 16, [0, 4, 2, 6][channels - 1], 0, 0, 0)
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in array)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
                     + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def sample(dtype, channels):
    return np.random.default_rng(channels).integers(0, np.iinfo(dtype).max, (2, 3, channels), dtype)


def as_rgba(array):
    color = array[..., :3] if array.shape[2] > 2 else array[..., [0, 0, 0]]
    alpha = np.ones_like(array) if array.shape[2] % 2 else array
    return np.dstack([color, alpha[..., -1]])


def run_lab(lockstep, *options, command="run", status=0, **lab):
    lockstep.write("lab.yaml", yaml.safe_dump({"passes": [], **lab}))
    return lockstep(command, ".", "--device", "sim", *options, status=status, validate=False)


def contents(lockstep, images=None, buffers=None):
    """What each image and buffer holds, by name."""
    names = [*(images or {}), *(buffers or {})]
    run_lab(lockstep, *(f"--save={name}={name}.out.npy" for name in names),
            images=images or {}, buffers=buffers or {})
    return {name: np.load(lockstep.folder / f"{name}.out.npy") for name in names}


def fetch(lockstep, path, prefix=""):
    """The first row, as a loose kernel's sampler gives it."""
    lockstep.write("k.comp", FETCH % (prefix, prefix))
    lockstep("run", "k.comp", "--threads", 3, "--load", f"src={path}", "--save", "y=y.npy")
    return np.load(lockstep.folder / "y.npy")


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_a_16_bit_png_keeps_every_bit(lockstep, channels):
    stored = sample("u2", channels)
    write_deep_png(lockstep.folder / "a.png", stored)
    got = contents(
        lockstep, {"own": {"file": "a.png"}, "labels": {"file": "a.png", "format": "r32u"}},
        {"reals": {"file": "a.png", "type": "f64"}, "whole": {"file": "a.png", "type": "u32"}})
    assert np.array_equal(got["own"], as_rgba(stored / 65535).astype("f4"))
    assert np.array_equal(got["labels"], stored[..., 0])
    assert np.array_equal(got["reals"], stored.squeeze() / 65535)
    assert np.array_equal(got["whole"], stored.squeeze())


def test_a_16_bit_png_as_a_texture_and_in_an_expectation(lockstep):
    stored = sample("u2", 4)
    write_deep_png(lockstep.folder / "a.png", stored)
    assert np.array_equal(fetch(lockstep, "a.png"), (stored[0] / 65535).astype("f4"))
    stored[1, 2, 0] += 1
    write_deep_png(lockstep.folder / "b.png", stored)
    said = run_lab(lockstep, command="test", status=1, images={"i": {"file": "a.png"}},
                   buffers={"b": {"file": "a.png"}},
                   expect=[{"image": "i", "equals": {"file": "b.png"}},
                           {"buffer": "b", "equals": {"file": "b.png"}}]).stdout
    assert said.count("1 of 24 values differ") == 2


def test_a_16_bit_png_can_be_srgb_or_one_face_of_a_cube(lockstep):
    stored = np.full((1, 1, 4), [1000, 30000, 65535, 30000])
    write_deep_png(lockstep.folder / "deep.png", stored)
    Image.new("RGB", (1, 1), "red").save(lockstep.folder / "red.png")
    got = contents(lockstep, {"color": {"file": "deep.png", "srgb": True},
                              "cube": {"file": 5 * ["red.png"] + ["deep.png"]}})
    dark, middle = 1000 / 65535, 30000 / 65535
    assert got["color"][0, 0] == pytest.approx(
        [dark / 12.92, ((middle + 0.055) / 1.055) ** 2.4, 1, middle], rel=1e-6)
    assert np.array_equal(np.rint(got["cube"][4:, 0] * 65535), [[65535, 0, 0, 65535], stored[0, 0]])


@pytest.mark.parametrize("extension", ["jpg", "png"])
def test_every_orientation_is_turned_upright(lockstep, extension):
    blocks = np.kron(sample("u1", 3), np.ones((8, 8, 1), "u1"))
    images = {}
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif.endian = "<>"[orientation % 2]
        exif[0x0112] = orientation
        name = f"turn{orientation}"
        images[name] = {"file": f"{name}.{extension}"}
        Image.fromarray(blocks).save(lockstep.folder / images[name]["file"], exif=exif.tobytes(),
                                     quality=100, subsampling=0)
    photo = lockstep.folder / "turn6.jpg"
    if photo.exists():  # a comment may come first
        photo.write_bytes(b"\xff\xd8\xff\xfe\0\4hi" + photo.read_bytes()[2:])
    for name, got in contents(lockstep, images).items():
        path = images[name]["file"]
        want = np.asarray(ImageOps.exif_transpose(Image.open(lockstep.folder / path)))
        assert got.shape[:2] == want.shape[:2] == ((16, 24) if name < "turn5" else (24, 16))
        assert np.abs(got[..., :3] * 255 - want).max() < 3, name


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_bytes_in_an_array_mean_what_they_do_in_a_png(lockstep, channels):
    small, deep = sample("u1", channels), sample("u2", channels)
    np.save(lockstep.folder / "small.npy", small.squeeze())
    np.save(lockstep.folder / "deep.npy", deep.astype(">u2"))
    got = contents(lockstep, {"small": {"file": "small.npy", "format": "rgba8"},
                              "deep": {"file": "deep.npy", "format": "rgba32f"},
                              "labels": {"file": "deep.npy", "format": "r32i"},
                              "own": {"file": "small.npy"}})
    assert np.array_equal(got["small"], as_rgba(small / 255).astype("f4"))
    assert np.array_equal(got["deep"], as_rgba(deep / 65535).astype("f4"))
    assert np.array_equal(got["labels"], deep[..., 0])
    assert np.array_equal(np.atleast_3d(got["own"])[..., :channels], small)


def test_a_sampler_decides_between_colours_and_labels(lockstep):
    stored = sample("u1", 4)
    np.save(lockstep.folder / "a.npy", stored)
    Image.fromarray(stored).save(lockstep.folder / "a.png")
    for path in "a.npy", "a.png":
        assert fetch(lockstep, path) == pytest.approx(stored[0] / 255)
        assert np.array_equal(fetch(lockstep, path, "u"), stored[0])


def test_labels_in_a_png_stay_those_integers(lockstep):
    labels = np.array([[0, 1, 2], [3, 1, 0]], "u1")
    Image.fromarray(labels).save(lockstep.folder / "grey.png")
    Image.fromarray(labels > 1).save(lockstep.folder / "mask.png")
    indexed = Image.fromarray(labels).convert("P")
    indexed.putpalette([0, 0, 0, 128, 0, 0, 0, 128, 0, 224, 224, 192])
    indexed.save(lockstep.folder / "indexed.png", transparency=0)
    images = {name: {"file": f"{name}.png", "format": "r32u"}
              for name in ("grey", "mask", "indexed")}
    got = contents(lockstep, {**images, "colors": {"file": "indexed.png"}})
    assert got["grey"].tolist() == got["indexed"].tolist() == labels.tolist()
    assert np.array_equal(got["mask"], labels > 1)
    assert np.array_equal(np.rint(got["colors"] * 255),
                          Image.open(lockstep.folder / "indexed.png").convert("RGBA"))


@pytest.mark.parametrize("dtype, channels, format", [
    ("u1", 1, "r32u"), ("u2", 1, "r32i"), ("u1", 4, "rgba32u"), ("u2", 2, "rg32u")])
def test_an_integer_image_is_saved_as_its_integers(lockstep, dtype, channels, format):
    labels = sample(dtype, channels).squeeze()
    np.save(lockstep.folder / "a.npy", labels.astype("i8"))
    run_lab(lockstep, "--save=i=a.png", images={"i": {"file": "a.npy", "format": format}})
    Image.open(lockstep.folder / "a.png").verify()
    if channels != 2:
        assert np.array_equal(Image.open(lockstep.folder / "a.png"), labels)
    again = contents(lockstep, {"i": {"file": "a.png", "format": format}})
    assert np.array_equal(again["i"], labels)


@pytest.mark.parametrize("value, path, words", [
    (-1, "a.png", "the pixel (1, 0) has -1"), (65536, "a.png", "has 65536"), (3, "a.jpg", ".npy")])
def test_labels_that_a_file_would_lose_are_refused(lockstep, value, path, words):
    np.save(lockstep.folder / "a.npy", [[0, value]])
    done = run_lab(lockstep, f"--save=i={path}", status=2, images={"i": {"file": "a.npy"}})
    assert words in done.stderr and not (lockstep.folder / path).exists()


@pytest.mark.parametrize("value, format", [
    (1e39, "r32f"), (65520.0, "r16f"), (255.0, "rgba8"), (200, "r8"), (-0.1, "rg8"), (np.nan, "r8"),
    (-1, "r32u"), (2**32, "r32u"), (2**31, "r32i"), (0.5, "r32i"), (np.inf, "r32u")])
def test_a_value_that_the_format_cannot_hold_is_refused(lockstep, value, format):
    np.save(lockstep.folder / "a.npy", [[0, 0], [value, 0]])
    said = run_lab(lockstep, status=2, images={"i": {"file": "a.npy", "format": format}}).stderr
    assert "the pixel (0, 1)" in said and f"which {format} cannot hold" in said


def test_the_extremes_of_a_format_arrive(lockstep):
    values = {"r32u": [0, 2**32 - 1], "r32i": [2.0**24 + 1, -2.0**31], "r16f": [65504, -np.inf]}
    for name, pair in values.items():
        np.save(lockstep.folder / f"{name}.npy", [pair])
    got = contents(lockstep, {name: {"file": f"{name}.npy", "format": name} for name in values})
    assert {name: array[0].tolist() for name, array in got.items()} == values


def test_an_interlaced_png_and_a_damaged_one(lockstep):
    rows = bytes([0, 10, 0, 20, 0, 30, 40])  # of 2x2 greys, Adam7's passes 1, 6 and 7
    png = (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 2, 2, 8, 0, 0, 0, 1))
           + chunk(b"IDAT", zlib.compress(rows, 0)) + chunk(b"IEND", b""))
    (lockstep.folder / "a.png").write_bytes(png)
    images = {"i": {"file": "a.png", "format": "r32u"}}
    assert contents(lockstep, images)["i"].tolist() == [[10, 20], [30, 40]]
    (lockstep.folder / "a.png").write_bytes(png.replace(rows, rows[:-1] + b"\0"))
    assert "cannot decode" in run_lab(lockstep, status=2, images=images).stderr


def test_other_formats_are_refused_whatever_their_names(lockstep):
    for format in "PPM", "GIF":
        Image.new("RGB", (2, 2)).save(lockstep.folder / "a.png", format)
        assert "is not a PNG" in run_lab(lockstep, status=2, images={"i": {"file": "a.png"}}).stderr


BRIGHT = "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(%s); }"


def test_a_float_file_of_a_loose_shader_holds_what_it_wrote(lockstep):
    lockstep.write("s.frag", BRIGHT % "5, 0.25, 0.001, 1")
    lockstep("run", "s.frag", "--size", "2x2", "-o", "a.hdr", "--save", "screen=a.npy",
             "--save", "screen=a.png")
    assert np.array_equal(np.load(lockstep.folder / "a.npy")[1, 1], np.float32([5, 0.25, 0.001, 1]))
    assert contents(lockstep, {"i": {"file": "a.hdr"}})["i"][1, 1].tolist() == [5, 0.25, 0, 1]
    assert Image.open(lockstep.folder / "a.png").getpixel((1, 1)) == (255, 64, 0, 255)


def test_an_hdr_of_a_labs_screen_changes_none_of_its_other_results(lockstep):
    lockstep.write("a.vert", "#version 450\nvoid main() { gl_Position = vec4("
                   "gl_VertexIndex % 2 * 4 - 1, gl_VertexIndex / 2 * 4 - 1, 0, 1); }")
    lockstep.write("sun.frag", BRIGHT % "4, 0, 0, 1")
    lockstep.write("veil.frag", BRIGHT % "0, 0, 0, 0.5")
    lockstep.write("lab.yaml", """
        size: [2, 2]
        passes:
          - {draw: [a.vert, sun.frag], vertices: 3}
          - {draw: [a.vert, veil.frag], vertices: 3, blend: alpha, depth: {test: always}}
        expect: [{image: screen, equals: [0.5, 0, 0, 1], tolerance: {absolute: 0.005}}]""")
    lockstep("test", ".", "-o", "a.hdr", "--save", "screen=a.npy")
    assert np.load(lockstep.folder / "a.npy")[0, 0, 0] == pytest.approx(0.5, abs=0.005)
    assert contents(lockstep, {"i": {"file": "a.hdr"}})["i"][0, 0].tolist() == [2, 0, 0, 1]


def test_a_screen_that_a_kernel_declares_as_rgba8_stays_so(lockstep):
    lockstep.write("k.comp", """
        #version 450
        layout(local_size_x = 1) in;
        layout(binding = 0, rgba8) writeonly uniform image2D screen;
        void main() { imageStore(screen, ivec2(0), vec4(4, 0, 0, 1)); }""")
    run_lab(lockstep, "-o", "a.hdr", size=[1, 1], passes=[{"compute": "k.comp", "threads": 1}])
    assert contents(lockstep, {"i": {"file": "a.hdr"}})["i"][0, 0].tolist() == [1, 0, 0, 1]
