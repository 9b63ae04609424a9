"""In random programs, the simulator finds just the races that memory_model.py does.

LOCKSTEP_TEST_PROGRAMS=N runs N programs of each kind, and LOCKSTEP_TEST_SEED=K runs other ones.
"""
# One device is enough

import os
import random
from dataclasses import replace

import pytest

from conftest import TEST_ALL
from litmus import ATOMICS, CLASSES, CONTROLS, INVOCATIONS, READS, WRITES, Lab, Step

PROGRAMS = int(os.environ.get("LOCKSTEP_TEST_PROGRAMS", 2000 if TEST_ALL else 120))
SEED = os.environ.get("LOCKSTEP_TEST_SEED", "")
RUNS = [(0, 2), (2, 2), (3, 1), (4, 4)]  # schedules and warp sizes
IN_A_SHADER, IN_A_LAB = 20, 200


class Generator(random.Random):
    """Passes a variable soundly from some invocations to others, a few times over. Then it spoils
    most programs a little, since the faults of a race finder lie at the edge of soundness."""

    def __init__(self, seed, memory, plain):
        super().__init__(seed)
        self.plain, self.classes = plain, [memory, "shared"]
        self.prefix = {"buffer": "", "image": "i.", "shared": "s."}
        self.scopes = ["subgroup", "workgroup", "queuefamily", "device"]
        self.qualifiers = ["private", "nonprivate", *self.scopes]
        if plain:
            self.scopes.remove("queuefamily")
            self.qualifiers = ["private", "device"]

    def chance(self, probability):
        return self.random() < probability

    def scope_of(self, who):
        """A scope that holds them all with warps of two, and often the narrowest."""
        subgroups = {INVOCATIONS.index(name) // 2 for name in who}
        narrowest = (len(subgroups) > 1) + (len({name[0] for name in who}) > 1)
        return self.scopes[narrowest] if self.chance(0.7) else self.choice(self.scopes[narrowest:])

    def near(self, who, limit):
        """One invocation or a few, within a subgroup or a workgroup of these, or anywhere."""
        size = min(self.choice([2, 4, 4, 12, 12]), limit)
        first = INVOCATIONS.index(who[0]) // size * size
        others = [name for name in INVOCATIONS[first:first + size] if name not in who] or who
        return tuple(sorted(self.sample(others, min(self.choice([1, 1, 1, 2, 4]), len(others)))))

    def hand_over(self, givers, takers, flag, storage, scope, by_semantics):
        """The steps of one of the forms of synchronizes-with."""
        groups = {name[0] for name in givers + takers}
        home = self.choice(self.classes) if len(groups) == 1 else self.classes[0]
        flag, relaxed = self.prefix[home] + flag, frozenset()
        classes = {storage, self.choice(self.classes)}
        release = frozenset({"release", *classes, *["available"] * self.chance(by_semantics)})
        acquire = frozenset({"acquire", *classes, *["visible"] * self.chance(by_semantics)})

        def fence(who, semantics):
            both = acquire | release if self.chance(0.2) else relaxed
            return Step(who, "fence", "", scope, semantics | both)

        if len(groups) == 1 and self.chance(0.5):
            who = tuple(name for name in INVOCATIONS if name[0] in groups)
            what = "subgroupBarrier" if scope == "subgroup" else "barrier"
            if self.chance(0.6):
                return [Step(who, what, "", scope, acquire | release)]
            return [fence(givers, release), Step(who, what, "", scope), fence(takers, acquire)]

        write = "atomicStore" if len(givers) == 1 and self.chance(0.5) else "atomicExchange"
        steps = [Step(givers, write, flag, scope, release)]
        if self.chance(0.4):
            steps = [fence(givers, release | {home}), Step(givers, write, flag, scope)]
        if self.chance(0.2):
            steps.append(Step((self.choice(givers + takers),), "atomicExchange", flag, scope))
        read = self.choice(["atomicLoad", "atomicLoad", "atomicExchange", "failedCompSwap"])
        if self.chance(0.4):
            return steps + [Step(takers, read, flag, scope), fence(takers, acquire | {home})]
        return steps + [Step(takers, read, flag, scope, acquire)]

    def chain(self):
        storage = self.classes[self.chance(0.25)]
        stations = [self.near([self.choice(INVOCATIONS)], 4)]
        for _ in range(self.choice([1, 2, 2, 3, 3, 4])):
            stations.append(self.near(stations[-1], 4 if storage == "shared" else 12))
        everyone = sum(stations, ())
        by_semantics = 0 if self.plain else self.choice([0, 0.7, 1])
        alike = self.chance(0.3)  # as with a lock, many come to each line in turn
        qualifier = self.choice(self.qualifiers[1:]) if by_semantics else self.scope_of(everyone)

        def access(who, writes):
            variable, scope = self.prefix[storage] + "x", "device" if self.plain else qualifier
            if by_semantics and not alike:
                scope = self.choice(self.qualifiers[1:])
            if self.chance(0.1):
                what = self.choice(["atomicStore", "atomicExchange"]) if writes else "atomicLoad"
                return Step(who, what, variable, self.scope_of(everyone))
            return Step(who, "store" if writes and len(who) == 1 else "load", variable, scope)

        steps = [access(stations[0], self.chance(0.8))]
        for givers, takers, flag in zip(stations, stations[1:], "ffff" if alike else "fghk"):
            scope = self.scope_of(everyone if alike else givers + takers)
            steps += self.hand_over(givers, takers, flag, storage, scope, by_semantics)
            if takers is stations[-1] or alike or self.chance(0.3):
                steps.append(access(takers, self.chance(0.4 if steps[0].what in WRITES else 0.9)))
        return steps

    def changed(self, step):
        """The step with one thing about it drawn afresh."""
        is_plain = step.what in ("load", "store")
        words = ["acquire", "release", *self.classes] + ["available", "visible"] * (not self.plain)
        options = [{"scope": self.choice(self.qualifiers if is_plain else self.scopes)}]
        if not is_plain:
            options += [{"semantics": step.semantics ^ {self.choice(words)}},
                        {"semantics": step.semantics - {self.choice(words)}}]
        if step.what not in CONTROLS:
            who = set(step.who) ^ {self.choice(self.choice([step.who, INVOCATIONS]))}
            options.append({"who": tuple(sorted(who)) or step.who})
        if step.what in ATOMICS:
            options += [{"what": self.choice(sorted(ATOMICS))}, {"eager": True}]
        # Atomics keep to one binding. Through two they race, as the simulator reports, but it
        # still lets them synchronize.
        if is_plain and step.storage != "shared" and self.chance(0.4):
            options.append({"variable": step.name + "'"})
        return replace(step, **self.choice(options))

    def program(self):
        steps = self.chain()
        for _ in range(self.choice([0, 1, 1, 2, 2, 3, 5])):
            i, how = self.randrange(len(steps)), self.random()
            if how < 0.7:
                steps[i] = self.changed(steps[i])
            elif how < 0.8:
                steps[i:i + 2] = steps[i:i + 2][::-1]
            else:
                steps.insert(i, self.changed(self.choice(steps)))
        return tuple(step for step in map(valid, steps) if step.what != "fence" or step.semantics)


def valid(step):
    """The step without the semantics that SPIR-V forbids it."""
    words = set(step.semantics)
    if step.variable and step.what not in WRITES or "release" not in words:
        words -= {"release", "available"}
    if step.variable and step.what not in READS or "acquire" not in words:
        words -= {"acquire", "visible"}
    is_whole = words & {"acquire", "release"} and words & CLASSES
    return replace(step, semantics=frozenset(words if is_whole else ()))


def agrees(result):
    """The simulator orders an access only by its own storage class. By the letter, an atomic is
    also ordered by any other that its semantics name, though that flushes nothing."""
    doubtful = {str(step.line) for step in result.program
                if step.what in ATOMICS and step.semantics & CLASSES - {step.storage}}
    return result.races <= result.found <= result.conflicts and all(
        doubtful.intersection(pair) for pair in result.found - result.races)


@pytest.mark.parametrize("memory, plain", [("buffer", False), ("image", False), ("buffer", True)])
def test_random_programs(lockstep, memory, plain):
    generator, results = Generator(f"{memory} {plain} {SEED}", memory, plain), []
    for first in range(0, PROGRAMS, IN_A_LAB):
        batches = [[generator.program() for _ in range(IN_A_SHADER)]
                   for _ in range(0, min(PROGRAMS - first, IN_A_LAB), IN_A_SHADER)]
        lab = Lab(lockstep, f"from-{first}", batches, plain)
        for schedule, warp_size in RUNS:
            checked = lab.check(schedule, warp_size)
            wrong = [result for result in checked if not agrees(result)]
            assert not wrong, (f"{len(wrong)} under --schedule {schedule} --warp-size {warp_size}, "
                               f"such as\n{min(wrong, key=lambda result: len(result.program))}")
            results += checked

    assert plain or all(result.severities <= {"error"} for result in results)
    sound = sum(bool(result.conflicts and not result.races) for result in results)
    racy = sum(bool(result.races) for result in results)
    assert min(sound, racy) > len(results) / 5, "the generator has lost its balance"
