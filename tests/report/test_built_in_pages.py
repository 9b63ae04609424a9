"""Every built-in lab runs with no driver, draws what lavapipe draws, and has a sound page."""
# One device is enough.

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from browser import run_in_pages
from conftest import PROGRAM, Lockstep, sampled

LISTING = subprocess.run([PROGRAM, "list", "--json"], capture_output=True, check=True).stdout
LABS = [lab["name"] for lab in json.loads(LISTING)["labs"]]
NO_DRIVER = {"VK_DRIVER_FILES": "/nonexistent"}
LEFT_OPEN = {"depth-fighting", "normals", "unified"}  # docs/reference/simulator.md says why


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return Lockstep(tmp_path_factory.mktemp("pages"))


def assert_agrees_with_lavapipe(lockstep, lab, simulated):
    if not any("llvmpipe" in each["name"] for each in lockstep.json("devices")["devices"]):
        pytest.skip("this needs lavapipe")
    lockstep("run", lab, "--device", "llvmpipe", "-o", "real.png", validate=False)
    got, want = (np.asarray(Image.open(lockstep.folder / name), dtype=int)
                 for name in (simulated, "real.png"))
    covered = ((got != want[0, 0]) | (want != want[0, 0])).any(axis=-1)
    assert (np.abs(got - want).max(axis=-1)[covered] <= 2).sum() >= 0.99 * covered.sum()


@pytest.mark.parametrize("lab", sampled(LABS, "triangle", "sprites", "reduce/sequential"))
def test_lab(pages, lab):
    page = pages.folder / (lab.replace("/", "-") + ".page.html")
    report = pages.json("explain", lab, "-o", page, "--save", "screen=sim.png", env=NO_DRIVER)
    assert [each for each in report["hazards"] if not each.get("expected")] == []
    assert [each["blank"] for each in report["passes"] if "blank" in each] == []
    assert page.stat().st_size < 5e6
    if "/" not in lab and lab not in LEFT_OPEN:
        assert_agrees_with_lavapipe(pages, lab, "sim.png")


def test_every_pass_and_warp_of_those_pages_shows(pages):
    written = sorted(Path(pages.folder).glob("*.page.html"))
    assert written
    shown = run_in_pages(written, """
        const passes = $("#pass").previousSibling.querySelector("select");
        let figures = 0;
        for (let pass = 0; pass < passes.length; pass++) {
          choose(passes, pass);
          for (let warp = 1; warp < $$(".stepper option").length; warp++)
            choose($(".stepper select"), warp);
          figures += $$("#pass svg").length;
          if (/NaN|undefined/.test($$("#pass svg").map((svg) => svg.outerHTML).join()))
            errors.push(`pass ${pass} has a figure with a missing number`);
        }
        return figures;""")
    assert min(shown) >= 2


def test_normals_agrees_without_multisampling(lockstep):
    lockstep("new", "normals", "copy")
    lab = lockstep.folder / "copy" / "lab.yaml"
    lab.write_text(lab.read_text().replace("samples: 4", "samples: 1"))
    lockstep("check", "copy", "-o", "sim.png")
    assert_agrees_with_lavapipe(lockstep, "copy", "sim.png")


def test_the_six_stages_sample(lockstep, shared):
    lockstep("test", shared / "samples/six-stages", "-o", "sim.png", env=NO_DRIVER, validate=False)
    assert_agrees_with_lavapipe(lockstep, shared / "samples/six-stages", "sim.png")
