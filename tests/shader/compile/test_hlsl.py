"""HLSL, against NumPy, its GLSL twin, and what Direct3D defines."""

import subprocess

import numpy as np
import pytest
from conftest import SANITIZED, WARP_SIZE
from PIL import Image


def saved(lockstep, names, *arguments):
    lockstep("run", *arguments, *(f"--save={name}={name}.npy" for name in names))
    return [np.load(lockstep.folder / f"{name}.npy") for name in names]


def load(lockstep, **arrays):
    for name, values in arrays.items():
        np.save(lockstep.folder / f"{name}-in.npy", values)
    return [f"--load={name}={name}-in.npy" for name in arrays]


def test_every_kind_of_buffer_has_a_binding_of_its_own(lockstep):
    lockstep.write("k.hlsl", """
        struct Body { float3 place; float mass; };
        struct Scale { float by; };
        cbuffer Params : register(b0) { float a; uint n; };
        ConstantBuffer<Scale> scale : register(b0, space9);
        float bias;
        StructuredBuffer<float> x : register(t0);
        ByteAddressBuffer raw : register(t1);
        RWStructuredBuffer<float> y : register(u0);
        RWStructuredBuffer<float> z : register(u1);
        RWStructuredBuffer<Body> bodies;
        RWByteAddressBuffer sum;
        [numthreads(4, 1, 1)]
        void CSMain(uint3 id : SV_DispatchThreadID) {
            if (id.x >= n) return;
            y[id.x] = a * x[id.x] + bias;
            z[id.x] = scale.by * asfloat(raw.Load(4 * id.x));
            bodies[id.x].mass = id.x;
            uint before;
            sum.InterlockedAdd(4, id.x, before);
        }""")
    x = np.arange(8, dtype=np.float32)
    y, z, mass, total = saved(lockstep, ["y", "z", "bodies.mass", "sum"], "k.hlsl", "--threads", 8,
                              *load(lockstep, x=x, raw=(x + 0.5).view(np.uint32)),
                              "--set=a=2", "--set=n=6", "--set=bias=1", "--set=by=3")
    assert np.array_equal([y, z, mass], np.array([2 * x + 1, 3 * x + 1.5, x]) * (x < 6))
    assert total[1] == 15


def test_a_buffer_of_float3_is_packed(lockstep):
    lockstep.write("k.hlsl", "RWStructuredBuffer<float3> y;\n[numthreads(4, 1, 1)]\n"
                             "void main(uint t : SV_GroupIndex) { y[t] = y[t].zxy; }")
    y = np.arange(12, dtype=np.float32).reshape(4, 3)
    assert np.array_equal(saved(lockstep, ["y"], "k.hlsl", "--threads", 4, *load(lockstep, y=y))[0],
                          y[:, [2, 0, 1]])


def test_a_stride_counts_no_padding(lockstep):
    lockstep.write("k.hlsl", """
        struct Body { float3 place, speed; float2 more[2]; };
        StructuredBuffer<Body> bodies; StructuredBuffer<float3> points; RWStructuredBuffer<uint> y;
        [numthreads(1, 1, 1)] void main(uint t : SV_GroupIndex) {
            uint n, stride = 0, sizes[2];
            bodies.GetDimensions(sizes[0], sizes[min(1, 2)]); y[0] = sizes[1];
            if (t == 0) points.GetDimensions(n, stride);
            y[1] = stride, y[2] = n;
        }""")
    given = load(lockstep, points=np.zeros((5, 3), "f4"), y=np.zeros(3, "u4"))
    assert saved(lockstep, ["y"], "k.hlsl", "--threads", 1, *given)[0].tolist() == [40, 12, 5]


def test_counters(lockstep):
    lockstep.write("k.hlsl", """
        ConsumeStructuredBuffer<uint> work;
        AppendStructuredBuffer<uint> odd;
        RWStructuredBuffer<uint> even;
        [numthreads(8, 1, 1)] void main() {
            uint item = work.Consume();
            if (item % 2) odd.Append(item); else even[even.IncrementCounter()] = item;
        }""")
    work = np.array([2, 3, 5, 7, 8, 11, 13, 14], np.uint32)
    odd, even, *counts = saved(lockstep, ["odd", "even", "work_count", "odd_count", "even_count"],
                               "k.hlsl", "--threads", 8,
                               *load(lockstep, work=work, work_count=np.uint32([8])))
    assert [int(count.ravel()[0]) for count in counts] == [0, 5, 3]
    assert sorted(odd[:5]) == [3, 5, 7, 11, 13] and sorted(even[:3]) == [2, 8, 14]


X = np.array([-7.5, 2.5, -0.5, 3.25], np.float32)
K = np.arange(1, 5)
EXPRESSIONS = {
    "fmod(v, 2.0)": np.fmod(X, 2), "v % -2.0": np.fmod(X, -2), "round(v)": np.round(X),
    "frac(v)": X - np.floor(X), "saturate(v)": np.clip(X, 0, 1), "lerp(1, 3, v)": 1 + 2 * X,
    "rcp(v)": 1 / X, "mad(v, 2.0, 1.0)": 2 * X + 1, "sign(v)": np.sign(X),
    "firstbithigh(k)": [0, 1, 1, 2], "countbits(k)": [1, 1, 2, 1], "log10(float(k))": np.log10(K),
    "f16tof32(f32tof16(v))": X, "atan2(v, 1.0)": np.arctan(X), "step(0.0, v)": X >= 0,
    "WaveActiveSum(k)": [10] * 4, "WaveActiveMax(v)": [3.25] * 4,
    "WavePrefixSum(k)": [0, 1, 3, 6], "WavePrefixSum(v)": [0, -7.5, -5, -5.5],
    "WavePrefixProduct(k)": [1, 1, 2, 6], "WavePrefixCountBits(v > 0)": [0, 0, 1, 1],
    "WaveActiveCountBits(v > 0)": [2] * 4, "WaveActiveBallot(v > 0).x": [10] * 4,
    "WaveReadLaneAt(v, 3 - t)": X[::-1], "WaveReadLaneFirst(v)": [X[0]] * 4,
    "WaveIsFirstLane()": [1, 0, 0, 0], "WaveGetLaneIndex()": K - 1,
    "WaveActiveAnyTrue(k == 2)": [1] * 4, "WaveActiveAllEqual(k)": [0] * 4,
    "mul(m, float3(v, 1, 0)).y": 2 * X + 4, "mul(r, float3(v, 1, 0)).y": 2 * X + 4,
    "m[0][2]": [5] * 4,
}


def test_intrinsics_and_matrices(lockstep):
    if int(WARP_SIZE or 4) < 4:
        pytest.skip("the four invocations must be one wave")
    lockstep.write("k.hlsl", """
        StructuredBuffer<float> x;
        RWStructuredBuffer<float> y;
        cbuffer C { float2x3 m; row_major float2x3 r; };
        [numthreads(4, 1, 1)] void main(uint t : SV_GroupIndex) {
            float v = x[t];
            uint k = t + 1;
        """ + "".join(f"y[{4 * i} + t] = {e};\n" for i, e in enumerate(EXPRESSIONS)) + "}")
    y, = saved(lockstep, ["y"], "k.hlsl", "--threads", 4, "--set=m=1,2,3,4,5,6",
               "--set=r=1,2,3,4,5,6", *load(lockstep, x=X, y=np.zeros(4 * len(EXPRESSIONS), "f4")))
    wrong = {text: got for (text, right), got in zip(EXPRESSIONS.items(), y.reshape(-1, 4))
             if not np.allclose(got, right, rtol=1e-4, atol=1e-5)}
    assert not wrong


A, B = np.array([[1, 2], [3, 4]]), np.array([[5, 6], [7, 9]])
MATRICES = {
    "m = a * b": A * B, "m = mul(a, b)": A @ B, "m *= b": A * B, "m = 2 * a * b": 2 * A * B,
    "m = mul(a * b, a) * mul(b, a)": ((A * B) @ A) * (B @ A), "m *= mul(a, b)": A * (A @ B),
    "m *= product(a, b)": A * (A @ B), "m = BOTH(a, b)": A * B + A @ B,
    "m = product(product(a, b), b)": A @ B @ B, "m = mul(a,\nb) *\nb": (A @ B) * B,
    "m[0] *= mul(b, a[1])": [A[0] * (B @ A[1]), A[1]], "m = A * B": A * B, "m = mul(A, B)": A @ B,
    "m = float2x2(1, 2, 3, 4) * (float2x2)3": 3 * A, "m = pair.first * pair.second": A * B,
    "m = SQUARES": A * A, "m = mul(a, b) * B": (A @ B) * B, "m = mul(A, a * B)": A @ (A * B),
    "m[0] = mul(float3(b[0], 8), a)": [B[0] @ A, A[1]], "m = mul(2, a) * mul(b, 3)": 6 * A * B,
    "m = (float2x2)(-2) + (float2x2)SEVEN": [5] * 4,
    "m = (float2x2)(1 + 2 * (SEVEN - TWO))": [11] * 4, "m = (float2x2)(int)2.5 + a": A + 2,
    "m = (float2x2)max(1, TWO) + (float2x2)true": [3] * 4, "m = (float2x2)(2 * a)": 2 * A,
}


def test_a_star_multiplies_elements_and_mul_multiplies_matrices(lockstep):
    lockstep.write("m.hlsli", "#define BOTH(a, b) a * b + mul(a, b)\n"
                              "float2x2 product(float2x2 a, float2x2 b) { return mul(a, b); }")
    lockstep.write("k.hlsl", """
        #include "m.hlsli"
        RWStructuredBuffer<float4> y;
        float2x2 a, b;
        struct Pair { float2x2 first, second; };
        static const float2x2 A = {1, 2, 3, 4}, B = {5, 6, 7, 9}, SQUARES = A * A;
        static const int SEVEN = 7, TWO = 2;
        static const Pair pair = {A, B};
        [numthreads(1, 1, 1)] void main() {
            float2x2 m;
        """ + "".join(f"m = a; {e}; y[{i}] = float4(m[0], m[1]);\n"
                      for i, e in enumerate(MATRICES)) + "}")
    y, = saved(lockstep, ["y"], "k.hlsl", "--threads", 1, "--set=a=1,3,2,4", "--set=b=5,7,6,9",
               *load(lockstep, y=np.zeros((len(MATRICES), 4), "f4")))
    assert dict(zip(MATRICES, y.tolist())) == {e: np.ravel(m).tolist() for e, m in MATRICES.items()}


@pytest.mark.parametrize("product", ["v * m", "m * v", "(wide * m)[0].xy", "(wide * wide)[0].xy"])
def test_a_star_that_cannot_multiply_elements_is_refused(lockstep, product):
    lockstep.write("k.hlsl", "RWStructuredBuffer<float2> y; float2 v; float2x2 m; float2x3 wide;\n"
                   f"[numthreads(1, 1, 1)] void main() {{ y[0] = mul(m, v);\ny[1] = {product}; }}")
    said = lockstep("check", "k.hlsl", "--threads", 1, status=2).stderr
    assert "k.hlsl:3" in said and "mul(a, b)" in said


def test_mul_costs_one_instruction(lockstep):
    counts = []
    for call in "mul(mul(y[t].xy, m), m).x", "mul(y[t].xy, m).x":
        lockstep.write("k.hlsl", "RWStructuredBuffer<float4> y; static float2x2 m = {1, 2, 3, 4};"
                       "[numthreads(1, 1, 1)] void main(uint t : SV_GroupIndex) {"
                       f"y[t] = {call}; }}")
        found = lockstep.json("check", "k.hlsl", "--threads", 1)
        counts.append(found["passes"][0]["counters"]["warp_instructions"])
    assert counts[0] == counts[1] + 1


def test_sign_is_an_int(lockstep):
    lockstep.write("k.hlsl", """
        StructuredBuffer<float> x;
        RWStructuredBuffer<int4> y;
        RWByteAddressBuffer raw;
        [numthreads(4, 1, 1)] void main(uint t : SV_GroupIndex) {
            y[t] = int4(asint(sign(x[t])), 2 * (sign(x[t].xxx).z / 2),
                        sign(t << 30), sign(1 - (int)t));
            raw.Store(4 * t, sign(x[t]));
        }""")
    y, raw = saved(lockstep, ["y", "raw"], "k.hlsl", "--threads", 4,
                   *load(lockstep, x=np.float32([-7.5, -0.0, 0, 0.25])))
    assert y.T.tolist() == [[-1, 0, 0, 1], [0] * 4, [0, 1, 1, 1], [1, 0, -1, -1]]
    assert raw[:4].tolist() == [2**32 - 1, 0, 0, 1]


def test_findings_keep_their_lines_beside_mul_and_sign(lockstep):
    lockstep.write("m.hlsli", "float2x2 m;\nfloat2 f(float2 v) {\n return mul(m, v);\n}\n")
    lockstep.write("k.hlsl", """#include "m.hlsli"
        StructuredBuffer<float2> x; RWStructuredBuffer<float2> y;
        [numthreads(1, 1, 1)] void main(uint t : SV_GroupIndex) {
            float2 v = sign(mul(m, x[t]));
            y[t + 1] = v;
            if (t)
                y[t] = f(mul(m, v));
        }""")
    found = lockstep.json("check", "k.hlsl", "--threads", 1, "--set=m=1,2,3,4", status=1)
    assert [each["line"] for each in found["hazards"]] == [5]
    assert sorted((each["file"][-5:], each["line"]) for each in found["unreached"]) == [
        (".hlsl", 7), ("hlsli", 3)]


def test_interlocked_on_shared_memory(lockstep):
    lockstep.write("k.hlsl", """
        RWStructuredBuffer<int> y;
        groupshared int s[6];
        [numthreads(8, 1, 1)] void main(uint t : SV_GroupIndex) {
            if (t < 6) s[t] = 0;
            GroupMemoryBarrierWithGroupSync();
            int v = int(t) - 3, was;
            InterlockedAdd(s[0], v);
            InterlockedMin(s[1], v);
            InterlockedMax(s[2], v);
            InterlockedOr(s[3], 1 << t);
            InterlockedCompareExchange(s[4], 0, 9, was);
            if (was == 0) InterlockedAdd(s[5], 1);
            GroupMemoryBarrierWithGroupSync();
            if (t < 6) y[t] = s[t];
        }""")
    assert list(saved(lockstep, ["y"], "k.hlsl", "--threads", 8)[0][:6]) == [4, -3, 4, 255, 9, 1]


@pytest.mark.parametrize("memory, barrier, races", [
    ("s", "", True),
    ("s", "GroupMemoryBarrier();", True),
    ("s", "GroupMemoryBarrierWithGroupSync();", False),
    ("s", "DeviceMemoryBarrierWithGroupSync();", True),
    ("s", "AllMemoryBarrierWithGroupSync();", False),
    ("g", "GroupMemoryBarrierWithGroupSync();", True),
    ("g", "DeviceMemoryBarrier();", True),
    ("g", "DeviceMemoryBarrierWithGroupSync();", False),
    ("g", "AllMemoryBarrierWithGroupSync();", False),
])
def test_each_barrier_orders_its_own_memory(lockstep, memory, barrier, races):
    lockstep.write("a.hlsl", f"""
        RWStructuredBuffer<uint> y; globallycoherent RWStructuredBuffer<uint> g;
        groupshared uint s[64]; [numthreads(64, 1, 1)] void main(uint t : SV_GroupIndex) {{
          {memory}[t] = t; {barrier}
          y[t] = {memory}[63 - t];
        }}""")
    said = lockstep("check", "a.hlsl", "--threads", 64, status=int(races)).stderr
    assert (f"race on {memory}[" in said and "line 3" in said and "line 4" in said
            if races else not said)
    assert not races or ("WithGroupSync()" in said.split("hint:")[1] and "barrier()" not in said)


@pytest.mark.parametrize("declarations, is_sound", [
    ("RWStructuredBuffer<uint> y; globallycoherent RWStructuredBuffer<uint> g;", True),
    ("globallycoherent RWStructuredBuffer<uint> y; RWStructuredBuffer<uint> g;", False),
])
def test_coherence_is_each_buffers_own(lockstep, declarations, is_sound):
    lockstep.write("a.hlsl", declarations + """
        RWStructuredBuffer<int> done;
        [numthreads(1, 1, 1)] void main(uint3 group : SV_GroupID) {
            g[group.x] = 1;
            DeviceMemoryBarrier();
            int before;
            InterlockedAdd(done[0], 1, before);
            DeviceMemoryBarrier();
            if (before == 1) y[0] = g[0] + g[1];
        }""")
    said = lockstep("check", "a.hlsl", "--threads", 2, status=int(not is_sound)).stderr
    assert not said if is_sound else "declare it `globallycoherent`" in said


SHARED = """
    struct In { float3 p : POSITION; float2 uv : TEXCOORD0; float3 normal : NORMAL; };
    struct Out { float4 clip : SV_Position; float2 a : TEXCOORD0; float3 b : NORMAL; };
    """
VERTEX = """
    cbuffer Camera : register(b0) { float4x4 model, view, projection; };
    Out place(In v) {
        Out o = {mul(projection, mul(view, mul(model, float4(v.p, 1)))), v.uv, v.normal};
        return o;
    }
    Out VSMain(In v) { return place(v); }
    """
PIXEL = """
    cbuffer Look : register(b0) { float gain; };
    Texture2D picture : register(t0);
    SamplerState smooth : register(s0);
    float4 PSMain(float3 n : Normal0, float2 at : TEXCOORD) : SV_Target {
        return float4(picture.Sample(smooth, at).rg, gain * n.y, 1);
    }
    """


def picture(lockstep, *files):
    lockstep("run", *files, "t.png", "--set", "gain=0.5", "--size", "32x32", "-o", "out.png")
    return np.asarray(Image.open(lockstep.folder / "out.png")).astype(int)


def test_a_draw_gives_the_picture_of_its_glsl_twin(lockstep):
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (4, 4, 3), np.uint8)).save(
        lockstep.folder / "t.png")
    lockstep.write("a.vert", """#version 450
        layout(binding = 0) uniform C { mat4 model, view, projection; };
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec2 uv;
        layout(location = 2) in vec3 normal;
        layout(location = 0) out vec3 n;
        layout(location = 1) out vec2 at;
        void main() {
            gl_Position = projection * (view * (model * vec4(position, 1))), at = uv, n = normal;
        }""")
    lockstep.write("a.frag", """#version 450
        layout(binding = 1) uniform L { float gain; };
        layout(binding = 2) uniform sampler smoothly;
        layout(binding = 3) uniform texture2D picture;
        layout(location = 0) in vec3 n;
        layout(location = 1) in vec2 at;
        layout(location = 0) out vec4 c;
        void main() { c = vec4(texture(sampler2D(picture, smoothly), at).rg, gain * n.y, 1); }""")
    lockstep.write("both.hlsl", SHARED + VERTEX + PIXEL)
    lockstep.write("v.hlsl", SHARED + VERTEX)
    lockstep.write("p.frag.hlsl", PIXEL.replace("PSMain", "main"))
    subprocess.run(["glslc", "-fshader-stage=frag", "-fentry-point=PSMain", "-g", "both.hlsl",
                    "-fhlsl_functionality1", "-o", "p.spv"], cwd=lockstep.folder, check=True)
    expected = picture(lockstep, "a.vert", "a.frag")
    assert len(np.unique(expected)) > 100
    for files in ("both.hlsl", "v.hlsl p.frag.hlsl", "a.vert p.frag.hlsl", "v.hlsl p.spv",
                  "both.hlsl p.frag.hlsl"):
        assert np.abs(picture(lockstep, *files.split()) - expected).max() <= 1, files
    lockstep("run", "both.hlsl", "t.png", "--set=gain=1", "--size=16x16", "--stage=all", "-os.png")


def test_kernels_of_one_file_with_macros_and_includes(lockstep):
    lockstep.write("inc/common.hlsli",
                   "RWStructuredBuffer<int> y;\n#define KERNEL [numthreads(1,1,1)]")
    lockstep.write("k.hlsl", """
        #include "common.hlsli"
        KERNEL void start() { y[0] = FIRST; }
        KERNEL void twice() { y[0] *= 2; }""")
    lockstep.write("lab.yaml", """
        buffers: {y: {type: i32, shape: 1}}
        passes:
          - {compute: k.hlsl, entry: start, threads: 1}
          - {compute: k.hlsl, entry: twice, threads: 1}""")
    assert list(saved(lockstep, ["y"], ".", "-Iinc", "-DFIRST=21")[0]) == [42]


def test_many_kernels_are_listed_whole_and_only_the_chosen_one_is_checked(lockstep):
    names = [f"a_kernel_with_a_long_name_{i:02}" for i in range(20)]
    lockstep.write("k.hlsl", "RWStructuredBuffer<int> y;\n" + "".join(
        f"[numthreads(1, 1, 1)] void {name}(uint t : SV_GroupIndex) {{ y[t] = 1; if (t)\n"
        "y[t] = 2; }\n" for name in names))
    said = lockstep("check", "k.hlsl", "--threads", 1, status=2).stderr
    listed, more = said.splitlines()[0].split("shaders: ")[1].split(" and ")
    count = listed.count(",") + 1
    assert (listed.split(", "), more) == (names[:count], f"{20 - count} more")
    found = lockstep.json("check", "k.hlsl", "--threads", 1, "--entry", names[1])
    assert [each["line"] for each in found["unreached"]] == [5]


@pytest.mark.parametrize("text, words", [
    ("[numthreads(1, 1, 1)] void main() {\n  float a = b;\n}", "k.hlsl:2:13: error: 'b'"),
    ("struct Q { float2x2 m; }; float mul(Q a, Q b) { return 1; }\n"
     "[numthreads(1, 1, 1)] void main() { Q q = (Q)0; mul(q, q); }", "called mul, rename it"),
    ("void main() {}", "cannot tell this shader's stage"),
    ("", "cannot tell this shader's stage"),
    ("[numthreads(1, 1, 1) void main() {}", "k.hlsl:1"),
    ("[numthreads(1, 1, 1)] void a() {}\n[numthreads(1, 1, 1)] void b() {}", "--entry b"),
    (SHARED + VERTEX + "float4 ps(float4 c : COLOR) : SV_Target { return c; }",
     "no output with the semantic COLOR0"),
])
def test_errors(lockstep, text, words):
    lockstep.write("k.hlsl", text)
    assert words in lockstep("run", "k.hlsl", "--device", "sim", status=2).stderr


GUARDED = """
    StructuredBuffer<int> x;
    RWStructuredBuffer<int> y;
    groupshared int s[8];
    int at(uint i) { return i < 8 ? x[i] : -1; }
    [numthreads(8, 1, 1)]
    void main(uint t : SV_GroupIndex) {
        s[t] = x[t];
        GroupMemoryBarrierWithGroupSync();
        int sum = 0, calls = 0;
        for (uint k = 0; t + k < 8 && x[t + k] > 0; k++)
            sum += k > 0 ? 12 / k : t >= 2 ? s[t - 2] : at(t - 1);
        int2 pair = t < 7 ? int2(s[t + 1], 1) : int2(2, 2);
        bool is_peak = t == 0 || s[t - 1] < s[t];
        y[t] = t < 4 ? 0 : calls++;
        y[t] = sum + 100 * (pair.x + pair.y) + 10000 * is_peak + 100000 * calls;
    }"""


def test_a_guard_skips_the_side_that_is_not_needed(lockstep):
    lockstep.write("k.hlsl", GUARDED)
    x = [3, 1, 0, 4, 5, 9, 2, 6]
    given = ["k.hlsl", "--threads", 8, *load(lockstep, x=np.int32(x))]
    runs = [(x[t:] + [0]).index(0) for t in range(8)]
    want = [sum(12 // k if k else [-1, x[0], *x][t] for k in range(runs[t]))
            + 100 * (x[t + 1] + 1 if t < 7 else 4) + 10000 * (t == 0 or x[t - 1] < x[t]) + 100000
            for t in range(8)]
    assert saved(lockstep, ["y"], *given)[0].tolist() == want
    assert lockstep.json("check", *given)["hazards"] == []


def test_a_guard_skips_a_call_that_has_branches(lockstep):
    x = [3, 1, 0, 4, 5, 9, 2, 6]

    def g(v):
        return 1 if v > 2 else v

    cases = {
        "t < 7 ? g(x[t + 1]) : 0": lambda t: g(x[t + 1]) if t < 7 else 0,
        "t < 4 ? g(x[t + 4]) : 5 + g(x[t - 4])":
            lambda t: g(x[t + 4]) if t < 4 else 5 + g(x[t - 4]),
        "t == 0 ? 7 : t < 7 ? g(x[t + 1]) + g(x[t - 1]) : total(t - 1, 2)":
            lambda t: 7 if t == 0 else g(x[t + 1]) + g(x[t - 1]) if t < 7 else sum(x[6:]),
        "t < 7 && g(x[t + 1]) == 1": lambda t: t < 7 and g(x[t + 1]) == 1,
        "t == 0 || g(x[t - 1]) == 1 || g(x[t - 1]) == 2": lambda t: t == 0 or g(x[t - 1]) > 0,
        "(t < 6 ? int2(total(t, 3), 1) : int2(2, 2)).x": lambda t: sum(x[t:t + 3]) if t < 6 else 2,
        "g(t) == 0 ? total(t, 8) : x[t - 1]": lambda t: x[t - 1] if t else sum(x),
        "run(t)": lambda t: [g(v) for v in x[t:] + [0]].index(0),
    }
    lockstep.write("k.hlsl", """
        StructuredBuffer<int> x;
        RWStructuredBuffer<int> y;
        int g(int v) { if (v > 2) return 1; return v; }
        int total(uint at, uint n) { int s = 0; while (n--) s += x[at + n]; return s; }
        int run(uint t) { uint n = 0; while (t + n < 8 && g(x[t + n]) > 0) n++; return n; }
        [numthreads(8, 1, 1)] void main(uint t : SV_GroupIndex) {
        """ + "".join(f"y[{8 * i} + t] = {e};\n" for i, e in enumerate(cases)) + "}")
    given = ["k.hlsl", "--threads", 8,
             *load(lockstep, x=np.int32(x), y=np.zeros(8 * len(cases), "i4"))]
    assert saved(lockstep, ["y"], *given)[0].tolist() == [
        case(t) for case in cases.values() for t in range(8)]
    assert lockstep.json("check", *given)["hazards"] == []


@pytest.mark.parametrize("body", ["y[t] = t <= 8 ? x[t + 1] : 0;",
                                  "int v = 0; if (t) v = x[t + 1]; y[t] = t < 7 ? v : 0;",
                                  "int v = x[t + 1]; y[t] = t < 7 ? v : 0;"])
def test_a_read_that_no_guard_covers_is_still_out_of_bounds(lockstep, body):
    lockstep.write("k.hlsl", "StructuredBuffer<int> x; RWStructuredBuffer<int> y;\n"
                   f"[numthreads(8, 1, 1)] void main(uint t : SV_GroupIndex) {{\n{body}\n}}")
    hazards = lockstep.json("check", "k.hlsl", "--threads", 8, status=1)["hazards"]
    assert [(hazard["kind"], hazard["line"]) for hazard in hazards] == [("out_of_bounds", 3)]


def test_hlsl_under_a_name_of_glsl_is_told_so(lockstep):
    lockstep.write("k.comp", GUARDED)
    assert "end its name in .hlsl" in lockstep("run", "k.comp", "--threads", 8, status=2).stderr


def test_atomics_take_plain_numbers_and_compare_store_stores(lockstep):
    lockstep.write("claim.hlsli", "#define CLAIM(at) InterlockedCompareStore(at, 0, 9)\n")
    lockstep.write("k.hlsl", """
        #include "claim.hlsli"
        RWByteAddressBuffer raw;
        RWStructuredBuffer<int> y;
        [numthreads(8, 1, 1)]
        void main(uint t : SV_GroupIndex) {
            uint old, bytes;
            raw.InterlockedAdd(0, 1);
            raw.InterlockedMax(4, max(1, (int)t), old);
            raw.InterlockedCompareExchange(8, 0, 5, old);
            if (t == 0) raw.InterlockedCompareStore(12, 0, 6);
            else raw.InterlockedCompareStore(16, 1, 7);
            InterlockedCompareStore(y[0], 0, -3);
            CLAIM(y[1]);
            raw.GetDimensions(bytes);
            if (t == 0) y[2] = bytes;
            if (t == 8)
                y[3] = 1;
        }""")
    raw, y = saved(lockstep, ["raw", "y"], "k.hlsl", "--threads", 8)
    assert (raw[:5].tolist(), y[:3].tolist()) == ([8, 7, 5, 6, 0], [-3, 9, 32])
    unreached = lockstep.json("check", "k.hlsl", "--threads", 8)["unreached"]
    assert [each["line"] for each in unreached] == [17]


def test_unsigned_is_uint(lockstep):
    lockstep.write("k.hlsl", """
        RWStructuredBuffer<unsigned int2> y;
        [numthreads(1, 1, 1)]
        void main(unsigned int t : SV_GroupIndex) {
            unsigned less = t - 1;
            y[0] = unsigned  int2(less >> 31, (unsigned int)(-2) / 2);
        }""")
    assert saved(lockstep, ["y"], "k.hlsl", "--threads", 1)[0].tolist() == [[1, 2**31 - 1]]


@pytest.mark.skipif(SANITIZED, reason="the sanitizer reports crashes itself")
def test_a_crash_of_the_compiler_is_an_error(lockstep):
    lockstep.write("k.hlsl", "RWStructuredBuffer<int> y;\n[numthreads(1, 1, 1)]\n"
                   "void main(uint t : SV_GroupIndex) { int2x3 m = t; y[t] = (m % 3)[0].x; }")
    bare = subprocess.run(["glslc", "-fshader-stage=comp", "k.hlsl"], cwd=lockstep.folder,
                          capture_output=True)
    if bare.returncode >= 0:
        pytest.skip("this shaderc survives it")
    done = lockstep("check", "k.hlsl", "--threads", 1, "--json", status=3)
    assert "k.hlsl: error: the compiler, shaderc, crashed" in done.stderr
    assert "crashed" in done.stdout
    lockstep.write("lab.yaml", "passes: [{compute: k.hlsl, threads: 1}]")  # with a device open
    assert lockstep("run", ".", status=3).stderr.count("error:") == 1
