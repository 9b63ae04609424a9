"""The exercises in C, done as a student would do them; their CMake package; the course map."""
# One device is enough.

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from conftest import PROGRAM, ROOT

BUILD = Path(PROGRAM).parent
COURSE = ROOT / "assets" / "course"
DEVICES = ["", "sim"]  # the default one, and the simulator


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr


def configure(folder):
    """With the library's own compiler and flags, which a sanitized library needs to link."""
    inherited = re.findall(r"^CMAKE_C_(?:COMPILER|FLAGS):.*",
                           (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
    run("cmake", "-S", folder, "-B", folder / "build", "-G", "Ninja", f"-Dlockstep_DIR={BUILD}",
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *(f"-D{setting}" for setting in inherited))


def build_and_test(folder, devices):
    """Gives (passed, output) for each test on each device."""
    run("cmake", "--build", folder / "build")
    results = []
    for device in devices:
        report = folder / "build" / "report.xml"
        report.unlink(missing_ok=True)
        subprocess.run(["ctest", "-j2", "--output-junit", report], cwd=report.parent, timeout=120,
                       capture_output=True, env={**os.environ, "LOCKSTEP_DEVICE": device})
        results += [(case.get("status") == "run", case.findtext("system-out"))
                    for case in ElementTree.parse(report).iter("testcase")]
    assert results
    return results


@pytest.mark.parametrize("name", ["c-daxpy", "c-pipeline", "c-ring"])
def test_the_starter_fails_every_test_and_the_solution_passes(lockstep, name):
    folder = lockstep.folder / "my work"
    lockstep("new", f"course/{name}", folder)
    solution, = (COURSE / name / "solution").iterdir()
    copied = {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    assert {"handout.md", "hints.md", solution.name} <= copied.keys()
    assert solution.read_bytes() not in copied.values()

    configure(folder)
    for passed, output in build_and_test(folder, DEVICES):
        assert not passed and "TODO" in output, output
    shutil.copyfile(solution, folder / solution.name)
    for passed, output in build_and_test(folder, DEVICES):
        assert passed, output


def test_the_package_gives_the_public_headers_and_none_of_our_flags(lockstep):
    lockstep.write("user.c", "")
    lockstep.write("CMakeLists.txt", """
        cmake_minimum_required(VERSION 3.21)
        project(user LANGUAGES C)
        find_package(lockstep 0.1 REQUIRED)
        set(CMAKE_C_FLAGS "")
        add_library(user OBJECT user.c)
        target_link_libraries(user PRIVATE lockstep::lockstep)
        """)
    configure(lockstep.folder)
    commands = json.loads((lockstep.folder / "build" / "compile_commands.json").read_text())
    flags = re.search(r" (.*) -o ", commands[0]["command"])[1]
    assert flags.replace('"', "").strip() == f"-isystem {ROOT / 'include'}"


def test_the_course_map_names_what_is_built_in(lockstep):
    listed = {kind: {entry["name"] for entry in entries}
              for kind, entries in lockstep.json("list").items() if kind != "format"}
    course = listed["assignments"] | listed["exercises"]
    page = (ROOT / "docs/learn/course.md").read_text()
    page = page[page.index("## Week 1"):]  # the commands above it are on the student's own folder

    def in_commands(verbs):
        return set(re.findall(rf"lockstep (?:{verbs}) ([a-z][\w/-]*)", page))

    def in_lists(label):
        lists = re.findall(rf"^- \*\*{label}:\*\*(.*(?:\n  .*)*)", page, re.MULTILINE)
        return set(re.findall(r"`(.*?)`", "".join(lists)))

    for kind, label, verbs in [("labs", "Labs", "run|check|explain"),
                               ("benchmarks", "Benchmarks", "bench")]:
        assert in_commands(verbs) and in_lists(label)
        assert (in_commands(verbs) | in_lists(label)) - listed[kind] == set()
    assert set(re.findall(r"course/[a-z][\w-]*", page)) == course
