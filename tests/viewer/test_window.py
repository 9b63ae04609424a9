"""Drives a real window under Xvfb with xdotool, and judges what is on the screen."""
# One device is enough.

import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageGrab

from conftest import PROGRAM

PATIENCE = 60  # seconds; only a failing test waits this long
LAB = """
    size: [320, 240]
    params: {green: {default: 0.0, min: 0, max: 1}}
    camera: {eye: [0, 0, 5], target: [0, 0, 0]}
    images: {paint: {file: paint.png}}
    passes:
      - draw: [cube.vert, cube.frag]
        objects: [{mesh: {shape: cube}, rotate: [0, 0, 40 * time]}]
        clear: [0, 0, 0.2, 1]
"""
VERT = """
    #version 450
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 normal;
    layout(location = 0) out vec3 facing;
    layout(binding = 0) uniform U { mat4 model, view, projection; };
    void main() { gl_Position = projection * view * model * vec4(position, 1); facing = normal; }
"""
FRAG = """
    #version 450
    #include "red.glsl"
    layout(location = 0) in vec3 facing;
    layout(location = 0) out vec4 color;
    layout(binding = 1) uniform sampler2D paint;
    layout(push_constant) uniform P { float green; };
    void main() { // the face toward +z has these colours, and the others are white
        color = facing.z > 0.5 ? vec4(RED, green, texture(paint, vec2(0)).b, 1) : vec4(1);
    }
"""
RED, WHITE = (255, 0, 0), (255, 255, 255)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Window:
    """With no window manager, a window opens at the screen's top left."""

    def __init__(self, display, folder, arguments):
        self.env = {**os.environ, "DISPLAY": display, "WAYLAND_DISPLAY": ""}
        self.log = folder / "stderr.txt"
        self.output = folder / "stdout.txt"
        with self.log.open("w") as log, self.output.open("w") as output:
            self.process = subprocess.Popen([PROGRAM, "view", "--validate", *arguments],
                                            cwd=folder, env=self.env, stdout=output, stderr=log)
        self.id = wait_for(lambda: self.do("search", "--name", " - Lockstep")).split()[0]
        self.do("windowmove", self.id, 0, 0, "mousemove", 899, 759, "windowfocus", self.id)

    def do(self, *words):
        assert self.process.poll() is None, self.log.read_text()
        return subprocess.run(["xdotool", *map(str, words)], env=self.env, capture_output=True,
                              text=True).stdout

    def pixels(self):
        assert self.process.poll() is None, self.log.read_text()
        return np.asarray(ImageGrab.grab(xdisplay=self.env["DISPLAY"]).convert("RGB"))

    def count(self, color):
        return int((self.pixels() == color).all(axis=2).sum())

    def wait_for(self, color, at_least=5000):
        wait_for(lambda: self.count(color) >= at_least)

    def click(self, x, y):
        self.do("mousemove", x, y, "sleep", 0.3, "mousedown", 1, "sleep", 0.3, "mouseup", 1)

    def close(self):
        self.do("key", "q")
        status = self.process.wait(PATIENCE)
        assert status == 0 and "Validation" not in self.log.read_text(), self.log.read_text()


@pytest.fixture
def cube(lockstep):
    for name, text in ("lab.yaml", LAB), ("cube.vert", VERT), ("cube.frag", FRAG):
        lockstep.write(name, text)
    lockstep.write("red.glsl", "const float RED = 1;\n")
    Image.new("RGB", (1, 1)).save(lockstep.folder / "paint.png")


@pytest.fixture
def view(lockstep, display, cube):
    windows = []

    def open_window(*arguments):
        windows.append(Window(display, lockstep.folder, arguments))
        return windows[-1]
    yield open_window
    for window in windows:
        window.process.kill()
        window.process.wait()


def picture_of_run(lockstep, *options):
    lockstep("run", *options, "-o", "run.png")
    return np.asarray(Image.open(lockstep.folder / "run.png").convert("RGB"))


def test_a_click_shows_the_history_that_explain_tells(view, lockstep):
    want = lockstep("explain", "lab.yaml", "--pixel", "150,100").stdout
    window = view("lab.yaml", "--paused", "--no-panels")
    window.wait_for(RED)
    before = window.pixels()[:240, :320]
    window.click(150, 100)
    wait_for(lambda: window.output.read_text().strip() == want.strip())
    assert "color = (1, 0, 0, 1)" in want
    wait_for(lambda: (window.pixels()[140:240, :320] != before[140:]).mean() > 0.3)
    window.do("mousemove", 899, 759, "key", "Escape")
    wait_for(lambda: (window.pixels()[:240, :320] == before).all())
    window.close()


def test_a_click_replays_uniform_blocks_that_were_laid_out_for_the_driver(view):
    window = view("pipeline", "--size", "320x240", "--paused", "--no-panels")
    wait_for(lambda: window.pixels()[:240, :320].any())
    window.click(100, 100)
    wait_for(lambda: "in the pass 'knot'" in window.output.read_text())
    window.close()


def test_shadertoys_mouse_is_where_the_button_was_held(view, lockstep):
    lockstep.write("toy.glsl", """
        uniform vec2 u_mouse;
        void mainImage(out vec4 color, vec2 at) {
            vec2 shown = at.y > 160. ? iMouse.xy : at.y > 80. ? iMouse.zw : u_mouse;
            color = vec4(abs(shown), dot(step(0., shown), vec2(1, 2)), 0) / 255.;
        }""")
    window = view("toy.glsl", "--size", "320x240", "--no-panels")
    for action, rows in [(("mousemove", 100, 40), [[0, 0, 3], [0, 0, 3], [100, 200, 3]]),
                         (("mousedown", 1), [[100, 200, 3], [100, 200, 1], [100, 200, 3]]),
                         (("mousemove", 50, 60), [[50, 180, 3], [100, 200, 1], [50, 180, 3]]),
                         (("mouseup", 1), [[50, 180, 3], [100, 200, 0], [50, 180, 3]]),
                         (("mousemove", 20, 30), [[50, 180, 3], [100, 200, 0], [20, 210, 3]])]:
        window.do(*action)
        wait_for(lambda rows=rows: window.pixels()[40:240:80, 300].tolist() == rows)
    window.close()


def test_without_panels_the_pixels_are_those_of_run(view, lockstep):
    options = ["pipeline", "--size", "401x233", "--time", "1.5"]
    want = picture_of_run(lockstep, *options)
    window = view(*options, "--paused")
    wait_for(lambda: window.pixels().any())
    window.do("key", "Tab")
    wait_for(lambda: (window.pixels()[:233, :401] == want).all())
    window.do("key", "s")
    saved = lockstep.folder / "lockstep-001.png"
    wait_for(saved.exists)
    assert (np.asarray(Image.open(saved).convert("RGB")) == want).all()
    window.close()


def test_the_mouse_moves_the_camera_and_a_step_moves_time(view, lockstep):
    window = view(".", "--paused", "--no-panels")
    window.wait_for(RED)
    first, area = window.pixels(), window.count(RED)
    assert window.count(WHITE) == 0
    window.do("mousemove", 100, 100, "mousedown", 1, "mousemove", 150, 100, "mouseup", 1)
    window.wait_for(WHITE)
    white, red = (np.nonzero((window.pixels() == c).all(axis=2))[1].mean() for c in (WHITE, RED))
    assert white < red  # the near face follows the hand to the right
    window.do("key", "r", "click", 5, "click", 5)
    wait_for(lambda: window.count(WHITE) == 0 and 0 < window.count(RED) < 0.8 * area)
    window.do("key", "r")
    wait_for(lambda: (window.pixels() == first).all())
    want = picture_of_run(lockstep, ".", "--time", "1/60.0")
    window.do("key", "period")
    wait_for(lambda: (window.pixels()[:240, :320] == want).all())
    window.close()


def test_a_slider_a_stage_key_and_a_switch_change_the_picture(view):
    window = view(".", "--paused", "--size", "800x600")
    window.wait_for(RED, 30000)
    window.click(490 + 8 + 184, 104)  # the right end of the first slider
    window.wait_for((255, 255, 0), 30000)
    window.do("key", "4")
    window.wait_for((0x1F, 0x7F, 0xA8), 30000)  # two fragments deep: the near and far faces
    closed = window.pixels()[200, 640]
    window.click(560, 150)  # cull...
    wait_for(lambda: (window.pixels()[200, 640] != closed).any())
    window.click(560, 150 + 23 + 2 * 17)  # ...back
    window.wait_for((0x2A, 0x3A, 0x8C), 30000)  # one deep
    window.do("key", "0", "Tab")  # which reloads, and must keep the slider
    window.wait_for((255, 255, 0), 100000)
    window.close()


def test_saves_reload_and_a_broken_one_keeps_the_picture(view, lockstep):
    window = view(".", "--paused", "--no-panels")
    window.wait_for(RED)
    lockstep.write("red.glsl", "const float RED = oops;\n")
    wait_for(lambda: "red.glsl:1:19: error" in window.log.read_text())
    wait_for(lambda: tuple(window.pixels()[4, 160]) == (115, 13, 13))  # the error's panel
    assert window.count(RED) > 5000

    lockstep.write("new.tmp", "const float RED = 0.2;\n").rename(lockstep.folder / "red.glsl")
    window.wait_for((51, 0, 0))
    assert tuple(window.pixels()[4, 160]) == (0, 0, 51)
    Image.new("RGB", (1, 1), "blue").save(lockstep.folder / "paint.png")
    window.wait_for((51, 0, 255))
    lockstep.write("lab.yaml", LAB.replace("default: 0.0", "default: 1.0"))
    window.wait_for((51, 255, 255))
    window.close()


def test_a_saved_model_is_read_again(view, lockstep):
    triangle = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
    lockstep.write("a.obj", triangle)
    lockstep.write("a.mtl", "newmtl m\nKd 1 0 0\n")
    lockstep.write("flat.frag", "layout(location = 0) in vec4 color;\n"
                                "layout(location = 0) out vec4 c; void main() { c = color; }")
    window = view("a.obj", "flat.frag", "--paused", "--no-panels")
    window.wait_for(RED)
    lockstep.write("a.mtl", "newmtl m\nKd 0 1 0\n")
    window.wait_for((0, 255, 0))
    area = window.count((0, 255, 0))
    lockstep.write("a.obj", triangle + "v 1 1 0\nf 2 4 3\n")
    window.wait_for((0, 255, 0), 1.5 * area)
    window.close()


def test_fifty_quick_resizes(view, lockstep):
    window = view(".", "--paused", "--no-panels")
    for i in range(50):
        window.do("windowsize", window.id, 1 + i * 37 % 700, 1 + i * 53 % 500)
    window.do("windowsize", window.id, 333, 222)
    want = picture_of_run(lockstep, ".", "--size", "333x222")
    wait_for(lambda: (window.pixels()[:222, :333] == want).all())
    window.close()


def test_a_lab_that_only_computes_shows_its_buffer(view, lockstep):
    lockstep.write("k.comp", "layout(binding = 0) buffer X { float x[]; };\n"
                             "void main() { x[3] = uintBitsToFloat(0x7FC00000); }")
    window = view("k.comp", "--threads", "4", "--no-panels", "--size", "200x200")
    wait_for(lambda: window.count((0, 255, 255)) == 100 * 100)  # one NaN among 2x2 numbers
    assert tuple(window.pixels()[150, 150]) == (0, 255, 255)
    window.do("key", "1", "0", "sleep", 0.5)  # it has no stages, and no screen to go back to
    assert window.count((0, 255, 255)) == 100 * 100
    window.close()


def test_a_resize_keeps_a_simulation_where_it_is(view, lockstep):
    lockstep.write("lab.yaml", """
        size: [200, 200]
        buffers: {steps: {type: u32, count: 1}}
        passes: [{compute: count.comp, groups: 1}, {draw: [cover.vert, show.frag], vertices: 3}]
    """)
    lockstep.write("count.comp", "layout(binding = 0) buffer S { uint steps[]; };\n"
                                 "void main() { steps[0]++; }")
    lockstep.write("cover.vert", "void main() { int i = gl_VertexIndex;\n"
                                 "gl_Position = vec4(i % 2 * 4 - 1, i / 2 * 4 - 1, 0, 1); }")
    lockstep.write("show.frag", "layout(binding = 0) readonly buffer S { uint steps[]; };\n"
                                "layout(location = 0) out vec4 c;\n"
                                "void main() { c = vec4(steps[0] > 20, 0, 0, 1); }")
    window = view(".", "--no-panels")
    window.wait_for(RED, 200 * 200)
    window.do("key", "space", "sleep", 0.5, "windowsize", window.id, 300, 300)
    window.wait_for(RED, 300 * 300)
    window.close()


def test_with_no_lab_it_opens_the_first_and_frames_closes_it(lockstep, display):
    lockstep("view", "--frames", 3, "--size", "500x300", "--validate", env={"DISPLAY": display})
    lockstep("view", "absent.yaml", status=2, env={"DISPLAY": display})


def test_without_a_display_one_line_offers_run(lockstep):
    done = lockstep("view", "my lab", "--set", "n=2", status=3,
                    env={"DISPLAY": "", "WAYLAND_DISPLAY": ""})
    assert done.stderr.count("\n") == 1 and "lockstep run 'my lab' --set n=2 -o " in done.stderr


def test_under_wayland(lockstep, cube, display, tmp_path_factory):
    glfw = list(Path(PROGRAM).parent.glob("glfw-wayland/usr/lib/*/libglfw.so.3"))
    has_both = subprocess.run(["pkg-config", "--atleast-version=3.4", "glfw3"]).returncode == 0
    if not (glfw or has_both) or not shutil.which("weston"):
        pytest.skip("this needs weston, and GLFW 3.4 or the one that tools/test unpacks")
    runtime = tmp_path_factory.mktemp("run")
    env = {"XDG_RUNTIME_DIR": str(runtime), "WAYLAND_DISPLAY": "test", "DISPLAY": ""}
    own_glfw = {"LD_LIBRARY_PATH": str(glfw[0].parent)} if glfw else {}
    # A headless Weston has no keyboard or mouse, and GLFW 3.4 crashes as it starts without them.
    backend = "x11-backend.so" if has_both else "headless-backend.so"
    weston = subprocess.Popen(["weston", f"--backend={backend}", "--use-pixman", "--socket=test"],
                              env={**os.environ, **env, "DISPLAY": display},
                              stderr=subprocess.DEVNULL)
    try:
        wait_for((runtime / "test").exists)
        done = lockstep("view", ".", "--frames", 10, "--validate",
                        env={**env, **own_glfw, "WAYLAND_DEBUG": "1"})
        surface = re.search(r"get_xdg_surface\(.*, (wl_surface.\d+)\)", done.stderr)[1]
        assert done.stderr.count(f"{surface}.attach(wl_buffer") >= 10
    finally:
        weston.terminate()
        weston.wait()
