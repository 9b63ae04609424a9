"""Labs of compute passes: buffers, wiring by name, loops, frames and expectations."""

import numpy as np
import pytest

ADD = """
    #version 450
    layout(local_size_x = 64) in;
    layout(binding = 0) buffer Data { float x[]; };
    layout(push_constant) uniform Params { float amount; };
    void main() {
        if (gl_GlobalInvocationID.x < x.length()) x[gl_GlobalInvocationID.x] += amount;
    }
"""


def saved(lockstep, name, *options):
    lockstep("run", "lab.yaml", "--save", f"{name}=out.npy", *options)
    return np.load(lockstep.folder / "out.npy")


def test_initialisers(lockstep):
    np.save(lockstep.folder / "in.npy", np.array([[1.5, 2], [3, 4]]))
    lockstep.write("lab.yaml", """
        params: {n: 5}
        buffers:
          zeros: {type: u32, count: n}
          values: {type: i64, values: [9007199254740993, -1, min(n, 2)]}
          fill: {type: f64, shape: [2, ceil_div(n, 2)], fill: 0.1}
          series: {type: i32, count: n, series: [10, -3]}
          loaded: {file: in.npy}
          narrowed: {type: f32, file: in.npy}
          copy: {like: series, count: 2}
          empty: {count: 0}
        passes: []
    """)
    for name, want in {
        "zeros": np.zeros(5, np.uint32), "values": np.array([9007199254740993, -1, 2]),
        "fill": np.full((2, 3), 0.1), "series": np.array([10, 7, 4, 1, -2], np.int32),
        "loaded": np.array([[1.5, 2], [3, 4]]), "narrowed": np.float32([[1.5, 2], [3, 4]]),
        "copy": np.int32([10, 7]), "empty": np.float32([]),
    }.items():
        got = saved(lockstep, name)
        assert (got.dtype, got.tolist()) == (want.dtype, want.tolist()), name


def splitmix(stream, index):
    bits = (stream + (index + 1) * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


def random_bits(name, seed, count):
    fnv = 0xCBF29CE484222325
    for byte in name.encode():
        fnv = (fnv ^ byte) * 0x100000001B3 % 2**64
    return [splitmix(splitmix(fnv, seed), i) for i in range(count)]


def test_random_data_is_the_documented_function_of_seed_and_name(lockstep):
    assert splitmix(0, 0) == 0xE220A8397B1DCDAF  # SplitMix64's first output for the seed 0
    lockstep.write("lab.yaml", """
        buffers:
          dice: {type: i32, count: 200, random: [1, 6]}
          real: {type: f64, count: 50, random: [-2, 6]}
          narrow: {type: f32, count: 200, random: [1, 1.0000002]}
        passes: []
    """)
    dice = saved(lockstep, "dice", "--seed", 7).tolist()
    assert dice == [1 + bits % 6 for bits in random_bits("dice", 7, 200)] and 6 in dice
    assert saved(lockstep, "real").tolist() == [
        -2 + 8 * ((bits >> 11) * 2.0**-53) for bits in random_bits("real", 0, 50)]
    assert saved(lockstep, "narrow").max() < np.float32(1.0000002)


def test_values_come_from_set_then_parameters_then_built_ins(lockstep):
    lockstep.write("k.comp", """
        #version 450
        layout(local_size_x_id = 0) in;
        layout(constant_id = 1) const int K = -1;
        layout(constant_id = 2) const float kept = 2.5;
        struct Light { vec3 color; float power; };
        layout(binding = 0) buffer Block { float numbers[]; } result;
        layout(set = 1, binding = 3) uniform U {
            float a, dt; vec3 v; mat2 m; float list[2]; Light lights[2]; bool flag; };
        layout(push_constant) uniform P { float b, time; int frame; vec2 resolution; };
        void main() {
            float all[] = {a, b, dt, time, frame, resolution.x, v.z, m[1][0], list[1],
                lights[1].color.y, lights[0].power, flag ? 1 : 0, K, kept, gl_WorkGroupSize.x};
            for (int i = 0; i < all.length(); i++) result.numbers[i] = all[i];
        }
    """)
    lockstep.write("lab.yaml", """
        params: {a: 1, b: 2.0, dt: 0.25, v: [1, 2, 3], K: a + 6}
        size: [320, 200]
        buffers: {output: {count: 15}}
        passes:
          - compute: k.comp
            groups: 1
            bind: {result: output}
            set:
              a: 10 * a + frame
              m: [[1, 2], [3, 4]]
              list: [5, 6]
              lights: [{color: v, power: 7}, {color: [0, 8, 0], power: 0}]
              flag: true
              local_size_x: 2
    """)
    got = saved(lockstep, "output", "--set", "b=1e-1", "--set", "v=0,0,0.5", "--set", "a=2e0",
                "--frames", 4, "--time", 2)
    assert got.tolist() == np.float32(
        [23, 0.1, 0.25, 2.05, 3, 320, 0.5, 3, 6, 8, 7, 1, 8, 2.5, 2]).tolist()


def test_repeat_swap_once_and_frames(lockstep):
    lockstep.write("add.comp", ADD)
    lockstep.write("step.comp", """
        #version 450
        layout(binding = 0) readonly buffer A { float a[]; };
        layout(binding = 1) writeonly buffer B { float b[]; };
        layout(push_constant) uniform P { float digit; };
        void main() { b[0] = 10 * a[0] + digit; }
    """)
    lockstep.write("lab.yaml", """
        params: {turns: 3}
        buffers: {a: {count: 1}, b: {like: a}}
        passes:
          - {compute: add.comp, threads: 1, once: true, bind: {x: a}, set: {amount: 9}}
          - repeat: turns
            index: i
            passes:
              - {name: step, compute: step.comp, groups: 1, set: {digit: i + 1}, swap: [a, b]}
    """)
    assert saved(lockstep, "a") == 9123
    assert saved(lockstep, "b") == 912
    assert saved(lockstep, "a", "--frames", 2) == 9123123
    assert saved(lockstep, "a", "--set", "turns=0") == 9


def test_counters_are_summed_over_a_loop_and_describe_the_last_frame(lockstep, need):
    need("statistics")
    lockstep.write("add.comp", ADD)
    lockstep.write("lab.yaml", """
        params: {amount: 1.0}
        buffers: {x: {count: 100}}
        frames: 3
        passes:
          - {name: setup, compute: add.comp, threads: 100, once: true}
          - {repeat: 5, passes: [{compute: add.comp, threads: 100 * (1 + frame)}]}
    """)
    passes = lockstep.json("run", "lab.yaml")["passes"]
    assert [(p["name"], p["kind"], p["counters"]["compute_invocations"]) for p in passes] == [
        ("setup", "compute", 0), ("add", "compute", 5 * 320)]
    assert not any("samples_passed" in p["counters"] for p in passes)


def test_arrays_of_structs_are_laid_out_as_the_shader_says(lockstep):
    lockstep.write("move.comp", """
        #version 450
        struct Body { float mass; vec3 position; uint id; };
        layout(binding = 0) buffer Bodies { Body bodies[]; };
        void main() { bodies[gl_WorkGroupID.x].position += bodies[gl_WorkGroupID.x].mass; }
    """)
    lockstep.write("lab.yaml", """
        buffers:
          bodies:
            count: 2
            fields:
              mass: {values: [100, 200]}
              position: [{series: [1, 1]}, {fill: 5}, 7]
              id: {series: [3, 4]}
          before: {like: bodies}
        passes: [{compute: move.comp, groups: 2}]
        expect:
          - {buffer: bodies, field: position, equals: [[101, 105, 107], [202, 205, 207]]}
          - {buffer: bodies, field: position, at: 1, equals: [202, 205, 207]}
          - {buffer: bodies, field: id, equals: {initial: bodies}}
          - {buffer: bodies, field: mass, equals: {buffer: before}}
    """)
    lockstep("test", "lab.yaml")
    assert saved(lockstep, "bodies.position").tolist() == [[101, 105, 107], [202, 205, 207]]
    assert "differ in type" in lockstep("run", "lab.yaml", "--save", "bodies=-", status=2).stderr


def test_indirect_groups_defines_includes_and_anchors(lockstep):
    lockstep.write("lib/value.glsl", '#include "deeper.glsl"\n')
    lockstep.write("lib/deeper.glsl", "uint value() { return VALUE; }\n")
    lockstep.write("count.comp", """
        #version 450
        #include "lib/value.glsl"
        layout(binding = 0) buffer Total { uint total; };
        void main() { atomicAdd(total, value()); }
    """)
    lockstep.write("lab.yaml", """
        params: {n: 5}
        buffers: {total: {type: u32, count: 1}, size: {type: u32, values: [2, 3, 4]}}
        passes:
          - &first {compute: count.comp, groups: {buffer: size}, define: {VALUE: 2 * n}}
          - {<<: *first, groups: 1, define: {VALUE: uint(1000.5)}}
    """)
    assert saved(lockstep, "total") == 24 * 10 + 1000


def test_each_feature_defines_a_macro(lockstep, device):
    lockstep.write("k.comp", """
        #version 450
        layout(binding = 0) buffer X { float x; };
        void main() {
        #ifdef LS_HAS_FLOAT64
            x = float(double(x) + 64);
        #else
            x = 32;
        #endif
        }
    """)
    lockstep.write("lab.yaml", "buffers: {x: {count: 1}}\npasses: [{compute: k.comp, groups: 1}]")
    assert saved(lockstep, "x") == (64 if device["features"]["float64"] else 32)


@pytest.mark.parametrize("expectation, passes, words", [
    ("buffer: x, equals: [1.1, 2.1, 3.1], tolerance: {absolute: 1e-6}", True, ""),
    ("buffer: tenth, equals: 0.1", True, ""),  # rounded to f32 first
    ("buffer: x, equals: [1.1, 9, 9], tolerance: {relative: 1e-6}", False,
     "2 of 3 values differ: [1] is 2.1, expected 9; [2] is 3.1"),
    ("buffer: x, equals: [1, 2]", False, "has 3 value(s)"),
    ("buffer: x, at_least: {initial: x}", True, ""),
    ("buffer: x, at_most: {initial: x}", False, "expected at most 1"),
    ("buffer: x, equals: {initial: x}, tolerance: {relative: 0.11}", True, ""),
    ("buffer: x, equals: {initial: x}, tolerance: {relative: 0.06}", False, "1 of 3"),
    ("buffer: six, equals: {sum: x}", True, ""),
    ("buffer: x, equals: {file: want.csv}, tolerance: {absolute: 1e-6}", True, ""),
    ("buffer: nothing, equals: nan", True, ""),
    ("buffer: nothing, at_most: 1, tolerance: {absolute: 1e30}", False, "is nan"),
    ("buffer: tenth, equals: nan", False, "expected nan"),
    ("buffer: large, equals: 9007199254740992", False, "is 9007199254740993"),
    ("buffer: x, at: 2, at_least: 3, at_most: 3.05", False, "x[2] is 3.1, expected at most 3.05"),
])
def test_expectations(lockstep, expectation, passes, words):
    lockstep.write("add.comp", ADD)
    lockstep.write("want.csv", "1.1\n2.1\n3.1\n")
    lockstep.write("lab.yaml", f"""
        buffers:
          x: {{values: [1, 2, 3]}}
          tenth: {{values: [0.1]}}
          six: {{type: i32, values: [6]}}
          nothing: {{values: [nan]}}
          large: {{type: i64, values: [9007199254740993]}}
        passes: [{{compute: add.comp, threads: 3, set: {{amount: 0.1}}}}]
        expect: [{{{expectation}}}]
    """)
    results = lockstep.json("test", "lab.yaml", status=0 if passes else 1)["expectations"]
    assert all(result["passed"] for result in results) == passes
    assert words in results[-1]["message"]


def test_what_the_device_cannot_measure_is_skipped_and_shown(lockstep, device):
    if device["kind"] == "sim":
        pytest.skip("the simulator measures everything")
    lockstep.write("add.comp", ADD)
    lockstep.write("lab.yaml", """
        buffers: {x: {count: 3}}
        passes: [{compute: add.comp, threads: 3, set: {amount: 1}}]
        expect:
          - {pass: add, counter: global_load_sectors, equals: 1}
          - {hazard: race, line: 6}
    """)
    expectations = lockstep.json("test", ".", "--device", "0", status=3)["expectations"]
    assert [e.get("skipped") for e in expectations] == [True, True]
    assert lockstep("test", ".", "--device", "0", status=3).stdout.count("  skipped") == 2


def test_a_loop_of_100000_turns_is_right_or_refused(lockstep):
    lockstep.write("long.comp", """
        #version 450
        layout(binding = 0) buffer X { uint x[]; };
        layout(binding = 1) buffer Total { uint total; };
        void main() {
            uint sum = 0;
            for (uint i = 0; i < x.length(); i++) sum += x[i];
            total = sum;
        }
    """)
    lockstep.write("lab.yaml", """
        buffers: {x: {type: u32, count: 100000, fill: 3}, total: {type: u32, count: 1}}
        passes: [{compute: long.comp, groups: 1}]
    """)
    done = lockstep("run", ".", "--save", "total=-", status=None)
    if done.returncode == 0:
        assert done.stdout.split() == ["300000"]
    else:
        assert (done.returncode, done.stdout) == (3, "")
        assert "long.comp:6: error" in done.stderr and "loop limit" in done.stderr
