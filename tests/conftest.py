"""Runs the lockstep program as a user would, in a folder of the test's own."""

import atexit
import functools
import json
import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

from support.warm_program import WarmProgram

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("LOCKSTEP_PROGRAM", str(ROOT / "build" / "lockstep"))
SHARED = Path(os.environ.get("LOCKSTEP_SHARED", ROOT.parent / "shared"))
OPENS_A_DEVICE = {"run", "test", "check", "explain", "daxpy", "reduce", "transpose", "bench"}
WARP_SIZE = os.environ.get("LOCKSTEP_TEST_WARP_SIZE")  # set when the device is the simulator
SANITIZED = bool(os.environ.get("LOCKSTEP_SANITIZED"))
PATIENCE = 600 if SANITIZED else 120  # seconds
TEST_ALL = bool(os.environ.get("LOCKSTEP_TEST_ALL"))  # as before a release
WARM_PROGRAM = not TEST_ALL and os.environ.get("LOCKSTEP_WARM_PROGRAM")  # CTest names it
READ_AT_START = ("LD_", "VK_LOADER_")  # variables that come too late for a warm program


def pytest_configure(config):
    config.addinivalue_line("markers", "release: slow, so run only with LOCKSTEP_TEST_ALL set")


def pytest_collection_modifyitems(config, items):
    if not TEST_ALL:
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("release")])
        items[:] = [item for item in items if not item.get_closest_marker("release")]


def sampled(cases, *sample):
    """Parameters, of which all but the sample wait for a release."""
    assert set(sample) <= set(cases)
    return [case if case in sample else pytest.param(case, marks=pytest.mark.release)
            for case in cases]


@functools.cache
def warm_program():
    program = WarmProgram(WARM_PROGRAM.split(os.pathsep))
    atexit.register(program.close)
    return program


def run_program(command, folder, env):
    options = {"cwd": folder, "env": {**os.environ, **env}, "timeout": PATIENCE}
    if (WARM_PROGRAM and command[1:] and command[1] in OPENS_A_DEVICE | {"new"}
            and not any(name.startswith(READ_AT_START) for name in env)):
        return warm_program().run(command, **options)
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace",
                          **options)


class Lockstep:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, validate=True, env=None):
        """Runs a command with validation on, and checks its exit status."""
        command = [PROGRAM, *map(str, arguments)]
        if validate and arguments and arguments[0] in OPENS_A_DEVICE:
            command.insert(2, "--validate")
        if WARP_SIZE and arguments and arguments[0] in OPENS_A_DEVICE - {"bench"}:
            command.insert(2, f"--warp-size={WARP_SIZE}")
        done = run_program(command, self.folder, env or {})
        if SANITIZED:  # the leak checker misses a thread that the supervisor's fork left behind
            done.stderr = re.sub(r"==\d+==Running thread \d+ was not suspended.*\n", "",
                                 done.stderr)
        if status is not None:
            assert done.returncode == status, done.stdout + done.stderr
        assert "Validation" not in done.stderr and "Sanitizer" not in done.stderr, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path


@pytest.fixture
def lockstep(tmp_path):
    return Lockstep(tmp_path)


@pytest.fixture(scope="session")
def device(tmp_path_factory):
    """The default device, as `devices --json` describes it."""
    devices = Lockstep(tmp_path_factory.mktemp("devices")).json("devices")["devices"]
    return devices[-1 if WARP_SIZE else 0]


@pytest.fixture
def need(device):
    """Skips the test, visibly, on a device that lacks a feature."""
    def check(*features):
        for feature in features:
            if not device["features"][feature]:
                pytest.skip(f"{device['name']} lacks {feature}")
    return check


@pytest.fixture(scope="session")
def other_device():
    """Gives the environment in which the first device is "Other", with the traits that
    support/other_devices.c lists. Only the simulator follows it, unless lavapipe is asked for."""
    built = Path(PROGRAM).parent / "tests"
    if not (built / "other_devices.json").exists():
        pytest.skip("this needs lavapipe, and the build's own program")

    def environment(traits, with_lavapipe=False):
        drivers = [str(built / "other_devices.json")]
        if with_lavapipe:
            drivers.append((built / "lavapipe.txt").read_text())
            traits += " gpu"
        return {"VK_DRIVER_FILES": ":".join(drivers), "LOCKSTEP_TEST_TRAITS": traits,
                "LOCKSTEP_DEVICE": ""}
    return environment


@pytest.fixture
def shared():
    """The folder of outside samples and models, which is not part of the project."""
    if not (SHARED / "samples").is_dir():
        pytest.skip(f"{SHARED} is absent")
    return SHARED


@pytest.fixture(scope="module")
def display():
    if not shutil.which("Xvfb") or not shutil.which("xdotool"):
        pytest.skip("this needs Xvfb and xdotool")
    server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "900x760x24"],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    yield ":" + server.stdout.readline().strip()
    server.terminate()
    server.wait()
