"""The simulator's decoder knows every instruction that SPIR-V's grammar gives a Vulkan shader."""
# One device is enough

import json
import re
from pathlib import Path

import pytest

GRAMMARS = Path("/usr/include/spirv/unified1")
SOURCES = Path(__file__).parents[3] / "src" / "sim"
CAPABILITIES = re.compile("Matrix|Shader|Geometry|DerivativeControl|ImageQuery|GroupNonUniform.*|"
                          "DemoteToHelperInvocation|DotProduct.*")

EXCEPTIONS = {
    # These change nothing that the simulator does. The workgroup's size is read by footprint.c.
    "OpSourceExtension", "OpModuleProcessed", "OpExtension", "OpMemoryModel", "OpExecutionModeId",
    "OpDecorationGroup", "OpDecorateId", "OpDecorateString", "OpMemberDecorateString",
    # The specification has withdrawn it.
    "IMix",
}

pytestmark = pytest.mark.skipif(not (GRAMMARS / "spirv.core.grammar.json").exists(),
                                reason="SPIR-V's grammar is not installed")


def unhandled(grammar, spelling):
    """The decoder takes an instruction by its name, or within a range of opcodes."""
    instructions = json.loads((GRAMMARS / grammar).read_text())["instructions"]
    opcodes = {each["opname"]: each["opcode"] for each in instructions}
    sources = [*SOURCES.glob("decode/*.c"), SOURCES / "program" / "alu.c"]
    code = "".join(path.read_text() for path in sources)
    handled = {opcodes.get(name) for name in re.findall(spelling, code)}
    for first, last in re.findall(rf">= {spelling} &&\s+\w+ <= {spelling}", code):
        handled.update(range(opcodes[first], opcodes[last] + 1))
    handled.update(opcodes.get(name) for name in EXCEPTIONS)
    return [each["opname"] for each in instructions
            if each["opcode"] not in handled and each.get("version") != "None"
            and any(map(CAPABILITIES.fullmatch, each.get("capabilities", ["Shader"])))]


def test_core_instructions():
    assert unhandled("spirv.core.grammar.json", r"Spv(Op\w+)") == []


def test_glsl_functions():
    assert unhandled("extinst.glsl.std.450.grammar.json", r"(?:GLSLstd450|SIM_GLSL\()(\w+)") == []
