// Finds the line that wastes most, and says how in words. Each kind of waste is weighed in the
// cycles that it roughly costs.
#include "base/text.h"
#include "report/findings.h"
#include "shader/shader.h"

typedef enum waste { BANKS, SECTORS, COLLISIONS, UNIFORMS, SPILLS, IDLE_LANES, WASTES } waste;

static double both_ways(const uint64_t *counts, size_t loads, size_t part) {
    return (double)(counts[loads + part] + counts[loads + 3 + part]); // the stores follow the loads
}

static double efficiency(const uint64_t *counts) {
    return results_counter_value(counts, RESULTS_LANE_EFFICIENCY).real;
}

static double weigh(const uint64_t *counts, waste kind) {
    results_counter memory = kind == BANKS ? RESULTS_SHARED_LOADS : RESULTS_GLOBAL_LOADS;
    double cost = both_ways(counts, memory, RESULTS_COST),
           ideal = both_ways(counts, memory, RESULTS_IDEAL);
    switch (kind) {
    case BANKS: return counts[RESULTS_BANK_WAYS] > 1 ? cost - ideal : 0;
    case SECTORS: return cost > 1.1 * ideal ? 2 * (cost - ideal) : 0;
    case COLLISIONS: return 2 * (double)counts[RESULTS_ATOMIC_COLLISIONS];
    case UNIFORMS:
        return (double)counts[RESULTS_UNIFORM_ADDRESSES] - (double)counts[RESULTS_UNIFORM_REQUESTS];
    case SPILLS: return 4 * (double)counts[RESULTS_SPILL_REQUESTS];
    default: // an instruction of unoptimised SPIR-V is a fraction of a real one
        return efficiency(counts) < 0.75
                   ? (double)counts[RESULTS_WARP_INSTRUCTIONS] * (1 - efficiency(counts)) / 4
                   : 0;
    }
}

static results_cause chief_cause(const uint64_t *wasted) {
    results_cause chief = 0;
    for (results_cause cause = 0; cause < RESULTS_CAUSES; cause++)
        chief = wasted[cause] > wasted[chief] ? cause : chief;
    return chief;
}

static void advise_on_access(const uint64_t *counts, waste kind, char *text, size_t size) {
    const uint64_t *loads = counts + (kind == BANKS ? RESULTS_SHARED_LOADS : RESULTS_GLOBAL_LOADS);
    const uint64_t *stores = loads + 3;
    bool is_of_loads =
        loads[RESULTS_COST] + stores[RESULTS_IDEAL] >= stores[RESULTS_COST] + loads[RESULTS_IDEAL];
    uint32_t type = (uint32_t)counts[RESULTS_PARTED_TYPE];
    switch (chief_cause(counts + (kind == BANKS ? RESULTS_BANK_CAUSES : RESULTS_SECTOR_CAUSES))) {
    case RESULTS_MISALIGNED:
        ls_text_append(text, size, "start each warp's run on a multiple of 32 bytes");
        break;
    case RESULTS_SHORT_RUNS:
        ls_text_append(text, size,
                       "a warp takes several short rows, so widen each to at least 32 bytes");
        break;
    case RESULTS_BY_COMPONENT: {
        ls_glsl_type name = ls_glsl_type_name((ls_scalar)(type >> 16), type >> 8 & 255, type & 255);
        ls_text_append(text, size, "it takes each %s in parts, so ", name.text);
        ls_text_append(text, size,
                       is_of_loads ? "load the whole %s once, into a variable"
                                   : "fill in a variable, and store the whole %s once",
                       name.text);
        break;
    }
    case RESULTS_BY_MEMBER:
        ls_text_append(text, size,
                       "it takes each struct in parts, so give each member an array of its "
                       "own, or %s the whole struct once",
                       is_of_loads ? "load" : "store");
        break;
    case RESULTS_ONE_PART:
        ls_text_append(
            text, size,
            "it takes just one part of each element, so give that part an array of its own");
        break;
    case RESULTS_PADDED:
        ls_text_append(text, size,
                       "the elements are padded, so pack them, or put the gaps to use, as a vec4 "
                       "does for a vec3");
        break;
    default:
        ls_text_append(text, size,
                       kind == BANKS
                           ? "pad the tile, or let neighbouring lanes take neighbouring elements"
                           : "let neighbouring lanes reach neighbouring elements");
    }
}

// Lanes are idle if they took another path, or if there was no invocation to fill them.
static const char *advise_on_lanes(const uint64_t *counts, bool is_draw) {
    if (2 * counts[RESULTS_ABSENT_LANES] <= counts[RESULTS_LANES] - counts[RESULTS_LANE_EFFICIENCY])
        return "let neighbouring invocations take the same path";
    return is_draw ? "the draw has too few vertices or fragments to fill its warps"
                   : "make the workgroup's size a multiple of the warp's";
}

static void put_into_words(const uint64_t *counts, waste kind, bool is_draw, char *text,
                           size_t size) {
    switch (kind) {
    case BANKS:
        snprintf(text, size,
                 "%llu-way bank conflict: ", (unsigned long long)counts[RESULTS_BANK_WAYS]);
        advise_on_access(counts, kind, text, size);
        break;
    case SECTORS:
        snprintf(text, size,
                 "uncoalesced access moves %.3g times the sectors that its bytes need: ",
                 both_ways(counts, RESULTS_GLOBAL_LOADS, RESULTS_COST) /
                     LS_MAX(both_ways(counts, RESULTS_GLOBAL_LOADS, RESULTS_IDEAL), 1));
        advise_on_access(counts, kind, text, size);
        break;
    case COLLISIONS:
        snprintf(text, size,
                 "%.0f%% of its atomics wait for another lane at the same address: combine "
                 "within the subgroup%s first",
                 100.0 * (double)counts[RESULTS_ATOMIC_COLLISIONS] /
                     (double)counts[RESULTS_ATOMICS],
                 is_draw || counts[RESULTS_SHARED_COLLISIONS] ? "" : " or the workgroup");
        break;
    case UNIFORMS:
        snprintf(text, size,
                 "a uniform block serves one address at a time, and each warp asks for %.3g: "
                 "use a buffer%s",
                 (double)counts[RESULTS_UNIFORM_ADDRESSES] /
                     (double)counts[RESULTS_UNIFORM_REQUESTS],
                 is_draw ? "" : " or shared memory");
        break;
    case SPILLS:
        snprintf(text, size, "a local array spills from registers to memory: %s",
                 counts[RESULTS_LARGE_SPILLS] ? "it is too large for them, so keep it small"
                                              : "index it alike in all lanes");
        break;
    default:
        snprintf(text, size, "only %.3g%% of its lanes are active: %s", 100 * efficiency(counts),
                 advise_on_lanes(counts, is_draw));
    }
}

report_advice report_worst_line(const results_run *run, size_t pass) {
    report_advice advice = {0};
    double most = (double)run->passes.items[pass].counts[RESULTS_WARP_INSTRUCTIONS] /
                  100; // less is no matter
    for (size_t i = 0; i < run->findings.lines.count; i++) {
        const results_line *line = &run->findings.lines.items[i];
        for (waste kind = 0; line->pass == pass && kind < WASTES; kind++)
            if (weigh(line->counts, kind) > most) {
                most = weigh(line->counts, kind);
                advice.line = line;
                put_into_words(line->counts, kind, run->passes.items[pass].is_draw, advice.text,
                               sizeof advice.text);
            }
    }
    return advice;
}
