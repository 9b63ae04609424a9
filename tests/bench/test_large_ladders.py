"""Every rung of the ladders matmul, histogram and scan, against NumPy."""
# One device is enough

import numpy as np
import pytest

from test_small_ladders import run, rungs


@pytest.mark.parametrize("rung, m, n, k", [
    *((rung, 131, 133, 37) for rung in rungs("matmul")),
    *(pytest.param(rung, *shape, marks=[] if rung == "vector" else pytest.mark.release)
      for rung in ("vector", "double-buffering", "pipelined")
      for shape in [(1, 1, 1), (130, 132, 20), (256, 128, 32)])])
def test_matmul(lockstep, rung, m, n, k):
    # Products of small integers sum exactly in any order.
    random = np.random.default_rng(1)
    a, b = (random.integers(-9, 10, shape).astype(np.float32) for shape in [(m, k), (k, n)])
    c = run(lockstep, f"matmul/{rung}", "c", {"a": a, "b": b}, m=m, n=n, k=k)
    np.testing.assert_array_equal(c, a @ b)


@pytest.mark.parametrize("skew", [0, 0.9])
@pytest.mark.parametrize("rung", rungs("histogram"))
def test_histogram(lockstep, rung, skew):
    x = np.random.default_rng(2).integers(0, 256, 30011, dtype=np.uint32)
    bins = run(lockstep, f"histogram/{rung}", "bins", {"x": x}, n=x.size, skew=skew, most_groups=3)
    np.testing.assert_array_equal(bins, np.bincount(np.where(x < 256 * skew, 0, x), minlength=256))


# With no patience, a workgroup sums every earlier tile itself, as it must when one of them stalls.
@pytest.mark.parametrize("rung, params", [
    *((rung, {} if rung == "look-back" else {"most_groups": 4}) for rung in rungs("scan")),
    ("hillis-steele", {"most_groups": 1024}), ("look-back", {"patience": 0})])
def test_scan(lockstep, rung, params):
    x = np.random.default_rng(3).integers(0, 2**32, 170003, dtype=np.uint32)
    y = run(lockstep, f"scan/{rung}", "y", {"x": x}, n=x.size, **params)
    np.testing.assert_array_equal(y, np.cumsum(x, dtype=np.uint32))


@pytest.mark.parametrize("rung, right, wrong, buffer", [
    ("matmul/coalesced", "i < k", "i < k - 1", "wrong"),
    ("histogram/shared", "i < n", "i < n - 1", "imbalance"),
    ("scan/hillis-steele", "t >= back", "t > back", "wrong")])
def test_a_rung_that_misses_an_element_fails(lockstep, rung, right, wrong, buffer):
    lockstep("new", rung, "mine")
    shader = lockstep.folder / "mine" / f"{rung.replace('/', '-')}.comp"
    shader.write_text(shader.read_text().replace(right, wrong))
    assert buffer in lockstep("test", "mine", "--device=sim", status=1).stdout
