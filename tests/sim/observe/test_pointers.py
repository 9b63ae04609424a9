"""What the simulator sees of accesses by address, and of shared blocks that lie over each other."""
# One device is enough

import numpy as np
import pytest

HEAD = """#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shared_memory_block : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 32) in;
"""
REFERENCES = """layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float v[]; };
layout(buffer_reference) buffer Node { vec4 place; Floats data; uint kids[2]; };
layout(push_constant) uniform P { Floats x, y; };
layout(binding = 0) buffer B { float bound[]; };"""
LAB = """
    buffers: {x: {count: 32}, y: {count: 32}, z: {count: 32}}
    passes: [{compute: k.comp, threads: 32, bind: {bound: x}}]
    expect: [{buffer: z, equals: 0}]
    """


def write(lockstep, body, declarations=REFERENCES):
    lockstep.write("lab.yaml", LAB)
    lockstep.write("k.comp", f"{HEAD}{declarations}\n"
                             f"void main() {{ uint i = gl_GlobalInvocationID.x;\n{body}\n}}\n")


def only_hazard(lockstep, *arguments):
    hazards = lockstep.json("check", *arguments, status=1)["hazards"]
    assert len(hazards) == 1, hazards
    return hazards[0]


@pytest.mark.parametrize("body, count, words", [
    ("y.v[i + 1] = 1;", 1, "writes 4 bytes at byte 128 of y, which has 128 bytes"),
    ("y.v[i] = Floats(uint64_t(x) - 8).v[i];", 2, "reads 4 bytes at byte -8 of x"),
    ("y.v[i] = Floats(uint64_t(x) + 8).v[int(i) - 2];", 2, "v[-2], before the start"),
    ("y.v[i] = Floats(uint64_t(x) + (1ul << 36)).v[0];", 32, "at byte 68719476736 of x"),
    ("y.v[i] = Node(uint64_t(x) + 16 * i).place.x;", 24, "at byte 128 of x"),
    ("y.v[i] = Node(x).data.v[i + 9999];", 32, "through a null reference"),
    ("y.v[i] = Floats(uint64_t(x) << 8).v[i];", 32, "where it has no buffer"),
    ("y.v[i] = Floats(uint64_t(x) + i).v[0];", 24, "byte 1 of x, which is not a multiple of 4"),
    ("y.v[i] = length(Node(uint64_t(x) + 4).place);", 32, "4 of x, which is not a multiple of 16"),
    ("y.v[i] = Node(x).kids[i];", 30, "Node.kids[2], but Node.kids has 2 elements"),
])
def test_a_bad_address_is_out_of_bounds(lockstep, body, count, words):
    write(lockstep, body)
    hazard = only_hazard(lockstep, "lab.yaml")
    assert (hazard["kind"], hazard["line"], hazard["count"]) == ("out_of_bounds", 11, count)
    assert words in hazard["message"]


def test_a_bad_address_never_reaches_a_driver(lockstep):
    """Not even behind an overrun on the same line that a driver would have guarded."""
    write(lockstep, "bound[i + 32] = 1; Floats none = Floats(0ul); none.v[i] = 1;")
    for command in (["test"], ["check", "--quick"]):
        assert "[out_of_bounds" in lockstep(*command, "lab.yaml", status=1).stderr


@pytest.mark.parametrize("body, element", [
    ("y.v[i / 2] = i;", "y.v[0]"),
    ("bound[i] = i; y.v[i] = x.v[31 - i];", "x.v[31]"),
    ("x.v[i] = i; y.v[i] = bound[31 - i];", "bound[31]"),
    ("x.v[i] = i; y.v[i] = Floats(uint64_t(x) + 8).v[0];", "x.v[2]"),
    ("x.v[i] = i; y.v[i] = Node(uint64_t(x) + 64).kids[1];", "x[2].kids[1]"),
    ("x.v[i] = i; y.v[i] = Node(uint64_t(x) + 16).kids[1];", "x (byte 44)"),
])
def test_a_buffer_is_one_memory_however_it_is_reached(lockstep, body, element):
    write(lockstep, body)
    hazard = only_hazard(lockstep, "lab.yaml")
    assert hazard["kind"] == "race" and f"race on {element}:" in hazard["message"]


@pytest.mark.parametrize("qualifier, hazards", [("coherent", []), ("", ["race"])])
def test_a_reference_can_be_coherent(lockstep, qualifier, hazards):
    """The second workgroup to count itself reads what the first wrote."""
    write(lockstep, """if (i % 32 != 0) return;
        x.v[i / 32] = 1; memoryBarrierBuffer();
        if (atomicAdd(done, 1) == 1) { memoryBarrierBuffer(); sum = x.v[0] + x.v[1]; }""",
          f"""layout(buffer_reference) {qualifier} buffer Floats {{ float v[]; }};
          layout(push_constant) uniform P {{ Floats x; }};
          layout(binding = 0) buffer B {{ uint done; float sum; }};""")
    found = lockstep.json("check", "k.comp", "--threads", 64, status=None)["hazards"]
    assert [each["kind"] for each in found] == hazards


def test_lanes_with_their_own_addresses_make_one_request(lockstep):
    """32 floats are four sectors of 32 bytes, and the second look at them finds them cached."""
    write(lockstep, "y.v[i] = Floats(uint64_t(x) + 4 * i).v[0] + bound[i];")
    counters = lockstep.json("check", "lab.yaml")["passes"][0]["counters"]
    assert (counters["global_load_requests"], counters["global_load_sectors"]) == (2, 8)
    assert (counters["cache_hits"], counters["cache_misses"]) == (4, 8)


def test_who_and_trace_see_through_addresses(lockstep):
    write(lockstep, "Floats(uint64_t(y) + 4 * i).v[0] = x.v[i] + i;")
    assert "invocation 5 of workgroup 0 sets y.v[5] to 5" in lockstep(
        "check", "lab.yaml", "--who", "y[5]").stdout
    assert "x.v[7] is 0; y.v[7] = 7" in lockstep("check", "lab.yaml", "--trace", 7).stdout


BLOCKS = """shared Floats { float floats[32]; };
shared Words { layout(offset = 16) uvec4 words[7]; };
layout(binding = 0) buffer Y { uint y[]; };"""


def test_shared_blocks_are_views_of_one_memory(lockstep):
    write(lockstep, "floats[i] = i; barrier(); y[i] = words[i % 7].y;", BLOCKS)
    lockstep("check", "k.comp", "--threads", 32, "--save", "y=y.npy")
    floats = np.arange(32, dtype=np.float32)
    np.testing.assert_array_equal(np.load(lockstep.folder / "y.npy"),
                                  floats.view(np.uint32)[5 + np.arange(32) % 7 * 4])


def test_shared_blocks_race_with_each_other(lockstep):
    write(lockstep, "floats[i] = i; y[i] = words[i % 7].y;", BLOCKS)
    assert "race on words[0].y" in only_hazard(lockstep, "k.comp", "--threads", 32)["message"]


@pytest.mark.parametrize("word, byte, severity", [
    (1, 1, "error"), (0x100, 1, "warning"), (0, 0, "warning")])
def test_stores_of_two_sizes_are_alike_only_if_their_bytes_are(lockstep, word, byte, severity):
    write(lockstep, f"if (i == 0) word = {word};\nif (i == 1) bytes[1] = uint8_t({byte});",
          "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
          "shared Word { uint word; }; shared Bytes { uint8_t bytes[4]; };")
    hazard, = lockstep.json("check", "k.comp", "--threads", 32, status=None)["hazards"]
    assert (hazard["kind"], hazard["severity"]) == ("race", severity)


@pytest.mark.parametrize("length, status", [(3072, 0), (3073, 3)])
def test_shared_blocks_take_the_room_of_the_largest(lockstep, length, status):
    """The simulator has 48 KiB, and a vec3 in an array takes 16 bytes."""
    write(lockstep, "a[i] = vec3(1); barrier(); b[i] = 2;",
          f"shared A {{ vec3 a[{length}]; }}; shared B {{ float b[9000]; }};")
    done = lockstep("check", "k.comp", "--threads", 32, status=status)
    assert not status or str(16 * length) in done.stderr


SCRIPT = """#!amber
DEVICE_FEATURE VariablePointerFeatures.variablePointers
SHADER compute k SPIRV-ASM TARGET_ENV spv1.3
OpCapability Shader
OpCapability VariablePointers
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %index
OpExecutionMode %main LocalSize 4 1 1
OpDecorate %index BuiltIn LocalInvocationIndex
{decorations}
%void = OpTypeVoid
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%Main = OpTypeFunction %void
%zero = OpConstant %uint 0
%two = OpConstant %uint 2
%four = OpConstant %uint 4
%Words = OpTypeArray %uint %four
%Block = OpTypeStruct %Words
%to_block = OpTypePointer {storage} %Block
%to_word = OpTypePointer {storage} %uint
%to_input = OpTypePointer Input %uint
%null = OpConstantNull %to_word
%index = OpVariable %to_input Input
%a = OpVariable %to_block {storage}
%b = OpVariable %to_block {storage}
%main = OpFunction %void None %Main
%entry = OpLabel
%lane = OpLoad %uint %index
%next = OpIAdd %uint %lane %two
%low = OpULessThan %bool %lane %two
%in_a = OpAccessChain %to_word %a %zero %zero
%in_b = OpAccessChain %to_word %b %zero %zero
%chosen = OpSelect %to_word %low {choices}
%moved = OpPtrAccessChain %to_word %chosen {element}
OpStore %moved %next
OpReturn
OpFunctionEnd
END
BUFFER a DATA_TYPE uint32 SIZE 4 FILL 0
BUFFER b DATA_TYPE uint32 SIZE 4 FILL 0
PIPELINE compute p
  ATTACH k
  BIND BUFFER a AS storage DESCRIPTOR_SET 0 BINDING 0
  BIND BUFFER b AS storage DESCRIPTOR_SET 0 BINDING 1
END
RUN p 1 1 1
"""
BOUND = """OpDecorate %Words ArrayStride 4
OpDecorate %to_word ArrayStride 4
OpDecorate %Block Block
OpMemberDecorate %Block 0 Offset 0
OpDecorate %a DescriptorSet 0
OpDecorate %b DescriptorSet 0
OpDecorate %a Binding 0
OpDecorate %b Binding 1"""


@pytest.mark.parametrize("storage", ["StorageBuffer", "Workgroup"])
@pytest.mark.parametrize("choices, element, words", [
    ("%in_b %in_a", "%next", "invocation 2 of workgroup 0 writes 4 bytes at byte 16 of a,"),
    ("%in_a %null", "%lane", "invocation 2 of workgroup 0 writes 4 bytes through a null pointer"),
    ("%in_b %in_b", "%two", "race on b.0[2]"),
])
def test_a_variable_pointer_is_held_to_its_variable(lockstep, storage, choices, element, words):
    lockstep.write("k.amber", SCRIPT.format(storage=storage, choices=choices, element=element,
                                            decorations=BOUND if "Buffer" in storage else ""))
    assert words in only_hazard(lockstep, "k.amber")["message"].replace("%", "")


def test_a_variable_pointer_chooses_between_buffers(lockstep):
    lockstep.write("k.amber", SCRIPT.format(storage="StorageBuffer", choices="%in_a %in_b",
                                            element="%lane", decorations=BOUND)
                   + "EXPECT a IDX 0 EQ 2 3 0 0\nEXPECT b IDX 0 EQ 0 0 4 5\n")
    report = lockstep.json("test", "k.amber")
    assert [each["passed"] for each in report["expectations"]] == [True, True]
