"""A plain `check` notices the loss of each barrier, fence, wait and `coherent` that matters."""
# One device is enough

import re

import pytest

from conftest import ROOT, sampled

LOCK = {
    "lab.yaml": """
        buffers: {totals: {type: u32, count: 64}, lock: {type: u32, count: 1}}
        passes: [{compute: lock.comp, groups: 6}]
        expect: [{buffer: totals, equals: 1 + 2 + 3 + 4 + 5 + 6}]
        """,
    "lock.comp": """
        #version 450
        layout(local_size_x = 64) in;
        layout(binding = 0) coherent buffer Totals { uint totals[]; };
        layout(binding = 1) buffer Lock { uint lock; };

        void main() {
            uint t = gl_LocalInvocationID.x;
            if (t == 0) {
                while (atomicCompSwap(lock, 0, 1) != 0) {}
                memoryBarrierBuffer();
            }
            barrier();
            totals[t] += gl_WorkGroupID.x + 1;
            memoryBarrierBuffer();
            barrier();
            if (t == 0) {
                memoryBarrierBuffer();
                atomicExchange(lock, 0);
            }
        }
        """,
}
KERNELS = {
    "scan/look-back": ["scan-look-back.comp", "scan-packs.glsl", "scan-subgroups.glsl"],
    "reduce/last-workgroup": ["reduce-last-workgroup.comp", "reduce-workgroup.glsl"],
    "lock": ["lock.comp"],
}
ORDERING = re.compile(r"\b\w*[bB]arrier\w*\(\);|\bcoherent(?= buffer)")
WAITS = {  # what each becomes
    "scan-look-back.comp": {"tries < patience": "tries < 1",
                            "low >> 16 != NOTHING &&": "",
                            "&& low >> 16 == high >> 16": ""},
    "lock.comp": {"while (atomicCompSwap": "if (atomicCompSwap"},
}

HARMLESS = {
    "scan-look-back.comp: coherent 1": "only atomics touch the board",
    "scan-look-back.comp: tries < patience": "a workgroup that finds no post sums that tile itself",
    "reduce-last-workgroup.comp: coherent 2": "only atomics touch the count",
}
ONLY_WARNED_OF = {
    "lock.comp: memoryBarrierBuffer(); 3": "all have fenced before the barrier, which GPUs honour",
}


def source(file):
    return LOCK.get(file) or (ROOT / "shaders" / "ladders" / file).read_text()


def deletions():
    """Names each deletion, and gives its lab, its file, and the text that is left."""
    for lab, files in KERNELS.items():
        for file in files:
            text, seen = source(file), []
            for found in ORDERING.finditer(text):
                seen.append(found[0])
                yield (f"{file}: {found[0]} {seen.count(found[0])}",
                       (lab, file, text[:found.start()] + text[found.end():]))
            for wait, left in WAITS.get(file, {}).items():
                assert text.count(wait) == 1
                yield f"{file}: {wait}", (lab, file, text.replace(wait, left))


DELETIONS = dict(deletions())


def check(lockstep, lab, file=None, text=None):
    """The severities of what is found. A failed expectation counts as an error."""
    if lab == "lock":
        for name in LOCK:
            lockstep.write(f"copy/{name}", LOCK[name])
    else:
        lockstep("new", lab, "copy")
    if file:
        [path] = (lockstep.folder / "copy").rglob(file)
        lockstep.write(path, text)
    report = lockstep.json("check", "copy", status=None)
    severities = {each["severity"] for each in report["hazards"]}
    return severities | {"error" for each in report["expectations"] if not each["passed"]}


@pytest.mark.parametrize("lab", sampled(KERNELS, "lock"))
def test_the_whole_kernel_is_clean(lockstep, lab):
    assert check(lockstep, lab) == set()


@pytest.mark.parametrize("name", sampled({**DELETIONS, **HARMLESS, **ONLY_WARNED_OF},
                                         *(DELETIONS.keys() - HARMLESS.keys())))
def test_deletion(lockstep, name):
    severities = check(lockstep, *DELETIONS[name])
    if name in HARMLESS:
        assert severities == set(), HARMLESS[name]
    elif name in ONLY_WARNED_OF:
        assert severities == {"warning"}, ONLY_WARNED_OF[name]
    else:
        assert "error" in severities
