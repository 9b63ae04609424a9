"""The search of orders and of warp sizes: what it finds, leaves alone and costs."""
# One device is enough

import re

import numpy as np
import pytest

OPENING = """\
#version 450
#extension GL_EXT_shader_atomic_float : enable
#extension GL_KHR_shader_subgroup_arithmetic : enable
layout(local_size_x = 64) in;
layout(binding = 0) coherent buffer Y { uint y[]; };
layout(binding = 1) coherent buffer State { uint count, lock, total, most; };
layout(binding = 2) buffer F { float f[]; };
layout(binding = 3) readonly buffer X { float x[]; };
shared uint s[64];
shared float r[64];
void main() {
    uint t = gl_LocalInvocationID.x, g = gl_WorkGroupID.x, i = gl_GlobalInvocationID.x;
"""
GROUPS = 6


def write(lockstep, body, *expect, more="", groups=GROUPS):
    """Returns the number of the line that is marked `// here`."""
    text = OPENING + body + "\n}\n"
    lockstep.write("k.comp", text)
    lockstep.write("lab.yaml", f"""
        buffers:
          y: {{type: u32, count: {64 * groups}}}
          State: {{type: u32, count: 4}}
          f: {{type: f32, count: {64 * groups}}}
          x: {{type: f32, count: {64 * groups}, random: [-1, 1]}}
        passes: [{{compute: k.comp, groups: {groups}}}]
        expect: [{", ".join(expect)}]
        {more}
        """)
    return text[:text.find("// here")].count("\n") + 1


def found(result):
    return [(each["kind"], each["severity"], each["line"]) for each in result["hazards"]]


def locked(statement):
    return f"""for (bool is_done = t != 0u; !is_done;)
        if (atomicCompSwap(lock, 0u, 1u) == 0u) {{ // here
            memoryBarrierBuffer();
            {statement}
            memoryBarrierBuffer();
            atomicExchange(lock, 0u);
            is_done = true;
        }}"""


def last_one_sums(is_last, slot="g"):
    return f"""if (t != 0u) return;
        y[{slot}] = g + 1u;
        memoryBarrierBuffer();
        uint before = atomicAdd(count, 1u);
        memoryBarrierBuffer();
        if ({is_last} == gl_NumWorkGroups.x - 1u)
            for (uint k = 0u; k < gl_NumWorkGroups.x; k++) total += y[k];"""


def chain(wait):
    """Each workgroup numbers itself one more than the one with the ticket before its own."""
    return f"""if (t != 0u) return;
        uint ticket = atomicAdd(count, 1u), before = 0u;
        if (ticket > 0u)
            do before = atomicOr(y[ticket - 1u], 0u); while ({wait}); // here
        atomicExchange(y[ticket], before + 1u);
        f[ticket] = float(before + 1u);"""


CHAIN_ENDS = f"{{buffer: f, at: {GROUPS - 1}, equals: {GROUPS}}}"
SLOTS = "y[atomicAdd(count, 1u)] = i; // here"
FLOAT_SUM = "atomicAdd(f[0], x[i]); // here"
NEIGHBOUR = "s[t] = t; subgroupBarrier(); y[i] = s[t ^ %du]; // here"
TWO_LEVELS = """uint sum = subgroupAdd(1u);
    if (subgroupElect()) s[gl_SubgroupID] = sum;
    barrier();
    sum = subgroupAdd(t < gl_NumSubgroups ? s[t] : 0u); // here
    if (t == 0u) y[g] = sum;"""  # one subgroup has too few lanes for them all, if it has 4


@pytest.mark.parametrize("body", [
    "s[t] = i; barrier(); y[i] = s[63u - t];",
    "atomicAdd(y[i % 7u], 1u); atomicAdd(y[i % 5u], -1u);",
    "uint unused = atomicMax(most, i); atomicAdd(count, 1u);",
    """s[t] = 0u; memoryBarrier(); barrier(); atomicAdd(s[i % 5u], 1u); memoryBarrier(); barrier();
       atomicAdd(y[t], s[t]);""",
    "if (i > 9999u) y[atomicAdd(count, 1u)] = i;",
])
def test_a_kernel_that_no_order_can_affect_runs_once(lockstep, body):
    write(lockstep, body)
    result = lockstep.json("check", ".")
    assert (result["schedules"], result["warp_sizes"], result["hazards"]) == (1, [32], [])


@pytest.mark.parametrize("body, element, advice", [
    (SLOTS, r"y\[\d+\]", "prefix sum"),
    (FLOAT_SUM, r"f\[0\]", "rounds"),
    ("atomicExchange(most, i); // here", "most", "comes last"),
    ("atomicCompSwap(most, 0u, i + 1u); // here", "most", "any order"),
    ("if (t == 0u) { atomicAdd(most, 7u); atomicMax(most, 9u * g); } // here", "most", "commute"),
    (locked("total = 3u * total + g;"), "total", "lock"),
    ("atomicAdd(count, 1u);\ny[i] = atomicOr(count, 0u); // here", r"y\[\d+\]", "either value"),
])
def test_a_result_that_depends_on_the_order_is_a_warning(lockstep, body, element, advice):
    line = write(lockstep, body)
    result = lockstep.json("check", ".")
    assert found(result) == [("order_dependent", "warning", line)] and result["schedules"] == 16
    [hazard] = result["hazards"]
    assert re.search(f": {element} is ", hazard["message"]) and advice in hazard["message"]


def test_a_byte_is_not_scratch_because_its_neighbour_is_read(lockstep):
    lockstep.write("k.comp", """#version 450
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        layout(local_size_x = 64) in;
        layout(binding = 0) buffer C { uint count; }; layout(binding = 1) buffer Y { uint8_t y[]; };
        void main() { uint i = gl_GlobalInvocationID.x, ticket = atomicAdd(count, 1);
            if (i % 2 == 0) y[i] = uint8_t(ticket);
            if (i % 2 == 1 && y[i] == 7) atomicAdd(count, 1); }""")
    result = lockstep.json("check", "k.comp", "--threads", 128)
    assert found(result) == [("order_dependent", "warning", 5)]


def test_the_two_values_are_those_that_the_two_schedules_save(lockstep):
    write(lockstep, SLOTS)
    [hazard] = lockstep.json("check", ".", "--save", "y=searched.npy")["hazards"]
    index, *values = map(int, re.search(r"y\[(\d+)\] is (\d+) under schedule 0, and (\d+) under",
                                        hazard["message"]).groups())
    for schedule, value in zip((0, hazard["schedule"]), values):
        lockstep("run", ".", "--schedule", schedule, "--save", f"y={schedule}.npy")
        assert np.load(lockstep.folder / f"{schedule}.npy")[index] == value
    assert np.load(lockstep.folder / "searched.npy").tolist() == list(range(64 * GROUPS))


def test_counters_and_prints_are_those_of_schedule_0(lockstep):
    write(lockstep, "", "{pass: k, counter: global_store_requests, equals: 1}")
    lockstep.write("k.comp", OPENING.replace("float : enable", "float : enable\n"
                                             "#extension GL_EXT_debug_printf : enable") + """
        uint ticket = atomicAdd(count, 1u);
        if (ticket == i && i == 0u) y[0] = 1u;
        if (i == 5u) debugPrintfEXT("%u", ticket);
        }""")
    searched, alone = (lockstep.json("check", ".", *more) for more in ([], ["--schedule", 0]))
    assert [each["text"] for each in searched["prints"]] == ["5"]
    assert searched["passes"][0]["counters"] == alone["passes"][0]["counters"]
    assert (searched["schedules"], alone["schedules"]) == (16, 1)
    assert [each["kind"] for each in searched["hazards"]] == ["order_dependent"]


@pytest.mark.parametrize("body, expect", [
    (chain("before == 0u"), CHAIN_ENDS),
    (last_one_sums("before"), "{buffer: State, at: 2, equals: 21}"),
    (last_one_sums("before", slot="atomicAdd(most, 1u)"), "{buffer: State, at: 2, equals: 21}"),
    (locked("total += g + 1u;"), "{buffer: State, at: 2, equals: 21}"),
])
def test_right_kernels_are_clean_whatever_their_scratch_holds(lockstep, body, expect):
    write(lockstep, body, expect)
    result = lockstep.json("check", ".")
    assert result["hazards"] == [] and result["schedules"] == 16


def test_scratch_that_is_saved_is_a_result(lockstep):
    write(lockstep, last_one_sums("before", slot="atomicAdd(most, 1u)"))
    [hazard] = lockstep.json("check", ".", "--save", "y=y.npy")["hazards"]
    assert hazard["kind"] == "order_dependent"


def test_a_race_that_the_plain_order_hides_is_found_and_repeated(lockstep):
    write(lockstep, last_one_sums("g"))
    assert lockstep.json("check", ".", "--schedule", 0)["hazards"] == []
    [hazard] = lockstep.json("check", ".", status=1)["hazards"]
    [again] = lockstep.json("check", ".", "--schedule", hazard["schedule"], status=1)["hazards"]
    assert hazard == again and hazard["kind"] == "race" and hazard["schedule"] > 0
    assert f"repeat: --schedule {hazard['schedule']}\n" in lockstep("check", ".", status=1).stderr
    lockstep("explain", ".", "-o", "page.html", status=1)
    lockstep("test", ".", status=1)
    write(lockstep, last_one_sums("g"), "{hazard: race}")
    assert lockstep.json("check", ".")["expectations"][0]["passed"]


def test_an_expectation_is_judged_under_every_order(lockstep):
    line = write(lockstep, chain("false"), CHAIN_ENDS)
    lockstep("check", ".", "--schedule", 0)
    result = lockstep.json("check", ".", status=1)
    [failed] = result["expectations"]
    assert lockstep.json("check", ".", "--schedule", failed["schedule"],
                         status=1)["expectations"] == [failed]
    assert found(result) == [("order_dependent", "warning", line)]
    for command in "check", "test":
        text = lockstep(command, ".", status=1).stdout
        assert f"repeat it with --schedule {failed['schedule']}\n" in text


def test_every_frame_is_run_again_from_the_first_data(lockstep):
    write(lockstep, "if (atomicAdd(count, 1u) == 0u) most = i; y[i] += 1u;",
          "{buffer: y, equals: 3}", "{buffer: State, at: 3, equals: 0}", more="frames: 3")
    result = lockstep.json("check", ".", status=1)
    assert [each["passed"] for each in result["expectations"]] == [True, False]


def test_a_line_that_only_another_order_runs_is_reached(lockstep):
    line = write(lockstep, "if (atomicAdd(count, 1u) != i)\n    s[t] = 0u; // here")
    alone = lockstep.json("check", ".", "--schedule", 0)
    assert line in [each["line"] for each in alone["unreached"]]
    assert lockstep.json("check", ".")["unreached"] == []


def test_a_lab_may_expect_the_warning_or_allow_for_it(lockstep):
    write(lockstep, SLOTS, "{hazard: order_dependent}")
    assert lockstep.json("check", ".")["hazards"][0]["expected"]
    assert lockstep.json("check", ".", "--schedule", 3)["expectations"][0]["skipped"]
    write(lockstep, "y[i] = i;", "{hazard: order_dependent}")
    lockstep("check", ".", status=1)
    write(lockstep, FLOAT_SUM, "{buffer: f, equals: 0, tolerance: {absolute: 384}}")
    assert lockstep.json("check", ".")["hazards"][0]["expected"]


def test_the_budget_is_stated_and_can_be_lifted(lockstep):
    write(lockstep, "uint n = atomicAdd(count, 1u); for (uint k = 0u; k < 3000u; k++) n += k & n;"
          "if (n == 0u) s[0] = 0u;", groups=32)
    result = lockstep.json("check", ".")
    assert 3 <= result["schedules"] < 6 and "budget" in result["search_cut_short"]
    result = lockstep.json("check", ".", "--schedules", 6)
    assert result["schedules"] == 6 and "search_cut_short" not in result


def test_the_options_are_checked(lockstep):
    write(lockstep, SLOTS)
    assert "schedules: tried 5\n" in lockstep("check", ".", "--schedules", 5).stdout
    assert "--schedules" in lockstep("check", ".", "--schedules", 0, status=2).stderr
    assert "alone" in lockstep("check", ".", "--schedules", 2, "--schedule", 1, status=2).stderr


@pytest.mark.parametrize("distance, sizes", [(16, [4, 8, 16]), (4, [4]), (2, None)])
def test_a_race_on_narrower_warps_is_a_warning(lockstep, distance, sizes):
    line = write(lockstep, NEIGHBOUR % distance)
    result = lockstep.json("check", ".")
    assert result["warp_sizes"] == [4, 8, 16, 32, 64]
    assert found(result) == ([("race", "warning", line)] if sizes else [])
    for hazard in result["hazards"]:
        assert hazard["warp_sizes"] == sizes and "narrower than 32" in hazard["message"]
        lockstep("check", ".", "--warp-size", hazard["warp_size"], status=1)
        assert f"repeat: --warp-size {hazard['warp_size']}\n" in lockstep("check", ".").stderr
        alone = lockstep.json("check", ".", "--warp-size", 32)
        assert (alone["warp_sizes"], alone["hazards"]) == ([32], [])


@pytest.mark.parametrize("expect, words", [
    ([], "y[0] is 64 with warps of 32, but 16 with warps of 4"),
    (["{buffer: y, at: 0, equals: 64}"], "y[0] is 16, expected 64"),
])
def test_a_result_that_depends_on_the_warp_size_is_a_warning(lockstep, expect, words):
    line = write(lockstep, TWO_LEVELS, *expect)
    result = lockstep.json("check", ".")
    assert found(result) == [("warp_dependent", "warning", line)]
    assert result["hazards"][0]["warp_sizes"] == [4] and words in result["hazards"][0]["message"]


@pytest.mark.parametrize("term", ["x[i]", "x[i] - x[i ^ 37u]"])  # the second sums to nothing
def test_rounding_at_another_warp_size_is_no_news(lockstep, term):
    write(lockstep, f"""float sum = subgroupAdd({term});
        if (subgroupElect()) r[gl_SubgroupID] = sum;
        barrier();
        for (uint k = 1u; t == 0u && k < gl_NumSubgroups; k++) sum += r[k];
        if (t == 0u) f[g] = sum;""")
    for size in 4, 32:
        lockstep("run", ".", "--warp-size", size, "--save", f"f={size}.npy")
    assert (np.load(lockstep.folder / "4.npy") != np.load(lockstep.folder / "32.npy")).any()
    assert lockstep.json("check", ".")["hazards"] == []


@pytest.mark.parametrize("count, kinds", [("gl_NumSubgroups", []), ("2", ["warp_dependent"])])
def test_a_sum_of_halves_may_round_as_halves_do(lockstep, count, kinds):
    lockstep.write("k.comp", f"""#version 450
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        #extension GL_EXT_shader_subgroup_extended_types_float16 : require
        #extension GL_KHR_shader_subgroup_arithmetic : require
        layout(local_size_x = 64) in;
        layout(binding = 0) buffer X {{ float16_t x[]; }};
        layout(binding = 1) buffer Y {{ float y[]; }};
        shared float sums[64];
        void main() {{ uint t = gl_LocalInvocationID.x;
            sums[t] = 0; barrier();
            float16_t sum = subgroupAdd(x[t]);
            if (subgroupElect()) sums[gl_SubgroupID] = sum;
            barrier();
            for (uint k = 0; t == 0 && k < {count}; k++) y[0] += sums[k]; }}""")
    np.save(lockstep.folder / "x.npy", np.random.RandomState(1).randn(256)[192:].astype("f2"))
    result = lockstep.json("check", "k.comp", "--threads", 64, "--load", "x=x.npy")
    assert [each["kind"] for each in result["hazards"]] == kinds


def test_a_loop_that_ends_only_on_wide_warps_is_stopped_soon(lockstep):
    write(lockstep, "while (subgroupAdd(1u) < 8u) s[t] = 0u;", groups=1)
    [hazard] = lockstep.json("check", ".")["hazards"]
    assert (hazard["kind"], hazard["severity"], hazard["warp_sizes"]) == ("runaway", "warning", [4])


def test_a_picture_is_compared_too(lockstep):
    lockstep.write("k.comp", """
        #version 450
        layout(local_size_x = 4) in;
        layout(binding = 0, r32ui) uniform uimage2D owner;
        void main() { imageAtomicExchange(owner, ivec2(2, 1), gl_WorkGroupID.x); }
        """)
    lockstep.write("lab.yaml", """
        images: {owner: {size: [4, 4], format: r32u}}
        passes: [{compute: k.comp, groups: 9}]
        """)
    [hazard] = lockstep.json("check", ".")["hazards"]
    assert "owner[2, 1] is (8) under schedule 0" in hazard["message"]


def test_a_script_is_searched(lockstep):
    lockstep.write("a.amber", """
        #!amber
        SHADER compute k GLSL
        #version 450
        layout(binding = 0) buffer B { uint last; };
        void main() { atomicExchange(last, gl_WorkGroupID.x); }
        END
        BUFFER b DATA_TYPE uint32 DATA 0 END
        PIPELINE compute p
          ATTACH k
          BIND BUFFER b AS storage DESCRIPTOR_SET 0 BINDING 0
        END
        RUN p 8 1 1
        EXPECT b IDX 0 EQ 7
        """)
    lockstep("check", "a.amber", "--schedule", 0)
    result = lockstep.json("check", "a.amber", status=1)
    assert result["expectations"][0]["schedule"] > 0
    assert found(result) == [("order_dependent", "warning", 5)]


def write_assignment(lockstep):
    write(lockstep, chain("before == 0u"))
    for name, folder in ("k.comp", "solution"), ("k.comp", "starter"), ("lab.yaml", "tests"):
        lockstep.write(f"task/{folder}/{name}", (lockstep.folder / name).read_text().replace(
            "compute: k.comp", "compute: ../starter/k.comp"))
    lockstep.write("task/assignment.yaml", """
        title: A chain
        files: {k.comp: {reads: [x], writes: [y, State, f]}}
        tests:
          - {name: Open, points: 6, lab: tests/lab.yaml, compare: {buffer: f}}
          - {name: Secret, points: 4, lab: tests/lab.yaml, compare: {buffer: f}, hidden: true}
        """)


def grade(lockstep, body):
    write(lockstep, body)
    [graded] = lockstep.json("grade", "task", "k.comp",
                             env={"XDG_CACHE_HOME": str(lockstep.folder)})["submissions"]
    return graded["score"], [test["output"] for test in graded["tests"]]


def test_a_submission_must_be_right_in_every_order(lockstep):
    write_assignment(lockstep)
    assert grade(lockstep, chain("before == 0u")) == (10, ["", ""])
    score, (shown, hidden) = grade(lockstep, chain("false"))
    assert (score, hidden) == (0, "") and "any order" in shown
    options, value = re.search(r"With (.*):\n  f: .*?\] is (\d+),", shown).groups()
    assert "--schedule" in options
    lockstep("run", ".", *options.split(), "--save", "f=f.npy")
    ends = np.load(lockstep.folder / "f.npy")[:GROUPS]
    assert ends[ends != np.arange(1, GROUPS + 1)][0] == int(value)


def test_the_warning_costs_a_submission_nothing(lockstep):
    write_assignment(lockstep)
    score, (shown, hidden) = grade(lockstep, "atomicExchange(most, i);" + chain("before == 0u"))
    assert (score, hidden) == (10, "") and "order_dependent" in shown
