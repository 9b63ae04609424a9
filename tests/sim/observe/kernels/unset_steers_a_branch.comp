// The flag is only ever raised.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    bool found = false;
#else
    bool found;
#endif
    if (data[t] == 7)
        found = true;
    if (found) // <- uninitialized on found
        result[t] = 1;
}
