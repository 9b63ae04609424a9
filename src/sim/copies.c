// The commands that only move bytes: copies, clears, mipmaps and resolves.
#include "sim/commands.h"
#include "sim/machine/texture.h"

#include <math.h>
#include <string.h>

// Fills `size` bytes with the `pattern` bytes at their start.
static void repeat(char *bytes, size_t pattern, size_t size) {
    for (size_t done = pattern; done < size; done *= 2)
        memcpy(bytes + done, bytes, LS_MIN(done, size - done));
}

static void move_rows(const ls_rows_command *rows, bool to_image) {
    const sim_image *native = rows->image->object.native;
    char *texels = ls_sim_texel(rows->image,
                                (sim_texel_at){0, rows->first_row, rows->layer, rows->plane.level});
    if (rows->plane.is_stencil)
        texels = (char *)native->stencil +
                 (texels - native->bytes) / ls_formats[rows->image->desc.format].size;
    char *packed = ls_sim_bytes(rows->at);
    memcpy(to_image ? texels : packed, to_image ? packed : texels, ls_rows_bytes(rows));
}

static void clear(const ls_image *image, const double value[4]) {
    sim_image *native = image->object.native;
    size_t texel_size = ls_formats[image->desc.format].size;
    ls_sim_store_texel(image, (sim_texel_at){0}, value);
    repeat(native->bytes, texel_size, native->size);
    if (native->stencil)
        memset(native->stencil, (int)fmin(fmax(value[1], 0), UINT8_MAX), native->size / texel_size);
}

// Each texel is the level above, filtered at its centre.
static void halve(const ls_image *image, uint32_t level) {
    sim_level size = ((const sim_image *)image->object.native)->levels[level];
    ls_sampler_state linear = {.wraps = {LS_WRAP_CLAMP, LS_WRAP_CLAMP},
                               .greatest_level = SIM_MOST_LEVELS};
    sim_texture texture = {image, &linear, .is_flat = true};
    for (uint32_t layer = 0; layer < ls_image_layers(&image->desc); layer++)
        for (uint32_t y = 0; y < size.height; y++)
            for (uint32_t x = 0; x < size.width; x++) {
                sim_lookup lookup = {{(x + 0.5) / size.width, (y + 0.5) / size.height},
                                     .face = layer,
                                     .level = level - 1};
                double texel[4];
                ls_sim_sample(&texture, &lookup, texel);
                ls_sim_store_texel(image, (sim_texel_at){x, y, layer, level}, texel);
            }
}

// Integers cannot be averaged, so they take the first sample.
static void resolve(const ls_image *from, const ls_image *to) {
    uint32_t samples = ls_formats[to->desc.format].scalar == LS_SCALAR_F32 ? from->desc.samples : 1;
    for (uint32_t y = 0; y < to->desc.height; y++)
        for (uint32_t x = 0; x < to->desc.width; x++) {
            double mean[4] = {0}, texel[4];
            for (uint32_t sample = 0; sample < samples; sample++) {
                ls_sim_load_texel(from, (sim_texel_at){x, y, .sample = sample}, texel);
                for (size_t c = 0; c < 4; c++)
                    mean[c] += texel[c] / samples;
            }
            ls_sim_store_texel(to, (sim_texel_at){x, y}, mean);
        }
}

void ls_sim_run_copy(const ls_command *command) {
    switch (command->kind) {
    case LS_COMMAND_FILL:
        memcpy(ls_sim_bytes(command->fill.to), &command->fill.word, sizeof command->fill.word);
        repeat(ls_sim_bytes(command->fill.to), sizeof command->fill.word, command->fill.size);
        break;
    case LS_COMMAND_COPY:
        memcpy(ls_sim_bytes(command->copy.to), ls_sim_bytes(command->copy.from),
               command->copy.size);
        break;
    case LS_COMMAND_WRITE_ROWS:
    case LS_COMMAND_READ_ROWS:
        move_rows(&command->rows, command->kind == LS_COMMAND_WRITE_ROWS);
        break;
    case LS_COMMAND_CLEAR: clear(command->clear.image, command->clear.value); break;
    case LS_COMMAND_HALVE: halve(command->halve.image, command->halve.level); break;
    case LS_COMMAND_RESOLVE: resolve(command->resolve.from, command->resolve.to); break;
    default: break;
    }
}
