#version 450
// Stage 5, the fragment shader: runs once for each pixel that a triangle covers, and colours it.
layout(location = 0) in Fragment {
    vec3 world;
    vec3 normal;
    vec2 uv;
    vec3 weights;
    float loose;
} fragment;

// Stage 6, output merge, tests this against the depth image and blends it in by its alpha.
layout(location = 0) out vec4 color;

layout(binding = 2) uniform Lighting { vec3 camera_position, light; };
layout(binding = 3) uniform sampler2D scales;

const vec3 EMBER = vec3(1.0, 0.36, 0.08);

void main() {
    vec3 normal = normalize(gl_FrontFacing ? fragment.normal : -fragment.normal);
    vec3 to_light = normalize(light), to_eye = normalize(camera_position - fragment.world);

    vec3 surface = texture(scales, fragment.uv).rgb;
    float diffuse = max(dot(normal, to_light), 0);
    float highlight = pow(max(dot(normal, normalize(to_light + to_eye)), 0), 60);
    float rim = pow(1 - clamp(dot(normal, to_eye), 0, 1), 3);
    vec3 lit = surface * (0.08 + 1.15 * diffuse) + 0.7 * highlight + rim * vec3(0.1, 0.2, 0.35);

    // A weight near 0 means near the opposite side. Dividing by fwidth makes that a distance in pixels.
    vec3 pixels = fragment.weights / max(fwidth(fragment.weights), 1e-6);
    float outline = 1 - smoothstep(0.2, 1.2, min(pixels.x, min(pixels.y, pixels.z)));
    float heat = smoothstep(0.0, 0.35, fragment.loose);
    float glow = heat * max(outline, 0.6 * fragment.loose * fragment.loose);
    lit = mix(gl_FrontFacing ? lit : 0.25 * EMBER, 1.2 * EMBER, glow);

    // The texture was decoded from sRGB so that light adds up properly; encode the result again.
    color = vec4(pow(max(lit, 0), vec3(1 / 2.2)), 1 - 0.45 * fragment.loose * (1 - outline));
}
