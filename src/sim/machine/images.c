// A warp's image instructions: takes each lane's operands to the texture unit, or to a texel.
#include "base/random.h"
#include "sim/machine/operations.h"
#include "sim/machine/texture.h"

#include <string.h>

static double real_in(const sim_warp *warp, sim_reg reg, uint64_t lane) {
    return (double)((const sim_float *)ls_sim_values(warp, reg))[lane];
}

static uint32_t word_in(const sim_warp *warp, sim_reg reg, uint64_t lane) {
    return ls_sim_values(warp, reg)[lane];
}

static void give_texel(sim_warp *warp, const sim_image_use *use, ls_scalar scalar, uint64_t lane,
                       const double texel[4]) {
    for (size_t c = 0; c < 4; c++)
        if (scalar == LS_SCALAR_F32)
            ((sim_float *)ls_sim_values(warp, use->texel[c]))[lane] = (float)texel[c];
        else
            ls_sim_values(warp, use->texel[c])[lane] = (uint32_t)(int64_t)texel[c];
}

// Returns whether the lane lacked the neighbours that choose a mipmap level.
static bool look_up(const sim_warp *warp, const sim_image_use *use, const sim_texture *texture,
                    uint64_t lane, sim_lookup *lookup) {
    bool asks_quad =
        use->asks_quad && (ls_sim_level_matters(texture) || use->verb == SIM_FIND_LEVEL);
    bool lacks_neighbours = false;
    *lookup = (sim_lookup){.level = real_in(warp, use->level, lane),
                           .has_gradients = use->has_gradients || asks_quad,
                           .reference = real_in(warp, use->reference, lane)};
    for (size_t i = 0; i < 3; i++) {
        lookup->at[i] = real_in(warp, use->at[i], lane);
        for (uint32_t axis = 0; lookup->has_gradients && axis < 2; axis++) {
            float change = (float)real_in(warp, use->gradients[axis][i], lane);
            if (asks_quad)
                lacks_neighbours |=
                    !ls_sim_difference(warp, use->at[i], lane, axis | SIM_COARSE, &change);
            lookup->gradients[axis][i] = (double)change;
        }
    }
    return lacks_neighbours;
}

static void sample(sim_texture *texture, const sim_warp *warp, const sim_image_use *use,
                   uint64_t lane, sim_lookup *lookup, double texel[4]) {
    double corners[4];
    lookup->offset[2] = use->has_four_offsets ? 0 : (int32_t)word_in(warp, use->offsets[2], lane);
    for (size_t i = 0; i < (use->has_four_offsets ? 4 : 1); i++) {
        lookup->offset[0] = (int32_t)word_in(warp, use->offsets[2 * i], lane);
        lookup->offset[1] = (int32_t)word_in(warp, use->offsets[2 * i + 1], lane);
        if (use->verb == SIM_SAMPLE) {
            ls_sim_sample(texture, lookup, texel);
        } else if (use->verb == SIM_FIND_LEVEL) {
            ls_sim_find_level(texture, lookup, texel);
        } else if (!use->has_four_offsets) {
            ls_sim_gather(texture, lookup, use->channel, texel);
        } else { // each offset picks the top left of its own four
            ls_sim_gather(texture, lookup, use->channel, corners);
            texel[i] = corners[3];
        }
    }
}

// False if the lane's coordinates are outside the image.
static bool locate(const ls_image *image, const sim_warp *warp, const sim_image_use *use,
                   uint64_t lane, sim_texel_at *at) {
    const sim_image *native = image->object.native;
    *at = (sim_texel_at){word_in(warp, use->at[0], lane) + word_in(warp, use->offsets[0], lane),
                         word_in(warp, use->at[1], lane) + word_in(warp, use->offsets[1], lane),
                         word_in(warp, use->at[2], lane) + word_in(warp, use->offsets[2], lane),
                         word_in(warp, use->level, lane), word_in(warp, use->sample, lane)};
    return at->level < native->level_count && at->x < native->levels[at->level].width &&
           at->y < native->levels[at->level].height &&
           at->layer < native->levels[at->level].layers && at->sample < image->desc.samples;
}

// Returns a digest of what it now holds.
static uint32_t write_texel(const ls_image *image, const sim_warp *warp, const sim_image_use *use,
                            uint64_t lane, sim_texel_at at) {
    const ls_format_info *format = &ls_formats[image->desc.format];
    double texel[4];
    for (size_t c = 0; c < 4; c++) {
        uint32_t word = word_in(warp, use->texel[c], lane);
        texel[c] = format->scalar == LS_SCALAR_F32   ? real_in(warp, use->texel[c], lane)
                   : format->scalar == LS_SCALAR_I32 ? (double)(int32_t)word
                                                     : (double)word;
    }
    uint64_t stored[2] = {0};
    ls_sim_store_texel(image, at, texel);
    memcpy(stored, ls_sim_texel(image, at), format->size);
    return (uint32_t)ls_random_bits(stored[0], stored[1]);
}

static void measure(const ls_image *image, sim_warp *warp, const sim_image_use *use,
                    sim_mask lanes) {
    const sim_image *native = image->object.native;
    SIM_FOR_EACH_LANE (lane, lanes) {
        uint32_t level = LS_MIN(word_in(warp, use->level, lane), native->level_count - 1);
        const sim_level *size = &native->levels[level];
        double sizes[4] = {size->width, size->height, size->layers};
        double counts[4] = {native->level_count, image->desc.samples};
        give_texel(warp, use, LS_SCALAR_U32, lane, use->channel ? counts : sizes);
    }
}

static void serve(sim_machine *m, sim_request *request, sim_texel_traffic *texels) {
    static const ls_sampler_state absent;
    const sim_image_use *use = request->op->image;
    sim_warp *warp = request->warp;
    const ls_image *image = request->region->image;
    sim_texel_at at;
    sim_texture texture = {image, .touched = texels->touched};
    ls_scalar scalar =
        use->verb == SIM_FIND_LEVEL ? LS_SCALAR_F32 : ls_formats[image->desc.format].scalar;
    sim_mask outside = 0, incomplete = 0;
    SIM_FOR_EACH_LANE (lane, request->lanes) {
        double texel[4] = {0};
        uint32_t sampler = word_in(warp, use->sampler, lane);
        if (use->verb < SIM_FETCH) {
            sim_lookup lookup;
            texture.sampler = sampler == SIM_NOWHERE ? &absent : &m->slots[sampler].sampler->state;
            incomplete |= (sim_mask)look_up(warp, use, &texture, lane, &lookup) << lane;
            sample(&texture, warp, use, lane, &lookup, texel);
        } else if (locate(image, warp, use, lane, &at)) {
            texels->touched[texture.touched_count++] = at;
            request->offsets[lane] = (uint32_t)(ls_sim_texel(image, at) - request->region->bytes);
            if (use->verb == SIM_WRITE)
                texels->digests[lane] = write_texel(image, warp, use, lane, at);
            else
                ls_sim_load_texel(image, at, texel);
        } else {
            outside |= ls_sim_bit(lane);
            request->offsets[lane] = SIM_NOWHERE;
        }
        texels->ends[lane] = (uint16_t)texture.touched_count;
        if (use->verb == SIM_LOCATE)
            ls_sim_set(warp, use->texel[0], SIM_32, lane, request->offsets[lane]);
        else if (use->verb != SIM_WRITE)
            give_texel(warp, use, scalar, lane, texel);
    }
    if (outside)
        SIM_NOTIFY(m, outside_image, request, outside);
    if (incomplete)
        SIM_NOTIFY(m, incomplete_quad, warp, request->op, incomplete);
    request->lanes &= ~outside;
    texels->touched_count = texture.touched_count;
    SIM_NOTIFY(m, image_request, request);
}

void ls_sim_use_image(sim_machine *m, sim_warp *warp, const sim_op *op) {
    const sim_image_use *use = op->image;
    bool writes = use->verb == SIM_WRITE;
    const sim_reg operands[] = {use->at[0], use->at[1], use->at[2], use->level, use->reference};
    for (size_t i = 0; i < LS_COUNT(operands); i++)
        ls_sim_rely_on(m, warp, op, operands[i]);
    sim_texel_traffic texels;
    sim_request request = {op, warp, &use->image, .writes = writes, .texels = &texels};
    for (sim_mask left = warp->active & ~(writes ? warp->helpers : 0); left;) {
        request.region = ls_sim_next_region(m, warp, &use->image, &left, &request.lanes);
        for (size_t c = 0; writes && request.region &&
                           c < ls_formats[request.region->image->desc.format].channels;
             c++)
            ls_sim_rely_on(m, warp, op, use->texel[c]);
        if (request.region && use->verb == SIM_MEASURE)
            measure(request.region->image, warp, use, request.lanes);
        else if (request.region)
            serve(m, &request, &texels);
    }
    for (size_t c = 0; use->verb < SIM_WRITE && c < 4; c++)
        ls_sim_define(warp, use->texel[c], (sim_state){.load = warp->loads_begun + 1});
    warp->loads_begun += use->verb < SIM_WRITE;
}
