"""What OpenGL, WebGL and Shadertoy supply: their macros, and WebGL's zeros.

The macros are those of section 3.3 of GLSL 4.60, 3.5 of GLSL ES 3.00 and WebGL 1's extensions.
"""

# One device is enough

import json

import numpy as np

COVER = """
    #version 330 core
    void main() {
        gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
    }
"""


def colours(lockstep, shaders, vertex=COVER, **keys):
    """The pixel that each fragment shader draws, in which the simulator finds nothing unset."""
    lockstep.write("cover.vs", vertex)
    names = [f"image{i}" for i in range(len(shaders))]
    for name, text in zip(names, shaders):
        lockstep.write(f"{name}.fs", text)
    lockstep.write("lab.yaml", json.dumps({
        "size": [1, 1], "images": {name: {"format": "rgba32f"} for name in names},
        "passes": [{"draw": ["cover.vs", f"{name}.fs"], "vertices": 3, "target": name, **keys}
                   for name in names]}))
    assert lockstep.json("check", "lab.yaml")["hazards"] == []
    lockstep("run", "lab.yaml", *(f"--save={name}={name}.npy" for name in names))
    return [np.load(lockstep.folder / f"{name}.npy")[0, 0].tolist() for name in names]


ES = "GL_ES GL_FRAGMENT_PRECISION_HIGH"
CORE = "GL_FRAGMENT_PRECISION_HIGH GL_core_profile"
WEBGL_1 = ES + " GL_OES_standard_derivatives GL_EXT_shader_texture_lod GL_EXT_frag_depth"
MACROS = [*WEBGL_1.split(), "GL_core_profile", "GL_compatibility_profile", "GL_es_profile",
          "VULKAN", "GL_SPIRV", "HW_PERFORMANCE"]
LANGUAGES = {
    "": (100, WEBGL_1), "100": (100, WEBGL_1), "300 es": (300, ES),
    "110": (110, ""), "120": (120, ""), "130": (130, "GL_FRAGMENT_PRECISION_HIGH"),
    "150": (150, CORE), "330 core": (330, CORE), "420": (420, CORE), "460 core": (460, CORE),
    "330 compatibility": (330, CORE + " GL_compatibility_profile"),
    "Shadertoy": (300, ES + " HW_PERFORMANCE"),
}


def test_each_language_has_its_own_macros(lockstep):
    lockstep.write("macros.glsl", "const int defined_ones = 0\n" + "".join(
        f"#if defined({name}) && {name} == 1 || defined({name}) && {name} == 100\n"
        f"+ {1 << bit}\n#endif\n" for bit, name in enumerate(MACROS)) + ";\n")
    include = '#extension GL_GOOGLE_include_directive : enable\n#include "macros.glsl"\n'
    value = "vec4(__VERSION__, defined_ones, __LINE__, 1); }"
    got = colours(lockstep, [
        f"\n{include}void mainImage(out vec4 c, vec2 at) {{ c = {value}".replace("\n", "//\n", 1)
        if version == "Shadertoy" else
        f"{'#version' if version else '//'} {version}\n{include}"
        f"out vec4 c; void main() {{ c = {value}" for version in LANGUAGES])
    assert dict(zip(LANGUAGES, got)) == {
        name: [version, sum(1 << MACROS.index(macro) for macro in macros.split()), 4, 1]
        for name, (version, macros) in LANGUAGES.items()}


def test_a_macro_can_choose_between_the_apis(lockstep):
    either = """
        #ifdef VULKAN
        layout(push_constant) uniform Params { float value; };
        #define API 1
        #else
        uniform float value;
        #define API 2
        #endif
        layout(location = 0) out vec4 c;
        void main() { c = vec4(API, value, 0, 1); }"""
    desktop = """
        #version 300 es
        #if defined GL_ARB_gpu_shader5 || defined(GL_OES_standard_derivatives) || !defined GL_ES
        #error this is not WebGL 2
        #endif
        out highp vec4 c; void main() { c = vec4(1); }"""
    assert colours(lockstep, ["#version 330" + either, "#version 450 core" + either, desktop],
                   set={"value": 5}) == [[2, 5, 0, 1], [1, 5, 0, 1], [1, 1, 1, 1]]


def test_webgl_1s_extensions_work_where_their_macros_say(lockstep):
    lockstep.write("a.frag", """
        #extension GL_OES_standard_derivatives : require
        #extension GL_EXT_shader_texture_lod : require
        #extension GL_EXT_frag_depth : require
        precision mediump float;
        uniform sampler2D s;
        void main() {
            gl_FragDepthEXT = 0.5;
            gl_FragColor = vec4(texture2DLodEXT(s, vec2(0.25), 0.0).r,
                                texture2DGradEXT(s, vec2(0.75), vec2(0), vec2(0)).r,
                                dFdy(gl_FragCoord.y), 1);
        }""")
    np.save(lockstep.folder / "rows.npy", np.float32([[0.2], [0.6]]))
    lockstep("run", "a.frag", "--size", "1x1", "--load", "s=rows.npy", "--save", "screen=out.npy")
    np.testing.assert_allclose(np.load(lockstep.folder / "out.npy")[0, 0], [0.6, 0.2, 1, 1], 1e-6)


# Declarations, statements, and a value that is 0 if everything starts at zero.
ZEROS = [
    ("vec3 a, b = vec3(1), c[2]; struct S { float x, y[2]; } s; S t;", "",
     "a.x + c[1].z + s.y[1] + t.x"),
    ("struct In { mat2x3 m; bool on; }; struct Out { In parts[2]; uint n; };",
     "Out o; highp float[2] a, b; struct { int i; } unnamed[2];",
     "o.parts[1].m[1].z + float(o.parts[0].on) + float(o.n) + a[0] + b[1] + float(unnamed[1].i)"),
    ("", "float sum; for (int i; i < 3; i++) { float x, a[2]; sum += x + a[1]; x = a[1] = 1.; }",
     "sum"),
    ("float once() { vec2 v; v.y++; return v.y - 1.; }", "", "once() + once()"),
    ("void half_set(const in float k, out highp vec2 v, out float a[2], inout float kept);"
     "void half_set(const in float k, out highp vec2 v, out float a[2], inout float kept)"
     "{ v.x += k; if (k > 9.) a[1] = k; }",
     "vec2 v = vec2(5); float a[2], kept = 2.; a[1] = 5.; half_set(2., v, a, kept);",
     "v.x - kept + v.y + a[1]"),
    ("", "float sample; int k; switch (k) { case 0: float x; sample += x; } do k++; while (k < 2);"
     "if (k < 0) discard; else sample *= 2.;", "sample"),
    ("struct ray { vec3 o; }; struct hit { float t; }; void f(out hit hit) { hit.t += 1.; }"
     "void g(out hit h, float hit) { h.t += hit; }",
     "ray ray; hit a = hit(5.), b = a; f(a); g(b, 1.); hit hit[2][3];",
     "ray.o.x + a.t - b.t + hit[1][2].t"),
    ("", "float x = 3.; x = x; float y, z = y + x;", "z - 3."),
]


def test_webgls_variables_start_at_zero(lockstep):
    shaders = [text for above, body, zero in ZEROS for text in [
        f"{above}\nvoid mainImage(out vec4 O, vec2 I) {{ {body} O.g += 1. + {zero}; }}",
        f"#version 300 es\nprecision highp float; out vec4 O; {above}\n"
        f"void main() {{ {body} O.g += 1. + {zero}; }}"]]
    assert colours(lockstep, shaders) == [[0, 1, 0, 0]] * len(shaders)


def test_webgls_outputs_start_at_zero(lockstep):
    vertex = """
        attribute vec2 position;
        varying vec2 partly, never;
        void main() { partly.y += 2.0; gl_Position.xyw += vec3(position, 1); }"""
    fragment = ("precision mediump float; varying vec2 partly, never;\n"
                "void main() { gl_FragColor.rgb += vec3(partly + never, gl_FragCoord.z); }")
    assert colours(lockstep, [fragment], vertex,
                   mesh={"position": [[-1, -1], [3, -1], [-1, 3]]}) == [[0, 2, 0.5, 0]]


def test_an_output_may_be_declared_after_main(lockstep):
    assert colours(lockstep, ["#version 300 es\nvoid f(); void main() { f(); }"
                              "out vec4 c; void f() { c.r += .25; }"]) == [[0.25, 0, 0, 0]]


def test_later_keywords_are_names_in_webgl_1(lockstep):
    assert colours(lockstep, [
        "float readonly(float uvec2) { return uvec2; }\n"
        "void main() { float smooth = 1., layout = 2., uint = 3.;"
        "gl_FragColor = vec4(smooth, layout, uint, readonly(4.)); }"]) == [[1, 2, 3, 4]]


def test_desktop_opengl_leaves_a_variable_unset(lockstep):
    lockstep.write("a.fs", "#version 330\nout vec4 c;\nvoid main() { float x; c = vec4(x); }")
    found = lockstep.json("check", "a.fs", "--size", "1x1", status=1)["hazards"]
    assert [hazard["kind"] for hazard in found] == ["uninitialized"]
