// Copies 32-bit words, four for each thread. Nothing that reads and writes as many bytes can be
// much faster, which makes this the yardstick for the other kernels.
#version 450

layout(local_size_x_id = 0) in;

layout(push_constant) uniform Parameters {
    uint n;
};

layout(binding = 0) readonly buffer FromPacks { uvec4 from_packs[]; };
layout(binding = 1) writeonly buffer ToPacks { uvec4 to_packs[]; };

// The same two bindings again, for their ragged end.
layout(binding = 0) readonly buffer From { uint from[]; };
layout(binding = 1) writeonly buffer To { uint to[]; };

void main() {
    uint pack = gl_GlobalInvocationID.x;
    if (4 * pack + 3 < n)
        to_packs[pack] = from_packs[pack];
    else
        for (uint i = 4 * pack; i < n; i++)
            to[i] = from[i];
}
