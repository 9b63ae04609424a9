// It gives infinity, of which only the bits are wanted.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    result[t] = floatBitsToUint(1.0 / float(data[t]));
}
