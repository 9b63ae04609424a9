// Long is not endless.
// mended: {expect: [{buffer: result, at: 0, equals: 50000}]}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    if (t == 0)
        for (uint k = 0; k < 50000; k++)
            result[0] += data[1];
}
