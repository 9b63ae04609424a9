// All write the same value: harmless on real devices, and still a race.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint found;

void main() {
    uint t = gl_LocalInvocationID.x;
    if (t == 0)
        found = 0;
    barrier();
    if (data[t] % 2 == 1)
#ifdef MENDED
        atomicOr(found, 1);
#else
        found = 1; // <- same_value_race on found
#endif
    barrier();
    result[t] = found;
}
