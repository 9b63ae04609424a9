#version 450
// Sets the bodies circling in a disc with two spiral arms.
#include "n-body.glsl"

layout(local_size_x = 128) in;

layout(binding = 0) buffer Bodies { Body bodies[]; };
layout(push_constant) uniform Galaxy { float softening; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= bodies.length())
        return;

    vec4 chance = bodies[i].position; // the lab filled it with numbers from -1 to 1
    float radius = 0.5 + 0.5 * chance.x;
    float arm = i % 2 + 0.9 * chance.y * chance.w * chance.w; // most stay close to theirs
    float angle = radians(180.0) * arm - 3.2 * log(radius + 0.12);
    vec3 outward = vec3(cos(angle), 0, sin(angle));
    vec3 position = radius * outward + vec3(0, 0.03 * chance.z, 0);

    // The mass within a radius equals that radius, so this speed roughly balances its pull.
    vec3 velocity = radius / (radius + softening) * cross(outward, vec3(0, 1, 0));

    // One body passes far above the disc, where Newton's law says what must happen to it.
    bodies[i].position = vec4(i == 0 ? vec3(0, 10, 0) : position, 0);
    bodies[i].velocity = vec4(i == 0 ? vec3(0, 0, 1) : velocity, 0);
}
