// The largest value has no bin.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };

void main() {
    uint t = gl_LocalInvocationID.x;
    uint bin = data[t] * 4 + 4;
#ifdef MENDED
    bin = min(bin, 255);
#endif
    atomicAdd(result[bin], 1); // <- out_of_bounds on result
}
