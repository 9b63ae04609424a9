"""What `test` and `check` call passed has been judged, and what was not judged is said."""

import xml.etree.ElementTree as xml

import numpy as np
import pytest

KERNEL = """
    #version 450
    layout(local_size_x = 4) in;
    layout(binding = 0) buffer Y { float y[]; };
    layout(push_constant) uniform Params { int n; };
    shared float s[%d];
    void main() {
        uint i = gl_LocalInvocationID.x;
        %s
    }
    """
SOUND = "s[i] = float(i); barrier(); y[gl_GlobalInvocationID.x] = s[3 - i];"
RACY = "s[i] = float(i); y[gl_GlobalInvocationID.x] = s[3 - i];"  # right, in one warp
RIGHT = "{buffer: y, at: 0, equals: 3}"
WRONG = "{buffer: y, at: 0, equals: 9}"
ONE_STORE = "{pass: k, counter: global_store_sectors, equals: 1}"
NO_STORE = "{pass: k, counter: global_store_sectors, equals: 0}"


def write_lab(lockstep, *expect, body=SOUND, path="lab.yaml", threads=4, shared=4, more=""):
    lockstep.write(path, f"""
        params: {{n: 1}}
        buffers: {{y: {{count: 4}}}}
        passes: [{{compute: k.comp, threads: {threads}}}]
        expect: [{", ".join(expect)}]
        {more}
        """)
    lockstep.write((lockstep.folder / path).with_name("k.comp"), KERNEL % (shared, body))


def verdicts(result):
    return ["skipped" if each.get("skipped") else each["passed"] for each in result["expectations"]]


@pytest.fixture(autouse=True)
def on_a_driver(device):
    if device["kind"] == "sim":
        pytest.skip("this needs a Vulkan driver")


def test_a_race_fails_a_lab_whose_answer_is_right(lockstep):
    write_lab(lockstep, RIGHT, body=RACY)
    result = lockstep.json("test", ".", "--junit", "r.xml", status=1)
    assert result["device"]["kind"] != "sim" and result["examined"] and verdicts(result) == [True]
    assert [(each["kind"], each["line"]) for each in result["hazards"]] == [("race", 8)]
    assert "race on s[" in xml.parse(lockstep.folder / "r.xml").find(".//failure").get("message")
    done = lockstep("test", ".", status=1)
    assert done.stdout.startswith("FAILED") and "k.comp:8: error: race" in done.stderr


def test_a_named_device_is_the_only_one(lockstep):
    write_lab(lockstep, RIGHT, NO_STORE, body=RACY)
    for result in (lockstep.json("test", ".", "--device", "0"),
                   lockstep.json("test", ".", env={"LOCKSTEP_DEVICE": "0"})):
        assert verdicts(result) == [True, "skipped"] and "examined" not in result


def test_a_race_in_an_early_frame_or_one_case_counts(lockstep):
    write_lab(lockstep, body="if (n == 2) y[0] = float(i);", more="cases: [{n: 1}, {n: 2}]")
    labs = lockstep.json("test", ".", status=1)["labs"]
    assert [len(lab["hazards"]) for lab in labs] == [0, 1]
    lockstep.write("lab.yaml", """
        frames: 3
        buffers: {y: {count: 4}}
        passes: [{compute: k.comp, threads: 4, set: {n: frame + 1}}]
        """)
    assert lockstep.json("test", ".", status=1)["hazards"][0]["kind"] == "race"


@pytest.mark.parametrize("body, expect, judged", [
    (SOUND, ["{hazard: race}", NO_STORE, RIGHT], [False, False, True]),
    (SOUND, [ONE_STORE, "{pass: k, counter: shared_store_wavefronts, at_most: 32 / warp_size}"],
     [True, True]),
    (RACY, ["{hazard: race, line: 8}", RIGHT], [True, True]),
])
def test_the_simulator_judges_what_a_driver_cannot(lockstep, body, expect, judged):
    write_lab(lockstep, *expect, body=body)
    assert verdicts(lockstep.json("test", ".", status=0 if all(judged) else 1)) == judged


def test_the_driver_is_spared_a_kernel_that_could_crash_it(lockstep):
    write_lab(lockstep, body="s[i + uint(n) * 400000000u] = 1.0; y[i] = s[0];", path="a/lab.yaml")
    write_lab(lockstep, RIGHT, path="b/lab.yaml")
    first, second = lockstep.json("test", ".", status=1)["labs"]
    assert "out_of_bounds" in [each["kind"] for each in first["hazards"]]
    assert first["device"]["kind"] == "sim" and second["device"]["kind"] != "sim"


@pytest.mark.parametrize("name, saved", [("y.npy", ["y.npy"]), ("##.npy", ["00.npy", "01.npy"])])
def test_a_lab_that_stays_on_the_simulator_is_saved_from_there(lockstep, name, saved):
    write_lab(lockstep, "{hazard: out_of_bounds}", more="frames: 2",
              body="s[i + uint(n) * 400000000u] = 1.0; y[i] += 1.0;")
    assert "could hang or crash" in lockstep("test", ".", "--save", f"y={name}").stderr
    assert [np.load(lockstep.folder / each)[0] for each in saved] == [1, 2][-len(saved):]


def test_the_examination_sees_the_array_before_it_is_written_back(lockstep):
    write_lab(lockstep, "{buffer: y, equals: 2}", ONE_STORE, body="y[i] += 1.0;")
    np.save(lockstep.folder / "y.npy", np.ones(4, np.float32))
    lockstep("test", ".", "--load", "y=y.npy", "--save", "y=y.npy")
    assert np.load(lockstep.folder / "y.npy").tolist() == [2] * 4


def test_work_that_is_too_large_is_reported_as_not_examined(lockstep):
    lockstep.write("k.comp", """
        #version 450
        layout(local_size_x = 128) in;
        layout(binding = 0) buffer Y { float y[]; };
        void main() { if (gl_GlobalInvocationID.x == 0u && gl_WorkGroupID.y == 0u) y[0] = 3.0; }
        """)
    for name, expect in ("a.yaml", f"{RIGHT}, {ONE_STORE}"), ("b.yaml", ONE_STORE):
        lockstep.write(name, f"""
            buffers: {{y: {{count: 4}}}}
            passes: [{{compute: k.comp, threads: [8192, 4097]}}]
            expect: [{expect}]
            """)
    text = lockstep("test", ".", "--junit", "r.xml").stdout
    assert text.count("  not examined on the simulator: 33562624 invocations") == 2
    assert text.endswith("1 passed, 0 failed, 1 skipped; 2 not examined on the simulator\n")
    for output in xml.parse(lockstep.folder / "r.xml").iter("system-out"):
        assert "not examined" in output.text
    result = lockstep.json("test", "a.yaml")
    assert not result["examined"] and "33562624 invocations" in result["not_examined"]
    assert verdicts(result) == [True, "skipped"]


@pytest.mark.parametrize("frames, groups, cause", [(400, 1, "400 frames"), (1, 4000, "would take")])
def test_the_budget_covers_all_the_work_and_a_race_before_its_end_counts(
        lockstep, frames, groups, cause):
    write_lab(lockstep, body=RACY)
    lockstep.write("long.comp", """
        #version 450
        layout(local_size_x = 1) in;
        layout(binding = 0) buffer Y { float y[]; };
        void main() {
            uint sum = 0u;
            for (uint i = 0u; i < 60000u; i++) sum += i;
            if (sum == 1u) y[0] = 0.0;
        }
        """)
    lockstep.write("lab.yaml", f"""
        params: {{n: 1}}
        frames: {frames}
        buffers: {{y: {{count: 4}}}}
        passes: [{{compute: k.comp, threads: 4}}, {{compute: long.comp, groups: {groups}}}]
        """)
    result = lockstep.json("test", ".", status=1)
    assert cause in result["not_examined"] and result["hazards"][0]["kind"] == "race"


def test_a_race_counts_in_the_very_dispatch_that_is_too_large(lockstep):
    write_lab(lockstep, threads=4 * 8000, body="""uint sum = 0u;
        for (uint k = 0u; k < 9000u; k++) sum += k;
        s[i] = float(sum); if (s[3 - i] == 1.0) y[0] = 0.0;""")
    result = lockstep.json("test", ".", status=1)
    assert not result["examined"] and result["hazards"][0]["kind"] == "race"


@pytest.mark.parametrize("line, status", [(8, 0), (7, 1)])
def test_a_lab_that_is_not_examined_to_its_end_expects_a_hazard_only_on_its_line(
        lockstep, line, status):
    write_lab(lockstep, body=RACY)
    lockstep.write("wide.comp", "#version 450\nlayout(local_size_x = 128) in;\nvoid main() {}\n")
    lockstep.write("lab.yaml", f"""
        params: {{n: 1}}
        buffers: {{y: {{count: 4}}}}
        passes: [{{compute: k.comp, threads: 4}}, {{compute: wide.comp, threads: [8192, 4097]}}]
        expect: [{RIGHT}, {{hazard: race, line: {line}}}]
        """)
    result = lockstep.json("test", ".", status=status)
    assert not result["examined"] and result["hazards"][0].get("expected", False) == (not status)


def test_a_broken_lab_leaves_no_report_of_its_last_success(lockstep):
    write_lab(lockstep, RIGHT)
    lockstep("test", ".", "--junit", "r.xml")
    write_lab(lockstep, RIGHT, body="nonsense")
    lockstep("test", ".", "--junit", "r.xml", status=2)
    assert xml.parse(lockstep.folder / "r.xml").find("testsuite").get("errors") == "1"


def test_a_lab_with_nothing_judged_is_skipped(lockstep):
    write_lab(lockstep, ONE_STORE, "{hazard: race}", path="a/lab.yaml")
    result = lockstep.json("test", "a", "--device", "0", "--junit", "r.xml", status=3)
    assert result["skipped"] and not any(each["passed"] for each in result["expectations"])
    report = xml.parse(lockstep.folder / "r.xml")
    assert "could be judged" in report.find(".//skipped").get("message")
    write_lab(lockstep, path="b/lab.yaml")
    assert lockstep("test", ".", "--device", "0").stdout.endswith("1 passed, 0 failed, 1 skipped\n")


def test_a_run_in_which_everything_was_skipped_is_status_3(lockstep):
    write_lab(lockstep, RIGHT, path="a/lab.yaml", shared=100000)
    lockstep.write("b.amber", "#!amber\nSHADER compute k OPENCL-C\nkernel void k() {}\nEND\n")
    assert lockstep("test", ".", "--junit", "r.xml", status=3).stdout.endswith(
        "0 passed, 0 failed, 2 skipped\n")
    assert xml.parse(lockstep.folder / "r.xml").find("testsuite").get("skipped") == "2"
    lockstep.write("c.amber", "#!amber\nBUFFER b DATA_TYPE uint32 DATA 1 END\n")
    lockstep("test", ".")


def test_a_search_finds_every_lab_once(lockstep):
    for path in "top/lab.yaml", "top/a/lab.yaml", "top/a/second.yml", "top/a/sub/deep/lab.yaml":
        write_lab(lockstep, RIGHT, path=path)
    for path in "top/.hidden/lab.yaml", "beside/one.yaml", "above.yaml":
        write_lab(lockstep, WRONG, path=path)
    lockstep.write("top/a/mkdocs.yml", "site_name: Notes\n")
    lockstep.write("top/a/chart.yaml", "name: {{ .Values.name }}\n---\n")
    for link, target in ("again", "a"), ("linked", "../beside"), ("up", ".."), ("self", "."):
        (lockstep.folder / "top" / link).symlink_to(target)
    assert [lab["lab"] for lab in lockstep.json("test", "top", status=1)["labs"]] == [
        "top/a/lab.yaml", "top/a/second.yml", "top/a/sub/deep/lab.yaml", "top/lab.yaml",
        "top/linked/one.yaml"]
    assert "passed over top/a/mkdocs.yml" in lockstep("test", "top/a").stderr
    assert lockstep.json("test", "top/a/sub/deep")["lab"] == "top/a/sub/deep"
    assert lockstep.json("test", "top", "--save", "y=y.npy")["lab"] == "top"


@pytest.mark.parametrize("text", ["pases: []", "buffers: {}", "passes: [", "title: a\n passes: b"])
def test_a_search_does_not_pass_over_a_broken_lab(lockstep, text):
    write_lab(lockstep, RIGHT)
    lockstep.write("broken.yaml", text)
    assert "broken.yaml:" in lockstep("test", ".", status=2).stderr


def test_a_case_is_named_for_what_ran(lockstep):
    write_lab(lockstep, "{buffer: y, at_most: 2}", body="y[i] = float(n);",
              more="cases: [{n: 1}, {n: 2}]")
    labs = lockstep.json("test", ".", "--set", "n=7", "--set", "n=3", status=1)["labs"]
    assert [lab["lab"] for lab in labs] == [". (case 1: n=3)", ". (case 2: n=3)"]


def test_check_judges(lockstep):
    write_lab(lockstep, RIGHT, ONE_STORE)
    assert verdicts(lockstep.json("check", ".")) == [True, True]
    write_lab(lockstep, WRONG, "{hazard: race}")
    assert verdicts(lockstep.json("check", ".", status=1)) == [False, False]
    text = lockstep("check", ".", status=1).stdout
    assert "FAILED  y[0] is 3, expected 9" in text and text.endswith("2 expectations FAILED\n")
    assert verdicts(lockstep.json("run", ".")) == []
    lockstep.write("a.amber", "#!amber\nBUFFER b DATA_TYPE int32 DATA 1 END\nEXPECT b IDX 0 EQ 2\n")
    assert verdicts(lockstep.json("check", "a.amber", status=1)) == [False]


def test_check_skips_what_its_options_keep_it_from_judging(lockstep):
    write_lab(lockstep, WRONG, NO_STORE, "{hazard: race}")
    assert verdicts(lockstep.json("check", ".", "--quick", status=1)) == [
        False, "skipped", "skipped"]
    assert verdicts(lockstep.json("check", ".", "--size", "8x8", status=1)) == [False] * 3
    assert set(verdicts(lockstep.json("check", "triangle", "--size", "8x8"))) == {"skipped"}
