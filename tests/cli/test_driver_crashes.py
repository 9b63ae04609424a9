"""However and whenever a driver fails, the command ends in status 3 and words, and leaves no part
of a file. The failing driver is support/driver_faults.h."""
# One device is enough

import json
import os
import resource
import select
import signal
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest

from conftest import PATIENCE, PROGRAM, SANITIZED

OLD = b"what was here before"
DAXPY = ["daxpy", "-a", "2", "x.npy", "x.npy", "-o", "z.npy"]


@pytest.fixture
def start(lockstep, other_device):
    """Starts a command, and afterwards requires that the folder is as it was."""
    np.save(lockstep.folder / "x.npy", np.arange(9.0))
    (lockstep.folder / "z.npy").write_bytes(OLD)

    def begin(fault, *arguments, **options):
        environment = {**os.environ, **other_device(""), "LOCKSTEP_TEST_FAULT": fault}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
        return subprocess.Popen([PROGRAM, *arguments], cwd=lockstep.folder, env=environment,
                                **options)
    yield begin
    assert sorted(os.listdir(lockstep.folder)) == ["x.npy", "z.npy"]


def message_of(run):
    printed, said = run.communicate(timeout=PATIENCE)
    assert run.returncode == 3, said
    message = json.loads(printed)["error"]["message"]
    assert said.count(f"error: {message}\n  hint: ") == 1
    return message


def hang_with_an_output_half_made(lockstep, start):
    run = start("compiling hang", *DAXPY, start_new_session=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    worker = int(run.stderr.readline())
    assert any(lockstep.folder.glob(".lockstep-*"))
    return run, worker


@pytest.mark.parametrize("thread", ["", " thread"])
@pytest.mark.parametrize("how, cause", [
    ("exhaust", "Segmentation fault"), ("smash", "Segmentation fault"), ("abort", "Aborted"),
    ("exit", "exit with status 0"), ("_exit", "exit with status 1"),
    (f"{signal.SIGKILL:d}", "Killed"), (f"{signal.SIGSYS:d}", "Bad system call"),
])
def test_every_kind_of_death(lockstep, start, how, cause, thread):
    message = message_of(start(f"compiling {how}{thread}", *DAXPY, "--json"))
    assert message.startswith("crashed while a Vulkan driver was in use")
    assert f"({cause})" in message or SANITIZED  # which turns a crash into an exit
    assert (lockstep.folder / "z.npy").read_bytes() == OLD


@pytest.mark.parametrize("when, command", [
    ("loading", "devices"), ("listing", "devices"), ("closing", "devices"),
    ("loading", "run triangle -o z.png"), ("opening", "test triangle"),
    ("opening", "bench daxpy/tuned"), ("closing", "reduce x.npy"), ("closing", "run triangle"),
])
def test_at_every_moment(start, when, command):
    assert "(Aborted)" in message_of(start(f"{when} abort", *command.split(), "--json"))


@pytest.mark.parametrize("when", ["loading", "closing"])
def test_a_hang_outside_any_shader(start, when):
    run = start(f"{when} hang", "reduce", "x.npy", "--timeout", "1", "--json")
    assert "did not finish within the limit of 1 s" in message_of(run)


def test_junit_has_the_labs_up_to_the_one_that_broke(start, tmp_path_factory):
    """Of these, the second is the first to compile a kernel."""
    report = tmp_path_factory.mktemp("junit") / "report.xml"
    labs = ["triangle", "reduce/sequential", "pipeline"]
    run = start("compiling abort", "test", *labs, "--device", "0", "--junit", report)
    printed = run.communicate(timeout=PATIENCE)[0]
    assert run.returncode == 3 and printed.count("triangle") == 1
    cases = list(ElementTree.parse(report).iter("testcase"))
    assert [case.get("name").split()[0] for case in cases] == labs[:2]
    assert cases[0].find("error") is None
    assert "crashed or hung" in cases[1].find("error").get("message")


def test_a_named_simulator_loads_no_driver(start):
    assert start("loading abort", "run", "triangle", "--device", "sim").wait(PATIENCE) == 0


def test_words_that_nobody_reads_do_not_change_the_status(start):
    reader, writer = os.pipe()
    os.close(reader)
    run = start("compiling abort", *DAXPY, "--json", stdout=writer, stderr=writer)
    os.close(writer)
    assert run.wait(PATIENCE) == 3


@pytest.mark.parametrize("whom, sent", [("group", signal.SIGINT), ("supervisor", signal.SIGTERM),
                                        ("worker", signal.SIGTERM)])
def test_an_interruption_is_no_crash(lockstep, start, whom, sent):
    run, worker = hang_with_an_output_half_made(lockstep, start)
    os.kill({"group": -run.pid, "supervisor": run.pid, "worker": worker}[whom], sent)
    assert run.communicate(timeout=PATIENCE) == ("", "")
    assert run.returncode == -sent
    assert (lockstep.folder / "z.npy").read_bytes() == OLD


def test_a_closed_pipe_is_no_crash(start):
    reader, writer = os.pipe()
    os.close(reader)
    run = start("never", "devices", stdout=writer)
    os.close(writer)
    assert run.communicate(timeout=PATIENCE)[1] == ""
    assert run.returncode == -signal.SIGPIPE


def test_the_worker_does_not_outlive_a_killed_supervisor(start):
    run = start("loading hang", "devices")
    run.stderr.readline()
    run.kill()
    assert select.select([run.stdout], [], [], PATIENCE)[0] and run.stdout.read() == ""
    run.wait()


@pytest.mark.parametrize("mebibytes", [240, 293, 340, 400, 470, 560])
def test_too_little_memory_for_a_real_driver(lockstep, mebibytes):
    """Which allocation fails depends on the driver and the number of cores."""
    if SANITIZED:
        pytest.skip("the sanitizer reserves terabytes")
    done = subprocess.run(
        [PROGRAM, "run", "triangle", "--timeout", "3"], capture_output=True, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2))
    assert done.returncode == 0 or (done.returncode == 3 and "error: " in done.stderr), done.stderr
    assert "crashed" not in done.stderr or f"limited to {mebibytes} MiB" in done.stderr
