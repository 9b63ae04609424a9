#version 450
// Draws the tally: for each stage, its total and a bar for each multiprocessor. Where the device
// does not number those, each stage has one bar, as long as its total.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

layout(binding = 0) readonly buffer Tally { uint tally[4][256]; };
layout(binding = 1) readonly buffer Totals { uint totals[4]; };
layout(binding = 2) readonly buffer Busiest { uint busiest[4]; };
layout(binding = 3) readonly buffer Units { uint unit_count, ran_every_stage; } units;
layout(binding = 4) uniform sampler2D digits;
layout(binding = 5) uniform sampler2D labels_by_unit;
layout(binding = 6) uniform sampler2D labels_in_all;

// The layout, on a page of the same size as the labels.
const vec2 PAGE = vec2(800, 450), CORNER = vec2(252, 72), PLOT = vec2(528, 54), DIGIT = vec2(11, 22);
const float ROW_HEIGHT = 90;
const vec3 PAINT[4] = vec3[](vec3(1, 0.5, 0.2), vec3(1, 0.82, 0.3), vec3(0.3, 0.85, 0.6), vec3(0.3, 0.65, 1));

// How much ink a number leaves at `place`, measured from the number's top right corner.
float number(uint value, vec2 place) {
    vec2 cell = place / DIGIT;
    if (cell.x >= 0 || cell.x < -10 || cell.y < 0 || cell.y >= 1)
        return 0;
    for (float column = floor(cell.x); column < -1; column++) {
        value /= 10;
        if (value == 0)
            return 0;
    }
    return textureLod(digits, vec2((value % 10 + fract(cell.x)) / 10, cell.y), 0).r;
}

// Whether a bar covers `place`, which runs from 0 to 1 across and up the stage's plot.
bool in_bar(int stage, vec2 place) {
    if (units.unit_count == 1)
        return place.x * max(max(totals[0], totals[1]), max(totals[2], totals[3])) < totals[stage];
    float across = place.x * units.unit_count;
    uint work = tally[stage][min(uint(across), units.unit_count - 1)];
    // Any work at all gets a visible stub.
    return fract(across) < 0.75 && work > 0 && (place.y < 0.05 || place.y * busiest[stage] < work);
}

void main() {
    vec2 page = uv * PAGE;
    bool by_unit = units.unit_count > 1;
    color = by_unit ? textureLod(labels_by_unit, uv, 0) : textureLod(labels_in_all, uv, 0);

    for (int stage = 0; stage < 4; stage++) {
        vec2 place = page - CORNER - vec2(0, stage * ROW_HEIGHT);
        if (all(greaterThanEqual(place, vec2(0))) && all(lessThan(place, PLOT))) {
            bool filled = in_bar(stage, vec2(place.x, PLOT.y - place.y) / PLOT);
            color = filled ? vec4(PAINT[stage], 1) : vec4(0, 0, 0, 0.4);
        }
        float ink = number(totals[stage], place - vec2(PLOT.x, -DIGIT.y - 2));
        if (ink > 0)
            color = vec4(PAINT[stage], ink);
    }

    float ink = number(units.unit_count, page - vec2(62, 350)) +
                number(units.ran_every_stage, page - vec2(62, 376));
    if (by_unit && ink > 0)
        color = vec4(1, 1, 1, ink);
}
