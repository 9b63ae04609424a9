// Lanes of one warp reach different buffers of an array, and the compiler is not told.
// lab: {bind: {"Part[0]": result, "Part[1]": scratch}}
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Part { uint words[]; } parts[2];

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    parts[nonuniformEXT(t % 2)].words[t] = data[t];
    parts[data[1]].words[t + 64] = data[t];
#else
    parts[t % 2].words[t] = data[t]; // <- undefined on nonuniformEXT
#endif
}
