"""Small programs of memory operations, run on the simulator and judged by memory_model.py.

A program is a list of steps, such as

    A0 store x workgroup; A0 atomicStore f release; B0,B1 atomicLoad f acquire; B0 load x

- Who: the workgroups are A, B and C. Each has invocations 0 to 3, so with warps of 2, A0 and A1 are
  a subgroup. A bare letter is a whole workgroup, which a barrier needs.
- What: one of INSTRUCTIONS. A failedCompSwap takes the step's semantics, and would have taken the
  strongest had it succeeded.
- Where: x is in a buffer, x' is x through a second binding, s.x is shared, and i.x is in an image.
- How: a scope, which is `device` unless given. For a load or a store it is that of `coherent`, and
  may be `nonprivate` or `private`. Then any of `acquire release available visible`, and storage
  classes, which are `buffer` unless given.

An atomic waits for the last step before it that is an atomic on its variable, unless it is `eager`.
Steps that differ only in who does them are one line of the shader.
"""

import functools
from dataclasses import dataclass, replace

import numpy as np
import yaml

import memory_model
from memory_model import Execution, Operation

INVOCATIONS = [group + number for group in "ABC" for number in "0123"]
SCOPES = {"invocation": ("Invocation", memory_model.INVOCATION),
          "subgroup": ("Subgroup", memory_model.SUBGROUP),
          "workgroup": ("Workgroup", memory_model.WORKGROUP),
          "queuefamily": ("QueueFamily", memory_model.QUEUE_FAMILY),
          "device": ("Device", memory_model.DEVICE)}
CLASSES = frozenset({"buffer", "shared", "image"})
SEMANTICS = {"acquire", "release", "available", "visible"} | CLASSES
INSTRUCTIONS = {
    "load": "got = {place}",
    "store": "{place} = value",
    "atomicLoad": "got = {atomic}Load({place}, {scope}, {semantics})",
    "atomicStore": "{atomic}Store({place}, value, {scope}, {semantics})",
    "atomicExchange": "got = {atomic}Exchange({place}, value, {scope}, {semantics})",
    "failedCompSwap": "got = {atomic}CompSwap({place}, ~0u, value, {scope}, {most}, {semantics})",
    "fence": "memoryBarrier({scope}, {semantics})",
    "barrier": "controlBarrier(gl_ScopeWorkgroup, {scope}, {semantics})",
    "subgroupBarrier": "controlBarrier(gl_ScopeSubgroup, {scope}, {semantics})",
}
ON_IMAGES = {"load": "got = imageLoad({place}).x", "store": "imageStore({place}, uvec4(value))"}
READS = {"load", "atomicLoad", "atomicExchange", "failedCompSwap"}
WRITES = {"store", "atomicStore", "atomicExchange"}
ATOMICS = (READS | WRITES) - {"load", "store"}
CONTROLS = {"barrier": memory_model.WORKGROUP, "subgroupBarrier": memory_model.SUBGROUP}
STRIDE = 16  # invocation i writes STRIDE * step + i + 1, and notes what it reads there in `seen`

# Invocations wait for each other through relaxed atomics in a storage class that no fence or
# barrier names. So waiting decides what is read, and orders nothing.
DONE = {
    "image": ("layout(binding = 2, r32ui) uniform uimage2D done_image;",
              "imageAtomicAdd(done_image, ivec2(step, 0), count)"),
    "buffer": ("layout(binding = 2) buffer Done { uint done_buffer[]; };",
               "atomicAdd(done_buffer[step], count)"),
}
HEAD = """#version 450
{pragma}
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_null_initializer : require
layout(local_size_x = 4) in;
layout(push_constant) uniform Steps {{ uint first, end; }};
layout(binding = 0) readonly buffer Script {{ uvec4 script[]; }};
layout(binding = 1) writeonly buffer Seen {{ uint seen[]; }};
{done[0]}
{views}
shared uint s[{slots}] = {{}};
uint done(uint step, uint count) {{ return {done[1]}; }}
void main() {{
    uint me = gl_GlobalInvocationID.x;
    for (uint step = first; step < end; step++) {{
        uint who = script[step].x, line = script[step].y;
        uint awaited = script[step].z, count = script[step].w;
        if ((who >> me & 1) != 0) {{
            while (count > 0 && done(awaited, 0) < count) {{}}
            uint value = {stride} * step + me + 1, got = 0;
            switch (line) {{"""
TAIL = """            }
            seen[value] = got;
            done(step, 1);
        }
    }
}
"""


@dataclass(frozen=True)
class Step:
    who: tuple
    what: str
    variable: str = ""
    scope: str = "device"
    semantics: frozenset = frozenset()
    eager: bool = False

    def __str__(self):
        words = [",".join(self.who), self.what, self.variable, self.scope, *sorted(self.semantics)]
        return " ".join(word for word in words + ["eager" * self.eager] if word)

    @property
    def storage(self):
        return {"s.": "shared", "i.": "image"}.get(self.variable[:2], "buffer")

    @property
    def name(self):
        return self.variable.rstrip("'")

    @property
    def line(self):
        return replace(self, who=(), eager=False)


def parse(text):
    steps = []
    for each in filter(str.strip, text.replace("\n", ";").split(";")):
        who, what, *words = each.split()
        variable = words.pop(0) if what in READS | WRITES else ""
        semantics = SEMANTICS.intersection(words)
        if semantics and not semantics & CLASSES:
            semantics.add("buffer")
        [scope] = set(words) - semantics - {"eager"} or ["device"]
        who = tuple(name for name in INVOCATIONS if name.startswith(tuple(who.split(","))))
        steps.append(Step(who, what, variable, scope, frozenset(semantics), "eager" in words))
    return tuple(steps)


def glsl_semantics(words):
    order = "".join(word.title() for word in ("acquire", "release") if word in words) or "Relaxed"
    flags = [order] + [f"Make{word.title()}" for word in ("available", "visible") if word in words]
    classes = sorted(word.title() for word in words & CLASSES) or ["None"]
    return (" | ".join(f"gl_StorageSemantics{name}" for name in classes) + ", "
            + " | ".join(f"gl_Semantics{flag}" for flag in flags))


class Lab:
    """Batches of programs, each batch a shader. With `plain`, they do without the pragma."""

    def __init__(self, lockstep, name, batches, plain=False):
        self.lockstep, self.name, self.plain = lockstep, name, plain
        self.programs = []  # the steps of each, its file, its first step, and its lines' numbers
        self.script, self.slots = [], {}
        passes = [self.add_shader(f"{number}.comp", batch) for number, batch in enumerate(batches)]
        steps, slots = len(self.script), len(self.slots)
        lab = {"buffers": {"script": {"file": "script.npy"},
                           "seen": {"type": "u32", "count": STRIDE * steps},
                           "done_buffer": {"type": "u32", "count": steps},
                           "memory": {"type": "u32", "count": slots}},
               "images": {"done_image": {"size": [steps, 1], "format": "r32u"},
                          "texels": {"size": [slots, 1], "format": "r32u"}},
               "passes": passes}
        self.folder = lockstep.write(f"{name}/lab.yaml", yaml.safe_dump(lab)).parent

    def view(self, step):
        """The name and the declaration of a variable with the step's qualifier. The variables of
        one binding are one reference."""
        is_image, is_second = step.storage == "image", step.variable.endswith("'")
        scope = "private" if step.what in ATOMICS else step.scope
        qualifier = {"private": "", "nonprivate": "nonprivate"}.get(
            scope, "coherent" if self.plain else f"{scope}coherent")
        name, binding = f"{step.storage}{1 + is_second}_{scope}", 3 + 2 * is_image + is_second
        if is_image:
            return name, f"layout(binding = {binding}, r32ui) uniform {qualifier} uimage2D {name};"
        return name, f"layout(binding = {binding}) {qualifier} buffer B{name} {{ uint {name}[]; }};"

    def statement(self, step, slot):
        is_image, (view, _) = step.storage == "image", self.view(step)
        place = {"buffer": f"{view}[{slot}]", "shared": f"s[{slot}]",
                 "image": f"{view}, ivec2({slot}, 0)"}[step.storage]
        most = {"acquire", "release", "shared", "buffer"} | step.semantics
        return (INSTRUCTIONS | (ON_IMAGES if is_image else {}))[step.what].format(
            place=place, atomic="imageAtomic" if is_image else "atomic",
            scope=f"gl_Scope{SCOPES.get(step.scope, [''])[0]}",
            semantics=glsl_semantics(step.semantics), most=glsl_semantics(most))

    def add_shader(self, file, programs):
        steps = [step for program in programs for step in program]
        views = dict(self.view(step) for step in steps
                     if step.variable and step.storage != "shared")
        named = {word for program in programs if any(step.what in ATOMICS for step in program)
                 for step in program if not step.variable for word in step.semantics}
        unnamed = [each for each in DONE if each not in named]
        lines = HEAD.format(pragma="" if self.plain else "#pragma use_vulkan_memory_model",
                            done=DONE[unnamed[0]], views="\n".join(views.values()), stride=STRIDE,
                            slots=len(self.slots) + len(steps)).splitlines()
        first = len(self.script)
        for program in programs:
            numbers, last_atomic = {}, {}
            self.programs.append((program, file, len(self.script), numbers))
            for step in program:
                slot = self.slots.setdefault((len(self.programs), step.name), len(self.slots))
                if step.line not in numbers:
                    numbers[step.line] = len(lines) + 1
                    lines.append(f"case {len(lines) + 1}: {self.statement(step, slot)}; break;")
                wait = (0, 0)
                if step.what in ATOMICS:
                    wait = wait if step.eager else last_atomic.get(slot, wait)
                    last_atomic[slot] = len(self.script), len(step.who)
                who = sum(1 << INVOCATIONS.index(name) for name in step.who)
                self.script.append([who, numbers[step.line], *wait])
        self.lockstep.write(f"{self.name}/{file}", "\n".join(lines + [TAIL]))
        return {"compute": file, "groups": 3, "set": {"first": first, "end": len(self.script)},
                "bind": {view: "texels" if "image" in view else "memory" for view in views}}

    def check(self, schedule, warp_size):
        """A Result for each program."""
        script = np.array(self.script, np.uint32)
        if schedule < 2:  # then a wait for a later workgroup might never end
            steps = [step for program, *_ in self.programs for step in program]
            script[[steps[awaited].who[-1][0] > step.who[0][0]
                    for step, awaited in zip(steps, script[:, 2])], 3] = 0
        np.save(self.folder / "script.npy", script)
        saved = self.folder / "seen.npy"
        report = self.lockstep.json("check", self.name, "--schedule", schedule, "--warp-size",
                                    warp_size, "--save", f"seen={saved}", status=None,
                                    validate=False)
        assert "hazards" in report, report
        assert [each for each in report["hazards"] if each["kind"] != "race"] == []
        seen, results = np.load(saved).tolist(), []
        for program, file, first, numbers in self.programs:
            names = {number: str(line) for line, number in numbers.items()}
            hazards = [each for each in report["hazards"]
                       if each["file"].endswith(f"/{file}") and each["line"] in names]
            values = seen[STRIDE * first:STRIDE * (first + len(program))]
            values = tuple(value and value - STRIDE * first for value in values)
            results.append(Result(
                program, *judge(program, values, warp_size, self.plain),
                found={tuple(sorted([names[each["line"]], names[each["other_line"]]]))
                       for each in hazards},
                severities={each["severity"] for each in hazards}))
        assert sum(len(result.found) for result in results) == len(report["hazards"])
        return results


@dataclass
class Result:
    program: tuple
    conflicts: set  # the pairs of lines that need an order
    races: set  # those that lack one, by the reference
    found: set  # and by the simulator
    severities: set

    def __str__(self):
        wrong = [f"  {verdict}: {one} / {other}"
                 for verdict, pairs in [("missed", self.races - self.found),
                                        ("false", self.found - self.races)]
                 for one, other in sorted(pairs)]
        return "\n".join([*map(str, self.program), *wrong])


def operation(step, number, invocation, warp_size):
    group, local = divmod(invocation, 4)
    scope = SCOPES.get(step.scope, SCOPES["invocation"])[1]
    a = Operation((0, group, local // warp_size, local), scope, line=str(step.line),
                  releases="release" in step.semantics, acquires="acquire" in step.semantics,
                  semantics=step.semantics & CLASSES, make_available="available" in step.semantics,
                  make_visible="visible" in step.semantics)
    if step.what in CONTROLS:
        a.control_barrier, a.execution_scope = number, CONTROLS[step.what]
    if step.variable:
        a.storage, a.reference, a.atomic = {step.storage}, step.variable, step.what in ATOMICS
        a.location = step.name, group if step.storage == "shared" else None
        a.reads, a.writes = step.what in READS, step.what in WRITES
        if step.storage == "shared" and not a.atomic:
            a.scope = memory_model.WORKGROUP  # GLSL makes it workgroupcoherent
        elif step.scope == "private":
            a.private = True
        a.available, a.visible = a.writes, a.reads  # which does nothing at an invocation's scope
    return a


class PlainExecution(Execution):
    """GLSL promises more: a fence and then a barrier order memory, with no fence after, and an
    invocation is ordered with itself whatever the binding."""

    def __init__(self, operations):
        self.promised = {c: Operation(c.agent, c.execution_scope, acquires=True, semantics=CLASSES)
                         for c in operations if c.control_barrier is not None}
        super().__init__([a for c in operations for a in (c, self.promised.get(c)) if a])

    def through_atomics(self):
        return {(a, b) for a, b in super().through_atomics() if b not in self.promised.values()}

    def location_ordered(self, x, y):
        return (x, y) in self.program_order or super().location_ordered(x, y)


@functools.cache
def judge(program, seen, warp_size, plain):
    """The pairs of lines that conflict, and those that race, given what each invocation read."""
    by_value = {STRIDE * number + invocation + 1: operation(step, number, invocation, warp_size)
                for number, step in enumerate(program)
                for invocation in map(INVOCATIONS.index, step.who)}
    for value, a in by_value.items():
        if a.atomic and seen[value]:
            a.read_from = by_value[seen[value]]
            assert a.read_from.writes and a.read_from.location == a.location
    execution = (PlainExecution if plain else Execution)(by_value.values())
    return tuple({tuple(sorted([x.line, y.line])) for x, y in pairs}
                 for pairs in (execution.conflicts(), execution.data_races()))
