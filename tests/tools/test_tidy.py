"""tools/tidy passes over a file only if nothing that could change its verdict has changed."""
# One device is enough

import json
import os
import shutil
import subprocess

import pytest

from conftest import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("clang-tidy"), reason="this needs clang-tidy")

FILES = {
    ".clang-tidy": "{Checks: '-*,clang-analyzer-core.*', WarningsAsErrors: '*'}\n",
    "a.c": '#include "outer.h"\n'
           "int share(int x) { return x / (PARTS - SPARE); }\n"
           "int never(int x) { return x / (x * 0); } // NOLINT\n"
           "int twice(int x, int unused) { return 2 * x; }\n",
    "second/outer.h": '#ifdef __clang_analyzer__\n#include "inner.h"\n#endif\n',
    "second/inner.h": "#define PARTS 2\n",
    "first/outer.h.off": "#define PARTS 1\n",
}


def make_checkout(folder):
    command = f"cc -DSPARE=1 '-I{folder}/first' '-I{folder}/second' -o a.o -c '{folder}/a.c'"
    database = [{"directory": f"{folder}/build", "file": f"{folder}/a.c", "command": command}]
    for name, text in {**FILES, "build/compile_commands.json": json.dumps(database)}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def tidy(tmp_path_factory):
    """Gives the status and the output. The cache holds the pass of a checkout somewhere else."""
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache"))}

    def run(checkout):
        done = subprocess.run([ROOT / "tools/tidy", "a.c"], cwd=checkout, env=environment,
                              stdout=subprocess.PIPE, text=True)
        return done.returncode, done.stdout
    assert run(make_checkout(tmp_path_factory.mktemp("first"))) == (0, "1 of 1 files to check\n")
    return run


@pytest.fixture
def clone(tmp_path):
    return make_checkout(tmp_path / "my clone")


def test_a_clone_shares_the_pass(tidy, clone):
    assert tidy(clone) == (0, "0 of 1 files to check\n")


@pytest.mark.parametrize("name, old, new, finding", [
    ("second/inner.h", "2", "1", "DivideZero"),
    ("a.c", "// NOLINT", "", "DivideZero"),
    ("a.c", "outer.h", "absent.h", "file not found"),
    ("build/compile_commands.json", "SPARE=1", "SPARE=2", "DivideZero"),
    (".clang-tidy", "-*,", "-*,misc-unused-parameters,", "is unused"),
])
def test_a_changed_input_is_checked_and_fails_each_time(tidy, clone, name, old, new, finding):
    (clone / name).write_text((clone / name).read_text().replace(old, new))
    for _ in range(2):
        status, output = tidy(clone)
        assert status == 1 and finding in output


def test_a_new_header_that_hides_another_is_noticed(tidy, clone):
    (clone / "first/outer.h.off").rename(clone / "first/outer.h")
    status, output = tidy(clone)
    assert status == 1 and "DivideZero" in output
