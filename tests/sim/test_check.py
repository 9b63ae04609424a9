"""What a user of the simulator sees: `check`'s listing, the timing model, debugging and limits."""
# One device is enough

import os
import pty
import re
import subprocess

import numpy as np
import pytest

from conftest import PROGRAM

NO_DRIVER = {"VK_DRIVER_FILES": "/nonexistent.json", "LOCKSTEP_DEVICE": ""}


def kernel(lockstep, body, declarations="", size=64, name="k.comp"):
    """Writes a kernel over the buffers x and y. Its body starts on line 8."""
    lockstep.write(name, f"""#version 450
#extension GL_EXT_debug_printf : require
layout(local_size_x = {size}) in;
layout(binding = 0) buffer X {{ float x[]; }}; layout(binding = 1) buffer Y {{ float y[]; }};
{declarations}
void main() {{
uint i = gl_GlobalInvocationID.x, t = gl_LocalInvocationID.x;
{body}
}}""")
    return name


def counters(lockstep, *arguments):
    return lockstep.json("check", *arguments)["passes"][0]["counters"]


def model(**settings):
    return [f"--model={key}={value}" for key, value in settings.items()]


def test_the_listing_has_costs_in_the_margin_and_names_the_worst_line(lockstep):
    name = kernel(lockstep, "tile[t][0] = x[i];\nbarrier();\ny[i] = tile[0][0];",
                  "shared float tile[32][32];", size=32)
    out = lockstep("check", name, "--threads", 64).stdout
    assert re.search(r"8/8 +64/2 +> +8 \| tile\[t\]\[0\] = x\[i\];", out), out
    assert "k.comp:8: 32-way bank conflict: pad the tile" in out
    assert out.endswith("hazards: 0 errors, 0 warnings\n")


@pytest.mark.parametrize("body, words", [
    ("y[i] = x[i * 8 % 256];", "uncoalesced"),
    ("atomicAdd(total, 1);", "97% of its atomics wait"),
    ("y[i] = table[t];", "each warp asks for 32"),
    ("float a[4] = float[](1, 2, 3, 4); y[i] = a[t % 4];", "spills"),
    ("if (t % 4 == 0)\ny[i / 4] = x[i / 4] * x[i / 4] + 1;", "only 25% of its lanes"),
])
def test_each_kind_of_waste_is_put_into_words(lockstep, body, words):
    name = kernel(lockstep, body, "layout(binding = 2) buffer T { uint total; };"
                                  "layout(binding = 3) uniform U { float table[64]; };")
    result = lockstep.json("check", name, "--threads", 256, "--set", "table=" + ",".join("1" * 64))
    assert words in result["passes"][0]["worst_line"]["message"]


SHAPES = """struct Body { float mass, charge; };
layout(binding = 2) buffer V { vec4 v[]; };
layout(binding = 3) buffer P { vec3 padded[256]; uint n; };
layout(binding = 4) buffer B { Body b[]; }; shared vec4 s[64]; shared uint total;"""


@pytest.mark.parametrize("body, size, advice", [
    ("y[i] = v[i].x + v[i].y + v[i].z + v[i].w;", 64, "load the whole vec4 once, into a variable"),
    ("for (int k = 0; k < 4; k++) y[i] += v[i][k];", 64, "whole vec4 once, into a variable"),
    ("v[i].x = 1; v[i].y = 2;", 64, "store the whole vec4 once"),
    ("s[t].x = 1; s[t].y = 2;", 64, "store the whole vec4 once"),
    ("y[i] = v[i].w;", 64, "give that part an array of its own"),
    ("y[i] = b[i].mass * b[i].charge;", 64, "or load the whole struct once"),
    ("y[i] = length(padded[i]);", 64, "as a vec4 does for a vec3"),
    ("y[i] = x[min(i + 1, 255)];", 64, "on a multiple of 32 bytes"),
    ("y[i] = x[i / 4 * 16 % 256 + i % 4];", 64, "widen each to at least 32 bytes"),
    ("y[i] = v[i * 4 % 256].x + v[i * 4 % 256].y;", 64, "reach neighbouring elements"),
    ("y[i] = x[i] * x[i] + 1;", 8, "a multiple of the warp's"),
    ("if (t % 4 == 0)\ny[i / 4] = x[i / 4] * x[i / 4] + 1;", 64, "take the same path"),
    ("float a[4] = float[](1, 2, 3, 4); y[i] = a[t % 4];", 64, "index it alike in all lanes"),
    ("float a[300]; a[7] = x[i]; y[i] = a[7];", 64, "keep it small"),
    ("if (t == 0) total = 0;\nbarrier();\natomicAdd(total, 1);", 64, "the subgroup first"),
])
def test_advice_fits_the_cause(lockstep, body, size, advice):
    result = lockstep.json("check", kernel(lockstep, body, SHAPES, size), "--threads", 256)
    assert result["passes"][0]["worst_line"]["message"].endswith(advice)


def test_a_hazard_is_told_with_both_lines_an_example_and_a_cure(lockstep):
    name = kernel(lockstep, "s[t] = x[i];\ny[i] = s[63 - t];", "shared float s[64];")
    told = lockstep("check", name, "--threads", 64, status=1).stderr
    assert told.count("error:") == 1 and told.startswith("k.comp:9: error: race on s[")
    assert "    8 | s[t] = x[i];\n    9 | y[i] = s[63 - t];" in told
    first, second = map(int, re.findall(r"invocation (\d+) of workgroup 0", told))
    assert first + second == 63 and "why:" in told and "barrier()" in told


def test_an_unset_read_says_where_the_variable_was_declared(lockstep):
    name = kernel(lockstep, "{ float sum = 1; y[i] = sum; }\nfloat first = 0, sum; // sum\n"
                            "sum += x[i];\ny[i] = sum + first;")
    [hazard] = lockstep.json("check", name, "--threads", 64, status=1)["hazards"]
    assert hazard["line"] == 10 and "sum is declared on line 9" in hazard["message"]


def test_a_test_of_a_bare_variable_has_its_own_line(lockstep):
    name = kernel(lockstep, "bool odd = t % 2 == 1; uint k = t % 4;\nif (odd)\ny[i] = 1;\n"
                            "switch (k) {\ncase 0: x[i] = 2;\n}")
    lines = lockstep.json("check", name, "--threads", 64)["passes"][0]["lines"]
    assert [line["line"] for line in lines if line["counters"]["divergent_branches"]] == [9, 11]


def test_an_expected_hazard_fails_nothing_and_a_missing_one_fails_the_test(lockstep):
    kernel(lockstep, "y[0] = i;")
    lab = """
        device: sim
        buffers: {{x: {{count: 1}}, y: {{count: 1}}}}
        passes: [{{compute: k.comp, threads: 64}}]
        expect: [{{hazard: race, line: {}}}]
    """
    lockstep.write("lab.yaml", lab.format(8))
    for command in ("run", "test", "check"):
        assert lockstep.json(command, ".")["hazards"][0]["expected"]
    assert lockstep.json("test", ".", "--device", 0, status=3)["expectations"][0]["skipped"]
    lockstep.write("lab.yaml", lab.format(7))
    assert not lockstep.json("test", ".", status=1)["expectations"][0]["passed"]
    lockstep("run", ".", "--save", "y=y.npy", status=1)
    assert (lockstep.folder / "y.npy").exists()


@pytest.mark.parametrize("warp_size", [1, 4, 32, 64])
def test_divergence_gives_the_efficiency_worked_out_by_hand(lockstep, warp_size):
    result = lockstep.json("test", "divergence", "--warp-size", warp_size)
    assert result["hazards"] == []
    for depth, each in enumerate(result["passes"], 1):
        busiest = max(each["lines"], key=lambda line: line["counters"]["warp_instructions"])
        assert busiest["counters"]["lane_efficiency"] == 1 / min(2 ** depth, warp_size)


def test_one_warp_stalls_on_a_load_for_the_stated_time(lockstep):
    name = kernel(lockstep, "y[i] = 2 * x[i];", size=32)
    for latency in (100, 1000):
        got = counters(lockstep, name, "--threads", 32,
                       *model(memory_latency=latency, sector_cycles=0))
        # One cycle to send the load, and one for the last store to leave.
        assert got["stall_cycles"] == latency + 2
        assert got["cycles"] == got["warp_instructions"] + got["stall_cycles"]


def test_more_warps_and_independent_loads_hide_latency(lockstep):
    def stalled(body, warps):
        got = counters(lockstep, kernel(lockstep, body), "--threads", 16384,
                       *model(warps=warps, multiprocessors=1, sector_cycles=0))
        return got["stall_cycles"]

    one = "y[i] = 2 * x[i];"
    stalls = [stalled(one, warps) for warps in (1, 2, 4, 32)]
    assert stalls == sorted(stalls, reverse=True) and stalls[-1] < stalls[0] / 50
    together = stalled("float a = x[i] * 2; y[i] = a + y[i];", 1)
    apart = stalled("float a = x[i] * 2; y[i] = a + y[i + uint(a > 9)];", 1)
    assert apart > 1.8 * together


@pytest.mark.parametrize("size, declarations, settings, warps", [
    (256, "shared float s[1];", {}, 64),                   # 2,048 threads
    (32, "shared float s[1];", {}, 32),                    # 32 workgroups
    (128, "shared float s[8192];", {}, 12),                # 3 workgroups of 32 KiB in 96
    (256, "shared float s[1];", {"threads": 512}, 16),
    (256, "shared float s[1];", {"registers": 1}, 8),      # there is always room for one
])
def test_occupancy(lockstep, size, declarations, settings, warps):
    name = kernel(lockstep, "if (t == 0) s[0] = 1;", declarations, size)
    got = counters(lockstep, name, "--threads", size, *model(**settings))
    assert got["resident_warps"] == warps
    assert got["occupancy"] == warps * 32 / settings.get("threads", 2048)


def test_live_values_take_registers(lockstep):
    def registers(count):
        body = (f"float a[{count}]; for (int k = 0; k < {count}; k++) a[k] = x[i] + k;"
                f"for (int k = 0; k < {count}; k++) y[i] += a[k];")
        return counters(lockstep, kernel(lockstep, body), "--threads", 64)["registers"]
    assert registers(100) - registers(4) == 96


def test_the_cache_keeps_what_fits(lockstep):
    name = kernel(lockstep, "float sum = 0; for (uint k = 0; k < 2048; k += 32)\n"
                            "sum += x[(k + t) % 1024];\nif (sum > 1) y[0] = 1;", size=32)
    np.save(lockstep.folder / "x.npy", np.zeros(1024, np.float32))
    for size, hits in [(4096, 128), (2048, 0), (0, 0)]:  # 4 KiB, read twice in order
        got = counters(lockstep, name, "--threads", 32, "--load", "x=x.npy",
                       *model(cache_bytes=size))
        assert (got["cache_hits"], got["cache_misses"]) == (hits, 256 - hits)


def test_tiles_make_a_column_of_texels_cheaper(lockstep):
    kernel(lockstep, "y[i] = texelFetch(picture, ivec2(0, t), 0).x;",
           "layout(binding = 2) uniform sampler2D picture;", size=32)
    lockstep.write("lab.yaml", """
        buffers: {x: {count: 1}, y: {count: 32}}
        images: {picture: {size: [64, 64]}}
        passes: [{compute: k.comp, groups: 1}]
    """)
    # A sector holds 8 texels: one row of them untiled, and two rows of a 4x4 tile.
    assert counters(lockstep, ".", *model(texture_tile=1))["texture_sectors"] == 32
    assert counters(lockstep, ".")["texture_sectors"] == 16


def test_prints_have_one_order_under_any_schedule(lockstep):
    name = kernel(lockstep, 'debugPrintfEXT("%u: %5.2f%% %v2d %x", i, i / 4.0, ivec2(-1, t), 255);'
                            'barrier(); debugPrintfEXT("bye %u", i);', size=8)
    want = [line for i in range(32)
            for line in (f"{i}: {i / 4:5.2f}% -1, {i % 8} ff", f"bye {i}")]
    for schedule, warp_size in [(0, 32), (1, 4), (2, 1)]:
        options = ["--threads", 32, "--schedule", schedule, "--warp-size", warp_size]
        assert [each["text"] for each in lockstep.json("check", name, *options)["prints"]] == want
        assert lockstep("run", name, *options).stdout.splitlines()[:64] == want


def test_past_the_limit_the_same_prints_are_kept(lockstep):
    name = kernel(lockstep, 'debugPrintfEXT("%u %s %n", i);')
    result = lockstep.json("check", name, "--threads", 64000, "--schedule", 3)
    assert [each["text"] for each in result["prints"]] == [f"{i} %s %n" for i in range(10000)]
    assert result["prints_omitted"] == 54000


def test_a_trace_lists_lines_and_values(lockstep):
    name = kernel(lockstep, "vec2 v = vec2(t, 0.5);\nif (t > 2)\ny[i] = twice(v.x) + x[i];",
                  "float twice(float a) { return 2 * a; }")
    np.save(lockstep.folder / "x.npy", np.arange(128, dtype=np.float32))
    trace = lockstep.json("check", name, "--threads", 128, "--trace", 67, "--load=x=x.npy")["trace"]
    assert [(step["line"], step["text"]) for step in trace] == [
        (7, "i = 67; t = 3"), (8, "v = (3, 0.5)"), (9, "true"), (10, "a = 3"), (5, ""),
        (10, "x[67] is 67; y[67] = 73")]
    assert "no such invocation" in lockstep("check", name, "--threads", 64, "--trace", 67).stdout


def test_who_names_every_writer_of_an_element(lockstep):
    name = kernel(lockstep, "if (i % 50 == 7)\ny[3] = i;\nif (i == 0) y[4] = 1;")
    options = ["check", name, "--threads", 128, "--who"]
    writes = lockstep.json(*options, "y[3]", status=1)["writes"]
    assert [(each["invocation"][0], each["line"]) for each in writes] == [(7, 9), (57, 9), (107, 9)]
    assert "invocation 43 of workgroup 1 sets y[3] to 107" in writes[2]["text"]
    assert "no invocation" in lockstep(*options, "y[5]", status=1).stdout
    assert "past the 128" in lockstep(*options, "y[128]", status=2).stderr
    assert "no buffer" in lockstep(*options, "z[0]", status=2).stderr


def test_quick_takes_the_data_from_vulkan_and_examines_the_ends(lockstep):
    kernel(lockstep, "x[i] = i;", name="fill.comp")
    kernel(lockstep, "y[i] = sqrt(6398.5 - x[i]);")
    lockstep.write("lab.yaml", """
        buffers: {x: {count: 6400}, y: {count: 6400}}
        passes: [{compute: fill.comp, threads: 6400}, {compute: k.comp, threads: 6400}]
    """)
    result = lockstep.json("check", ".", "--quick", "--save", "x=x.npy")
    assert (np.load(lockstep.folder / "x.npy") == np.arange(6400)).all()
    assert [each["counters"]["compute_invocations"] for each in result["passes"]] == [128, 128]
    assert "sqrt(-0.5)" in result["hazards"][0]["message"] and "quick" in result
    assert "only the first and last workgroups" in lockstep("check", ".", "--quick").stdout


def test_quick_keeps_a_stray_shared_write_from_the_driver(lockstep):
    name = kernel(lockstep, "s[i * 1000] = 1; barrier(); y[i] = s[0];", "shared float s[64];")
    result = lockstep.json("check", name, "--threads", 6400, "--quick", status=1)
    assert "out_of_bounds" in [hazard["kind"] for hazard in result["hazards"]]


@pytest.mark.parametrize("lab", ["blur", "n-body", "compute-raster"])
def test_the_kernels_of_labs_that_draw_are_sound(lockstep, lab):
    result = lockstep.json("check", lab, "--quick")
    assert result["hazards"] == [] and any(each["lines"] for each in result["passes"])


@pytest.mark.parametrize("body, threads", [("y[i] = 1;", "2e8"), ("t++;", "1e9")])
def test_too_much_work_is_refused_and_offered_quick(lockstep, body, threads):
    told = lockstep("check", kernel(lockstep, body), "--threads", threads, status=3).stderr
    assert "--quick" in told


@pytest.mark.parametrize("extension, body, words", [
    ("GL_EXT_shader_realtime_clock", "y[i] = clockRealtime2x32EXT().x;", "OpReadClockKHR"),
    ("GL_NV_shader_subgroup_partitioned", "y[i] = subgroupPartitionedAddNV(1.0, uvec4(i));",
     "partitioned subgroup operations"),
])
def test_what_it_cannot_run_is_refused_by_name_and_line(lockstep, extension, body, words):
    name = kernel(lockstep, body, f"#extension {extension} : require")
    error = lockstep.json("check", name, "--threads", 64, status=3)["error"]
    assert error["line"] == 8 and words in error["message"]


def test_a_storage_class_is_refused_by_name(lockstep):
    name = kernel(lockstep, "y[i] = odd;", "#extension GL_EXT_spirv_intrinsics : require\n"
                                           "spirv_storage_class(5) float odd;")
    error = lockstep.json("check", name, "--threads", 64, status=3)["error"]
    assert "storage class CrossWorkgroup" in error["message"]


def test_calls_that_double_at_each_level_are_refused(lockstep):
    functions = "float f0(float a) { return a + 1; }" + "".join(
        f"float f{k}(float a) {{ return f{k - 1}(f{k - 1}(a)); }}" for k in range(1, 40))
    name = kernel(lockstep, "y[i] = f39(1);", functions)
    assert "every call written out" in lockstep("check", name, "--threads", 64, status=3).stderr


def test_without_a_driver_the_simulator_stands_in(lockstep):
    name = kernel(lockstep, "y[i] = i;", size=2)
    done = lockstep("run", name, "--threads", 2, "--save", "y=-", env=NO_DRIVER)
    assert done.stdout.split() == ["0.0", "1.0"]
    assert done.stderr.count("\n") == 1 and "note: using the simulator" in done.stderr
    devices = lockstep.json("devices", env=NO_DRIVER)["devices"]
    assert [device["kind"] for device in devices] == ["sim"]


def test_it_stands_in_for_a_device_that_lacks_something(lockstep, device):
    if device["limits"]["shared_memory_bytes"] >= 40000:
        pytest.skip("this device has the shared memory")
    name = kernel(lockstep, "s[t] = 1; y[i] = s[t];", "shared float s[10000];")
    done = lockstep("run", name, "--threads", 64, "--json")
    assert '"kind": "sim"' in done.stdout and "shared memory" in done.stderr
    lockstep("run", name, "--threads", 64, "--device", 0, status=3)


def test_it_never_loads_a_driver(lockstep):
    name = kernel(lockstep, "y[i] = i;")

    def loads(*options):
        return lockstep("run", name, "--threads", 64, *options,
                        env={"VK_LOADER_DEBUG": "driver"}, validate=False).stderr
    assert loads("--device", "0") and not loads("--device", "sim")


@pytest.mark.parametrize("options, words", [
    (["--warp-size", 3], "power of two"), (["--warp-size", 128], "64"),
    (["--model", "latency=1"], "memory_latency"), (["--model", "warps=0"], "--model warps"),
    (["--trace", "a"], "gl_GlobalInvocationID"), (["--who", "y"], "NAME[INDEX]"),
    (["--device", 0], "needs the simulator"),
])
def test_bad_options(lockstep, options, words):
    name = kernel(lockstep, "y[i] = i;")
    assert words in lockstep("check", name, "--threads", 64, *options, status=2).stderr


def test_a_long_run_shows_progress_on_a_terminal(lockstep):
    name = kernel(lockstep, "for (int k = 0; k < 100000; k++) y[i] += 1;")
    ours, theirs = pty.openpty()
    with subprocess.Popen([PROGRAM, "check", name, "--threads", "32000"], cwd=lockstep.folder,
                          stdout=subprocess.DEVNULL, stderr=theirs) as process:
        os.close(theirs)
        shown = os.read(ours, 200).decode()
        process.kill()
    assert re.search(r"simulating k\S* \[[# ]{30}\] +\d+%", shown), shown


def test_a_declaration_in_a_closed_scope_is_not_blamed(lockstep):
    name = kernel(lockstep, "float sum;\n{ float sum = 1; x[i] = sum; }\ny[i] = sum;",
                  "float twice(float sum) { return 2 * sum; }")
    [hazard] = lockstep.json("check", name, "--threads", 64, status=1)["hazards"]
    assert "sum is declared on line 8" in hazard["message"]


def test_an_endless_loop_of_fenced_atomics_is_a_runaway(lockstep):
    name = kernel(lockstep, "while (true) { memoryBarrierBuffer(); atomicAdd(total, 1); }",
                  "layout(binding = 2) buffer T { uint total; };")
    [hazard] = lockstep.json("check", name, "--threads", 64, status=1)["hazards"]
    assert (hazard["kind"], hazard["line"]) == ("runaway", 8)
