// No two invocations of a workgroup share a bin, but the workgroups do.
// lab: {groups: 4}
// mended: {expect: [{buffer: result, at: 3, equals: 4}]}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint bin = data[gl_GlobalInvocationID.x] % 64;
#ifdef MENDED
    atomicAdd(result[bin], 1);
#else
    result[bin] += 1; // <- race on result
#endif
}
