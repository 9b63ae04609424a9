// The NaN reaches the buffer, but the line is told of only once.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { float result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    result[t] = sqrt(max(data[t] - 1.0, 0));
#else
    result[t] = sqrt(data[t] - 1.0); // <- undefined on sqrt
#endif
}
