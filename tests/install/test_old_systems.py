"""A system that is too old is told which release it needs, and nothing is installed on it.
tools/check-release tries a real one."""
# One device is enough

import os
import shutil
import subprocess

import pytest

from conftest import PATIENCE, ROOT

APT_CACHE = """
    [ "$1" = madison ] && exec echo "$LISTS"
    shift
    for package; do
        version=9.0-1
        for offer in $OFFERS; do [ "${offer%=*}" = "$package" ] && version=${offer#*=}; done
        [ -z "$version" ] ||
            printf '%s:\\n  Installed: (none)\\n  Candidate: %s\\n' $package $version
    done
"""


@pytest.fixture
def start(lockstep):
    """Runs tools/start with stand-ins for apt and CMake. Gives what it said, and what it ran."""
    if not shutil.which("dpkg"):
        pytest.skip("this needs dpkg")

    def run(offers="", cmake="3.25.1", lists="dpkg | 1.21"):
        for name, body in {
            "apt-cache": APT_CACHE, "dpkg-query": "exit 1", "sudo": 'exec "$@"',
            "apt-get": 'echo "apt-get $2" >>"$LOG"',
            "cmake": f'[ "$1" = --version ] && exec echo cmake version {cmake}\n'
                     'echo cmake >>"$LOG"; exit 1',
        }.items():
            lockstep.write(name, f"#!/bin/sh\n{body}\n").chmod(0o755)
        log = lockstep.write("log", "")
        done = subprocess.run([ROOT / "tools/start"], capture_output=True, text=True, env={
            "PATH": f"{lockstep.folder}:{os.environ['PATH']}", "LOG": log, "OFFERS": offers,
            "LISTS": lists})
        assert done.returncode == 1
        return done.stderr, log.read_text().splitlines()
    return run


@pytest.mark.parametrize("offers, lacking", [
    ("cmake=3.22.1-1ubuntu1 libvulkan-dev=1.3.204.1-2 glslc= libshaderc-dev=(none)",
     ["glslc", "libshaderc-dev"]),
    ("cmake=3.18.4-2 libvulkan-dev=1.2.162.0-1",
     ["cmake 3.21 (it has 3.18.4-2)", "libvulkan-dev 1.3 (it has 1.2.162.0-1)"]),
])
def test_what_it_lacks_is_named_before_anything_is_installed(start, offers, lacking):
    said, ran = start(offers)
    assert [line.strip() for line in said.splitlines()[1:-1]] == lacking
    assert "Debian 12, Ubuntu 24.04" in said
    assert ran == ["apt-get update"]


@pytest.mark.parametrize("system", [{}, {"cmake": "3.21.0"}, {"cmake": "4.0.1"},
                                    {"offers": "glslc=", "lists": ""}])
def test_a_recent_system_or_one_without_a_network_is_not_called_old(start, system):
    assert start(**system) == ("", ["apt-get update", "apt-get install", "cmake"])


@pytest.mark.parametrize("version", ["3.9.6", "3.20.5"])
def test_an_old_cmake_on_the_path(start, version):
    said, ran = start(cmake=version)
    assert f"needs CMake 3.21, and this is {version}" in said and "cmake" not in ran


def test_old_vulkan_headers(lockstep):
    lockstep.write("old/vulkan/vulkan.h", "void vkCmdBeginRenderPass(void);\n")
    done = subprocess.run(["cmake", "-S", ROOT, "-B", "build", "-G", "Ninja",
                           f"-DVulkan_INCLUDE_DIR={lockstep.folder}/old"],
                          cwd=lockstep.folder, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1
    assert "older than 1.3. Debian 12, Ubuntu 24.04" in " ".join(done.stderr.split())


def test_an_old_loader_leaves_the_simulator(lockstep):
    source = lockstep.write("old.c", """
        int vkEnumerateInstanceVersion(unsigned *version) {
            *version = 1 << 22 | 2 << 12;
            return 0;
        }""")
    library = source.with_suffix(".so")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", library], check=True)
    done = lockstep("devices", env={"LD_PRELOAD": str(library),
                                    "ASAN_OPTIONS": "verify_asan_link_order=0"})
    assert "loader is version 1.2, and 1.3 is needed" in done.stderr and "Debian 12" in done.stderr
    assert "simulator" in done.stdout
