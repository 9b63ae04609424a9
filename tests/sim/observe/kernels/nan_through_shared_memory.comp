// It is made in one warp, and stored by another. Its neighbour in the array is never stored.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { float result[]; };
shared float shares[64];

void main() {
    uint t = gl_LocalInvocationID.x;
#ifdef MENDED
    shares[t] = 1.0 / data[t];
    barrier();
    shares[t] = min(shares[t], 9);
    barrier();
    result[t] = shares[63 - t] + 1;
#else
    float both[2];
    both[t % 2] = 1.0 / data[t]; // <- not_finite on result
    both[1 - t % 2] = 2.0 / data[t];
    shares[t] = both[t % 2];
    barrier();
    result[t] = shares[63 - t] + 1;
#endif
}
