"""Shaders as people save and paste them: errors, lines and limits."""
# One device is enough

import re
import resource
import subprocess

import pytest
from conftest import PROGRAM, SANITIZED

VERTEX = """#version 330 core
out vec3 ourColor;
out Data { float x, y; } data;
void main() { ourColor = vec3(1); data.x = data.y = 0.0; gl_Position = vec4(0, 0, 0, 1); }
"""


def refusal(lockstep, *arguments):
    said = lockstep("run", *arguments, "--device", "sim", status=2).stderr
    assert said.count("error:") == 1
    return said


@pytest.mark.parametrize("line, place, words", [
    ("in vec3 ourColour; vec3 f() { return ourColour; }", "3:9", "did you mean 'ourColor'"),
    ("layout(location = 0) in vec3 tint; vec3 f() { return tint; }", "3:30",
     "a.vs has no output named 'tint'"),
    ("in vec2 ourColor; vec2 f() { return ourColor; }", "3:9", "another type"),
    ("in Data { float y, x; } d; float f() { return d.x; }", "3:4", "same order"),
    ("uniform vec3 a; uniform flaot b;", "3", "syntax error"),
    ("uniform float a, a;", "3", "a"),
    ("uniform float a = 1.0, b = a;", "3:24", "not a constant"),
    ("uniform float a; float f() { return a + nope; }", "3:41", "undeclared"),
    ("vec4 f() { return gl_TexCoord[0]; }", "3:19", "in vec2 uv"),
    ("void f() { gl_FragData[0] = vec4(1); }", "3:12", "for each N"),
    ("struct M { sampler2D s; }; uniform M m[2];", "3", "uniforms of their own"),
    ("struct M { sampler2D s; }; void f(M m) {}", "3", "uniforms of their own"),
    ("uniform sampler2D s; vec4 g = textureGather(s, vec2(0));", "3", "upward y"),
    ("void f() { float x = 1.0 \u2212 2.0; }", "3:26", "a Unicode minus (U+2212)"),
    ("/* \u00e9 */ uniform\u00a0float t;", "3:16", "a non-breaking space (U+00A0)"),
    ("#include \u201ca.glsl\u201d", "3:10", "a curly quote"),
    ("#define HALF \u22120.5\nfloat x = HALF;", "3:14", "a Unicode minus"),
    ("float \u03c0 = 3.14;", "3:7", "(U+03C0) is not ASCII"),
])
def test_an_error_names_its_place_and_quotes_the_users_line(lockstep, line, place, words):
    lockstep.write("a.vs", VERTEX)
    lockstep.write("a.fs", f"#version 330\nout vec4 c;\n{line}\nvoid main() {{ c = vec4(1); }}")
    said = refusal(lockstep, "a.vs", "a.fs")
    assert f"a.fs:{place}:" in said and words in said and line.split("\n")[0] in said


@pytest.mark.parametrize("line, words", [
    ("uniform float t;", "#version 450 core"),
    ("in vec2 uv;", "#version 450 core"),
    ("varying vec2 uv;", "layout(location = N)"),
    ("void f() { gl_FragColor = vec4(1); }", "out vec4 color"),
    ("layout(binding = 0) uniform sampler2D s; vec4 f() { return texture2D(s, vec2(0)); }",
     "texture()"),
    ('void f() { debugPrintfEXT("\u00e9%d", 1); }', "a.frag:2:28: error: this character (U+00E9)"),
    ("float x =\u00a01;", "a.frag:2:10: error: a non-breaking space"),
    ("#define HALF \u22120.5\nfloat x = HALF;", "a.frag:2:14: error: a Unicode minus"),
])
def test_version_450_alone_is_held_to_vulkans_rules(lockstep, line, words):
    lockstep.write("a.frag", f"#version 450\n{line}\nvoid main() {{}}")
    assert words in refusal(lockstep, "a.frag")


@pytest.mark.parametrize("version", ["#version 450", "#version 330 core"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_text_that_is_not_utf8_is_said_to_be_so(lockstep, version, encoding):
    text = f"{version}\nfloat x =\u00a01;\nvoid main() {{}}"
    (lockstep.folder / "a.frag").write_bytes(text.encode(encoding))
    assert "not UTF-8" in refusal(lockstep, "a.frag")


@pytest.mark.parametrize("declaration", ["uniform vec4 tint", "uniform sampler2D s", "out vec4 c",
                                         "layout(location = 0) in float v[2]"])
@pytest.mark.parametrize("version", ["330 core", "460 core"])
def test_a_semicolon_that_is_missing_before_a_function(lockstep, version, declaration):
    lockstep.write("a.fs", f"#version {version}\n{declaration}\n\nvoid main() {{}}")
    assert re.match(r"a.fs:2:.* a ';' is missing", refusal(lockstep, "a.fs"))


def test_a_brace_that_is_never_closed(lockstep):
    lockstep.write("a.glsl", "void mainImage(out vec4 c, vec2 at)\n{\nif (true) { c = vec4(1); }")
    assert re.match(r"a.glsl:2:.* never closed", refusal(lockstep, "a.glsl"))


def test_a_glsl_file_needs_a_main_image(lockstep):
    lockstep.write("a.glsl", "void main() {}")
    assert "mainImage" in refusal(lockstep, "a.glsl")


HAZARDOUS = """\
// \u201cpasted\u201d \u2212 in a comment
#include "root.glsl"
uniform float below = -1.0;
void mainImage(out vec4 color, vec2 at) {
    float one[1];
    color = vec4(root(below));
    if (one[int(at.x)] > at.x) color.g = 1.0;
}
"""
ROOT = "float root(float x) {\n    return pow(x, 0.5);\n}\n"


@pytest.mark.parametrize("ending, encoding", [("\n", "utf-8"), ("\r\n", "utf-8-sig"),
                                              ("\r", "utf-8")])
def test_hazards_costs_and_explain_show_the_users_lines(lockstep, ending, encoding):
    for name, text in ("toy \u00e9.fs", HAZARDOUS), ("root.glsl", ROOT):
        (lockstep.folder / name).write_bytes(text.replace("\n", ending).encode(encoding))
    job = ["toy \u00e9.fs", "--size", "4x4"]
    result = lockstep.json("check", *job, status=1)
    assert {(each["kind"], each["file"], each["line"]) for each in result["hazards"]} == {
        ("undefined", "root.glsl", 2), ("out_of_bounds", job[0], 7)}
    assert {each["line"] for each in result["passes"][0]["lines"]
            if each["file"] == job[0]} - {8} == {4, 5, 6, 7}
    done = lockstep("check", *job, status=1)
    assert "if (one[int(at.x)] > at.x) color.g = 1.0;" in done.stdout + done.stderr
    lockstep("explain", *job, "-o", "page.html", status=1)
    page = (lockstep.folder / "page.html").read_text(encoding="utf-8")
    assert "color = vec4(root(below));" in page and "_lsGL_" not in page


def test_an_include_in_a_branch_not_taken_may_be_absent_or_circular(lockstep):
    lockstep.write("lab/k.comp", '#version 450\n#if 0\n#include "absent.glsl"\n#endif\n'
                   '#include "a.glsl"\nvoid main() { f(); }')
    lockstep.write("lab/a.glsl", '#ifndef A\n#define A\n#include "a.glsl"\nvoid f() {}\n#endif\n')
    lockstep.write("lab/lab.yaml", "passes: [{compute: k.comp, groups: 1}]")
    assert lockstep.json("check", "lab")["passes"][0]["counters"]["compute_invocations"] == 1


@pytest.mark.parametrize("version", ["#version 450", "#version 330"])
def test_accents_and_quotes_in_paths_and_comments_move_no_line(lockstep, version):
    name = 'l\u2019"\u00e9".comp'
    last = "void main() { float x; if (x > 0) root(x); } // \u00e9"
    lockstep.write("\u00fc.glsl", ROOT)
    lockstep.write(name, version + "\n// \u00e9\n//\u00e9\u00e9\n" * 9000 +
                   '#include "\u00fc.glsl"\n' + last)
    done = lockstep("check", name, "--threads", "1", status=1)
    assert f"{name}:27002: error" in done.stdout + done.stderr
    assert "root(x); } // \u00e9" in done.stdout + done.stderr


def capped(lockstep, text, version="#version 450"):
    """Runs a kernel under caps that only a blow-up would reach."""
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (700 << 20, 700 << 20))
    lockstep.write("k.comp", f"{version}\n{text}\n")
    return subprocess.run([PROGRAM, "run", "k.comp", "--threads", "1", "--device", "sim"],
                          cwd=lockstep.folder, capture_output=True, text=True, preexec_fn=cap)


def main(body):
    return f"void main() {{ int a = 1; {body}; }}"


def chain(first, link, count):
    return first + "".join(link.format(i + 1, i) for i in range(count))


DOUBLING = chain("#define M0 a++;\n", "#define M{0} M{1} M{1}\n", 40)
PAST_A_LIMIT = {
    "size": ("/" * (5 << 20), "4 MiB"),
    "length": (main("a++;" * 200000), "500000 tokens"),
    "includes itself": ('#include "k.glsl"', "of 32"),
    "doubling includes": ('#include "0.glsl"', "of 1024"),
    "a large include repeated": ('#include "large.glsl"\n' * 1000, "500000 tokens"),
    "doubling macros": (DOUBLING + main("M40"), "500000 tokens"),
    "included macros": ('#include "macros.glsl"\n' + main("M40"), "500000 tokens"),
    "a condition": (chain("#define M0 1\n", "#define M{0} (M{1}+M{1})\n", 40) + "#if M40\n#endif",
                    "500000 tokens"),
    "doubling arguments": ("#define D(x) x x\n" + main("D(" * 40 + "a++;" + ")" * 40),
                           "500000 tokens"),
    "macros as arguments": ("#define D(x) x x\n#define A(f, x) f(x)\n" +
                            main("A(D, " * 40 + "a++;" + ")" * 40), "500000 tokens"),
    "an unused argument": (DOUBLING + "#define E(x)\n" + main("E(M40)"), "500000 tokens"),
    "a call that a macro opens": (DOUBLING + "#define I(x) x\n#define O I(\n" + main("O M40)"),
                                  "500000 tokens"),
    "pasted names": (DOUBLING + "#define J(a, b) a##b\n" + main("J(M, 40)"), "500000 tokens"),
    "a chain of macros": (chain("#define M0 a\n", "#define M{0} M{1}\n", 50000) + main("M50000"),
                          "of 256"),
    "parentheses": (main("(" * 50000 + "a" + ")" * 50000), "of 256"),
    "parentheses in a condition": ("#if " + "(" * 50000 + "1" + ")" * 50000 + "\n#endif", "of 256"),
    "braces": (main("{" * 50000 + "}" * 50000), "of 256"),
    "a sum": (main("a" + " + a" * 100000), "of 1024"),
    "commas": (main("a" + ", a" * 100000), "of 1024"),
    "signs": ("#if " + "!" * 100000 + "1\n#endif", "of 1024"),
    "else if": (main("if (a > 0) a++;" + " else if (a > 0) a++;" * 20000), "of 1024"),
    "functions": (chain("void f0() {}\n", "void f{0}() {{ f{1}(); }}\n", 20000), "of 4096"),
    "long names": ("#define L " + "x" * 1000 + "\n" + main("L;" * 100000), "500000 tokens"),
    "structs": (chain("", "struct S{0} {{ int a; }};\n", 300), "of 256"),
    "doubling structs": (chain("struct S0 { int a; };\n", "struct S{0} {{ S{1} a, b; }};\n", 40) +
                         main("S40 s"), "of 4096"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_is_quick_and_clear(lockstep, name):
    lockstep.write("k.glsl", '#include "k.glsl"\n#include "k.glsl"\n')
    lockstep.write("macros.glsl", DOUBLING)
    lockstep.write("large.glsl", "void f(int a, int b);" * 4000 + "\n")
    for i in range(30):
        lockstep.write(f"{i}.glsl", f'#include "{i + 1}.glsl"\n' * 2 * (i < 29))
    text, words = PAST_A_LIMIT[name]
    done = capped(lockstep, text)
    assert done.returncode == 2 and "limit" in done.stderr and words in done.stderr, done.stderr


@pytest.mark.parametrize("text, words", [
    (chain("", "uniform float u{0};\n", 300), "of 256"),
    (chain("", "uniform float u{0}; float f{0}() {{ return u{0}; }}\n", 9), "of 8"),
    (chain("", "out float v{0};\n", 65), "of 64"),
], ids=["names", "groups", "outputs"])
def test_opengls_forms_have_limits(lockstep, text, words):
    done = capped(lockstep, text + main(""), "#version 430")
    assert done.returncode == 2 and f"limit {words}" in done.stderr


@pytest.mark.parametrize("link, count, words", [
    ("void f{0}() {{ f{1}(); f{1}(); }}\n", 60, "1048576 instructions"),
    ("void f{0}() {{ f{1}(); }}\n", 260, "256 calls deep"),
], ids=["doubling", "deep"])
def test_calls_have_limits(lockstep, link, count, words):
    done = capped(lockstep, chain("void f0() {}\n", link, count) + main(f"f{count}()"))
    assert done.returncode == 3 and words in done.stderr, done.stderr


def test_a_stages_outputs_have_a_limit(lockstep):
    lockstep.write("a.vert", "#version 450\nlayout(location = 0) out float v[257];\nvoid main() {}")
    assert "limit of 256" in refusal(lockstep, "a.vert")


@pytest.mark.parametrize("version", ["#version 450", "#version 330"])
def test_just_within_the_limits_a_shader_runs(lockstep, version):
    done = capped(lockstep, "const int table[] = int[](" + "-1, " * 20000 + "0);\n" + main(
        "a = " + "(" * 250 + "a" + ")" * 250 + "; a = table[a]" + " + a" * 1000 + ";" +
        "if (a > 0) a++;" + " else if (a > 0) a++;" * 200), version)
    assert done.returncode == 0, done.stderr
