// For the invocation whose datum is 6, one column is twice the other.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = floatBitsToUint(inverse(mat2(1, 3, 2, data[t] + 7))[0].x);
#else
    result[t] = floatBitsToUint(inverse(mat2(1, 3, 2, data[t]))[0].x); // <- undefined on singular
#endif
}
