"""What is wrong with a script, or not supported, is told with its place."""
# One device is enough.

from pathlib import Path
from xml.etree import ElementTree

import pytest

START = """#!amber
SHADER vertex corners PASSTHROUGH
BUFFER a DATA_TYPE vec2<float> DATA 1 2 END
PIPELINE graphics p
  ATTACH corners
  VERTEX_DATA a LOCATION 0
END
"""
STORES = """SHADER compute c GLSL
#version 450
layout(constant_id = 0) const double wide = 0;
layout(binding = 0) buffer B { double b; };
void main() { b = wide; } END # of the shader
PIPELINE compute q
ATTACH c
BIND BUFFER a AS uniform DESCRIPTOR_SET 0 BINDING 0
"""
VERTICES = "DERIVE_PIPELINE q FROM p\nVERTEX_DATA a LOCATION 0 "


@pytest.mark.parametrize("text, place, words", [
    ("BUFER b", "8:1", "did you mean 'BUFFER'"),
    ("BUFFER a FORMAT R8_UNORM", "8:8", "line 3 already has a buffer named 'a'"),
    ("BUFFER b DATA_TYPE flaot DATA 1 END", "8:20", "there is no type 'flaot'"),
    ("BUFFER b DATA_TYPE uint8 DATA\n1 256 END", "9:3", "not an integer of 8 bits"),
    ("BUFFER b DATA_TYPE float16 DATA\n1 65520 END", "9:3", "past the largest float16"),
    ("BUFFER b DATA_TYPE int32 DATA 1.5 END", "8:31", "not an integer"),
    ("BUFFER b DATA_TYPE float DATA 1, 2 END", "8:31", "expected a number, not '1,'"),
    ("BUFFER b DATA_TYPE float DATA \u22121 END", "8:31", "not ASCII"),
    ("BUFFER b DATA_TYPE float DATA 1", "8:26", "this has no END"),
    ("BUFFER b DATA_TYPE double SIZE 4000000000 FILL 0", "8:32", "limit of 512 MiB"),
    ("STRUCT s\n  s inside\nEND", "9:3", "there is no type 's'"),
    ("EXPECT b IDX 0 EQ 1", "8:8", "there is no buffer 'b' above"),
    ("EXPECT a IDX 1 EQ 1", "8:14", "IDX counts bytes"),
    ("EXPECT a IDX 4 EQ 2 3", "8:1", "ends before these values do"),
    ("EXPECT framebuffer IDX 250 0 SIZE 1 1 EQ_RGB 0 0 0", "8:1", "too small"),
    ("EXPECT a EQ_BUFFER framebuffer", "8:1", "its type or its size"),
    ("RUN p DRAW_ARRAY AS POINT_LIST COUNT 2", "8:39", "past the 1 vertices"),
    ("DEVICE_FEATURE shaderFlaot64", "8:16", "did you mean 'shaderFloat64'"),
    ("DEVICE_FEATURE doubles", "8:16", "has no feature 'doubles'"),
    ("DEVICE_FEATURE Float16Int8Features.shaderint8", "8:16", "did you mean 'shaderInt8'"),
    ("DEVICE_FEATURE SubgroupSupportedOperations.balot", "8:16", "did you mean 'subgroup.ballot'"),
    (VERTICES + "OFFSET 2 RATE vertex", "9:33", "R32G32_SFLOAT must be a multiple of 4"),
    (VERTICES + "STRIDE 9", "9:33", "STRIDE counts bytes"),
    (VERTICES + "OFFSET 1 FORMAT R16G16_UNORM", "9:33", "a multiple of 2"),
    (VERTICES + "OFFSET 2 FORMAT A8B8G8R8_UNORM_PACK32", "9:33", "a multiple of 4"),
    ("CLEAR p p", "8:9", "expected the end of the line"),
    ("REPEAT 60000\nCLEAR p\nCLEAR p\nEND", "11:1", "limit of 100000"),
    ("SHADER compute c GLSL\n#version 450\nvoid main() { x; }\nEND\n"
     "PIPELINE compute q\nATTACH c\nEND", "10:15", "'x'"),
    ("SHADER compute c SPIRV-ASM\nOpCapability Shader\n  OpNope\nEND\n"
     "PIPELINE compute q\nATTACH c\nEND", "10:3", "OpNope"),
    ("SHADER compute c SPIRV-ASM\nOpCapability Shader\nOpMemoryModel Logical GLSL450\n"
     "%a = OpTypeInt 7 0\nEND\nPIPELINE compute q\nATTACH c\nEND", "11", "not valid"),
    ("SHADER compute c SPIRV-HEX\n0x03 0x2g\nEND\nPIPELINE compute q\nATTACH c\nEND", "9:6", "hex"),
    ("DERIVE_PIPELINE q FROM p\nFRAMEBUFFER_SIZE 9 9\nEND", "10:1", "they must agree"),
    (STORES + "END", "15:13", "another kind of thing than the shader's 'B'"),
    (STORES + "ATTACH c SPECIALIZE 0 AS float 1\nEND", "16:8", "constants of 32 bits"),
    ("IMAGE b FORMAT R8_UINT WIDTH 2 HEIGHT 2\nIMAGE c FORMAT R8_UINT WIDTH 4\n"
     "EXPECT b EQ_BUFFER c", "10:1", "its type or its size"),
    ("DERIVE_PIPELINE q FROM p\n ATTACH corners ENTRY_POINT go\nEND", "9:9", "no vertex entry"),
])
def test_mistakes(lockstep, text, place, words):
    lockstep.write("a.amber", START + text + "\n")
    told = lockstep("test", "a.amber", "--device", "sim", status=2).stderr
    assert f"a.amber:{place}: error" in told and words in told


@pytest.mark.parametrize("text, words", [
    ("SHADER vertex v HLSL", "HLSL"),
    ("SHADER compute c OPENCL-C", "OpenCL C"),
    ("SHADER miss m GLSL", "ray tracing"),
    ("SHADER tessellation_control t GLSL", "tessellation"),
    ("DEVICE_FEATURE sparseBinding", "does not offer sparseBinding"),
    ("DEVICE_EXTENSION VK_NV_mesh_shader", "does not offer VK_NV_mesh_shader"),
])
def test_a_skip_is_no_pass(lockstep, text, words):
    lockstep.write("all/a.amber", START + text + "\n")
    lockstep.write("all/b.amber", START + "EXPECT a IDX 0 EQ 1\n")
    lockstep.write("all/c.vkscript", "[require]\n")
    assert words in lockstep("test", "all/a.amber", "--device", "sim", status=3).stderr
    told = lockstep("test", "all", "--device", "sim").stdout
    assert "1 passed, 0 failed, 2 skipped" in told and "VkScript" in told


def test_no_feature_in_vulkans_registry_is_taken_for_a_typo(lockstep):
    registry = Path("/usr/share/vulkan/registry/vk.xml")
    if not registry.exists():
        pytest.skip(f"{registry} is absent")
    names = sorted({"Features." + member.findtext("name")
                    for struct in ElementTree.parse(registry).iter("type")
                    if "VkPhysicalDeviceFeatures2" in struct.get("structextends", "")
                    or struct.get("name") == "VkPhysicalDeviceFeatures"
                    for member in struct.findall("member")
                    if member.findtext("type") == "VkBool32"})
    ends_the_reading = "essellation", "rayTracing", "cceleration"
    lockstep.write("a.amber", "#!amber\n" + "".join(
        f"DEVICE_FEATURE {name}\n" for name in names
        if not any(part in name for part in ends_the_reading)))
    assert len(names) > 200
    assert "does not offer" in lockstep("test", "a.amber", "--device", "sim", status=3).stderr


def test_an_attribute_of_bytes_may_start_anywhere(lockstep):
    lockstep.write("a.amber", START + VERTICES + "OFFSET 1 STRIDE 3 FORMAT R8G8_UNORM\nEND\n")
    assert "passed" in lockstep("test", "a.amber", "--device", "sim").stdout


def test_a_script_as_an_editor_saves_it(lockstep):
    text = START + "EXPECT\ta IDX 0 \\\n  EQ 1 2# the end"
    (lockstep.folder / "é a.AMBER").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    run = lockstep.json("test", "é a.AMBER", "--device", "sim")
    assert [each["passed"] for each in run["expectations"]] == [True]
    lockstep.write("b.amber", text.replace("\n", "\r"))
    assert "CR alone" in lockstep("test", "b.amber", status=2).stderr
