// What the two rasterizers share: the mesh's layout, and the colour of a point on it.
struct Vertex {
    vec4 position, normal;
};

// A vertex on the screen. Its place is in sixteenths of a pixel, so that coverage is exact.
struct Projected {
    ivec2 place;
    float depth, inverse_w; // inverse_w is 0 if the vertex cannot be drawn
};
const int SUBPIXELS = 16;

vec4 shade(vec3 normal) {
    normal = normalize(normal);
    float warmth = 0.5 + 0.5 * dot(normal, vec3(-0.48, 0.64, 0.6)); // 1 toward the light
    float highlight = pow(max(dot(normal, vec3(-0.27, 0.36, 0.89)), 0), 30);
    return vec4(warmth * mix(vec3(0.1, 0.2, 0.6), vec3(1, 0.55, 0.2), warmth) + 0.4 * highlight, 1);
}
