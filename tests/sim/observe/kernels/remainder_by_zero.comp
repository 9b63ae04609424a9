// Advice about negative numbers would not help here.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = 7 % int(data[t] + 1);
#else
    result[t] = 7 % int(data[t]); // <- undefined on divisor
#endif
}
