"""The data races of one execution, by the "Memory Model" appendix of Vulkan's specification.

This is the reference that the simulator's race finder is tested against, so it is slow and plain.
A relation is a set of pairs, and each function is named for a section of the appendix. The host,
and all that synchronizes outside a shader, is left out.
"""

from dataclasses import dataclass
from itertools import combinations, product

DEVICE, QUEUE_FAMILY, WORKGROUP, SUBGROUP, INVOCATION = SCOPES = range(5)  # broadest first


@dataclass(eq=False)
class Operation:
    agent: tuple  # the numbers of its queue family, workgroup, subgroup and invocation
    scope: int = INVOCATION
    line: str = ""

    storage: frozenset = frozenset()  # the storage classes of the memory that it works on
    location: object = None  # None is every location in them
    reference: object = None
    reads: bool = False
    writes: bool = False
    atomic: bool = False
    private: bool = False
    available: bool = False  # it is an availability operation, as every atomic write is
    visible: bool = False
    read_from: "Operation | None" = None  # the write whose value an atomic read

    releases: bool = False
    acquires: bool = False
    semantics: frozenset = frozenset()  # storage classes
    make_available: bool = False
    make_visible: bool = False

    control_barrier: object = None  # which dynamic instance it is
    execution_scope: int = INVOCATION


def share(scope, a, b):
    """Whether two operations are in one instance of a scope."""
    return a.agent[:scope] == b.agent[:scope]


def in_each_others_scope(a, b):
    return share(a.scope, a, b) and share(b.scope, a, b)


def mutually_ordered(a, b):
    return (a is not b and a.atomic and b.atomic and in_each_others_scope(a, b)
            and (a.location, a.reference) == (b.location, b.reference))


def with_implicit_operations(operations):
    for a in operations:
        if a.make_available:
            yield Operation(a.agent, a.scope, storage=a.semantics, available=True)
        yield a
        if a.make_visible:
            yield Operation(a.agent, a.scope, storage=a.semantics, visible=True)


def transitive_closure(relation):
    after = {}
    for a, b in relation:
        after.setdefault(a, set()).add(b)
    for between, later in after.items():
        for reached in after.values():
            if between in reached:
                reached |= later
    return {(a, b) for a in after for b in after[a]}


def release_sequence_heads(write):
    """The atomic writes whose release sequences, real or hypothetical, hold this write.

    Any store ends a sequence here. By the letter, only an atomic one in the head's scope does, but
    the values that were read do not say where another lies in the modification order."""
    earlier = write
    while earlier:
        if earlier is write or mutually_ordered(earlier, write):
            yield earlier
        earlier = earlier.read_from


class Execution:
    def __init__(self, operations):
        """Each agent's operations come in its program order."""
        self.operations = list(with_implicit_operations(operations))
        self.program_order = {(a, b) for a, b in combinations(self.operations, 2)
                              if a.agent == b.agent}
        self.synchronizes_with = {(a, b) for a, b in self.through_atomics() | self.through_control()
                                  if a.releases and b.acquires and in_each_others_scope(a, b)}
        classes = set().union(*(a.semantics for a in self.operations))
        self.happens_before = self.program_order.union(*(
            self.inter_thread_happens_before(set(some))
            for count in range(len(classes)) for some in combinations(classes, count + 1)))

    def barriers_before(self, x):
        return [a for a in self.operations if a.location is None and (a, x) in self.program_order]

    def barriers_after(self, x):
        return [b for b in self.operations if b.location is None and (x, b) in self.program_order]

    def through_atomics(self):
        """Y reads from X's release sequence. Each stands for itself, or for a barrier beside it.

        Khronos's formal model adds to the text that Y is mutually ordered with what it reads."""
        return {(a, b)
                for y in self.operations for x in release_sequence_heads(y.read_from)
                if mutually_ordered(x, y) and mutually_ordered(y.read_from, y)
                for a in [x] + [a for a in self.barriers_before(x) if x.storage <= a.semantics]
                for b in [y] + [b for b in self.barriers_after(y) if y.storage <= b.semantics]}

    def through_control(self):
        controls = [c for c in self.operations if c.control_barrier is not None]
        return {(a, b)
                for c, d in product(controls, controls)
                if c.control_barrier == d.control_barrier and share(c.execution_scope, c, d)
                for a in [c] + self.barriers_before(c) for b in [d] + self.barriers_after(d)}

    def inter_thread_happens_before(self, classes):
        def names(a):
            return classes <= a.semantics

        def concerns(a):
            return classes & a.storage or names(a)

        return transitive_closure(
            {(a, b) for a, b in self.synchronizes_with if names(a) and names(b)}
            | {(a, b) for a, b in self.program_order if concerns(a) and b.releases and names(b)}
            | {(a, b) for a, b in self.program_order if a.acquires and names(a) and concerns(b)})

    def chains(self, access, kind, before):
        """Each (operation, domain) that ends a chain of operations which starts at an access.

        An operation with a broad scope serves the narrower domains too. A visibility chain is an
        availability chain backwards, so `before` turns the pairs round for it."""
        links = [a for a in self.operations if getattr(a, kind) and access.storage <= a.storage
                 and (a.location, a.reference) in [(None, None),
                                                   (access.location, access.reference)]]
        first = [a for a in links if a is access or before(access, a) in self.program_order]
        ends = set()
        for domain in SUBGROUP, WORKGROUP, QUEUE_FAMILY, DEVICE:
            later = [b for a, narrower in ends for b in links
                     if share(narrower, a, b) and before(a, b) in self.happens_before]
            ends |= {(a, domain) for a in first + later if a.scope <= domain}
        return ends

    def location_ordered(self, x, y):
        if (x.agent, x.reference) == (y.agent, y.reference) and (x, y) in self.happens_before:
            return True
        if x.private or y.private:
            return False
        if x.reads and (x, y) in self.happens_before:
            return True
        if not x.writes or x.reference != y.reference:
            return False
        available = {(a, domain) for a, domain in self.chains(x, "available", lambda a, b: (a, b))
                     if share(domain, x, y)}
        if y.writes and any((a, y) in self.happens_before for a, _ in available):
            return True
        visible = self.chains(y, "visible", lambda a, b: (b, a))
        return y.reads and any(domain == source and (a, b) in self.happens_before
                               for (a, domain), (b, source) in product(available, visible))

    def conflicts(self):
        """The pairs of accesses that must be ordered."""
        return [(x, y) for x, y in combinations(self.operations, 2)
                if x.location is not None and x.location == y.location
                and (x.writes or y.writes) and not mutually_ordered(x, y)]

    def data_races(self):
        return [(x, y) for x, y in self.conflicts()
                if not self.location_ordered(x, y) and not self.location_ordered(y, x)]
