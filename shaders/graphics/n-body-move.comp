#version 450
// Moves the bodies. This is a pass of its own, since other workgroups were reading the positions.
#include "n-body.glsl"

layout(local_size_x = 128) in;

layout(binding = 0) buffer Bodies { Body bodies[]; };
layout(push_constant) uniform Step { float time_step; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < bodies.length())
        bodies[i].position += time_step * bodies[i].velocity;
}
