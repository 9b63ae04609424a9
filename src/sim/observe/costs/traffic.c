#include "sim/observe/costs/traffic.h"

#include "sim/observe/costs/causes.h"

void ls_sim_cache_init(sim_cache *cache, sim_machine *m) {
    uint64_t sets = m->probe->model[LS_MODEL_CACHE_BYTES] / SIM_SECTOR / SIM_CACHE_WAYS;
    cache->set_count = sets ? 1U << (63 - __builtin_clzll(sets)) : 0;
    cache->sets = ls_sim_allocate(m, cache->set_count, sizeof *cache->sets);
}

// Whether the sector was absent. The high bits are folded in, or a stride of a power of two would
// use only one set.
static bool misses_cache(sim_cache *cache, uint32_t sector) {
    if (!cache || !cache->set_count)
        return true;
    int bits = __builtin_ctz(cache->set_count);
    uint32_t *ways = cache->sets[(sector ^ sector >> bits) & (cache->set_count - 1)];
    uint32_t tag = sector + 1, moving = tag;
    for (size_t way = 0; way < SIM_CACHE_WAYS; way++) {
        uint32_t displaced = ways[way];
        ways[way] = moving;
        if (displaced == tag)
            return false;
        moving = displaced;
    }
    return true;
}

// Sorts, and drops repeats. An insertion sort, because lanes are mostly in order already.
static size_t keep_distinct(uint32_t *values, size_t count, uint32_t *most_alike) {
    uint32_t descents = 0;
    for (size_t i = 1; i < count; i++)
        descents += values[i - 1] >= values[i];
    *most_alike = count > 0;
    if (!descents)
        return count;
    for (size_t i = 1; i < count; i++) {
        uint32_t value = values[i];
        size_t at = i;
        for (; at && values[at - 1] > value; at--)
            values[at] = values[at - 1];
        values[at] = value;
    }
    size_t kept = 0;
    for (size_t i = 0, run = 0; i < count; i++) {
        run = kept && values[kept - 1] == values[i] ? run + 1 : 1;
        *most_alike = LS_MAX(*most_alike, (uint32_t)run);
        if (run == 1)
            values[kept++] = values[i];
    }
    return kept;
}

// Neighbours that want the same bytes need only one place between them in a wide load.
static bool lanes_pair_up(const sim_request *request, uint64_t distance) {
    SIM_FOR_EACH_LANE (lane, request->lanes)
        if (request->lanes >> (lane ^ distance) & 1 &&
            request->offsets[lane] != request->offsets[lane ^ distance])
            return false;
    return true;
}

// Of the run that begins at `part`, which is served 128 bytes' worth of lanes at a time. Lanes that
// want different bytes of one word share its turn.
static uint32_t count_wavefronts(const sim_machine *m, const sim_request *request,
                                 const sim_part *part, uint64_t *worst) {
    uint32_t words = part->run > 8   ? 4
                     : part->run > 4 ? 2
                                     : 1,
             together = words == 1 ? LS_MAX_WARP_SIZE : SIM_BANKS / words;
    if (words > 1 && !request->writes && (lanes_pair_up(request, 1) || lanes_pair_up(request, 2)))
        together *= 2;
    uint32_t total = 0;
    for (uint32_t first = 0; first < LS_MIN(m->warp_size, LS_MAX_WARP_SIZE); first += together) {
        uint32_t wanted[LS_MAX_WARP_SIZE], count = 0, banks = 0, alike = 0;
        SIM_FOR_EACH_LANE (lane, request->lanes & ls_sim_first_lanes(together) << first) {
            wanted[count] = (request->offsets[lane] + part->offset) / 4;
            banks |= 1U << wanted[count++] % SIM_BANKS;
        }
        uint32_t ways = count > 0;
        if (ls_sim_lane_count(banks) < count) {
            uint8_t in_bank[SIM_BANKS] = {0};
            count = (uint32_t)keep_distinct(wanted, count, &alike);
            for (uint32_t i = 0; i < count; i++)
                in_bank[wanted[i] % SIM_BANKS]++;
            for (size_t bank = 0; bank < SIM_BANKS; bank++)
                ways = LS_MAX(ways, in_bank[bank]);
        }
        total += ways;
        if (ways > ls_ceil_div((uint64_t)count * words, SIM_BANKS))
            *worst = LS_MAX(*worst, ways);
    }
    return total;
}

static void reach_sectors(const sim_request *request, const uint32_t *offsets, sim_cache *cache,
                          sim_traffic *traffic) {
    const sim_access *access = request->op->access;
    uint64_t next = 0;
    for (size_t i = 0; i < traffic->addresses; i++)
        for (const sim_part *part = access->parts; part < access->parts + access->part_count;
             part++) {
            uint64_t sector = (request->region->address + offsets[i] + part->offset) / SIM_SECTOR;
            if (sector < next)
                continue;
            next = sector + 1;
            traffic->cost++;
            traffic->misses += misses_cache(cache, (uint32_t)sector);
        }
}

sim_traffic ls_sim_memory_traffic(const sim_machine *m, const sim_request *request,
                                  sim_cache *cache) {
    const sim_access *access = request->op->access;
    sim_space space = access->pointer.variable->space;
    sim_traffic traffic = {0};
    uint32_t offsets[LS_MAX_WARP_SIZE];
    SIM_FOR_EACH_LANE (lane, request->lanes)
        offsets[traffic.lanes++] = request->offsets[lane];
    traffic.addresses = (uint32_t)keep_distinct(offsets, traffic.lanes, &traffic.most_alike);
    if (space == SIM_UNIFORM || space == SIM_PUSHED)
        return traffic;
    if (space != SIM_SHARED)
        reach_sectors(request, offsets, cache, &traffic);
    for (uint32_t i = 0; space == SIM_SHARED && i < access->part_count; i++)
        if (access->parts[i].run)
            traffic.cost += count_wavefronts(m, request, &access->parts[i], &traffic.bank_ways);
    traffic.ideal = (uint32_t)ls_ceil_div((uint64_t)traffic.addresses * access->bytes,
                                          space == SIM_SHARED ? SIM_WAVEFRONT : SIM_SECTOR);
    if (traffic.cost > traffic.ideal)
        traffic.cause = ls_sim_find_cause(request, offsets, traffic.addresses, &traffic.element);
    return traffic;
}

// A GPU stores an image in small square tiles, so that neighbours above and below are near too.
static uint32_t sector_of(const sim_machine *m, const sim_region *region, sim_texel_at at) {
    const sim_level *level = &((const sim_image *)region->image->object.native)->levels[at.level];
    bool is_one_row = region->image->extras.dimensions == 1;
    uint32_t side = is_one_row ? 1 : (uint32_t)m->probe->model[LS_MODEL_TEXTURE_TILE];
    uint32_t row = at.layer * level->height + at.y, across = (level->width + side - 1) / side;
    uint64_t tile = (uint64_t)(row / side) * across + at.x / side;
    uint64_t texel = (tile * side + row % side) * side + at.x % side;
    return (uint32_t)((region->address + 2 * level->offset +
                       texel * ls_formats[region->image->desc.format].size) /
                      SIM_SECTOR);
}

sim_traffic ls_sim_image_traffic(const sim_machine *m, const sim_request *request,
                                 sim_cache *cache) {
    const sim_texel_traffic *texels = request->texels;
    uint32_t sectors[LS_COUNT(texels->touched)];
    for (size_t i = 0; i < texels->touched_count; i++)
        sectors[i] = sector_of(m, request->region, texels->touched[i]);
    sim_traffic traffic = {0};
    traffic.cost = (uint32_t)keep_distinct(sectors, texels->touched_count, &(uint32_t){0});
    for (size_t i = 0; i < traffic.cost; i++)
        traffic.misses += misses_cache(cache, sectors[i]);
    return traffic;
}
