// A global variable does not start at zero either.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
#ifdef MENDED
uint calls = 0;
#else
uint calls;
#endif

void main() {
    uint t = gl_LocalInvocationID.x;
    result[t] = calls + data[t]; // <- uninitialized on calls
}
