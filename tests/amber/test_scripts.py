"""Scripts of our own. Expected values follow from GLSL's layouts and Vulkan's formulas."""

import re
import struct
import subprocess

import numpy as np
import pytest
from PIL import Image

COPY_WORDS = """
SHADER compute copy GLSL
#version 430
layout(binding = 0) buffer A { uint a[]; };
layout(binding = 1) buffer B { uint b[]; };
void main() { b[gl_WorkGroupID.x] = a[gl_WorkGroupID.x]; }
END
PIPELINE compute copy
  ATTACH copy
  BIND BUFFER a AS storage DESCRIPTOR_SET 0 BINDING 0
  BIND BUFFER b AS storage DESCRIPTOR_SET 0 BINDING 1
END
"""

PAINT = """
SHADER vertex corners PASSTHROUGH
SHADER fragment paint GLSL
#version 430
layout(constant_id = 0) const float red = 0;
layout(constant_id = 1) const float green = 0;
layout(constant_id = 2) const float alpha = 1;
layout(constant_id = 3) const float depth = 0.5;
layout(location = 0) out vec4 color;
void main() { color = vec4(red, green, 0, alpha); gl_FragDepth = depth; }
END
PIPELINE graphics red
  ATTACH corners
  ATTACH paint SPECIALIZE 0 AS float 1
  FRAMEBUFFER_SIZE 8 4
"""

TWO_ENTRY_POINTS = """
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %one "one"
OpEntryPoint GLCompute %other "the other"
OpExecutionMode %one LocalSize 1 1 1
OpExecutionMode %other LocalSize 2 1 1
OpDecorate %Block BufferBlock
OpMemberDecorate %Block 0 Offset 0
OpDecorate %total DescriptorSet 0
OpDecorate %total Binding 0
OpDecorate %step SpecId 5
%void = OpTypeVoid
%signature = OpTypeFunction %void
%uint = OpTypeInt 32 0
%zero = OpConstant %uint 0
%device = OpConstant %uint 1
%step = OpSpecConstant %uint 100
%Block = OpTypeStruct %uint
%to_block = OpTypePointer Uniform %Block
%to_uint = OpTypePointer Uniform %uint
%total = OpVariable %to_block Uniform
%one = OpFunction %void None %signature ; OpNotAnInstruction
%1 = OpLabel
%2 = OpAccessChain %to_uint %total %zero
OpStore %2 %step
OpReturn
OpFunctionEnd
%other = OpFunction %void None %signature
%3 = OpLabel
%4 = OpAccessChain %to_uint %total %zero
%5 = OpAtomicIAdd %uint %4 %device %zero %step
OpReturn
OpFunctionEnd
"""


def verdicts(lockstep, text, status=0):
    lockstep.write("a.amber", "#!amber\n" + text)
    run = lockstep.json("test", "a.amber", status=status)
    return [expectation["passed"] for expectation in run["expectations"]]


def passes(lockstep, text):
    assert verdicts(lockstep, text) == [True] * text.count("EXPECT")


@pytest.mark.parametrize("declaration, layout", [
    ("int8 DATA 1 2 3 4 5 6 7 8", "8b"),
    ("vec3<uint16> DATA 1 2 3 4 5 6", "3H2x3H2x"),
    ("vec2<float16> DATA 1 2", "2e"),
    ("int64 DATA 1 2", "2q"),
    ("float STD140 DATA 1 2", "2f"),
    ("float[] STD140 DATA 1 2", "f12xf12x"),
    ("mat2x2<float> DATA 1 2 3 4", "4f"),
    ("mat2x2<float> STD140 DATA 1 2 3 4", "2f8x2f8x"),
    ("mat2x3<double> DATA 1 2 3 4 5 6", "3d8x3d8x"),
    ("R16G16_SNORM DATA 1 2", "2h"),
    ("R5G6B5_UNORM_PACK16 DATA 1 2", "2H"),
    ("inner DATA 1 2 3 4 5 6 7 8", "3fi3fi"),
    ("outer DATA 1 2 3 4 5 6", "f12x3fiI12x"),
    ("placed DATA 1 2 3 4 5", "4xf2f8x2f8x8x"),
])
def test_layouts(lockstep, declaration, layout):
    data = struct.pack("<" + layout, *map(int, declaration.split("DATA")[1].split()))
    words = np.frombuffer(data, "<u4")
    passes(lockstep, f"""
STRUCT inner
  vec3<float> a
  int32 b
END
STRUCT outer
  float a
  inner b
  uint32 c
END
STRUCT placed STRIDE 48
  float a OFFSET 4
  mat2x2<float> b MATRIX_STRIDE 16
END
BUFFER a DATA_TYPE {declaration} END
BUFFER b DATA_TYPE uint32 SIZE {len(words)} FILL 99
{COPY_WORDS}
RUN copy {len(words)} 1 1
EXPECT b IDX 0 EQ {" ".join(map(hex, words))}
""")


def test_each_comparison_can_pass_and_fail(lockstep):
    cases = {
        "u IDX 0 EQ 18446744073709551615": True, "u IDX 0 EQ 18446744073709551614": False,
        "u IDX 0 TOLERANCE 0 EQ 18446744073709551614": False, "d IDX 0 EQ 1e19": True,
        "d RMSE_BUFFER d TOLERANCE 0": True,
        "u IDX 0 GT 1": True, "u IDX 8 NE 5": False, "u IDX 0 NE 0 0": True,
        "i IDX 0 LT 0": True, "i IDX 2 LT 1": False, "i IDX 0 LE -2 1": True, "i IDX 4 LE 3": False,
        "i IDX 2 GE 1 3": True, "i IDX 0 GE 0": False, "i IDX 2 GT 1": False,
        "f IDX 0 EQ 0.1 100": True, "f IDX 0 EQ 0.1000001": False, "f IDX 8 EQ nan": True,
        "f IDX 8 LE 0": False, "f IDX 8 TOLERANCE 9 EQ 0": False,
        "f IDX 0 TOLERANCE 0.5 EQ 0.5 100.4": True, "f IDX 0 TOLERANCE 0.5 0.1 EQ 0.5 100.4": False,
        "f IDX 4 TOLERANCE 1% EQ 101": True, "f IDX 4 TOLERANCE 1 % EQ 102": False,
        "p IDX 1 0 SIZE 1 1 EQ_RGBA 30 20 10 40": True, "p IDX 0 0 SIZE 2 1 EQ_RGB 0 0 0": False,
        "p IDX 1 0 SIZE 1 1 EQ_RGBA 30 20 10 41": False,
        "p IDX 1 0 SIZE 1 1 EQ_RGB 32 20 10 TOLERANCE 0.01": True,
        "p EQ_BUFFER p": True, "p EQ_BUFFER q": False,
        # sqrt((100 + 400 + 900 + 1600) / 8) is 19.36; half the pixels move 40 bins of 256.
        "p RMSE_BUFFER q TOLERANCE 19.4": True, "p RMSE_BUFFER q TOLERANCE 19.3": False,
        "p EQ_HISTOGRAM_EMD_BUFFER q TOLERANCE 0.079": True,
        "p EQ_HISTOGRAM_EMD_BUFFER q TOLERANCE 0.078": False,
    }
    assert verdicts(lockstep, """
BUFFER u DATA_TYPE uint64 DATA 0xffffffffffffffff 5 END
BUFFER d DATA_TYPE double DATA 10000000000000000000 inf END
BUFFER i DATA_TYPE int16 SIZE 3 SERIES_FROM -2 INC_BY 3
BUFFER f DATA_TYPE vec2<float> DATA 0.1 100 NaN 0 END
IMAGE p FORMAT B8G8R8A8_UNORM DIM_2D WIDTH 2 HEIGHT 1 DATA 0 0 0 0 10 20 30 40 END
IMAGE q FORMAT B8G8R8A8_UNORM DIM_2D WIDTH 2 HEIGHT 1 FILL 0
""" + "".join(f"EXPECT {case}\n" for case in cases), status=1) == list(cases.values())


@pytest.mark.parametrize("language", ["SPIRV-ASM", "SPIRV-HEX", "SPIRV-BIN"])
def test_entry_points_constants_and_repeats(lockstep, language):
    binary = lockstep.folder / "two.spv"
    subprocess.run(["spirv-as", "--target-env", "spv1.0", "-o", binary,
                    lockstep.write("two.spvasm", TWO_ENTRY_POINTS)], check=True)
    source = {"SPIRV-ASM": f"TARGET_ENV vulkan1.1{TWO_ENTRY_POINTS}END",
              "SPIRV-HEX": "\n" + " ".join(map(hex, binary.read_bytes())) + "\nEND",
              "SPIRV-BIN": "FILE two.spv"}[language]
    passes(lockstep, f"""
SHADER multi both {language} {source}
BUFFER total DATA_TYPE uint32 DATA 0 END
PIPELINE compute set
  ATTACH both TYPE compute ENTRY_POINT one
  BIND BUFFER total AS storage DESCRIPTOR_SET 0 BINDING 0
END
DERIVE_PIPELINE add FROM set
  ATTACH both TYPE compute ENTRY_POINT "the other" \\
      SPECIALIZE 5 AS uint32 7
  SHADER_OPTIMIZATION both
    -O
  END
END
RUN set 1 1 1
EXPECT total IDX 0 EQ 100
REPEAT 3
  RUN add 1 1 1
END
RUN add 1 0 1
EXPECT total IDX 0 EQ 142
""")


@pytest.mark.parametrize("target", ["spv1.0", "spv1.3", "vulkan1.1spv1.4", "vulkan1.3"])
def test_files_and_targets(lockstep, target):
    lockstep.write("data/x.txt", "1 2 # a comment\n3\n")
    (lockstep.folder / "y.bin").write_bytes(struct.pack("<3i", 10, 20, 30))
    lockstep.write("real.glsl", "#define REAL 100\n")
    blocks = "".join(f"layout(binding = {i}) uniform U{i} {{ int u{i}; }};\n" for i in range(2, 11))
    binds = "".join(f"BIND BUFFER x AS uniform DESCRIPTOR_SET 0 BINDING {i}\n"
                    for i in range(2, 11))
    passes(lockstep, f"""
VIRTUAL_FILE main.comp
#version 450
#include "real.glsl"
layout(binding = 0) buffer X {{ int x[]; }};
layout(binding = 1) buffer Y {{ int y[]; }};
layout(push_constant) uniform P {{ int p[3]; }};
{blocks}
void main() {{ for (int i = 0; i < 3; i++) y[i] += x[i] * REAL + p[i] * u2 * u3 * u4 * u5 * u6 * u7
    * u8 * u9 * u10; }}
END
SHADER compute add GLSL TARGET_ENV {target} VIRTUAL_FILE main.comp
BUFFER x DATA_TYPE int32 SIZE 3 FILE TEXT data/x.txt
BUFFER y DATA_TYPE int32 SIZE 3 FILE BINARY y.bin
BUFFER z DATA_TYPE int32 SIZE 3 FILL 0
PIPELINE compute add
  ATTACH add
  BIND BUFFER x AS storage DESCRIPTOR_SET 0 BINDING 0
  BIND BUFFER y AS storage DESCRIPTOR_SET 0 BINDING 1
  BIND BUFFER x AS push_constant
  {binds}
END
RUN add 1 1 1
COPY y TO z
EXPECT z IDX 0 EQ 111 222 333
""")


def test_a_target_is_read_as_numbers_and_drawn_over_again(lockstep):
    passes(lockstep, f"""
BUFFER a FORMAT R8G8B8A8_UNORM
BUFFER b DATA_TYPE uint32 SIZE 32 FILL 0
{COPY_WORDS}
DERIVE_PIPELINE back FROM copy
  BIND BUFFER b AS storage DESCRIPTOR_SET 0 BINDING 0
  BIND BUFFER a AS storage DESCRIPTOR_SET 0 BINDING 1
END
{PAINT}
  BIND BUFFER a AS color LOCATION 0
END
CLEAR_COLOR red 1 2 3 4
CLEAR red
RUN red DRAW_GRID POS 1 0 SIZE 2 4 CELLS 2 3
RUN copy 32 1 1
EXPECT b IDX 32 EQ 0x04030201 0xff0000ff 0xff0000ff 0x04030201
CLEAR red
RUN back 16 1 1
RUN red DRAW_RECT POS 7 0 SIZE 1 4
EXPECT a IDX 1 0 SIZE 2 2 EQ_RGBA 255 0 0 255
EXPECT a IDX 0 2 SIZE 7 2 EQ_RGBA 1 2 3 4
""")


def test_depth_stencil_blending_and_the_viewport(lockstep):
    passes(lockstep, PAINT + """
  DEPTH
    TEST on
    WRITE on
    COMPARE_OP less
  END
  STENCIL front_and_back
    TEST on
    PASS_OP increment_and_clamp
  END
END
DERIVE_PIPELINE green FROM red
  ATTACH paint SPECIALIZE 1 AS float 1 SPECIALIZE 2 AS float 0.2 SPECIALIZE 3 AS float 0.25
  VIEWPORT 0 2 SIZE 8 2
  STENCIL front_and_back
    COMPARE_OP equal
    REFERENCE 6
  END
  BLEND
    SRC_COLOR_FACTOR src_alpha
    DST_COLOR_FACTOR one_minus_src_alpha
  END
END
CLEAR_STENCIL red 5
CLEAR_DEPTH red 0.75
CLEAR red
RUN red DRAW_RECT POS 0 0 SIZE 4 4
RUN green DRAW_RECT POS 0 0 SIZE 8 4
RUN red DRAW_RECT POS 0 3 SIZE 8 1
EXPECT framebuffer IDX 0 0 SIZE 4 2 EQ_RGBA 255 0 0 255
EXPECT framebuffer IDX 0 2 SIZE 4 2 EQ_RGBA 204 51 0 51
EXPECT framebuffer IDX 4 0 SIZE 4 3 EQ_RGBA 0 0 0 0
EXPECT depth_buffer IDX 76 EQ 0.25 0.75
""")


def test_resolving_and_comparing_stencils(lockstep):
    assert verdicts(lockstep, f"""
BUFFER samples FORMAT R8G8B8A8_UNORM SAMPLES 4
BUFFER resolved FORMAT R8G8B8A8_UNORM
BUFFER one FORMAT D32_SFLOAT_S8_UINT
BUFFER other FORMAT D32_SFLOAT_S8_UINT
{PAINT}
  BIND BUFFER one AS depth_stencil
END
PIPELINE graphics smooth
  ATTACH corners
  ATTACH paint SPECIALIZE 0 AS float 1
  FRAMEBUFFER_SIZE 2 2
  BIND BUFFER samples AS color LOCATION 0
  BIND BUFFER resolved AS resolve
  DEPTH
    TEST on
  END
END
CLEAR red
COPY one TO other
CLEAR_STENCIL red 2
CLEAR red
RUN smooth DRAW_RECT POS 0 0 SIZE 0.5 2
EXPECT resolved IDX 0 0 SIZE 1 2 EQ_RGB 128 0 0 TOLERANCE 0.005
EXPECT one RMSE_BUFFER other TOLERANCE 1.42
EXPECT one RMSE_BUFFER other TOLERANCE 1.41
""", status=1) == [True, True, False]
    lockstep("run", "a.amber", "-o", "a.png")
    assert Image.open(lockstep.folder / "a.png").getpixel((0, 0))[0] in (127, 128)


def test_pictures_levels_and_samplers(lockstep):
    Image.fromarray(np.uint8([[[9, 8, 7, 255]] * 16] * 8)).save(lockstep.folder / "t.png")
    passes(lockstep, f"""
BUFFER texture FORMAT R8G8B8A8_UNORM MIP_LEVELS 2 FILE PNG t.png
BUFFER seen DATA_TYPE vec4<float> SIZE 3 FILL 0
SAMPLER sampler ADDRESS_MODE_V clamp_to_border BORDER_COLOR float_opaque_white
{PAINT}
  BIND BUFFER texture AS color LOCATION 0 BASE_MIP_LEVEL 1
END
SHADER compute look GLSL
#version 450
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) buffer B {{ vec4 seen[]; }};
void main() {{
    seen[0] = textureLod(picture, vec2(1.5, 0.5), 0) * 255;
    seen[1] = textureLod(picture, vec2(0.5), 5) * 255;
    seen[2] = textureLod(picture, vec2(0.5, 1.5), 0);
}}
END
PIPELINE compute look
  ATTACH look
  BIND BUFFER texture AS combined_image_sampler SAMPLER sampler DESCRIPTOR_SET 0 BINDING 0
  BIND BUFFER seen AS storage DESCRIPTOR_SET 0 BINDING 1
END
RUN red DRAW_RECT POS 0 0 SIZE 8 4
RUN look 1 1 1
EXPECT seen IDX 0 TOLERANCE 0.01 EQ 9 8 7 255  255 0 0 255  1 1 1 1
""")


def test_indices_and_instances(lockstep):
    passes(lockstep, """
SHADER vertex place GLSL
#version 450
layout(location = 0) in uint x;
layout(location = 1) in vec2 shade;
layout(location = 0) out vec2 passed;
void main() {
    gl_Position = vec4((x + 0.5) / 2 - 1, (gl_InstanceIndex + 0.5) / 2 - 1, 0, 1);
    gl_PointSize = 1;
    passed = shade;
}
END
SHADER fragment show GLSL
#version 450
layout(location = 0) in vec2 passed;
layout(location = 0) out vec4 color;
void main() { color = vec4(passed, 0, 1); }
END
BUFFER xs DATA_TYPE uint32 DATA 9 0 9 1 9 2 9 3 END
BUFFER shades DATA_TYPE uint8 SIZE 8 SERIES_FROM 10 INC_BY 10
BUFFER order DATA_TYPE uint16 DATA 0 3 1 END
PIPELINE graphics dots
  ATTACH place
  ATTACH show
  VERTEX_DATA xs LOCATION 0 OFFSET 4 STRIDE 8
  VERTEX_DATA shades LOCATION 1 RATE instance FORMAT R8G8_UNORM
  INDEX_DATA order
  FRAMEBUFFER_SIZE 4 4
END
RUN dots DRAW_ARRAY AS POINT_LIST
RUN dots DRAW_ARRAY AS POINT_LIST INDEXED START_IDX 1 START_INSTANCE 2 INSTANCE_COUNT 2
EXPECT framebuffer IDX 0 0 SIZE 4 1 EQ_RGB 10 20 0
EXPECT framebuffer IDX 0 1 SIZE 1 3 EQ_RGBA 0 0 0 0
EXPECT framebuffer IDX 1 2 SIZE 1 1 EQ_RGB 50 60 0
EXPECT framebuffer IDX 3 3 SIZE 1 1 EQ_RGB 70 80 0
""")


def test_hazards_are_told_on_the_scripts_lines_and_fail_only_check(lockstep):
    text = lockstep.write("a.amber", f"""#!amber
SHADER compute racy GLSL
#version 310 es
layout(local_size_x = 4) in;
layout(binding = 0) buffer B {{ uint sum; }};
void main() {{ sum += 1u; }}
END
SHADER compute assembled SPIRV-ASM{TWO_ENTRY_POINTS.replace("LocalSize 1", "LocalSize 2")}END
BUFFER b DATA_TYPE uint32 DATA 0 END
PIPELINE compute first
  ATTACH racy
  BIND BUFFER b AS storage DESCRIPTOR_SET 0 BINDING 0
END
DERIVE_PIPELINE second FROM first
  ATTACH assembled ENTRY_POINT one
END
RUN first 1 1 1
RUN second 1 1 1
EXPECT b IDX 0 EQ 100
""").read_text()
    store = text.splitlines().index("OpStore %2 %step") + 1
    for command, status in ("test", 0), ("check", 1):
        told = lockstep(command, "a.amber", "--device", "sim", status=status).stderr
        assert "a.amber:6: error: race on sum" in told and "| OpStore %2 %step" in told
        assert re.search(rf"a.amber:{store}: \w+: race on %total", told)


@pytest.mark.parametrize("across, status", [(0.5, 0), (1, 1), (1.5, 1)])
def test_sampling_a_texel_that_another_invocation_stores_is_a_race(lockstep, across, status):
    lockstep.write("a.amber", f"""#!amber
SHADER compute blur GLSL
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1, rgba8) uniform image2D canvas;
void main() {{
    uint x = gl_LocalInvocationID.x;
    imageStore(canvas, ivec2(x, 0), textureLod(picture, vec2((x + {across}) / 8, 0.5), 0));
}}
END
IMAGE both FORMAT R8G8B8A8_UNORM DIM_2D WIDTH 8 HEIGHT 1 FILL 0
SAMPLER linear MAG_FILTER linear MIN_FILTER linear
PIPELINE compute blur
  ATTACH blur
  BIND BUFFER both AS combined_image_sampler SAMPLER linear DESCRIPTOR_SET 0 BINDING 0
  BIND BUFFER both AS storage_image DESCRIPTOR_SET 0 BINDING 1
END
RUN blur 1 1 1
""")
    assert ("race on canvas[" in lockstep("check", "a.amber", status=status).stderr) == bool(status)


def test_pictures_and_pages(lockstep):
    lockstep.write("a.amber", f"#!amber\n{PAINT}END\nRUN red DRAW_RECT POS 0 0 SIZE 4 4\n")
    lockstep("run", "a.amber", "-o", "a.png")
    picture = np.asarray(Image.open(lockstep.folder / "a.png"))
    assert (picture[:, :4, :3] == [255, 0, 0]).all() and not picture[:, 4:, :3].any()
    told = lockstep("explain", "a.amber", "--pixel", "1,1", "-o", "a.html").stdout
    assert "ends as (1, 0, 0, 1)" in told and "vec4(red, green" in told
    assert "vec4(red, green" in (lockstep.folder / "a.html").read_text()
