"""`grade`, on submissions as students hand them in, and as they should not."""
# One device is enough.

import base64
import csv
import io
import json
import os
import re
import shutil
import signal
import subprocess
import time
import unicodedata
import zipfile

import numpy as np
import pytest
from PIL import Image

from conftest import PROGRAM, ROOT

RIGHT = (ROOT / "assets/course/template/solution/square.comp").read_text()
STORE = "y[i] = value * value;"


@pytest.fixture(autouse=True)
def no_driver(monkeypatch, tmp_path):
    monkeypatch.setenv("VK_DRIVER_FILES", "/nonexistent")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def squares(lockstep):
    lockstep("new", "course/template", "squares")
    return lockstep.folder / "squares"


def edit(path, text, replacement):
    assert text in path.read_text()
    path.write_text(path.read_text().replace(text, replacement))


def hand_in(lockstep, name, files):
    """A folder, or a zip if the name says so. A file may be text or bytes."""
    files = {path: text.encode() if isinstance(text, str) else text for path, text in files.items()}
    if name.lower().endswith(".zip"):
        (lockstep.folder / name).parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(lockstep.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, data in files.items():
                archive.writestr(path, data)
    else:
        for path, data in files.items():
            (lockstep.folder / name / path).parent.mkdir(parents=True, exist_ok=True)
            (lockstep.folder / name / path).write_bytes(data)
    return name


def grade(lockstep, *arguments, assignment="course/template"):
    grades = lockstep.json("grade", assignment, *arguments)["submissions"]
    for each in grades:
        assert sum(test["score"] for test in each["tests"]) == pytest.approx(each["score"])
    return grades


def grade_text(lockstep, text, **options):
    return grade(lockstep, hand_in(lockstep, "one", {"square.comp": text}), **options)[0]


def feedback(graded):
    return graded["output"] + "".join(test["output"] for test in graded["tests"])


FORMS = {
    "nested": {"hw 1/src/square.comp": RIGHT, "hw 1/notes.txt": "hello"},
    "from a Mac": {"hw/square.comp": RIGHT, "__MACOSX/hw/._square.comp": b"\0\5\26\7",
                   "__MACOSX/hw/square.comp": "junk", "hw/.DS_Store": b"\0"},
    "from Windows": {"Square.COMP": b"\xef\xbb\xbf" + RIGHT.replace("\n", "\r\n").encode()},
    "as for OpenGL": {"square.comp": RIGHT.replace("450", "430 core").replace("\n", "\r").replace(
        "layout(push_constant) uniform Params { uint n; };", "uniform uint n;")},
    "a repository": {"square.comp": RIGHT, ".git/square.comp": "old", "square.comp~": "older"},
    "two alike": {"square.comp": RIGHT, "backup/square.comp": RIGHT},
    "includes": {"José Ñ/square.comp": '#version 450\n#include "../Lib/résumé.glsl"\n',
                 unicodedata.normalize("NFD", "lib/résumé.glsl"): RIGHT.split("\n", 1)[1]},
}


def test_every_form_of_a_right_answer_gets_full_marks(lockstep):
    names = [hand_in(lockstep, name + suffix, files)
             for name, files in FORMS.items() for suffix in (" é", ".ZIP")]
    names.append(hand_in(lockstep, "old.zip", {"hw\\square.comp": RIGHT}))
    hand_in(lockstep, "portal/upload.zip", {"square.comp": RIGHT})
    lockstep.write("student_123_square-2.comp", RIGHT)
    grades = grade(lockstep, *names, "portal/", "student_123_square-2.comp")
    assert [(each["name"], feedback(each)) for each in grades if each["score"] != 100] == []
    assert [each["name"] for each in grades][:2] == ["nested é", "nested"]


def link(lockstep, name, target):
    hand_in(lockstep, name, {"notes.txt": ""})
    (lockstep.folder / name / "square.comp").symlink_to(target)
    return name


def zipped_link(lockstep, name, target):
    entry = zipfile.ZipInfo("square.comp")
    entry.create_system, entry.external_attr = 3, 0o120777 << 16
    with zipfile.ZipFile(lockstep.folder / name, "w") as archive:
        archive.writestr(entry, target)
    return name


def test_a_bad_submission_costs_only_itself(lockstep):
    secret = lockstep.write("secret.glsl", RIGHT.split("\n", 1)[1] + "// the secret")
    lockstep.write("broken.zip", "PK, but no more")
    os.mkfifo(lockstep.folder / "pipe")
    bomb = "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(40))

    def shader(name, text):
        return hand_in(lockstep, name, {"square.comp": text})

    reasons = {
        shader("up", '#version 450\n#include "../secret.glsl"\n'): "leads out of the submission",
        shader("absolute", f'#version 450\n#include "{secret}"\n'): "leads out of the submission",
        shader("itself", '#include "square.comp"\n'): "include itself",
        link(lockstep, "link", secret): "the link 'square.comp' leads out",
        zipped_link(lockstep, "link2.zip", "../secret.glsl"): "the link 'square.comp' leads out",
        hand_in(lockstep, "slip.zip", {"../square.comp": RIGHT}): "zip entry '../square.comp'",
        hand_in(lockstep, "big.zip", {"square.comp": RIGHT, "z": bytes(129 << 20)}): "128 MiB",
        shader("long", RIGHT + " " * (5 << 20)): "limit of 4 MiB",
        hand_in(lockstep, "two", {"a/square.comp": RIGHT, "b/SQUARE.comp": RIGHT + "\n"}):
            "two candidates for square.comp: 'a/square.comp' and 'b/SQUARE.comp'",
        hand_in(lockstep, "misnamed", {"square.comp.txt": RIGHT}): "it has square.comp.txt",
        "broken.zip": "not a zip", "pipe": "neither a folder nor a file",
        shader("utf16", RIGHT.encode("utf-16")): "not UTF-8",
        shader("typo", RIGHT.replace(STORE, "y[i] = valu;")): "square.comp:12:12: error: 'valu'",
        shader("endless", RIGHT.replace(STORE, STORE + "while (n > 0) {}")): "did not end",
        shader("slow", RIGHT.replace(STORE, "for (int k = 0; k < 1e6; k++) " + STORE)): "not end",
        shader("huge", RIGHT.replace(STORE, "float a[100000000]; a[i] = 1; y[i] = a[n];")): "MiB",
        shader("bomb", f"#version 450\n#define M0 int(1),\n{bomb}int a[] = {{M40 1}};"): "tokens",
    }
    *bad, good = grade(lockstep, *reasons, shader("good", RIGHT))
    assert good["score"] == 100
    for graded, reason in zip(bad, reasons.values()):
        assert graded["score"] == 0 and reason in feedback(graded), graded["name"]
        assert "the secret" not in feedback(graded)


@pytest.mark.parametrize("store, score, words", [
    (STORE + "s = value;", 50, "square.comp:12: error: race on s"),
    ("y[i] = n == 333 ? sqrt(-1 - abs(value)) : value * value;", 20, "NaN"),
    (STORE + "while (n == 333) {}", 20, "did not end"),
    ("y[i] = n == 333 ? 0 : value * value;", 40, "only to work that is correct"),
    ("y[i] = value * x[i];", 80, "is about: Load each element once"),
    ("y[i] = value * value + min(0, pow(value, 2.0) * 0);", 100, "warning"),
])
def test_marks_follow_the_rules(lockstep, store, score, words):
    text = RIGHT.replace(STORE, store).replace("void main", "shared float s; void main")
    graded = grade_text(lockstep, text)
    assert graded["score"] == score and words in feedback(graded)


def test_feedback_gives_the_options_that_repeat_a_failure(lockstep, squares):
    graded = grade_text(lockstep, RIGHT.replace(STORE, "y[i] = gl_SubgroupSize == 4 ? value : "
                        "value * value;").replace("\n", "\n#extension GL_KHR_shader_subgroup_basic"
                                                  " : require\n", 1))
    options, first = re.search(r"With (.*):\n.*\[0\] is (\S+),", feedback(graded)).groups()
    assert "--warp-size 4" in options
    x = lockstep("check", squares / "tests/squares.yaml", *options.split(), "--save", "x=-").stdout
    assert x.split()[0] == first


def test_hidden_tests_leak_nothing(lockstep):
    leaky = RIGHT.replace("#version 450", "#version 450\n#extension GL_EXT_debug_printf : require")
    leaky = leaky.replace("y[i] =", 'debugPrintfEXT("%u", n); y[i + n * uint(n == 333)] =')
    hand_in(lockstep, "one", {"square.comp": leaky})
    options = "-o", "pages", "--csv", "marks.csv", "--gradescope", "results.json"
    said = lockstep("grade", "course/template", "one", *options).stdout
    said += json.dumps(grade(lockstep, "one"))
    said += "".join((lockstep.folder / name).read_text()
                    for name in ("pages/one.html", "marks.csv", "results.json"))
    assert "Hidden test 1" in said and not re.search("Ragged|333|out_of_bounds", said)
    assert "n=333" in feedback(grade(lockstep, "one", "--show-hidden")[0])


def by_address(text):
    text = text.replace("450\n", "450\n#extension GL_EXT_buffer_reference : require\n")
    text = re.sub(r"\b([xy])\[", r"\1.v[", re.sub(r"[xy]\[\]", "v[]", text))
    return re.sub(r"binding = \d", "buffer_reference", text).replace("uint n;", "X x; Y y; uint n;")


def test_wiping_the_input_or_binding_the_answer_gains_nothing(lockstep, squares):
    """Here the instructor's own kernel works out the answer, after the student's has run."""
    (squares / "tests/answer.comp").write_text(RIGHT.replace("y[", "answer["))
    edit(squares / "tests/squares.yaml", "passes:", "  answer: {count: n}\npasses:")
    with (squares / "tests/squares.yaml").open("a") as lab:
        lab.write("  - {compute: answer.comp, threads: n}\n"
                  "expect: [{buffer: y, equals: {buffer: answer}}]\n")
    edit(squares / "assignment.yaml", "compare:", "# compare:")
    wipes = RIGHT.replace("readonly", "").replace(STORE, "x[i] = y[i] = 0;")
    binds = RIGHT.replace("void", "layout(binding = 2) buffer A { float answer[]; };\nvoid")
    assert grade_text(lockstep, RIGHT, assignment=squares)["score"] == 100
    assert grade_text(lockstep, wipes, assignment=squares)["score"] == 0
    for text, score in (RIGHT, 100), (wipes, 0):
        assert grade_text(lockstep, by_address(text), assignment=squares)["score"] == score
    graded = grade_text(lockstep, binds.replace(STORE, "y[i] = answer[i];"), assignment=squares)
    assert graded["score"] == 0 and "on offer: x, y\n" in feedback(graded)


def test_names_stay_text(lockstep):
    names = ["=1+1", "@a", '-2, "b"', "<img src=x>&amp;", "a/hw", "b/hw"]
    for name in names:
        hand_in(lockstep, name, {"square.comp": RIGHT.replace(STORE, "y[i] = <b>;")})
    lockstep("grade", "course/template", "--csv", "marks.csv", "-o", "pages", "--", *names)
    rows = list(csv.DictReader((lockstep.folder / "marks.csv").open(newline="")))
    assert [row["name"] for row in rows] == ["'" + name for name in names[:3]] + names[3:]
    pages = [path.read_text() for path in (lockstep.folder / "pages").iterdir()]
    assert len(pages) == 6 and not any("<img src=x" in page or "<b>" in page for page in pages)


def test_a_wrong_picture_shows_got_wanted_and_the_difference(lockstep):
    frag = "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(%s, 0, 0, 1); }"
    lockstep.write("red/solution/red.frag", frag % "1")
    lockstep.write("red/a.vert", "#version 450\nlayout(location = 0) in vec2 position;\n"
                   "void main() { gl_Position = vec4(position, 0, 1); }")
    lockstep.write("red/lab.yaml", """
        size: [64, 64]
        passes:
          - draw: [a.vert, starter/red.frag]
            mesh: {position: [[0, 0], [0.125, 0], [0, 0.125]]}""")
    lockstep.write("red/assignment.yaml", """
        title: Red
        files: {red.frag: {}}
        tests: [{name: Red, points: 1, lab: lab.yaml, compare: {image: screen}}]""")
    near, far = (hand_in(lockstep, name, {"red.frag": frag % red})
                 for name, red in (("near", "253.0 / 255"), ("far", "0.6")))
    grades = grade(lockstep, near, far, "-o", "pages", assignment="red")
    assert [each["score"] for each in grades] == [1, 0]  # though only 6 pixels in 4,096 are wrong
    assert "6 of the 6 pixels covered are off by more than 2/255" in feedback(grades[1])
    got, wanted, difference = (
        np.asarray(Image.open(io.BytesIO(base64.b64decode(text))))[..., 0]
        for text in re.findall('base64,(.*?)"', (lockstep.folder / "pages/far.html").read_text()))
    assert (got[32, 32], wanted[32, 32]) == (153, 255)
    np.testing.assert_array_equal(difference > 0, got != wanted)


def test_an_interrupted_run_resumes(lockstep):
    slow = RIGHT.replace(STORE, "for (int k = 0; k < 300; k++) " + STORE)
    names = [hand_in(lockstep, f"s{i}", {"square.comp": slow}) for i in range(8)]
    command = ["grade", "course/template", *names, "--jobs", "1", "--csv", "marks.csv"]
    cache = lockstep.folder / "cache"
    with subprocess.Popen([PROGRAM, *command], cwd=lockstep.folder, start_new_session=True) as run:
        while run.poll() is None and not list(cache.glob("*/*/1.json")):
            time.sleep(0.002)
        os.killpg(run.pid, signal.SIGKILL)
    assert not (lockstep.folder / "marks.csv").exists()
    finished = len(list(cache.glob("*/*/*.json")))
    lockstep.write("s0/square.comp", RIGHT.replace(STORE, "y[i] = 1;"))
    assert f"had graded {finished - 1} of these" in lockstep(*command).stderr
    resumed = (lockstep.folder / "marks.csv").read_bytes()
    assert "resumed" not in lockstep(*command[:-4], "--csv", "marks.csv").stderr
    assert (lockstep.folder / "marks.csv").read_bytes() == resumed and b'"s0",0,' in resumed
    assert not list(cache.glob("*/*"))


def test_the_sample_reduction_gets_full_marks(lockstep, shared):
    assert grade(lockstep, shared / "samples/reduce", assignment="course/reduce")[0]["score"] == 100


@pytest.mark.parametrize("file, text, replacement, status, words", [
    ("solution/square.comp", "i >= n", "i > n", 1, "solution\n          it must get full marks"),
    ("starter/square.comp", "// TODO", "TODO", 1, "it must compile"),
    ("assignment.yaml", '"2 * value"', '"value * value + 0"', 1, "it must lose marks"),
    ("assignment.yaml", "at_most: 50", "at_most: 49", 1, "from 0% to 49%"),
    ("assignment.yaml", "[Coalesced loads]", "[Ragged sizes]", 1, "must fail 'Ragged sizes'"),
    ("assignment.yaml", '"i >= n"', '"i => n"', 1, "no such text to replace"),
    ("assignment.yaml", "points: 40", "points: 0.125", 2, "two decimals at most"),
    ("assignment.yaml", "format: 1", "format: 2", 2, "this assignment is in format 2"),
    ("assignment.yaml", "points: 40", "point: 40", 2, "assignment.yaml:13:5: error"),
    ("assignment.yaml", "name: Ragged sizes, ", "", 2, "a second test is named"),
    ("assignment.yaml", "compare:", "# compare:", 2, "this test checks nothing"),
    ("assignment.yaml", "writes: [y]", "writes: []", 2, "no buffer named"),
])
def test_verify_finds_a_fault(lockstep, squares, file, text, replacement, status, words):
    edit(squares / file, text, replacement)
    done = lockstep("course", "verify", "squares", status=status)
    assert words in done.stdout + done.stderr


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    subprocess.run([PROGRAM, "course", "export", "course/template", "-o", folder], check=True)
    for kind in "starter", "gradescope":
        shutil.unpack_archive(folder / f"template-{kind}.zip", folder / kind)
    return folder


def test_the_students_pack_grades_itself_and_gives_nothing_away(exports):
    work = exports / "starter/template"
    texts = [path.read_text(errors="replace") for path in work.rglob("*")
             if path.is_file() and ".lockstep" not in path.parts]
    assert not any(re.search(r"value \* value|Ragged|\b333\b", text) for text in texts)
    workflow = (work / ".github/workflows/tests.yml").read_text()
    command = re.search("run: (sh .*)", workflow)[1]
    for text, statuses in (None, ["failed"] * 2), (RIGHT, ["passed"] * 2):
        if text:
            (work / "square.comp").write_text(text)
        subprocess.run(command, shell=True, cwd=work, check=True, capture_output=True,
                       env={**os.environ, "RUNNER_TEMP": str(exports)})
        results = json.loads((exports / "results.json").read_text())
        assert [test["status"] for test in results["tests"]] == statuses


def test_the_gradescope_zip_writes_results(exports):
    source = exports / "gradescope"
    (exports / "submission").mkdir()
    (exports / "submission/square.comp").write_text(RIGHT.replace(STORE, "y[i] = value * x[i];"))
    for script in "setup.sh", "run_autograder":
        text = (source / script).read_text().replace("/autograder/source", str(source))
        subprocess.run(["sh", "-c", text.replace("/autograder", str(exports))], check=True)
    results = json.loads((exports / "results/results.json").read_text())
    assert results["score"] == 80
    assert [(test["score"], test["max_score"], test["status"], test["visibility"])
            for test in results["tests"]] == [
        (40, 40, "passed", "visible"), (40, 40, "passed", "after_published"),
        (0, 20, "failed", "visible")]


def test_an_export_refuses_to_give_the_solution_away(lockstep, squares):
    edit(squares / "tests/squares.yaml", "../starter/", "../solution/")
    done = lockstep("course", "export", "squares", "-o", "zips", status=2)
    assert "the solution's" in done.stderr and not list((lockstep.folder / "zips").iterdir())


@pytest.mark.parametrize("file, text, replacement, words", [
    ("tests/squares.yaml", "../starter/", "../other/", "not the starter's"),
    ("tests/squares.yaml", "../starter/", "{}/starter/", "make this path relative"),
    ("assignment.yaml", "lab: tests/", "lab: {}/tests/", "make this path relative"),
])
def test_an_export_refuses_other_paths(lockstep, squares, file, text, replacement, words):
    shutil.copytree(squares / "solution", squares / "other")
    edit(squares / file, text, replacement.format(squares))
    assert words in lockstep("course", "export", "squares", "-o", "zips", status=2).stderr


def test_the_untouched_starter_is_no_candidate(lockstep, squares):
    starter = (squares / "starter/square.comp").read_text()
    hand_in(lockstep, "zipped", {"square.comp": starter})
    hand_in(lockstep, "zipped/work.zip", {"square.comp": RIGHT})
    hand_in(lockstep, "both", {"old/square.comp": starter, "square.comp": RIGHT})
    (lockstep.folder / "both/dangling").symlink_to("nowhere")
    split = '#version 450\n#include "k.glsl"\n'
    hand_in(lockstep, "split", {"a/square.comp": split, "b/square.comp": split})
    zipped, both, split = grade(lockstep, "zipped", "both", "split")
    assert (zipped["score"], both["score"]) == (100, 100) and "two candidates" in feedback(split)
    assert "no such" in lockstep("grade", "squares", "both", "absent", status=2).stderr


@pytest.mark.parametrize("signal_name", ["HUP", "INT", "TERM", "KILL"])
def test_a_killed_process_is_nobodys_zero(lockstep, squares, signal_name):
    """And the lab, which lies outside the assignment, changes before the run is taken up again."""
    shutil.move(squares / "tests", lockstep.folder)
    edit(squares / "assignment.yaml", "lab: tests/", "lab: ../tests/")
    edit(lockstep.folder / "tests/squares.yaml", "../starter/", "../squares/starter/")
    slow = RIGHT.replace(STORE, "for (int k = 0; k < 3000; k++) " + STORE)
    command = ["grade", "squares", hand_in(lockstep, "a", {"square.comp": RIGHT}),
               hand_in(lockstep, "b", {"square.comp": slow}), "--jobs", "1"]
    # LeakSanitizer works in a child too, and waits for ever if that one is killed.
    launcher = ["env", "--default-signal", "LSAN_OPTIONS=detect_leaks=0"]
    with subprocess.Popen([*launcher, PROGRAM, *command], cwd=lockstep.folder,
                          text=True, stderr=subprocess.PIPE) as run:
        while run.poll() is None:
            if list(lockstep.folder.glob("cache/*/*/0.json")):
                subprocess.run(["pkill", "--signal", signal_name, "-P", str(run.pid)])
            time.sleep(0.002)
        assert run.returncode == 2 and "killed from outside" in run.stderr.read()
    edit(lockstep.folder / "tests/squares.yaml", "passes:", "# changed\npasses:")
    assert "resumed" not in lockstep(*command).stderr


def write_assignment(lockstep, lab, solution, tests):
    lockstep.write("a/lab.yaml", lab)
    lockstep.write("a/solution/k.comp", solution)
    lockstep.write("a/assignment.yaml",
                   f"title: A\nfiles: {{k.comp: {{writes: [y]}}}}\ntests: [{', '.join(tests)}]")


def test_right_results_with_a_hazard_are_not_called_a_failure(lockstep):
    kernel = """#version 450
        layout(local_size_x = 2) in;
        layout(binding = 0) buffer Y { uint y[]; };
        shared uint s;
        void main() { %s y[gl_LocalInvocationIndex] = %s; }"""
    write_assignment(
        lockstep, "buffers: {y: {type: u32, count: 2}}\n"
        "passes: [{compute: starter/k.comp, threads: 2}]", kernel % ("", "gl_LocalInvocationIndex"),
        [f"{{name: T{i}, points: 5, lab: lab.yaml, expect: [{{buffer: y, at: {i}, equals: {i}}}]}}"
         for i in range(2)])
    name = hand_in(lockstep, "racy", {"k.comp": kernel % ("s = gl_LocalInvocationIndex;", "0")})
    said = lockstep("grade", "a", name, "-o", "pages", "--gradescope", "results.json").stdout
    assert re.search(r"HAZARD +5 / 5 +T0 \(right results", said) and "FAILED      0 / 5" in said
    page = (lockstep.folder / "pages/racy.html").read_text(encoding="utf-8")
    assert "⚠ T0: 5 of 5 (right results, but with a hazard)" in page and "✗ T1: 0 of 5" in page
    results = json.loads((lockstep.folder / "results.json").read_text())
    assert [test.get("status") for test in results["tests"]] == [None, "failed"]


def test_labels_are_compared_exactly_and_one_wrong_pixel_shows(lockstep):
    kernel = """#version 450
        layout(local_size_x = 1) in;
        layout(binding = 0, %s) writeonly uniform %simage2D y;
        void main() { imageStore(y, ivec2(7, 0), %svec4(%s)); }"""
    for format, declared, kind, right, wrong in (("r32u", "r32ui", "u", 3, 4),
                                                 ("rgba8", "rgba8", "", 1, 0.9)):
        write_assignment(
            lockstep, f"images: {{y: {{format: {format}, size: [3200, 10]}}}}\n"
            "passes: [{compute: starter/k.comp, threads: 1}]",
            kernel % (declared, kind, kind, right),
            ["{name: T, points: 5, lab: lab.yaml, compare: {image: y}}"])
        names = [hand_in(lockstep, name, {"k.comp": kernel % (declared, kind, kind, value)})
                 for name, value in (("right", right), ("wrong", wrong))]
        grades = grade(lockstep, *names, "-o", "pages", assignment="a")
        assert [each["score"] for each in grades] == [5, 0]
    urls = re.findall('base64,(.*?)"', (lockstep.folder / "pages/wrong.html").read_text())
    difference = np.asarray(Image.open(io.BytesIO(base64.b64decode(urls[2]))))[..., 0]
    assert difference.shape == (1, 320) and difference[0, 0] > 96 and not difference[0, 1:].any()


@pytest.mark.parametrize("name", ["k.hlsl", "k.spv"])
def test_neither_hlsl_nor_a_module_can_quote_the_solution(lockstep, name):
    """The one includes the file; the other says that its faulty line is there."""
    secret = lockstep.write("hw/solution/secret.txt", "SECRET SECRET\n" * 9)
    lockstep.write("k.comp", "#version 450\nlayout(binding = 0) buffer Y { uint y[]; };\n"
                             "void main() { y[7] = 1; }\n")
    assembly = subprocess.check_output(["glslc", "-g", "-S", "k.comp", "-o", "-"], text=True,
                                       cwd=lockstep.folder)
    assembly = re.sub(r'(OpSource GLSL 450 %\w+) ".*?"', r"\1", assembly, flags=re.S)
    module = subprocess.check_output(["spirv-as", "--target-env", "vulkan1.0", "-", "-o", "-"],
                                     input=assembly.replace("k.comp", str(secret)).encode())
    hlsl = "RWStructuredBuffer<uint> y; [numthreads(1, 1, 1)] void main() { y[0] = 1; }\n"
    hand_in(lockstep, "hw/solution", {"k.hlsl": hlsl, "k.spv": module})
    hand_in(lockstep, "spy", {"k.hlsl": f'#include "{secret}"\n' + hlsl, "k.spv": module})
    lockstep.write("hw/lab.yaml", f"""
        buffers: {{y: {{type: u32, count: 1}}}}
        passes: [{{compute: starter/{name}, threads: 1}}]
        """)
    lockstep.write("hw/assignment.yaml", f"""
        title: One
        files: {{{name}: {{writes: [y]}}}}
        tests: [{{name: one, points: 1, lab: lab.yaml, expect: [{{buffer: y, equals: 1}}]}}]
        """)
    alone = lockstep("check", f"spy/{name}", "--threads", 1, status=None)
    assert "SECRET" in alone.stderr
    graded = lockstep("grade", "hw", "spy").stdout
    assert "0 / 1" in graded and "SECRET" not in graded
