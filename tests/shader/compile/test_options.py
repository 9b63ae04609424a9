"""-D and -I, as a compiler takes them; and extensions that the compiler lacks."""
# One device is enough

import pytest

KERNEL = """#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Y { int y[]; };
%s
void main() { y[0] = %s; }
"""
LAB = """
buffers: {y: {type: i32, shape: 1}}
passes: [{compute: k.comp, threads: 1, define: {A: 1, B: 20}}]
"""


def value(lockstep, *arguments):
    return int(lockstep("run", *arguments, "--device", "sim", "--save", "y=-").stdout)


@pytest.mark.parametrize("expression, options, expected", [
    ("A", ["-D", "A"], 1),
    ("A + B", ["-DA=2", "-D", "B=3 * 4"], 14),
    ("A", ["-DA=2", "-DA=3"], 3),
    ("A 5", ["-DA="], 5),
    ("int(A)", ["-DA=1==1"], 1),
    ("F(3, 4)", ["-DF(a, b)=a * b"], 12),
])
def test_macros(lockstep, expression, options, expected):
    lockstep.write("k.comp", KERNEL % ("", expression))
    assert value(lockstep, "k.comp", "--threads", 1, *options) == expected


def test_a_macro_outranks_the_labs(lockstep):
    lockstep.write("k.comp", KERNEL % ("", "A + B"))
    lockstep.write("lab.yaml", LAB)
    assert value(lockstep, ".", "-DA=3") == 23


@pytest.mark.parametrize("text", ["=1", "3a", "a b", "a-b=1", "F(x=1", "A=1\n#error", "A=\\"])
def test_what_is_no_macro(lockstep, text):
    assert "error: -D " in lockstep("run", "triangle", "-D", text, status=2).stderr


def test_macros_are_not_for_the_shaders_that_lockstep_adds(lockstep):
    lockstep.write("a.frag", "#version 450\nlayout(location = 0) out vec4 c;\n"
                             "void main() { c = vec4(vec3, 0, 0, 1); }")
    lockstep("run", "a.frag", "-Dvec3=1", "--size", "8x8", "--stage", "all", "-o", "a.png",
             "--device", "sim")


@pytest.mark.parametrize("include, folders, expected", [
    ('"n.glsl"', ["one"], 0), ("<n.glsl>", ["one"], 1), ("<n.glsl>", [], 0),
    ("<n.glsl>", ["two/", "one"], 2), ('"outer.glsl"', ["one", "two"], 2),
])
def test_the_order_of_the_search(lockstep, include, folders, expected):
    for number, folder in enumerate(["src", "one", "two"]):
        lockstep.write(f"{folder}/n.glsl", f"const int N = {number};\n")
    lockstep.write("two/outer.glsl", '#include "n.glsl"\n')
    lockstep.write("src/k.comp", KERNEL % ("#include " + include, "N"))
    options = ["-I" + folder for folder in folders]
    assert value(lockstep, "src/k.comp", "--threads", 1, *options) == expected


def test_a_file_found_in_a_folder_is_an_input_and_is_measured(lockstep):
    header = lockstep.write("inc/n.txt", "const int N = 1;\n")
    lockstep.write("k.comp", KERNEL % ('#include "n.txt"', "N"))
    command = ["run", "k.comp", "--threads", 1, "--device", "sim", "-I", "inc"]
    lockstep(*command, "--save", "y=inc/n.txt", status=2)
    assert header.read_text() == "const int N = 1;\n"
    header.write_text("".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(40)) + "M40\n")
    assert "limit" in lockstep(*command, status=2).stderr


def test_a_script_takes_both(lockstep):
    lockstep.write("inc/n.glsl", "const int N = 5;\n")
    lockstep.write("a.amber", "#!amber\nSHADER compute k GLSL\n"
                   + KERNEL % ('#include "n.glsl"', "N * A") + """END
BUFFER y DATA_TYPE int32 DATA 0 END
PIPELINE compute p
ATTACH k
BIND BUFFER y AS storage DESCRIPTOR_SET 0 BINDING 0
END
RUN p 1 1 1
EXPECT y IDX 0 EQ 15
""")
    lockstep("test", "a.amber", "--device", "sim", "-Iinc", "-DA=3")


@pytest.mark.parametrize("behaviour", ["require", "enable"])
def test_an_extension_of_a_newer_compiler(lockstep, behaviour):
    lockstep.write("k.comp", KERNEL % (f"#extension GL_EXT_bfloat16 : {behaviour}",
                                       "int(bfloat16_t(y[1]))"))
    said = lockstep("check", "k.comp", "--threads", 2, status=None)
    if "SPIR-V's" in said.stderr or "BFloat16" in said.stderr:
        pytest.skip("this shaderc has GL_EXT_bfloat16")
    assert said.returncode == 3
    assert "k.comp:4: error: GL_EXT_bfloat16 needs a newer shaderc" in said.stderr


@pytest.mark.parametrize("name, hint", [
    ("GL_KHR_cooperative_matrx", "did you mean GL_KHR_cooperative_matrix"),
    ("GL_KHR_shader_subgroup_bsaic", "check its spelling"),
])
def test_a_misspelt_extension(lockstep, name, hint):
    lockstep.write("k.comp", KERNEL % (f"#extension {name} : require", "0"))
    said = lockstep("check", "k.comp", "--threads", 1, status=2).stderr
    assert name in said and hint in said and "newer" not in said


def test_loose_blocks_whose_members_have_one_name_are_two_buffers(lockstep):
    blocks = ("layout(binding = 1) buffer A { int data[]; } a;\n"
              "layout(binding = 2) buffer B { int data[]; } b;")
    lockstep.write("k.comp", KERNEL % (blocks, "(a.data[0] = 1, b.data[0] = 2, a.data[0])"))
    assert value(lockstep, "k.comp", "--threads", 1) == 1
