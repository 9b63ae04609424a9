"""Every rung and every experiment's lab passes, at each of its ragged sizes, with no hazard."""

import pytest
import yaml

from conftest import ROOT, SANITIZED, WARP_SIZE, sampled

FAMILIES = sorted(path.name for path in (ROOT / "assets" / "labs").iterdir() if path.is_dir())
if not WARP_SIZE:  # a driver is slow to compile these, and test_*_ladders.py run each rung on one
    FAMILIES = sampled(FAMILIES, *set(FAMILIES) - {"matmul", "reduce", "scan", "transpose"})


@pytest.mark.parametrize("family", FAMILIES)
def test_its_labs_pass(lockstep, device, family):
    options = ["--schedule", 3] if device["kind"] == "sim" else ["--device", 0]
    if SANITIZED:  # SwiftShader then needs a minute for one matmul rung
        options += ["--timeout", 300]
    are_all_skipped = family == "daxpy" and not device["features"]["float64"]
    labs = lockstep.json("test", ROOT / "assets" / "labs" / family, *options,
                         status=3 if are_all_skipped else 0)["labs"]
    for lab in labs:
        if lab.get("skipped"):
            assert device["kind"] != "sim" and "lavapipe" not in device["driver"], lab
            continue
        judged = [each for each in lab["expectations"] if not each.get("skipped")]
        assert judged and lab["hazards"] == [], lab["lab"]


def test_each_describes_itself():
    for path in (ROOT / "assets" / "labs").glob("*/*.yaml"):
        lab = yaml.safe_load(path.read_text())
        assert lab["title"] and lab["about"] and lab["expect"], path
