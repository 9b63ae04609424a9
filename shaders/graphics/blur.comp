#version 450
// A Gaussian blur along one axis. Every pixel is wanted by 25 invocations, so a workgroup reads
// its run of pixels from the image once, into shared memory, and works from there.
const int TILE = 64, RADIUS = 12;
layout(local_size_x = TILE) in;

layout(binding = 0, rgba8) uniform readonly image2D source;
layout(binding = 1, rgba8) uniform writeonly image2D result;

layout(push_constant) uniform Blur { ivec2 axis; float sigma; };

shared vec4 run[RADIUS + TILE + RADIUS]; // the tile, and a halo of its neighbours at each end

void main() {
    int lane = int(gl_LocalInvocationID.x);
    ivec2 last = imageSize(source) - 1;
    ivec2 start = int(gl_WorkGroupID.x) * TILE * axis + int(gl_WorkGroupID.y) * axis.yx;

    for (int i = lane; i < run.length(); i += TILE)
        run[i] = imageLoad(source, clamp(start + (i - RADIUS) * axis, ivec2(0), last));
    barrier(); // what follows reads what other invocations loaded

    vec4 sum = vec4(0);
    float total = 0;
    for (int offset = -RADIUS; offset <= RADIUS; offset++) {
        float weight = exp(-offset * offset / (2 * sigma * sigma));
        sum += weight * run[RADIUS + lane + offset];
        total += weight;
    }

    ivec2 pixel = start + lane * axis;
    if (all(lessThanEqual(pixel, last)))
        imageStore(result, pixel, sum / total);
}
