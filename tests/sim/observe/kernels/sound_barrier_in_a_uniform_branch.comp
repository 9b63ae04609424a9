// Workgroups may differ, as long as each is of one mind.
// lab: {groups: 4}
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) buffer Result { uint result[]; };
shared uint tile[64];

void main() {
    uint t = gl_LocalInvocationID.x;
    if (gl_WorkGroupID.x == 3)
        return;
    if (gl_WorkGroupID.x % 2 == 0) {
        tile[t] = data[t];
        barrier();
        result[gl_GlobalInvocationID.x] = tile[63 - t];
    }
}
