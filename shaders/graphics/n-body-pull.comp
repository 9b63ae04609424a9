#version 450
// Adds up the pull of every body on every other. A workgroup takes the others a tile at a time:
// each invocation fetches one into shared memory, and then all of them read the whole tile.
#include "n-body.glsl"

const uint TILE = 128;
layout(local_size_x = TILE) in;

layout(binding = 0) buffer Bodies { Body bodies[]; };
layout(push_constant) uniform Step { float time_step, softening; };

shared vec3 tile[TILE];

void main() {
    uint i = gl_GlobalInvocationID.x, lane = gl_LocalInvocationID.x, count = bodies.length();

    // An invocation past the last body must not return yet: it still has to reach the barriers.
    vec3 here = bodies[min(i, count - 1)].position.xyz, pull = vec3(0);

    for (uint first = 0; first < count; first += TILE) {
        tile[lane] = bodies[min(first + lane, count - 1)].position.xyz;
        barrier(); // the tile is full

        uint filled = min(TILE, count - first);
        for (uint k = 0; k < filled; k++) {
            vec3 toward = tile[k] - here;
            // Softening keeps a close pair's force finite, and a body's pull on itself at 0.
            float nearness = inversesqrt(dot(toward, toward) + softening * softening);
            pull += toward * nearness * nearness * nearness;
        }
        barrier(); // everyone has finished with it
    }

    if (i < count)
        bodies[i].velocity.xyz += time_step * pull / count;
}
