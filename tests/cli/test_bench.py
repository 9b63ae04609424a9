"""`lockstep bench` and tools/peers. These check what is reported, never how fast it is."""

import csv
import re
import subprocess
from xml.etree import ElementTree

import pytest

from conftest import PROGRAM, ROOT, SANITIZED

TUNED = ["daxpy/tuned", "reduce/tuned", "transpose/tuned"]


def rows_of(report):
    return {benchmark["name"]: benchmark["rows"] for benchmark in report["benchmarks"]}


def test_a_ladder_verifies_times_and_counts_every_rung(lockstep, device):
    report = lockstep.json("bench", "transpose", "--set", "rows=100", "--set", "columns=37")
    assert report["format"] == 1 and report["device"]["name"] == device["name"]
    rows = rows_of(report)["transpose"]
    assert len(rows) >= 7 and rows[-1]["name"] == "tuned"
    for row in rows:
        assert row["verified"] and row["seconds"] > 0 and row["spread"] >= 0
        assert row["bytes_per_second"] * row["seconds"] == pytest.approx(100 * 37 * 8)
        assert row["copy_share"] == pytest.approx(
            row["bytes_per_second"] / report["copy_bytes_per_second"])
        assert row["top_share"] == pytest.approx(rows[-1]["seconds"] / row["seconds"])
        counted = row["simulated"]
        assert counted["counters"]["global_load_sectors_ideal"] >= (
            counted["params"]["rows"] * counted["params"]["columns"] / 8)


def test_csv_and_the_page_give_the_same_figures_as_json(lockstep):
    arguments = ["bench", "stride", "--set", "n=4096"]
    rows = rows_of(lockstep.json(*arguments, "-o", "out.csv"))["stride"]
    with open(lockstep.folder / "out.csv", newline="") as file:
        lines = list(csv.DictReader(file))
    assert [(line["name"], float(line["x"]), float(line["seconds"]),
             int(line["simulated_global_load_sectors"])) for line in lines] == [
        (row["name"], row["x"], row["seconds"], row["simulated"]["counters"]["global_load_sectors"])
        for row in rows]

    rows = rows_of(lockstep.json(*arguments, "-o", "out.html"))["stride"]
    page = (lockstep.folder / "out.html").read_text()
    assert not re.search(r"(src|href)=\"(?!#)", page)
    for row in rows:
        assert f">{row['simulated']['counters']['global_load_sectors']}</td>" in page
    plots = [ElementTree.fromstring(svg) for svg in re.findall(r"<svg .*?</svg>", page, re.DOTALL)]
    words = [text for plot in plots for text in plot.itertext()]
    assert len(plots) == 4 and "bandwidth (GB/s)" in words and "global_load_sectors" in words

    lockstep(*arguments, "-o", "plot##.svg")
    assert sorted(path.name for path in lockstep.folder.glob("*.svg")) == [
        f"plot0{number}.svg" for number in (1, 2, 3, 4)]


def test_a_software_driver_is_said_not_to_show_banks(lockstep, device):
    [benchmark] = lockstep.json("bench", "bank-conflicts/row")["benchmarks"]
    assert any("simulator" in note for note in benchmark["notes"]) == (device["kind"] == "cpu")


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
    report = lockstep.json("bench", f"{name}/tuned", *[f"--set={pair}" for pair in settings])
    assert list(rows_of(report)) == [name]
    [row] = rows_of(report)[name]
    assert row["params"] == params and row["verified"]
    assert row["bytes_per_second"] * row["seconds"] == pytest.approx(moved)


def test_the_table_shows_each_row_and_each_skip(lockstep, device):
    lines = lockstep("bench", "reduce", "--set", "n=1e4").stdout.splitlines()
    assert device["name"] in lines[0] and "GB/s" in lines[0]
    assert any(line.split()[:3] == ["tuned", "type=f32", "n=10000"] for line in lines)
    [atomic] = [line for line in lines if line.startswith("  atomic ")]
    assert ("skipped" in atomic) != device["features"]["float_atomics"]


def test_doubles_asked_for_by_name_are_refused_without_them(lockstep, device):
    if device["features"]["float64"]:
        pytest.skip(f"{device['name']} has doubles")
    assert "double precision" in lockstep("bench", "daxpy", status=3).stderr
    assert "double" in lockstep("bench", "reduce/tuned", "--set", "type=f64", status=3).stderr


@pytest.mark.parametrize("arguments, words", [
    (["daxpi"], ["no benchmark 'daxpi'", "did you mean"]),
    (["reduce/tund"], ["no row 'tund'", "tuned"]),
    ([*TUNED, "-o", "out.png"], ["out.png", ".html"]),
    ([*TUNED, "--set", "row=4"], ["parameter 'row'", "rows"]),
    (["transpose", "--set", "n=4"], ["parameter 'n'", "columns"]),
    ([*TUNED, "--set", "type=f16"], ["no type 'f16'", "f32"]),
    *[([*TUNED, "--set", f"n={value}"], [f"--set n: '{value}'"])
      for value in ("0", "-1", "1.5", "12x", "nan", "1e30")],
])
def test_bad_input_names_its_cause(lockstep, arguments, words):
    done = lockstep("bench", *arguments, status=2)
    assert all(word in done.stderr for word in words), done.stderr
    assert not done.stdout


def test_a_size_that_cannot_fit_is_refused(lockstep):
    report = lockstep.json("bench", "transpose/tuned", "--set", "rows=1e10",
                           "--set", "columns=1e10", status=3)
    assert "do not fit" in report["error"]["message"]


def test_peers_compares_with_openblas(device, need):
    need("float64")
    if device["kind"] != "cpu" or SANITIZED:
        pytest.skip("this needs a plain build on a software driver")
    done = subprocess.run([ROOT / "tools" / "peers", "--program", PROGRAM, "--power", "16",
                           "--rounds", "1"], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    rows = [line.split() for line in done.stdout.splitlines()[3:]]
    assert [row[-1] for row in rows] == [
        "cblas_daxpy", "cblas_sasum", "cblas_dasum", "cblas_somatcopy", "cblas_somatcopy"]
    for *_, ours, theirs, ratio, _ in rows:
        assert float(ratio) == pytest.approx(float(theirs) / float(ours), rel=0.05, abs=0.002)
