#version 450
// In place of the rasterizer and the depth test. A workgroup owns a tile of the screen, and keeps
// its depths in shared memory. First its invocations share out the triangles, then the pixels.
#include "compute-raster.glsl"

const int TILE = 16;
layout(local_size_x = TILE, local_size_y = TILE) in;

layout(binding = 0) readonly buffer Vertices { Vertex vertices[]; };
layout(binding = 1) readonly buffer Screen { Projected projected[]; };
layout(binding = 2, rgba8) uniform writeonly image2D computed;

// Depth in the high bits and the triangle's number in the low: one atomicMin keeps both.
const uint TRIANGLE_BITS = 13, DEPTH_STEPS = (1u << (32 - TRIANGLE_BITS)) - 2, NOTHING = ~0u;
shared uint nearest[TILE][TILE];

// Twice the area of a, b, p: positive if they run counter-clockwise on the screen.
int edge(Projected a, Projected b, ivec2 p) {
    ivec2 side = b.place - a.place, to_p = p - a.place;
    return side.y * to_p.x - side.x * to_p.y;
}

// The fill rule: a centre exactly on an edge is inside only if that is a top or a left edge.
bool inside(Projected a, Projected b, ivec2 p) {
    ivec2 side = b.place - a.place;
    bool top_left = side.y > 0 || (side.y == 0 && side.x < 0);
    return edge(a, b, p) >= (top_left ? 0 : 1);
}

// How much each corner counts at p.
vec3 weights(Projected a, Projected b, Projected c, ivec2 p) {
    return vec3(edge(b, c, p), edge(c, a, p), edge(a, b, p)) / edge(a, b, c.place);
}

ivec2 centre_of(ivec2 pixel) {
    return pixel * SUBPIXELS + SUBPIXELS / 2;
}

void rasterize(uint triangle, ivec2 origin) {
    uint first = 3 * triangle;
    Projected a = projected[first], b = projected[first + 1], c = projected[first + 2];
    if (a.inverse_w * b.inverse_w * c.inverse_w == 0 || edge(a, b, c.place) <= 0)
        return; // dropped, or facing away

    // Visit only the part of the triangle's bounding box that lies in this tile.
    ivec2 low = max(min(a.place, min(b.place, c.place)) / SUBPIXELS - origin, 0);
    ivec2 high = min(max(a.place, max(b.place, c.place)) / SUBPIXELS - origin, TILE - 1);
    for (int y = low.y; y <= high.y; y++)
        for (int x = low.x; x <= high.x; x++) {
            ivec2 p = centre_of(origin + ivec2(x, y));
            if (!inside(a, b, p) || !inside(b, c, p) || !inside(c, a, p))
                continue;
            float depth = dot(weights(a, b, c, p), vec3(a.depth, b.depth, c.depth));
            atomicMin(nearest[y][x], uint(depth * DEPTH_STEPS) << TRIANGLE_BITS | triangle);
        }
}

vec4 color_at(uint triangle, ivec2 pixel) {
    uint first = 3 * triangle;
    Projected a = projected[first], b = projected[first + 1], c = projected[first + 2];
    // Depth is linear on the screen, but an attribute is linear only once it is divided by w.
    vec3 share = weights(a, b, c, centre_of(pixel)) * vec3(a.inverse_w, b.inverse_w, c.inverse_w);
    mat3 normals = mat3(vertices[first].normal.xyz, vertices[first + 1].normal.xyz,
                        vertices[first + 2].normal.xyz);
    return shade(normals * share / (share.x + share.y + share.z));
}

void main() {
    ivec2 own = ivec2(gl_LocalInvocationID.xy), origin = TILE * ivec2(gl_WorkGroupID.xy);
    nearest[own.y][own.x] = NOTHING;
    barrier();

    uint count = projected.length() / 3;
    for (uint triangle = gl_LocalInvocationIndex; triangle < count; triangle += TILE * TILE)
        rasterize(triangle, origin);
    barrier();

    // Each pixel is shaded once, however many triangles covered it.
    uint winner = nearest[own.y][own.x];
    ivec2 pixel = origin + own;
    vec4 color = winner == NOTHING ? vec4(0) : color_at(winner % (1u << TRIANGLE_BITS), pixel);
    if (all(lessThan(pixel, imageSize(computed))))
        imageStore(computed, pixel, color);
}
