"""Each row of docs/reference/limits.md is refused just past its figure, and large input below the
limits is cheap. All of it runs under caps on memory and processor time that only a blow-up would
meet."""
# One device is enough.

import base64
import json
import math
import os
import re
import resource
import signal
import struct
import subprocess
import zipfile
import zlib
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT, SANITIZED

MIB, GIB = 1 << 20, 1 << 30


def read_table():
    """{"in: what": (figure, unit)}. The limits of GLSL are tried with its other forms."""
    rows = re.findall(r"^\| (.+?) \| (.+?) \| (?:about |under )?([\d,.e]+) ?([MG]iB)? \|$",
                      (ROOT / "docs/reference/limits.md").read_text(), re.MULTILINE)
    return {f"{area}: {what}": (int(float(figure.replace(",", ""))), unit)
            for area, what, figure, unit in rows if area != "GLSL"}


TABLE = read_table()


class Sparse(int):
    """A file of that many zeros, which takes no room."""


class Job:
    """A command with the files that it reads. A refusal holds `words`, with {} for the figure."""

    def __init__(self, command, files, words="limit of {}", status=2):
        self.command, self.files, self.words = command.split(), files, words
        self.status, self.memory = status, GIB

    def cap(self):
        if not SANITIZED:  # the sanitizers reserve terabytes
            resource.setrlimit(resource.RLIMIT_AS, (self.memory, resource.RLIM_INFINITY))
        resource.setrlimit(resource.RLIMIT_CPU, (120 if SANITIZED else 10, resource.RLIM_INFINITY))

    def run(self, folder):
        for name, content in self.files.items():
            with open(folder / name, "wb") as file:
                if isinstance(content, Sparse):
                    file.truncate(content)
                elif callable(content):
                    content(file)
                else:
                    file.write(content.encode() if isinstance(content, str) else content)
        done = subprocess.run([PROGRAM, *self.command], cwd=folder, preexec_fn=self.cap,
                              timeout=300, capture_output=True, encoding="utf-8", errors="replace")
        said = done.stdout + done.stderr
        assert done.returncode == self.status and "Sanitizer" not in said, said[-2000:]
        return said


@pytest.fixture(autouse=True)
def simulator_alone(monkeypatch, tmp_path):
    """A driver's threads would take their share of both caps."""
    monkeypatch.setenv("VK_DRIVER_FILES", "/nonexistent")
    monkeypatch.setenv("LOCKSTEP_DEVICE", "sim")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def each(count, pattern, between=", "):
    """The pattern `count` times, with the index for @ and the next index for $."""
    return between.join(pattern.replace("@", str(i)).replace("$", str(i + 1)) for i in range(count))


def kernel(declarations="", body="x[0] += 1;", size="1"):
    return (f"#version 450\nlayout(local_size_x = {size}) in;\n"
            f"layout(binding = 0) buffer X {{ float x[]; }};\n{declarations}\n"
            f"void main() {{ {body} }}\n")


ADD = "compute: k.comp, groups: 1"
DRAW = "draw: [v.vert, f.frag]"
SHADERS = {
    "k.comp": kernel(),
    "v.vert": "layout(location = 0) in vec3 position;\n"
              "void main() { gl_Position = vec4(position, 1); }",
    "f.frag": "layout(location = 0) out vec4 color;\nvoid main() { color = vec4(1); }",
}


def yaml(text, **options):
    return Job("test lab.yaml", {"lab.yaml": text}, **options)


def lab(more="", passes=f"{{{ADD}}}", buffers="x: {count: 1}", files=(), **options):
    text = f"size: [2, 2]\nbuffers: {{{buffers}}}\npasses: [{passes}]\n{more}\n"
    return Job("test lab.yaml", {"lab.yaml": text, **SHADERS, **dict(files)}, **options)


def simulated(shader, words="limit of {}", groups=1, **options):
    return lab(passes=f"{{compute: k.comp, groups: {groups}}}", files={"k.comp": shader},
               words=words, status=3, **options)


def loop(turns, passes):
    return f"{{repeat: {turns}, index: i, passes: [{passes}]}}"


def objects(count):
    return f"{{{DRAW}, objects: [{{mesh: &m {{shape: plane}}}}{', {mesh: *m}' * (count - 1)}]}}"


def picture(name, content, **options):
    return lab(f"images: {{i: {{file: {name}}}}}", files={name: content}, **options)


def model(name, content, more=(), **options):
    return lab(passes=f"{{{DRAW}, mesh: {name}, vertices: 3}}",
               files={name: content, **dict(more)}, **options)


def array(name, content, **options):
    return Job(f"reduce {name}", {name: content}, **options)


def script(text, **options):
    return Job("test a.amber", {"a.amber": "#!amber\n" + text + "\n"}, **options)


def assignment(more="", tests="{name: t, points: 1, lab: l.yaml}", **options):
    text = f"title: T\nfiles: {{k.comp: {{}}}}\ntests: [{tests}]\n{more}"
    return Job("course verify .", {"assignment.yaml": text}, **options)


def submission(name, content, **options):
    return Job(f"grade course/template {name}", {name: content}, status=0, **options)


def zipped(entries):
    def write(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in entries:
                archive.writestr(name, content)
    return write


def npy(shape, order=False):
    header = f"{{'descr': '<f8', 'fortran_order': {order}, 'shape': {shape}}}".encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + bytes(8)


def png(width, height, bits=8, rows=b"\0"):
    chunks = [b"IHDR" + struct.pack(">IIB4x", width, height, bits),
              b"IDAT" + zlib.compress(rows, 9), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


def ply(vertices=3, more="", form="ascii"):
    return (f"ply\nformat {form} 1.0\nelement vertex {vertices}\nproperty float x\n"
            f"property float y\nproperty float z\n{more}end_header\n0 0 0\n1 0 0\n0 1 0\n")


def gltf(nodes=({"mesh": 0},), count=3):
    data = base64.b64encode(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)).decode()
    return json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": count, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64," + data}]})


def chain(levels, copies=1):
    return [{"children": [i + 1] * copies} for i in range(levels - 1)] + [{"mesh": 0}]


TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"


def face(points):
    vertices = "".join(f"v {x:.9g} {y:.9g} 0\n" for x, y in points)
    return vertices + f"f {each(len(points), '$', ' ')}\n"


def comb(dents):
    return face([(i, 9 if i % 2 == 0 else 1) for i in range(2 * dents + 1)]
                + [(2 * dents, 0), (0, 0)])


def spiral(corners):
    """A winding band, which has ears only at its two ends."""
    def side(radius):
        return [((radius + i / 50) * math.cos(i / 20), (radius + i / 50) * math.sin(i / 20))
                for i in range(corners // 2)]
    return face(side(6) + side(5)[::-1])


def fan(spokes):
    return "v 0 0 0\n" + "".join(f"v {i} 1 0\nf 1 {i + 2} {(i + 1) % spokes + 2}\n"
                                 for i in range(spokes))


def painted(count):
    return ("mtllib a.mtl\n" + TRIANGLE + each(count, "usemtl m@\nf 1 2 3\n", ""),
            {"a.mtl": each(count, "newmtl m@\n", "")})


def crowd(count):
    """Links to the one file, since those are the quickest to make."""
    def write(file):
        for i in range(count - 1):
            os.link(file.name, f"{file.name}{i}")
    return write


PIPELINE = "SHADER vertex v PASSTHROUGH\nPIPELINE graphics p\nATTACH v\n"
MACRO_BOMB = ("#version 450\n#define M0 int(1),\n" + each(40, "#define M$ M@ M@\n", "")
              + "int a[] = {M40 1};")
SUM = "1+" * 2000 + "1"  # of 4,001 characters, and as many terms

# For each row, the jobs that pass it. `n` is one more than the row's figure, in bytes for a size.
PAST = {
    "any job: bytes of a path": lambda n: [lab(passes=f"{{compute: {'a' * n}, groups: 1}}")],
    "YAML: a lab, assignment or benchmark file":
        lambda n: [yaml(Sparse(n)), Job("course verify .", {"assignment.yaml": Sparse(n)})],
    "YAML: text, with aliases written out": lambda n: [
        yaml(f"[&a {'x' * 4096}{', *a' * (n // 4096)}]"),
        yaml(f"params: {{a: &a {SUM}, b: &b [{'*a, ' * 1000}], c: [{'*b, ' * 1000}]}}"),
        yaml("[" + ("(, " + "a, " * 1400) * 1000 + "]")],
    "YAML: keys and values, with aliases written out": lambda n: [
        yaml(f"[&a [{'1, ' * 1023}]{', *a' * (n // 1024 - 1)}]"),
        yaml("a0: &a0 [1, 1]\n" + each(40, "a$: &a$ [*a@, *a@]\n", "")),
        yaml("a0: &a0 {k: 1}\n" + each(40, "a$: &a$ {<<: [*a@, *a@]}\n", ""))],
    "YAML: levels of nesting": lambda n: [
        yaml("[" * n + "1" + "]" * n), yaml("[" * 200000), yaml("{a: " * 200000),
        yaml("- " * 200000), yaml("? " * 200000),
        yaml("".join(" " * i + "a:\n" for i in range(5000))),
        yaml("a0: &a0 1\n" + each(n, "a$: &a$ [*a@]\n", "")), assignment("lab: " + "[" * 200000)],
    "YAML: keys of a map, such as parameters, buffers or images":
        lambda n: [lab(f"params: {{{each(n, 'p@: 1')}}}")],
    "YAML: anchors": lambda n: [yaml(f"[{each(n, '&a@ 1')}]")],
    "expressions: characters of one":
        lambda n: [lab("frames: " + "0" * (n - 1) + "1"), lab("frames: " + "(" * 200000)],
    "expressions: levels of brackets, calls and signs": lambda n: [
        lab(f"frames: {opening * n}1{closing * n}")
        for opening, closing in [("(", ")"), ("ceil(", ")"), ("min(1, ", ")"), ("+", "")]],
    "expressions: numbers, names and operations in a file, with aliases and `like` written out":
        lambda n: [lab(buffers=f"x: {{values: [{SUM}, {SUM}]}}, "
                       + each(n // 8002, "b@: {like: x}"))],
    "labs: numbers in a parameter": lambda n: [
        lab(f"params: {{v: [{'1, ' * n}]}}"),
        lab(f"params: {{v: [{'1, ' * (n - 1)}], w: {{default: 1, max: [{'v, ' * 100000}]}}}}")],
    "labs: cases": lambda n: [lab(f"cases: [{'{}, ' * n}]")],
    "labs: frames": lambda n: [lab(f"frames: {n}", words="to {}"),
                               Job(f"run triangle --frames {n}", {}, words="to {}")],
    "labs: a buffer": lambda n: [lab(buffers=f"x: {{count: {n // 4 + 1}, fill: 1}}"),
                                 lab(buffers="x: {shape: [1e18, 1e18], fill: 1}")],
    "labs: a buffer's dimensions":
        lambda n: [lab(buffers=f"x: {{shape: [{'1, ' * n}]}}", words="to {} numbers")],
    "labs: all buffers, by their `count` or `shape`":
        lambda n: [lab(buffers=each(n // (128 * MIB) + 1, f"b@: {{count: {32 * MIB}, fill: 1}}"))],
    "labs: steps of `like`":
        lambda n: [lab(buffers="b0: {count: 1}, " + each(n, "b$: {like: b@}"))],
    "labs: an image's side": lambda n: [
        lab(f"images: {{i: {{size: [1, {n}]}}}}", words="to {}"),
        yaml(f"size: [{n}, 1]\npasses: []", words="to {}"),
        Job(f"run triangle --size {n}x1", {}, words="{}")],
    "labs: all images":
        lambda n: [lab(f"images: {{{each(n // GIB, 'i@: {size: [16384, 16384]}')}}}")],
    "labs: passes as written": lambda n: [lab(passes=each(n, f"{{{ADD}}}"))],
    "labs: passes and loops run in a frame, with each `repeat` written out": lambda n: [
        lab(passes=loop(n - 1, f"{{{ADD}}}")), lab(passes=loop(10**18, ""), words="to {}"),
        lab(passes="{repeat: 99999, passes: [" * 30 + "]}" * 30)],
    "labs: objects drawn in a frame": lambda n: [lab(passes=loop(n // 1024 + 1, objects(1024)))],
    "labs: uniform blocks filled in a frame": lambda n: [lab(
        passes=loop(n // 16384 + 1, f"{{{ADD}, set: {{a: 1}}}}"),
        files={"k.comp": kernel(
            "layout(binding = 1) uniform U { layout(offset = 16380) float a; };", "x[0] = a;")})],
    "labs: distinct pipelines": lambda n: [lab(
        passes=loop(n, f"{{{ADD}, set: {{K: i}}}}"),
        files={"k.comp": kernel("layout(constant_id = 0) const int K = 0;", "x[0] = K;")})],
    "labs: a pass's macros": lambda n: [lab(passes=f"{{{ADD}, define: [{each(n, 'D@')}]}}")],
    "labs: a pass's targets":
        lambda n: [lab(passes=f"{{{DRAW}, vertices: 3, target: [{each(n, 'i@')}]}}")],
    "labs: characters of a name under `set`":
        lambda n: [lab(passes=f"{{{ADD}, set: {{{'a' * n}: 1}}}}")],
    "labs: structs in a block that is filled by name": lambda n: [lab(
        passes=f"{{{ADD}, set: {{s: [{each(n, '{a: 1}')}]}}}}",
        files={"k.comp": kernel(f"struct S {{ float a; }};\n"
                                f"layout(binding = 1) uniform U {{ S s[{n}]; }};",
                                "x[0] = s[0].a;")},
        words="more than {} structs")],
    "labs: a generated shape's `detail`":
        lambda n: [lab(passes=f"{{{DRAW}, mesh: {{shape: grid, detail: {n}}}}}", words="to {}")],
    "pipelines: bindings": lambda n: [
        lab(passes=f"{{{ADD}, bind: {{{each(n - 1, 'y@: x')}}}}}", files={"k.comp": kernel(
            each(n - 1, "layout(binding = $) buffer Y@ { float y@[]; };\n", ""),
            each(n - 1, "x[0] += y@[0];", ""))}),
        script("BUFFER b DATA_TYPE float DATA 1 END\n" + PIPELINE
               + each(n, "BIND BUFFER b AS storage DESCRIPTOR_SET 0 BINDING @\n", ""))],
    "pipelines: buffers that one dispatch or draw can reach by address": lambda n: [
        lab(buffers="x: {count: 1}, " + each(n, "b@: {count: 1}")
            + f", table: {{type: u64, values: [{each(n, 'b@')}]}}", status=3,
            files={"k.comp": kernel(
                "#extension GL_EXT_buffer_reference : require\n"
                "layout(buffer_reference) buffer Floats { float v[]; };\n"
                "layout(binding = 1) buffer Table { Floats table[]; };",
                "x[0] = table[0].v[0];")})],
    "SPIR-V: a `.spv` file": lambda n: [Job("run k.spv --threads 1", {"k.spv": Sparse(n)})],
    "pipelines: the number of a descriptor set": lambda n: [
        lab(files={"k.comp": kernel().replace("binding", f"set = {n}, binding")},
            words="sets 0 to {}")],
    "pipelines: bytes of an attribute's stride": lambda n: [
        script("SHADER vertex v PASSTHROUGH\nBUFFER b FORMAT R8_UNORM DATA 1 END\n"
               f"PIPELINE graphics p\nATTACH v\nVERTEX_DATA b LOCATION 0 STRIDE {n}\nEND\n"
               "RUN p DRAW_ARRAY AS POINT_LIST COUNT 1")],
    "arrays: a text file": lambda n: [array("a.csv", Sparse(n))],
    "arrays: dimensions of a `.npy`":
        lambda n: [array("a.npy", npy((1,) * n), words="more than {} dimensions")],
    "arrays: the header of a `.npy`":
        lambda n: [array("a.npy", b"\x93NUMPY\2\0" + struct.pack("<I", n))],
    "pictures: a file": lambda n: [picture("a.png", Sparse(n))],
    "pictures: a side": lambda n: [picture("a.png", png(n, 1), words="{}"),
                                   picture("a.png", png(10**6, 10**6), words="{}"),
                                   picture("a.csv", "0\n" * n, words="{}")],
    "models: a model, MTL or buffer file": lambda n: [
        *(model("a." + kind, Sparse(n)) for kind in ["obj", "ply", "stl", "gltf", "glb"]),
        model("a.obj", f"mtllib a.mtl\n{TRIANGLE}f 1 2 3\n", {"a.mtl": Sparse(n)}, status=0)],
    "models: vertices, and indices, with every instance counted": lambda n: [
        model("a.gltf", gltf(count=3 * (n // 3 + 1))),
        model("a.gltf", gltf([{"children": list(range(1, 1001))}] + [{"mesh": 0}] * 1000,
                             count=3 * (n // 3000 + 1)))],
    "models: corners of one face that are not convex": lambda n: [model("a.obj", comb(n))],
    "models: an OBJ's materials, and its MTL files":
        lambda n: [model("a.obj", *painted(n)), model("a.obj", each(n, "mtllib @.mtl\n", ""))],
    "models: elements, properties and textures in a PLY's header":
        lambda n: [model("a.ply", ply(more=each(n - 4, "property float p@\n", ""))),
                   model("a.ply", ply(more=each(n - 4, "comment TextureFile @.png\n", "")))],
    "models: levels of a glTF's nodes":
        lambda n: [model("a.gltf", gltf(chain(n))), model("a.gltf", gltf(chain(100000)))],
    "AmberScript: a script": lambda n: [Job("test a.amber", {"a.amber": Sparse(n)})],
    "AmberScript: all its buffers and images": lambda n: [
        script(f"BUFFER b DATA_TYPE uint8 SIZE {n} FILL 1"),
        script("IMAGE b FORMAT R8_UINT DIM_3D WIDTH 9999 HEIGHT 9999 DEPTH 9999")],
    "AmberScript: bytes of a struct": lambda n: [
        script(f"STRUCT s\nuint8 a OFFSET {n - 1}\nEND"),
        script("STRUCT s0\nfloat a\nEND\n" + each(40, "STRUCT s$\ns@ a\ns@ b\nEND\n", ""))],
    "AmberScript: shaders, buffers, samplers, structs, pipelines, requirements and `RUN`s, each":
        lambda n: [script(PIPELINE + "END\n" + each(n, line, "\n")) for line in [
            "SHADER vertex v@ PASSTHROUGH", "BUFFER b@ FORMAT R8_UINT", "SAMPLER s@",
            "STRUCT s@\nfloat a\nEND", "DERIVE_PIPELINE p@ FROM p\nEND",
            "DEVICE_FEATURE depthClamp", "RUN p DRAW_RECT POS 0 0 SIZE 1 1"]],
    "AmberScript: commands, with each `REPEAT` written out": lambda n: [
        script(f"{PIPELINE}END\nCLEAR p\nREPEAT {n - 1}\nCLEAR p\nEND"),
        script(f"REPEAT {10**18}\nEND", words="to {}")],
    "AmberScript: an image's side":
        lambda n: [script(f"IMAGE b FORMAT R8_UINT WIDTH {n}", words="to {}")],
    "AmberScript: a framebuffer's side":
        lambda n: [script(f"{PIPELINE}FRAMEBUFFER_SIZE {n} 1\nEND", words="to {}")],
    "AmberScript: cells of a grid": lambda n: [
        script(f"{PIPELINE}END\nRUN p DRAW_GRID POS 0 0 SIZE 1 1 CELLS 1 {n}", words="to {}")],
    "assignments: tests, a test's cases, right solutions and wrong ones, each": lambda n: [
        assignment(tests=each(n, "{name: t@, points: 1, lab: l.yaml}")),
        assignment(tests=f"{{name: t, points: 1, lab: l.yaml, cases: [{'{}, ' * n}]}}"),
        *(assignment(f"{key}: [{each(n, '{name: s@, folder: f}')}]")
          for key in ["right", "wrong"])],
    "assignments: `most_work`, the warp instructions that a submission may run":
        lambda n: [assignment(f"most_work: {n}", words="to {}")],
    "submissions: a zip": lambda n: [submission("a.zip", Sparse(n))],
    "submissions: a zip, unpacked": lambda n: [submission("a.zip", zipped([("a", bytes(n))]))],
    "submissions: files and folders, zipped or not": lambda n: [
        submission("a.zip", zipped((str(i), "") for i in range(n))),
        Job("grade course/template .", {"a": crowd(n)}, status=0)],
    "the simulator: invocations of a dispatch":
        lambda n: [simulated(kernel(size="1024"), groups=n // 1024 + 1)],
    "the simulator: warp instructions of a dispatch or of a draw's stage, unless the model's "
    "`work` says otherwise": lambda n: [simulated(
        kernel(body="for (int i = 0; i < 9999; i++) {}"), f"limit of {n:.2g}", n // 9999)],
    "the simulator: indices of a mesh": lambda n: [lab(
        passes="{draw: [v.vert, f.frag], mesh: {position: [[0, 0, 0]], indices: {buffer: x}}}",
        buffers=f"x: {{type: u32, count: {n}}}", status=3)],
    "the simulator: a buffer":
        lambda n: [lab(buffers=f"x: {{count: {n // 4 + 1}}}", words=f"allows {n - 1}", status=3)],
    "the simulator: an image": lambda n: [
        lab(f"images: {{i: {{format: rgba32f, size: [16384, {n // (16 * 16384)}]}}}}", status=3)],
    "the simulator: invocations of a draw's stage": lambda n: [
        lab(passes=f"{{{DRAW}, mesh: {{shape: plane}}, instances: {n // 4 + 1}}}", status=3)],
    "the simulator: invocations of a workgroup":
        lambda n: [simulated(kernel(size=f"{n // 25}, local_size_y = 25"), "allows {}")],
    "the simulator: bytes of a workgroup's shared memory": lambda n: [
        simulated(kernel(f"shared float s[{n // 4 + 1}];", "x[0] = s[0];"), "{}")],
    "the simulator: an invocation's variables": lambda n: [
        simulated(kernel(body=f"float a[{n // 4 + 1}]; x[0] = a[int(x[0])];"), "{}")],
    "the simulator: a workgroup's variables": lambda n: [simulated(
        kernel(body=f"float a[{n // 4096 + 1}]; x[0] = a[int(x[0])];", size="1024"),
        f"limit of {n // MIB}")],
    "the simulator: a shader's scalar operations, with every call written out": lambda n: [
        simulated(kernel(f"void f() {{ {'x[0] = inverse(mat4(1) * x[0])[0][0]; ' * 50} }}",
                         "f(); " * 900), "over {}")],
    "the simulator: scalars that a shader copies, likewise": lambda n: [simulated(
        kernel("float a[65536], b[65536];", "a = b = " * (n // 131072 + 1) + "a;"), "over {}")],
}
MEMORY = "submissions: memory"
SECONDS = "submissions: seconds of processor time, for what hangs the compiler"


def test_every_row_has_its_case():
    assert set(TABLE) == {*PAST, MEMORY, SECONDS}


@pytest.mark.parametrize("row", PAST)
def test_past_a_limit(tmp_path, row):
    figure, unit = TABLE[row]
    for job in PAST[row](figure * {"": 1, "MiB": MIB, "GiB": GIB}[unit] + 1):
        said = job.run(tmp_path)
        words = job.words.format(f"{figure} {unit}".strip())
        assert re.search(re.escape(words) + r"(?!\d)", said), said[-2000:]


@pytest.mark.skipif(SANITIZED, reason="the sanitizers leave no room for a limit on memory")
def test_a_submission_gets_the_stated_memory_and_time(tmp_path):
    """Waiting out the time would take minutes, so it is read from the child and then cut short."""
    (tmp_path / "a.comp").write_text(MACRO_BOMB)
    with subprocess.Popen([PROGRAM, "grade", "course/template", tmp_path / "a.comp"], text=True,
                          stdout=subprocess.PIPE) as run:
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
        while run.poll() is None:
            child = [int(pid) for pid in children.read_text().split()]
            if child and resource.prlimit(*child, resource.RLIMIT_AS)[0] > 0:
                break
        assert resource.prlimit(*child, resource.RLIMIT_AS)[0] == TABLE[MEMORY][0] * MIB
        assert resource.prlimit(*child, resource.RLIMIT_CPU)[0] == TABLE[SECONDS][0]
        os.kill(*child, signal.SIGXCPU)
        assert f"limit of {TABLE[SECONDS][0]} seconds" in run.stdout.read()


LIES = {
    "npy": lambda: array("a.npy", npy((10**6, 10**6)), words="truncated"),
    "npy in Fortran order": lambda: array("a.npy", npy((10**6, 10**6), True), words="truncated"),
    "npy as an image": lambda: picture("a.npy", npy((16384, 16384, 4)), words="truncated"),
    "png": lambda: picture("a.png", png(16384, 16384), words="cut short"),
    "tga": lambda: picture("a.tga", struct.pack("<2xB9xHHBx", 10, 16384, 16384, 32),
                           words="cut short"),
    "bmp": lambda: picture(
        "a.bmp", b"BM" + struct.pack("<8xIIiiHH24x", 54, 40, 16384, -16384, 1, 24),
        words="cut short"),
    "hdr": lambda: picture("a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 9999 +X 9999\n",
                           words="cut short"),
    "jpeg": lambda: picture(
        "a.jpg", b"\xff\xd8\xff\xc0" + struct.pack(">HBHHBBBB", 11, 8, 16384, 16384, 1, 1, 17, 0),
        words="cut short"),
    "ply": lambda: model("a.ply", ply(10**17), words="holds 3 of its"),
    "binary ply": lambda: model("a.ply", ply(10**17, form="binary_big_endian"), words="cut short"),
    "stl": lambda: model("a.stl", bytes(80) + b"\xff" * 4, words="declares 4294967295 triangles"),
    "glb": lambda: model("a.glb", struct.pack("<4sIII4s", b"glTF", 2, 2**32 - 1, 2**31, b"JSON"),
                         words="cut short"),
    "gltf": lambda: model("a.gltf", gltf(count=120_000_000), words="out of range"),
    "gltf of 2^40 copies": lambda: model("a.gltf", gltf(chain(40, 2)), words="two places"),
    "gltf of deep JSON": lambda: model("a.gltf", "[" * 200000, words="depth"),
    "set": lambda: lab(f"params: {{v: [{'1, ' * 4096}]}}", words="takes 1 number(s), not 409600000",
                       passes=f"{{{ADD}, set: {{a: [{'v, ' * 100000}]}}}}", files={"k.comp": kernel(
                           "layout(push_constant) uniform P { float a; };", "x[0] = a;")}),
}


@pytest.mark.parametrize("kind", LIES)
def test_a_small_file_that_claims_much(tmp_path, kind):
    job = LIES[kind]()
    job.memory = 512 * MIB
    assert job.words in job.run(tmp_path)


@pytest.mark.parametrize("command, name", [
    ("run", "a.yaml"), ("test", "a.amber"), ("reduce", "a.csv"), ("reduce", "a.npy"),
    ("run", "a.obj"), ("run", "a.ply"), ("run", "a.stl"), ("run", "a.glb"), ("run", "a.frag"),
    ("course verify", "assignment.yaml"), ("run triangle --load", "screen=a.png")])
def test_a_file_without_end(tmp_path, command, name):
    (tmp_path / name.split("=")[-1]).symlink_to("/dev/zero")
    assert "a device, not a file" in Job(f"{command} {name}", {}).run(tmp_path)


def adds_up_to(total, more="", **options):
    return lab(f"{more}\nexpect: [{{buffer: x, equals: {total}}}]", status=0, words="  ok  ",
               **options)


PARAMETERS = f"params: {{p0: 1, {each(1023, 'p$: p@ + 1')}}}"
LARGE = {
    "passes and buffers": lambda: adds_up_to(
        512, passes=each(512, f"{{{ADD}}}"),
        buffers="x: {count: 1}, " + each(1023, "b@: {like: x}")),
    "turns": lambda: adds_up_to(99999, passes=loop(99999, f"{{{ADD}}}")),
    "frames": lambda: adds_up_to(20000, "frames: 20000"),
    "parameters": lambda: adds_up_to(1025, PARAMETERS, buffers="x: {count: 1, fill: p1023}"),
    "cases": lambda: lab(f"params: {{{each(32, 'p@: 1')}}}\nexpect: [{{buffer: x, equals: 1}}]\n"
                         f"cases: [&c {{{each(32, 'p@: 2')}}}{', *c' * 1023}]",
                         status=0, words="1024 passed"),
    "macros": lambda: adds_up_to(200, passes=f"&p {{{ADD}, define: [{each(1024, 'MACRO@')}]}}"
                                 + ", *p" * 199),
    "expressions": lambda: adds_up_to(
        2002, f"params: {{a: {SUM}, b: {'(' * 64}a{')' * 64}}}", buffers="x: {count: 1, fill: b}"),
    "values": lambda: adds_up_to("{initial: x}", passes="",
                                 buffers=f"x: {{values: [{'1, ' * 300000}]}}"),
    "expectations": lambda: lab("expect:\n" + "- {buffer: x, equals: 1}\n" * 30000, status=0,
                                words="  ok  "),
    "objects": lambda: lab(passes=objects(30000), status=0, words="passed"),
    "a wide row": lambda: array("a.csv", '"1",' * 500000, status=0, words="500000\n"),
    "headings and empty rows": lambda: array("a.csv", "a,b\n" * 200000 + "1,2\n" + "\n" * 10**6,
                                             status=0, words="3\n"),
    "a spiral face": lambda: model("a.obj", spiral(32000), status=0, words="passed"),
    "faces about one vertex": lambda: model("a.obj", fan(100000), status=0, words="passed"),
    "materials": lambda: model("a.obj", *painted(8192), status=0, words="passed"),
    "one MTL named often": lambda: model("a.obj", "mtllib a.mtl\n" * 50000 + TRIANGLE + "f 1 2 3\n",
                                         {"a.mtl": "# paint\n" * 100000}, status=0, words="passed"),
    "nodes": lambda: model("a.gltf", gltf(chain(1024)), status=0, words="passed"),
    "the tightest PNG": lambda: picture("a.png", png(4096, 4096, 1, bytes(513 * 4096)), status=0,
                                        words="passed"),
    "commands": lambda: script("BUFFER b DATA_TYPE int32 SIZE 1000000 FILL 1\nREPEAT 100000\n"
                               "EXPECT b IDX 0 EQ 1\nEND", status=0, words="passed"),
}


@pytest.mark.parametrize("kind", LARGE)
def test_large_input_within_the_limits(tmp_path, kind):
    job = LARGE[kind]()
    assert job.words in job.run(tmp_path)
