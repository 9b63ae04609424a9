"""devices, list, new, run and test: their outputs and their exit statuses."""

import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from conftest import PROGRAM, ROOT


def write_lab(lockstep, path, expected, extra=""):
    lockstep.write(path, f"params: {{n: 1}}\nbuffers: {{x: {{values: [n]}}}}\npasses: []\n"
                         f"expect: [{{buffer: x, equals: {expected}}}]\n{extra}")


def test_devices_says_what_is_lacking_and_how_to_get_it(lockstep, device):
    text = lockstep("devices").stdout
    assert device["name"] in text
    assert text.split("\n\n")[0].count("lacks") == list(device["features"].values()).count(False)
    assert device["limits"]["workgroup_invocations"] >= 128  # Vulkan's least


def test_the_environment_names_the_device_and_the_option_outranks_it(lockstep):
    write_lab(lockstep, "lab.yaml", 1)
    env = {"LOCKSTEP_DEVICE": "absent"}
    assert "LOCKSTEP_DEVICE" in lockstep("run", ".", status=2, env=env).stderr
    lockstep("run", ".", "--device", "0", env=env)


def test_new_copies_a_lab_that_stands_alone_and_overwrites_nothing(lockstep):
    assert "pipeline" in [lab["name"] for lab in lockstep.json("list")["labs"]]
    files = lockstep.json("new", "pipeline", "week 1/mine")["files"]
    folder = lockstep.folder / "week 1" / "mine"
    assert sorted(files) == sorted(path.name for path in folder.iterdir())
    assert "../" not in (folder / "lab.yaml").read_text()
    (folder / "lab.yaml").write_text("my work")
    lockstep("new", "pipeline", folder, status=2)
    assert (folder / "lab.yaml").read_text() == "my work"
    assert "did you mean 'pipeline'" in lockstep("new", "pipline", "other", status=2).stderr
    assert not (lockstep.folder / "other").exists()


def test_run_does_not_judge_and_test_still_saves(lockstep):
    write_lab(lockstep, "lab.yaml", 2)
    assert lockstep("run", "lab.yaml", "--save", "x=-").stdout.split() == ["1.0"]
    lockstep("test", "lab.yaml", "--save", "x=x.npy", status=1)
    assert np.load(lockstep.folder / "x.npy") == 1


def test_the_json_of_one_lab(lockstep, device):
    write_lab(lockstep, "lab.yaml", 1)
    result = lockstep.json("test", ".")
    assert result["format"] == 1 and result["hazards"] == [] and result["passes"] == []
    assert result["device"] == {"name": device["name"], "kind": device["kind"]}
    assert result["expectations"][0]["passed"] is True


def test_cases_are_several_labs(lockstep):
    write_lab(lockstep, "lab.yaml", "min(n, 5)", "cases: [{n: 2}, {n: 9}, {}]")
    labs = lockstep.json("test", ".", status=1)["labs"]
    assert [lab["expectations"][0]["passed"] for lab in labs] == [True, False, True]
    assert "n=9" in labs[1]["lab"]
    lockstep("test", ".", "--set", "n=3")


def test_statuses_over_several_labs_and_their_junit(lockstep):
    write_lab(lockstep, "all/good/lab.yaml", 1)
    lockstep.write("all/wide.comp", "#version 450\nlayout(local_size_x = 64, local_size_y = 64) in;"
                                    "void main() {}")
    lockstep.write("all/too_wide.yaml", "passes: [{compute: wide.comp, groups: 1}]")
    lockstep("test", "all/too_wide.yaml", status=3)
    lockstep("test", "all")
    write_lab(lockstep, 'all/deep/<b&d> "é".yaml', 2)
    lockstep("test", "all", status=1)
    write_lab(lockstep, "all/broken.yaml", "oops(")
    labs = lockstep.json("test", "all", "--junit", "out.xml", status=2)["labs"]
    assert [("error" in lab, lab.get("skipped")) for lab in labs] == [
        (True, None), (False, None), (False, None), (True, True)]

    suite = ElementTree.parse(lockstep.folder / "out.xml").getroot()[0]
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("4111")
    assert suite[1].get("name") == 'all/deep/<b&d> "é".yaml'
    assert [case[0].tag for case in suite] == ["error", "failure", "system-out", "skipped"]


def test_a_folder_without_labs_is_an_error(lockstep):
    assert "no .yaml lab" in lockstep("test", ".", status=2).stderr


def test_validation_speaks_through_the_status(lockstep):
    """A script may do what labs refuse: here, read floats as integers."""
    script = lockstep.write("a.amber", """
        #!amber
        SHADER compute k GLSL
        #version 450
        layout(binding = 0, r32ui) uniform uimage2D picture;
        void main() { imageStore(picture, ivec2(0), imageLoad(picture, ivec2(0)) + 1); }
        END
        IMAGE picture FORMAT R32_SFLOAT DIM_2D WIDTH 1 HEIGHT 1 FILL 0
        PIPELINE compute p
        ATTACH k
        BIND BUFFER picture AS storage_image DESCRIPTOR_SET 0 BINDING 0
        END
        RUN p 1 1 1
    """)
    done = subprocess.run([PROGRAM, "run", script, "--validate"], capture_output=True)
    assert (done.returncode, b"Validation" in done.stderr) == (1, True)


def test_the_samples_pass_and_the_cow_is_upright(lockstep, shared):
    """Where the device has no geometry shaders, the simulator stands in."""
    labs = lockstep.json("test", *sorted((shared / "samples").iterdir()))["labs"]
    assert [lab.get("skipped", False) for lab in labs] == [False] * 3
    lockstep("run", shared / "samples" / "six-stages", "-o", "cow.png")
    red, _, blue = np.asarray(Image.open(lockstep.folder / "cow.png").convert("RGB"), float).T
    rows = np.flatnonzero((red > 45).any(axis=0))
    horns = np.nonzero((red > 2 * blue) & (red > 60))[1]
    assert rows[-1] - rows[0] > 300 and np.median(horns) < rows[0] + 60


def example(name):
    assert len((ROOT / "docs" / "examples" / f"{name}.c").read_text().splitlines()) < 60
    program = Path(PROGRAM).parent / "tests" / f"example_{name}"
    return subprocess.run([program], capture_output=True, text=True, check=True).stdout


def test_the_daxpy_example(need):
    need("float64")
    assert example("daxpy") == "z[0] = 0.5, z[1] = 2.5, z[999] = 1998.5\n"


def test_the_triangle_example():
    y, x = np.mgrid[0:16, 0:48] + 0.5
    inside = abs(x - 24) < y * 24 / 16
    assert example("triangle").split() == ["".join(".#"[int(c)] for c in row) for row in inside]


def test_hashes_in_a_name_save_every_frame(lockstep):
    lockstep.write("a.frag", "layout(location = 0) out vec4 color;\n"
                             "layout(push_constant) uniform P { int frame; };\n"
                             "void main() { color = vec4(frame / 255.0); }")
    lockstep("run", "a.frag", "--size", "2x2", "--frames", 3, "-o", "100%-###.png")
    assert {path.name: Image.open(path).getpixel((0, 0))[0]
            for path in lockstep.folder.glob("*.png")} == {f"100%-00{k}.png": k for k in range(3)}


@pytest.mark.parametrize("option", ["--fram=2", "--vali", "--hel"])
def test_an_option_cannot_be_cut_short(lockstep, option):
    """A later option with the same beginning would break the script that did so."""
    assert f"has no option '{option}'" in lockstep("run", "triangle", option, status=2).stderr
