// An atomic of workgroup scope is a plain access to the other workgroups.
// lab: {groups: 2}
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Finished { uint finished; };

#ifdef MENDED
#define SCOPE gl_ScopeDevice
#else
#define SCOPE gl_ScopeWorkgroup
#endif

void main() {
    atomicAdd(finished, 1u, SCOPE, 0, 0); // <- race on finished
}
