// The tally that all four stages keep: a row for each stage, a column for each multiprocessor.
#ifdef LS_HAS_SM_BUILTINS
#extension GL_NV_shader_sm_builtins : require
#define THIS_UNIT gl_SMIDNV
#define UNIT_COUNT gl_SMCountNV
#else // The device does not say where code runs, so all of it counts as one unit.
#define THIS_UNIT 0u
#define UNIT_COUNT 1u
#endif

const uint VERTEX = 0, GEOMETRY = 1, FRAGMENT = 2, COMPUTE = 3, STAGES = 4, MAX_UNITS = 256;

layout(binding = 0) buffer Tally { uint tally[STAGES][MAX_UNITS]; };

// Thousands of invocations do this at once. Plain addition would lose most of them.
void count_invocation(uint stage) {
    atomicAdd(tally[stage][THIS_UNIT % MAX_UNITS], 1);
}
