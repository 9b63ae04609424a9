"""Undefined values and NaNs that the marked kernels of test_hazards.py cannot show."""
# One device is enough

import subprocess

import numpy as np
import pytest

MODULE = """
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpName %y "y"
    OpDecorate %Y BufferBlock
    OpMemberDecorate %Y 0 Offset 0
    OpDecorate %y DescriptorSet 0
    OpDecorate %y Binding 0
    %void = OpTypeVoid
    %function = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %pair = OpTypeVector %uint 2
    %Y = OpTypeStruct %uint
    %to_Y = OpTypePointer Uniform %Y
    %to_uint = OpTypePointer Uniform %uint
    %zero = OpConstant %uint 0
    %nothing = OpUndef %pair
    %y = OpVariable %to_Y Uniform
    %main = OpFunction %void None %function
    %start = OpLabel
    %half = OpCompositeInsert %pair %zero %nothing 0
    %value = OpCompositeExtract %uint %half {component}
    %place = OpAccessChain %to_uint %y %zero
    OpStore %place %value
    {end}
    OpFunctionEnd
"""


@pytest.mark.parametrize("component, end, words", [
    (0, "OpReturn", []), (1, "OpReturn", ["OpUndef"]), (0, "OpUnreachable", ["OpUnreachable"])])
def test_what_only_spirv_can_say(lockstep, component, end, words):
    subprocess.run(["spirv-as", "--target-env", "vulkan1.0", "-", "-o", lockstep.folder / "k.spv"],
                   input=MODULE.format(component=component, end=end), text=True, check=True)
    hazards = lockstep.json("check", "k.spv", "--threads", 1)["hazards"]
    assert [each["kind"] for each in hazards] == ["undefined"] * len(words)
    assert all(word in each["message"] for word, each in zip(words, hazards))


def check(lockstep, body, x, *options):
    lockstep.write("k.comp", f"""#version 450
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        layout(local_size_x = 4) in;
        layout(binding = 0) buffer X {{ float x[]; }};
        layout(binding = 1) buffer Y {{ float y[]; }};
        layout(binding = 2, r32f) uniform image2D canvas;
        void main() {{ uint i = gl_GlobalInvocationID.x; float v = x[i];
        {body} }}""")
    np.save(lockstep.folder / "x.npy", np.array(x, np.float32))
    return lockstep.json("check", "k.comp", "--threads", 4, "--size", "4x1", "--load", "x=x.npy",
                         *options)["hazards"]


@pytest.mark.parametrize("body, x, words", [
    ("y[i] = 2 * v + 1;", [np.nan, np.inf, -np.inf, 1], None),
    ("y[i] = 1 / v;", [np.nan, np.inf, 0, 1], "invocation 2 of workgroup 0 computes 1 / 0"),
    ("float whole; y[i] = modf(v, whole);", [np.inf, -np.inf, 1, 1], None),
    ("y[i] = v * 0;", [1, np.inf, 1, 1], "inf * 0, which is NaN"),
    ("y[i] = float16_t(v) * float16_t(v);", [1, 1, 1, 300], "compute in 32 bits"),
    ("y[i] = float(double(v) * v);", [1, 1e20, 1, 1], "as a float"),
    ("y[i] = double(v) / 0 > 0 ? 1 : 2;", [1, 1, 1, 1], None),
    ("imageStore(canvas, ivec2(i, 0), vec4(1 / v));", [1, 0, 1, 1], "reaches canvas"),
    ("imageStore(canvas, ivec2(i, 0), vec4(1, vec3(1 / v)));", [1, 0, 1, 1], None),
])
def test_only_a_value_that_the_shader_spoils_is_blamed(lockstep, body, x, words):
    hazards = check(lockstep, body, x)
    assert [(each["kind"], each["line"]) for each in hazards] == [("not_finite", 8)] * bool(words)
    assert not words or words in hazards[0]["message"]


def test_following_a_nan_leaves_its_bits_alone(lockstep):
    x = np.array([0, 0x7FC12345, 0x3F800000, 0], np.uint32).view(np.float32)
    assert len(check(lockstep, "y[i] = v / v;", x, "--save", "y=y.npy")) == 1
    with np.errstate(invalid="ignore"):
        assert np.load(lockstep.folder / "y.npy").tobytes() == (x / x).tobytes()


def test_each_resident_workgroup_keeps_its_own_blame(lockstep):
    lockstep.write("k.comp", """#version 450
        layout(local_size_x = 4) in;
        layout(binding = 0) buffer Y { float y[]; }; layout(binding = 1) buffer C { uint count; };
        shared float s[4];
        void main() { uint t = gl_LocalInvocationID.x, group = gl_WorkGroupID.x;
            float first = 1 / float(group);
            float second = 1 / float(group - 1);
            s[t] = group == 0 ? first : second;
            atomicAdd(count, 1); barrier(); atomicAdd(count, 1);
            y[gl_GlobalInvocationID.x] = s[3 - t]; }""")
    hazards = lockstep.json("check", "k.comp", "--threads", 12, "--schedule", 2)["hazards"]
    assert sorted((each["line"], each["count"]) for each in hazards) == [(6, 4), (7, 4)]


@pytest.mark.parametrize("use, severity", [
    ("y[t] = v.x", "warning"), ("y[t] = v.w", "error"), ("y[t] = 1", "error")])
def test_a_race_is_mild_only_on_the_part_that_a_swizzle_drops(lockstep, use, severity):
    lockstep.write("k.comp", f"""#version 450
        layout(local_size_x = 4) in;
        layout(binding = 0) buffer P {{ vec4 p[]; }}; layout(binding = 1) buffer Y {{ float y[]; }};
        void main() {{ uint t = gl_LocalInvocationID.x;
            vec4 v = p[3 - t]; {use};
            p[t].w = t; }}""")
    hazard, = lockstep.json("check", "k.comp", "--threads", 4, status=None)["hazards"]
    assert (hazard["kind"], hazard["severity"]) == ("race", severity)


def test_a_packed_half_is_followed_through_a_shuffle(lockstep):
    lockstep.write("k.comp", """#version 450
        #extension GL_KHR_shader_subgroup_shuffle : require
        layout(local_size_x = 4) in;
        layout(binding = 0) buffer Y { uint y[]; };
        void main() { uint t = gl_LocalInvocationID.x;
            y[t] = subgroupShuffleXor(packHalf2x16(vec2(0, t * 3e4)), 1); }""")
    hazard, = lockstep.json("check", "k.comp", "--threads", 4)["hazards"]
    assert "90000 as a half, which is infinite, and it reaches y[2]" in hazard["message"]
