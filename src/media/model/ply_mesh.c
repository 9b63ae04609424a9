// Builds a mesh from a PLY's tables. Faces share the file's vertices, unless they bring colours,
// normals or uvs of their own: then each corner is a vertex, and those that are alike are welded.
#include "media/model/ply.h"

#include <stdlib.h>

// How the numbers of a table become colours.
typedef struct color_scale {
    double full[4]; // the value that stands for 1; 0 for a channel that says nothing
    bool is_given, varies, is_translucent;
} color_scale;

typedef struct ply_builder {
    model_job *job;
    const ply_tables *tables;
    color_scale scales[PLY_KIND_COUNT];
    media_material material;
    uint32_t textures[PLY_MAX_DECLARATIONS]; // by their numbers in the file
    LS_VECTOR(uint32_t) corners;
    size_t dropped; // primitives with a vertex that has no position
} ply_builder;

static bool is_packed(const ply_table *table) {
    return table->types[PLY_PACKED_COLOR] && !table->types[PLY_RED];
}

static const ply_type *channel_type(const ply_table *table, ply_role channel) {
    return table->types[is_packed(table) ? PLY_PACKED_COLOR : PLY_RED + channel];
}

// Those who write `char` for a colour mean a byte.
static double channel_at(const ply_table *table, size_t row, ply_role channel) {
    if (is_packed(table))
        return (uint8_t)((uint64_t)(int64_t)ply_cell(table, row, PLY_PACKED_COLOR, 0) >>
                         (channel == 3 ? 24 : 16 - 8 * channel));
    double value = ply_cell(table, row, PLY_RED + channel, 0);
    return value < 0 && channel_type(table, channel)->element.size == 1 ? value + 256 : value;
}

// Of red, green and blue together, or of alpha.
typedef struct value_counts {
    double largest;
    size_t above_0, above_2, above_255;
} value_counts;

// Writers choose a type with little thought for its range, so the values have to tell. A few reals
// may lie beyond theirs, where the light was bright.
static double full_value(const ply_type *type, const value_counts *seen) {
    if (!type->greatest)
        return 2 * seen->above_255 > seen->above_0 ? UINT16_MAX
               : 2 * seen->above_2 > seen->above_0 ? UINT8_MAX
                                                   : 1;
    if (seen->largest <= UINT8_MAX || type->element.size == 1)
        return UINT8_MAX;
    return fmax(seen->largest,
                fmin(seen->largest <= UINT16_MAX ? UINT16_MAX : HUGE_VAL, type->greatest));
}

static color_scale survey_colors(const ply_table *table) {
    color_scale found = {0};
    value_counts counts[2] = {0};
    double least_alpha = HUGE_VAL;
    for (ply_role c = 0; c < 4; c++) {
        value_counts *seen = &counts[c == 3];
        found.is_given |= c < 3 && channel_type(table, c);
        for (size_t row = 0; channel_type(table, c) && row < table->row_count; row++) {
            double value = channel_at(table, row, c);
            if (!isfinite(value))
                continue;
            *seen = (value_counts){LS_MAX(seen->largest, value), seen->above_0 + (value > 0),
                                   seen->above_2 + (value > 2), seen->above_255 + (value > 255)};
            least_alpha = c == 3 ? LS_MIN(least_alpha, value) : least_alpha;
            found.varies |= c < 3 && value != channel_at(table, 0, c);
        }
    }
    // Scanners fill an alpha that they have no use for with zeros.
    for (ply_role c = 0; c < (counts[1].above_0 ? 4 : 3); c++)
        if (channel_type(table, c))
            found.full[c] = full_value(channel_type(table, c), &counts[c == 3]);
    found.is_translucent = least_alpha < found.full[3];
    return found;
}

static void read_color(const ply_builder *ply, ply_kind kind, size_t row, float color[4]) {
    const color_scale *colors = &ply->scales[kind];
    for (ply_role c = 0; c < 4; c++) {
        if (colors->full[c] > 0)
            color[c] = (float)(channel_at(&ply->tables->of[kind], row, c) / colors->full[c]);
        else if (c < 3 && colors->is_given)
            color[c] = 0;
    }
}

// Writers that give both vertices and faces a colour fill the unused ones with a single value.
static bool gives_colors(const ply_builder *ply, ply_kind kind) {
    return ply->scales[kind].is_given &&
           (kind == PLY_VERTEX || ply->scales[kind].varies || !ply->scales[PLY_VERTEX].varies);
}

static bool names_materials(const ply_builder *ply, ply_kind kind) {
    return ply->tables->of[kind].types[PLY_MATERIAL_INDEX] && ply->scales[PLY_MATERIAL].is_given;
}

// Writes over the vertex with whatever the row has.
static void apply_row(const ply_builder *ply, ply_kind kind, size_t row, model_vertex *vertex) {
    const ply_table *table = &ply->tables->of[kind];
    if (table->types[PLY_NX] && (kind == PLY_VERTEX || !ply->tables->of[PLY_VERTEX].types[PLY_NX]))
        for (ply_role axis = 0; axis < 3; axis++)
            vertex->normal[axis] = (float)ply_cell(table, row, PLY_NX + axis, 0);
    double material = ply_cell(table, row, PLY_MATERIAL_INDEX, -1);
    if (material >= 0 && material < (double)ply->tables->of[PLY_MATERIAL].row_count &&
        !ply->scales[PLY_VERTEX].is_given)
        read_color(ply, PLY_MATERIAL, (size_t)material, vertex->color);
    if (kind == PLY_VERTEX || gives_colors(ply, kind))
        read_color(ply, kind, row, vertex->color);
}

// False if it has no position: depth cameras write NaN where they saw nothing.
static bool read_position(const ply_builder *ply, size_t row, double position[3]) {
    for (ply_role axis = 0; axis < 3; axis++)
        position[axis] = ply_cell(&ply->tables->of[PLY_VERTEX], row, PLY_X + axis, 0);
    return model_is_finite(position);
}

static model_vertex vertex_at(const ply_builder *ply, size_t row) {
    const ply_table *table = &ply->tables->of[PLY_VERTEX];
    model_vertex vertex = MODEL_WHITE_VERTEX;
    if (!read_position(ply, row, vertex.position))
        memset(vertex.position, 0, sizeof vertex.position);
    vertex.uv[0] = (float)ply_cell(table, row, PLY_U, 0);
    vertex.uv[1] = (float)(1 - ply_cell(table, row, PLY_V, 1)); // a PLY's v runs upward
    apply_row(ply, PLY_VERTEX, row, &vertex);
    return vertex;
}

static void use_texture(ply_builder *ply, double number) {
    bool is_named = number >= 0 && number < (double)ply->tables->textures.count;
    uint32_t texture = is_named ? ply->textures[(size_t)number] : 0;
    if (texture != ply->material.maps[MEDIA_BASE_COLOR].texture) {
        ply->material.maps[MEDIA_BASE_COLOR].texture = texture;
        model_use_material(&ply->job->builder, &ply->material);
    }
}

typedef struct primitive {
    ply_kind kind;
    size_t row;
    const uint32_t *indices;
    size_t count;
    const float *uvs; // NULL if it has none
} primitive;

static bool add_primitive(ply_builder *ply, primitive from) {
    model_builder *builder = &ply->job->builder;
    for (size_t i = 0; i < from.count; i++) {
        if (!read_position(ply, from.indices[i], (double[3]){0})) {
            ply->dropped++;
            return true;
        }
    }
    if (!builder->welds)
        return model_add_primitive(builder, from.indices, from.count);
    if (!LS_RESERVE(&ply->corners, from.count))
        return LS_FAIL_MEMORY(builder->error);
    for (size_t i = 0; i < from.count; i++) {
        model_vertex vertex = vertex_at(ply, from.indices[i]);
        apply_row(ply, from.kind, from.row, &vertex);
        if (from.uvs)
            glm_vec2_copy((vec2){from.uvs[2 * i], 1 - from.uvs[2 * i + 1]}, vertex.uv);
        ply->corners.items[i] = model_next_vertex(builder);
        if (!model_add_vertex(builder, &vertex))
            return false;
    }
    return model_add_primitive(builder, ply->corners.items, from.count);
}

// Every second triangle of a strip has its first two corners changed over, to keep its front.
static bool add_strips(ply_builder *ply, primitive strips) {
    for (size_t i = 0, length = 0; i < strips.count; i++) {
        length = strips.indices[i] == PLY_END_OF_STRIP ? 0 : length + 1;
        if (length < 3)
            continue;
        const size_t places[3] = {i - 1 - length % 2, i - 2 + length % 2, i};
        uint32_t indices[3];
        float uvs[6];
        for (size_t k = 0; k < 3; k++) {
            indices[k] = strips.indices[places[k]];
            if (strips.uvs)
                memcpy(uvs + 2 * k, strips.uvs + 2 * places[k], 2 * sizeof *uvs);
        }
        if (!add_primitive(
                ply, (primitive){PLY_STRIPS, strips.row, indices, 3, strips.uvs ? uvs : NULL}))
            return false;
    }
    return true;
}

static bool add_rows(ply_builder *ply, ply_kind kind) {
    const ply_table *table = &ply->tables->of[kind];
    for (size_t row = 0, index = 0, uv = 0; row < table->row_count; row++) {
        size_t count = (size_t)ply_cell(table, row, PLY_INDICES, 0);
        size_t uv_count = (size_t)ply_cell(table, row, PLY_UVS, 0);
        const uint32_t ends[2] = {(uint32_t)(int64_t)ply_cell(table, row, PLY_VERTEX_1, 0),
                                  (uint32_t)(int64_t)ply_cell(table, row, PLY_VERTEX_2, 0)};
        primitive next = {kind, row, count ? table->indices.items + index : ends, count ? count : 2,
                          uv_count ? table->uvs.items + uv : NULL};
        use_texture(ply, ply_cell(table, row, PLY_TEXTURE_NUMBER, 0));
        if (!(kind == PLY_STRIPS ? add_strips(ply, next) : add_primitive(ply, next)))
            return false;
        index += count;
        uv += uv_count;
    }
    return true;
}

static bool add_everything(ply_builder *ply) {
    const ply_table *tables = ply->tables->of;
    model_builder *builder = &ply->job->builder;
    size_t rows = 0;
    bool blends = ply->scales[PLY_VERTEX].is_translucent;
    for (ply_kind kind = PLY_FACE; kind <= PLY_EDGE; kind++) {
        const ply_table *table = &tables[kind];
        rows += table->row_count;
        blends |= gives_colors(ply, kind) && ply->scales[kind].is_translucent;
        builder->welds |= table->row_count && (gives_colors(ply, kind) || table->types[PLY_UVS] ||
                                               table->types[PLY_NX] || names_materials(ply, kind));
    }
    ply->material.alpha_mode = blends ? MEDIA_ALPHA_BLEND : MEDIA_ALPHA_UNSTATED;
    model_use_material(builder, &ply->material);
    use_texture(ply, 0);
    if (!model_check_size(builder, (double)tables[PLY_VERTEX].row_count))
        return false;
    for (uint32_t row = 0; !builder->welds && row < tables[PLY_VERTEX].row_count; row++) {
        model_vertex vertex = vertex_at(ply, row);
        if (!model_add_vertex(builder, &vertex) ||
            (rows == 0 && !add_primitive(ply, (primitive){PLY_VERTEX, row, &row, 1})))
            return false;
    }
    return add_rows(ply, PLY_FACE) && add_rows(ply, PLY_STRIPS) && add_rows(ply, PLY_EDGE);
}

bool ply_build(model_job *job, const ply_tables *tables) {
    ply_builder ply = {job, tables};
    for (size_t kind = 0; kind < PLY_KIND_COUNT; kind++)
        ply.scales[kind] = survey_colors(&tables->of[kind]);
    for (size_t i = 0; i < tables->textures.count; i++)
        if (!model_load_texture(job, job->path, tables->textures.items[i], &ply.textures[i]))
            return false;
    bool built = add_everything(&ply);
    free(ply.corners.items);
    if (built && ply.dropped > 0)
        ls_warn(job->warnings, (ls_place){job->path},
                "%zu point(s), edge(s) or face(s) are nowhere, since a coordinate is infinite or "
                "not a number",
                ply.dropped);
    return built;
}
