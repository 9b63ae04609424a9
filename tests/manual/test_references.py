"""The manual's links lead somewhere, and its references leave nothing out."""
# One device is enough

import re

import pytest
from conftest import ROOT

DOCS = sorted((ROOT / "docs").rglob("*.md"))
MANUAL = "".join(page.read_text() for page in DOCS)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", re.sub(r"```.*?```", "", page.read_text(), flags=re.S), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return [link.partition("#") for link in re.findall(r"\]\((?!http)([^ )]+)\)", page.read_text())]


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *DOCS], ids=lambda page: page.stem)
def test_links(page):
    for path, _, anchor in links(page):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


def test_every_page_is_within_two_clicks_of_the_readme():
    first = {ROOT / path for path, _, _ in links(ROOT / "README.md") if path.endswith(".md")}
    second = {(page.parent / path).resolve() for page in first for path, _, _ in links(page)}
    assert set(DOCS) - first - second == set()


def test_every_command_and_option_is_described(lockstep):
    commands = re.findall(r"^  (\w+) ", lockstep("--help").stdout, re.M)
    assert len(commands) > 10
    for command in commands:
        assert f"`{command}" in (ROOT / "docs/reference/commands.md").read_text()
        for option in re.findall(r"^  (-[\w-]+)", lockstep(command, "--help").stdout, re.M):
            assert re.search(rf"[` \[]{option}[` ]", MANUAL), option


def test_every_function_of_the_library_is_described():
    headers = "".join(path.read_text() for path in (ROOT / "include" / "lockstep").glob("*.h"))
    declared = set(re.findall(r"^\w[\w ]* \*?(ls_\w+)\(", headers, re.M))
    assert len(declared) > 30
    described = set(re.findall(r"ls_\w+", (ROOT / "docs/reference/library.md").read_text()))
    assert declared - described == set()


def test_the_tour_of_a_frame_names_what_is_in_each_file():
    page = (ROOT / "docs/internals/frame.md").read_text()
    rows = re.findall(r"^\| `(.*?)` \| (.*?) \|", page, re.M)
    assert len(rows) > 20
    for path, names in rows:
        for name in re.findall(r"`(\w+)`", names):
            assert re.search(rf"\b{name}\b", (ROOT / "src" / path).read_text()), (path, name)
