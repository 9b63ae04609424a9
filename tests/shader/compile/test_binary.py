""".spv files, as glslc and spirv-as make them."""

import struct
import subprocess

import numpy as np
import pytest

SCALE = """#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 3) const float offset = 0.0;
layout(binding = 0) readonly buffer X { float x[]; };
layout(set = 1, binding = 2) buffer Y { float y[]; };
layout(binding = 1) uniform U { float a, b; };
layout(push_constant) uniform P { uint n; };
void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < n)
        y[i] = a * x[i] + b + offset;
}
"""
RACY = """#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Y { uint y[]; };
shared uint s[64];
#include "inc/put.glsl"
void main() {
    put(gl_LocalInvocationIndex);
    y[gl_LocalInvocationIndex] = s[63 - gl_LocalInvocationIndex];
}
"""
PUT = "void put(uint t) {\n    s[t] = t;\n}\n"


def glslc(lockstep, source, *options, output="k.spv"):
    subprocess.run(["glslc", source, *options, "-o", output], cwd=lockstep.folder, check=True)
    return lockstep.folder / output


def assemble(lockstep, text, output="k.spv"):
    subprocess.run(["spirv-as", "--target-env", "vulkan1.0", "-", "-o", output], input=text,
                   text=True, cwd=lockstep.folder, check=True)
    return lockstep.folder / output


def race(lockstep, *arguments):
    """What `check` says of the one race."""
    said = lockstep("check", *arguments, "--threads", 64, status=1).stderr
    assert said.count("error:") == 1
    return said


@pytest.mark.parametrize("options, names", [
    ([], "x y a b n offset"),
    (["-g", "-O", "--target-env=vulkan1.3"], "x y a b n offset"),
    (["-O"], "binding0 set1_binding2 binding1_0 binding1_1 push0 constant3"),
])
def test_a_kernel_is_wired_by_its_names_or_else_its_numbers(lockstep, options, names):
    x, y, a, b, n, offset = names.split()
    lockstep.write("k.comp", SCALE)
    glslc(lockstep, "k.comp", *options)
    values = np.arange(8, dtype=np.float32)
    np.save(lockstep.folder / "x.npy", values)
    lockstep("run", "k.spv", "--threads", 8, "--load", f"{x}=x.npy", "--save", f"{y}=y.npy",
             *(f"--set={s}" for s in (f"{a}=2", f"{b}=3", f"{n}=6", f"{offset}=0.5",
                                      "local_size_x=4")))
    assert np.array_equal(np.load(lockstep.folder / "y.npy"), (2 * values + 3.5) * (values < 6))


def test_a_lab_binds_a_stripped_module(lockstep):
    lockstep.write("k.comp", SCALE)
    glslc(lockstep, "k.comp", "-O")
    lockstep.write("lab.yaml", """
        buffers: {x: {type: f32, values: [1, 2]}, y: {type: f32, shape: 2}}
        passes:
          - {compute: k.spv, threads: 2, bind: {binding0: x, set1_binding2: y},
             set: {binding1_0: 2, binding1_1: 3, push0: 2}}
        """)
    assert lockstep("run", ".", "--save", "y=-").stdout.split() == ["5.0", "7.0"]


def test_a_draw_gives_the_picture_of_its_source(lockstep):
    lockstep.write("a.vert", """#version 450
        layout(location = 0) in vec2 corner;
        layout(location = 0) out vec2 shade;
        void main() { shade = corner; gl_Position = vec4(corner, 0, 1); }""")
    lockstep.write("a.frag", """#version 450
        layout(location = 0) in vec2 shade;
        layout(location = 0) out vec4 color;
        void main() { color = vec4(shade, 0.5, 1); }""")
    glslc(lockstep, "a.vert", "-O", output="one.spv")
    glslc(lockstep, "a.frag", "-O", output="two.spv")
    for name, files, corner in ("glsl", "a.vert, a.frag", "corner"), \
                               ("spv", "two.spv, one.spv", "location0"):
        lockstep.write("lab.yaml", f"size: [16, 16]\npasses:\n  - draw: [{files}]\n"
                                   f"    mesh: {{{corner}: [[-1, -1], [-1, 1], [1, 1]]}}")
        lockstep("run", ".", "-o", name + ".png")
        lockstep("run", ".", "--stage", "vertex", "-o", name + "-vertex.png")
    for ending in ".png", "-vertex.png":
        pictures = [(lockstep.folder / (name + ending)).read_bytes() for name in ("glsl", "spv")]
        assert pictures[0] == pictures[1]


@pytest.mark.parametrize("options", [["-g"], ["-g", "-O", "--target-env=vulkan1.2"]])
def test_findings_are_on_the_lines_of_the_text_that_it_holds(lockstep, options):
    sources = lockstep.write("k.comp", RACY), lockstep.write("inc/put.glsl", PUT)
    glslc(lockstep, "k.comp", *options)
    for source in sources:
        source.write_text("changed since\n" * 9)
    said = race(lockstep, "k.spv")
    assert "race on s[" in said and "put.glsl" in said and "k.comp" in said
    assert "2 |     s[t] = t;" in said and "8 |     y[gl_Local" in said


def test_text_outside_ascii_does_not_shift_the_lines(lockstep):
    lockstep.write("k.comp", RACY.replace("in;\n", "in; // \u00e9\n").replace("4];", "4];//\u00e9"))
    lockstep.write("inc/put.glsl", PUT)
    glslc(lockstep, "k.comp", "-g")
    assert "8 |     y[gl_Local" in race(lockstep, "k.spv")


def test_without_lines_findings_are_on_the_disassembly(lockstep):
    lockstep.write("k.comp", RACY)
    lockstep.write("inc/put.glsl", PUT)
    glslc(lockstep, "k.comp", "-O")
    said = race(lockstep, "k.spv")
    assert "k.spv (disassembled):" in said and "race on shared0[" in said and "OpStore" in said


SOURCE = "buffer B { uint first, total; } sums;\nvoid main() {\n  sums.total = lane;\n}\n"
DESCRIBED = """
OpCapability Shader
OpExtension "SPV_KHR_non_semantic_info"
%d = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %lane
OpExecutionMode %main LocalSize 64 1 1
%path = OpString "C:\\\\work\\\\src\\\\k.comp"
%head = OpString "{head}"
%tail = OpString "{tail}"
%s_uint = OpString "uint"
%s_first = OpString "first"
%s_total = OpString "total"
%s_B = OpString "B"
%s_sums = OpString "sums"
OpName %d_sums "sums"
OpDecorate %lane BuiltIn LocalInvocationIndex
OpDecorate %B BufferBlock
OpMemberDecorate %B 0 Offset 0
OpMemberDecorate %B 1 Offset 4
OpDecorate %sums DescriptorSet 0
OpDecorate %sums Binding 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%uint = OpTypeInt 32 0
%0u = OpConstant %uint 0
%1u = OpConstant %uint 1
%3u = OpConstant %uint 3
%B = OpTypeStruct %uint %uint
%to_B = OpTypePointer Uniform %B
%to_uint = OpTypePointer Uniform %uint
%to_input = OpTypePointer Input %uint
%sums = OpVariable %to_B Uniform
%lane = OpVariable %to_input Input
%source = OpExtInst %void %d DebugSource %path {text}
%unit = OpExtInst %void %d DebugCompilationUnit %1u %3u %source %1u
%d_uint = OpExtInst %void %d DebugTypeBasic %s_uint %0u %3u %0u
%d_first = OpExtInst %void %d DebugTypeMember %s_first %d_uint %source %1u %0u %0u %0u %0u
%d_total = OpExtInst %void %d DebugTypeMember %s_total %d_uint %source %1u %0u %0u %0u %0u
%d_B = OpExtInst %void %d DebugTypeComposite %s_B %1u %source %1u %0u %unit %s_B %0u %0u
    %d_first %d_total
%d_sums = OpExtInst %void %d DebugGlobalVariable %s_sums %d_B %source %1u %0u %unit %s_sums
    %sums %0u
%main = OpFunction %void None %signature
%start = OpLabel
%line = OpExtInst %void %d DebugLine %source %3u %3u %0u %0u
%value = OpLoad %uint %lane
%total = OpAccessChain %to_uint %sums %1u
OpStore %total %value
OpReturn
OpFunctionEnd
"""


@pytest.mark.parametrize("where", ["held", "src/k.comp", "k.comp", "far/k.comp", "nowhere"])
def test_the_other_kind_of_debug_information(lockstep, where):
    held = "%head\n%more = OpExtInst %void %d DebugSourceContinued %tail" if where == "held" else ""
    module = assemble(lockstep, DESCRIBED.format(head=SOURCE[:57], tail=SOURCE[57:], text=held))
    if where == "k.comp":
        module.write_bytes(module.read_bytes().replace(b"DebugInfo.100", b"DebugInfo.101"))
    lockstep.write(where, "").write_bytes(b"\xef\xbb\xbf" + SOURCE.replace("\n", "\r\n").encode())
    said = race(lockstep, "k.spv", *(["-I", "far"] if "far" in where else []))
    assert "k.comp:3: error: race on sums.total" in said
    assert ("3 |   sums.total = lane;\n" in said) == (where != "nowhere")


def two_kernels(first, second):
    return f"""
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %f1 "{first}"
        OpEntryPoint GLCompute %f2 "{second}"
        OpExecutionMode %f1 LocalSize 1 1 1
        OpExecutionMode %f2 LocalSize 1 1 1
        OpName %v1 "y"
        OpName %v2 "z"
        OpDecorate %B BufferBlock
        OpMemberDecorate %B 0 Offset 0
        """ + "".join(f"OpDecorate %v{i} DescriptorSet 0 OpDecorate %v{i} Binding 0\n"
                      for i in (1, 2)) + """
        %void = OpTypeVoid
        %signature = OpTypeFunction %void
        %uint = OpTypeInt 32 0
        %B = OpTypeStruct %uint
        %to_B = OpTypePointer Uniform %B
        """ + "".join(f"""%c{i} = OpConstant %uint {i} %b{i} = OpConstantComposite %B %c{i}
                      %v{i} = OpVariable %to_B Uniform\n""" for i in (1, 2)) \
            + "".join(f"""%f{i} = OpFunction %void None %signature %l{i} = OpLabel
                      OpStore %v{i} %b{i} OpReturn OpFunctionEnd\n""" for i in (1, 2))


def test_entry_points(lockstep):
    assemble(lockstep, two_kernels("one", "two"))
    run = ["run", "k.spv", "--threads", 1]
    assert lockstep(*run, "--entry", "two", "--save", "z=-").stdout.split() == ["2"]
    assert "several compute shaders: one, two" in lockstep(*run, status=2).stderr
    lockstep.write("lab.yaml", "buffers: {y: {type: u32, shape: 1}}\n"
                               "passes: [{compute: k.spv, entry: one, threads: 1}]")
    assert lockstep("run", ".", "--save", "y=-").stdout.split() == ["1"]
    assemble(lockstep, two_kernels("one", "main"))
    assert lockstep(*run, "--save", "z=-").stdout.split() == ["2"]
    assert "entry point 'onr'" in lockstep(*run, "--entry", "onr", status=2).stderr


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)


def extension(name):
    text = name.encode() + b"\0" * (4 - len(name) % 4)
    return words((1 + len(text) // 4) << 16 | 10) + text


@pytest.mark.parametrize("damage, status, message", [
    (lambda b: b"", 2, "not SPIR-V"),
    (lambda b: SCALE.encode(), 2, "not SPIR-V"),
    (lambda b: b[:20], 2, "cut short"),
    (lambda b: b[:-1], 2, "cut short"),
    (lambda b: b[:-4], 2, "cut short"),
    (lambda b: b[:24], 2, "cut short"),
    (lambda b: np.frombuffer(b, "<u4").byteswap().tobytes(), 2, "swapped"),
    (lambda b: b[:12] + words(1 << 30) + b[16:], 2, "more ids than the limit"),
    (lambda b: b[:12] + words(2) + b[16:], 2, "not valid for Vulkan"),
    (lambda b: b[:20] + words(2 << 16 | 17, 6) + b[20:], 2, "for OpenCL"),
    (lambda b: b[:-8] + b[-4:], 2, "not valid for Vulkan"),
    (lambda b: b[:20] + words(2 << 16 | 17, 65000) + b[20:28] + extension("SPV_EXT_to_come")
     + b[28:], 3, "SPV_EXT_to_come needs a newer shaderc"),
])
def test_what_must_not_reach_a_driver(lockstep, damage, status, message):
    module = assemble(lockstep, two_kernels("one", "main"))
    module.write_bytes(damage(module.read_bytes()))
    said = lockstep("run", "k.spv", "--threads", 1, status=status).stderr
    assert "k.spv: error:" in said and message in said


@pytest.mark.parametrize("file", ["k.comp", "k.spv"])
def test_mixed_dot_products_run_without_their_extension(lockstep, file):
    lockstep.write("k.comp", """#version 450
        #extension GL_EXT_spirv_intrinsics : require
        #extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
        #define MIXED extensions = ["SPV_VALVE_mixed_float_dot_product"], capabilities
        spirv_instruction(MIXED = [6912], id = 6916) float wide(f16vec2 a, f16vec2 b, float c);
        spirv_instruction(MIXED = [6913], id = 6917) float16_t thin(f16vec2, f16vec2, float16_t);
        layout(binding = 0) buffer Y { float y[]; };
        void main() {
            f16vec2 v = f16vec2(300, 3 + y[0]);
            y[0] = wide(v, v, 0.5);
            y[1] = thin(v, f16vec2(1, 2), 4.0hf);
        }""")
    glslc(lockstep, "k.comp")
    np.save(lockstep.folder / "y.npy", np.zeros(2, np.float32))
    said = lockstep("run", file, "--threads", 1, "--load", "y=y.npy", "--save", "y=-").stdout
    assert [float(word) for word in said.split()] == [300 * 300 + 3 * 3 + 0.5, 300 + 3 * 2 + 4]


def test_a_stored_half_that_is_converted_to_a_half(lockstep):
    lockstep.write("k.comp", """#version 450
        #extension GL_EXT_shader_16bit_storage : require
        layout(binding = 0) buffer Y { float16_t y[]; };
        void main() { y[0] = float16_t(y[1]); }""")
    np.save(lockstep.folder / "y.npy", np.float16([0, 1.5]))
    said = lockstep("run", "k.comp", "--threads", 1, "--load", "y=y.npy", "--save", "y=-").stdout
    assert said.split() == ["1.5", "1.5"]


def test_quantized_blocks_as_bytes_beside_a_view_that_is_not_used(lockstep):
    lockstep.write("k.comp", """#version 450
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        struct Block { float16_t scale; int8_t q[2]; };
        layout(binding = 0) buffer A { Block a[]; };
        layout(binding = 1) buffer Y { float y[]; };
        layout(binding = 1) buffer Idle { Block idle[]; };
        void main() { y[0] = float(a[0].scale) * float(a[0].q[1]); }""")
    lockstep.write("lab.yaml", """
        buffers: {a: {type: u8, values: [0, 0x38, 1, 6]}, y: {type: f32, shape: 1}}
        passes: [{compute: k.comp, threads: 1, bind: {idle: y}}]""")
    done = lockstep("run", ".", "--save", "y=-")
    assert float(done.stdout) == 0.5 * 6 and "warning" not in done.stderr


def test_buffers_whose_blocks_have_one_name_stay_apart(lockstep):
    """Slang calls each block after its kind of buffer, and leaves its member without a name."""
    lockstep.write("k.comp", "#version 450\nlayout(binding = 0) buffer A { uint v; } a;\n"
                   "layout(binding = 1) buffer B { uint v; } b;\n"
                   "layout(binding = 2) buffer Y { uint y; };\n"
                   "void main() { a.v = 1; b.v = 2; y = 10 * a.v + b.v; }")
    text = glslc(lockstep, "k.comp", "-S", output="k.s").read_text()
    text = text.replace('0 "v"', '0 ""').replace('"A"', '"Block"').replace('"B"', '"Block"')
    assemble(lockstep, text)
    assert lockstep("run", "k.spv", "--threads", 1, "--save", "y=-").stdout == "12\n"


def assembly_of(lockstep, body):
    lockstep.write("k.comp", f"""
        #version 450
        layout(binding = 0) buffer X {{ float x[]; }} x;
        layout(binding = 1) buffer Y {{ uint y[]; }} y;
        layout(binding = 2, r32ui) uniform uimage2D picture;
        void main() {{ {body}; }}
        """)
    return glslc(lockstep, "k.comp", "-S", output="k.spvasm").read_text()


@pytest.mark.parametrize("name, body", [
    ("x", "x.x[0] = 1"), ("x", "modf(x.x[1], x.x[0])"), ("y", "atomicOr(y.y[0], 1)"),
    ("picture", "imageStore(picture, ivec2(0), uvec4(1))"),
    ("picture", "imageAtomicAdd(picture, ivec2(0), 1)")])
def test_a_module_may_not_write_what_it_calls_read_only(lockstep, name, body):
    """Grading keeps a submission off a lab's inputs by what it declares."""
    first = f"OpDecorate %{name} DescriptorSet"
    assemble(lockstep, assembly_of(lockstep, body).replace(
        first, f"OpDecorate %{name} NonWritable\n{first}"))
    assert f"'{name}' is declared read-only" in lockstep("check", "k.spv", "--threads", 1,
                                                         status=2).stderr


def module_of(decorations, types, functions="", body="", capability="Shader"):
    """It has one variable %v, of the block %B."""
    return f"""
        OpCapability {capability}
        OpExtension "SPV_KHR_storage_buffer_storage_class"
        OpExtension "SPV_KHR_variable_pointers"
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        OpExecutionMode %main LocalSize 1 1 1
        OpDecorate %B Block
        OpDecorate %v DescriptorSet 0
        OpDecorate %v Binding 0
        {decorations}
        %void = OpTypeVoid
        %plain = OpTypeFunction %void
        %uint = OpTypeInt 32 0
        %zero = OpConstant %uint 0
        {types}
        %to_block = OpTypePointer StorageBuffer %B
        %v = OpVariable %to_block StorageBuffer
        {functions}
        %main = OpFunction %void None %plain
        %start = OpLabel
        {body}
        OpReturn
        OpFunctionEnd"""


def test_a_submission_cannot_change_an_input_through_a_variable_pointer(lockstep):
    """It says that it only reads the input, and clears it in a function."""
    (lockstep.folder / "hw/solution").mkdir(parents=True)
    assemble(lockstep, module_of(
        "OpMemberDecorate %B 0 Offset 0\nOpMemberDecorate %B 0 NonWritable",
        "%B = OpTypeStruct %uint\n%to_uint = OpTypePointer StorageBuffer %uint\n"
        "%taking = OpTypeFunction %void %to_uint",
        "%clear = OpFunction %void None %taking\n%p = OpFunctionParameter %to_uint\n"
        "%entry = OpLabel\nOpStore %p %zero\nOpReturn\nOpFunctionEnd",
        "%first = OpAccessChain %to_uint %v %zero\n%none = OpFunctionCall %void %clear %first",
        "VariablePointersStorageBuffer"), "hw/solution/k.spv")
    lockstep.write("hw/lab.yaml", """
        buffers: {binding0: {type: u32, values: [7]}}
        passes: [{compute: starter/k.spv, threads: 1}]
        """)
    lockstep.write("hw/assignment.yaml", """
        title: Reading
        files: {k.spv: {reads: [binding0]}}
        tests:
          - {name: kept, points: 1, lab: lab.yaml, expect: [{buffer: binding0, equals: 7}]}
        """)
    assert lockstep.json("grade", "hw", "hw/solution")["submissions"][0]["score"] == 1


def test_an_empty_block_is_refused(lockstep):
    assemble(lockstep, module_of("", "%B = OpTypeStruct", body="%all = OpLoad %B %v"))
    assert "has no members" in lockstep("check", "k.spv", "--threads", 1, status=2).stderr


def test_structs_that_double_are_refused_before_anything_walks_them(lockstep):
    levels = range(1, 28)
    assemble(lockstep, module_of(
        "OpMemberDecorate %B 0 Offset 0\n" + "".join(
            f"OpMemberDecorate %s{i} 0 Offset 0\nOpMemberDecorate %s{i} 1 Offset {2 << i}\n"
            for i in levels),
        "%s0 = OpTypeFloat 32\n" +
        "".join(f"%s{i} = OpTypeStruct %s{i - 1} %s{i - 1}\n" for i in levels) +
        "%B = OpTypeStruct %s27"))
    assert "limit of 4096" in lockstep("check", "k.spv", "--threads", 1, status=2).stderr


def test_an_atomic_on_a_read_only_hlsl_buffer_is_refused(lockstep):
    lockstep.write("k.hlsl", """
        StructuredBuffer<uint> x;
        [numthreads(1, 1, 1)] void main() { InterlockedAdd(x[0], 1); }
        """)
    said = lockstep("run", "k.hlsl", "--threads", 1, status=2).stderr
    assert "k.hlsl:1" in said and "RWStructuredBuffer" in said
