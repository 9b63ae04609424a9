// Two names in the shader, and one buffer behind them.
// lab: {bind: {source: data, target: data}}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Source { uint source[]; };
layout(binding = 1) buffer Target { uint target[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint value = source[t]; // <- race A on source|target|data
#ifdef MENDED
    target[127 - t] = value;
#else
    target[63 - t] = value; // <- race A on source|target|data
#endif
}
