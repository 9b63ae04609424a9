"""On devices that lack something, work succeeds or falls to a device that has it, with validation
silent. tests/support/other_devices.c makes them."""
# One device is enough.

import re

import numpy as np
import pytest

from conftest import ROOT

LESSER = "no-doubles no-d32s8 least-limits bare-subset"
FULLSCREEN = ("#version 450\nvoid main() { gl_Position = "
              "vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1); }\n")


def start_commands():
    lines = re.findall(r"^build/lockstep (.*)$", (ROOT / "tools/start").read_text(), re.MULTILINE)
    return [line.replace("build/", "").split() for line in lines]


@pytest.mark.parametrize("traits", [LESSER, "no-d24s8 portable"])
def test_the_commands_of_tools_start_succeed(lockstep, other_device, traits):
    run, bench = start_commands()
    assert "on Other" in lockstep(*run, env=other_device(traits)).stdout
    found = lockstep.json(*bench, env=other_device(traits))["benchmarks"]
    assert ["skipped" in each for each in found] == [traits == LESSER, False, False]
    assert all(row["verified"] for each in found if "skipped" not in each for row in each["rows"])


@pytest.mark.parametrize("traits, names, reasons", [
    ("no-doubles no-d32s8 portable",
     ["daxpy/tuned", "stencil-outline", "shadow-map", "topologies"], {"float64"}),
    (LESSER, None, {"float64", "maxComputeWorkGroupSize", "maxComputeWorkGroupInvocations",
                    "maxPerStageDescriptorStorageBuffers", "triangleFans",
                    "mutableComparisonSamplers"})])
def test_built_in_labs_pass_or_fall_back(lockstep, other_device, traits, names, reasons):
    """The simulator is slow, and has its own test of every lab. So one stands for each reason."""
    names = names or [lab["name"] for lab in lockstep.json("list")["labs"]]
    labs = lockstep.json("test", *names, "--device", "Other", env=other_device(traits))["labs"]
    refused = {re.findall(r"\((\w+)\)", lab["error"]["message"])[-1]: lab["lab"].split()[0]
               for lab in labs if "error" in lab}
    # Where a driver needs the loop guard, that lab meets the limit on storage buffers first.
    assert set(refused) - {"maxFragmentCombinedOutputResources"} == reasons
    labs = lockstep.json("test", *refused.values(), env=other_device(traits))["labs"]
    assert not any("error" in lab for lab in labs)


def test_a_benchmark_moves_to_a_device_that_has_doubles(lockstep, other_device):
    env = other_device("no-doubles least-limits small-memory", with_lavapipe=True)
    report = lockstep.json("bench", "daxpy/tuned", "--set", "n=5000", env=env)
    moved, = report["benchmarks"]
    assert report["device"]["name"] == "Other" and moved["device"]["name"].startswith("llvmpipe")
    assert "lacks double precision" in moved["notes"][-1]
    row, = moved["rows"]
    assert row["copy_share"] == pytest.approx(
        row["bytes_per_second"] / moved["copy_bytes_per_second"])


def test_a_device_that_was_named_must_run_every_benchmark_that_was(lockstep, other_device):
    done = lockstep("bench", "daxpy/tuned", "reduce/tuned", "--device", "Other", status=3,
                    env=other_device("no-doubles"))
    assert "double precision" in done.stderr


def test_bench_fails_if_nothing_ran(lockstep, other_device):
    done = lockstep("bench", "daxpy/tuned", status=3, env=other_device("no-doubles"))
    assert "double precision" in done.stderr and not done.stdout


def test_array_commands_give_doubles_their_full_precision(lockstep, other_device):
    x = 1 + np.arange(6).reshape(2, 3) * 2.0 ** -40
    np.save(lockstep.folder / "x.npy", x)
    env = other_device(LESSER)
    lockstep("daxpy", "-a", 2, "x.npy", "x.npy", "-o", "z.npy", env=env)
    lockstep("transpose", "x.npy", "-o", "t.npy", env=env)
    assert float(lockstep("reduce", "x.npy", env=env).stdout) == x.sum()
    np.testing.assert_array_equal(np.load(lockstep.folder / "z.npy"), 3 * x)
    np.testing.assert_array_equal(np.load(lockstep.folder / "t.npy"), x.T)


def test_work_past_a_limit_falls_to_the_next_device_that_can_run_it(lockstep, other_device):
    for name, floats in ("small", 4), ("middling", 6000), ("large", 12000):
        lockstep.write(f"{name}/k.comp", f"""
            #version 450
            layout(local_size_x = 1) in;
            layout(binding = 0) buffer Y {{ float y[]; }};
            shared float s[{floats}];
            void main() {{ s[{floats} - 1] = 7; y[0] = s[{floats} - 1]; }}""")
        lockstep.write(f"{name}/lab.yaml", """
            buffers: {y: {count: 1}}
            passes: [{compute: k.comp, threads: 1}]
            expect: [{buffer: y, equals: 7}]""")
    env = other_device("least-limits", with_lavapipe=True)
    labs = lockstep.json("test", "middling", "small", "large", "small", env=env)["labs"]
    assert [lab["device"]["kind"] for lab in labs] == ["cpu", "gpu", "sim", "gpu"]
    assert "16384 (maxComputeSharedMemorySize)" in lockstep("run", "middling", env=env).stderr


@pytest.mark.parametrize("traits", ["no-d32s8", "no-d24s8"])
def test_depths_beside_a_stencil_reach_the_host_as_floats(lockstep, other_device, traits):
    stored = np.array([[0, 0.25, 0.7, 1]], np.float32)
    np.save(lockstep.folder / "stored.npy", stored)
    lockstep.write("a.vert", FULLSCREEN)
    lockstep.write("a.frag", """
        #version 450
        layout(binding = 0) uniform sampler2D stored;
        layout(location = 0) out vec4 c;
        void main() {
            c = vec4(1);
            gl_FragDepth = texelFetch(stored, ivec2(gl_FragCoord.xy), 0).x;
        }""")
    lockstep.write("lab.yaml", """
        size: [4, 1]
        images: {stored: {format: d32_s8, file: stored.npy}, marked: {}}
        passes:
          - {draw: [a.vert, a.frag], vertices: 3, target: marked, depth: {image: z, clear: 0.5},
             stencil: {reference: 5, depth_fail: replace}}
          - {draw: [a.vert, a.frag], vertices: 3, stencil: {test: equal, reference: 5},
             depth: {image: z, clear: none, test: always, write: false}}""")
    lockstep("run", "lab.yaml", "--device", "Other", "--save", "z=z.npy", "--save", "screen=s.npy",
             env=other_device(traits))
    np.testing.assert_allclose(np.load(lockstep.folder / "z.npy").ravel(), [0, 0.25, 0.5, 0.5],
                               atol=2.0 ** -24)
    assert (np.load(lockstep.folder / "s.npy")[0, :, 0] > 0).tolist() == [False, False, True, True]
