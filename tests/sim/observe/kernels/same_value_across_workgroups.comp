// One invocation of each workgroup raises the same flag.
// lab: {groups: 4}
#version 450
layout(local_size_x = 64) in;
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    if (t == 0)
#ifdef MENDED
        atomicExchange(result[0], 1);
#else
        result[0] = 1; // <- same_value_race on result
#endif
}
