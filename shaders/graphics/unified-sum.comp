#version 450
// Sums up the tally for the chart. It is so small that one invocation will do.
#include "unified.glsl"

layout(local_size_x = 1) in;

layout(binding = 1) writeonly buffer Totals { uint totals[STAGES]; };
layout(binding = 2) writeonly buffer Busiest { uint busiest[STAGES]; };
layout(binding = 3) writeonly buffer Units { uint unit_count, ran_every_stage; } units;

void main() {
    uvec4 total = uvec4(0), most = uvec4(0);
    uint versatile = 0;
    for (uint unit = 0; unit < MAX_UNITS; unit++) {
        uvec4 work = uvec4(tally[VERTEX][unit], tally[GEOMETRY][unit],
                           tally[FRAGMENT][unit], tally[COMPUTE][unit]);
        total += work;
        most = max(most, work);
        versatile += uint(all(greaterThan(work, uvec4(0))));
    }
    for (uint stage = 0; stage < STAGES; stage++) {
        totals[stage] = total[stage];
        busiest[stage] = most[stage];
    }
    units.unit_count = min(UNIT_COUNT, MAX_UNITS);
    units.ran_every_stage = versatile;
}
