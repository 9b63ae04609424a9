"""No output replaces what the user brought, however its path is spelled."""
# One device is enough

import os

import numpy as np
import pytest
from PIL import Image

SQUARE = """
    #version 450
    #include "common"
    layout(local_size_x = 4) in;
    layout(binding = 0) readonly buffer X { float x[]; };
    layout(binding = 1) buffer Y { float y[]; };
    void main() { y[I] = x[I] * x[I]; }
    """
SAMPLE = """
    #version 450
    layout(binding = 0) uniform sampler2D photo;
    layout(location = 0) out vec4 color;
    void main() { color = texture(photo, vec2(0.5)); }
    """


@pytest.fixture
def lockstep(lockstep, monkeypatch):
    """A folder with one of everything that a user brings."""
    monkeypatch.setenv("LOCKSTEP_DEVICE", "sim")
    monkeypatch.setenv("XDG_CACHE_HOME", str(lockstep.folder / ".cache"))
    lockstep.write("square.comp", SQUARE)
    lockstep.write("common", "#define I gl_GlobalInvocationID.x\n")
    lockstep.write("sample.frag", SAMPLE)
    np.save(lockstep.folder / "x.npy", np.float32([1, 2, 3, 4]))
    lockstep.write("want.csv", "1\n4\n9\n16\n")
    for name in "a.yaml", "b.yaml":
        lockstep.write(name, """
            buffers: {x: {file: x.npy}, y: {count: 4}}
            passes: [{compute: square.comp, threads: 4}]
            expect: [{buffer: y, equals: {file: want.csv}}]
            """)
    for name in "cow.png", "film02.png", "golden.png":
        Image.new("RGBA", (2, 2), (255, 0, 0, 255)).save(lockstep.folder / name)
    lockstep.write("cow.obj", "mtllib cow.mtl\nusemtl hide\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                              "f 1/1 2/1 3/1\n")
    lockstep.write("cow.mtl", "newmtl hide\nmap_Kd cow.png\n")
    lockstep.write("picture.yaml", """
        size: [2, 2]
        images: {photo: {file: cow.png}}
        passes: [{draw: [full.vert, sample.frag], vertices: 3}]
        expect: [{image: screen, equals: {file: golden.png}}]
        """)
    lockstep.write("full.vert", """
        #version 450
        void main() {
            gl_Position = vec4(ivec2(1, 2) & gl_VertexIndex, 0, 1) * 4 - vec4(1, 1, 0, 3);
        }
        """)
    for name in "ada.comp", "bob.comp", "cy/daxpy.comp":
        lockstep.write(name, "#version 450\nvoid main() {}\n")
    lockstep.write("Makefile", "all:\n\tlockstep test .\n")
    lockstep.write("VERSION", "beta\n")
    lockstep.write("notes.txt", "To do\n1. Tile the kernel.\n")
    lockstep.write("roster.csv", "name,id\nAda,1\n")
    lockstep.write("inc/size.txt", "4\n")
    lockstep.write("sized.comp", "#version 450\nlayout(binding = 0) buffer Y { float y[]; };\n"
                                 "void main() { y[0] =\n#include <size.txt>\n; }\n")
    lockstep.write("pom.xml", "<project/>\n")
    lockstep.write("cy/data.csv", "1,2\n")
    lockstep.write("cy/cy.html", "<p>My write-up\n")
    (lockstep.folder / "link.png").symlink_to("cow.png")
    (lockstep.folder / "link.xml").symlink_to("a.yaml")
    (lockstep.folder / "link.html").symlink_to("a.yaml")
    (lockstep.folder / "link.npy").symlink_to("square.comp")
    (lockstep.folder / "link.csv").symlink_to("cow.mtl")
    (lockstep.folder / "here").symlink_to(".")
    os.link(lockstep.folder / "cow.png", lockstep.folder / "twin.png")
    return lockstep


def contents(folder):
    return {os.path.join(at, name): os.path.isfile(path := os.path.join(at, name)) and
            open(path, "rb").read() for at, folders, files in os.walk(folder)
            for name in folders + files}


INPUT = "one of the command's inputs"
REFUSED = [
    ("run cow.obj -o cow.png", INPUT),
    ("run cow.obj -o ./cy/../cow.png", "inputs, as cow.png"),
    ("run cow.obj -o here/cow.png", INPUT),
    ("run cow.obj -o link.png", INPUT),
    ("run cow.obj -o twin.png", INPUT),
    ("run cow.obj --stage all -o cow.png", INPUT),
    ("run sample.frag cow.png -o cow.png", INPUT),
    ("run sample.frag --load photo=cow.png --save photo=cow.png", INPUT),
    ("run sample.frag film02.png --size 2x2 --frames 3 -o film##.png", INPUT),
    ("check picture.yaml -o cow.png", INPUT),
    ("test picture.yaml -o golden.png", INPUT),
    ("test a.yaml --save y=want.csv", INPUT),
    ("run a.yaml --save x=fresh.npy --save y=common", INPUT),
    ("run a.yaml --save y=link.npy", INPUT),
    ("run sized.comp --threads 1 -I inc --save y=inc/size.txt", INPUT),
    ("run a.yaml --save y=Makefile", "not an array, so 'y' may not"),
    ("run a.yaml --save y=VERSION", "not an array"),
    ("run a.yaml --save x=fresh.npy --save y=notes.txt", "not an array"),
    ("run picture.yaml -o roster.csv", "not an array, so -o may not"),
    ("transpose x.npy -o Makefile", "not an array"),
    ("explain a.yaml -o link.html", "not a page"),
    ("explain b.yaml -o link.html", "not a page"),
    ("test --junit a.yaml b.yaml", "not a JUnit report"),
    ("test a.yaml --junit square.comp", "not a JUnit report"),
    ("test b.yaml --junit link.xml", "not a JUnit report"),
    ("test a.yaml --junit x.npy --save x=x.npy", "not a JUnit report"),
    ("bench daxpy/tuned -o link.csv", "not a table of benchmarks"),
    ("grade course/daxpy --csv ada.comp bob.comp", "not a gradebook"),
    ("grade course/daxpy --gradescope ada.comp bob.comp", "not Gradescope's results"),
    ("grade course/daxpy want.csv --csv want.csv", INPUT),
    ("grade course/daxpy cy --csv cy/data.csv -o pages", "not a gradebook"),
    ("grade course/daxpy cy --csv here/cy/daxpy.comp", "not a gradebook"),
    ("grade course/daxpy cy --csv want.csv", "not a gradebook"),
    ("test a.yaml --junit pom.xml", "not a JUnit report"),
    ("explain a.yaml -o cy/cy.html", "not a page"),
    ("run a.yaml --frames 2 --save y=f##.txt --save x=f01.txt", "both 'y' and 'x'"),
    ("grade course/daxpy cy -o cy", "not a page"),
    ("run a.yaml --save x=new.npy --save y=here/new.npy", "both 'x' and 'y'"),
    ("run picture.yaml -o new.png --save photo=./new.png", "both 'photo' and -o"),
    ("grade course/daxpy cy --csv marks --gradescope ./marks", "both --csv and --gradescope"),
]


@pytest.mark.parametrize("command, cause", REFUSED)
def test_it_is_refused_and_nothing_is_written(lockstep, command, cause):
    before = contents(lockstep.folder)
    assert cause in lockstep(*command.split(), status=2).stderr
    assert contents(lockstep.folder) == before


def test_a_script_keeps_the_picture_that_it_reads(lockstep):
    lockstep.write("draw.amber", """
        #!amber
        SHADER vertex v PASSTHROUGH
        SHADER fragment f GLSL
        #version 450
        layout(location = 0) out vec4 color;
        void main() { color = vec4(1); }
        END
        BUFFER photo FORMAT R8G8B8A8_UNORM FILE cow.png
        PIPELINE graphics p
          ATTACH v
          ATTACH f
        END
        RUN p DRAW_RECT POS 0 0 SIZE 4 4
        """)
    assert INPUT in lockstep("run", "draw.amber", "-o", "cow.png", status=2).stderr


@pytest.mark.parametrize("command, result", [
    ("run a.yaml --save y=x.npy", [1, 4, 9, 16]),
    ("test a.yaml --save y=./x.npy", [1, 4, 9, 16]),
    ("run square.comp --threads 4 --load x=x.npy --save y=x.npy", [1, 4, 9, 16]),
    ("daxpy -a 2 x.npy want.csv -o x.npy", [3, 8, 15, 24]),
    ("transpose x.npy -o here/x.npy", [[1], [2], [3], [4]]),
])
def test_an_array_is_written_back_over_the_one_that_was_loaded(lockstep, command, result):
    lockstep(*command.split())
    assert np.load(lockstep.folder / "x.npy").tolist() == result


@pytest.mark.parametrize("earlier", ["", "1\n" * 1000, "nan\ninf\n", "# by hand\nsquare\n1\n2\n"])
def test_any_array_in_text_may_be_replaced(lockstep, earlier):
    for command in "run a.yaml --save y=out", "daxpy -a 0 x.npy want.csv -o out":
        lockstep.write("out", earlier)
        lockstep(*command.split())
        assert np.loadtxt(lockstep.folder / "out").tolist() == [1, 4, 9, 16]


def test_run_renews_the_picture_that_test_compares_with(lockstep):
    Image.new("RGBA", (2, 2)).save(lockstep.folder / "golden.png")
    lockstep("test", "picture.yaml", status=1)
    lockstep("run", "picture.yaml", "-o", "golden.png")
    lockstep("test", "picture.yaml")


@pytest.mark.parametrize("command, output", [
    ("run cow.obj --size 4x4 -o out.png", "out.png"),
    ("explain a.yaml -o out.htm", "out.htm"),
    ("test a.yaml --junit out", "out"),
    ("grade course/daxpy cy --csv cy/marks.txt", "cy/marks.txt"),
    ("grade course/daxpy cy --gradescope cy/results", "cy/results"),
    ("grade course/daxpy cy -o cy/pages", "cy/pages/cy.html"),
])
def test_last_times_output_is_replaced_under_any_name(lockstep, command, output):
    lockstep(*command.split())
    with open(lockstep.folder / output, "ab") as file:
        file.write(b"stale")
    lockstep(*command.split())
    assert b"stale" not in (lockstep.folder / output).read_bytes()


def test_a_report_may_go_to_an_empty_file_or_a_stream(lockstep):
    lockstep.write("tmp.k3Xq", "")
    lockstep("test", "a.yaml", "--junit", "tmp.k3Xq")
    assert "<testsuite " in (lockstep.folder / "tmp.k3Xq").read_text()
    lockstep("grade", "course/daxpy", "cy", "--csv", "/dev/null", "--gradescope", "/dev/null")
