"""The page of `explain`, in a browser: its numbers are `check`'s, and its controls work."""
# One device is enough.

import base64
import io
import re
import subprocess
import textwrap
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from browser import run_in_page, run_in_pages
from conftest import PROGRAM

KERNEL = """
    #version 450
    layout(local_size_x = 64) in;
    layout(binding = 0) buffer X { float x[]; };
    shared float tile[256];
    void main() {
        uint t = gl_LocalInvocationID.x, i = gl_GlobalInvocationID.x;
        tile[4 * t] = i < 100 ? x[i] : 0;
        barrier();
        if (t % 4 == 0 && i < 100)
            x[i] = tile[4 * t + 4];
    }
"""
DRAW = """
    size: [96, 64]
    passes:
      - {name: ramp, draw: [a.vert, a.frag], mesh: {position: [[-1, 1], [1, 1], [-1, -1]]}}
"""
VERT = """
    #version 450
    layout(location = 0) in vec2 position;
    void main() { gl_Position = vec4(position, 0, 1); }
"""
FRAG = """
    #version 450
    layout(location = 0) out vec4 color;
    void main() {
        float across = gl_FragCoord.x;
        color = vec4(across / 96, 0, 1, 1);
    }
"""


def explain(lockstep, *arguments, status=0):
    """The page, and what `check --json` says of the same run."""
    lockstep("explain", *arguments, "-o", "page.html", status=status)
    return lockstep.folder / "page.html", lockstep.json("check", *arguments, status=status)


@pytest.fixture
def kernel(lockstep):
    lockstep.write("k.comp", KERNEL)
    return explain(lockstep, "k.comp", "--threads", 128)


@pytest.fixture
def draw(lockstep):
    for name, text in ("lab.yaml", DRAW), ("a.vert", VERT), ("a.frag", FRAG):
        lockstep.write(name, text)
    return explain(lockstep, "lab.yaml")


def numbers(text):
    return [float(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def test_a_kernels_figures_have_checks_numbers(kernel):
    page, report = kernel
    counters, lines = report["passes"][0]["counters"], report["passes"][0]["lines"]
    got = run_in_page(page, """
        const result = {
          margin: $$("#source tr[data-line]").map((r) => [...r.cells].map((c) => c.textContent)),
          cycles: $("#array [data-counter=cycles]").textContent,
          schedule: $$("#scheduler [data-resident]").pop().textContent,
          grid: $("#grid svg .bold").textContent, ragged: $("#grid figcaption").textContent,
          efficiency: $("#lanes [data-counter]").textContent, warps: []};
        for (const i of [0, 1, 2, 3]) {
          if (i >= $(".stepper select").length) break;
          choose($(".stepper select"), i);
          const requests = $$("select").find((s) => s.parentNode.textContent.startsWith("Request"));
          result.warps.push({
            alike: $("#lanes figcaption").textContent, working: $("#lanes .bold").textContent,
            requests: [...requests.options].map((_, k) => {
              choose(requests, k);
              return $("#access .bold").textContent;
            })});
        }
        return result;""")
    margin = {int(row[-2]): row for row in got["margin"] if row[0]}
    assert {line: int(row[0]) for line, row in margin.items()} == {
        line["line"]: line["counters"]["warp_instructions"] for line in lines}
    assert numbers(got["cycles"]) == [counters["cycles"]]
    assert numbers(got["schedule"])[:3] == [counters[name] for name in (
        "resident_warps", "cycles", "stall_cycles")]
    assert numbers(got["grid"]) == [2, 64, 4, 32, counters["compute_invocations"]]
    assert "28 of the last one's 64 threads" in got["ragged"]
    assert abs(numbers(got["efficiency"])[0] - 100 * counters["lane_efficiency"]) <= 0.05

    # The paths, each as often as warps took it, add up to the pass.
    totals = {"lanes": 0, "instructions": 0, "sector": 0, "wavefront": 0}
    for warp in got["warps"]:
        times = numbers(warp["alike"])[0]
        totals["lanes"] += times * numbers(warp["working"])[0]
        totals["instructions"] += times * numbers(warp["working"])[2]
        for cost, unit in re.findall(r"(\d+) (sector|wavefront)", " ".join(warp["requests"])):
            totals[unit] += times * int(cost)
    assert totals == {
        "lanes": pytest.approx(counters["lane_efficiency"] * 32 * counters["warp_instructions"]),
        "instructions": counters["warp_instructions"],
        "sector": counters["global_load_sectors"] + counters["global_store_sectors"],
        "wavefront": counters["shared_load_wavefronts"] + counters["shared_store_wavefronts"]}


def test_the_stepper_goes_forward_and_back(kernel):
    got = run_in_page(kernel[0], """
        const look = () => [$("#source .current").dataset.line, $("#step-status").textContent,
            $$("#values tr").map((row) => [...row.cells].slice(0, 4).map((c) => c.textContent)),
            $("#access svg .bold").textContent];
        const seen = [look()];
        press("Forward"); seen.push(look());
        press("Back"); seen.push(look());
        $("#source tr[data-line='10'] button").click(); seen.push(look());
        for (const _ of Array(30)) press("Back");
        seen.push(look());
        return [seen, $$("#shared .active").length, $$("#shared .idle").length];""")
    (first, second, back, branch, rewound), stored, unset = got
    assert (first[0], second[0], branch[0]) == ("6", "7", "10") and back == rewound == first
    assert "no request" in first[3] and "k.comp:10, " in branch[3]
    assert ["t", "0", "1", "2"] in first[2]
    assert "8 of 32 lanes" in branch[1] and "stack holds 1" in branch[1]
    assert branch[2][1][1] == "active" and branch[2][1][2].startswith("waits")
    assert (stored - 1, unset - 1) == (64, 192)  # less the legend's


def test_a_draws_figures_have_checks_numbers(draw):
    page, report = draw
    counts, vertices, stages = run_in_page(page, """return [
        $$("#stages [data-counter]").map((each) => [each.dataset.counter, each.textContent]),
        $$("#vertex-table td").map((cell) => cell.textContent),
        $$("#array rect > title").map((title) => title.textContent.split(":")[0])];""")
    assert len(counts) == 6
    for name, text in counts:
        assert numbers(text) == [report["passes"][0]["counters"][name]]
    assert vertices[3:6] == ["vertex 1", "(1, 1)", "(1, 1, 0, 1)"]
    assert stages == ["vertex"] + 4 * ["fragment"]


def test_the_pixel_picker_takes_clicks_and_keys(draw):
    got = run_in_page(draw[0], """
        const look = () => $("#pixel-status").textContent + $("#history").textContent;
        const click = (view, across, down) => {
          const target = $$("#picture .target")[view], box = target.getBoundingClientRect();
          target.dispatchEvent(new MouseEvent("click", {
              clientX: box.left + across * box.width, clientY: box.top + down * box.height}));
          return look();
        };
        const seen = [click(1, 2.5 / 16, 14.5 / 16), click(0, 11.5 / 96, 51.5 / 64)];
        $("#pixel-x").value = 54;
        $("#pixel-y").value = 25;
        $("#pixel-y").dispatchEvent(new Event("change"));
        return [...seen, look()];""")
    assert "Pixel (42, 38) was covered by 1" in got[0] and "across = 42.5" in got[0]
    assert "pixel (11, 51) was not kept" in got[1] and "across" not in got[1]
    assert "Pixel (54, 25) was covered by nothing" in got[2]


def test_a_large_picture_shows_each_pixel_as_itself(lockstep):
    name = "it's $(a) `b` *.frag"
    lockstep.write(name, """
        #version 450
        layout(location = 0) out vec4 color;
        layout(push_constant) uniform Params { vec2 blue; };
        void main() { color = vec4(ivec2(gl_FragCoord.xy) % 2, blue); }""")
    lockstep("explain", name, "--size", "1000x80", "--set", "blue=(1), 1", "-o", "page.html",
             "--pixel", "301,41", "--save", "screen=a.png")
    url, marks, command, nearest, outside = run_in_page(lockstep.folder / "page.html", """
        const look = (x, y) => {
          [$("#pixel-x").value, $("#pixel-y").value] = [x, y];
          $("#pixel-y").dispatchEvent(new Event("change"));
          return $("#pixel-status").textContent + $("#history").textContent;
        };
        const marks = $$("#picture .thin.kept").map((mark) => {
          const box = mark.getBBox(), scale = 1000 / $("#picture .target").getBBox().width;
          return [box.x + box.width / 2, box.y + box.height / 2]
              .map((at) => Math.floor(at * scale));
        }).filter(([x]) => x < 1000);
        look(77, 26);
        const command = $("#history .command").textContent;
        press("nearest");
        const nearest = $("#pixel-status").textContent;
        return [$$("#picture image")[1].getAttribute("href"), marks.map((each) => look(...each)),
                command, nearest, look(1000, 0)];""")
    enlarged = np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))))
    whole = np.asarray(Image.open(lockstep.folder / "a.png"))
    assert np.array_equal(enlarged, whole[33:49, 293:309])
    assert len(marks) == 1 + 20 * 2 and all("covered by 1 primitive" in each for each in marks)
    assert "(75, 25) was covered" in nearest and "covered" not in outside
    assert "a.png" not in command and "page.html" not in command
    told = subprocess.run(["sh", "-c", f'lockstep() {{ "$0" "$@"; }}; {command}', PROGRAM],
                          cwd=lockstep.folder, capture_output=True, text=True, check=True).stdout
    assert told.startswith("pixel (77, 26) ends as (1, 0, 1, 1)")


def test_what_was_not_checked_is_shown(lockstep):
    lockstep.write("k.comp", """
        #version 450
        layout(local_size_x = 32) in;
        layout(binding = 0) buffer B { uint x[]; }; layout(binding = 1) buffer C { uint y[]; };
        void main() {
            if (x[gl_LocalInvocationIndex] > 999)
                y[1] = 7;
            else if (x[gl_LocalInvocationIndex] > 0)
                y[0]++;
        }
    """)
    page, _ = explain(lockstep, "k.comp", "--threads", 32, status=1)
    rows, marked, text = run_in_page(page, """
        return [[...document.querySelectorAll("#unreached tr")].map((row) => row.textContent),
                document.querySelector("#source tr.faint").textContent,
                document.querySelector("main").textContent];""")
    assert rows == ["k.comp:6y[1] = 7;"] and re.search(r"y\[1\] = 7; +◀ never ran", marked)
    assert "The data in x is made up" in text and "This rests on made-up data" in text


def test_what_is_cut_short_or_rounded_says_so(lockstep):
    lockstep.write("k.comp", """
        #version 450
        layout(local_size_x = 1) in;
        layout(binding = 0) buffer X { float x[]; };
        shared float a, b, c, d;
        void main() {
            a = b = c = d = 1000.0;
            for (int i = 0; i < 200; i++) {
                barrier();
                float next = 1000.0625 + i / 16.0;
                if (i == 0) a = next;
            }
            x[0] = a;
        }""")
    lockstep("explain", "k.comp", "--threads", 1, "-o", "page.html")
    lockstep.write("late.comp", """
        #version 450
        layout(local_size_x = 1) in;
        layout(binding = 0) buffer X { float x[]; };
        void main() {
            float sum = 0;
            for (int i = 0; i < 200; i++)
                sum += i;
            x[0] = sum;
        }""")
    lockstep("explain", "late.comp", "--threads", 1, "-o", "late.html")
    shared, late = run_in_pages([lockstep.folder / "page.html", lockstep.folder / "late.html"], """
        if (!$("#shared")) {
          $("#source tr[data-line='8'] button").click();
          return [$("#pass").textContent, $("#step-status").textContent];
        }
        const barriers = $$("select").find((s) => s.parentNode.textContent.startsWith("Barrier"));
        choose(barriers, [...barriers.options].findIndex((each) => each.text.startsWith("2: a")));
        return [$("#shared figcaption").textContent, $("#shared svg").textContent,
                $$("#shared .active").map((cell) => cell.textContent)];""")
    assert "first 12 of its 200 barriers" in shared[0] and "3 of the 4 shared" in shared[0]
    assert "≈1000" in shared[1] and "1000.0625" in shared[2]
    assert "reaches no buffer" not in late[0] and "0 of this warp's 1 request" in late[0]
    assert "No step that was kept is at late.comp:8" in late[1] and "cut short" in late[1]


def test_a_history_that_is_cut_short_says_so(lockstep, draw):
    lockstep.write("lab.yaml", DRAW.replace("name: ramp", "name: ramp, instances: 30"))
    page, _ = explain(lockstep, "lab.yaml")
    status, cards, note = run_in_page(page, """
        $("#pixel-x").value = 42;
        $("#pixel-y").value = 38;
        $("#pixel-y").dispatchEvent(new Event("change"));
        return [$("#pixel-status").textContent, $$("#history .card").length,
                $("#history .note").textContent];""")
    assert "covered by 30 primitives" in status and cards + numbers(note)[0] == 30


def test_a_label_keeps_its_digits_in_a_history(lockstep):
    lockstep.write("a.vert", VERT)
    lockstep.write("a.frag", "#version 450\nlayout(location = 0) out uint label;\n"
                   "void main() { label = 16777217; }")
    lockstep.write("lab.yaml", "images: {labels: {format: r32u}}\n" + textwrap.dedent(
        DRAW.replace("name: ramp", "target: labels")))
    said = lockstep("explain", ".", "--pixel", "1,60").stdout
    assert "ends as (16777217, " in said and "becomes (16777217, " in said


def test_every_figure_has_a_sentence_and_saves_as_svg(kernel):
    figures = run_in_page(kernel[0], """
        const saved = [];
        URL.createObjectURL = (blob) => (saved.push(blob), "#");
        HTMLAnchorElement.prototype.click = () => {};
        for (const each of $$("figure > button")) each.click();
        const texts = await Promise.all(saved.map((blob) => blob.text()));
        return $$("figcaption").map((caption, i) => [caption.textContent, texts[i]]);""")
    assert len(figures) == 6
    for caption, svg in figures:
        assert len(caption) > 40
        assert ElementTree.fromstring(svg).find("{http://www.w3.org/2000/svg}style").text


def test_markup_stays_text(lockstep):
    attack = "</script><img src=x onerror=window.broken=1><!--<script>&amp;"
    name = "<img src=x onerror=window.broken=1>&amp;.comp"
    lockstep.write(name, KERNEL.replace("barrier();", "").replace("+ 4];", f"+ 4]; // {attack}"))
    lockstep.write("lab.yaml", f"""
        title: "{attack}"
        buffers: {{x: {{count: 100}}}}
        passes: [{{name: "{attack}", compute: "{name}", threads: 100}}]""")
    page, report = explain(lockstep, "lab.yaml", status=1)
    broken, title, source, race = run_in_page(page, """return [
        $$("img").length + (window.broken || 0), $("h1").textContent, $("#source").textContent,
        $(".card figure").textContent];""")
    assert broken == 0 and title == attack and attack in source and name in source
    assert report["hazards"][0]["kind"] == "race"
    assert all(words in race for words in ("tile[", "reads", "writes", f"{name}:7", f"{name}:10"))


def test_eight_warps_hide_the_stalls_of_one(lockstep):
    page, _ = explain(lockstep, "daxpy/per-element", "--set", "n=1024", "--warp-size", 4)
    grid, cells, schedules = run_in_page(page, """return [
        $("#grid .bold").textContent, $$("#grid rect > title").length,
        $$("#scheduler [data-resident]").map((each) => each.textContent)];""")
    assert "256 warps of 4 lanes" in grid and cells == 1024
    one, eight = (numbers(text) for text in schedules[:2])
    assert (one[0], eight[0]) == (1, 8) and one[3] > 85 and eight[3] < 15
    assert one[1] - one[2] == eight[1] - eight[2]  # the same instructions
