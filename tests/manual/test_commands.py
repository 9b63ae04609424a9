"""Follows each page of the manual as a reader would, in a folder of its own.

- A fenced block whose first line is a comment with a file's name is saved as that file.
- A `diff` block is applied to the one file that it fits.
- An indented line that begins with `lockstep` is run. It must succeed, unless it ends in `# fails`.
- After `$ lockstep`, the lines that follow must be in its output, but for white space.
"""
# One device is enough

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import PROGRAM, ROOT, TEST_ALL

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
STEP = re.compile(r"^```(?P<language>\w+)\n(?P<text>(?:.*\n)*?)```"
                  r"|^ {4,}(?P<command>lockstep .*)"
                  r"|^ {4,}\$ (?P<shown>lockstep .*)\n"
                  r"(?P<output>(?:(?: {4,}(?![ $]).*)?\n)*)", re.M)
# Benchmarks, but for a sample, and long films wait for a release.
SLOW = re.compile(r"lockstep (bench (?!reduce/tuned|barriers)|run .*--frames \d\d)")
benchmarks_run = set()


def furnish(lockstep, text):
    """The manual's examples, and stand-ins for the files that it imagines the reader to have."""
    folder = lockstep.folder
    for example in (ROOT / "docs" / "examples").iterdir():
        if example.suffix != ".amber" or example.name in text:  # `test .` would find the others
            shutil.copy(example, folder)
    for name in "bunny.obj", "cow.obj":
        shutil.copy(ROOT / "assets" / "meshes" / "knot.obj", folder / name)
    shutil.copy(ROOT / "assets" / "textures" / "checker.png", folder / "cow.png")
    np.save(folder / "x.npy", np.arange(1024, dtype=np.float32))
    for name in "y.csv", "m.csv", "data.csv":
        np.savetxt(folder / name, np.arange(1024).reshape(32, 32), delimiter=",")
    if " my-lab" in text and " new pipeline my-lab" not in text:
        lockstep("new", "pipeline", "my-lab")
    if "submissions/" in text:
        lockstep("new", "course/reduce", "submissions/ada")


def apply_diff(folder, diff):
    old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] in signs)
                for signs in (" -", " +"))
    [path] = [path for path in folder.glob("?*.*") if old.encode() in path.read_bytes()]
    path.write_text(path.read_text().replace(old, new))


def run(folder, line, display):
    command, _, remark = (part.strip() for part in line.partition(" # "))
    if SLOW.match(command) and not TEST_ALL:
        return ""
    if command.startswith("lockstep bench"):  # once is enough, whichever pages have it
        without_output = re.sub(r" -o \S+", "", command)
        if without_output in benchmarks_run:
            return ""
        benchmarks_run.add(without_output)
    if command.startswith("lockstep view"):
        command += " --frames 2"
    path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(["bash", "-c", command], cwd=folder, text=True, timeout=600,
                          env={**os.environ, "PATH": path, "DISPLAY": display,
                               "XDG_CACHE_HOME": str(folder / ".cache")},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if "built without" in done.stdout:
        pytest.skip(done.stdout)
    assert done.returncode == (remark == "fails"), f"{command}\n{done.stdout}"
    return done.stdout


@pytest.mark.parametrize("page", [page for page in PAGES if "    lockstep " in page.read_text()
                                  or "$ lockstep " in page.read_text()], ids=lambda page: page.stem)
def test_page(lockstep, display, page):
    text = page.read_text()
    furnish(lockstep, text)
    for step in STEP.finditer(text):
        if step["language"] == "diff":
            apply_diff(lockstep.folder, step["text"])
        elif step["language"]:
            if name := re.match(r"(?:#|//) ([\w-]+\.\w+)\n", step["text"]):
                lockstep.write(name[1], step["text"])
        else:
            printed = run(lockstep.folder, step["command"] or step["shown"], display).split()
            for line in (step["output"] or "").splitlines():
                assert " ".join(line.split()) in " ".join(printed), step["shown"]
