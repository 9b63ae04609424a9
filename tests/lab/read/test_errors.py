"""Bad input gets the place, the cause and status 2, and an existing output stays as it was."""
# One device is enough.

import json

import pytest

KERNEL = """#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { float x[]; };
layout(push_constant) uniform Params { uint n; };
void main() {
    x[gl_GlobalInvocationID.x] = n;
}
"""
LAB = """title: A lab
params:
  n: 4
buffers:
  x: {type: f32, count: n}
passes:
  - name: fill
    compute: k.comp
    threads: n
expect:
  - {buffer: x, equals: 4}
"""


def refused(lockstep, *options, lab=LAB, kernel=KERNEL, status=2):
    (lockstep.folder / "lab.yaml").write_bytes(lab if isinstance(lab, bytes) else lab.encode())
    (lockstep.folder / "k.comp").write_bytes(kernel.encode())
    output = lockstep.write("out.csv", "precious")
    done = lockstep("run", "lab.yaml", "--save", "x=out.csv", "--json", *options, status=status)
    assert output.read_text() == "precious"
    assert not list(lockstep.folder.glob(".lockstep*"))
    assert json.loads(done.stdout)["error"]["message"] in done.stderr
    return done.stderr


@pytest.mark.parametrize("old, new, place, words", [
    ("threads:", "thread:", "lab.yaml:9:5", "did you mean 'threads'"),
    ("title:", "titel:", "lab.yaml:1:1", "did you mean 'title'"),
    ("compute:", "comptue:", "lab.yaml:8:5", "did you mean 'compute'"),
    ("type: f32", "type: float", "lab.yaml:5:13", "f32, f64, i32, u32, i64"),
    ("count: n", "count:n", "lab.yaml:5:18", "space after the colon"),
    ("count: n", "count: n / 3.0", "lab.yaml:5:25", "integer from 0"),
    ("count: n", "count: m", "lab.yaml:5:25", "no parameter 'm'"),
    ("count: n", "count: time", "lab.yaml:5:25", "only once"),
    ("count: n", "count: 1e12", "lab.yaml:5:3", "limit of 4 GiB"),
    ("count: n", "count: n, values: [1, 2]", "lab.yaml:5:36", "holds 4 number(s), and 2"),
    ("count: n", "count: n, fill: 1, series: [0, 1]", "lab.yaml:5", "cannot go with 'fill'"),
    ("f32, count: n", "u32, count: n, series: [1, -1]", "lab.yaml:5", "cannot hold -1"),
    ("type: f32, count: n", "like: x", "lab.yaml:5", "circle"),
    ("type: f32, count: n", "file: gone.npy", "lab.yaml:5:13", "gone.npy: cannot read"),
    ("k.comp", "gone.comp", "lab.yaml:8:14", "gone.comp: cannot read"),
    ("  x: {", "  y: {", "k.comp:3", "no buffer named 'Data' or 'x'"),
    ("threads: n", "threads: n\n    set: {m: 1}", "lab.yaml:10:11", "did you mean 'n'"),
    ("threads: n", "threads: n\n    set: {n: -1}", "lab.yaml:10:14", "cannot hold -1"),
    ("threads: n", "threads: n\n    set: {n: [1, 2]}", "lab.yaml:10:14", "1 number(s), not 2"),
    ("threads: n", "threads: n\n    bind: {xx: x}", "lab.yaml:10:12", "did you mean 'x'"),
    ("threads: n", "threads: n\n    bind: {x: y}", "lab.yaml:10:15", "no buffer named 'y'"),
    ("threads: n", "threads: n\n    only: []", "k.comp:3", "none on offer"),
    ("threads: n", "threads: n\n    threads: 8", "lab.yaml:10:5", "given twice"),
    ("threads: n", "threads: 1,5", "lab.yaml:9:14", "comma"),
    ("    threads", "\tthreads", "lab.yaml:9", "tab"),
    ("{buffer: x,", "{buffer: xs,", "lab.yaml:11:14", "did you mean 'x'"),
    ("buffer: x,", "pass: fill, counter: samples_passed,", "lab.yaml:11", "is a compute pass"),
    ("title: A lab", "format: 2\nnovelty: 1", "lab.yaml:1:9", "in format 2"),
    ("  - name", "  - {repeat: 9999, passes: [{repeat: 9999, passes: [{swap: [x, x]}]}]}\n  - name",
     "lab.yaml:7", "limit of 100000"),
])
def test_mistakes_in_the_lab(lockstep, old, new, place, words):
    assert old in LAB
    message = refused(lockstep, lab=LAB.replace(old, new))
    assert message.startswith(place) and words in message, message


@pytest.mark.parametrize("old, new, place, words", [
    ("= n;", "= m;", "k.comp:6:34", "check its spelling"),
    ("= n;", "= n", "k.comp:7", "missing `;`"),
    ("= n;", "=\u00a0n;", "k.comp:6:33", "not ASCII"),
    ("void main", '#include "gone.glsl"\nvoid main', "k.comp:5", "gone.glsl: cannot read"),
    ("void main", '#include "broken.glsl"\nvoid main', "broken.glsl:2:20", "undeclared"),
    ("void main", '#include "itself.glsl"\nvoid main', "itself.glsl:1", "include itself"),
    ("uint n;", "uint n, count;", "k.comp:4:48", "nothing gives 'count' a value"),
    ("buffer Data { float x[]; };", "buffer Data { float x[]; };\n"
     "layout(binding = 0) buffer Also { float y[]; };\nlayout(binding = 1) buffer Z { int z; };",
     "k.comp:5", "'Z' or 'z'"),
    ("binding = 0)", "binding = 0, std140)", "k.comp:3", "stride of 16 bytes"),
])
def test_mistakes_in_a_shader(lockstep, old, new, place, words):
    assert old in KERNEL
    lockstep.write("broken.glsl", "// fine so far\nfloat f() { return oops; }\n")
    lockstep.write("itself.glsl", '#include "itself.glsl"\n#include "itself.glsl"\n')
    message = refused(lockstep, kernel=KERNEL.replace(old, new))
    assert message.startswith(place) and words in message and "hint:" in message, message


def test_a_diagnostic_shows_the_line_and_points_into_it(lockstep):
    assert refused(lockstep, kernel=KERNEL.replace("= n;", "= m;")).splitlines()[:3] == [
        "k.comp:6:34: error: 'm' : undeclared identifier",
        "    6 |     x[gl_GlobalInvocationID.x] = m;",
        "      |                                  ^"]


def test_packed_data_behind_a_vec3_array_is_explained(lockstep):
    kernel = KERNEL.replace("float x[]", "vec3 x[]").replace("= n;", "= vec3(n);")
    message = refused(lockstep, kernel=kernel)
    assert "stride of 16 bytes" in message and "12 bytes an element" in message


@pytest.mark.parametrize("options, words", [
    (["--device", "no such thing"], "there is no device 'no such thing'"),
    (["--device", "42"], "there is no device '42'"),
    (["--set", "m=1"], "did you mean 'n'"),
    (["--set", "n=2.5"], "'n' is an integer"),
    (["--set", "n=1,2"], "1 number(s), not 2"),
    (["--set", "n"], "NAME=VALUE"),
    (["--load", "y=a.npy"], "no buffer or image 'y'"),
    (["--load", "x=gone.npy"], "gone.npy: error: cannot read"),
    (["--save", "y=a.npy"], "no buffer or image 'y'"),
    (["-o", "picture.xyz"], "picture.xyz"),
    (["-o", "no/folder.png"], "no/folder.png: error: cannot write"),
    (["--size", "640"], "WxH"),
    (["--frames", "0"], "--frames"),
    (["--framse", "2"], "did you mean '--frames'"),
])
def test_mistakes_on_the_command_line(lockstep, options, words):
    assert words in refused(lockstep, *options)


@pytest.mark.parametrize("text, words", [
    ("a: " + "[" * 200000, "limit of 64 levels"),
    ("a0: &a0 [1, 1]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40)),
     "aliases written out"),
    (LAB.encode("utf-16"), "not UTF-8"),
    (LAB.replace("A lab", "caf\xe9").encode("latin-1"), "UTF-8"),
    ("", "empty"),
    ("just words", "must be a map"),
], ids=["deep", "aliases", "utf-16", "latin-1", "empty", "words"])
def test_files_that_are_no_lab(lockstep, text, words):
    assert words in refused(lockstep, lab=text)


def test_past_the_device_is_status_3(lockstep):
    kernel = KERNEL.replace("local_size_x = 4", "local_size_x = 1024, local_size_y = 2")
    assert "k.comp:2" in refused(lockstep, kernel=kernel, status=3)
    lab = LAB.replace("threads: n", "groups: [1, 70000]")
    assert "lab.yaml:7" in refused(lockstep, lab=lab, status=3)


def test_a_driver_that_is_named_and_absent_is_status_3_but_a_mistake_is_still_2(lockstep):
    lockstep.write("k.comp", KERNEL)
    lockstep.write("lab.yaml", LAB)
    env = {"VK_DRIVER_FILES": "/nonexistent.json", "LOCKSTEP_DEVICE": "llvmpipe"}
    assert "lavapipe" in lockstep("test", ".", ".", status=3, env=env, validate=False).stderr
    lockstep.write("k.comp", KERNEL.replace("= n;", "= m;"))
    lockstep("run", ".", status=2, env=env, validate=False)


def test_files_saved_on_windows_read_as_clean_ones(lockstep):
    (lockstep.folder / "sub é").mkdir()
    lab = LAB.replace("k.comp", "sub é\\k.comp")
    for name, text in ("lab.yaml", lab), ("sub é/k.comp", KERNEL):
        (lockstep.folder / name).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert lockstep.json("test", ".")["expectations"][0]["passed"]


@pytest.mark.parametrize("first_line", ["", "#version 330 core\n", "#version 460\n"])
def test_any_version_line_or_none_gives_the_same_result(lockstep, first_line):
    lockstep.write("k.comp", KERNEL.replace("#version 450\n", first_line))
    lockstep.write("lab.yaml", LAB)
    assert lockstep.json("test", ".")["expectations"][0]["passed"]


@pytest.mark.parametrize("declaration, block, words", [
    ("type: f32, count: n", "uint x[];", "reads the bits of the f32 buffer 'x' as u32"),
    ("type: f32, count: n", "float x[16];", "the buffer 'x' has only 16"),
    ("type: f32, count: 12", "Padded x[];", "padded from 12 to 16 bytes"),
])
def test_raw_bytes_that_are_unlikely_to_be_meant_get_a_warning(lockstep, declaration, block, words):
    lockstep.write("lab.yaml", LAB.replace("type: f32, count: n", declaration))
    lockstep.write("k.comp", "struct Padded { vec3 p; };\n"
                             f"layout(binding = 0) buffer Data {{ {block} }};\nvoid main() {{}}")
    assert words in lockstep("run", ".").stderr


@pytest.mark.parametrize("declaration, block, words", [
    ("type: f32, count: 9", "Padded x[];", "from 12 to 16 bytes, but the buffer 'x' is packed"),
    ("type: f32, shape: [4, 3]", "Padded x[];", "but the buffer 'x' is packed"),
    ("type: f64, count: n", "float x[];", "reads it as f32"),
])
def test_raw_bytes_that_cannot_be_meant_are_refused(lockstep, declaration, block, words):
    assert words in refused(lockstep, lab=LAB.replace("type: f32, count: n", declaration),
                            kernel="struct Padded { vec3 p; };\nvoid main() {}\n"
                                   f"layout(binding = 0) buffer Data {{ {block} }};")


def test_a_buffer_without_a_type_is_f32_whatever_is_loaded(lockstep):
    untyped = LAB.replace("type: f32, ", "")
    assert "type: u32" in refused(lockstep, lab=untyped, kernel=KERNEL.replace("float x", "uint x"))
    lockstep.write("k.comp", KERNEL.replace("= n;", "*= n;"))
    lockstep.write("x.csv", "1.5\n2.5\n3.5\n4.5\n")
    printed = lockstep("run", ".", "--load", "x=x.csv", "--save", "x=-").stdout
    assert printed.split() == ["6.0", "10.0", "14.0", "18.0"]


@pytest.mark.parametrize("declaration, length, words", [
    ("shared float s[K];", 0, "length is 0 or less"),
    ("shared float s[K];", -1, "length is 0 or less"),
    ("layout(binding = 1) uniform U { vec4 s[K], t; };", 2, "would lie over 't'"),
])
def test_arrays_that_a_constant_cannot_size(lockstep, declaration, length, words):
    kernel = KERNEL.replace("void main() {", "layout(constant_id = 0) const int K = 1;\n"
                            f"{declaration}\nvoid main() {{ x[1] = float(s[n]);")
    lab = LAB.replace("n: 4", f"n: 4\n  K: {length}")
    assert words in refused(lockstep, kernel=kernel, lab=lab)


def test_a_macro_cannot_follow_a_loop(lockstep):
    lab = LAB.replace("  - name", "  - repeat: 2\n    index: n\n    passes:\n"
                      "      - {compute: k.comp, groups: 1, define: {V: n + 1}}\n  - name")
    assert "compiled once" in refused(lockstep, lab=lab)


def test_two_saves_to_one_file(lockstep):
    assert "both 'x' and -o" in refused(lockstep, "-o", "out.csv")


def test_work_that_was_cut_short_is_never_a_skip(lockstep, device):
    if not device["driver"].startswith("lavapipe, Mesa 22."):
        pytest.skip("only lavapipe 22 ends an endless loop")
    lockstep.write("k.comp", KERNEL.replace("x[gl_GlobalInvocationID.x] = n;", "for (;;) x[0]++;"))
    lockstep.write("lab.yaml", LAB + "cases: [{n: 4}, {n: 8}]")
    assert "loop limit" in lockstep("test", ".", "--device", "0", status=3).stderr
