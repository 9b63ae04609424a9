"""Work that just fits a limit runs, with validation silent. One step more is refused by the limit's
name, its value and the line, before a driver sees it. So is whatever cannot be bound or enabled."""
# One device is enough.

import json
import re

import pytest
import yaml

from conftest import ROOT

TRIANGLE = "gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1);"
COLOR = "layout(location = 0) out vec4 color;"
RESULT = "layout(binding = 60) buffer Result { vec4 result; };"


def shader(declarations="", body="", extension=None):
    """The declarations are on line 3, and the body on line 4."""
    needs = f"#extension {extension} : require" if extension else ""
    return f"#version 460\n{needs}\n{declarations}\nvoid main() {{ {body} }}\n"


def compute(declarations="", body="", extension=None, size="local_size_x = 1", **keys):
    text = shader(f"layout({size}) in; {RESULT} {declarations}", body, extension)
    return {"k.comp": text}, {"compute": "k.comp", **(keys or {"threads": 1})}


def draw(vertex=("", ""), fragment=(COLOR, "color = vec4(1);"), geometry=None, **keys):
    files = {"a.vert": shader(vertex[0], TRIANGLE + vertex[1], *vertex[2:])}
    if geometry:
        files["a.geom"] = shader(*geometry)
    files["a.frag"] = shader(*fragment)
    return files, {"draw": list(files), "vertices": 3, **keys}


def each(count, text, between=" "):
    return between.join(text.replace("#", str(i)) for i in range(count))


def many(declaration, use):
    """A kernel with n of something, beside the one buffer of its result."""
    return lambda n: compute(each(n, declaration), f"result = {each(n, use, ' + ')};")


def uniform_blocks(n):
    blocks = each(n, "layout(binding = #) uniform U# { float u#; };")
    return compute(blocks, f"result = vec4({each(n, 'u#', ' + ')});", threads=1,
                   set={f"u{i}": 1 for i in range(n)})


def emitter(vertices=3, declarations="", body="", layout=""):
    return (f"layout(triangles{layout}) in; layout(triangle_strip, max_vertices = {vertices}) out; "
            + declarations,
            f"for (int i = 0; i < 3; i++) {{ gl_Position = gl_in[i].gl_Position; {body}"
            " EmitVertex(); }")


def outputs(components):
    """With gl_Position's four. The last location decides, whatever lies before it."""
    location, rest = divmod(components - 5, 4)
    kind = ["float", "vec2", "vec3", "vec4"][rest]
    return (f"out gl_PerVertex {{ vec4 gl_Position; }}; "
            f"layout(location = {location}) out {kind} last;", f"last = {kind}(1);")


def targets(n):
    return draw(fragment=(each(n, "layout(location = #) out vec4 c#;"), each(n, "c# = vec4(1);")),
                target=[f"t{i}" for i in range(n)])


def output_resources(n):
    return draw(fragment=(COLOR + each(n - 1, "layout(binding = #) buffer B# { float b#; };"),
                          "color = vec4(1);" + each(n - 1, "b# = 1;")))


def distances(n):
    return draw((f"out float gl_ClipDistance[4]; out float gl_CullDistance[{n - 4}];",
                 each(4, "gl_ClipDistance[#] = 1;") + each(n - 4, "gl_CullDistance[#] = 1;")))


def gather(n):
    return compute("layout(binding = 0) uniform sampler2D t0;",
                   f"result = textureGatherOffset(t0, vec2(0), ivec2(0, {n}));")


def second_color(n):
    blend = {"color": {"src": "one", "dst": "src1_color"}}
    return draw(fragment=(each(n, "layout(location = #) out vec4 c#;") +
                          "layout(location = 0, index = 1) out vec4 second;",
                          each(n, "c# = vec4(1);") + "second = vec4(1);"), blend=blend)


def sized(axis):
    return lambda n: compute(size=f"local_size_{axis}_id = 0", groups=1,
                             set={f"local_size_{axis}": n})


# Vulkan's name: the work for a figure, the least that Vulkan requires, the simulator's figure if
# work can reach it, and the place.
LIMITS = {
    "maxPerStageDescriptorStorageBuffers": (
        lambda n: many("layout(binding = #) buffer B# { vec4 b#; };", "b#")(n - 1),
        4, None, "k.comp:3"),
    "maxPerStageDescriptorSamplers": (
        many("layout(binding = #) uniform sampler2D t#;", "texelFetch(t#, ivec2(0), 0)"),
        16, None, "k.comp:3"),
    "maxPerStageDescriptorStorageImages": (
        many("layout(binding = #, rgba8) uniform image2D t#;", "imageLoad(t#, ivec2(0))"),
        4, None, "k.comp:3"),
    "maxDescriptorSetUniformBuffersDynamic": (uniform_blocks, 8, 15, "k.comp:3"),
    "maxBoundDescriptorSets": (
        lambda n: compute(f"layout(set = {n - 1}, binding = 0) buffer B {{ vec4 b; }};",
                          "result = b;"), 4, None, "k.comp:3"),
    "maxVertexOutputComponents": (lambda n: draw(outputs(n)), 64, 128, "a.vert:3"),
    "maxGeometryOutputComponents": (
        lambda n: draw(geometry=emitter(3, *outputs(n))), 64, 128, "a.geom:3"),
    "maxGeometryTotalOutputComponents": (
        lambda n: draw(geometry=emitter(-(-n // 8), *outputs(8))), 1024, 1024, "a.geom:3"),
    "maxGeometryShaderInvocations": (
        lambda n: draw(geometry=emitter(layout=f", invocations = {n}")), 32, 32, "a.geom:3"),
    "maxFragmentOutputAttachments": (targets, 4, None, "a.frag:3"),
    "maxFragmentDualSrcAttachments": (second_color, 1, 1, "a.frag:3"),
    "maxFragmentCombinedOutputResources": (output_resources, 4, None, "a.frag:3"),
    "maxCombinedClipAndCullDistances": (distances, 8, 8, "a.vert:3"),
    "maxTexelGatherOffset": (gather, 7, 31, "k.comp:4"),
    "minTexelGatherOffset": (gather, -8, -32, "k.comp:4"),
    "maxComputeWorkGroupSize": (sized("z"), 64, 64, "k.comp:3"),
    "maxComputeSharedMemorySize": (
        lambda n: compute(f"shared float s[{-(-n // 4)}];", "s[0] = 1; result = vec4(s[0]);"),
        16384, 49152, "k.comp:3"),
    "maxComputeWorkGroupCount": (lambda n: compute(groups=[1, n]), 65535, 65535, "lab.yaml"),
}


def write_lab(lockstep, folder, work):
    files, only_pass = work
    for name, text in files.items():
        lockstep.write(f"{folder}/{name}", text)
    images = sorted(set(re.findall(r"\bt\d+\b", str(work))))
    buffers = re.findall(r"buffer (\w+) { (\w+)", str(work))
    lab = {"size": [4, 4], "images": {name: {} for name in images}, "passes": [only_pass],
           "buffers": {name: {"count": 4, "type": "f64" if kind == "double" else "f32"}
                       for name, kind in buffers}}
    lockstep.write(f"{folder}/lab.yaml", yaml.safe_dump(lab))


def run_all(lockstep, works, *options, env=None):
    """The error of each, or None, from one process."""
    for name, work in works.items():
        write_lab(lockstep, name, work)
    done = lockstep("test", *works, "--json", *options, env=env, status=None)
    labs = json.loads(done.stdout)["labs"]
    assert all(lab["passes"] for lab in labs if "error" not in lab)
    return {name: lab.get("error") for name, lab in zip(works, labs, strict=True)}


def place_of(error):
    name = error["file"].split("/")[-1]
    return name if name == "lab.yaml" else f"{name}:{error['line']}"


@pytest.mark.parametrize("device", ["Other", "sim"])
def test_each_limit_is_exact(lockstep, other_device, device):
    figures = {name: row[1 + (device == "sim")] for name, row in LIMITS.items()
               if row[1 + (device == "sim")]}
    works = {}
    for name, figure in figures.items():
        works[f"at-{name}"] = LIMITS[name][0](figure)
        works[f"past-{name}"] = LIMITS[name][0](figure + (1 if figure > 0 else -1))
    errors = run_all(lockstep, works, "--device", device, env=other_device("least-limits"))
    for name, figure in figures.items():
        assert errors[f"at-{name}"] is None
        error = errors[f"past-{name}"]
        assert error and f"{figure} ({name})" in error["message"], (name, error)
        assert place_of(error) == LIMITS[name][3], name


@pytest.mark.parametrize("name, figure, declaration, resource, kind", [
    ("maxImageDimension3D", 256, "image3D", "IMAGE r FORMAT R32_SFLOAT DIM_3D WIDTH 1 HEIGHT 1 "
     "DEPTH {} FILL 0", "storage_image"),
    ("maxTexelBufferElements", 65536, "imageBuffer", "BUFFER r DATA_TYPE R32_SFLOAT SIZE {} FILL 0",
     "storage_texel_buffer")])
def test_limits_that_only_a_script_can_reach(lockstep, other_device, name, figure, declaration,
                                             resource, kind):
    kernel = shader(f"layout(binding = 0, r32f) uniform {declaration} r;",
                    f"imageStore(r, {'ivec3(0)' if '3D' in name else 0}, vec4(1));")
    for size in figure, figure + 1:
        lockstep.write(f"{size}.amber", f"#!amber\nSHADER compute k GLSL\n{kernel}END\n"
                       f"{resource.format(size)}\nPIPELINE compute p\nATTACH k\n"
                       f"BIND BUFFER r AS {kind} DESCRIPTOR_SET 0 BINDING 0\nEND\nRUN p 1 1 1\n")
    fits, past = lockstep.json("test", f"{figure}.amber", f"{figure + 1}.amber", "--device",
                               "Other", env=other_device("least-limits"))["labs"]
    assert "error" not in fits and f"{figure} ({name})" in past["error"]["message"]


def test_uniform_blocks_are_counted_over_all_stages(lockstep, other_device):
    """Ten fit each stage. Some lavapipes take twenty in all, and validation knows which."""
    work = draw((each(10, "layout(binding = #) uniform U# { float u#; };"),
                 each(10, "gl_Position.z += u#;")),
                (COLOR + each(10, "layout(set = 1, binding = #) uniform V# { float v#; };"),
                 f"color = vec4({each(10, 'v#', ' + ')});"),
                set={f"{letter}{i}": 0 for letter in "uv" for i in range(10)})
    for device in "Other", "sim":
        errors = run_all(lockstep, {"fits": draw(), "many": work}, "--device", device,
                         env=other_device(""))
    assert "this pipeline uses 20 uniform blocks" in errors["many"]["message"]


# The work, and the words of its refusal.
REFUSED = {
    "input-attachment": (
        draw(fragment=(COLOR + "layout(input_attachment_index = 0, binding = 0) uniform "
                       "subpassInput t0;", "color = subpassLoad(t0);")), "input attachments"),
    "several-viewports": (draw(geometry=emitter(3, "", "gl_ViewportIndex = 5;")), "MultiViewport"),
    "acceleration-structure": (
        compute("layout(binding = 0) uniform accelerationStructureEXT scene;",
                "rayQueryEXT q; rayQueryInitializeEXT(q, scene, 0, 255, vec3(0), 0, vec3(1), 1);",
                "GL_EXT_ray_query"), "acceleration structures"),
    "unsized-bindings": (
        compute("layout(binding = 0) uniform sampler2D t0[];",
                "result = texelFetch(t0[gl_GlobalInvocationID.x], ivec2(0), 0);",
                "GL_EXT_nonuniform_qualifier"), "an array of bindings needs a size"),
    "cooperative-matrix": (
        compute(body="fcoopmatNV<32, 3, 16, 8> m = fcoopmatNV<32, 3, 16, 8>(1); result.x = m[0];",
                extension="GL_NV_cooperative_matrix"), "SPV_NV_cooperative_matrix"),
    "texel-buffer": (
        compute("layout(binding = 0) uniform samplerBuffer texels;",
                "result = texelFetch(texels, 0);"), "cannot bind a buffer of texels"),
    "stencil-export": (
        draw(fragment=(COLOR, "color = vec4(1); gl_FragStencilRefARB = 1;",
                       "GL_ARB_shader_stencil_export")), "StencilExportEXT"),
    "shading-rate": (
        draw(("", "gl_PrimitiveShadingRateEXT = 5;", "GL_EXT_fragment_shading_rate")),
        "FragmentShadingRateKHR"),
    "vendor-functions": (
        compute(body="result = min3(result, result.yzwx, result.zwxy);",
                extension="GL_AMD_shader_trinary_minmax"), "SPV_AMD_shader_trinary_minmax"),
    "longer-outputs": (
        draw(("layout(constant_id = 0) const int N = 1; layout(location = 0) out vec4 v[N];",
              "v[0] = vec4(1);"), set={"N": 40}), "(maxVertexOutputComponents)"),
    "far-interpolation": (
        draw(("layout(location = 0) out vec4 v;", "v = vec4(1);"),
             (COLOR + "layout(location = 0) in vec4 v;",
              "color = interpolateAtOffset(v, vec2(0, -9));")), "(minInterpolationOffset)"),
    "long-sample-mask": (  # we name maxSampleMaskWords, unless glslang refuses gl_SampleMask first
        draw(fragment=(COLOR, "color = vec4(1); gl_SampleMask[1] = 1;")), "SampleMask"),
}


@pytest.mark.parametrize("device", ["Other", "sim"])
def test_what_no_device_is_given_is_refused_by_name(lockstep, other_device, device):
    works = {name: row[0] for name, row in REFUSED.items()}
    errors = run_all(lockstep, works, "--device", device, env=other_device(""))
    for name, (_, words) in REFUSED.items():
        assert errors[name] and words in errors[name]["message"], (name, errors[name])


def test_features_that_one_instruction_needs_are_asked_for(lockstep, other_device):
    errors = run_all(lockstep, {
        "vote": draw(("", "gl_Position.z = float(subgroupAny(gl_VertexIndex > 5));",
                      "GL_KHR_shader_subgroup_vote")),
        "swap": compute("layout(binding = 0) buffer B { double d; };", "atomicExchange(d, 1.0lf);",
                        "GL_EXT_shader_atomic_float"),
        "flush": compute("spirv_execution_mode(capabilities = [4465], 4460, 64);",
                         extension="GL_EXT_spirv_intrinsics"),
    }, "--device", "Other", env=other_device("least-limits"))
    assert "lacks shaderDenormFlushToZeroFloat64" in errors.pop("flush")["message"]
    assert "lacks subgroup operations in the stage vertex" in errors["vote"]["message"]
    assert "lacks shaderBufferFloat64Atomics" in errors["swap"]["message"]
    assert [place_of(error) for error in errors.values()] == ["a.vert:4", "k.comp:4"]


def test_what_a_portability_subset_lacks_is_refused_and_the_rest_enabled(lockstep, other_device):
    varying = "layout(location = 0) out vec4 v;", "v = vec4(1); gl_PointSize = 1;"
    works = {
        "triangleFans": draw(topology="triangle_fan"),
        "pointPolygons": draw(varying, polygon="point"),
        "constantAlphaColorBlendFactors": draw(blend={"color": {"src": "constant_alpha"}}),
        "separateStencilMaskRef": draw(stencil={"reference": 1, "back": {"reference": 2}}),
        "shaderSampleRateInterpolationFunctions": draw(
            varying, (COLOR + "layout(location = 0) in vec4 v;",
                      "color = interpolateAtCentroid(v);")),
    }
    errors = run_all(lockstep, works, "--device", "Other", env=other_device("portable"))
    assert errors == dict.fromkeys(works)
    errors = run_all(lockstep, works, "--device", "Other", env=other_device("bare-subset"))
    assert all(name in error["message"] for name, error in errors.items()), errors


def test_work_that_no_gpu_can_run_gets_no_clean_bill(lockstep):
    write_lab(lockstep, "lab", LIMITS["maxGeometryTotalOutputComponents"][0](2000))
    said = lockstep("check", "lab", status=3).stderr
    assert "250 vertices of 8 components each make 2000" in said


def test_work_that_no_gpu_can_run_gets_no_marks(lockstep):
    """The solution, with room for more vertices than any device has."""
    solution = (ROOT / "assets/course/geometry/solution/shatter.geom").read_text()
    lockstep.write("mine/shatter.geom", solution.replace("max_vertices = 9", "max_vertices = 200"))
    marked, = lockstep.json("grade", "course/geometry", "mine", status=None)["submissions"]
    assert marked["score"] == 0 and "maxGeometryTotalOutputComponents" in json.dumps(marked)
