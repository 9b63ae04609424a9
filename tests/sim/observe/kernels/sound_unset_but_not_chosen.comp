// `?:` reads both sides here, and drops the unset one.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    bool ok = data[t] % 2 == 0;
    float value;
    if (ok)
        value = float(t);
    result[t] = floatBitsToUint(ok ? value : 0.0);
}
