#version 450
// Buffers keep their contents, so each frame starts by clearing the tally.
layout(local_size_x = 64) in;

layout(binding = 0) writeonly buffer Tally { uint tally[]; };

void main() {
    if (gl_GlobalInvocationID.x < tally.length())
        tally[gl_GlobalInvocationID.x] = 0;
}
