"""The experiments about the host: what they verify and report, never how fast they are."""

import pytest


def bench(lockstep, name, *arguments):
    """The benchmark, with its rows put under their figures' titles."""
    [found] = lockstep.json("bench", name, *arguments)["benchmarks"]
    assert found["rows"] and all(row["verified"] for row in found["rows"])
    figures = {figure["title"]: [row for row in found["rows"] if row["figure"] == index]
               for index, figure in enumerate(found["figures"])}
    return found, figures


def names(rows):
    return list(dict.fromkeys(row["name"] for row in rows))


def sizes(rows, name):
    return [row["x"] for row in rows if row["name"] == name]


def end(row):
    return row["x"] + row.get("seconds", 0)


def test_transfers_sweeps_each_way_by_size(lockstep, device):
    found, figures = bench(lockstep, "transfers", "--set", "n=20001")
    assert [names(rows) for rows in figures.values()] == [
        ["staged", "mapped"], ["staged", "mapped"],
        ["in place, read once", "copied, read once",
         "in place, read 8 times", "copied, read 8 times"]]
    for rows in figures.values():
        assert all(sizes(rows, name) == [5000, 20000, 80004] for name in names(rows))
        assert all(row["bytes_per_second"] > 0 for row in rows)
    assert any("no bus" in note for note in found["notes"]) == (device["kind"] != "gpu")


def test_submit_learns_of_the_end_in_three_ways(lockstep):
    _, figures = bench(lockstep, "submit")
    assert [names(rows) for rows in figures.values()] == [["blocking", "polling", "callback"]] * 3
    assert all(row["seconds"] >= 0.02 for row in figures["With work for the host too"])


def test_streams_keep_each_piece_in_order(lockstep, device):
    found, figures = bench(lockstep, "streams")
    assert names(figures["Copies and kernels"]) == ["one queue", "three queues"]
    assert names(figures["Small kernels"]) == ["one queue", "two queues"]
    slack = 1e-6
    for queues in "one queue", "three queues":
        rows = figures[f"Copies and kernels, on {queues}"]
        assert [row["name"] for row in rows] == ["upload", "kernel", "download"] * 8
        assert min(row["x"] for row in rows) == 0
        for upload, kernel, download in zip(rows[::3], rows[1::3], rows[2::3]):
            assert end(upload) <= kernel["x"] + slack and end(kernel) <= download["x"] + slack
    for queues in "one queue", "two queues":
        for chain in "first chain", "second chain":
            links = [row for row in figures[f"Small kernels, on {queues}"] if row["name"] == chain]
            assert len(links) == 4
            assert all(end(a) <= b["x"] + slack for a, b in zip(links, links[1:]))
    if "NVIDIA" in device["name"]:  # whose copy engines have queues of their own
        rows = figures["Copies and kernels, on three queues"]
        assert any(upload["x"] < end(kernel) for kernel, upload in zip(rows[1::3], rows[3::3]))
    assert any("nothing overlaps" in note for note in found["notes"]) == (device["kind"] != "gpu")


def test_ring_passes_a_million_items_whichever_side_is_slow(lockstep, device):
    found, _ = bench(lockstep, "ring", "--set", "n=1e6")
    cases = {row["name"]: row["params"] for row in found["rows"]}
    assert list(cases) == ["slow producer", "slow consumer"]
    for case in cases.values():
        assert (case["n"], case["batches"]) == (1_000_000, 3907)
        assert 0 <= case["producer_waits"] <= 3907 - 8 and 1 <= case["consumer_waits"] <= 3907
    assert cases["slow producer"]["consumer_waits"] > 1
    if device["driver"].startswith("lavapipe, Mesa 25."):
        pytest.skip("on lavapipe 25 the producer keeps pace with the consumer, so the ring "
                    "fills only by chance")
    assert (cases["slow consumer"]["producer_waits"] > 0) == (device["kind"] != "sim")


@pytest.mark.parametrize("n, batches", [(1, 1), (8 * 256, 8)])
def test_a_producer_that_cannot_overfill_the_ring_never_waits(lockstep, n, batches):
    found, _ = bench(lockstep, "ring", "--set", f"n={n}")
    for row in found["rows"]:
        assert (row["params"]["batches"], row["params"]["producer_waits"]) == (batches, 0)


def test_cpu_and_gpu_solve_the_same_problems(lockstep):
    _, figures = bench(lockstep, "cpu-vs-gpu", "--set", "n=4099")
    assert [{row["params"]["rounds"] for row in rows} for rows in figures.values()] == [{1}, {64}]
    for rows in figures.values():
        assert names(rows) == ["one CPU core", "device", "device, with transfers"]
        assert all(sizes(rows, name) == [1024, 4099] for name in names(rows))


def test_the_simulator_finds_no_hazard(lockstep):
    found = lockstep.json("bench", "transfers", "submit", "streams", "ring", "cpu-vs-gpu",
                          "--device", "sim", "--set", "n=2500")["benchmarks"]
    assert len(found) == 5
    assert all(each["rows"] and all(row["verified"] for row in each["rows"]) for each in found)


def test_a_size_beyond_the_device_is_refused(lockstep):
    assert "at most" in lockstep("bench", "transfers", "--set", "n=1e12", status=3).stderr
