"""What GLSL's own barriers and qualifiers order, with and without Vulkan's memory model.

With the pragma, the verdict is the appendix's on what GL_KHR_memory_scope_semantics maps them to.
Without it, what GLSL promises is sound, and what every GPU does anyway is a warning.
"""
# One device is enough

import re

import pytest
import yaml

from conftest import Lockstep

SOUND, WARNING, ERROR = set(), {"warning"}, {"error"}
HEAD = """#version 450
{pragma}
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require
layout(binding = 0) {qualifier} buffer X {{ uint x[]; }};
layout(binding = 1) {qualifier} buffer Alias {{ uint alias[]; }};
layout(binding = 2, r32ui) uniform {qualifier} uimage2D texels;
layout(binding = 3) buffer Count {{ uint count; }};
"""
KERNEL = """layout(binding = 4) buffer Y {{ uint y[]; }};
layout(local_size_x = 8) in;
shared uint s[8];
shared bool last;
void main() {{
    uint t = gl_LocalInvocationID.x, i = gl_GlobalInvocationID.x;
    {}
}}
"""


def swap(between, write="x[i] = i", read="x[i ^ 7]"):
    """Invocations of one workgroup read what others wrote. Subgroups have four."""
    return f"{write}; {between}; y[i] = {read};"


def swap_shared(between, mask=7):
    return swap(between, "s[t] = i", f"s[t ^ {mask}]")


def swap_texels(between):
    return swap(between, "imageStore(texels, ivec2(i, 0), uvec4(i))",
                "imageLoad(texels, ivec2(i ^ 7, 0)).x")


def hand_over(release, acquire, first="x[i] = i", then="y[i] = x[i ^ 8]"):
    """The second of two workgroups to count itself uses what the first left."""
    return f"""{first}; {release};
        if (t == 0) last = atomicAdd(count, 1) == 1;
        {acquire}; if (last) {then};"""


FENCE = "memoryBarrierBuffer()"
AROUND = f"{FENCE}; barrier(); {FENCE}"

# The qualifier, the kernel, and its verdicts without the pragma and with it
KERNELS = {
    "barrier() orders shared memory": ("", swap_shared("barrier()"), SOUND, SOUND),
    "a fence alone does not": ("", swap_shared("memoryBarrierShared()"), ERROR, ERROR),
    "subgroupBarrier() orders a subgroup": ("", swap_shared("subgroupBarrier()", 3), SOUND, SOUND),
    "and no more": ("", swap_shared("subgroupBarrier()"), ERROR, ERROR),
    "it names buffers": ("coherent", swap("subgroupBarrier()", read="x[i ^ 3]"), SOUND, SOUND),
    "barrier() does not": ("coherent", swap("barrier()"), ERROR, ERROR),
    "a fence on each side of it": ("coherent", swap(AROUND), SOUND, SOUND),
    "GLSL needs no fence after it": ("coherent", swap(f"{FENCE}; barrier()"), SOUND, ERROR),
    "but it needs one before": ("coherent", swap(f"barrier(); {FENCE}"), ERROR, ERROR),
    "memoryBarrier() names buffers": (
        "coherent", swap("memoryBarrier(); barrier(); groupMemoryBarrier()"), SOUND, SOUND),
    "and images": (
        "coherent", swap_texels("groupMemoryBarrier(); barrier(); memoryBarrier()"), SOUND, SOUND),
    "memoryBarrierImage() names images": (
        "coherent", swap_texels("memoryBarrierImage(); barrier(); memoryBarrierImage()"),
        SOUND, SOUND),
    "and no buffers": (
        "coherent", swap("memoryBarrierImage(); barrier(); memoryBarrierImage()"), ERROR, ERROR),
    "memoryBarrierBuffer() names no images": ("coherent", swap_texels(AROUND), ERROR, ERROR),
    "subgroupMemoryBarrier() stops at the subgroup": (
        "coherent", swap(f"subgroupMemoryBarrier(); barrier(); {FENCE}"), ERROR, ERROR),
    "volatile is coherent": ("volatile", swap(AROUND), SOUND, SOUND),

    "a workgroup's buffer lacks coherent": ("", swap(AROUND), WARNING, ERROR),
    "a subgroup's lacks coherent": ("", swap("subgroupBarrier()", read="x[i ^ 3]"), WARNING, ERROR),
    "an image lacks coherent": (
        "", swap_texels("memoryBarrier(); barrier(); memoryBarrier()"), WARNING, ERROR),
    "a read and then a write lack coherent": (
        "", hand_over(AROUND, AROUND, "y[i] = x[t]", "x[t] = i"), WARNING, ERROR),
    "coherent would not be enough": ("", swap("barrier()"), ERROR, ERROR),

    "fences and an atomic join workgroups": ("coherent", hand_over(AROUND, AROUND), SOUND, SOUND),
    "not without coherent": ("", hand_over(AROUND, AROUND), ERROR, ERROR),
    "groupMemoryBarrier() releases to no other": (
        "coherent", hand_over("groupMemoryBarrier(); barrier(); groupMemoryBarrier()", AROUND),
        ERROR, ERROR),
    "and acquires from no other": (
        "coherent", hand_over(AROUND, "groupMemoryBarrier(); barrier(); groupMemoryBarrier()"),
        ERROR, ERROR),
    "a barrier between the fences and the atomic": (
        "coherent", hand_over(f"{FENCE}; barrier()", AROUND), WARNING, ERROR),
    "a barrier between the atomic and the fences": (
        "coherent", hand_over(AROUND, f"barrier(); {FENCE}"), WARNING, ERROR),
    "the last workgroup resets the count": (
        "", "if (t == 0 && atomicAdd(count, 1) == 1) count = 0;", WARNING, ERROR),
    "the first one does": ("", "if (t == 0 && atomicAdd(count, 1) == 0) count = 0;", ERROR, ERROR),

    "all write one value": ("coherent", "x[0] = 1;", WARNING, ERROR),
    "each writes its own": ("coherent", "x[0] = i;", ERROR, ERROR),
    "one invocation and two bindings": ("coherent", "x[i] = i; y[i] = alias[i];", SOUND, ERROR),
    "two invocations and two bindings": (
        "coherent", swap(AROUND, read="alias[i ^ 7]"), WARNING, ERROR),
    "and the second also stores through the first binding": (
        "coherent", f"""for (uint k = 0; k < 2; k++) {{ if (t == k) x[i - t] = i; {AROUND}; }}
                        if (t == 1) alias[i - t] = i;""", WARNING, ERROR),
}

VERTEX = """layout(location = 0) flat out uint passed;
void main() {{
    uint v = gl_VertexIndex;
    {};
    passed = v;
    gl_Position = vec4(vec2(v % 3 & 1, v % 3 >> 1) * 4 - 1, 0, 1);
}}
"""
GEOMETRY = """layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) flat in uint given[];
layout(location = 0) flat out uint passed;
void main() {{
    uint got = given[0];
    {};
    for (int k = 0; k < 3; k++) {{
        passed = got;
        gl_Position = gl_in[k].gl_Position;
        EmitVertex();
    }}
}}
"""
FRAGMENT = """layout(location = 0) flat in uint passed;
layout(location = 0) out vec4 color;
void main() {{
    uint got = 0, pixel = uint(gl_FragCoord.y) * 2 + uint(gl_FragCoord.x);
    {};
    color = vec4(got);
}}
"""
PUBLISH = f"if (v == 0) {{ x[0] = 7; {FENCE}; atomicExchange(count, 1); }}"
CONSUME = f"if (atomicOr(count, 0) == 1) {{ {FENCE}; got = x[0]; }}"

# Two triangles cover the same four pixels. The pragma changes none of these verdicts.
DRAWS = {
    "an output is ordered before its input": ("", {"frag": "got = passed"}, SOUND),
    "a buffer is not, even from a fragment's own vertex": (
        "coherent", {"vert": "x[v] = v", "frag": "got = x[passed]"}, ERROR),
    "nor with a fence on each side": (
        "coherent", {"vert": f"x[v] = v; {FENCE}", "frag": f"{FENCE}; got = x[passed]"}, ERROR),
    "nor for the geometry shader": (
        "coherent", {"vert": "x[v] = v", "geom": "got = x[got]"}, ERROR),
    "nor from it": ("coherent", {"geom": "x[got] = 1", "frag": "got = x[passed]"}, ERROR),
    "a vertex's read races with a fragment's write": (
        "coherent", {"vert": "v += x[0] / 99", "frag": "if (pixel + passed == 0) x[0] = 1"}, ERROR),
    "images race too": (
        "coherent", {"vert": "imageStore(texels, ivec2(v, 0), uvec4(v))",
                     "frag": "got = imageLoad(texels, ivec2(passed, 0)).x"}, ERROR),
    "stages may read the same element": ("", {"vert": "v += x[0]", "frag": "got = x[0]"}, SOUND),
    "or write different ones": ("", {"vert": "x[v] = v", "frag": "x[8 + 2 * passed + pixel] = 1"},
                                SOUND),
    "their atomics are mutually ordered": (
        "", {"vert": "atomicAdd(count, 1)", "frag": "atomicAdd(count, 1)"}, SOUND),
    "but no subgroup spans two stages": (
        "", {"vert": "if (v == 0) atomicAdd(count, 1, gl_ScopeSubgroup, 0, 0)",
             "frag": "atomicAdd(count, 1)"}, ERROR),
    "fences and an atomic order two stages": (
        "coherent", {"vert": PUBLISH, "frag": CONSUME}, SOUND),
    "not without coherent": ("", {"vert": PUBLISH, "frag": CONSUME}, ERROR),
    "nor without the release": (
        "coherent", {"vert": PUBLISH.replace(FENCE, ""), "frag": CONSUME}, ERROR),
    "nor without the acquire": (
        "coherent", {"vert": PUBLISH, "frag": CONSUME.replace(FENCE, "")}, ERROR),
    "rasterization order does not order a pixel's stores": (
        "coherent", {"frag": "x[pixel] = passed"}, ERROR),
}
PRAGMAS = {"plain": "", "model": "#pragma use_vulkan_memory_model"}


@pytest.fixture(scope="module")
def labs(tmp_path_factory):
    """One lab for each form, in which each case is a pass with files that bear its number."""
    lockstep = Lockstep(tmp_path_factory.mktemp("glsl"))
    for form, pragma in PRAGMAS.items():
        def shader(file, qualifier, text):
            lockstep.write(f"{form}/{file}", HEAD.format(pragma=pragma, qualifier=qualifier) + text)
            return file

        passes = [{"compute": shader(f"kernel{number}.comp", qualifier, KERNEL.format(body)),
                   "groups": 2} for number, (qualifier, body, *_) in enumerate(KERNELS.values())]
        for number, (qualifier, bodies, _) in enumerate(DRAWS.values()):
            stages = {"vert": VERTEX, **({"geom": GEOMETRY} if "geom" in bodies else {}),
                      "frag": FRAGMENT}
            passes.append({"vertices": 6, "draw": [
                shader(f"draw{number}.{stage}", qualifier, text.format(bodies.get(stage, "")))
                for stage, text in stages.items()]})
        buffers = {"y": {"type": "u32", "count": 16}}
        for number, each in enumerate(passes):
            each["bind"] = {"x": f"x{number}", "alias": f"x{number}", "count": f"count{number}"}
            buffers[f"x{number}"] = {"type": "u32", "count": 32}
            buffers[f"count{number}"] = {"type": "u32", "count": 1}
        lockstep.write(f"{form}/lab.yaml", yaml.safe_dump({
            "size": [2, 2], "images": {"texels": {"size": [16, 1], "format": "r32u"}},
            "buffers": buffers, "passes": passes}))
    return lockstep


@pytest.fixture(scope="module")
def races(labs):
    reports = {form: labs.json("check", form, "--schedule", 0, "--warp-size", 4, status=1)
               for form in PRAGMAS}

    def of(form, name):
        hazards = [each for each in reports[form]["hazards"] if f"/{name}." in each["file"]]
        assert {each["kind"] for each in hazards} <= {"race"}, hazards
        return hazards
    return of


def severities(hazards):
    return {each["severity"] for each in hazards}


@pytest.mark.parametrize("case", KERNELS)
def test_kernel(races, case):
    plain, model = (races(form, f"kernel{list(KERNELS).index(case)}") for form in PRAGMAS)
    assert (severities(plain), severities(model)) == KERNELS[case][2:], (plain, model)
    if re.search("(lacks?|without) coherent", case):
        assert all("coherent" in each["message"].split("cure:")[1] for each in plain + model)


@pytest.mark.parametrize("case", DRAWS)
def test_draw(races, case):
    for form in PRAGMAS:
        hazards = races(form, f"draw{list(DRAWS).index(case)}")
        assert severities(hazards) == DRAWS[case][2], (form, hazards)
