// Copying an unset member is harmless while nothing depends on it.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
struct Hit { uint found; uint distance; };

void main() {
    uint t = gl_LocalInvocationID.x;
    Hit hit;
    hit.found = data[t] % 2;
    Hit copy = hit;
    result[t] = copy.found;
}
