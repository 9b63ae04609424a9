// The caller looks at `half_value` only when it was written.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
bool halve(uint value, out uint half_value) {
    if (value % 2 == 1)
        return false;
    half_value = value / 2;
    return true;
}

void main() {
    uint t = gl_LocalInvocationID.x;
    uint halved;
    if (halve(data[t], halved))
        result[t] = halved;
}
