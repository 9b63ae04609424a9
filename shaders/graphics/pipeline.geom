#version 450
// Stage 3, the geometry shader: runs once for each triangle, and sees all three of its corners.
// Right of `edge`, it shrinks each triangle and lets it drift away.
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

layout(location = 0) in Vertex { vec3 world; vec3 normal; vec2 uv; } corner[];

// Stage 4, rasterization, finds the pixels that the triangle covers and blends these across it.
layout(location = 0) out Fragment {
    vec3 world;
    vec3 normal;
    vec2 uv;
    vec3 weights; // how near to each corner
    float loose;  // 0 while it is part of the surface, up to 1
} fragment;

layout(binding = 1) uniform Scene { mat4 view, projection; float edge, scatter; };

// The same three numbers from -1 to 1 for the same triangle, every frame.
vec3 random3(uint seed) {
    uvec3 bits = (seed + 1) * uvec3(0x9E3779B9u, 0x85EBCA6Bu, 0xC2B2AE35u);
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return vec3(bits >> 16) / 32768 - 1;
}

void main() {
    vec3 a = corner[0].world, b = corner[1].world, c = corner[2].world;
    vec3 centre = (a + b + c) / 3;
    vec3 outward = normalize(cross(b - a, c - a)); // no single vertex could know this
    vec3 chance = random3(gl_PrimitiveIDIn);

    float loose = clamp(1.15 * (centre.x - edge) + 0.08 * chance.x, 0, 1);
    vec3 drift = scatter * loose * loose * (0.35 * outward + 0.3 * chance + vec3(1 + chance.y, 0.1, 0));
    for (int i = 0; i < 3; i++) {
        fragment.world = mix(corner[i].world, centre, 0.4 * sqrt(loose)) + drift;
        fragment.normal = corner[i].normal;
        fragment.uv = corner[i].uv;
        fragment.weights = vec3(i == 0, i == 1, i == 2);
        fragment.loose = loose;
        gl_Position = projection * view * vec4(fragment.world, 1);
        EmitVertex();
    }
}
