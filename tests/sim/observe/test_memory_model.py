"""Each rule of Vulkan's memory model, as a sound program and its racy neighbours.

litmus.py explains the notation. Braces hold choices. The program that takes the first of each has
no data race, and taking any one other choice gives it one. Warps have two lanes.
"""
# One device is enough

import re

import pytest

from conftest import Lockstep
from litmus import Lab, parse

RULES = {
    # Scope
    "a subgroup's atomics order a subgroup": """
        A0 store x; A0 atomicStore f subgroup release
        {A1 atomicLoad f subgroup acquire; A1 load x|A2 atomicLoad f subgroup acquire; A2 load x}
    """,
    "a workgroup's atomics order a workgroup": """
        A0 store x; A0 atomicStore f workgroup release
        {A2 atomicLoad f workgroup acquire; A2 load x|B0 atomicLoad f workgroup acquire; B0 load x}
    """,
    "each atomic must be in the other's scope, and the scopes may differ": """
        A0 store x; A0 atomicStore f {queuefamily|workgroup|subgroup} release
        B0 atomicLoad f {device|workgroup} acquire; B0 load x""",
    "each fence must be in the other's scope": """
        A0 store x; A0 fence {device|workgroup} release; A0 atomicStore f
        B0 atomicLoad f; B0 fence {queuefamily|workgroup} acquire; B0 load x""",
    "a subgroup's fence does not reach its workgroup": """
        A0 store x; A0 fence {workgroup|subgroup} release; A0 atomicStore f
        A2 atomicLoad f; A2 fence {device|subgroup} acquire; A2 load x""",
    "broad fences do not make up for narrow atomics": """
        A0 store x; A0 fence release; A0 atomicStore f {workgroup|subgroup}
        A2 atomicLoad f {workgroup|subgroup}; A2 fence acquire; A2 load x""",
    "a barrier's memory scope must hold both": """
        A0 store x; A barrier {workgroup|subgroup} acquire release; A2 load x""",
    "a barrier's execution scope must hold both": """
        A0 store x; A {barrier|subgroupBarrier} acquire release; A2 load x""",
    "a subgroup's barrier orders a subgroup": """
        A0 store x; A subgroupBarrier subgroup acquire release; {A1|A2} load x""",
    "no barrier joins workgroups": "A0 store x; A,B barrier acquire release; {A3|B0} load x",

    # Atomic operation
    "atomics are mutually ordered within both their scopes": """
        A0 atomicStore f {device|workgroup}; B0 atomicExchange f {queuefamily|workgroup}""",
    "so are those of one line": "{A0,A1|A0,A2|A0,B0} atomicExchange f subgroup",
    "an invocation's scope holds no other": """
        A0 atomicStore f {subgroup|invocation}; A1 atomicLoad f subgroup""",
    "in shared memory too": """
        A0 atomicExchange s.f {workgroup|subgroup}; A2 atomicLoad s.f device""",
    "an atomic and a plain access are not mutually ordered": """
        A0 {atomicStore|store} f; B0 {atomicLoad|load} f""",
    "atomics that are not mutually ordered can be ordered as plain accesses are": """
        A0 atomicStore x subgroup; A0 atomicStore f release {available|}
        B0 atomicLoad f acquire {visible|}; B0 atomicLoad x subgroup""",
    "reads never race": "A0,B0 load x private; C0 {atomicLoad|atomicStore} x subgroup",
    "a compare-and-swap that fails only reads": "A0 {failedCompSwap|atomicExchange} x; B0 load x",

    # Memory semantics
    "an atomic must release, and the other acquire": """
        A0 store x; A0 atomicExchange f {release|acquire|}
        B0 atomicExchange f {acquire|release|}; B0 load x""",
    "a fence must release, and the other acquire": """
        A0 store x; A0 fence {release|acquire}; A0 atomicStore f
        B0 atomicLoad f; B0 fence {acquire|release}; B0 load x""",
    "a barrier must do both": "A0 store x; A barrier {acquire release|acquire|release|}; A2 load x",
    "a release orders what is before it": """
        {A0 store x; A0 atomicStore f release|A0 atomicStore f release; A0 store x}
        B0 atomicLoad f acquire; B0 load x""",
    "an acquire orders what is after it": """
        A0 store x; A0 atomicStore f release
        {B0 atomicLoad f acquire; B0 load x|B0 load x; B0 atomicLoad f acquire}""",
    "they order their own invocation's accesses only": """
        {A0|A1} store x; A0 atomicStore f release; B0 atomicLoad f acquire; {B0|B1} load x""",
    "a compare-and-swap that fails has its second semantics": """
        A0 store x; A0 atomicStore f release; B0 failedCompSwap f {acquire|}; B0 load x""",
    "and it releases nothing": """
        A0 store x; A0 {atomicExchange f release|failedCompSwap f acquire}
        B0 atomicLoad f acquire; B0 load x""",

    # Release sequence
    "read-modify-writes continue a release sequence, and a store ends it": """
        A0 store x; A0 atomicStore f release; B0 {atomicExchange|atomicStore} f
        B2 {atomicExchange|atomicStore} f; C0 atomicLoad f acquire; C0 load x""",
    "even a store by the same invocation": """
        A0 store x; A0 atomicStore f release; A0 {atomicExchange|atomicStore} f
        B0 atomicLoad f acquire; B0 load x""",
    "a read-modify-write outside the head's scope is not in it": """
        A0 store x; A0 atomicStore f release; B0 atomicExchange f {device|workgroup}
        B0 atomicLoad f acquire; B0 load x""",
    "a read-modify-write outside the fences' scope is still in it": """
        A0 store x; A0 fence {workgroup|subgroup} release; A0 atomicExchange f
        B0 atomicExchange f
        A2 atomicLoad f; A2 fence workgroup acquire; A2 load x""",
    "a store that releases starts a sequence of its own": """
        A0 store x; A0 atomicStore f release; B0 {atomicExchange|atomicStore} f release
        C0 atomicLoad f acquire; C0 load x""",
    "a relaxed write after a fence heads a hypothetical sequence": """
        A0 store x; A0 fence release; A0 atomicStore f; B0 {atomicExchange|atomicStore} f
        C0 atomicLoad f; C0 fence acquire; C0 load x""",
    "one acquire gathers every release in the sequence": """
        A,B load x; {A,B|A0,A1,A2,B|A0,A2,A3,B|A,B1,B2,B3} atomicExchange f release
        C0 atomicLoad f acquire; C0 store x""",

    # Synchronizes-with
    "the acquire must read what the release wrote": """
        A0 store x; A0 atomicStore f release; B0 atomicLoad {f|g} acquire; B0 load x""",
    "a fence to an atomic, through a write after the fence": """
        A0 store x; {A0 fence release; A0 atomicStore f|A0 atomicStore f; A0 fence release}
        B0 atomicLoad f acquire; B0 load x""",
    "an atomic to a fence, through a read before the fence": """
        A0 store x; A0 atomicStore f release
        {B0 atomicLoad f; B0 fence acquire|B0 fence acquire; B0 atomicLoad f}; B0 load x""",
    "a fence to a fence, each in its atomic's invocation": """
        A0 store x; A0 fence release; {A0|A1} atomicStore f
        {B0|B1} atomicLoad f; B0 fence acquire; B0 load x""",
    "an atomic that releases is no fence for the next": """
        A0 store x; A0 {fence|atomicStore g} release; A0 atomicStore f
        B0 atomicLoad f; B0 {fence|atomicLoad g} acquire; B0 load x""",
    "a fence to a fence, through a control barrier": """
        A0 store x; A0 fence {release|acquire}; {A barrier|}; A2 fence {acquire|release}; A2 load x
    """,
    "each on its own side of it": """
        A0 store x; {A0 fence release; A barrier|A barrier; A0 fence release}
        A2 fence acquire; A2 load x""",
    "a fence to a barrier that acquires": """
        A0 store x; {A0|A1} fence release; A barrier workgroup acquire; A2 load x""",
    "a control barrier pairs fences, not atomics": """
        A0 store x; A0 {fence|atomicStore f} release; A barrier
        A2 {fence|atomicLoad g} acquire; A2 load x""",
    "a barrier is a fence for an atomic": """
        A0 store x; A barrier {device|workgroup} release; A0 atomicStore f
        B0 atomicLoad f; B barrier {device|workgroup} acquire; B0 load x""",
    "a bare barrier carries no fence to another invocation's atomic": """
        A0 store x; A0 fence release; A barrier; {A2 fence acquire release|}; A2 atomicStore f
        B0 atomicLoad f acquire; B0 load x""",
    "nor an atomic to another invocation's fence": """
        A0 store x; A0 atomicStore f release; B0 atomicLoad f; {B0 fence acquire release|}
        B barrier; B2 fence acquire; B2 load x""",

    # Storage classes
    "both atomics must name the data's class": """
        A0 store x; A0 atomicStore f release {buffer|shared}
        B0 atomicLoad f acquire {buffer shared|shared}; B0 load x""",
    "but not their own": """
        A0 store s.x; A0 atomicStore f release {shared|buffer}
        A2 atomicLoad f acquire {shared|buffer}; A2 load s.x""",
    "both fences must name the data's class and the atomic's": """
        A0 store x; A0 fence release {buffer shared|buffer|shared}; A0 atomicStore s.f
        A2 atomicLoad s.f; A2 fence acquire {buffer shared|buffer|shared}; A2 load x""",
    "a fence must name the atomic's class, though the atomic at the other end need not": """
        A0 store x; A0 fence release {buffer shared|buffer}; A0 atomicStore s.f
        A2 atomicLoad s.f acquire buffer; A2 load x""",
    "two fences with a class each are not one fence with both": """
        A0 store x; A0 fence release {buffer shared|buffer; A0 fence release shared}
        A0 atomicStore s.f; A2 atomicLoad s.f acquire buffer shared; A2 load x""",
    "a barrier must name the data's class": """
        A0 store x; A0 store s.x; A barrier acquire release {buffer shared|buffer|shared}
        A2 load x; A2 load s.x""",
    "each workgroup has its own shared memory": "A0 store s.x; {B0|A1} store s.x",

    # Happens-before
    "order passes through ever broader scopes, and back": """
        A0 store x; A subgroupBarrier subgroup {acquire release|release}
        A1 atomicStore f workgroup release; A2 atomicLoad f workgroup {acquire|}
        A2 atomicStore g {device|workgroup} release; B0 atomicLoad g acquire
        B barrier {workgroup|subgroup} acquire release; B3 load x""",
    "it passes through an invocation that acquires and then releases": """
        A0 store x; A0 atomicStore f release
        {B0 atomicLoad f acquire; B0 atomicStore g release|B0 atomicStore g release
         B0 atomicLoad f acquire}; C0 atomicLoad g acquire; C0 load x""",
    "one fence can do both": """
        A0 store x; A0 atomicStore f release; B0 atomicLoad f
        B0 fence {acquire release|acquire|release}; B0 atomicStore g
        C0 atomicLoad g acquire; C0 load x""",
    "every hop must name the data's class": """
        A0 store x; A0 atomicStore s.f release buffer shared
        A2 atomicLoad s.f acquire {buffer shared|shared}; A2 atomicStore g release {buffer|shared}
        B0 atomicLoad g acquire buffer shared; B0 load x""",
    "a fence before barrier() reaches its workgroup, and the next fence the device": """
        A0 store x; A fence workgroup acquire release; A barrier workgroup acquire release shared
        A2 fence {device|workgroup} acquire release; A2 atomicStore f
        B0 atomicLoad f acquire; B0 load x""",
    "a lock orders each holder after all the earlier ones": """
        A0 store x; A0 atomicExchange f release
        B0 atomicExchange f acquire; B0 store x; B0 atomicExchange f {release|}
        C0 atomicExchange f {acquire|}; C0 store x""",

    # Private and non-private
    "private accesses are not ordered between invocations": """
        A0 store x {nonprivate|private}; A barrier acquire release available visible
        A2 load x {nonprivate|private}""",
    "they are in program order": "A0 store x private; {A0|A1} load x private",
    "a read and then a write need an order, and no availability": """
        A0 load x {nonprivate|private}; A0 atomicStore f {release|}
        B0 atomicLoad f acquire; B0 store x {nonprivate|private}""",
    "a later coherent write does not make a private one ordered": """
        A0 store x {nonprivate|private}; A0 store x; A barrier acquire release; A2 load x""",
    "nor does a later write on the same line order an earlier one": """
        A0 store x; A0 atomicStore f release; B0 atomicLoad f acquire; B0 store x
        B0 load x {device|workgroup|private}""",

    # Availability and visibility
    "a write must be available, and visible, in a domain that holds both": """
        A0 store x {queuefamily|workgroup|nonprivate}; A0 atomicStore f release
        B0 atomicLoad f acquire; B0 load x {device|workgroup|nonprivate}""",
    "a workgroup's domain": """
        A0 store x {workgroup|subgroup}; A barrier acquire release; A2 load x {workgroup|subgroup}
    """,
    "a subgroup's domain": """
        A0 store x {subgroup|nonprivate}; A barrier acquire release; {A1|A2} load x subgroup""",
    "a write and then a write need availability, and no visibility": """
        A0 store x {device|workgroup|nonprivate}; A0 atomicStore f release
        B0 atomicLoad f acquire; B0 store x {nonprivate|private}""",
    "an atomic's semantics make available, and visible": """
        A0 store x nonprivate; A0 atomicStore f release {available|}
        B0 atomicLoad f acquire {visible|}; B0 load x nonprivate""",
    "a fence's do, at its scope": """
        A0 store x nonprivate; A0 fence {device|workgroup} release available
        A0 atomicStore f release; B0 atomicLoad f acquire
        B0 fence {device|workgroup} acquire visible; B0 load x nonprivate""",
    "a barrier's do": """
        A0 store x nonprivate; A barrier acquire release {available visible|available|visible}
        A2 load x nonprivate""",
    "only for their storage classes": """
        A0 store x nonprivate; A0 fence release available {buffer|shared}; A barrier acquire release
        A2 fence acquire visible {buffer|shared}; A2 load x nonprivate""",
    "availability comes before the release, and visibility after the acquire": """
        A0 store x nonprivate; {A0 fence release available|}; A0 atomicStore f release
        A0 fence release available; B0 fence acquire visible
        B0 atomicLoad f acquire; {B0 fence acquire visible|}; B0 load x nonprivate""",
    "an access makes only its own location available, or visible": """
        A0 store x nonprivate; A0 store {x|y}; A barrier acquire release
        A2 load {x|y}; A2 load x nonprivate""",
    "an atomic is available and visible at its scope": """
        A0 atomicStore x {device|workgroup}; A0 store y; A0 atomicStore f release
        B0 atomicLoad f acquire; B0 load x; B0 atomicLoad y {device|workgroup}""",
    "a release orders itself before a plain read": """
        A0 atomicStore f {release|}; B0 atomicLoad f {acquire|}; B0 load f""",

    # Chains
    "an availability chain starts in the writer and widens": """
        A0 store x {subgroup|nonprivate}; A subgroupBarrier subgroup acquire release
        A1 atomicStore f workgroup release {available|}; A2 atomicLoad f workgroup acquire
        A2 atomicStore g release {available|}; B0 atomicLoad g acquire; B0 load x""",
    "each link is within the domain of the last": """
        A0 store x {workgroup|subgroup}; A barrier workgroup acquire release
        A2 atomicStore g release available; B0 atomicLoad g acquire; B0 load x""",
    "a visibility chain narrows, and ends in the reader": """
        A0 store x; A0 atomicStore f release; B0 atomicLoad f acquire {visible|}
        B0 atomicStore g workgroup release; B2 atomicLoad g workgroup acquire {visible|}
        B subgroupBarrier subgroup acquire release; B3 load x {subgroup|nonprivate}""",
    "each of its links is within the domain of the next": """
        A0 store x; A0 atomicStore f release; B0 atomicLoad f acquire visible
        B barrier workgroup acquire release; B2 load x {workgroup|subgroup}""",
    "another invocation's access to the location can be a link": """
        A0 store x; A0 atomicStore f release; B0 atomicLoad f acquire; B0 load {x|y}
        B barrier workgroup acquire release; B2 load x workgroup""",
    "an atomic makes available before it acquires": """
        A0 store x workgroup; A0 atomicStore f release; {A2 atomicLoad f acquire|}
        A2 atomicExchange f acquire release available; B0 atomicLoad f acquire; B0 load x""",
    "and makes visible after it releases": """
        A0 store x; A0 atomicStore f release; B0 atomicExchange f acquire release visible
        {B0 atomicExchange f release|}; B2 atomicLoad f acquire; B2 load x workgroup""",
    "a write that is available can be made visible after hops in another class": """
        A0 store x nonprivate; A0 atomicStore f release available {buffer shared|buffer}
        B0 atomicLoad f acquire shared; B0 atomicStore g release shared
        C0 atomicLoad g acquire visible {buffer shared|buffer}; C0 load x nonprivate""",
    "each link may follow the last by a different class": """
        A0 store x; A0 atomicStore f release {available|} buffer shared
        A2 atomicLoad f acquire shared; A2 atomicStore g release {available|} buffer shared
        B0 atomicLoad g acquire buffer; B0 load x""",

    # Reference
    "a write is not ordered before a read through another binding": """
        A0 store x; A barrier acquire release available visible; A2 load {x|x'}""",
    "not even in one invocation": "A0 store x; A0 {load x|load x'|store x'}",
    "a read is ordered before a write through another": """
        A0 load x {nonprivate|private}; {A barrier acquire release|}; A2 store x' nonprivate""",
    "atomics through two bindings are not mutually ordered": """
        A0 atomicExchange f; B0 atomicExchange {f|f'}""",

    # Images
    "images are a storage class": """
        A0 store i.x; A barrier acquire release {image|buffer|shared}; A2 load i.x""",
    "texels are made available and visible": """
        A0 store i.x {device|workgroup|nonprivate|private}; A0 atomicStore f release image
        B0 atomicLoad f acquire image; B0 load i.x {queuefamily|workgroup|nonprivate|private}""",
    "an image's atomics have scopes and semantics": """
        A0 store x; A0 atomicStore i.f {device|workgroup} release
        B0 atomicExchange i.f {acquire|}; B0 load x""",
    "and fences must name their class": """
        A0 store s.x; A0 fence release {image shared|shared}; A0 atomicStore i.f
        A2 atomicLoad i.f; A2 fence acquire {image shared|shared}; A2 load s.x""",
}


def programs(rule):
    """The sound program, and then the racy ones."""
    choices = [part.split("|") for part in re.split("[{}]", RULES[rule])]
    sound = [part[0] for part in choices]
    racy = [sound[:i] + [other] + sound[i + 1:]
            for i, part in enumerate(choices) for other in part[1:]]
    return [parse("".join(parts)) for parts in [sound, *racy]]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """What became of each program, under each of a few schedules."""
    lab = Lab(Lockstep(tmp_path_factory.mktemp("rules")), "rules", map(programs, RULES))
    return [{result.program: result for result in lab.check(schedule, warp_size=2)}
            for schedule in (0, 1, 2)]


@pytest.mark.parametrize("rule", RULES)
def test_the_reference_follows_the_rule(results, rule):
    sound, *racy = (results[0][program] for program in programs(rule))
    assert not sound.races, str(sound)
    assert racy and [str(result) for result in racy if not result.races] == []


@pytest.mark.parametrize("rule", RULES)
def test_the_simulator_follows_the_rule(results, rule):
    for schedule in results:
        for result in map(schedule.get, programs(rule)):
            assert result.found == result.races, str(result)
            assert result.severities <= {"error"}, str(result)
