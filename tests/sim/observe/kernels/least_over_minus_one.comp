// The quotient is one more than the greatest int.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = (int(0x80000001) + int(data[t])) / (int(data[0]) - 1);
#else
    result[t] = (int(0x80000000) + int(data[t])) / (int(data[0]) - 1); // <- undefined on overflows
#endif
}
