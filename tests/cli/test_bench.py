"""`lockstep bench` and tools/peers. These check what is reported, never how fast it is."""

import os
import subprocess

import pytest

from conftest import PROGRAM, ROOT

SMALL = ["--set", "n=1e4", "--set", "rows=100", "--set", "columns=37"]


def rows_of(report):
    return {benchmark["name"]: benchmark["rows"] for benchmark in report["benchmarks"]}


def test_a_default_run_verifies_and_times_all_that_the_device_can(lockstep, device):
    report = lockstep.json("bench")
    doubles = device["features"]["float64"]
    assert report["format"] == 1 and report["device"]["name"] == device["name"]
    rows = rows_of(report)
    assert {name: len(rows[name]) for name in rows} == {
        "daxpy": 1 if doubles else 0, "reduce": 2 if doubles else 1, "transpose": 2}
    assert ("skipped" in report["benchmarks"][0]) != doubles
    for row in sum(rows.values(), []):
        assert row["verified"] and row["seconds"] > 0 and row["spread"] >= 0
        assert row["copy_share"] == pytest.approx(
            row["bytes_per_second"] / report["copy_bytes_per_second"])


@pytest.mark.parametrize("name, settings, params, moved", [
    ("daxpy", ["n=1001"], {"type": "f64", "n": 1001}, 1001 * 24),
    ("reduce", ["n=3e5", "type=i32"], {"type": "i32", "n": 300000}, 300000 * 4),
    ("reduce", ["n=1", "type=i64"], {"type": "i64", "n": 1}, 8),
    ("transpose", ["rows=3", "columns=100003", "type=f64"],
     {"type": "f64", "rows": 3, "columns": 100003}, 3 * 100003 * 16),
])
def test_set_chooses_the_problem(lockstep, need, name, settings, params, moved):
    if name == "daxpy":
        need("float64")
    report = lockstep.json("bench", name, *[word for pair in settings for word in ("--set", pair)])
    assert list(rows_of(report)) == [name]
    [row] = rows_of(report)[name]
    assert row["params"] == params and row["verified"]
    assert row["bytes_per_second"] * row["seconds"] == pytest.approx(moved)


def test_the_table_shows_each_row_and_each_skip(lockstep, device):
    lines = lockstep("bench", *SMALL).stdout.splitlines()
    assert device["name"] in lines[0] and "GB/s" in lines[0]
    assert any(line.split()[:4] == ["transpose", "tuned", "f32", "100x37"] for line in lines)
    [daxpy] = [line for line in lines if line.startswith("daxpy")]
    assert ("10000" if device["features"]["float64"] else "skipped") in daxpy


def test_doubles_asked_for_by_name_are_refused_without_them(lockstep, device):
    if device["features"]["float64"]:
        pytest.skip(f"{device['name']} has doubles")
    assert "double precision" in lockstep("bench", "daxpy", status=3).stderr
    assert "double precision" in lockstep("bench", "reduce", "--set", "type=f64", status=3).stderr


@pytest.mark.parametrize("arguments, words", [
    (["daxpi"], ["no benchmark 'daxpi'", "did you mean"]),
    (["--set", "row=4"], ["parameter 'row'", "rows"]),
    (["transpose", "--set", "n=4"], ["parameter 'n'", "columns"]),
    (["--set", "type=f16"], ["no type 'f16'", "f32"]),
    *[(["--set", f"n={value}"], [f"--set n: '{value}'"])
      for value in ("0", "-1", "1.5", "12x", "nan", "1e30")],
])
def test_bad_input_names_its_cause(lockstep, arguments, words):
    done = lockstep("bench", *arguments, status=2)
    assert all(word in done.stderr for word in words), done.stderr
    assert not done.stdout


def test_a_size_that_cannot_fit_is_refused(lockstep):
    report = lockstep.json("bench", "transpose", "--set", "rows=1e10", "--set", "columns=1e10",
                           status=3)
    assert "do not fit" in report["error"]["message"]


def test_peers_compares_with_openblas(device, need):
    need("float64")
    if device["kind"] != "cpu" or "LOCKSTEP_SANITIZED" in os.environ:
        pytest.skip("this needs a plain build on a software driver")
    done = subprocess.run([ROOT / "tools" / "peers", "--program", PROGRAM, "--power", "16",
                           "--rounds", "1"], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    rows = [line.split() for line in done.stdout.splitlines()[3:]]
    assert [row[-1] for row in rows] == [
        "cblas_daxpy", "cblas_sasum", "cblas_dasum", "cblas_somatcopy", "cblas_somatcopy"]
    for *_, ours, theirs, ratio, _ in rows:
        assert float(ratio) == pytest.approx(float(theirs) / float(ours), rel=0.05, abs=0.002)
