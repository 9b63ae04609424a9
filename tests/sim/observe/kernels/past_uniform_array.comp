// There are four weights.
// lab: {set: {weights: [1, 2, 3, 4]}}
#version 450
layout(local_size_x = 64) in;
layout(binding = 1) buffer Result { uint result[]; };
layout(binding = 2) uniform Filter { uint weights[4]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = weights[t % 4];
#else
    result[t] = weights[t % 5]; // <- out_of_bounds on weights
#endif
}
