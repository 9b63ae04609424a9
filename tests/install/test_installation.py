"""An installation that has been moved, and the .deb. tools/check-release has the slow checks."""
# One device is enough.

import json
import os
import re
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT, SANITIZED

BUILD = Path(PROGRAM).parent
EXAMPLE = ROOT / "docs/examples/daxpy.c"
EXAMPLE_PRINTS = "z[0] = 0.5, z[1] = 2.5, z[999] = 1998.5\n"


def run(*command, cwd=None, stdin="", **env):
    done = subprocess.run(list(map(str, command)), cwd=cwd, input=stdin, capture_output=True,
                          text=True, timeout=120, env={**os.environ, **env})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"this needs {program}")


def cached(name):
    return re.search(rf"^{name}:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]


def snapshot(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Permissions do not bind root, so it is also checked that nothing writes there."""
    first = tmp_path_factory.mktemp("installed") / "first"
    run("cmake", "--install", BUILD, "--prefix", first)
    moved = first.rename(first.with_name("moved v1.0"))
    run("chmod", "-R", "a-w", moved)
    before = snapshot(moved)
    yield moved
    run("chmod", "-R", "u+w", moved)
    assert snapshot(moved) == before


@pytest.fixture
def installed(prefix, tmp_path):
    """Runs a command with the installation on PATH, as after logging in."""
    path = f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return lambda *command: run(*command, cwd=tmp_path, PATH=path, LOCKSTEP_DEVICE="sim",
                                XDG_CACHE_HOME=str(tmp_path / "cache"))


@pytest.fixture(scope="module")
def helps():
    """Each command's options, as its --help lists them."""
    commands = re.findall(r"^  (\w+) ", run(PROGRAM, "--help"), re.M)
    assert {"run", "course"} <= set(commands)
    return {command: set(re.findall(r"^  (-\S+)", run(PROGRAM, command, "--help"), re.M))
            for command in commands}


def test_it_finds_its_own_labs_by_path_and_by_link(prefix, installed, tmp_path):
    (tmp_path / "link").symlink_to(os.path.relpath(prefix / "bin/lockstep", tmp_path))
    for program in "lockstep", "./link":
        assert installed(program, "list") == run(PROGRAM, "list")
        first = json.loads(installed(program, "test", "triangle", "--json"))["expectations"][0]
        assert first["passed"] and prefix.resolve() in Path(first["file"]).parents


def test_what_new_copies_can_be_changed_and_run(installed, tmp_path):
    installed("lockstep", "new", "triangle", "lab")
    installed("lockstep", "new", "course/daxpy", "work")
    copies = [*(tmp_path / "lab").iterdir(), *(tmp_path / "work").iterdir()]
    assert copies and all(path.stat().st_mode & 0o200 for path in copies)
    installed("lockstep", "explain", "lab", "--size", "32x32", "-o", "page.html")
    assert "data:image/png;base64,iVBORw0KGgo" in (tmp_path / "page.html").read_text()


def test_its_export_grades_by_itself(prefix, installed, tmp_path):
    installed("lockstep", "course", "export", "course/template", "-o", ".")
    zipfile.ZipFile(tmp_path / "template-gradescope.zip").extractall(tmp_path / "zip")
    marks = json.loads(installed("sh", "zip/program/lockstep", "grade", "zip/assignment",
                                 prefix / "share/lockstep/assets/course/template/solution",
                                 "--json"))["submissions"][0]
    assert marks["score"] == marks["max_score"] == 100


def test_no_text_names_the_checkout_or_the_first_prefix(prefix):
    texts = [path for path in prefix.rglob("*") if path.suffix in (".pc", ".cmake", ".1")]
    assert len(texts) >= 5
    for path in texts:
        for place in ROOT, BUILD, prefix.parent:
            assert f"{place}/" not in path.read_text(), path


def test_the_manuals_links_hold(prefix):
    links = [page.parent / link for page in (prefix / "share/doc/lockstep").rglob("*.md")
             for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())
             if not re.match(r"(\.\./)*(src|tests|tools)/", link)]  # the source is not installed
    assert len(links) > 100 and [link for link in links if not link.exists()] == []


def test_a_program_builds_by_pkg_config(prefix, installed):
    folder = next(prefix.rglob("lockstep.pc")).parent
    search = os.pathsep.join([str(folder), os.environ.get("PKG_CONFIG_PATH", "")])
    flags = run("pkg-config", "--cflags", "--libs", "lockstep", PKG_CONFIG_PATH=search)
    installed(cached("CMAKE_C_COMPILER"), *cached("CMAKE_C_FLAGS").split(), EXAMPLE, "-o", "daxpy",
              *shlex.split(flags))
    assert installed("./daxpy") == EXAMPLE_PRINTS


def test_an_exercise_builds_by_find_package_as_its_handout_says(prefix, installed, tmp_path):
    installed("lockstep", "new", "course/c-daxpy", "work")
    shutil.copyfile(ROOT / "assets/course/c-daxpy/solution/daxpy.c", tmp_path / "work/daxpy.c")
    installed("cmake", "-S", "work", "-B", "build", "-G", "Ninja",
              *(f"-D{name}={cached(name)}" for name in ("CMAKE_C_COMPILER", "CMAKE_C_FLAGS")))
    assert f"lockstep_DIR:PATH={prefix}/" in (tmp_path / "build/CMakeCache.txt").read_text()
    installed("cmake", "--build", "build")
    assert "0 tests failed out of 4" in installed("ctest", "--test-dir", "build")


def test_the_man_page_has_every_command_and_option(prefix, helps):
    need("mandoc")
    page = re.sub(".\b", "", run("mandoc", "-Tascii", "-Werror,stop", "-Owidth=400",
                                 prefix / "share/man/man1/lockstep.1"))
    commands, options = re.search(r"\nCOMMANDS(.*)\nOPTIONS(.*)\nEXIT", page, re.S).groups()
    entries = re.findall(r"^ {7}(\w+).*?Options: (.*?)$", commands, re.M | re.S)
    assert {name: set(words.split()) for name, words in entries} == helps
    assert set(re.findall(r"^ {7}(-\S+)", options, re.M)) == set.union(*helps.values())
    assert run(PROGRAM, "--version").split()[1] in page.splitlines()[-1]


def test_the_man_pages_examples_run(prefix, installed):
    page = (prefix / "share/man/man1/lockstep.1").read_text().partition(".SH EXAMPLES")[2]
    examples = re.findall(r"^lockstep .*", page.replace("\\-", "-"), re.M)
    assert examples
    for example in examples:
        installed(*example.split())


def complete_in_bash(share, line, folder):
    words = re.findall(r"=|[^ =]+", line) + [""] * line.endswith(" ")
    script = f"""source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                 _lockstep lockstep '{words[-1].strip("=")}'; printf '%s\\n' "${{COMPREPLY[@]}}" """
    return run("bash", "-c", script, "bash", share / "bash-completion/completions/lockstep", *words,
               cwd=folder).split()


def complete_in_fish(share, line, folder):
    offers = run("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]",
                 share / "fish/vendor_completions.d/lockstep.fish", line, cwd=folder,
                 HOME=str(folder / ".home"))
    return [offer.split("\t")[0].split("=")[-1] for offer in offers.splitlines()]


def complete_in_zsh(share, line, folder):
    """zsh completes only in a terminal. This key puts every match on the line, and saves it."""
    setup = f"""fpath=({shlex.quote(str(share / 'zsh/site-functions'))} $fpath)
        autoload compinit; compinit -u -D
        all() {{ _main_complete; compstate[insert]=all }}; zle -C all complete-word all
        show() {{ zle all; print -r -- $BUFFER >.line; exit }}; zle -N show; bindkey '^T' show"""
    (folder / ".zshrc").write_text(setup)
    run("zsh", "-fc", "zmodload zsh/zpty; zpty shell zsh -di; zpty -wn shell $1; zpty -r shell",
        "zsh", line + "\x14", cwd=folder, ZDOTDIR=str(folder), TERM="vt100")
    offers = (folder / ".line").read_text().split()[line.count(" "):]
    return [offer.replace("\\", "").rstrip("=").split("=")[-1] for offer in offers]


@pytest.mark.parametrize("shell, completer", [
    ("bash", complete_in_bash), ("fish", complete_in_fish), ("zsh", complete_in_zsh)])
def test_completion(prefix, helps, tmp_path, shell, completer):
    need(shell)
    (tmp_path / "pipe.frag").touch()

    def offers(line):
        return set(completer(prefix / "share", f"lockstep {line}", tmp_path))

    assert offers("") == helps.keys()
    for command in "run", "view", "reduce", "grade":
        assert offers(f"{command} -") == helps[command] | {"--help"}
    assert offers("run pip") == {"pipeline", "pipe.frag"}
    assert offers("run triangle --load x=pip") == offers("run -o pip") == {"pipe.frag"}
    assert offers("run --stage v") == {"vertex"}
    assert offers("reduce --op m") == offers("reduce --op=m") == {"min", "max"}
    assert offers("bench reduce --va") == {"--validate"} and offers("bench roo") == {"roofline"}
    assert offers("course ex") == {"export"}
    assert offers("grade course/dax") == {"course/daxpy"}
    assert offers("new course/c-r") == {"course/c-ring"}


@pytest.mark.release
def test_the_deb(prefix, tmp_path):
    need("dpkg-shlibdeps", "file")
    if SANITIZED:
        pytest.skip("nobody packs a sanitized build")
    run("cpack", "-G", "DEB", "-B", tmp_path, "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=zstd", cwd=BUILD)
    deb, = tmp_path.glob("lockstep_*.deb")
    depends, recommends = (run("dpkg-deb", "-f", deb, field) for field in ("Depends", "Recommends"))
    assert all(name in depends for name in ("libc6", "libvulkan1", "libdraco", "libyaml"))
    assert "-dev" not in depends
    assert "vulkan-icd" in recommends and "vulkan-validationlayers" in recommends

    listing = [line.split() for line in run("dpkg-deb", "-c", deb).splitlines()]
    assert {row[1] for row in listing} == {"root/root"}
    assert all(row[0][7] == "r" for row in listing)
    want = {f"./usr/{path.relative_to(prefix)}".replace("site-functions", "vendor-completions")
            .replace("lockstep.1", "lockstep.1.gz")
            for path in prefix.rglob("*") if path.is_symlink() or path.is_file()}
    assert {row[5] for row in listing if row[0][0] != "d"} == want
